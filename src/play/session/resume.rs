//! Going on with a saved run: its last save, and then each action that its journal has after that.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Session, Storage, legacy::MemoryWriter, progress, pulse};
use crate::{
    content::{Content, Fault, Faults},
    engine::*,
    play::{GamePlugins, scenario::content_for},
    store::{FoundJournal, Home, SaveSlot, SavedRun, hall},
};

/// Goes on with a saved run, from its last action. On an error the world is as it was.
pub fn resume(world: &mut World, home: &Home, id: &str) -> Result<(), Faults> {
    home.sweep();
    let base = world.resource::<Content>();
    let loaded = SaveSlot::load(home, id, base, world.resource(), |start| {
        content_for(start, base)
    })?;
    let (
        run,
        FoundJournal {
            mut unsaved,
            mut journal,
        },
    ) = (loaded.run, loaded.journal);
    check_plugins(world, &run, &loaded.content, &unsaved)
        .map_err(|cause| Fault::new("this run", cause))?;
    world.remove_resource::<Session>();
    world.insert_resource(loaded.content.clone());
    let events = loop {
        match play_on(world, &run, &unsaved) {
            Ok(events) => break events,
            Err((sound, turn)) => {
                let cause = format!(
                    "the game or its files have changed since it last ran, and what you did from turn {turn} comes out differently, so the run goes on from there",
                );
                unsaved.truncate(sound);
                journal = Err(Fault::new("this run's journal", cause));
            }
        }
    };

    let (storage, mode) = (Storage::Everything(home.clone()), run.state.mode());
    let mut session = Session::new(run.recording, storage, mode);
    session.warnings.extend(loaded.warning);
    let (writer, since) = MemoryWriter::open(
        session.storage.legacy(mode),
        &loaded.content,
        &mut session.warnings,
    );
    session.memory = writer;
    // Only now, since the file may already have what was learnt in the actions just played again.
    world.resource_mut::<MonsterMemory>().reconcile(&since);
    let is_altered = session
        .recording
        .continue_under(&loaded.content, run.state.turn());
    unsaved
        .iter()
        .for_each(|&entry| session.recording.actions.push(entry));
    session.bones.note_again(&events, &loaded.content);
    let slot = Arc::new(loaded.slot);
    session.slot = Some(slot.clone());
    let flaw = journal.map(|it| session.journal = Some(it)).err();
    let needs_save = is_altered || flaw.is_some() || !unsaved.is_empty();
    session
        .warnings
        .extend(flaw.map(|flaw| slot.set_journal_aside(flaw)));
    if progress(world).is_none() {
        session.end(world);
    } else if needs_save {
        session.save(world);
    } else {
        session.write_journal(false);
    }
    world.insert_resource(session);
    Ok(())
}

/// A run that needs a plugin is left whole for the program that has it.
fn check_plugins(
    world: &World,
    run: &SavedRun,
    content: &Content,
    unsaved: &[(Action, u16)],
) -> Result<(), String> {
    // Under the same rules, such an action was refused when it was taken, and will be again.
    let has_other_rules = !run.recording.was_made_under(content);
    for &(action, _) in unsaved.iter().filter(|_| has_other_rules) {
        if let Action::Custom(ActionName(name)) = action
            && !world.resource::<Handled>().has_action(action)
        {
            return Err(format!(
                "it has the action {name:?}, from a plugin that this program lacks"
            ));
        }
    }
    run.state
        .foreign_component(world.resource())
        .map_or(Ok(()), |name| {
            Err(format!(
                "it has the component {name:?}, from a plugin that this program lacks"
            ))
        })
}

/// Restores a save and takes these actions. If one does not come out as it did, this is how many
/// came before it, and the turn that they reached.
fn play_on(
    world: &mut World,
    run: &SavedRun,
    actions: &[(Action, u16)],
) -> Result<Vec<GameEvent>, (usize, u64)> {
    world.insert_resource(run.memory.clone());
    resume_run(world, &run.state);
    take_events(world);
    world.insert_resource(run.log.clone());
    let mut events = Vec::new();
    for (index, &(action, check)) in actions.iter().enumerate() {
        let turn = world.resource::<Clock>().turn;
        events.extend(take_turn(world, action.within_bounds()));
        if pulse(world) != check {
            return Err((index, turn));
        }
    }
    Ok(events)
}

/// Writes the record of each run that ended when that could not be done, and returns any trouble.
pub fn record_ended_runs(content: &Content, home: &Home) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for id in SaveSlot::ended(home) {
        if hall::has(home, &id) {
            // Another game may be clearing it away just now.
            warnings.extend(
                SaveSlot::claim(home, &id)
                    .ok()
                    .and_then(|slot| slot.end().err()),
            );
            continue;
        }
        let mut app = GamePlugins::new(content.clone()).into_app();
        // One that does not open is listed on the title, which says why when it is chosen.
        if resume(app.world_mut(), home, &id).is_ok() {
            let mut session = app.world_mut().resource_mut::<Session>();
            session.await_save();
            warnings.extend(session.take_warnings());
        }
    }
    warnings
}
