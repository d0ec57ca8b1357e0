//! Scenarios: how a test, a modder and a bug report set a scene.

mod expect;
mod format;
mod script;
mod stage;
mod validate;

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
use serde::Serialize;

pub use format::{Lesson, LessonStep};
pub use stage::Cast;

use super::{
    Report, Tally,
    session::{self, Opening, Session, Storage},
};
use crate::{
    content::{Content, Fault, Faults, Strictness, TextFile},
    model::{BonesPool, GameEvent, GameMode, nth_seed},
};

/// A scene and a script, checked against some content. `docs/scenarios.md` gives the format.
#[derive(Clone, Debug)]
pub struct Scenario {
    file: TextFile,
    scene: format::Scene,
    /// The content that it was checked against, with its own monsters added.
    content: Content,
}

/// What came of running a scenario some number of times.
#[derive(Debug, Serialize)]
pub struct Results {
    pub runs: u64,
    pub events: Tally,
    pub last: Option<Report>,
    /// Each expectation that was not met.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<String>,
    #[serde(skip)]
    pub warnings: Vec<Fault>,
}

impl Results {
    pub(super) fn of(runs: u64, events: Tally, last: Option<Report>) -> Self {
        Self {
            runs,
            events,
            last,
            failures: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl Scenario {
    /// Reads and checks a scenario file.
    pub fn load(path: impl AsRef<Path>, content: &Content) -> Result<Self, Faults> {
        Self::from_file(TextFile::read(path.as_ref())?, content)
    }

    /// Checks a scenario given as text.
    pub fn parse(text: &str, content: &Content) -> Result<Self, Faults> {
        Self::from_file(unnamed(text), content)
    }

    pub(crate) fn check_form(file: &TextFile) -> Result<(), Faults> {
        file.ron::<format::Scene>().map(drop)
    }

    /// Whether it has monsters, powers or books of its own.
    pub(crate) fn has_definitions(&self) -> bool {
        self.scene.has_definitions()
    }

    /// The scenario that a save or a replay began with.
    pub(crate) fn reopen(text: &str, content: &Content) -> Result<Self, Faults> {
        Self::checked(unnamed(text), content, Strictness::Stored)
    }

    pub(crate) fn from_file(file: TextFile, content: &Content) -> Result<Self, Faults> {
        Self::checked(file, content, Strictness::Written)
    }

    fn checked(file: TextFile, content: &Content, strictness: Strictness) -> Result<Self, Faults> {
        let (scene, content) = content.read_extending(
            &file,
            &["monsters", "powers", "lesson"],
            strictness,
            |scene: &format::Scene, content| {
                if scene.has_definitions() {
                    scene.define_in(Arc::make_mut(content));
                }
            },
        )?;
        let mut problems = scene.problems(&content);
        if strictness == Strictness::Written {
            problems.extend(scene.unknown_events(&content));
        }
        let faults = problems.into_iter().map(|cause| file.fault(cause));
        Faults(faults.collect()).or(Self {
            file,
            scene,
            content,
        })
    }

    /// Sets the scene in a world that has the game's plugins, in place of any run that was there.
    /// Returns the events of its opening.
    pub fn stage(&self, world: &mut World, seed: u64) -> Vec<GameEvent> {
        session::open(
            world,
            seed,
            Opening::Scene(self),
            BonesPool::of_heroes(&self.content),
            default(),
        )
    }

    /// Plays its actions in a world where it has been staged, and returns what happened.
    pub fn play(&self, world: &mut World) -> Vec<GameEvent> {
        self.scene
            .actions
            .iter()
            .flat_map(|step| step.play(world))
            .collect()
    }

    /// The creature that this letter of the map stands for, while it lives.
    pub fn creature(world: &mut World, letter: char) -> Option<Entity> {
        world.get_resource::<Cast>()?.clone().find(world, letter)
    }

    /// Stages and plays it `runs` times, and then checks its expectations.
    pub(crate) fn run(
        &self,
        world: &mut World,
        seed: u64,
        runs: u64,
        storage: &Storage,
    ) -> Results {
        let (mut events, mut warnings) = (Tally::default(), Vec::new());
        for index in 0..runs {
            let mut happened =
                session::start(world, nth_seed(seed, index), Opening::Scene(self), storage);
            happened.extend(self.play(world));
            events.count(world, &happened);
            if storage.home().is_some() {
                session::save_now(world);
            }
            for warning in world.resource_mut::<Session>().take_warnings() {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        let mut results = Results {
            warnings,
            ..Results::of(runs, events, Report::of(world))
        };
        results.failures = self
            .scene
            .expect
            .iter()
            .filter_map(|expected| expected.check(&results).err())
            .collect();
        results
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.scene.lesson.as_ref()
    }

    pub(crate) fn mode(&self) -> GameMode {
        self.scene.mode
    }

    pub(crate) fn text(&self) -> &str {
        &self.file.text
    }
}

fn unnamed(text: &str) -> TextFile {
    TextFile {
        name: "scenario".into(),
        text: text.into(),
    }
}
