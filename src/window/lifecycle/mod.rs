//! Beginning, resuming and leaving runs, and making sure that leaving saves them.

mod closing;

use bevy::{
    prelude::{default, *},
    window::ExitSystems,
};

use super::{
    coaching::Coaching,
    launch::{Launch, Show, TextOnly, Watched, fresh_seed},
    notes::{complain, note_in_log},
    pages::{
        ending::ending_page,
        front::{notice_page, title_page, unsaved_page},
        mods::mods_page,
        opening::opening_page,
        requests::{
            BeginRun, BeginTutorial, ContinueRun, Exit, Leave, LeaveUnsaved, ReadHomeAgain,
            SkipLessons,
        },
        salvage::salvage_page,
    },
    replay::Viewer,
    settings::{change_settings, read_settings},
    trouble::Trouble,
    underway::reset_controls,
};
use crate::{
    content::{Content, Faults, Tone, text},
    engine::{
        AddHandler, GameMode,
        view::{Cues, Sounds},
    },
    features::character::origin::Origin,
    play::{
        Cast,
        scenario::Scenario,
        session,
        session::{Opening, Session},
        tutorial::Tutor,
    },
    store::{Salvage, memory},
    widgets::{Frame, Menus, Screen, Settings},
};

/// Makes the system's requests to end the process save the game first.
pub fn signal_plugin(app: &mut App) {
    app.add_systems(Startup, closing::listen_for_signals);
}

pub fn plugin(app: &mut App) {
    app.init_resource::<closing::Terminated>()
        .add_handler(|world, BeginRun(origin, seed)| begin(world, &origin, seed))
        .add_handler(|world, ContinueRun(id)| resume(world, &id))
        .add_handler(|world, ReadHomeAgain| {
            let home = world.resource::<Launch>().storage.home();
            change_settings(world, read_settings(home));
            stage_backdrop(world);
        })
        .add_handler(|world, BeginTutorial| begin_tutorial(world))
        .add_handler(|world, SkipLessons(count)| skip_lessons(world, count))
        .add_handler(|world, Leave(exit)| save_and_leave(world, exit))
        .add_handler(|world, LeaveUnsaved(exit)| leave(world, exit))
        .add_systems(
            Update,
            (
                closing::quit_when_asked.in_set(Frame::Listen),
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
pub fn open_on(world: &mut World, show: Show) -> Result<Screen, Faults> {
    match show {
        Show::Title => {
            stage_title(world);
            if !world.resource::<Trouble>().faults.0.is_empty() {
                world.resource_mut::<Menus>().open(mods_page());
            }
            return Ok(Screen::Title);
        }
        Show::Sandbox => {
            let usual = &world.resource::<Content>().rules.start;
            let origin = Origin::new(
                text!(world.resource::<Content>(), "lifecycle.wanderer"),
                default(),
                usual.species,
                usual.background,
            );
            start(
                world,
                Opening::Game(&Origin {
                    mode: GameMode::Sandbox,
                    ..origin
                }),
                None,
            );
        }
        Show::Game(origin) => start(world, Opening::Game(&origin), None),
        Show::Saved(id) => {
            if let Some(home) = world.resource::<Launch>().storage.home().cloned() {
                session::resume(world, &home, &id)?;
                show_ending(world);
            }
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

fn start(world: &mut World, opening: Opening, chosen: Option<u64>) {
    let launch = world.resource::<Launch>();
    let (seed, storage) = (
        chosen.or(launch.seed).unwrap_or_else(fresh_seed),
        launch.storage.clone(),
    );
    session::start(world, seed, opening, &storage);
}

fn begin(world: &mut World, origin: &Origin, seed: Option<u64>) {
    start(world, Opening::Game(origin), seed);
    enter_play(world);
    if world.resource::<Settings>().hints && !world.contains_resource::<TextOnly>() {
        world.resource_mut::<Menus>().open(opening_page());
    }
}

fn resume(world: &mut World, id: &str) {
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
            let page = match Salvage::of(&home, id, world.resource(), world.resource()) {
                Some(salvage) => salvage_page(home, salvage),
                None => notice_page(faults.to_string()),
            };
            world.resource_mut::<Menus>().open(page);
        }
    }
}

fn begin_tutorial(world: &mut World) {
    let lessons = world.resource::<Scenes>().lessons.clone();
    if Tutor::begin(world, lessons, 0) {
        enter_play(world);
    }
}

/// Goes on to the lesson so many after this one, or to the title after the last.
fn skip_lessons(world: &mut World, count: usize) {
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
        reset_controls(world);
    }
}

fn enter_play(world: &mut World) {
    if !world.contains_resource::<Tutor>() {
        world.remove_resource::<Cast>();
    }
    switch_to(world, Screen::Playing);
    world.resource_mut::<Menus>().close_all();
}

fn save_and_leave(world: &mut World, exit: Exit) {
    let is_journalled = |world: &World| world.get_resource().is_some_and(Session::is_journalled);
    if session::save_now(world) || is_journalled(world) {
        leave(world, exit);
    } else {
        world.resource_mut::<Menus>().open(unsaved_page(exit));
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
    reset_controls(world);
    // Keys already typed are handled in this same frame, and belong to the new screen.
    world.run_schedule(StateTransition);
}

pub fn stage_backdrop(world: &mut World) {
    world.resource_scope(|world, scenes: Mut<Scenes>| scenes.title.stage(world, 0));
    // For the title's bestiary.
    let home = world.resource::<Launch>().storage.home();
    let mut remembered = home
        .and_then(|home| memory::read(home).ok())
        .unwrap_or_default();
    remembered.follow_renames(world.resource());
    world.insert_resource(remembered);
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
    menus.open(title_page());
}

/// Opens the last page of a run, if it has ended.
pub fn show_ending(world: &mut World) {
    if world
        .get_resource::<Session>()
        .is_some_and(|session| session.ending.is_some())
    {
        match world.contains_resource::<Tutor>() {
            true => skip_lessons(world, 0),
            false => world.resource_mut::<Menus>().open(ending_page()),
        }
    }
}

fn take_warnings(world: &mut World) -> Vec<String> {
    let warnings = world
        .get_resource_mut::<Session>()
        .map(|mut session| session.take_warnings());
    warnings
        .iter()
        .flatten()
        .inspect(|it| complain(it))
        .map(ToString::to_string)
        .collect()
}

fn show_warnings(world: &mut World) {
    for warning in take_warnings(world) {
        note_in_log(world, Tone::Warning, warning);
    }
}

/// For the exits that cannot stop to ask.
fn save_on_exit(world: &mut World) {
    session::save_now(world);
    take_warnings(world);
}
