//! Many games by the bot.

use std::{collections::BTreeMap, path::PathBuf, time::Instant};

use bevy::prelude::World;
use indicatif::ProgressBar;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::Serialize;

use super::{print, print_json, warn};
use crate::{
    content::{BackgroundDef, Content, Fault, Faults, Id, Sex},
    model::{Clock, Outcome, Run, Snapshot, StateHash, Stream, nth_seed},
    play::{
        Bot, GamePlugins, Tally,
        session::{self, Keeping, Opening, Session},
    },
    rules::run::Origin,
    store::{Home, Slot},
    view::consult,
};

/// A game is stuck after this many actions in a row that take no time,
const MAX_REFUSALS: u32 = 50;
/// or this many turns without getting any deeper.
const MAX_TURNS_PER_DEPTH: u64 = 15_000;

#[derive(Debug)]
pub struct Sim {
    pub games: u64,
    pub seed: u64,
    /// `None` rotates through them all.
    pub background: Option<Id<BackgroundDef>>,
    pub max_turns: u64,
    /// 0 is one for each core.
    pub jobs: usize,
    pub record: Option<PathBuf>,
    pub keeping: Keeping,
    pub json: bool,
}

#[derive(Serialize)]
struct Summary {
    games: u64,
    turns: u64,
    seconds: f64,
    events: Tally,
    runs: Vec<Game>,
}

#[derive(Serialize)]
struct Game {
    seed: u64,
    background: &'static str,
    species: &'static str,
    outcome: &'static str,
    depth: i32,
    turns: u64,
    level: i32,
    killer: Option<String>,
    /// The floor that it ended on.
    ended_on: i32,
    hash: StateHash,
    #[serde(skip)]
    events: Tally,
    #[serde(skip)]
    warnings: Vec<Fault>,
}

impl Sim {
    pub fn run(&self, content: &Content) -> Result<(), Faults> {
        let started = Instant::now();
        // Games that share a home must see each other's bones in order.
        let jobs = if self.keeping.home().is_some() {
            1
        } else {
            self.jobs
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| Fault::new("--jobs", error))?;
        let progress = ProgressBar::new(self.games);
        let runs: Result<Vec<_>, Fault> = pool.install(|| {
            let new_app = || GamePlugins::new(content.clone()).into_app();
            let games = (0..self.games as usize)
                .into_par_iter()
                // Games differ so much in length that any larger share would leave a thread idle.
                .with_max_len(1)
                .map_init(new_app, |app, index| {
                    self.play(app.world_mut(), content, index as u64)
                        .inspect(|_| progress.inc(1))
                });
            games.collect()
        });
        progress.finish_and_clear();
        let runs = runs?;

        let mut warnings: Vec<_> = runs
            .iter()
            .flat_map(|game| &game.warnings)
            .map(Fault::to_string)
            .collect();
        warnings.sort();
        warnings.dedup();
        warnings.iter().for_each(warn);
        let mut events = Tally::default();
        runs.iter().for_each(|game| events.add(&game.events));
        let turns = runs.iter().map(|game| game.turns).sum();
        let summary = Summary {
            games: self.games,
            turns,
            seconds: started.elapsed().as_secs_f64(),
            events,
            runs,
        };
        if self.json {
            print_json(&summary)
        } else {
            summary.print(content)
        }
        Ok(())
    }

    fn play(&self, world: &mut World, content: &Content, index: u64) -> Result<Game, Fault> {
        let seed = nth_seed(self.seed, index);
        let backgrounds: Vec<_> = content.backgrounds.ids().collect();
        let background = self
            .background
            .unwrap_or(backgrounds[(index % backgrounds.len() as u64) as usize]);
        let origin = origin_for(content, seed, background);
        let mut events = Tally::default();
        session::start(world, seed, Opening::Game(&origin), &self.keeping);
        let outcome = play_out(world, self.max_turns, &mut events);
        if let Some((folder, recording)) = self.record.as_ref().zip(session::recording(world)) {
            recording.write(&folder.join(format!("{:05}-{seed}.json", index + 1)))?;
        }
        if self.keeping.home().is_some() {
            session::save_now(world);
        }
        let warnings = world.resource_mut::<Session>().take_warnings();
        let level = consult(world, |knowledge| knowledge.me.stats.level).unwrap_or(0);
        let run = world.resource::<Run>();
        Ok(Game {
            seed,
            background: background.as_str(),
            species: origin.species.as_str(),
            outcome,
            depth: run.deepest,
            level,
            ended_on: run.floor.depth(),
            turns: world.resource::<Clock>().turn,
            killer: match &run.outcome {
                Some(Outcome::Died(killer)) => Some(killer.id().into()),
                _ => None,
            },
            hash: Snapshot::capture(world).hash(),
            events,
            warnings,
        })
    }
}

/// The rest of a character follows from the seed, so that one game can be repeated alone.
fn origin_for(content: &Content, seed: u64, background: Id<BackgroundDef>) -> Origin {
    let mut dice = Stream::Runs.generator(seed, &[]);
    let everyone: Vec<_> = content
        .species
        .ids()
        .flat_map(|species| [(species, Sex::Female), (species, Sex::Male)])
        .collect();
    let (species, sex) = everyone
        .choose(&mut dice)
        .copied()
        .unwrap_or((content.rules.start.species, Sex::Female));
    let name = content[species].names.of(sex).choose(&mut dice).cloned();
    Origin::new(name.as_deref().unwrap_or("Bot"), sex, species, background)
}

/// Lets the bot play until the run ends or must be given up, and says which.
fn play_out(world: &mut World, max_turns: u64, events: &mut Tally) -> &'static str {
    let mut bot = Bot::default();
    let (mut refusals, mut deepest) = (0, (0, 0));
    loop {
        let (run, turn) = (world.resource::<Run>(), world.resource::<Clock>().turn);
        if run.deepest != deepest.0 {
            deepest = (run.deepest, turn);
        }
        if let Some(outcome) = &run.outcome {
            return outcome.word();
        } else if turn >= max_turns {
            return "turn_limit";
        } else if refusals > MAX_REFUSALS || turn > deepest.1 + MAX_TURNS_PER_DEPTH {
            return "stuck";
        }
        let happened = bot.play(world).unwrap_or_default();
        events.count(world, &happened);
        refusals = if world.resource::<Clock>().turn == turn {
            refusals + 1
        } else {
            0
        };
    }
}

/// Has the bot go on with the latest save, or begin a run, saving as a player's game does.
pub fn autoplay(content: Content, home: &Home, seed: u64, turns: u64) -> Result<(), Faults> {
    let origin = origin_for(&content, seed, content.rules.start.background);
    let mut app = GamePlugins::new(content).into_app();
    let world = app.world_mut();
    match Slot::list(home).first() {
        Some(listing) => session::resume(world, home, &listing.id)?,
        None => drop(session::start(
            world,
            seed,
            Opening::Game(&origin),
            &Keeping::Everything(home.clone()),
        )),
    }
    let from = world.resource::<Clock>().turn;
    print(format_args!("Playing from turn {from}."));
    let outcome = play_out(world, from.saturating_add(turns), &mut Tally::default());
    session::save_now(world);
    print(format_args!(
        "Stopped on turn {}: {outcome}.",
        world.resource::<Clock>().turn
    ));
    Faults(world.resource_mut::<Session>().take_warnings()).or(())
}

impl Summary {
    fn print(&self, content: &Content) {
        let rate = self.turns as f64 / self.seconds;
        print(format_args!(
            "{} games, {} turns in {:.1} s ({rate:.0} a second)",
            self.games, self.turns, self.seconds
        ));
        self.print_counts("Outcomes", |game| Some(game.outcome.into()));
        self.print_counts("Wins", |game| {
            (game.outcome == "won").then(|| game.background.into())
        });
        self.print_counts("Deepest floor", |game| Some(format!("{:2}", game.depth)));
        self.print_counts("Deaths by region", |game| {
            game.killer
                .as_ref()
                .map(|_| content.scenery_at(game.ended_on).name.into())
        });
        self.print_counts("Killers", |game| game.killer.clone());
    }

    fn print_counts(&self, heading: &str, key: impl Fn(&Game) -> Option<String>) {
        let mut counts = BTreeMap::<_, u64>::new();
        for name in self.runs.iter().filter_map(key) {
            *counts.entry(name).or_default() += 1;
        }
        print(format_args!("\n{heading}"));
        for (name, count) in counts {
            print(format_args!("  {name:<24}{count:>6}"));
        }
    }
}
