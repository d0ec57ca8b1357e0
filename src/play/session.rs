//! One sitting at one run: carries out actions, records them, and keeps the files in step.

use std::{
    path::PathBuf,
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use rand::RngExt;

use super::{keeper::MemoryKeeper, reload::content_for, scenario::Scenario, tutorial::Tutor};
use crate::{
    content::{Content, Fault, Faults, digest},
    model::*,
    rules::run::{self, Origin},
    store::{Checkpoint, Home, Recording, SavedRun, Slot, Start, bones, hall},
    view::{Epitaph, Log, consult, describe},
};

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
pub enum Keeping {
    Nothing,
    /// Bones and monster memory: what outlives a character.
    Legacy(Home),
    /// Those, the save, the replay, the morgue file and the hall.
    Everything(Home),
}

impl Keeping {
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
    keeping: Keeping,
    slot: Option<Arc<Slot>>,
    memory: MemoryKeeper,
    /// Ends with any warnings, or with why the save failed.
    saving: Option<JoinHandle<Result<Vec<Fault>, Fault>>>,
    /// Trouble with files, which never stops play, not yet shown to the player.
    warnings: Vec<Fault>,
    bones_left: Option<String>,
    /// How the run ended, and where its morgue file is.
    pub ending: Option<(Epitaph, Option<PathBuf>)>,
}

impl Session {
    fn new(
        recording: Recording,
        keeping: Keeping,
        slot: Option<Slot>,
        memory: MemoryKeeper,
        warnings: Vec<Fault>,
    ) -> Self {
        Self {
            recording,
            keeping,
            slot: slot.map(Arc::new),
            memory,
            saving: None,
            warnings,
            bones_left: None,
            ending: None,
        }
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(super) fn continue_under(&mut self, content: &Content, turn: u64) {
        self.recording.continue_under(content, turn);
    }

    pub fn take_warnings(&mut self) -> Vec<Fault> {
        if self.saving.as_ref().is_some_and(JoinHandle::is_finished) {
            self.await_save();
        }
        std::mem::take(&mut self.warnings)
    }

    fn warn<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.warnings.push(fault)).ok()
    }

    /// Waits for any save in progress, and says whether all is well with it.
    fn await_save(&mut self) -> bool {
        let Some(saving) = self.saving.take() else {
            return true;
        };
        let result = saving
            .join()
            .unwrap_or_else(|_| Err(Fault::new("saves", "saving broke off")));
        let Some(warning) = self.warn(result) else {
            return false;
        };
        self.warnings.extend(warning);
        true
    }

    /// The run's slot, if it is to be saved. One that could not be claimed is tried for again.
    fn slot(&mut self) -> Option<Arc<Slot>> {
        if let (Keeping::Everything(home), None) = (&self.keeping, &self.slot) {
            let claimed = Slot::fresh(home);
            self.slot = self.warn(claimed).map(Arc::new);
        }
        self.slot.clone()
    }

    fn checkpoint(&mut self, state: &Snapshot, turn: u64) {
        let (actions, checkpoints) = (
            self.recording.actions.len(),
            &mut self.recording.checkpoints,
        );
        if checkpoints
            .last()
            .is_none_or(|last| last.actions != actions)
        {
            checkpoints.push(Checkpoint {
                actions,
                turn,
                hash: state.hash(),
            });
        }
    }

    /// Hashes the state, and starts saving it on another thread.
    fn save(&mut self, world: &mut World) {
        let state = Snapshot::capture(world);
        self.checkpoint(&state, world.resource::<Clock>().turn);
        let Some(slot) = self.slot() else {
            return;
        };
        let label = consult(world, |knowledge| {
            let (name, depth) = (&knowledge.me.character.name, knowledge.run.floor.depth());
            format!("{name}, {} · depth {depth}", describe::standing(knowledge))
        });
        let log = world.get_resource::<Log>().cloned().unwrap_or_default();
        let run = SavedRun {
            label: label.unwrap_or_default(),
            state,
            log,
            memory: world.resource::<MonsterMemory>().clone(),
            recording: self.recording.clone(),
        };
        self.await_save();
        let memory = self.memory.clone();
        self.saving = Some(thread::spawn(move || {
            let warning = memory.keep(&run.memory);
            Ok(slot.write(&run)?.into_iter().chain(warning).collect())
        }));
    }

    fn keep_memory(&mut self, world: &World) {
        self.await_save();
        self.warnings.extend(self.memory.keep(world.resource()));
    }

    fn keep_bones(&mut self, world: &World, event: &GameEvent) {
        let content = world.resource::<Content>();
        let Some(home) = self.keeping.legacy(world.resource::<Run>().mode) else {
            return;
        };
        let result = match &event.kind {
            EventKind::LeftBones(left) => {
                bones::bury(home, content, left).map(|()| self.bones_left = Some(left.key.clone()))
            }
            EventKind::WillReturn(stronger) => bones::strengthen(home, content, stronger),
            EventKind::WasLaidToRest(gone) => bones::lay_to_rest(home, content, gone),
            _ => Ok(()),
        };
        self.warn(result);
    }

    fn end(&mut self, world: &mut World) {
        self.checkpoint(&Snapshot::capture(world), world.resource::<Clock>().turn);
        self.keep_memory(world);
        let log = world.get_resource::<Log>().cloned().unwrap_or_default();
        let written = consult(world, |knowledge| {
            let epitaph = Epitaph::of(
                knowledge,
                self.bones_left.clone(),
                self.recording.alteration(),
            )?;
            Some((epitaph.morgue(knowledge, &log), epitaph))
        });
        let Some((morgue, epitaph)) = written.flatten() else {
            return;
        };
        let mut morgue_file = None;
        if let Some((slot, home)) = self.slot().zip(self.keeping.home().cloned()) {
            morgue_file = self.warn(hall::enter(&home, slot.id(), &epitaph, &morgue));
            self.warn(self.recording.write_home(&home, slot.id()));
            self.warn(slot.end());
        }
        self.ending = Some((epitaph, morgue_file));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.await_save();
    }
}

/// Begins a run, and returns the events of its opening.
pub fn start(world: &mut World, seed: u64, opening: Opening, keeping: &Keeping) -> Vec<GameEvent> {
    let (content, start) = match opening {
        Opening::Game(origin) => (world.resource::<Content>(), Start::Game(origin.clone())),
        Opening::Scene(scenario) => (scenario.content(), Start::Scenario(scenario.text().into())),
    };
    let mode = match opening {
        Opening::Game(origin) => origin.mode,
        Opening::Scene(scenario) => scenario.mode(),
    };
    let (bones, mut warnings) = match keeping.legacy(mode) {
        Some(home) if mode != GameMode::Daily => bones::read_pool(home, content),
        _ => (BonesPool::of_heroes(content), Vec::new()),
    };
    let (keeper, memory) = MemoryKeeper::open(keeping.legacy(mode), &mut warnings);
    let recording = Recording::new(content, seed, start, bones.clone(), memory.clone());
    let mut session = Session::new(recording, keeping.clone(), None, keeper, warnings);
    let events = open(world, seed, opening, bones, memory);
    if let Keeping::Everything(_) = keeping {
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
        Opening::Game(origin) => run::begin(world, seed, origin, bones),
        Opening::Scene(scenario) => scenario.stage_with(world, seed, bones),
    }
    run::take_events(world)
}

/// Goes on with a saved run. On an error the world is as it was.
pub fn resume(world: &mut World, home: &Home, id: &str) -> Result<(), Faults> {
    let base = world.resource::<Content>();
    let loaded = Slot::load(home, id, |start| content_for(start, base))?;
    let SavedRun {
        state,
        log,
        mut memory,
        mut recording,
        ..
    } = loaded.run;
    let mut warnings = Vec::from_iter(loaded.warning);
    let keeping = Keeping::Everything(home.clone());
    let (keeper, since) = MemoryKeeper::open(keeping.legacy(state.mode()), &mut warnings);
    memory.reconcile(&since);
    world.insert_resource(memory);
    recording.continue_under(&loaded.content, state.turn());
    world.insert_resource(loaded.content);
    run::resume(world, &state);
    run::take_events(world);
    world.insert_resource(log);
    world.insert_resource(Session::new(
        recording,
        keeping,
        Some(loaded.slot),
        keeper,
        warnings,
    ));
    Ok(())
}

/// Has the player take an action, plays on until it is their turn again, and returns what happened.
///
/// It does nothing if no run has begun, or once the run is over.
pub fn act(world: &mut World, action: Action) -> Vec<GameEvent> {
    let Some(before) = progress(world) else {
        return Vec::new();
    };
    let action = action.within_bounds();
    let events = run::act(world, action);
    world.try_resource_scope(|world, mut session: Mut<Session>| {
        session.recording.actions.push((action, pulse(world)));
        for event in &events {
            session.keep_bones(world, event);
        }
        match progress(world) {
            None => session.end(world),
            Some(now) if now != before => session.save(world),
            Some(_) => {}
        }
    });
    Tutor::observe(world, &events);
    events
}

/// Changes whenever it is time to save. `None` unless a run is going on.
fn progress(world: &World) -> Option<(FloorId, u64)> {
    let run = world
        .get_resource::<Run>()
        .filter(|run| run.outcome.is_none())?;
    Some((run.floor, world.resource::<Clock>().turn / CHECKPOINT_TURNS))
}

/// Saves a run that is still going on, waits until that is done, and says whether it worked.
pub fn save_now(world: &mut World) -> bool {
    let save = |world: &mut World, mut session: Mut<Session>| {
        if progress(world).is_some() {
            session.save(world);
        }
        if session.slot.is_none() {
            session.keep_memory(world);
        }
        let lacks_slot =
            matches!(session.keeping, Keeping::Everything(_)) && session.slot.is_none();
        session.await_save() && !(lacks_slot && session.ending.is_none())
    };
    world.try_resource_scope(save).unwrap_or(true)
}

/// The run so far as a replay, ending with the hash of its present state.
pub fn recording(world: &mut World) -> Option<Recording> {
    world.try_resource_scope(|world, mut session: Mut<Session>| {
        session.checkpoint(&Snapshot::capture(world), world.resource::<Clock>().turn);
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
