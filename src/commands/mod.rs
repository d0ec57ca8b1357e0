//! The command line: reads the arguments and picks a front end.

mod arguments;
mod console;
mod headless;
mod play;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, error::ErrorKind};
use itertools::Itertools;

use self::arguments::{Cli, Command};
use crate::{
    content::{Definition, Fault, Faults, Id, Sources, Table},
    features::challenges::components::Challenges,
    play::{Playback, load_content, reload::Installation, scenario::Scenario, session::Storage},
    store::{Home, Recording},
    window::{
        failure::FailureReporter,
        launch::{Launch, Show},
        read_settings, run_window,
    },
};

/// Runs the program. Status 1 is a failed check or a refused file, and 2 is wrong usage.
pub fn main() -> ExitCode {
    run(Sources::installed())
}

/// Runs the whole program, with its window and all of its commands, on these files and any plugins
/// that they carry. It reads the process's arguments.
pub fn run(installed: Sources) -> ExitCode {
    let can_print = console::attach();
    let mut failures = FailureReporter::default();
    let result = match Cli::try_parse() {
        Ok(cli) => {
            if cli.opens_window() {
                failures = FailureReporter::new(cli.home_in_use(), cli.dialogs || !can_print);
            }
            cli.run(installed, &failures)
        }
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // The help or the version, which clap's own exit would count as printed whatever came of it.
        Err(text) => text
            .print()
            .map_err(|error| headless::unprintable(error).into()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(faults) => {
            let mut lines = faults.0.iter().map(Fault::report).collect_vec();
            lines.extend(match lines.len() {
                count if faults.is_full() => Some(format!("Stopped after {count} faults.")),
                count @ 2.. => Some(format!("{count} faults.")),
                _ => None,
            });
            let text = lines.join("\n");
            writeln!(io::stderr(), "{text}").ok();
            failures.report(&text);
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
            Command::PackHome { .. } | Command::MergeHome { .. } => &[][..],
            Command::Check { mods }
            | Command::Export { mods, .. }
            | Command::Translate { mods, .. }
            | Command::Play { mods, .. }
            | Command::Scenario { mods, .. }
            | Command::Sim { mods, .. }
            | Command::Duel { mods, .. }
            | Command::Replay { mods, .. }
            | Command::Autoplay { mods, .. } => &mods.folders,
        });
        let installed = match self.home_in_use() {
            Some(home) => installed.with_shelf(home.mods()),
            None => installed,
        };
        self.mods
            .folders
            .iter()
            .chain(later)
            .fold(installed, Sources::with_mod)
    }

    fn opens_window(&self) -> bool {
        matches!(
            self.command,
            None | Some(Command::Replay { verify: false, .. })
        )
    }

    /// A scenario or a bot's game comes out the same on any machine, unless a home is named.
    fn home_in_use(&self) -> Option<Home> {
        let takes_usual = match &self.command {
            None => self.scenario.is_none(),
            Some(Command::Replay { file, .. }) => {
                Recording::read(file).is_ok_and(|it| !it.mods.is_empty())
            }
            Some(Command::Play { scenario, .. }) => scenario.is_none() && io::stdin().is_terminal(),
            Some(command) => matches!(command, Command::Check { .. } | Command::Autoplay { .. }),
        };
        (self.home.clone().map(Home::at)).or_else(|| Home::usual().ok().filter(|_| takes_usual))
    }

    fn run(self, installed: Sources, failures: &FailureReporter) -> Result<(), Faults> {
        if self.command.is_some() && (self.scenario.is_some() || self.sandbox) {
            wrong_usage(
                "--scenario and --sandbox open a window, so they cannot go with a command".into(),
            );
        }
        let in_use = self.home_in_use();
        let is_for_a_person =
            self.opens_window() || matches!(self.command, Some(Command::Play { json: false, .. }));
        // A replay is watched with the player's own options, though nothing is stored.
        let is_replay = matches!(self.command, Some(Command::Replay { .. }));
        let of_options = in_use
            .clone()
            .or_else(|| Home::usual().ok().filter(|_| is_replay));
        let settings = read_settings(of_options.as_ref().filter(|_| is_for_a_person));
        let sources = self
            .sources(installed)
            .in_language(settings.language.clone());
        let content = || load_content(&sources);
        let seed = self.seed.unwrap_or(0);
        let given_home = self.home.map(Home::at);
        let home = || given_home.clone().map_or_else(Home::usual, Ok);
        let legacy_only = given_home.clone().map_or(Storage::Nothing, Storage::Legacy);
        let window = |files, storage, show| {
            let launch = Launch {
                settings: settings.clone(),
                storage,
                seed: self.seed,
                report: self.report.clone(),
            };
            run_window(sources.clone(), files, launch, show, failures)
        };
        match self.command {
            None => {
                let files = match self.scenario.is_some() || self.sandbox {
                    true => Installation::load(&sources)?,
                    false => Installation::load_for_title(&sources)?,
                };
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
            Some(Command::Play {
                background,
                scenario,
                resume,
                json,
                brief,
                ..
            }) => {
                let play = play::Play {
                    seed: self.seed,
                    background,
                    scenario,
                    resumes: resume,
                    home: in_use,
                };
                match json {
                    true => play.in_json(content()?, !brief),
                    false => play.in_words(sources.clone(), settings.clone()),
                }
            }
            Some(Command::Export { folder, .. }) => headless::export(&folder),
            Some(Command::Translate {
                folder, language, ..
            }) => headless::translate(&sources, &folder, &language),
            Some(Command::Check { .. }) => headless::check(&sources),
            Some(Command::PackHome { file }) => headless::pack_home(&home()?, &file),
            // With no mods, so that a broken one does not stand in the way.
            Some(Command::MergeHome { file }) => headless::merge_home(&home()?, &file),
            Some(Command::Scenario {
                paths,
                repeat,
                json,
                ..
            }) => headless::ScenarioRuns {
                seed,
                runs: repeat,
                storage: legacy_only,
                json,
            }
            .run(&content()?, &paths),
            Some(Command::Duel {
                monsters,
                depth,
                games,
                repeat,
                background,
                json,
                ..
            }) => {
                let content = content()?;
                let monsters = monsters
                    .iter()
                    .map(|id| named(&content.monsters, id))
                    .collect_vec();
                let depth = depth.unwrap_or(
                    content[monsters[0]]
                        .found
                        .from
                        .clamp(1, content.last_depth()),
                );
                if depth > content.last_depth() {
                    wrong_usage(format!("the deepest floor is {}", content.last_depth()));
                }
                let background = background.map(|id| named(&content.backgrounds, &id));
                headless::Duels {
                    monsters,
                    depth,
                    games,
                    repeat,
                    seed,
                    background,
                    json,
                }
                .run(&content)
            }
            Some(Command::Sim {
                games,
                background,
                gambles,
                solo,
                sneaks,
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
                    sneaks,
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
