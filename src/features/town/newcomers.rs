//! Townsfolk whom the data has gained since this run's town was built.

use bevy::prelude::*;

use crate::{
    content::{Content, Service, symbols_of},
    engine::*,
    features::spawning::rules::spawn_near,
};

/// One whose place is taken stands within this many steps of it.
const ELBOW_ROOM: u16 = 3;

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Return)),
        move_in,
    );
}

/// Companions for hire are left out, since they may have gone down with the player.
fn move_in(mut commands: Commands, content: Res<Content>, run: Res<Run>, present: Query<&Monster>) {
    if run.floor != FloorId::Town {
        return;
    }
    for (cell, symbol) in symbols_of(&content.town.map) {
        if let Some(&kind) = content.town.people.get(&symbol)
            && !matches!(content[kind].serves, None | Some(Service::Companion))
            && present.iter().all(|it| it.0 != kind)
        {
            commands.queue(move |world: &mut World| _ = spawn_near(world, kind, cell, ELBOW_ROOM));
        }
    }
}
