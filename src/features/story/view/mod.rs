//! Quests, and the conditions and boons that they are made of.

pub mod wording;

use bevy::prelude::*;

use super::progress::{Biography, Facts};
use crate::{
    content::{Boon, Condition, Content, Id, Line, QuestDef, Tone, capitalised},
    engine::{
        Ally, QuestStage, Truth,
        view::{Card, Knowledge, describe_condition, describe_modifiers, listed, names, true_name},
    },
    features::{
        embrace::view::CLEANSING_BRINGS,
        factions::{components::Membership, view::faction_test},
        story::progress::Place,
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// Asks something of what conditions go by. With no such character, the answer is the default.
pub fn with_facts<T: Default>(knowledge: &Knowledge, question: impl FnOnce(&Facts) -> T) -> T {
    let Ok(me) = knowledge.me.components.get_components::<Biography>() else {
        return T::default();
    };
    question(&Facts {
        content: &knowledge.content,
        run: &knowledge.run,
        clock: &knowledge.clock,
        me: &me,
        has_companion: knowledge
            .creatures
            .companions()
            .iter()
            .any(|it| it.ally.is_some_and(Ally::travels)),
        is_cleared: knowledge.creatures.are_all_friends(),
        place: Place {
            terrain: knowledge.floor.map.tile(knowledge.here()),
            is_lit: knowledge.floor.stands_in_light(),
            cloud: knowledge.floor.cloud_at(knowledge.here()).map(|it| it.kind),
        },
    })
}

/// `None` for what goes without saying.
fn boon(content: &Content, boon: Boon) -> Option<String> {
    Some(match boon {
        Boon::Gold(amount) => format!("{amount} gold"),
        Boon::LoseGold(percent) => format!("the loss of {percent}% of your gold"),
        Boon::Give(kind) => true_name(content, kind),
        Boon::Take(_) | Boon::Answer(_) => return None,
        Boon::CompleteTraining => "the test that ends your training".into(),
        Boon::Promote => "the next rank".into(),
        Boon::BreakBlock => "the end of any block".into(),
        Boon::CureBurnout => format!(
            "a cure of burnout, which leaves {}% of your maximum mana",
            content.rules.capacity.kept_after_cure
        ),
        Boon::CleanseSaidin => CLEANSING_BRINGS.into(),
        Boon::JoinGuild => format!("a place in {}", content.messages.words(Line("GuildName"))),
        Boon::Pardon => "every faction's pardon".into(),
        Boon::Mutate(id) => format!(
            "{}, for good",
            Vec::from_iter(describe_modifiers(&content[id].modifiers)).join(" and ")
        ),
        Boon::Swear(oath) => format!(
            "the {}, which binds for ever (“{}”)",
            content[oath].name, content[oath].words
        ),
    })
}

pub fn describe_boons(content: &Content, boons: &[Boon]) -> String {
    listed(
        "It brings",
        boons.iter().filter_map(|&it| boon(content, it)),
    )
    .map(|line| line + ".")
    .unwrap_or_default()
}

pub fn checklist(knowledge: &Knowledge, card: Card, conditions: &[Condition]) -> Card {
    conditions.iter().fold(card, |card, it| {
        let (tone, mark) = if with_facts(knowledge, |facts| facts.holds(it)) {
            (Tone::Good, '☑')
        } else {
            (Tone::Warning, '☐')
        };
        card.line(
            tone,
            format!(
                "{mark} {}",
                capitalised(&describe_condition(&knowledge.content, it))
            ),
        )
    })
}

pub fn quest_card(knowledge: &Knowledge, id: Id<QuestDef>) -> Card {
    let (content, quest) = (&*knowledge.content, &knowledge.content[id]);
    let card = Card::new(&quest.name);
    if knowledge.me.journal.quests.get(&id) == Some(&QuestStage::Done) {
        return card.line(Tone::Faint, &quest.thanks);
    }
    let report = quest
        .to
        .map(|to| format!("Then tell {}.", names::definite(&content[to], None)));
    let test = quest
        .rewards
        .contains(&Boon::CompleteTraining)
        .then(|| faction_test(knowledge, knowledge.me.get::<Membership>()?.faction));
    checklist(
        knowledge,
        card.line(Tone::Plain, &quest.brief),
        &quest.goals,
    )
    .line(
        Tone::Faint,
        [
            report.unwrap_or_default(),
            describe_boons(content, &quest.rewards),
        ]
        .join(" ")
        .trim(),
    )
    .line(Tone::Source, test.flatten().unwrap_or_default())
}

pub fn describe_truth(content: &Content, truth: Truth) -> String {
    capitalised(&match truth {
        Truth::Lies(kind, depth) => format!("{} lies on depth {depth}.", true_name(content, kind)),
        Truth::Waits(kind, depth) => format!("{} waits on depth {depth}.", content[kind].one()),
        Truth::Stands(tile, depth) => format!("{} stands on depth {depth}.", content[tile].name),
    })
}
