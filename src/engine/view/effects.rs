//! Phrases for the effects and modifiers that items, spells, talents and statuses are made of.

use bevy::prelude::*;

use super::{Knowledge, ViewHooks, applying, listed, names};
use crate::{
    content::{
        Ability, Affects, Content, Detection, Effect, Hindrance, Line, Measure, Modifiers, Passive,
        Scaling, Shape, Stat, StatusDef, WeaponUse, counted,
    },
    engine::Potency,
};

/// "+2 armour".
pub fn describe_modifiers(modifiers: &Modifiers) -> impl Iterator<Item = String> {
    modifiers
        .iter()
        .map(|(stat, amount)| describe_modifier(stat, amount))
}

pub fn describe_modifier(stat: Stat, amount: i32) -> String {
    match stat {
        Stat::HealthPercent => format!("{amount:+}% health"),
        Stat::CapacityPercent => format!("{amount:+}% maximum mana"),
        Stat::OverdrawBuffer
        | Stat::Masking
        | Stat::Unweaving
        | Stat::SeeInvisible
        | Stat::Telepathy
            if amount < 0 =>
        {
            format!("takes away: {}", describe_modifier(stat, -amount))
        }
        Stat::OverdrawBuffer => {
            format!(
                "{amount}% less risk from casting with too little mana, and less risk of strain"
            )
        }
        Stat::WeaveStrength => format!("{amount:+}% damage by spells"),
        Stat::Masking => {
            "holding the Source does not make you glow, and foes cannot sense it".into()
        }
        Stat::Unweaving => format!("{amount}% of spells have no effect on you, even healing"),
        Stat::SeeInvisible => "shows the invisible".into(),
        Stat::Telepathy => format!("telepathy to {}", counted(amount, "cell")),
        _ if stat.is_resistance() || matches!(stat, Stat::Regeneration | Stat::Hearing) => {
            format!("{amount:+}% {}", stat.words())
        }
        _ => format!("{amount:+} {}", stat.words()),
    }
}

pub fn describe_passive<'a>(
    content: &'a Content,
    passive: Passive<'a>,
) -> impl Iterator<Item = String> {
    let immunities = passive.immune.iter().map(|&it| content[it].name.clone());
    describe_modifiers(passive.modifiers)
        .chain(passive.detects.map(describe_detection))
        .chain(listed("you cannot be", immunities))
}

pub fn describe_detection(detection: Detection) -> String {
    let verb = if detection.partly { "places" } else { "shows" };
    let whom = detection
        .finds
        .map_or("every monster".into(), names::those_who_are);
    format!("{verb} {whom} within {}", counted(detection.range, "cell"))
}

/// Puts effects into words, each in those of the feature that applies it.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub content: &'a Content,
    hooks: &'a ViewHooks,
}

impl<'a> Describer<'a> {
    pub fn of(knowledge: &'a Knowledge) -> Self {
        Self {
            content: &knowledge.content,
            hooks: &knowledge.hooks,
        }
    }

    /// For when there may be no run.
    pub fn of_world(world: &'a World) -> Self {
        Self {
            content: world.resource(),
            hooks: world.resource(),
        }
    }

    pub fn effect(self, effect: Effect, potency: Potency) -> String {
        if let Effect::Custom(id) = effect {
            return self.content[id].does.clone();
        }
        let mut wordings = self.hooks.effect_wordings.iter();
        wordings
            .find_map(|word| word(self.content, effect, potency))
            .unwrap_or_default()
    }

    pub fn effects(self, effects: &[Effect], potency: Potency) -> Vec<String> {
        let (content, mut facts) = (self.content, Vec::new());
        for &it in effects.iter().filter(|it| !matches!(it, Effect::Say(_))) {
            facts.push(self.effect(it, potency));
            match it {
                Effect::Inflict { status, .. } if content[status].helpful => {
                    facts.extend(self.workings(&content[status]))
                }
                Effect::SetTrap(trap) => facts.extend(
                    content[trap]
                        .effects
                        .iter()
                        .map(|&it| self.effect(it, potency)),
                ),
                _ => {}
            }
        }
        facts
    }

    pub fn ability(self, ability: &Ability, potency: Potency) -> Vec<String> {
        let mut facts = Vec::from_iter(ability.uses.map(|it| match it {
            WeaponUse::Blow(percent) => format!("a blow for {percent}% damage"),
            WeaponUse::Shot(percent) => format!("a shot for {percent}% damage"),
        }));
        facts.extend(self.effects(&ability.effects, potency));
        facts.extend(match ability.shape {
            Shape::Caster => None,
            Shape::Missile { range } => Some(format!("range {range}")),
            Shape::Gaze { range: 1 } => Some("range 1".into()),
            Shape::Gaze { range } => Some(format!("range {range}, past anyone between")),
            Shape::Bolt { range } => Some(format!("pierces, range {range}")),
            Shape::Beam { range } => Some(format!("pierces walls too, range {range}")),
            Shape::Chain { range, leaps, gap } => Some(format!(
                "range {range}, then leaps to {leaps} more within {gap}, friends too"
            )),
            Shape::Cone { range } => Some(format!("a cone, range {range}")),
            Shape::Ball { range, radius } => Some(format!("range {range}, blast radius {radius}")),
            Shape::Around { radius } => Some(format!("you and all within {radius}")),
            Shape::Burst { radius } => Some(format!("all within {radius}")),
        });
        facts.extend(applying([
            (ability.affects == Affects::Foes, "foes only"),
            (ability.affects == Affects::Friends, "friends only"),
            (ability.never_misses, "cannot be dodged"),
        ]));
        facts.extend(ability.scales.map(|Scaling { with, percent }| {
            let measure = match with {
                Measure::Stat(stat) => stat.words(),
                Measure::Level => "level".into(),
                Measure::MissingHealth => "missing health".into(),
                Measure::MissingStamina => "missing stamina".into(),
            };
            format!("adds {percent}% of its user's {measure}")
        }));
        facts.extend(listed(
            "and to its user:",
            self.effects(&ability.on_user, potency).into_iter(),
        ));
        facts
    }

    /// What a status does while it lasts.
    pub fn workings(self, status: &StatusDef) -> Vec<String> {
        let content = self.content;
        let each_turn = status
            .each_turn
            .iter()
            .map(|&it| format!("{} a turn", self.effect(it, Potency::PLAIN)));
        let unread = format!(
            "you cannot read a scroll or {}",
            content.messages.words(Line("TomeName"))
        );
        let hindrance = status.hinders.and_then(|hindrance| match hindrance {
            Hindrance::Confused => Some("you stagger, and cannot cast or aim"),
            Hindrance::Paralysed => Some("whatever you try loses the turn"),
            Hindrance::Blind => Some("you see only what you can touch"),
            Hindrance::Snared => Some("you cannot take a step"),
            Hindrance::Silenced => Some(unread.as_str()),
            Hindrance::Berserk => Some("you cannot cast, read or memorise"),
            Hindrance::Deathless => Some("nothing can hurt you"),
            Hindrance::Stunned | Hindrance::Frightened => None,
        });
        let blow = status.form.as_ref().and_then(|form| form.blow.as_ref());
        describe_modifiers(&status.modifiers)
            .chain(
                blow.map(|blow| format!("blows of {}", self.effect(blow.damage(), Potency::PLAIN))),
            )
            .chain(each_turn)
            .chain(status.invisible.then(|| "light does not show it".into()))
            .chain(status.lifts.then(|| "you fly".into()))
            .chain(status.detects.map(describe_detection))
            .chain(listed(
                "you cannot be",
                status.wards.iter().map(|&it| content[it].name.clone()),
            ))
            .chain(hindrance.map(str::to_owned))
            .collect()
    }
}
