//! How cost grows with ten times the monsters, content, bones and turns.

mod support;

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use support::*;
use tempfile::TempDir;

const CROWD_TURNS: u32 = 80;
/// The files that hold most of the content.
const TABLES: [&str; 8] = [
    "monsters", "powers", "spells", "items", "statuses", "vaults", "quests", "dialogue",
];

fn main() {
    // First, so that memory freed by the others cannot hide its growth.
    long_run();
    for side in [50, 100, 200] {
        let turn = |monsters| crowded_turn(monsters, side);
        let what = format!("a turn, 100 and 1,000 monsters, {side} by {side}");
        compare(&what, turn(100), turn(1_000));
    }
    compare(
        "a round of fire, 4,000 and 40,000 cells, 200 by 200",
        burning_round(4_000),
        burning_round(39_999),
    );
    compare(
        "a round of fire, 400 and 4,000 cells, 200 by 200",
        burning_round(400),
        burning_round(4_000),
    );
    compare("content, once and ten times", content(1), content(10));
    compare("bones, 100 and 1,000 files", bones(100), bones(1_000));
}

fn compare(what: &str, once: Duration, ten_times: Duration) {
    let ratio = ten_times.as_secs_f64() / once.as_secs_f64();
    println!("{what:<56}{once:>10.2?}{ten_times:>10.2?}{ratio:>6.1} times");
}

/// The least of several tries, which is the least disturbed.
fn best(mut time: impl FnMut() -> Duration) -> Duration {
    (0..7).map(|_| time()).min().unwrap_or_default()
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    let _kept = work();
    began.elapsed()
}

fn crowded_turn(monsters: usize, side: usize) -> Duration {
    let (scene, mut app) = (crowd(monsters, side), app());
    let world = app.world_mut();
    best(|| {
        scene.stage(world, 0);
        timed(|| (0..CROWD_TURNS).for_each(|_| drop(act(world, Action::Wait)))) / CROWD_TURNS
    })
}

/// The first rounds of a fire that covers so many cells of one floor, with its smoke and light.
fn burning_round(cells: usize) -> Duration {
    const SIDE: usize = 200;
    const ROUNDS: u32 = 3;
    let tiles = "f".repeat(cells) + &".".repeat(SIDE * SIDE - cells - 1) + "@";
    let map: Vec<_> = (0..SIDE).map(|row| &tiles[row * SIDE..][..SIDE]).collect();
    let text = format!(r#"(map: {map:?}, terrain: {{'f': "fire"}})"#);
    let scene = Scenario::parse(&text, &CONTENT).unwrap_or_else(|faults| panic!("{faults}"));
    let mut app = app();
    let world = app.world_mut();
    best(|| {
        scene.stage(world, 0);
        timed(|| (0..ROUNDS).for_each(|_| drop(act(world, Action::Wait)))) / ROUNDS
    })
}

fn content(copies: usize) -> Duration {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    for table in TABLES {
        let file = format!("data/{table}.ron");
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file)).unwrap();
        let entries = &text[text.find("\n{").unwrap() + 2..text.rfind('}').unwrap()];
        // A vault that is a world's map, or that a run must have, cannot be had ten times over.
        let can_repeat = |entry: &&str| {
            table != "vaults" || (entry.contains("found:") && !entry.contains("once:"))
        };
        let entries = entries.split("\n    \"").skip(1).filter(can_repeat);
        let copied = |entry| (1..copies).map(move |copy| format!("\n\"copy_{copy}_{entry}\n"));
        let all: String = entries.flat_map(copied).collect();
        fs::write(folder.path().join(file), format!("{{{all}}}")).unwrap();
    }
    let sources = Sources::built_in().with_mod(folder.path());
    let monsters = Content::load(&sources).unwrap_or_else(|faults| panic!("{faults}"));
    let usual = CONTENT.monsters.ids().count();
    assert_eq!(monsters.monsters.ids().count(), copies * usual);
    best(|| timed(|| Content::load(&sources)))
}

fn bones(files: usize) -> Duration {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("bones")).unwrap();
    for file in 0..files {
        let path = folder.path().join(format!("bones/{file}.ron"));
        fs::write(path, include_str!("../tests/fixtures/bones-1.ron")).unwrap();
    }
    let read = || bones::read_pool(&Home::at(folder.path()), &CONTENT, 0);
    assert!(read().1.is_empty() && read().0.0.len() > CONTENT.heroes.ids().count());
    best(|| timed(read))
}

/// Plays 100,000 turns, saving as a player's game does.
fn long_run() {
    let folder = TempDir::new().unwrap();
    let mut run = LongRun::begin(&Storage::Everything(Home::at(folder.path())));
    let (early, late) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    for turn in (10_000..=100_000).step_by(10_000) {
        run.play_until(turn);
        assert!(session::save_now(run.app.world_mut()));
        let deepest = run.app.world().resource::<Run>().deepest;
        println!(
            "turn {turn:>6}, deepest floor {deepest:>2}: {}",
            memory("VmRSS")
        );
        let copy = if turn == 10_000 { &early } else { &late };
        fs::create_dir_all(copy.path().join("saves")).unwrap();
        for save in fs::read_dir(folder.path().join("saves")).unwrap().flatten() {
            fs::copy(
                save.path(),
                copy.path().join("saves").join(save.file_name()),
            )
            .unwrap();
        }
    }
    compare(
        "a save, 10,000 and 100,000 turns",
        load(&early),
        load(&late),
    );
}

fn load(folder: &TempDir) -> Duration {
    let home = Home::at(folder.path());
    let id = SaveSlot::ids(&home).remove(0);
    best(|| {
        let mut app = app();
        timed(|| session::resume(app.world_mut(), &home, &id).unwrap())
    })
}

/// A figure from Linux's account of this process.
fn memory(field: &str) -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let figure = status.lines().find_map(|line| line.strip_prefix(field));
    figure.map_or("unknown", |it| it[1..].trim()).into()
}
