//! The commands and options, as `--help` shows them.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

use crate::play::Gambles;

/// A turn-based roguelike where magic is a gamble and your dead come back.
#[derive(Parser)]
#[command(name = "sourcebound", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The seed of the dungeon and the dice [default: random in a window, else 0]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Play this scenario in the window, and not a new game
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Begin at once in a sandbox, for trying content: & makes monsters, items and spells
    #[arg(long, conflicts_with = "scenario")]
    pub sandbox: bool,
    /// Where saves, bones, monster memory, replays, settings and mods are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub home: Option<PathBuf>,
    #[command(flatten)]
    pub mods: Mods,
    /// Also show an error that stops the window in a dialog, for starting with no terminal
    #[arg(long)]
    pub dialogs: bool,
    /// Keep the window's state in this file, as JSON, for tests that drive it
    #[arg(long, global = true, hide = true, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

// Not a global option: clap would keep only those after the command, and drop any before it.
#[derive(clap::Args)]
pub struct Mods {
    /// A folder or a zip with its own data/ and assets/, laid over the game's; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

fn language_id(id: &str) -> Result<String, &'static str> {
    let is_plain = !id.is_empty()
        && id
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    is_plain
        .then(|| id.into())
        .ok_or("an id has only letters, digits, - and _")
}

#[derive(Subcommand)]
pub enum Command {
    /// Validate data, assets and mods
    Check {
        #[command(flatten)]
        mods: Mods,
    },
    /// Write out the built-in data/ and assets/, to be changed
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        mods: Mods,
    },
    /// Start a language: write a mod with every text of the game, ready to be translated
    Translate {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Its id, such as fr
        #[arg(long, value_name = "ID", value_parser = language_id)]
        language: String,
        #[command(flatten)]
        mods: Mods,
    },
    /// Play in words in a terminal, or by lines of JSON from another program
    Play {
        /// Begin a new game with this background
        #[arg(long, value_name = "ID", conflicts_with_all = ["scenario", "resume"])]
        background: Option<String>,
        /// Play on from this scenario
        #[arg(long, value_name = "FILE", conflicts_with = "resume")]
        scenario: Option<PathBuf>,
        /// Go on with the latest saved game
        #[arg(long)]
        resume: bool,
        /// Answer each action with a line of JSON
        #[arg(long)]
        json: bool,
        /// Leave the map out of the JSON
        #[arg(long, requires = "json")]
        brief: bool,
        #[command(flatten)]
        mods: Mods,
    },
    /// Run scenarios with no window
    Scenario {
        #[arg(required = true, value_name = "FILE_OR_FOLDER")]
        paths: Vec<PathBuf>,
        /// Run it this many times, on seeds derived from --seed
        #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        repeat: u64,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        mods: Mods,
    },
    /// Let the bot play whole games
    Sim {
        /// How many games to play
        #[arg(long, default_value_t = 20, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
        games: u64,
        /// Play only this background [default: each in turn]
        #[arg(long, value_name = "ID")]
        background: Option<String>,
        /// End each game after this many turns
        #[arg(long, default_value_t = 100_000, value_name = "N")]
        max_turns: u64,
        /// Whether the bot takes an embrace that could fail, or a deep draw
        #[arg(long, value_enum, default_value_t)]
        gambles: Gambles,
        /// The bot hires nobody
        #[arg(long)]
        solo: bool,
        /// The bot keeps dark, stabs sleepers and walks past other foes that have not noticed it
        #[arg(long)]
        sneaks: bool,
        /// Play under this challenge; may be repeated
        #[arg(long = "challenge", value_name = "ID")]
        challenges: Vec<String>,
        /// How many games to play at once [default: one for each core; always 1 with --home]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
        jobs: Option<u16>,
        /// Write one replay a game into this folder
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
        /// Check the game's invariants after every action, and fail at the first that is broken
        #[arg(long)]
        audit: bool,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        mods: Mods,
    },
    /// Set monsters against the characters that the bot has on reaching a depth
    Duel {
        /// Name a monster several times for a pack
        #[arg(required = true, value_name = "MONSTER", num_args = 1..=40)]
        monsters: Vec<String>,
        /// The floor to fight on [default: where the first monster is first found]
        #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
        depth: Option<i32>,
        /// How many games to play, for characters who get that deep
        #[arg(long, default_value_t = 18, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000))]
        games: u64,
        /// How many times each character fights
        #[arg(long, default_value_t = 5, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000))]
        repeat: u64,
        /// Play only this background [default: each in turn]
        #[arg(long, value_name = "ID")]
        background: Option<String>,
        /// Print the results as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        mods: Mods,
    },
    /// Watch a replay, or re-run it with no window
    Replay {
        file: PathBuf,
        /// Re-run it with no window, and name the first turn that differs
        #[arg(long)]
        verify: bool,
        /// Print the result of --verify as JSON
        #[arg(long, requires = "verify")]
        json: bool,
        #[command(flatten)]
        mods: Mods,
    },
    /// Pack saves, ghosts, memory, settings and mods into one new file, for another computer
    PackHome { file: PathBuf },
    /// Add a packed home to this one, keeping everything from both
    MergeHome { file: PathBuf },
    /// Let the bot go on with the latest save, for tests that kill the process
    #[command(hide = true)]
    Autoplay {
        turns: u64,
        #[command(flatten)]
        mods: Mods,
    },
}
