//! The Tome of Destruction.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::reading::{being_read, blur, use_up};
use crate::{
    content::{Book, Content, Dice, Id, Skill, SpellDef, TomeRules},
    engine::*,
    features::{casting::spells, statuses::rules::power_of_level},
    grid::Direction,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Perform, on_action!(Action::Read(..)), read_tome);
}

/// The percent of readings that bring a spell.
pub fn share_of_spells(rules: &TomeRules) -> i32 {
    100 - rules
        .mishaps
        .values()
        .map(|mishap| mishap.chance)
        .sum::<i32>()
}

/// The power of its spells. A die of no sides counts for nothing here.
pub fn power(rules: &TomeRules, evocation: i32) -> Dice {
    Dice {
        count: if evocation > 0 { rules.power_dice } else { 0 },
        sides: evocation,
        bonus: rules.base_power + evocation,
    }
}

/// Here a die of no sides counts as 1.
fn draw(rules: &TomeRules, evocation: i32, rng: &mut Generator) -> Option<Id<SpellDef>> {
    let drawn =
        rules.draw.roll(rng) + rng.random_range(1..=(evocation / rules.evocation_per_side).max(1));
    rules
        .spells
        .iter()
        .rfind(|&&(from, _)| drawn >= from.into())
        .map(|&(_, spell)| spell)
}

fn read_tome(
    mut acting: Acting,
    mut abilities_used: MessageWriter<AbilityUsed>,
    mut noises: MessageWriter<Noise>,
    content: Res<Content>,
    mut unidentified: ResMut<Unidentified>,
    mut rng: ResMut<PlayRng>,
    reader: Single<(Entity, &Position, &Stats, &mut Pack, &mut Stamina), With<Player>>,
) {
    let (user, &Position(here), stats, mut pack, mut stamina) = reader.into_inner();
    let (Some((index, kind, Book::Tome)), Some((_, Action::Read(_, aim)))) =
        (being_read(&acting, &content, &pack), acting.get())
    else {
        return;
    };
    let (rules, rng) = (&content.books.tome, &mut rng.0);
    if unidentified.reveal(kind) {
        acting.report(EventKind::Read(kind));
    }
    if blur(&content, stats).roll(rng) {
        return acting.report(EventKind::Squinted);
    }
    stamina.shift(-rules.stamina * Stamina::POINT);
    noises.write(Noise {
        loudness: rules.noise,
    });

    let mishaps = rules
        .mishaps
        .iter()
        .map(|(&omen, mishap)| (Some((omen, mishap)), mishap.chance));
    let evocation = stats.skills.get(Skill::Evocation);
    if let Some((omen, mishap)) =
        weighted(mishaps.chain([(None, share_of_spells(rules))]), rng).flatten()
    {
        acting.report(EventKind::TomeWentWrong(omen));
        let potency = Potency::of_power(power_of_level(&content.rules.casting, stats.level));
        abilities_used.write(AbilityUsed {
            user: user.into(),
            ability: mishap.does.ability(),
            aim: None,
            potency,
            leaves: None,
            only_on: None,
        });
        if Chance::percent(mishap.destroys).roll(rng) {
            use_up(&mut acting, &mut pack, index);
            acting.report(EventKind::TomeWasDestroyed);
        }
    } else if let Some(spell) = draw(rules, evocation, rng) {
        let power = power(rules, evocation).roll(rng);
        acting.report(EventKind::TomeGaveSpell(power));
        acting.report(EventKind::Recited(spell));
        let astray = Direction::ALL
            .choose(rng)
            .map(|&way| (0..content[spell].ability.shape.reach()).fold(here, |cell, _| cell + way));
        abilities_used.write(AbilityUsed {
            user: user.into(),
            ability: content[spell].ability.clone(),
            aim: aim.filter(|&aim| aim != here).or(astray),
            potency: spells::potency_at(&content.rules.casting, &content[spell], power),
            leaves: None,
            only_on: None,
        });
    }
}
