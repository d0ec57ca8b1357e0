//! What the character hears, and from which side.

use bevy::prelude::*;

use super::witness::Witness;
use crate::{
    content::{Content, Sense, Sound},
    grid::Cell,
    model::*,
};

/// Only the last of a long activity's sounds are worth playing.
const MOST_WAITING: usize = 32;

/// The sounds not yet played, each with where it is from the player.
#[derive(Resource, Default)]
pub struct Sounds(pub Vec<(Sound, IVec2)>);

/// The file that plays all the while on a floor.
pub fn ambience(content: &Content, floor: FloorId) -> String {
    let region = |depth| {
        content
            .regions
            .iter()
            .find(|(_, it)| it.last_depth == content.region_at(depth).last_depth)
    };
    let name = match floor {
        FloorId::Town => "town",
        FloorId::Dungeon(depth) => region(depth).map_or("", |(id, _)| id.as_str()),
        FloorId::Dream(_) | FloorId::World(..) => "elsewhere",
    };
    format!("ambience/{name}")
}

pub(super) fn gather(
    mut events: MessageReader<GameEvent>,
    witness: Witness,
    sight: Res<Sight>,
    mut sounds: ResMut<Sounds>,
) {
    let here = witness.cell(*witness.player);
    for (sound, from) in events
        .read()
        .filter_map(|event| sound_of(event, &witness, &sight))
    {
        sounds
            .0
            .push((sound, IVec2::new(from.x - here.x, from.y - here.y)));
    }
    let surplus = sounds.0.len().saturating_sub(MOST_WAITING);
    sounds.0.drain(..surplus);
}

/// Like all that is shown, it gives away nothing that the character does not know.
fn sound_of(event: &GameEvent, witness: &Witness, sight: &Sight) -> Option<(Sound, Cell)> {
    use EventKind::*;
    let subject = event.subject;
    let is_you = subject == *witness.player;
    let sound = match &event.kind {
        RoseAsGhost => return Some((Sound::GhostRises, witness.cell(*witness.player))),
        BatteredDoor(door) | BrokeDoor(door) if sight.seen.has(*door) => {
            return Some((Sound::DoorBashed, *door));
        }
        // A phantom is no monster, and must sound like one.
        WasSensed(Sense::Hearing) => Sound::Heard,
        _ if !witness.senses(subject) => return None,
        Hurt(Wound {
            cause: Cause::Status(_),
            ..
        }) => return None,
        Hurt(_) if is_you => Sound::Hurt,
        Hurt(_) => Sound::Hit,
        Died if is_you => Sound::Death,
        Died => Sound::Fall,
        _ if !witness.watches(subject) => return None,
        Missed(_) | Evaded => Sound::Swing,
        Cast(_) | Recited(_) | UsedTalent(_) => Sound::Spell,
        Unleashed(footprint, Some(_)) if footprint.bursts() && footprint.area.len() > 1 => {
            Sound::Blast
        }
        Unleashed(footprint, Some(_)) if !footprint.path.is_empty() => Sound::Shot,
        FailedToCast(_)
        | ShieldWithstood
        | Embraced(EmbraceOutcome::Failed | EmbraceOutcome::Blocked) => Sound::Fizzle,
        Embraced(EmbraceOutcome::Held) | MendedSeal(_) => Sound::Embrace,
        Embraced(EmbraceOutcome::Burnout) | WasStilled => Sound::Burnout,
        LostSource(_) if is_you => Sound::Release,
        WasShielded | WasLeashed => Sound::ShieldCloses,
        BrokeShield | ShieldFell => Sound::ShieldBreaks,
        Healed(1..) => Sound::Heal,
        Blinked | Teleported | Travelled | WasSummoned | TouchedWaystone => Sound::Blink,
        OpenedDoor | PickedLock(_) => Sound::DoorOpens,
        ClosedDoor | LockedDoor | BarredDoor => Sound::DoorCloses,
        BeganHunting => Sound::Noticed,
        _ if !is_you => return None,
        PickedUp(_) | Dropped(_) | Equipped(_) => Sound::PickUp,
        FoundGold { .. } | Bought(..) | Sold(_) | WasPaid(_) => Sound::Gold,
        Arrived(Arrival::Discovery | Arrival::Return) => Sound::Stairs,
        ReachedLevel(_) | EndedQuest(_) | Memorised(_) => Sound::LevelUp,
        Won => Sound::Victory,
        _ => return None,
    };
    Some((sound, witness.cell(subject)))
}
