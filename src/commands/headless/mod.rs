//! The commands that need no window. Results go to standard output, and the rest to standard error.

mod files;
mod moving;
mod scenarios;
mod sim;

use std::{fmt::Display, io, io::Write, path::Path};

use serde::Serialize;

use crate::{
    content::{Content, Fault, Faults, counted},
    engine::{Clock, Snapshot},
    play::{GamePlugins, Playback},
    window::complain,
};

pub use files::{check, export, translate};
pub use moving::{merge_home, pack_home};
pub use scenarios::ScenarioRuns;
pub use sim::{Duels, Sim, autoplay};

/// Unlike `println!`, this does not panic when the disk is full or the reader has gone away.
fn print(text: impl Display) -> Result<(), Fault> {
    writeln!(io::stdout(), "{text}").map_err(unprintable)
}

pub fn unprintable(error: io::Error) -> Fault {
    Fault::new("standard output", format!("cannot be written: {error}"))
}

fn print_json(value: &impl Serialize) -> Result<(), Fault> {
    print(serde_json::to_string_pretty(value).unwrap_or_default())
}

/// Re-runs a replay, and fails at the first turn that comes out differently.
pub fn verify(content: Content, file: &Path, json: bool) -> Result<(), Faults> {
    let mut playback = Playback::read(file, &content)?;
    playback.notice.iter().for_each(complain);
    let mut app = GamePlugins::new(content).into_app();
    let world = app.world_mut();
    playback.begin(world)?;
    while playback.step(world) && playback.differs_at.is_none() {}
    if let Some(turn) = playback.differs_at {
        return Err(Fault::new(
            file.display(),
            format!("the replay first differs on turn {turn}"),
        )
        .into());
    }
    let (turns, hash) = (
        world.resource::<Clock>().turn,
        Snapshot::capture(world).hash(),
    );
    if json {
        print_json(&serde_json::json!({ "turns": turns, "hash": hash }))?;
    } else {
        print(format_args!(
            "Verified {}, ending with hash {hash}.",
            counted(turns, "turn")
        ))?;
    }
    Ok(())
}
