//! What thieves take, and what the slain leave behind.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IteratorRandom;

use super::rules::is_irreplaceable;
use crate::{
    content::{Content, Drops, Effect, RoadDepth},
    engine::*,
    features::{
        dungeon::generation::{
            novelty::Reader,
            stock::{random_guarded_book, random_item},
        },
        gear::finds::as_loot,
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Aftermath, on_effect!(Effect::Steal), steal)
        .add_rule(Stage::Aftermath, When::someone_is_dead(), drop_loot);
}

/// A thief takes one thing, and only one: a monster has a pack only once it has stolen.
///
/// Where there is no coming back to hunt it down, it takes nothing that cannot be replaced.
fn steal(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    run: Res<Run>,
    mut victims: Query<(&mut Pack, Option<&Library>), Without<Dead>>,
    thieves: Query<(), (With<Monster>, Without<Pack>)>,
) {
    if let Some(impact) = impacts
        .read()
        .filter(|impact| impact.effect == Effect::Steal)
        .last()
        && let Some(thief) = impact
            .cause
            .creature()
            .filter(|&thief| thieves.contains(thief))
        && let Ok((mut pack, library)) = victims.get_mut(impact.target)
        && let Some((index, _)) = pack
            .iter()
            .filter(|(_, item)| {
                let is_precious =
                    || library.is_some_and(|it| is_irreplaceable(&content, it, item.kind));
                !content[item.kind].token && (run.floor.is_lasting() || !is_precious())
            })
            .choose_stable(&mut rng.0)
        && let Some(item) = pack.take(index, 1)
    {
        let mut swag = Pack::default();
        swag.add(item);
        commands.entity(thief).insert(swag);
        events.write(EventKind::Stole(item).of(thief));
    }
}

fn hoard(content: &Content, drops: &Drops, at: RoadDepth, rng: &mut Generator) -> Vec<Item> {
    let count = if Chance::percent(drops.chance).roll(rng) {
        drops.count.roll(rng)
    } else {
        0
    };
    let at = at.deeper(drops.deeper, content);
    let rare: Vec<_> = drops
        .sometimes
        .iter()
        .filter(|&&(percent, _)| Chance::percent(percent.into()).roll(rng))
        .map(|&(_, kind)| kind)
        .collect();
    let guarded = (drops.guarded_book > 0 && Chance::percent(drops.guarded_book).roll(rng))
        .then(|| random_guarded_book(content, at, rng))
        .flatten();
    let random = (0..count).filter_map(|_| random_item(content, at, rng));
    drops
        .always
        .iter()
        .copied()
        .chain(rare)
        .map(Item::one)
        .chain(guarded)
        .chain(random)
        .collect()
}

fn drop_loot(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    map: Res<Map>,
    mut rng: ResMut<PlayRng>,
    mut uids: ResMut<Uids>,
    mut player: Single<(&Position, Reader, (&Pack, &Equipment)), With<Player>>,
    slain: Query<
        (
            Entity,
            &Uid,
            (&Monster, Option<&Polymorphed>),
            &Position,
            Option<&Pack>,
            Option<&Ally>,
            Has<Spawned>,
            Has<Elite>,
        ),
        With<Dead>,
    >,
) {
    for (entity, _, (monster, polymorphed), at, swag, ally, is_spawned, is_elite) in
        slain.iter().sorted_by_key(|it| *it.1)
    {
        let drops = content[monster.born_as(polymorphed)]
            .drops
            .as_ref()
            .filter(|_| !is_spawned);
        let mut items = drops.map_or_else(Vec::new, |drops| {
            hoard(&content, drops, run.depth_on_road(), &mut rng.0)
        });
        items.extend(
            is_elite
                .then(|| random_item(&content, run.depth_on_road(), &mut rng.0))
                .flatten(),
        );
        for item in &mut items {
            *item = player
                .1
                .freshen(&content, *item, run.depth_on_road(), &mut rng.0);
            if drops.is_none_or(|it| !it.always.contains(&item.kind)) {
                *item = as_loot(&content, *item, run.depth_on_road(), player.2, &mut rng.0);
            }
        }
        if !items.is_empty() {
            events.write(EventKind::LeftLoot(items.len() as u32).of(entity));
        }
        items.extend(
            swag.iter()
                .flat_map(|swag| swag.iter())
                .map(|(_, item)| item),
        );
        items.extend(ally.and_then(|it| it.bound_by()).map(Item::one));
        if !items.is_empty() {
            let cell = map.within_reach(at.0, player.0.0);
            for item in items {
                commands.spawn((uids.fresh(), Position(cell), item));
            }
        }
    }
}
