//! The message log.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Content, Line, Tone},
    engine::Clock,
};

const MAX_LINES: usize = 300;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Log(VecDeque<LogLine>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogLine {
    text: String,
    pub tone: Tone,
    repeats: u32,
    /// The player's turn on which it was last said.
    pub turn: u64,
    /// How many of its repeats have yet to be read out.
    #[serde(skip)]
    unread: u32,
}

impl Log {
    /// Adds a line, or counts it if it only repeats the last.
    pub fn push(&mut self, tone: Tone, text: String, turn: u64) {
        match self.0.back_mut().filter(|last| last.text == text) {
            Some(last) => {
                (last.repeats, last.turn) = (last.repeats.saturating_add(1), turn);
                last.unread = last.unread.saturating_add(1);
            }
            None if text.is_empty() => {}
            None => self.0.push_back(LogLine {
                text,
                tone,
                repeats: 1,
                unread: 1,
                turn,
            }),
        }
        if self.0.len() > MAX_LINES {
            self.0.pop_front();
        }
    }

    /// Adds a message that has nothing to fill in.
    pub fn say(&mut self, content: &Content, line: Line, turn: u64) {
        let (tone, text) = content.messages.get(line);
        self.push(tone, text.into(), turn);
    }

    /// What has been said since this was last called, oldest first.
    pub fn take_unread(&mut self) -> Vec<String> {
        let fresh = self.0.iter_mut().rev().take_while(|it| it.unread > 0);
        let as_new = |line: &mut LogLine| {
            let repeats = std::mem::take(&mut line.unread);
            LogLine {
                repeats,
                ..line.clone()
            }
            .to_string()
        };
        let mut lines = Vec::from_iter(fresh.map(as_new));
        lines.reverse();
        lines
    }

    /// The last `count` lines, oldest first.
    pub fn latest(&self, count: usize) -> impl DoubleEndedIterator<Item = &LogLine> {
        self.0.iter().skip(self.0.len().saturating_sub(count))
    }
}

impl std::fmt::Display for LogLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.repeats {
            0 | 1 => f.write_str(&self.text),
            repeats => write!(f, "{} ×{repeats}", self.text),
        }
    }
}

/// Adds a line to the log, if there are both.
pub fn log_line(world: &mut World, line: Option<Line>) {
    let (content, turn) = (
        world.resource::<Content>().clone(),
        world.resource::<Clock>().turn,
    );
    if let Some((line, mut log)) = line.zip(world.get_resource_mut::<Log>()) {
        log.say(&content, line, turn);
    }
}
