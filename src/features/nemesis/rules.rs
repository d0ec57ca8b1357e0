//! When the nemesis comes.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use super::components::{Nemesis, VisitsPaid};
use crate::{
    content::{Content, digest},
    engine::*,
    features::{
        dungeon::time::{looking_for, ways_in},
        spawning::rules::spawn_monster,
        story::progress::Progress,
    },
};

pub fn plugin(app: &mut App) {
    let is_due = |content: Res<Content>, run: Res<Run>, paid: Query<&VisitsPaid>| {
        due_visit(&content, &run, paid.single().ok()).is_some()
    };
    app.add_rule(Stage::Upkeep, When::round_ends().only_if(is_due), visit);
}

/// The latest visit that this depth calls for. A boss's floor is left to the boss, and one with no magic is shunned.
fn due_visit(content: &Content, run: &Run, paid: Option<&VisitsPaid>) -> Option<usize> {
    let (FloorId::Dungeon(depth), true) = (run.floor, run.is_campaign) else {
        return None;
    };
    let due = content
        .campaign
        .nemesis
        .visits
        .iter()
        .rposition(|it| it.depth <= depth);
    due.filter(|&due| {
        let is_quiet = || {
            let region = content.region_at(run.depth_on_road());
            depth != region.last_depth && region.dead_floor_at(depth).is_none()
        };
        due >= paid.map_or(0, |it| it.0) && is_quiet()
    })
}

fn visit(
    mut commands: Commands,
    mut rng: ResMut<PlayRng>,
    progress: Progress,
    map: Res<Map>,
    sight: Res<Sight>,
    occupancy: Res<Occupancy>,
    paid: Query<&VisitsPaid>,
    visitors: Query<(), With<Nemesis>>,
) {
    let (content, run, player) = (&*progress.content, &**progress.run, progress.me.entity);
    let (rules, here) = (&content.campaign.nemesis, progress.me.position.0);
    if let Some(due) = due_visit(content, run, paid.single().ok())
        && visitors.is_empty()
        && Chance::of(1, rules.one_in).roll(&mut rng.0)
        && progress.meets(&rules.visits[due].when)
        && let Some(&cell) = ways_in(content, &map, &occupancy, &sight).choose(&mut rng.0)
    {
        let kind = rules.visits[due].monster;
        let name = Stream::Uniques
            .generator(run.seed, &[digest(*b"nemesis")])
            .random();
        commands.entity(player).insert(VisitsPaid(due + 1));
        commands.queue(move |world: &mut World| {
            let visitor = spawn_monster(world, kind, cell);
            world
                .entity_mut(visitor)
                .insert((Nemesis(name), looking_for(here)));
            world.write_message(EventKind::FeltNemesis.of(player));
        });
    }
}
