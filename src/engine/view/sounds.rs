//! What the character hears, and from which side.

use bevy::{math::IVec2, prelude::*};
use itertools::Itertools;

use super::{Reporters, Witness};
use crate::{
    content::{Content, Road, Sound},
    engine::{FloorId, GameEvent},
    grid::Cell,
};

/// Only the last of a long activity's sounds are worth playing.
const MOST_WAITING: usize = 32;

/// The sounds not yet played, each with where it is from the player.
#[derive(Resource, Default)]
pub struct Sounds(pub Vec<(Sound, IVec2)>);

/// The file that plays all the while on a floor.
pub fn ambience(content: &Content, road: &Road, floor: FloorId) -> String {
    format!("ambience/{}", place_name(content, road, floor))
}

/// What a floor's ambience and music are named after.
pub fn place_name(content: &Content, road: &Road, floor: FloorId) -> &'static str {
    match floor {
        FloorId::Town => "town",
        FloorId::Dungeon(depth) => content.region_id_at(road.at(depth)).as_str(),
        FloorId::Dream(_) | FloorId::World(..) => "elsewhere",
    }
}

/// A sound, and where it comes from. Like all that is shown, it must give away nothing that the character does not know.
pub struct SoundAt(pub Sound, pub Cell);

pub(super) fn gather(
    mut events: MessageReader<GameEvent>,
    witness: Witness,
    reporters: Res<Reporters<SoundAt>>,
    mut sounds: ResMut<Sounds>,
) {
    let here = witness.cell(*witness.player);
    for SoundAt(sound, from) in events
        .read()
        .flat_map(|event| reporters.place(&witness, event))
        // The same sound many times at once is only louder.
        .dedup_by(|one, next| one.0 == next.0)
    {
        sounds
            .0
            .push((sound, IVec2::new(from.x - here.x, from.y - here.y)));
    }
    let surplus = sounds.0.len().saturating_sub(MOST_WAITING);
    sounds.0.drain(..surplus);
}
