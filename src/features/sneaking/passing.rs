//! Experience for coming close to a foe and getting clear again, unnoticed.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::Approached;
use crate::{
    content::{Content, Trait},
    engine::*,
    features::{
        awareness::components::{Awareness, Dormant},
        growth::{
            components::PartlyEarned,
            levels::{Learner, worth_of},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        on_action!(Action::Move(_)),
        reward_passing,
    );
}

fn reward_passing(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    current: Res<CurrentAction>,
    sight: Res<Sight>,
    player: Single<(Entity, &Position, Learner), (Without<Dead>, Without<Dreaming>)>,
    monsters: Query<
        (
            Entity,
            &Uid,
            &Position,
            (&Monster, Option<&Polymorphed>),
            &Awareness,
            &Perceived,
            Has<Approached>,
        ),
        (
            Without<Ally>,
            Without<Spawned>,
            Without<Dormant>,
            Without<Dead>,
            Without<PartlyEarned>,
        ),
    >,
) {
    let (rules, (player, &Position(here), mut learner)) =
        (&content.rules.sneaking, player.into_inner());
    if !current.was_spent_by(player) {
        return;
    }
    let concerned = monsters
        .iter()
        .filter(|it| it.6 || it.2.0.steps_to(here) <= rules.passes_within);
    for (entity, _, at, (&monster, polymorphed), mind, perceived, was_approached) in
        concerned.sorted_by_key(|it| *it.1)
    {
        let is_a_foe_in_sight = perceived.now.is_full()
            && sight.in_view.has(at.0)
            && !content[monster.0].is(Trait::Inert);
        match (was_approached, mind.is_unroused()) {
            (false, true) if is_a_foe_in_sight => _ = commands.entity(entity).insert(Approached),
            (true, false) => _ = commands.entity(entity).remove::<Approached>(),
            (true, true) if at.0.steps_to(here) >= rules.clear_from => {
                commands
                    .entity(entity)
                    .remove::<Approached>()
                    .insert(PartlyEarned(rules.passing_share as u8));
                events.write(EventKind::WasPassedUnseen.of(entity));
                learner.earn(
                    &content,
                    worth_of(&content, monster, polymorphed),
                    rules.passing_share,
                    &mut events,
                );
            }
            _ => {}
        }
    }
}
