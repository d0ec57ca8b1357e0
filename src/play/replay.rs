//! Playing a recording back, and checking it against the run that made it.

use std::path::Path;

use bevy::prelude::*;

use super::{
    scenario::Scenario,
    session::{Opening, open, pulse},
};
use crate::{
    content::{Content, Faults, reread, say},
    engine::{BonesPool, Clock, Snapshot, take_turn},
    features::{challenges::components::Challenges, character::origin::Origin},
    store::{Recording, Start},
};

/// A recording, and how far through it the world is.
#[derive(Resource)]
pub struct Playback {
    recording: Recording,
    played: usize,
    checked: usize,
    /// Set if it was made under other rules.
    pub notice: Option<String>,
    /// The first turn that came out differently from the recording.
    pub differs_at: Option<u64>,
}

impl Playback {
    pub fn read(path: &Path, content: &Content) -> Result<Self, Faults> {
        Ok(Self::new(Recording::read(path)?, content))
    }

    pub fn new(recording: Recording, content: &Content) -> Self {
        Self {
            notice: notice(&recording, content),
            recording,
            played: 0,
            checked: 0,
            differs_at: None,
        }
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(super) fn continue_under(&mut self, content: &Content) {
        self.notice = self
            .notice
            .take()
            .or_else(|| notice(&self.recording, content));
    }

    /// Sets the world up as the run began. Whatever the content no longer has is left out.
    pub fn begin(&self, world: &mut World) -> Result<(), Faults> {
        let content = world.resource::<Content>().clone();
        let Recording {
            seed,
            start,
            bones,
            memory,
            ..
        } = &self.recording;
        let usable = bones
            .0
            .iter()
            .filter(|bones| {
                bones.check().is_ok() && content.undefined_in(|| reread(*bones)).is_empty()
            })
            .cloned();
        let bones = BonesPool(usable.collect());
        match start {
            Start::Scenario(text) => open(
                world,
                *seed,
                Opening::Scene(
                    &Scenario::reopen(text, &content)
                        .map_err(|faults| self.recording.with_absent_mods(faults, &content))?,
                ),
                bones,
                memory.clone(),
            ),
            Start::Game(origin) => {
                let usual = &content.rules.start;
                let origin = Origin {
                    species: content
                        .species
                        .find(origin.species.as_str())
                        .unwrap_or(usual.species),
                    background: content
                        .backgrounds
                        .find(origin.background.as_str())
                        .unwrap_or(usual.background),
                    challenges: Challenges(
                        origin
                            .challenges
                            .0
                            .iter()
                            .filter_map(|it| content.challenges.find(it.as_str()))
                            .collect(),
                    ),
                    ..origin.clone()
                };
                open(world, *seed, Opening::Game(&origin), bones, memory.clone())
            }
        };
        Ok(())
    }

    /// How many actions have been played, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.played, self.recording.actions.len())
    }

    /// Plays the next action, and says whether there was one.
    pub fn step(&mut self, world: &mut World) -> bool {
        self.check_hashes(world);
        let Some(&(action, expected)) = self.recording.actions.get(self.played) else {
            return false;
        };
        let turn = world.resource::<Clock>().turn + 1;
        take_turn(world, action);
        self.played += 1;
        if pulse(world) != expected {
            self.differs_at.get_or_insert(turn);
        }
        true
    }

    fn check_hashes(&mut self, world: &World) {
        let is_last = self.played == self.recording.actions.len();
        while let Some(checkpoint) = self.recording.checkpoints.get(self.checked)
            && (checkpoint.actions <= self.played || is_last)
        {
            if checkpoint.actions != self.played
                || checkpoint.hash != Snapshot::capture(world).hash()
            {
                self.differs_at.get_or_insert(checkpoint.turn);
            }
            self.checked += 1;
        }
    }
}

fn notice(recording: &Recording, content: &Content) -> Option<String> {
    let mods = match recording.mods.as_slice() {
        [] => String::new(),
        mods => say!(content, "replay.mods_mods", mods = mods.join(", ")),
    };
    let altered = recording
        .alteration(content.language())
        .map(|it| it + " ")
        .unwrap_or_default();
    (!recording.was_made_under(content))
        .then(|| say!(content, "replay.this_replay_was", altered, mods))
}
