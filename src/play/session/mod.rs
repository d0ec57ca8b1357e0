//! One sitting at one run: carries out actions, records them, and keeps the files in step.

mod files;
mod legacy;
mod resume;

use std::{path::PathBuf, sync::Arc, thread::JoinHandle};

use bevy::prelude::*;
use rand::RngExt;

use self::legacy::{BonesWriter, MemoryWriter};
use super::scenario::Scenario;
use crate::{
    content::{Content, Fault, digest},
    engine::{
        view::{Log, consult},
        *,
    },
    features::character::{beginning::begin_run, origin::Origin, view::epitaph::Epitaph},
    store::{ActionJournal, Home, Recording, SaveSlot, Start, bones},
};

pub use self::resume::{record_ended_runs, resume};

/// The turns between autosaves, and between the hashes in a replay.
const CHECKPOINT_TURNS: u64 = 100;

/// How a run begins.
#[derive(Clone, Copy)]
pub enum Opening<'a> {
    Game(&'a Origin),
    Scene(&'a Scenario),
}

/// What a session writes to a home.
#[derive(Clone, Debug)]
pub enum Storage {
    Nothing,
    /// Bones and monster memory: what outlives a character.
    Legacy(Home),
    /// Those, the save, the replay, the morgue file and the hall.
    Everything(Home),
}

impl Storage {
    /// The home whose bones and memory a run of this mode has any dealings with.
    fn legacy(&self, mode: GameMode) -> Option<&Home> {
        self.home().filter(|_| mode != GameMode::Sandbox)
    }

    pub fn home(&self) -> Option<&Home> {
        match self {
            Self::Nothing => None,
            Self::Legacy(home) | Self::Everything(home) => Some(home),
        }
    }
}

#[derive(Resource)]
pub struct Session {
    recording: Recording,
    storage: Storage,
    slot: Option<Arc<SaveSlot>>,
    /// `None` while there is no save for it to follow from.
    journal: Option<ActionJournal>,
    is_journal_failing: bool,
    memory: MemoryWriter,
    bones: BonesWriter,
    /// Ends with any warnings, or with why the save failed.
    saving: Option<JoinHandle<Result<Vec<Fault>, Fault>>>,
    warnings: Vec<Fault>,
    pub ending: Option<Ending>,
}

/// Is told of the events of each action, once it has been recorded.
#[derive(Resource)]
pub(super) struct AfterAction(pub fn(&mut World, &[GameEvent]));

/// How a run ended.
pub struct Ending {
    pub epitaph: Epitaph,
    pub morgue_file: Option<PathBuf>,
    pub bones: Option<Bones>,
    /// What the character was made from, unless it was a scenario.
    pub origin: Option<Origin>,
    /// All that should be kept of it is written. Until then its save stays.
    pub is_recorded: bool,
}

impl Session {
    fn new(recording: Recording, storage: Storage, mode: GameMode) -> Self {
        Self {
            recording,
            bones: BonesWriter::new(storage.legacy(mode)),
            storage,
            slot: None,
            journal: None,
            is_journal_failing: false,
            memory: MemoryWriter::default(),
            saving: None,
            warnings: Vec::new(),
            ending: None,
        }
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.recording
    }
}

/// Notes that the world's content has been swapped. The journal's actions were taken under the old
/// rules, so a run under new ones is saved at once.
pub(super) fn continue_under_new_content(world: &mut World) {
    world.try_resource_scope(|world, mut session: Mut<Session>| {
        let turn = world.resource::<Clock>().turn;
        if session.recording.continue_under(world.resource(), turn) && progress(world).is_some() {
            session.journal = None;
            session.save(world);
        }
    });
}

/// Begins a run, and returns the events of its opening.
pub fn start(world: &mut World, seed: u64, opening: Opening, storage: &Storage) -> Vec<GameEvent> {
    let (content, start) = match opening {
        Opening::Game(origin) => (world.resource::<Content>(), Start::Game(origin.clone())),
        Opening::Scene(scenario) => (scenario.content(), Start::Scenario(scenario.text().into())),
    };
    let mode = match opening {
        Opening::Game(origin) => origin.mode,
        Opening::Scene(scenario) => scenario.mode(),
    };
    let (bones, mut warnings) = match storage.legacy(mode) {
        Some(home) if mode != GameMode::Daily => bones::read_pool(home, content, seed),
        _ => (BonesPool::of_heroes(content), Vec::new()),
    };
    storage.home().into_iter().for_each(Home::sweep);
    let (writer, memory) = MemoryWriter::open(storage.legacy(mode), content, &mut warnings);
    let recording = Recording::new(content, seed, start, bones.clone(), memory.clone());
    let mut session = Session::new(recording, storage.clone(), mode);
    (session.memory, session.warnings) = (writer, warnings);
    let events = open(world, seed, opening, bones, memory);
    if let Storage::Everything(_) = storage {
        session.save(world);
    }
    world.insert_resource(session);
    events
}

/// Sets up the world for the first action, with no session.
pub fn open(
    world: &mut World,
    seed: u64,
    opening: Opening,
    bones: BonesPool,
    memory: MonsterMemory,
) -> Vec<GameEvent> {
    world.insert_resource(memory);
    world.remove_resource::<Session>();
    world.insert_resource(Log::default());
    match opening {
        Opening::Game(origin) => begin_run(world, seed, origin, bones),
        Opening::Scene(scenario) => scenario.stage_with(world, seed, bones),
    }
    take_events(world)
}

/// Has the player take an action, plays on until it is their turn again, and returns what happened.
///
/// It does nothing if no run has begun, or once the run is over.
pub fn act(world: &mut World, action: Action) -> Vec<GameEvent> {
    let Some(before) = progress(world) else {
        return Vec::new();
    };
    let action = action.within_bounds();
    let events = take_turn(world, action);
    world.try_resource_scope(|world, mut session: Mut<Session>| {
        session.recording.actions.push((action, pulse(world)));
        let now = progress(world);
        session.write_journal(now.is_none());
        let has_bones = session.bones.note(&events);
        // The title screen names a save by its level.
        let has_grown = events
            .iter()
            .any(|it| matches!(it.kind, EventKind::ReachedLevel(_)));
        match now {
            None => _ = session.end(world),
            Some(now) if now != before || has_grown => _ = session.save(world),
            Some(_) if has_bones => session.write_bones(world),
            Some(_) => {}
        }
    });
    if let Some(&AfterAction(follow)) = world.get_resource() {
        follow(world, &events);
    }
    events
}

/// Changes whenever it is time to save. `None` unless a run is going on.
fn progress(world: &World) -> Option<(FloorId, u64)> {
    let run = world
        .get_resource::<Run>()
        .filter(|run| run.outcome.is_none())?;
    Some((run.floor, world.resource::<Clock>().turn / CHECKPOINT_TURNS))
}

/// Saves a run that is going on, or writes what is lacking of the record of one that is over. It
/// waits until that is done, and says whether it worked.
pub fn save_now(world: &mut World) -> bool {
    let save = |world: &mut World, mut session: Mut<Session>| {
        if progress(world).is_none() {
            return session.end(world);
        }
        session.write_journal(false);
        let has_begun = session.save(world);
        if session.slot.is_none() {
            let result = session.write_memory(world);
            session.warn(result);
        }
        session.await_save() && has_begun
    };
    world.try_resource_scope(save).unwrap_or(true)
}

/// The run so far as a replay, ending with the hash of its present state.
pub fn recording(world: &mut World) -> Option<Recording> {
    world.try_resource_scope(|world, mut session: Mut<Session>| {
        session.checkpoint(&Snapshot::capture(world));
        session.recording.clone()
    })
}

/// A cheap check that nearly any difference between two copies of a run disturbs at once.
pub(super) fn pulse(world: &mut World) -> u16 {
    let next_roll = world.resource::<PlayRng>().0.clone().random::<u64>();
    let player = consult(world, |knowledge| {
        let (here, me) = (knowledge.here(), &knowledge.me);
        let mana = me.holding.map_or(0, |holding| holding.mana);
        [
            here.x,
            here.y,
            me.health.current,
            me.stamina.percent(),
            mana,
            knowledge.clock.turn as i32,
        ]
    });
    let words = player
        .unwrap_or_default()
        .into_iter()
        .flat_map(i32::to_le_bytes);
    (digest(words.chain(next_roll.to_le_bytes())) >> 32) as u16
}
