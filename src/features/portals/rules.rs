//! Waystones, and the doorways into other worlds.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::Abroad;
use crate::{
    content::{Content, Forbidden, Id, Portal, WorldDef},
    engine::*,
    features::{
        dungeon::floors::{Approach, travel},
        story::{
            boons::bestow,
            progress::{Facts, Progress},
        },
        travelling::components::Gateway,
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::EnterGateway), check)
        .add_rule(
            Stage::Travel,
            on_action!(Action::EnterGateway),
            cross_portal,
        );
}

/// The depth that the town's waystone leads to, once there is another that answers it.
pub fn far_waystone(content: &Content, run: &Run) -> Option<i32> {
    let mut heads = (1..=run.deepest.min(content.last_depth()))
        .filter(|&depth| content.head_of_region(depth) == depth);
    heads.rfind(|&depth| {
        content
            .region_at(run.road.at(depth))
            .tiles
            .waystone
            .is_some()
    })
}

/// Whether the player may step through. The rules and the screen both ask this.
pub fn check_portal(progress: &Facts, portal: Portal) -> Result<(), Refusal> {
    let (content, me) = (progress.content, progress.me);
    match (portal, progress.run.floor) {
        (Portal::Waystone, FloorId::Town) => ensure(
            far_waystone(content, progress.run).is_some(),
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
    acting.require(portal.and_then(|portal| {
        portal.map_or(Ok(()), |portal| check_portal(&progress.facts(), portal))
    }));
}

fn cross_portal(
    mut commands: Commands,
    progress: Progress,
    map: Res<Map>,
    gateways: Query<&Gateway>,
) {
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
