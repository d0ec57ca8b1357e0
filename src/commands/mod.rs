//! The command line: reads the arguments and picks a front end.

mod headless;

use std::{io, io::Write, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind, value_parser};
use itertools::Itertools;

use crate::{
    content::{Definition, Faults, Id, Sources, Table},
    features::challenges::components::Challenges,
    play::{
        Gambles, Playback, load_content, reload::Installation, scenario::Scenario, session::Storage,
    },
    store::{Home, Recording},
    window::{
        launch::{Launch, Show},
        run_window,
    },
};

/// A turn-based roguelike where magic is a gamble and your dead come back.
#[derive(Parser)]
#[command(name = "sourcebound", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The seed of the dungeon and the dice [default: random in a window, else 0]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Play this scenario in the window, and not a new game
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Begin at once in a sandbox, for trying content: & makes monsters, items and spells
    #[arg(long, conflicts_with = "scenario")]
    sandbox: bool,
    /// Where saves, bones, monster memory, replays, settings and mods are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    home: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
    /// Keep the window's state in this file, as JSON, for tests that drive it
    #[arg(long, global = true, hide = true, value_name = "FILE")]
    report: Option<PathBuf>,
}

// Not a global option: clap would keep only those after the command, and drop any before it.
#[derive(clap::Args)]
struct Mods {
    /// A folder with its own data/ and assets/, laid over the game's; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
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
    /// Run a scenario with no window
    Scenario {
        file: PathBuf,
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
    /// Let the bot go on with the latest save, for tests that kill the process
    #[command(hide = true)]
    Autoplay {
        turns: u64,
        #[command(flatten)]
        mods: Mods,
    },
}

/// Runs the program. Status 1 is a failed check or a refused file, and 2 is wrong usage.
pub fn main() -> ExitCode {
    run(Sources::installed())
}

/// Runs the whole program, with its window and all of its commands, on these files and any plugins
/// that they carry. It reads the process's arguments.
pub fn run(installed: Sources) -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => cli.run(installed),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // The help or the version, which clap's own exit would count as printed whatever came of it.
        Err(text) => text
            .print()
            .map_err(|error| headless::unprintable(error).into()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(faults) => {
            for fault in &faults.0 {
                writeln!(io::stderr(), "{}", fault.report()).ok();
            }
            match faults.0.len() {
                count if faults.is_full() => {
                    writeln!(io::stderr(), "Stopped after {count} faults.").ok()
                }
                count @ 2.. => writeln!(io::stderr(), "{count} faults.").ok(),
                _ => None,
            };
            ExitCode::FAILURE
        }
    }
}

fn wrong_usage(message: String) -> ! {
    Cli::command()
        .error(ErrorKind::InvalidValue, message)
        .exit()
}

/// The entry that an argument names.
fn named<T: Definition>(table: &Table<T>, id: &str) -> Id<T> {
    table.find(id).unwrap_or_else(|| {
        let known = table.ids().map(Id::as_str).join(", ");
        wrong_usage(format!(
            "there is no {} {id:?}; there are: {known}",
            T::KIND
        ))
    })
}

impl Cli {
    fn sources(&self, installed: Sources) -> Sources {
        let later = self.command.iter().flat_map(|command| match command {
            Command::Check { mods }
            | Command::Export { mods, .. }
            | Command::Scenario { mods, .. }
            | Command::Sim { mods, .. }
            | Command::Replay { mods, .. }
            | Command::Autoplay { mods, .. } => &mods.folders,
        });
        let installed = match self.home_of_mods() {
            Some(home) => installed.with_shelf(home.mods()),
            None => installed,
        };
        self.mods
            .folders
            .iter()
            .chain(later)
            .fold(installed, Sources::with_mod)
    }

    /// A scenario or a bot's game comes out the same on any machine, unless a home is named.
    fn home_of_mods(&self) -> Option<Home> {
        let takes_usual = match &self.command {
            None => self.scenario.is_none(),
            Some(Command::Replay { file, .. }) => {
                Recording::read(file).is_ok_and(|it| !it.mods.is_empty())
            }
            Some(command) => matches!(command, Command::Check { .. } | Command::Autoplay { .. }),
        };
        (self.home.clone().map(Home::at)).or_else(|| Home::usual().ok().filter(|_| takes_usual))
    }

    fn run(self, installed: Sources) -> Result<(), Faults> {
        if self.command.is_some() && (self.scenario.is_some() || self.sandbox) {
            wrong_usage(
                "--scenario and --sandbox open a window, so they cannot go with a command".into(),
            );
        }
        let sources = self.sources(installed);
        let content = || load_content(&sources);
        let seed = self.seed.unwrap_or(0);
        let given_home = self.home.map(Home::at);
        let home = || given_home.clone().map_or_else(Home::usual, Ok);
        let legacy_only = given_home.clone().map_or(Storage::Nothing, Storage::Legacy);
        let window = |files, storage, show| {
            let launch = Launch {
                storage,
                seed: self.seed,
                report: self.report.clone(),
            };
            run_window(sources.clone(), files, launch, show)
        };
        match self.command {
            None => {
                let files = Installation::load(&sources)?;
                let (storage, show) = match &self.scenario {
                    Some(file) => (
                        given_home.map_or(Storage::Nothing, Storage::Everything),
                        Show::Scenario(Box::new(Scenario::load(file, &files.content)?)),
                    ),
                    None if self.sandbox => (Storage::Everything(home()?), Show::Sandbox),
                    None => (Storage::Everything(home()?), Show::Title),
                };
                window(files, storage, show)
            }
            Some(Command::Export { folder, .. }) => headless::export(&folder),
            Some(Command::Check { .. }) => headless::check(&sources),
            Some(Command::Scenario {
                file, repeat, json, ..
            }) => headless::scenario(content()?, &file, seed, repeat, &legacy_only, json),
            Some(Command::Sim {
                games,
                background,
                gambles,
                solo,
                challenges,
                max_turns,
                jobs,
                record,
                audit,
                json,
                ..
            }) => {
                let content = content()?;
                let background = background.map(|id| named(&content.backgrounds, &id));
                let challenges = challenges.iter().map(|id| named(&content.challenges, id));
                let jobs = jobs.unwrap_or(0).into();
                headless::Sim {
                    games,
                    seed,
                    background,
                    max_turns,
                    gambles,
                    solo,
                    challenges: Challenges(challenges.collect()),
                    jobs,
                    record,
                    storage: legacy_only,
                    audits: audit,
                    json,
                }
                .run(&content)
            }
            Some(Command::Replay {
                file,
                verify: true,
                json,
                ..
            }) => headless::verify(content()?, &file, json),
            Some(Command::Replay { file, .. }) => {
                let files = Installation::load(&sources)?;
                let show = Show::Replay(Box::new(Playback::read(&file, &files.content)?));
                window(files, Storage::Nothing, show)
            }
            Some(Command::Autoplay { turns, .. }) => {
                headless::autoplay(content()?, &home()?, seed, turns)
            }
        }
    }
}
