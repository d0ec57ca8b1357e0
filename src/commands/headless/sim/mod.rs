//! Many games by the bot.

mod duel;
mod summary;

use std::{collections::BTreeMap, convert::Infallible, path::PathBuf, time::Instant};

use bevy::prelude::{App, World, default};
use indicatif::ProgressBar;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

pub use self::duel::Duels;
use self::summary::{Game, Summary, Toll};
use super::{print, print_json};
use crate::{
    content::{BackgroundDef, Content, Fault, Faults, Id, Sex},
    engine::{
        BonesPool, Clock, EventKind, GameEvent, Outcome, Run, Snapshot, Stream, nth_seed,
        view::consult,
    },
    features::{challenges::components::Challenges, character::origin::Origin},
    play::{
        Bot, Census, DamageTally, Gambles, GamePlugins, Tally, Temper, audit, census_plugin,
        damage_tally_plugin, session,
        session::{Opening, Session, Storage},
    },
    store::{Home, SaveSlot},
    window::complain,
};

/// A game is stuck after this many actions in a row that take no time,
const MAX_REFUSALS: u32 = 50;
/// or this many turns without getting any deeper.
const MAX_TURNS_PER_DEPTH: u64 = 15_000;
/// The games whose seeds divide by this are played recklessly.
const RECKLESS_ONE_IN: u64 = 10;

#[derive(Debug)]
pub struct Sim {
    pub games: u64,
    pub seed: u64,
    /// `None` rotates through them all.
    pub background: Option<Id<BackgroundDef>>,
    pub max_turns: u64,
    pub gambles: Gambles,
    /// The bot hires nobody.
    pub solo: bool,
    /// The bot avoids every fight that it can.
    pub sneaks: bool,
    pub challenges: Challenges,
    /// 0 is one for each core.
    pub jobs: usize,
    pub record: Option<PathBuf>,
    pub storage: Storage,
    /// Whether to check the invariants after every action.
    pub audits: bool,
    pub json: bool,
}

impl Sim {
    pub fn run(&self, content: &Content) -> Result<(), Faults> {
        let started = Instant::now();
        // Games that share a home must see each other's bones in order.
        let jobs = if self.storage.home().is_some() {
            1
        } else {
            self.jobs
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| Fault::new("--jobs", error))?;
        let progress = ProgressBar::new(self.games);
        let runs: Result<BTreeMap<_, _>, Fault> = pool.install(|| {
            // Games differ so much in length that a thread takes one at a time.
            let games = (0..self.games).par_bridge().map(|index| {
                let game = self.play(self.new_app(content).world_mut(), content, index)?;
                progress.inc(1);
                Ok((index, game))
            });
            games.collect()
        });
        progress.finish_and_clear();
        let runs: Vec<_> = runs?.into_values().collect();

        let mut warnings: Vec<_> = runs
            .iter()
            .flat_map(|game| &game.warnings)
            .map(Fault::to_string)
            .collect();
        warnings.sort();
        warnings.dedup();
        warnings.iter().for_each(complain);
        let (mut events, mut census) = (Tally::default(), Census::default());
        for game in &runs {
            events.add(&game.events);
            census.add(&game.census);
        }
        let turns = runs.iter().map(|game| game.turns).sum();
        let summary = Summary {
            games: self.games,
            turns,
            seconds: started.elapsed().as_secs_f64(),
            events,
            by_monster: Toll::of(&runs),
            never_appeared: census.absentees(content),
            runs,
        };
        Ok(match self.json {
            true => print_json(&summary),
            false => summary.print(),
        }?)
    }

    /// Each game has its own: a world keeps every archetype that it has ever held, and queries
    /// step over the empty ones.
    fn new_app(&self, content: &Content) -> App {
        let plugins = match self.audits {
            true => GamePlugins::new(content.clone()),
            false => GamePlugins::unwatched(content.clone()),
        };
        let mut app = plugins.into_app();
        app.add_plugins((census_plugin, damage_tally_plugin));
        app
    }

    fn play(&self, world: &mut World, content: &Content, index: u64) -> Result<Game, Fault> {
        let seed = nth_seed(self.seed, index);
        let background = self
            .background
            .unwrap_or_else(|| nth_background(content, index));
        let origin = Origin {
            challenges: self.challenges.clone(),
            ..origin_for(content, seed, background)
        };
        let mut events = Tally::default();
        let opening = Opening::Game(&origin);
        if self.record.is_none() && self.storage.home().is_none() {
            // With nothing to write, there is no need of a replay and its hashes.
            session::open(
                world,
                seed,
                opening,
                BonesPool::of_heroes(content),
                default(),
            );
        } else {
            session::start(world, seed, opening, &self.storage);
        }
        let temper = match seed % RECKLESS_ONE_IN {
            0 => Temper::Reckless,
            _ => Temper::Careful,
        };
        let mut bot = Bot::new(temper)
            .gambling(self.gambles)
            .solo(self.solo)
            .sneaking(self.sneaks);
        let mut bosses_met = Vec::new();
        let outcome = play_out(world, &mut bot, self.max_turns, |world, happened| {
            bosses_met.extend(happened.iter().filter_map(|it| match it.kind {
                EventKind::EnteredPhase(kind, 1) => Some(kind.as_str()),
                _ => None,
            }));
            events.count(world, happened);
            if self.audits { audit(world) } else { Ok(()) }
        });
        if let Some((folder, recording)) = self.record.as_ref().zip(session::recording(world)) {
            recording.write(&folder.join(format!("{:05}-{seed}.json", index + 1)))?;
        }
        let outcome = outcome.map_err(|flaw| {
            let turn = world.resource::<Clock>().turn;
            Fault::new(
                format!("{background}, seed {seed}"),
                format!("after turn {turn}, {flaw}"),
            )
        })?;
        if self.storage.home().is_some() {
            session::save_now(world);
        }
        let session = world.get_resource_mut::<Session>();
        let warnings = session.map_or_else(Vec::new, |mut it| it.take_warnings());
        let level = consult(world, |knowledge| knowledge.me.stats.level).unwrap_or(0);
        let knacks = consult(world, |it| {
            it.me
                .character
                .knacks
                .iter()
                .map(|it| it.as_str())
                .collect()
        });
        let census = std::mem::take(&mut *world.resource_mut::<Census>());
        let damage = std::mem::take(&mut world.resource_mut::<DamageTally>().taken);
        let run = world.resource::<Run>();
        Ok(Game {
            seed,
            background: background.as_str(),
            species: origin.species.as_str(),
            reckless: temper == Temper::Reckless,
            outcome,
            depth: run.deepest,
            level,
            ended_on: run.floor.depth(),
            ended_in: world
                .resource::<Content>()
                .scenery_at(run.depth_on_road())
                .name
                .into(),
            route: world
                .resource::<Content>()
                .regions_down_to(run.road.at(run.deepest)),
            turns: world.resource::<Clock>().turn,
            killer: match &run.outcome {
                Some(Outcome::Died(killer)) => Some(killer.id()),
                _ => None,
            },
            hash: Snapshot::capture(world).hash(),
            fights: bot.count.fights,
            gambles: bot.count.gambles,
            burnouts: events.get("embrace.burnout"),
            kills: run.kills,
            knacks: knacks.unwrap_or_default(),
            bosses_met,
            events,
            warnings,
            census,
            damage,
        })
    }
}

/// The games take each in turn.
fn nth_background(content: &Content, index: u64) -> Id<BackgroundDef> {
    let backgrounds: Vec<_> = content.backgrounds.ids().collect();
    backgrounds[(index % backgrounds.len() as u64) as usize]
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

/// Lets the bot play until the run ends or must be given up, and says which. `watch` sees what
/// each action led to, and an error from it stops the game.
fn play_out<E>(
    world: &mut World,
    bot: &mut Bot,
    max_turns: u64,
    mut watch: impl FnMut(&mut World, &[GameEvent]) -> Result<(), E>,
) -> Result<&'static str, E> {
    let (mut refusals, mut deepest) = (0, (0, 0));
    loop {
        let (run, turn) = (world.resource::<Run>(), world.resource::<Clock>().turn);
        if run.deepest != deepest.0 {
            deepest = (run.deepest, turn);
        }
        if let Some(outcome) = &run.outcome {
            return Ok(outcome.word());
        } else if turn >= max_turns {
            return Ok("turn_limit");
        } else if refusals > MAX_REFUSALS || turn > deepest.1 + MAX_TURNS_PER_DEPTH {
            return Ok("stuck");
        }
        let happened = bot.play(world).unwrap_or_default();
        watch(world, &happened)?;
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
    session::record_ended_runs(&content, home)
        .iter()
        .for_each(complain);
    let mut app = GamePlugins::new(content).into_app();
    let world = app.world_mut();
    match SaveSlot::ids(home).first() {
        Some(id) => session::resume(world, home, id)?,
        None => drop(session::start(
            world,
            seed,
            Opening::Game(&origin),
            &Storage::Everything(home.clone()),
        )),
    }
    let from = world.resource::<Clock>().turn;
    print(format_args!("Playing from turn {from}."))?;
    let Ok(outcome) = play_out(
        world,
        &mut Bot::default(),
        from.saturating_add(turns),
        |_, _| Ok::<_, Infallible>(()),
    );
    session::save_now(world);
    print(format_args!(
        "Stopped on turn {}: {outcome}.",
        world.resource::<Clock>().turn
    ))?;
    Faults(world.resource_mut::<Session>().take_warnings()).or(())
}
