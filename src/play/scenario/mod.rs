//! Scenarios: how a test, a modder and a bug report set a scene.

mod expect;
mod format;
mod player;
mod script;
mod stage;
mod state;
mod validate;

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
use serde::Serialize;

use super::{Cast, Report, Tally};
use crate::{
    content::{Content, Fault, Faults, Strictness, TextFile},
    engine::GameMode,
    store::Start,
};

pub use format::{Lesson, LessonStep};
pub(super) use script::{MAX_TURNS, Play, ScriptStep};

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

    /// The creature that this letter of the map stands for, while it lives.
    pub fn creature(world: &mut World, letter: char) -> Option<Entity> {
        world.get_resource::<Cast>()?.clone().find(world, letter)
    }

    pub(super) fn script(&self) -> &[script::ScriptStep] {
        &self.scene.actions
    }

    pub(super) fn unmet_expectations(&self, results: &Results) -> Vec<String> {
        self.scene
            .expect
            .iter()
            .filter(|it| it.of_each_run().is_none())
            .filter_map(|it| it.check(results).err())
            .collect()
    }

    /// Those that are to hold for each run.
    pub(super) fn standing_expectations(&self) -> impl Iterator<Item = &expect::Expectation> {
        self.scene
            .expect
            .iter()
            .filter_map(expect::Expectation::of_each_run)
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

/// The content that a run needs: a scenario may have definitions of its own.
pub(in crate::play) fn content_for(start: &Start, base: &Content) -> Result<Content, Faults> {
    match start {
        Start::Game(_) => Ok(base.clone()),
        Start::Scenario(text) => Scenario::reopen(text, base).map(|it| it.content().clone()),
    }
}
