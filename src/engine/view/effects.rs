//! Phrases for the effects and modifiers that items, spells, talents and statuses are made of.

use bevy::prelude::*;

use super::{Knowledge, ViewHooks, applying, listed};
use crate::{
    content::{
        Ability, Affects, Content, Detection, Effect, Hindrance, Language, Line, Measure,
        Modifiers, Passive, Scaling, Shape, Stat, StatusDef, WeaponUse, say, text,
    },
    engine::Potency,
};

/// "+2 armour".
pub fn describe_modifiers(
    content: &Content,
    modifiers: &Modifiers,
) -> impl Iterator<Item = String> {
    describe_modifiers_times(content, modifiers, 1)
}

/// What so many of a thing give together, if each gives these.
pub fn describe_modifiers_times(
    content: &Content,
    each: &Modifiers,
    count: i32,
) -> impl Iterator<Item = String> {
    each.iter()
        .map(move |(stat, amount)| describe_modifier(content, stat, amount * count))
}

pub fn describe_modifier(content: &Content, stat: Stat, amount: i32) -> String {
    match stat {
        Stat::HealthPercent => say!(content, "effects.health", amount = format!("{amount:+}")),
        Stat::CapacityPercent => say!(
            content,
            "effects.maximum_mana",
            amount = format!("{amount:+}")
        ),
        Stat::OverdrawBuffer
        | Stat::Masking
        | Stat::Unweaving
        | Stat::SeeInvisible
        | Stat::Telepathy
            if amount < 0 =>
        {
            say!(
                content,
                "effects.takes_away",
                modifier = describe_modifier(content, stat, -amount)
            )
        }
        Stat::OverdrawBuffer => {
            say!(content, "effects.less_risk_from", amount)
        }
        Stat::WeaveStrength => say!(
            content,
            "effects.damage_by_spells",
            amount = format!("{amount:+}")
        ),
        Stat::Masking => text!(content, "effects.holding_source_does").into(),
        Stat::Unweaving => say!(content, "effects.of_spells_have", amount),
        Stat::SeeInvisible => text!(content, "effects.shows_invisible").into(),
        Stat::Telepathy => say!(content, "effects.telepathy_to_cells", cells = amount),
        _ if stat.is_resistance() || matches!(stat, Stat::Regeneration | Stat::Hearing) => {
            format!("{amount:+}% {}", stat.words(content.language()))
        }
        _ => format!("{amount:+} {}", stat.words(content.language())),
    }
}

pub fn describe_passive<'a>(
    content: &'a Content,
    passive: Passive<'a>,
) -> impl Iterator<Item = String> {
    let immunities = passive.immune.iter().map(|&it| content[it].name.clone());
    describe_modifiers(content, passive.modifiers)
        .chain(passive.detects.map(|it| describe_detection(content, it)))
        .chain(cannot_be(content, immunities))
}

/// "you cannot be confused or stunned".
fn cannot_be(content: &Content, statuses: impl Iterator<Item = String>) -> Option<String> {
    let statuses = super::one_of(content, statuses)?;
    Some(format!(
        "{} {statuses}",
        text!(content, "effects.you_cannot_be")
    ))
}

pub fn describe_detection(content: &Content, detection: Detection) -> String {
    let whom = detection
        .finds
        .map_or(text!(content, "effects.every_monster"), |it| {
            content.language().label(it)
        });
    match detection.partly {
        true => say!(
            content,
            "effects.places_within_cells",
            whom,
            cells = detection.range
        ),
        false => say!(
            content,
            "effects.shows_within_cells",
            whom,
            cells = detection.range
        ),
    }
}

/// Puts effects into words, each in those of the feature that applies it.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub content: &'a Content,
    hooks: &'a ViewHooks,
}

impl<'a> Describer<'a> {
    pub fn language(self) -> &'a Language {
        self.content.language()
    }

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
            WeaponUse::Blow(percent) => say!(self.content, "effects.blow_for_damage", percent),
            WeaponUse::Shot(percent) => say!(self.content, "effects.shot_for_damage", percent),
        }));
        facts.extend(self.effects(&ability.effects, potency));
        facts.extend(match ability.shape {
            Shape::Caster => None,
            Shape::Missile { range } => Some(say!(self.content, "effects.range_range", range)),
            Shape::Gaze { range: 1 } => Some(text!(self.content, "effects.range").into()),
            Shape::Gaze { range } => Some(say!(self.content, "effects.range_past_anyone", range)),
            Shape::Bolt { range } => Some(say!(self.content, "effects.pierces_range", range)),
            Shape::Beam { range } => Some(say!(self.content, "effects.pierces_walls_too", range)),
            Shape::Chain { range, leaps, gap } => Some(say!(
                self.content,
                "effects.range_then_leaps",
                range,
                leaps,
                gap
            )),
            Shape::Cone { range } => Some(say!(self.content, "effects.cone_range", range)),
            Shape::Ball { range, radius } => Some(say!(
                self.content,
                "effects.range_blast_radius",
                range,
                radius
            )),
            Shape::Around { radius } => Some(say!(self.content, "effects.you_and_all", radius)),
            Shape::Burst { radius } => Some(say!(self.content, "effects.all_within", radius)),
        });
        facts.extend(applying([
            (
                ability.affects == Affects::Foes,
                text!(self.content, "effects.foes_only"),
            ),
            (
                ability.affects == Affects::Friends,
                text!(self.content, "effects.friends_only"),
            ),
            (
                ability.never_misses,
                text!(self.content, "effects.cannot_be_dodged"),
            ),
        ]));
        facts.extend(ability.scales.map(|Scaling { with, percent }| {
            let measure = match with {
                Measure::Stat(stat) => stat.words(self.content.language()),
                Measure::Level => text!(self.content, "effects.level").into(),
                Measure::MissingHealth => text!(self.content, "effects.missing_health").into(),
                Measure::MissingStamina => text!(self.content, "effects.missing_stamina").into(),
            };
            say!(self.content, "effects.adds_of_its", percent, measure)
        }));
        facts.extend(listed(
            text!(self.content, "effects.and_to_its"),
            self.effects(&ability.on_user, potency).into_iter(),
        ));
        facts
    }

    /// What a status does while it lasts.
    pub fn workings(self, status: &StatusDef) -> Vec<String> {
        let content = self.content;
        let each_turn = status.each_turn.iter().map(|&it| {
            say!(
                content,
                "effects.effect_a_turn",
                effect = self.effect(it, Potency::PLAIN)
            )
        });
        let unread = say!(
            content,
            "effects.you_cannot_read",
            tome = content.messages.words(Line("TomeName"))
        );
        let hindrance = status.hinders.and_then(|hindrance| match hindrance {
            Hindrance::Confused => Some(text!(content, "effects.you_stagger_and")),
            Hindrance::Paralysed => Some(text!(content, "effects.whatever_you_try")),
            Hindrance::Blind => Some(text!(content, "effects.you_see_only")),
            Hindrance::Snared => Some(text!(content, "effects.you_cannot_take")),
            Hindrance::Silenced => Some(unread.as_str()),
            Hindrance::Berserk => Some(text!(content, "effects.you_cannot_cast")),
            Hindrance::Deathless => Some(text!(content, "effects.nothing_can_hurt")),
            Hindrance::Stunned | Hindrance::Frightened => None,
        });
        let blow = status.form.as_ref().and_then(|form| form.blow.as_ref());
        (status.description.iter().cloned())
            .chain(describe_modifiers(content, &status.modifiers))
            .chain(blow.map(|blow| {
                say!(
                    content,
                    "effects.blows_of",
                    effect = self.effect(blow.damage(), Potency::PLAIN)
                )
            }))
            .chain(each_turn)
            .chain(
                status
                    .invisible
                    .then(|| text!(content, "effects.light_does_not").into()),
            )
            .chain(
                status
                    .lifts
                    .then(|| text!(content, "effects.you_fly").into()),
            )
            .chain(status.detects.map(|it| describe_detection(content, it)))
            .chain(cannot_be(
                content,
                status.wards.iter().map(|&it| content[it].name.clone()),
            ))
            .chain(hindrance.map(str::to_owned))
            .collect()
    }
}
