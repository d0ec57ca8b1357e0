//! Running one scenario in full, or many as a test runner does.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use super::{print, print_json};
use crate::{
    content::{Content, Fault, Faults, is_litter},
    play::{
        GamePlugins,
        scenario::{Results, Scenario},
        session::Storage,
    },
    window::complain,
};

/// Links can lead round in a circle.
const MOST_FOLDERS_DEEP: usize = 8;

pub struct ScenarioRuns {
    pub seed: u64,
    pub runs: u64,
    pub storage: Storage,
    pub json: bool,
}

impl ScenarioRuns {
    pub fn run(&self, content: &Content, paths: &[PathBuf]) -> Result<(), Faults> {
        match paths {
            [file] if !file.is_dir() => self.report_in_full(content, file),
            _ => self.report_each(content, paths),
        }
    }

    fn results(&self, content: &Content, file: &Path) -> Result<Results, Faults> {
        let scenario = Scenario::load(file, content)?;
        let mut app = GamePlugins::new(content.clone()).into_app();
        let results = scenario.run(app.world_mut(), self.seed, self.runs, &self.storage);
        results.warnings.iter().for_each(complain);
        Ok(results)
    }

    fn report_in_full(&self, content: &Content, file: &Path) -> Result<(), Faults> {
        let results = self.results(content, file)?;
        if self.json {
            print_json(&results)?;
        } else {
            if let Some(last) = &results.last {
                last.log.iter().try_for_each(print)?;
                print(format_args!(
                    "\nEnded on turn {}, with hash {}.",
                    last.turn, last.hash
                ))?;
            }
            for (name, &count) in &results.events.0 {
                print(format_args!(
                    "{name:<24}{count:>9}{:>10.4} a run",
                    count as f64 / self.runs as f64
                ))?;
            }
        }

        unmet(file, &results).or(())
    }

    fn report_each(&self, content: &Content, paths: &[PathBuf]) -> Result<(), Faults> {
        let (mut faults, mut reports) = (Faults::default(), Vec::new());
        for path in paths {
            let files = scenarios_in(path, MOST_FOLDERS_DEEP);
            if files.is_empty() {
                faults.push(Fault::new(
                    path.display(),
                    "there is no scenario in this folder",
                ));
            }
            for file in files {
                let verdict = self
                    .results(content, &file)
                    .and_then(|it| unmet(&file, &it).or(()));
                if !self.json {
                    print(format_args!(
                        "{} ... {}",
                        file.display(),
                        if verdict.is_ok() { "ok" } else { "FAILED" }
                    ))?;
                }
                let failures = Vec::from_iter(
                    verdict
                        .as_ref()
                        .err()
                        .into_iter()
                        .flat_map(|it| &it.0)
                        .map(Fault::to_string),
                );
                reports.push(json!({"file": file.display().to_string(), "passed": verdict.is_ok(), "failures": failures}));
                faults.keep(verdict);
            }
        }
        let passed = reports.iter().filter(|it| it["passed"] == true).count();
        let failed = reports.len() - passed;
        match self.json {
            true => print_json(&json!({"passed": passed, "failed": failed, "scenarios": reports}))?,
            false => print(format_args!("\n{passed} passed, {failed} failed."))?,
        }
        faults.or(())
    }
}

fn unmet(file: &Path, results: &Results) -> Faults {
    Faults(
        results
            .failures
            .iter()
            .map(|it| Fault::new(file.display(), it))
            .collect(),
    )
}

/// A file itself, or those in and below a folder, in order. A mod's own files are no scenarios.
fn scenarios_in(path: &Path, levels: usize) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return vec![path.into()];
    };
    let is_wanted = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_of_a_mod = matches!(&*name, "data" | "assets" | "mod.ron");
        !is_litter(&name)
            && !is_of_a_mod
            && if path.is_dir() {
                levels > 0
            } else {
                name.ends_with(".ron")
            }
    };
    let mut found = Vec::from_iter(entries.flatten().map(|it| it.path()).filter(is_wanted));
    found.sort();
    found
        .iter()
        .flat_map(|it| scenarios_in(it, levels.saturating_sub(1)))
        .collect()
}
