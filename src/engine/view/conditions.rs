//! Phrases for conditions, and for the triggers that ask them.

use itertools::Itertools;

use super::{Describer, applying, names, one_of};
use crate::{
    content::{
        Carrier, Condition, Content, Id, ItemDef, Line, Name, Sex, Shape, TriggerId,
        TriggerOccasion, conjugate, say, text,
    },
    engine::{Item, Potency, Unidentified},
};

pub fn true_name(content: &Content, kind: Id<ItemDef>) -> Name {
    names::item(content, &Unidentified::default(), Item::one(kind))
}

/// As something to do or be: "reach depth 3".
pub fn describe_condition(content: &Content, condition: &Condition) -> String {
    match *condition {
        Condition::Depth(depth) => say!(content, "conditions.reach_depth", depth),
        Condition::Level(level) => say!(content, "conditions.reach_level", level),
        Condition::Kills(kills) => say!(content, "conditions.slay_foes_in", kills),
        Condition::Slain(kind) => say!(
            content,
            "conditions.slay_name",
            name = content[kind].one(content.language())
        ),
        Condition::Carries(kind) => say!(
            content,
            "conditions.carry_item",
            item = true_name(content, kind)
        ),
        Condition::Done(quest) => say!(content, "conditions.finish", quest = content[quest].name),
        Condition::Said(topic) => say!(content, "conditions.say_ask", ask = content[topic].ask),
        Condition::Asked(speaker, times) => say!(
            content,
            "conditions.ask_things",
            who = names::definite(content, &content[speaker], None),
            times
        ),
        Condition::Passed(world) => say!(
            content,
            "conditions.pass_through",
            world = content[world].name
        ),
        Condition::Member(faction) => say!(
            content,
            "conditions.belong_to",
            faction = content[faction].name
        ),
        Condition::Rank(0) => text!(content, "conditions.belong_to_faction").into(),
        Condition::Rank(1) => text!(content, "conditions.complete_your_training").into(),
        Condition::Rank(rank) => say!(content, "conditions.rise_ranks_in", rank),
        Condition::Standing(standing) => say!(
            content,
            "conditions.be_standing",
            standing = content.language().label(standing)
        ),
        Condition::Sex(sex) => say!(
            content,
            "conditions.be_sex",
            sex = content.language().label(sex)
        ),
        Condition::Species(species) => say!(
            content,
            "conditions.be_species",
            species = content.language().one(&content[species].name)
        ),
        Condition::Follows(god) => say!(content, "conditions.follow", god = content[god].name),
        Condition::Channels => text!(content, "conditions.be_able_to").into(),
        Condition::Blocked => text!(content, "conditions.be_blocked").into(),
        Condition::BurntOut => text!(content, "conditions.be_burnt_out").into(),
        Condition::InGuild => say!(
            content,
            "conditions.belong_to_guild",
            guild = content.messages.words(Line("GuildName"))
        ),
        Condition::Outlawed => text!(content, "conditions.be_outlaw").into(),
        Condition::Sworn => text!(content, "conditions.swear_oath").into(),
        Condition::HasCompanion => text!(content, "conditions.have_companion").into(),
        Condition::HasWarder => text!(content, "conditions.have_warder").into(),
        Condition::Knack(knack) => say!(
            content,
            "conditions.have_knack",
            knack = content[knack].name
        ),
        Condition::Piety(piety) => say!(content, "conditions.have_piety", piety),
        Condition::Unaware => text!(content, "conditions.be_unaware").into(),
        Condition::Wields(class) => say!(
            content,
            "conditions.wield_class",
            class = class.one(content.language())
        ),
        Condition::InDarkness => text!(content, "conditions.stand_in_darkness").into(),
        Condition::SaidinCleansed => say!(
            content,
            "conditions.cleanse",
            half = content.half(Sex::Male).name
        ),
        Condition::Weakenings(times) => say!(content, "conditions.outlast_weakenings_of", times),
        Condition::Revived => text!(content, "conditions.die_and_be").into(),
        Condition::Noted(_) => text!(content, "conditions.have_history").into(),
        Condition::Through(region) => say!(
            content,
            "conditions.go_by_way_of",
            region = content[region].name
        ),
        Condition::Armed => text!(content, "conditions.be_armed").into(),
        Condition::Cleared => text!(content, "conditions.leave_no_foe").into(),
        Condition::Won => text!(content, "conditions.mend_seal").into(),
        Condition::HealthBelow(percent) => say!(content, "conditions.be_below_health", percent),
        Condition::Has(status) => say!(
            content,
            "conditions.be_status",
            status = content[status].name
        ),
        Condition::Is(wanted) => say!(
            content,
            "conditions.be_one_of",
            wanted = content.language().label(wanted)
        ),
        Condition::Kind(kind) => say!(
            content,
            "conditions.be_name",
            name = content[kind].one(content.language())
        ),
        Condition::IsPlayer => text!(content, "conditions.be_you").into(),
        Condition::Holding => say!(
            content,
            "conditions.hold_the_source",
            source = content.rules.source.name
        ),
        Condition::Asleep => text!(content, "conditions.be_asleep").into(),
        Condition::InPhase(phase) => say!(content, "conditions.have_reached_phase", phase),
        Condition::On(tile) => say!(content, "conditions.stand_on", ground = content[tile].name),
        Condition::In(cloud) => say!(content, "conditions.stand_in", cloud = content[cloud].name),
        Condition::Target(ref inner) => {
            say!(
                content,
                "conditions.have_target",
                condition = describe_condition(content, inner)
            )
        }
        Condition::Any(ref all) => one_of(
            content,
            all.iter().map(|it| describe_condition(content, it)),
        )
        .unwrap_or_default(),
        Condition::Not(ref inner) => say!(
            content,
            "conditions.do_not",
            condition = describe_condition(content, inner)
        ),
    }
}

/// As something that must be so: "must carry an iron key".
pub fn describe_requirement(content: &Content, condition: &Condition) -> String {
    match condition {
        Condition::Not(inner) => say!(
            content,
            "conditions.must_not",
            condition = describe_condition(content, inner)
        ),
        Condition::Target(inner) => say!(
            content,
            "conditions.target",
            requirement = describe_requirement(content, inner)
        ),
        _ => say!(
            content,
            "conditions.must_condition",
            condition = describe_condition(content, condition)
        ),
    }
}

fn describe_occasion(content: &Content, occasion: TriggerOccasion) -> String {
    use crate::content::TriggerOccasion::*;
    match occasion {
        Hits => text!(content, "conditions.on_landing_blow").into(),
        IsHit => text!(content, "conditions.on_taking_blow").into(),
        Ambushes => text!(content, "conditions.on_striking_sleeper").into(),
        Dodges => text!(content, "conditions.when_blow_misses").into(),
        Wounds => text!(content, "conditions.on_wounding_by").into(),
        Shoots => text!(content, "conditions.on_hitting_with_shot").into(),
        DrawsDeep => text!(content, "conditions.on_drawing_deep").into(),
        IsStrained => text!(content, "conditions.on_being_strained").into(),
        FailsToCast => text!(content, "conditions.when_spell_fails").into(),
        LosesSource => text!(content, "conditions.on_losing_or").into(),
        Reads => text!(content, "conditions.on_reading_book").into(),
        Waits => text!(content, "conditions.on_waiting_turn").into(),
        CompanionIsHurt => text!(content, "conditions.when_companion_is").into(),
        IsHurt => text!(content, "conditions.on_being_hurt").into(),
        Kills => text!(content, "conditions.on_kill").into(),
        Dies => text!(content, "conditions.on_dying").into(),
        FallsBelow(percent) => say!(content, "conditions.on_falling_below", percent),
        Notices => text!(content, "conditions.on_noticing_foe").into(),
        Casts => text!(content, "conditions.on_casting").into(),
        EntersPhase(phase) => say!(content, "conditions.as_phase_begins", phase),
        Embraces => text!(content, "conditions.on_embracing").into(),
        Steps => text!(content, "conditions.with_each_step").into(),
        IsSteppedOn => text!(content, "conditions.when_stepped_on").into(),
        Used(deed) => conjugate(deed.0, false).into(),
        Touched(element) => say!(
            content,
            "conditions.when_touched_by",
            element = element.words(content.language())
        ),
        Hears(_) => text!(content, "conditions.when_set_off").into(),
        Every(1) => text!(content, "conditions.every_turn").into(),
        Every(turns) => say!(content, "conditions.every_turns", turns),
    }
}

impl Describer<'_> {
    /// "on dying: 2–12 fire damage, all within 2 (once)". `None` for a trigger that only speaks.
    pub fn trigger(self, id: TriggerId, potency: Potency) -> Option<String> {
        let trigger = self.content.trigger(id).filter(|it| it.has_substance())?;
        let limits = [
            (trigger.chance < 100).then(|| {
                say!(
                    self.content,
                    "conditions.of_the_time",
                    percent = trigger.chance
                )
            }),
            trigger
                .once
                .then(|| text!(self.content, "conditions.once").into()),
            (trigger.cooldown > 0).then(|| {
                say!(
                    self.content,
                    "conditions.at_most_once",
                    turns = trigger.cooldown
                )
            }),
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
            (is_on_bearer, text!(self.content, "conditions.to_its_own")),
            (
                trigger.away,
                text!(self.content, "conditions.away_from_you"),
            ),
        ]));
        Some(format!(
            "{}: {}{limits}",
            describe_occasion(self.content, trigger.on),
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
