//! Beginning, resuming and leaving runs, and making sure that leaving saves them.

mod closing;

use std::{
    io::{self, Write},
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::{prelude::*, window::ExitSystems};

use self::closing::{Terminated, listen_for_signals, quit_when_asked};
use super::{
    Frame, Launch, Screen, Show,
    input::Controls,
    menu::{Menus, Page},
    panels::Coaching,
    reload::Watched,
    replay::Viewer,
};
use crate::{
    content::{Content, Faults, Tone},
    model::{Clock, GameMode, nth_seed},
    play::{
        scenario::{Cast, Scenario},
        session::{self, Opening, Session},
        tutorial::Tutor,
    },
    rules::run::Origin,
    view::{Cues, Log, Sounds},
};

/// Makes the system's requests to end the process save the game first.
pub fn signal_plugin(app: &mut App) {
    app.add_systems(Startup, listen_for_signals);
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Terminated>()
        .add_systems(
            Update,
            (
                quit_when_asked.in_set(Frame::Listen),
                show_warnings.in_set(Frame::Pack),
            ),
        )
        .add_systems(
            Last,
            save_on_exit
                .after(ExitSystems)
                .run_if(on_message::<AppExit>),
        );
}

/// The scene behind the title screen, and those of the tutorial.
#[derive(Resource)]
pub struct Scenes {
    pub title: Scenario,
    pub lessons: Vec<Scenario>,
}

/// Sets up what the window opens on.
pub fn open(world: &mut World, show: Show) -> Result<Screen, Faults> {
    match show {
        Show::Title => {
            stage_title(world);
            return Ok(Screen::Title);
        }
        Show::Sandbox => {
            let start = &world.resource::<Content>().rules.start;
            let origin = Origin::new("Wanderer", default(), start.species, start.background);
            self::start(
                world,
                Opening::Game(&Origin {
                    mode: GameMode::Sandbox,
                    ..origin
                }),
                None,
            );
        }
        Show::Scenario(scenario) => {
            start(world, Opening::Scene(&scenario), None);
            scenario.play(world);
            show_ending(world);
        }
        Show::Replay(playback) => {
            playback.begin(world)?;
            world.insert_resource(*playback);
            world.init_resource::<Viewer>();
        }
    }
    Ok(Screen::Playing)
}

/// A seed that nobody chose: short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    nth_seed(now.as_nanos() as u64, 1) % 1_000_000_000
}

fn start(world: &mut World, opening: Opening, chosen: Option<u64>) {
    let launch = world.resource::<Launch>();
    let (seed, storage) = (
        chosen.or(launch.seed).unwrap_or_else(fresh_seed),
        launch.storage.clone(),
    );
    session::start(world, seed, opening, &storage);
}

pub fn begin(world: &mut World, origin: &Origin, seed: Option<u64>) {
    start(world, Opening::Game(origin), seed);
    enter_play(world);
}

pub fn resume(world: &mut World, id: &str) {
    let Some(home) = world.resource::<Launch>().storage.home().cloned() else {
        return;
    };
    match session::resume(world, &home, id) {
        Ok(()) => {
            enter_play(world);
            show_ending(world);
        }
        Err(faults) => {
            complain(&faults);
            world
                .resource_mut::<Menus>()
                .open(Page::Notice(faults.to_string()));
        }
    }
}

pub fn begin_tutorial(world: &mut World) {
    let lessons = world.resource::<Scenes>().lessons.clone();
    if Tutor::begin(world, lessons, 0) {
        enter_play(world);
    }
}

/// Goes on to the lesson so many after this one, or to the title after the last.
pub fn skip_lessons(world: &mut World, count: usize) {
    match Tutor::skip(world, count) {
        true => enter_play(world),
        false => leave(world, Exit::ToTitle),
    }
}

/// Answers a hint, or a step of the tutorial that is only to be read.
pub fn read_on(world: &mut World) {
    let was_taught = world.contains_resource::<Tutor>();
    world.insert_resource(Coaching::default());
    if was_taught && !Tutor::read_on(world) {
        leave(world, Exit::ToTitle);
    } else if was_taught {
        world.resource_mut::<Controls>().reset();
    }
}

fn enter_play(world: &mut World) {
    if !world.contains_resource::<Tutor>() {
        world.remove_resource::<Cast>();
    }
    switch_to(world, Screen::Playing);
    world.resource_mut::<Menus>().close_all();
}

/// Where leaving a run leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    ToTitle,
    Quit,
}

pub fn save_and_leave(world: &mut World, exit: Exit) {
    let is_journalled = |world: &World| world.get_resource().is_some_and(Session::is_journalled);
    if session::save_now(world) || is_journalled(world) {
        leave(world, exit);
    } else {
        world.resource_mut::<Menus>().open(Page::Unsaved(exit));
    }
}

pub fn leave(world: &mut World, exit: Exit) {
    take_warnings(world);
    world.remove_resource::<Session>();
    world.remove_resource::<Tutor>();
    match exit {
        Exit::ToTitle => {
            switch_to(world, Screen::Title);
            stage_title(world);
        }
        Exit::Quit => {
            world.write_message(AppExit::Success);
        }
    }
}

fn switch_to(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
    world.resource_mut::<Cues>().0.clear();
    world.resource_mut::<Sounds>().0.clear();
    world.insert_resource(Coaching::default());
    world.resource_mut::<Controls>().reset();
    // Keys already typed are handled in this same frame, and belong to the new screen.
    world.run_schedule(StateTransition);
}

pub fn stage_backdrop(world: &mut World) {
    world.resource_scope(|world, scenes: Mut<Scenes>| scenes.title.stage(world, 0));
}

fn stage_title(world: &mut World) {
    if let Some(home) = world.resource::<Launch>().storage.home() {
        let content = &world.resource::<Watched>().content;
        session::record_ended_runs(content, home)
            .iter()
            .for_each(complain);
    }
    stage_backdrop(world);
    let mut menus = world.resource_mut::<Menus>();
    menus.close_all();
    menus.open(Page::Title);
}

/// Opens the last page of a run, if it has ended.
pub fn show_ending(world: &mut World) {
    if world
        .get_resource::<Session>()
        .is_some_and(|session| session.ending.is_some())
    {
        match world.contains_resource::<Tutor>() {
            true => skip_lessons(world, 0),
            false => world.resource_mut::<Menus>().open(Page::Ending),
        }
    }
}

pub fn complain(about: &impl std::fmt::Display) {
    writeln!(io::stderr(), "warning: {about}").ok();
}

fn take_warnings(world: &mut World) -> Vec<String> {
    let warnings = world
        .get_resource_mut::<Session>()
        .map(|mut session| session.take_warnings());
    warnings
        .iter()
        .flatten()
        .inspect(complain)
        .map(ToString::to_string)
        .collect()
}

fn show_warnings(world: &mut World) {
    for warning in take_warnings(world) {
        note(world, Tone::Warning, warning);
    }
}

/// Puts a word from the program, and not from the game, in the log.
pub fn note(world: &mut World, tone: Tone, text: String) {
    let turn = world.resource::<Clock>().turn;
    world.resource_mut::<Log>().push(tone, text, turn);
}

/// For the exits that cannot stop to ask.
fn save_on_exit(world: &mut World) {
    session::save_now(world);
    take_warnings(world);
}
