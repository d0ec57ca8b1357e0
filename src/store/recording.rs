//! Replay files: how a run began and everything that the player did.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Home, ledger::Ledger, versioned::Format};
use crate::{
    content::{Content, Fault, Faults, Language},
    engine::{Action, BonesPool, MonsterMemory, StateHash},
    features::character::origin::Origin,
};

pub(super) const FOLDER: &str = "replays";
const FORMAT: Format = Format {
    name: "Sourcebound replay",
    migrations: &[],
    checksummed: false,
};

/// Raise this with any change to the code that makes the same actions play out differently.
const RULES_REVISION: u32 = 13;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    /// Every set of rules that some part of the run was played under.
    rules: Vec<String>,
    pub mods: Vec<String>,
    /// The turns after which the files were not what they had been.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub altered_on: Vec<u64>,
    pub seed: u64,
    pub start: Start,
    pub bones: BonesPool,
    /// No rule reads it, but with it a replay shows what its player saw.
    pub memory: MonsterMemory,
    /// Each action, with a short check on what came of it, which finds the very turn on which a
    /// replay parts from its run.
    pub(crate) actions: Ledger<(Action, u16)>,
    pub checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Start {
    Game(Origin),
    /// The text of a scenario file.
    Scenario(String),
}

/// The hash of the whole state after so many actions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    pub actions: usize,
    pub turn: u64,
    pub hash: StateHash,
}

fn rules_of(content: &Content) -> String {
    format!("{RULES_REVISION}-{:016x}", content.fingerprint)
}

impl Recording {
    pub fn new(
        content: &Content,
        seed: u64,
        start: Start,
        bones: BonesPool,
        memory: MonsterMemory,
    ) -> Self {
        let (rules, mods) = (vec![rules_of(content)], content.mods.clone());
        Self {
            rules,
            mods,
            altered_on: Vec::new(),
            seed,
            start,
            bones,
            memory,
            actions: Ledger::new(),
            checkpoints: Vec::new(),
        }
    }

    /// Notes that the run goes on under this content, and says whether its rules are new.
    pub fn continue_under(&mut self, content: &Content, turn: u64) -> bool {
        let rules = rules_of(content);
        let is_altered = self.rules.last() != Some(&rules);
        if is_altered {
            self.rules.push(rules);
            self.altered_on.push(turn);
            self.altered_on.dedup();
        }
        self.mods.clone_from(&content.mods);
        is_altered
    }

    /// Whether all of it was played under exactly these rules.
    pub fn was_made_under(&self, content: &Content) -> bool {
        self.rules == [rules_of(content)]
    }

    /// Adds the likely cause to the faults of opening the run: its mods that `content` lacks.
    pub fn with_absent_mods(&self, mut faults: Faults, content: &Content) -> Faults {
        let mut absent = self
            .mods
            .iter()
            .filter(|name| !content.mods.contains(name))
            .peekable();
        if absent.peek().is_some() {
            let cause = format!("it was played with these mods: {}", absent.join(", "));
            faults.push(Fault::new("this run", cause));
        }
        faults
    }

    /// Says when, if its rules changed as it went.
    pub fn alteration(&self, language: &Language) -> Option<String> {
        let (first, last) = (self.altered_on.first()?, self.altered_on.last()?);
        Some(match first == last {
            true => language.say("replay.files_changed_once", &[("turn", first)]),
            false => language.say("replay.files_changed", &[("first", first), ("last", last)]),
        })
    }

    /// Reads a replay. Its ids are not checked, because it opens whatever the content is.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        FORMAT.open(path)?.part("")
    }

    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        FORMAT.write(path, self)
    }

    pub fn write_home(&self, home: &Home, run: &str) -> Result<(), Fault> {
        self.write(&home.path(FOLDER, &format!("{run}.json")))
    }
}
