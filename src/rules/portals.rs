//! Waystones, and the doorways into other worlds.

use std::cmp::Reverse;

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    floors::{Approach, travel},
    ghosts, spawn_monster,
    story::{
        Progress,
        boons::{bestow, edit},
    },
};
use crate::{
    content::{Content, Forbidden, Glyph, Id, Portal, Trait, WorldDef},
    grid::Cell,
    model::*,
    worldgen::random_monster,
};

pub fn plugin(app: &mut App) {
    let enters = action_is(|it| it == Action::EnterGateway);
    app.add_systems(
        Turn,
        // Each is tested by itself, since the first may refuse the action.
        (check.in_set(Step::Check), cross.in_set(Step::Cross)).distributive_run_if(enters),
    );
}

/// The depth that the town's waystone leads to, once there is another that answers it.
pub fn far_waystone(content: &Content, run: &Run) -> Option<i32> {
    let mut heads = (1..=run.deepest.min(content.last_depth()))
        .filter(|&depth| content.head_of_region(depth) == depth);
    heads.rfind(|&depth| content.region_at(depth).tiles.waystone.is_some())
}

/// Whether the player may step through. The rules and the screen both ask this.
pub fn verdict(progress: &Progress, portal: Portal) -> Result<(), Refusal> {
    let (content, me) = (&*progress.content, &*progress.me);
    match (portal, progress.run.floor) {
        (Portal::Waystone, FloorId::Town) => ensure(
            far_waystone(content, &progress.run).is_some(),
            Refusal::WaystoneDark,
        ),
        (Portal::Waystone, _) => ensure(
            me.character
                .oaths
                .iter()
                .all(|&oath| content[oath].forbids != Forbidden::TurningBack),
            Refusal::Oathbound,
        ),
        (Portal::Into(world), _) => {
            ensure(!me.journal.entered.contains(&world), Refusal::OnlyOnce)?;
            ensure(progress.meets(&content[world].admits), Refusal::NotWorthy)
        }
        (Portal::Onward, FloorId::World(world, _)) => ensure(
            progress.meets(&content[world].passed_when),
            Refusal::TrialUnfinished,
        ),
        (Portal::Back, FloorId::World(..)) => Ok(()),
        (Portal::Onward | Portal::Back, _) => Err(Refusal::NoGateway),
    }
}

/// A woven gateway comes before whatever it stands on.
fn underfoot(
    progress: &Progress,
    map: &Map,
    gateways: &Query<&Gateway>,
) -> Result<Option<Portal>, Refusal> {
    let here = progress.me.position.0;
    if gateways
        .iter()
        .any(|it| it.stands == (progress.run.floor, here))
    {
        return Ok(None);
    }
    map.terrain(here, &progress.content)
        .and_then(|it| it.portal)
        .map(Some)
        .ok_or(Refusal::NoGateway)
}

fn check(mut acting: Acting, progress: Progress, map: Res<Map>, gateways: Query<&Gateway>) {
    let portal = underfoot(&progress, &map, &gateways);
    acting.require(
        portal.and_then(|portal| portal.map_or(Ok(()), |portal| verdict(&progress, portal))),
    );
}

fn cross(mut commands: Commands, progress: Progress, map: Res<Map>, gateways: Query<&Gateway>) {
    let (content, run, player) = (&*progress.content, &progress.run, progress.me.entity);
    match (underfoot(&progress, &map, &gateways), run.floor) {
        (Ok(None), _) => commands.queue(move |world: &mut World| {
            if let Some(Gateway {
                leads_to: (floor, cell),
                ..
            }) = world.entity_mut(player).take()
            {
                travel(world, player, floor, Approach::At(cell));
            }
        }),
        (Ok(Some(Portal::Waystone)), from) => {
            let to = far_waystone(content, run)
                .filter(|_| from == FloorId::Town)
                .map_or(FloorId::Town, FloorId::Dungeon);
            commands.queue(move |world: &mut World| {
                world.write_message(EventKind::TouchedWaystone.of(player));
                travel(world, player, to, Approach::Waystone);
            });
        }
        (Ok(Some(Portal::Into(other))), _) => {
            commands.queue(move |world: &mut World| go_abroad(world, player, other))
        }
        (Ok(Some(Portal::Onward)), FloorId::World(passed, _)) => {
            let (toll, next) = (Toll::of(&progress, passed), content[passed].next);
            commands.queue(move |world: &mut World| {
                match next {
                    Some(next) => enter_world(world, player, next),
                    None => go_home(world, player),
                }
                toll.exact(world, player);
            });
        }
        (Ok(Some(_)), _) => commands.queue(move |world: &mut World| go_home(world, player)),
        (Err(_), _) => {}
    }
}

/// Which of a world's passages the player has earned, for good or ill.
pub struct Toll {
    of: Id<WorldDef>,
    passages: Vec<usize>,
}

impl Toll {
    pub fn of(progress: &Progress, other: Id<WorldDef>) -> Self {
        let passages = progress.content[other].on_passing.iter();
        Self {
            of: other,
            passages: passages.positions(|it| progress.meets(&it.when)).collect(),
        }
    }

    pub fn exact(self, world: &mut World, player: Entity) {
        let content = world.resource::<Content>().clone();
        edit(world, player, |journal: &mut Journal| {
            journal.passed.insert(self.of)
        });
        for index in self.passages {
            world.write_message(EventKind::PassedThrough(self.of, index).of(player));
            bestow(world, player, &content[self.of].on_passing[index].does);
        }
    }
}

/// Enters another world, and notes the way home.
pub fn go_abroad(world: &mut World, player: Entity, other: Id<WorldDef>) {
    let floor = world.resource::<Run>().floor;
    let floor = if floor.is_lasting() {
        floor
    } else {
        FloorId::at_depth(floor.depth())
    };
    let here = world
        .get::<Position>(player)
        .map(|at| at.0)
        .unwrap_or_default();
    world.entity_mut(player).insert_if_new(Abroad(floor, here));
    enter_world(world, player, other);
}

fn enter_world(world: &mut World, player: Entity, other: Id<WorldDef>) {
    edit(world, player, |journal: &mut Journal| {
        journal.entered.insert(other)
    });
    let floor = FloorId::World(other, world.resource::<Run>().deepest);
    travel(world, player, floor, Approach::Start);
}

fn go_home(world: &mut World, player: Entity) {
    if let Some(Abroad(floor, cell)) = world.entity_mut(player).take() {
        travel(world, player, floor, Approach::At(cell));
    }
}

/// Fills a trial with what the player has slain, what they are, and what they have yet to meet.
pub fn reflect(world: &mut World, player: Entity, depth: i32, figures: &[(Cell, Glyph)]) {
    if figures.is_empty() {
        return;
    }
    let content = world.resource::<Content>().clone();
    let mut slain: Vec<_> = world
        .get::<Journal>(player)
        .into_iter()
        .flat_map(|it| &it.slain)
        .copied()
        .collect();
    slain.retain(|&kind| {
        content[kind].weight_at(content[kind].found.from) > 0 && !content[kind].is(Trait::Breeds)
    });
    slain.sort_by_key(|&kind| Reverse(content[kind].level));
    let mut past = slain.into_iter();
    for (cell, glyph) in figures {
        let draw = |world: &mut World, depth: i32| {
            random_monster(
                &content,
                depth.clamp(1, content.last_depth()),
                &mut world.resource_mut::<PlayRng>().0,
            )
        };
        let figure = match glyph {
            Glyph::Present => ghosts::double(world, player, *cell),
            Glyph::Past => past
                .next()
                .or_else(|| draw(world, depth / 2))
                .map(|kind| spawn_monster(world, kind, *cell)),
            _ => draw(world, depth + content.campaign.future_from)
                .map(|kind| spawn_monster(world, kind, *cell)),
        };
        if let Some(figure) = figure {
            world.entity_mut(figure).insert(Spawned::Dreamt);
        }
    }
}
