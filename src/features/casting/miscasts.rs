//! What a failed cast, or a closed book, does to its caster, by the arithmetic of Crawl 0.5.2.

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    content::{CastingRules, Closure, Content, MISCAST_TIERS, Skill, SpellDef},
    engine::{AbilityUsed, Character, EventKind, GameEvent, Generator, PlayRng, Potency},
    features::{gods::worship, statuses::rules::power_of_level},
};

/// Nothing happens if two rolls below this both exceed the severity.
const FIZZLE_DIE: i32 = 40;
const SEVERITY_PER_TIER: i32 = 100;
/// A closed book's margin is the mean of one die of each of these sizes, counted from 0.
const CLOSED_BOOK_DICE: [i32; 3] = [88, 89, 89];

/// `margin` is how far the casting roll fell short.
fn severity(rules: &CastingRules, strength: i32, margin: i32) -> i32 {
    strength * margin * (10 + strength) / 7 * rules.miscast_severity / 100
}

/// The highest tier, from 0, that falling short by so much can bring.
pub fn worst_tier(rules: &CastingRules, strength: i32, margin: i32) -> usize {
    ((severity(rules, strength, margin) / SEVERITY_PER_TIER - 1).max(0) as usize)
        .min(MISCAST_TIERS - 1)
}

/// Rolls miscasts and lets them loose. Each method returns the event to report, if any.
#[derive(SystemParam)]
pub struct Miscasts<'w> {
    content: Res<'w, Content>,
    rng: ResMut<'w, PlayRng>,
    pub abilities_used: MessageWriter<'w, AbilityUsed>,
}

impl Miscasts<'_> {
    pub fn rng(&mut self) -> &mut Generator {
        &mut self.rng.0
    }

    pub fn of_a_spell(
        &mut self,
        user: Entity,
        character: Option<&Character>,
        spell: &SpellDef,
        margin: i32,
    ) -> Option<GameEvent> {
        let &school = spell.schools.choose(self.rng())?;
        self.strike(user, character, school, spell.level, margin)
    }

    pub fn of_a_closed_book(
        &mut self,
        user: Entity,
        character: &Character,
        closure: Closure,
    ) -> Option<GameEvent> {
        let total: i32 = CLOSED_BOOK_DICE
            .iter()
            .map(|&sides| self.rng().random_range(0..sides))
            .sum();
        self.strike(
            user,
            Some(character),
            closure.school,
            closure.strength,
            total / 3,
        )
    }

    fn strike(
        &mut self,
        user: Entity,
        character: Option<&Character>,
        school: Skill,
        strength: i32,
        margin: i32,
    ) -> Option<GameEvent> {
        let (content, rng) = (&*self.content, &mut self.rng.0);
        let severity = severity(&content.rules.casting, strength, margin);
        if rng.random_range(0..FIZZLE_DIE) > severity && rng.random_range(0..FIZZLE_DIE) > severity
        {
            return None;
        }
        if character.is_some_and(|it| worship::ward(content, it, school).roll(rng)) {
            return Some(EventKind::WasSpared.of(user));
        }
        let tier = (rng.random_range(0..(severity / SEVERITY_PER_TIER).max(1)) as usize)
            .min(MISCAST_TIERS - 1);
        let outbursts = &content.books.miscasts.get(&school)?[tier];
        let which = rng.random_range(0..outbursts.len());
        self.abilities_used.write(AbilityUsed {
            user: user.into(),
            ability: outbursts[which].ability(),
            aim: None,
            potency: Potency::of_power(power_of_level(&content.rules.casting, strength)),
            leaves: None,
            only_on: None,
        });
        Some(
            EventKind::Miscast {
                school,
                tier,
                which,
            }
            .of(user),
        )
    }
}
