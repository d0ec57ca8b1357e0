//! Staging a scenario in a session, and playing its script.

use bevy::prelude::*;

use super::{
    Bot, Report, Tally, activity,
    activity::{Activity, DangerWatch},
    scenario::{MAX_TURNS, Play, Results, Scenario},
    session,
    session::{Opening, Session, Storage, act},
};
use crate::engine::{
    Action, BonesPool, GameEvent, nth_seed,
    view::{consult, log_line},
};

impl Scenario {
    /// Sets the scene in a world that has the game's plugins, in place of any run that was there.
    /// Returns the events of its opening.
    pub fn stage(&self, world: &mut World, seed: u64) -> Vec<GameEvent> {
        session::open(
            world,
            seed,
            Opening::Scene(self),
            BonesPool::of_heroes(self.content()),
            default(),
        )
    }

    /// Plays its actions in a world where it has been staged, and returns what happened.
    pub fn play(&self, world: &mut World) -> Vec<GameEvent> {
        let mut events = Vec::new();
        for step in self.script() {
            events.extend(
                step.resolve(world)
                    .into_iter()
                    .flat_map(|it| play(world, it)),
            );
        }
        events
    }

    /// Stages and plays it `runs` times, and then checks its expectations.
    pub(crate) fn run(
        &self,
        world: &mut World,
        seed: u64,
        runs: u64,
        storage: &Storage,
    ) -> Results {
        let (mut events, mut warnings) = (Tally::default(), Vec::new());
        // For each, how many runs broke it, and how the first of them did.
        let mut broken = Vec::from_iter(
            self.standing_expectations()
                .map(|it| (it, 0, String::new())),
        );
        for index in 0..runs {
            let mut happened =
                session::start(world, nth_seed(seed, index), Opening::Scene(self), storage);
            happened.extend(self.play(world));
            events.count(world, &happened);
            if !broken.is_empty() {
                let mut own = Tally::default();
                own.count(world, &happened);
                let alone = Results::of(1, own, Report::of(world));
                for (expectation, count, first) in &mut broken {
                    if let Err(failure) = expectation.check(&alone) {
                        *count += 1;
                        if *count == 1 {
                            *first = format!("with --seed {}, {failure}", nth_seed(seed, index));
                        }
                    }
                }
            }
            if storage.home().is_some() {
                session::save_now(world);
            }
            for warning in world.resource_mut::<Session>().take_warnings() {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        let mut results = Results {
            warnings,
            ..Results::of(runs, events, Report::of(world))
        };
        results.failures = self.unmet_expectations(&results);
        let broken = broken.into_iter().filter(|it| it.1 > 0);
        results.failures.extend(
            broken.map(|(_, count, first)| format!("in {count} of {runs} runs, the first {first}")),
        );
        results
    }
}

pub(super) fn play(world: &mut World, step: Play) -> Vec<GameEvent> {
    match step {
        Play::Act(action) => act(world, action),
        Play::Begin(action, activity) => [act(world, action), carry_on(world, activity)].concat(),
        Play::CarryOn(activity) => carry_on(world, activity),
        Play::Wait(turns) => (0..turns).flat_map(|_| act(world, Action::Wait)).collect(),
        Play::Bot(actions) => {
            let mut bot = Bot::default();
            (0..actions)
                .map_while(|_| bot.play(world))
                .flatten()
                .collect()
        }
    }
}

/// Goes on with an activity until it ends or is interrupted, as the window would.
fn carry_on(world: &mut World, mut activity: Activity) -> Vec<GameEvent> {
    let mut happened = Vec::new();
    let mut step = |world: &mut World| {
        let next = consult(world, |knowledge| {
            knowledge.run.outcome.is_none().then_some(())?;
            Some((activity.next(knowledge), DangerWatch::begin(knowledge)))
        });
        let (action, danger_watch) = next.flatten().ok_or(None)?;
        let events = act(world, action?);
        let stop = consult(world, |it| {
            danger_watch
                .interrupts(it, &events)
                .then(|| activity::left_unfinished(it))
        });
        happened.extend(events);
        stop.flatten().map_or(Ok(()), Err)
    };
    if let Err(halt) = (0..MAX_TURNS).try_for_each(|_| step(world)) {
        log_line(world, halt);
    }
    happened
}
