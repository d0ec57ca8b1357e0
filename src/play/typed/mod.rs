//! Playing by lines that are written as in a scenario, for a program outside the game. Unlike a
//! scenario, it can name and be told only what the character knows.

mod letters;
mod observation;
mod open_actions;

use bevy::{platform::collections::HashMap, prelude::*};

pub use self::{
    letters::Letters,
    observation::{Observer, map_rows},
};
use super::{scenario::ScriptStep, scene_runs::play};
use crate::{
    content::{Content, TextFile, say, text},
    engine::{GameEvent, Run, view::consult},
    features::awareness::view::threats::targets,
};

/// So many different lines are kept parsed. A program uses few, over and over.
const MOST_KEPT: usize = 4_096;

#[derive(Default)]
pub struct LineReader {
    parsed: HashMap<String, ScriptStep>,
}

impl LineReader {
    /// Takes the action that a line names, and returns what happened. On an error no time has passed.
    pub fn obey(
        &mut self,
        world: &mut World,
        letters: &Letters,
        line: &str,
    ) -> Result<Vec<GameEvent>, String> {
        let content = world.resource::<Content>();
        let step = self.parse(content, line)?;
        if world.resource::<Run>().outcome.is_some() {
            return Err(text!(content, "typed.run_is_over").into());
        }
        let aim = match step.aim() {
            Some(letter) => Some(
                letters
                    .cell_of(letter)
                    .ok_or_else(|| say!(content, "typed.no_such_letter", letter))?,
            ),
            None if step.takes_aim() => {
                consult(world, |it| Some(targets(it).first()?.cell)).flatten()
            }
            None => None,
        };
        let step = step.resolve_with(world, aim, |it, kind| !it.unidentified.hides(kind));
        Ok(step.map_or_else(Vec::new, |it| play(world, it)))
    }

    fn parse(&mut self, content: &Content, line: &str) -> Result<ScriptStep, String> {
        if let Some(&step) = self.parsed.get(line) {
            return Ok(step);
        }
        // A line that was copied from a scenario's list ends in a comma.
        let text = line.trim().trim_end_matches(',');
        if text.is_empty() {
            return Err(text!(content, "typed.empty_line").into());
        }
        let file = TextFile {
            name: "input".into(),
            text: text.into(),
        };
        let step = content.read(&file).map_err(|faults| faults.to_string())?;
        if self.parsed.len() < MOST_KEPT {
            self.parsed.insert(line.into(), step);
        }
        Ok(step)
    }
}
