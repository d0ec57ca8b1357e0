//! Mending the seal, which is the way down from the last floor.

use bevy::prelude::*;

use super::time::draw_wanderer;
use crate::{
    content::Content,
    engine::*,
    features::{
        awareness::components::Awareness,
        spawning::rules::{SUMMONS_REACH, spawn_near},
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Descend), check)
        .add_rule(Stage::Perform, on_action!(Action::Descend), mend_seal);
}

pub fn is_last_floor(content: &Content, run: &Run) -> bool {
    matches!(run.floor, FloorId::Dungeon(depth) if depth >= content.last_depth())
}

/// The turns of mending still needed. Each weakening has added some.
pub fn turns_left(content: &Content, run: &Run, clock: &Clock) -> i32 {
    let rules = &content.campaign.mending;
    rules.turns + rules.per_weakening * clock.weakenings(content) - run.mended
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    run: Res<Run>,
    monsters: Query<(&Monster, Option<&Polymorphed>), Without<Ally>>,
) {
    if matches!(acting.get(), Some((_, Action::Descend))) && is_last_floor(&content, &run) {
        let warden = content.region_at(run.depth_on_road()).boss;
        acting.require(ensure(
            monsters
                .iter()
                .all(|(it, polymorphed)| Some(it.born_as(polymorphed)) != warden),
            Refusal::SealGuarded,
        ));
    }
}

/// What is mended stays so, but things force their way through meanwhile.
fn mend_seal(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    clock: Res<Clock>,
    mut run: ResMut<Run>,
    mut rng: ResMut<PlayRng>,
    here: Single<&Position, With<Player>>,
) {
    if !matches!(acting.get(), Some((_, Action::Descend))) || !is_last_floor(&content, &run) {
        return;
    }
    run.mended += 1;
    let left = turns_left(&content, &run, &clock);
    if left <= 0 {
        run.outcome = Some(Outcome::Won);
        return acting.report(EventKind::Won);
    }
    acting.report(EventKind::MendedSeal(left));
    if run.mended % content.campaign.mending.breach_every == 0
        && let Some(kind) = draw_wanderer(&content, run.depth_on_road(), &clock, &mut rng.0)
    {
        let seal = here.0;
        commands.queue(move |world: &mut World| {
            if let Some(intruder) = spawn_near(world, kind, seal, SUMMONS_REACH) {
                world
                    .entity_mut(intruder)
                    .insert((Spawned::Wanderer, Awareness::hunting(seal)));
                world.write_message(EventKind::BrokeThrough.of(intruder));
            }
        });
    }
}
