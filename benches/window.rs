//! What a frame costs with everything in it and with the terrain alone, beside the longest pauses
//! in play. It needs a display.

mod support;

use std::time::{Duration, Instant};

use bevy::{prelude::*, winit::WinitSettings};
use bevy_ecs_tilemap::map::TilemapSize;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use support::*;
use tempfile::TempDir;

/// About all that a floor holds, in view at once. `CROWD=100` sets another number.
const MONSTERS: usize = 30;
const SIDE: usize = 40;
const BOSS: &str = "harl_ketterby";
/// The two kinds of frame take turns, so that a noisy moment falls on both.
const STRETCHES: usize = 40;
const FRAMES_A_STRETCH: usize = 24;
/// Those at the start of a stretch still show the one before.
const FRAMES_TO_SETTLE: usize = 12;

#[derive(Resource)]
struct Stopwatch {
    frame: usize,
    last: Instant,
    busy: Vec<Duration>,
    bare: Vec<Duration>,
    hidden: Vec<(Entity, Visibility)>,
    pauses: [(&'static str, Duration); 2],
}

impl Stopwatch {
    fn is_busy(&self) -> bool {
        (self.frame / FRAMES_A_STRETCH).is_multiple_of(2)
    }
}

fn main() -> Result<(), Faults> {
    let pauses = [
        ("the slowest of 200 new floors", slowest_floor()),
        ("an autosave after 20,000 turns", autosave()),
    ];
    let launch = Launch {
        settings: Default::default(),
        storage: Storage::Nothing,
        seed: Some(0),
        report: None,
    };
    let files = reload::Installation::load(&Sources::built_in())?;
    let chosen = std::env::var("CROWD").ok().and_then(|it| it.parse().ok());
    let mut app = window_app(
        Sources::built_in(),
        files,
        launch,
        Show::Scenario(Box::new(crowd(chosen.unwrap_or(MONSTERS), SIDE))),
        &FailureReporter::default(),
    )?;
    // So that terrain fills the window.
    let tiles = app.world().resource::<Map>().layout().tiles.clone();
    let mut known = app.world_mut().resource_mut::<KnownMap>();
    tiles
        .iter()
        .for_each(|(cell, tile)| known.remember(cell, Some(tile)));
    app.insert_resource(WinitSettings::continuous())
        .insert_resource(Stopwatch {
            frame: 0,
            last: Instant::now(),
            busy: Vec::new(),
            bare: Vec::new(),
            hidden: Vec::new(),
            pauses,
        })
        .add_systems(First, (time_frame, show_or_hide, take_a_turn).chain())
        .run();
    Ok(())
}

/// The whole action: the old floor is put away, and the new one made, stocked and looked at.
fn slowest_floor() -> Duration {
    let scene = Scenario::parse(r#"(map: ["@"], depth: 0, mode: Sandbox)"#, &CONTENT).unwrap();
    let (mut app, mut slowest) = (app(), Duration::ZERO);
    for seed in 0..10 {
        scene.stage(app.world_mut(), seed);
        for depth in 1..=CONTENT.last_depth() {
            let began = Instant::now();
            act(app.world_mut(), Action::Wish(Wish::Floor(depth)));
            slowest = slowest.max(began.elapsed());
            assert_eq!(app.world().resource::<Run>().deepest, depth);
        }
    }
    slowest
}

/// Until it is on the disk, though play waits only for the snapshot.
fn autosave() -> Duration {
    let home = TempDir::new().unwrap();
    let mut run = LongRun::begin(&Storage::Everything(Home::at(home.path())));
    run.play_until(20_000);
    let save = |_| {
        let began = Instant::now();
        assert!(session::save_now(run.app.world_mut()));
        began.elapsed()
    };
    median(&mut (0..11).map(save).collect::<Vec<_>>())
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

fn time_frame(mut watch: ResMut<Stopwatch>, mut exit: MessageWriter<AppExit>) {
    let elapsed = std::mem::replace(&mut watch.last, Instant::now()).elapsed();
    match (watch.frame % FRAMES_A_STRETCH, watch.is_busy()) {
        (..FRAMES_TO_SETTLE, _) => {}
        (_, true) => watch.busy.push(elapsed),
        (_, false) => watch.bare.push(elapsed),
    }
    watch.frame += 1;
    if watch.frame == STRETCHES * FRAMES_A_STRETCH {
        let (bare, busy) = (median(&mut watch.bare), median(&mut watch.busy));
        let frames = [("the terrain alone", bare), ("a busy frame", busy)];
        for (what, time) in frames.into_iter().chain(watch.pauses) {
            let ratio = time.as_secs_f64() / bare.as_secs_f64();
            println!("{what:<32}{time:>10.1?}{ratio:>6.2} times");
        }
        exit.write(AppExit::Success);
    }
}

fn show_or_hide(
    mut watch: ResMut<Stopwatch>,
    cameras: Query<(), With<Camera>>,
    mut things: Query<
        (Entity, &mut Visibility, Option<&ChildOf>),
        (Without<TilemapSize>, Without<Camera>),
    >,
) {
    if watch.is_busy() {
        for (root, before) in watch.hidden.drain(..) {
            if let Ok((_, mut visibility, _)) = things.get_mut(root) {
                *visibility = before;
            }
        }
    } else {
        let roots = things
            .iter_mut()
            .filter(|(.., parent)| parent.is_none_or(|it| cameras.contains(it.parent())));
        for (root, mut visibility, _) in roots {
            let before = visibility.replace_if_neq(Visibility::Hidden);
            watch.hidden.extend(before.map(|before| (root, before)));
        }
    }
}

/// A busy frame has a whole turn in it, so that every panel, figure and light is drawn anew.
fn take_a_turn(world: &mut World) {
    assert_eq!(world.resource::<Run>().revivals, 0, "the crowd has won");
    if world.resource::<Stopwatch>().is_busy() {
        keep_the_fire_and_the_boss(world);
        act(world, Action::Wish(Wish::Restore));
        act(world, Action::Wait);
    }
}

/// Fire burns out and can kill the boss, so both are put back.
fn keep_the_fire_and_the_boss(world: &mut World) {
    let (fire, middle) = (CONTENT.terrain.find("fire").unwrap(), SIDE as i32 / 2);
    let mut map = world.resource_mut::<Map>();
    for x in middle - 5..middle + 5 {
        map.set_tile(Cell::new(x, middle - 3), fire, &CONTENT);
    }
    let boss = CONTENT.monsters.find(BOSS).unwrap();
    if !world
        .query::<&Monster>()
        .iter(world)
        .any(|it| it.kind() == BOSS)
    {
        let beside = Cell::new(middle + 1, middle);
        act(world, Action::Wish(Wish::Monster(boss, Some(beside))));
    }
}
