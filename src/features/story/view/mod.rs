//! Quests, and the conditions and boons that they are made of.

pub mod wording;

use bevy::prelude::*;

use super::progress::{Biography, Facts};
use crate::{
    content::{
        Boon, Condition, Content, Id, ItemDef, Line, QuestDef, Sex, Tone, capitalised, with_article,
    },
    engine::{
        Ally, Item, QuestStage, Truth, Unidentified,
        view::{Card, Knowledge, describe_modifiers, listed, names},
    },
    features::{
        embrace::view::CLEANSING_BRINGS,
        factions::{components::Membership, view::faction_test},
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
    })
}

fn true_name(content: &Content, kind: Id<ItemDef>) -> String {
    names::item(content, &Unidentified::default(), Item::one(kind))
}

/// As something to do or be: "reach depth 3".
pub fn describe_condition(content: &Content, condition: &Condition) -> String {
    match *condition {
        Condition::Depth(depth) => format!("reach depth {depth}"),
        Condition::Level(level) => format!("reach level {level}"),
        Condition::Kills(kills) => format!("slay {kills} foes in all"),
        Condition::Slain(kind) => format!("slay {}", content[kind].one()),
        Condition::Carries(kind) => format!("carry {}", true_name(content, kind)),
        Condition::Done(quest) => format!("finish “{}”", content[quest].name),
        Condition::Said(topic) => format!("say “{}”", content[topic].ask),
        Condition::Asked(speaker, times) => format!(
            "ask {} {times} things",
            names::definite(&content[speaker], None)
        ),
        Condition::Passed(world) => format!("pass through {}", content[world].name),
        Condition::Member(faction) => format!("belong to {}", content[faction].name),
        Condition::Rank(0) => "belong to a faction".into(),
        Condition::Rank(1) => "complete your training".into(),
        Condition::Rank(rank) => format!("rise {rank} ranks in a faction"),
        Condition::Standing(standing) => format!("be {standing:?}").to_lowercase(),
        Condition::Sex(sex) => format!("be {sex:?}").to_lowercase(),
        Condition::Species(species) => format!("be {}", with_article(&content[species].name)),
        Condition::Follows(god) => format!("follow {}", content[god].name),
        Condition::Channels => "be able to channel".into(),
        Condition::Blocked => "be blocked".into(),
        Condition::BurntOut => "be burnt out".into(),
        Condition::InGuild => format!("belong to {}", content.messages.words(Line("GuildName"))),
        Condition::Outlawed => "be an outlaw".into(),
        Condition::Sworn => "swear an oath".into(),
        Condition::HasCompanion => "have a companion".into(),
        Condition::SaidinCleansed => format!("cleanse {}", content.half(Sex::Male).name),
        Condition::Weakenings(times) => format!("outlast {times} weakenings of the seal"),
        Condition::Revived => "die and be brought back".into(),
        Condition::Cleared => "leave no foe standing".into(),
        Condition::Won => "mend the seal".into(),
        Condition::Not(ref inner) => format!("do not {}", describe_condition(content, inner)),
    }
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
            "a cure of burnout, which leaves {}% of your capacity",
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
