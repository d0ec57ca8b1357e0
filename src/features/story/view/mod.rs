//! Quests, and the conditions and boons that they are made of.

pub mod wording;

use bevy::prelude::*;

use super::progress::{Biography, Facts};
use crate::{
    content::{Boon, Condition, Content, Id, Line, QuestDef, Tone, capitalised, say, text},
    engine::{
        Ally, QuestStage, Truth,
        view::{Card, Knowledge, all_of, describe_condition, describe_modifiers, names, true_name},
    },
    features::{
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
        Boon::Gold(amount) => say!(content, "story.amount_gold", amount),
        Boon::LoseGold(percent) => say!(content, "story.loss_of_of", percent),
        Boon::Give(kind) => true_name(content, kind).into(),
        Boon::Take(_) | Boon::Answer(_) | Boon::Note(_) | Boon::Dismiss(_) => return None,
        Boon::Recruit(kind) => say!(
            content,
            "story.as_companion",
            name = content[kind].one(content.language())
        ),
        Boon::Ambush(kind) => say!(
            content,
            "story.fight_with",
            name = content[kind].one(content.language())
        ),
        Boon::Outlaw(faction) => say!(
            content,
            "story.outlawed_by",
            faction = content[faction].name
        ),
        Boon::CompleteTraining => text!(content, "story.test_that_ends").into(),
        Boon::Promote => text!(content, "story.next_rank").into(),
        Boon::BreakBlock => text!(content, "story.end_of_any").into(),
        Boon::CureBurnout => say!(
            content,
            "story.cure_of_burnout",
            kept_after_cure = content.rules.capacity.kept_after_cure
        ),
        Boon::CleanseSaidin => text!(content, "story.end_of_taint").into(),
        Boon::JoinGuild => say!(
            content,
            "story.place_in",
            guild = content.messages.words(Line("GuildName"))
        ),
        Boon::Pardon => text!(content, "story.every_factions_pardon").into(),
        Boon::Mutate(id) => say!(
            content,
            "story.for_good",
            modifiers = all_of(content, describe_modifiers(content, &content[id].modifiers))
                .unwrap_or_default()
        ),
        Boon::Swear(oath) => say!(
            content,
            "story.which_binds_for",
            oath = content[oath].name,
            words = content[oath].words
        ),
    })
}

pub fn describe_boons(content: &Content, boons: &[Boon]) -> String {
    all_of(content, boons.iter().filter_map(|&it| boon(content, it)))
        .map(|boons| format!("{} {boons}.", text!(content, "story.it_brings")))
        .unwrap_or_default()
}

pub fn checklist(knowledge: &Knowledge, card: Card, conditions: &[Condition]) -> Card {
    conditions.iter().fold(card, |card, it| {
        let holds = |it: &Condition| with_facts(knowledge, |facts| facts.holds(it));
        // Of several ways, only the one that was taken still matters.
        let it = match it {
            Condition::Any(ways) => ways.iter().find(|it| holds(it)).unwrap_or(it),
            _ => it,
        };
        let (tone, mark) = if holds(it) {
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
    let report = quest.to.map(|to| {
        say!(
            content,
            "story.then_tell",
            who = names::definite(content, &content[to], None)
        )
    });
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
        Truth::Lies(kind, depth) => say!(
            content,
            "story.lies_on_depth",
            item = true_name(content, kind),
            depth
        ),
        Truth::Waits(kind, depth) => say!(
            content,
            "story.waits_on_depth",
            name = content[kind].one(content.language()),
            depth
        ),
        Truth::Stands(tile, depth) => say!(
            content,
            "story.stands_on_depth",
            ground = content[tile].name,
            depth
        ),
    })
}
