//! The taint on saidin: nausea, then things that are not there, then weaves that loose themselves.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;
use std::cmp::Ordering;

use super::{
    components::{Taint, TaintStage},
    spark::stray_weave,
};
use crate::{
    content::{Content, Sense, Sex, Stat},
    engine::*,
    grid::Cell,
};

/// How far from the player a phantom first seems to be.
const PHANTOM_RANGE: std::ops::RangeInclusive<i32> = 3..=6;

pub fn add_rules(app: &mut App) {
    app.add_rule(
        Stage::Upkeep,
        on_event!(EventKind::Embraced(EmbraceOutcome::Held)),
        inflict_nausea,
    )
    .add_rule(Stage::Upkeep, When::round_ends(), spawn_phantoms)
    .add_rule(Stage::Upkeep, When::round_ends(), inflict_madness)
    .add_rule(Stage::Consequences, When::news(), adjust_taint);
}

fn adjust_taint(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    mut men: Query<(&Stats, &Channeler, Option<&mut Taint>)>,
) {
    let rules = &content.rules.taint;
    for event in events.read() {
        let Ok((stats, Channeler(Sex::Male), taint)) = men.get_mut(event.subject) else {
            continue;
        };
        // A monster's is counted from when it first embraces.
        let Some(mut taint) = taint else {
            commands
                .entity(event.subject)
                .insert_if(Taint::default(), || {
                    matches!(event.kind, EventKind::Embraced(_) | EventKind::Drew(_))
                });
            continue;
        };
        let change = match event.kind {
            _ if run.saidin_cleansed => -taint.0,
            EventKind::Drew(mana) => Taint::POOL * mana / stats[Stat::Capacity].max(1),
            EventKind::DrewDeep(style) => content
                .rules
                .drawing
                .of(style)
                .map_or(0, |it| Taint::POOL * it.taint / 100),
            EventKind::Arrived(Arrival::Discovery) => -Taint::per_stage(rules),
            _ => continue,
        };
        let before = taint.stage(rules);
        taint.shift(change, rules);
        let told = match taint.stage(rules).cmp(&before) {
            Ordering::Greater => EventKind::TaintDeepened,
            Ordering::Less => EventKind::TaintEased,
            Ordering::Equal => continue,
        };
        commands.write_message(told.of(event.subject));
    }
}

fn inflict_nausea(
    mut events: MessageReader<GameEvent>,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    tainted: Query<&Taint>,
) {
    let rules = &content.rules.taint;
    for event in events
        .read()
        .filter(|event| event.kind == EventKind::Embraced(EmbraceOutcome::Held))
    {
        if tainted
            .get(event.subject)
            .is_ok_and(|taint| taint.stage(rules) >= TaintStage::Nausea)
            && Chance::percent(rules.nauseates).roll(&mut rng.0)
        {
            impacts.write_batch(Impact::each(
                &rules.nausea,
                event.subject,
                Potency::PLAIN,
                Cause::Ability(event.subject),
            ));
        }
    }
}

/// Phantoms come, wander as a monster might, and go when they are old or are plainly not there.
fn spawn_phantoms(
    mut commands: Commands,
    content: Res<Content>,
    map: Res<Map>,
    sight: Res<Sight>,
    mut rng: ResMut<PlayRng>,
    mut uids: ResMut<Uids>,
    taint: Single<&Taint, With<Player>>,
    mut phantoms: Query<(Entity, &Uid, &mut Position, &mut Phantom)>,
) {
    let rules = &content.rules.taint;
    let is_haunted = taint.stage(rules) >= TaintStage::Phantoms;
    let could_hide = |&cell: &Cell| map.is_ground(cell) && !sight.seen.has(cell);
    for (entity, _, mut at, mut phantom) in phantoms.iter_mut().sorted_by_key(|it| *it.1) {
        phantom.rounds -= 1;
        let ways: Vec<_> = at.0.disc(1).filter(could_hide).collect();
        match ways.choose(&mut rng.0) {
            Some(&cell) if phantom.rounds > 0 && is_haunted => at.0 = cell,
            _ => commands.entity(entity).despawn(),
        }
    }
    if is_haunted && Chance::of(1, rules.phantom_one_in).roll(&mut rng.0) {
        let is_far_enough = |cell: &Cell| PHANTOM_RANGE.contains(&cell.distance_to(sight.origin));
        let cells: Vec<_> = sight
            .origin
            .disc(*PHANTOM_RANGE.end())
            .filter(is_far_enough)
            .filter(could_hide)
            .collect();
        if let Some(&cell) = cells.choose(&mut rng.0) {
            let sense = if sight.in_view.has(cell) {
                Sense::Light
            } else {
                Sense::Hearing
            };
            commands.spawn((
                uids.fresh(),
                Position(cell),
                Phantom {
                    sense,
                    rounds: rules.phantom_lasts.roll(&mut rng.0),
                },
            ));
        }
    }
}

fn inflict_madness(
    mut abilities_used: MessageWriter<AbilityUsed>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    run: Res<Run>,
    holders: Query<(Entity, &Uid, &Position, &Stats, &Taint), With<Holding>>,
) {
    let rules = &content.rules.taint;
    let mad = holders
        .iter()
        .filter(|it| it.4.stage(rules) == TaintStage::Madness && !run.saidin_cleansed);
    for (holder, _, &Position(here), stats, _) in mad.sorted_by_key(|it| *it.1) {
        if !Chance::percent(rules.looses).roll(&mut rng.0) {
            continue;
        }
        let range = *PHANTOM_RANGE.end();
        let ring: Vec<_> = here
            .disc(range)
            .filter(|cell| cell.distance_to(here) == range)
            .collect();
        if let Some(&aim) = ring.choose(&mut rng.0)
            && let Some((spell, weave)) = stray_weave(&content, holder, stats, aim, &mut rng.0)
        {
            events.write(EventKind::LoosedWeave(spell).of(holder));
            abilities_used.write(weave);
        }
    }
}

/// Ends the taint for the rest of the run.
pub fn cleanse_saidin(world: &mut World, player: Entity) {
    world.resource_mut::<Run>().saidin_cleansed = true;
    world.entity_mut(player).insert(Taint::default());
}
