//! Keeping each monster's peace in step with what the player does.

use bevy::prelude::*;

use crate::{
    engine::{AddRule, Ally, Monster, Stage, When, awaits_player, there_is_news},
    features::{awareness::components::AtPeace, story::progress::Progress},
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Perceive,
        When::holds(there_is_news.or_eager(awaits_player)),
        judge,
    );
}

fn judge(
    mut commands: Commands,
    progress: Progress,
    monsters: Query<(Entity, &Monster, Has<AtPeace>), Without<Ally>>,
) {
    for (monster, kind, was_at_peace) in &monsters {
        let terms = &progress.content[kind.0].tolerates;
        match (was_at_peace, !terms.is_empty() && progress.meets(terms)) {
            (false, true) => _ = commands.entity(monster).insert(AtPeace),
            (true, false) => _ = commands.entity(monster).remove::<AtPeace>(),
            _ => {}
        }
    }
}
