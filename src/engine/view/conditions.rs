//! Phrases for conditions, and for the triggers that ask them.

use itertools::Itertools;

use super::{Describer, applying, names};
use crate::{
    content::{
        Carrier, Condition, Content, Id, ItemDef, Line, Sex, Shape, TriggerId, TriggerOccasion,
        counted, with_article,
    },
    engine::{Item, Potency, Unidentified},
};

pub fn true_name(content: &Content, kind: Id<ItemDef>) -> String {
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
        Condition::HasWarder => "have a Warder".into(),
        Condition::Knack(knack) => format!("have the knack {}", content[knack].name),
        Condition::Piety(piety) => format!("have {piety} piety"),
        Condition::Unaware => "be unaware".into(),
        Condition::Wields(class) => format!("wield {}", class.one()),
        Condition::InDarkness => "stand in darkness".into(),
        Condition::SaidinCleansed => format!("cleanse {}", content.half(Sex::Male).name),
        Condition::Weakenings(times) => format!("outlast {times} weakenings of the seal"),
        Condition::Revived => "die and be brought back".into(),
        Condition::Cleared => "leave no foe standing".into(),
        Condition::Won => "mend the seal".into(),
        Condition::HealthBelow(percent) => format!("be below {percent}% health"),
        Condition::Has(status) => format!("be {}", content[status].name),
        Condition::Is(wanted) => format!("be one of {}", names::those_who_are(wanted)),
        Condition::Kind(kind) => format!("be {}", content[kind].one()),
        Condition::IsPlayer => "be you".into(),
        Condition::Holding => format!("hold the {}", content.rules.source.name),
        Condition::Asleep => "be asleep".into(),
        Condition::InPhase(phase) => format!("have reached phase {phase}"),
        Condition::On(tile) => format!("stand on {}", content[tile].name),
        Condition::In(cloud) => format!("stand in {}", content[cloud].name),
        Condition::Target(ref inner) => {
            format!("have the target {}", describe_condition(content, inner))
        }
        Condition::Any(ref all) => all
            .iter()
            .map(|it| describe_condition(content, it))
            .join(" or "),
        Condition::Not(ref inner) => format!("do not {}", describe_condition(content, inner)),
    }
}

/// As something that must be so: "must carry an iron key".
pub fn describe_requirement(content: &Content, condition: &Condition) -> String {
    match condition {
        Condition::Not(inner) => format!("must not {}", describe_condition(content, inner)),
        Condition::Target(inner) => format!("target {}", describe_requirement(content, inner)),
        _ => format!("must {}", describe_condition(content, condition)),
    }
}

fn describe_occasion(occasion: TriggerOccasion) -> String {
    use crate::content::TriggerOccasion::*;
    match occasion {
        Hits => "on landing a blow".into(),
        IsHit => "on taking a blow".into(),
        Ambushes => "on striking a sleeper".into(),
        Dodges => "when a blow misses".into(),
        Wounds => "on wounding by a spell or a shot".into(),
        DrawsDeep => "on drawing deep".into(),
        IsStrained => "on being strained".into(),
        FailsToCast => "when a spell fails".into(),
        LosesSource => "on losing or releasing the Power".into(),
        Reads => "on reading a book or a scroll".into(),
        Waits => "on waiting a turn".into(),
        CompanionIsHurt => "when a companion is hurt".into(),
        IsHurt => "on being hurt".into(),
        Kills => "on a kill".into(),
        Dies => "on dying".into(),
        FallsBelow(percent) => format!("on falling below {percent}% health"),
        Notices => "on noticing a foe".into(),
        Casts => "on casting".into(),
        EntersPhase(phase) => format!("as phase {phase} begins"),
        Embraces => "on embracing".into(),
        Steps => "with each step".into(),
        IsSteppedOn => "when stepped on".into(),
        Used(deed) => deed.0.into(),
        Touched(element) => format!("when touched by {}", element.words()),
        Hears(_) => "when set off from elsewhere".into(),
        Every(1) => "every turn".into(),
        Every(turns) => format!("every {turns} turns"),
    }
}

impl Describer<'_> {
    /// "on dying (once): 2–12 fire damage, all within 2". `None` for a trigger that only speaks.
    pub fn trigger(self, id: TriggerId, potency: Potency) -> Option<String> {
        let trigger = self.content.trigger(id).filter(|it| it.has_substance())?;
        let limits = [
            (trigger.chance < 100).then(|| format!("{}%", trigger.chance)),
            trigger.once.then(|| "once".into()),
            (trigger.cooldown > 0)
                .then(|| format!("at most once in {}", counted(trigger.cooldown, "turn"))),
        ];
        let conditions = trigger
            .when
            .iter()
            .map(|it| describe_requirement(self.content, it));
        let limits = limits.into_iter().flatten().chain(conditions).join(", ");
        let limits = if limits.is_empty() {
            limits
        } else {
            format!(" ({limits})")
        };
        let mut facts = self.ability(&trigger.ability, potency);
        let is_on_bearer = trigger.ability.shape == Shape::Caster
            && !matches!(id.0, Carrier::Terrain(_))
            && trigger
                .ability
                .effects
                .iter()
                .any(|it| !it.is_on_cells() && it.can_be_unwelcome(self.content));
        facts.extend(applying([
            (is_on_bearer, "to its own bearer"),
            (trigger.away, "away from you"),
        ]));
        Some(format!(
            "{}{limits}: {}",
            describe_occasion(trigger.on),
            facts.join(", ")
        ))
    }

    /// Those of each of a carrier's triggers.
    pub fn triggers(self, carrier: Carrier, potency: Potency) -> Vec<String> {
        self.content
            .triggers_of(carrier)
            .filter_map(|(id, _)| self.trigger(id, potency))
            .collect()
    }
}
