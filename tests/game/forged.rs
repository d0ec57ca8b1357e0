//! A save or a replay with any one part changed, and its checksum made good, is refused or plays.

use std::{
    collections::BTreeMap,
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::support::*;

const SAVE: Format = Format {
    name: "Sourcebound save",
    migrations: &[],
    checksummed: true,
};
const REPLAY: Format = Format {
    name: "Sourcebound replay",
    migrations: &[],
    checksummed: false,
};

/// Between them, they have nearly every saved component.
const SCENES: [&str; 4] = [
    r#"map: ["@..a..b>", "..!..c.g", "........"], depth: 5, campaign: true, items: {'!': "firepot"},
    player: (level: 20, intelligence: 25, sex: Male, taint: 40, mana: 9, gold: 50, skills: {"spellcasting": 15, "poison": 12},
        spells: ["magic_dart", "poisonous_cloud"], items: ["andilay_tea", "tome_of_destruction"], status: [Stunned]),
    creatures: {'a': (kind: "trolloc"), 'b': (kind: "wolf", status: [Asleep]), 'c': (kind: "cutpurse"), 'g': ()},
    ghosts: {'g': Bones(life: (name: "Oskar", sex: Male, species: "westlander", realm: "air", level: 5, depth: 3, manner: Caster, killer: "a wolf"))},
    actions: [Cast("poisonous_cloud", 'b'), Wait(1)]"#,
    r#"map: ["@.a", "..."], depth: 2, player: (shield: (held: 1, tied: 1), blocked: true, standing: Untrained, level: 9),
    creatures: {'a': (kind: "skeleton")}, actions: [Wait(1)]"#,
    r#"map: ["@+,,,,"], depth: 3, player: (items: ["stone_dream_ring"]), actions: [Use("stone_dream_ring"), Bot(5)]"#,
    r#"map: ["@<"], depth: 1, campaign: true, player: (gold: 900, level: 9), actions: [Move(East), Ascend, Bot(60)]"#,
];

/// The pointer to every part, grouped by the names on the way to it, so that a long list is no
/// likelier to be chosen than one number.
fn parts(value: &Value, pointer: &str, shape: &str, found: &mut BTreeMap<String, Vec<String>>) {
    found.entry(shape.into()).or_default().push(pointer.into());
    for (key, part) in value.as_object().into_iter().flatten() {
        let (pointer, shape) = (format!("{pointer}/{key}"), format!("{shape}/{key}"));
        parts(part, &pointer, &shape, found);
    }
    for (index, part) in value.as_array().into_iter().flatten().enumerate() {
        parts(
            part,
            &format!("{pointer}/{index}"),
            &format!("{shape}/*"),
            found,
        );
    }
}

/// Something else of the same type, which has the best chance of being read.
fn other_than(part: &Value, dice: &mut impl Rng) -> Value {
    let mut part = part.clone();
    match &mut part {
        Value::Number(number) => {
            let near = number.as_i64().unwrap_or(0);
            let numbers = [
                -1,
                0,
                1,
                100,
                255,
                1_000,
                20_000,
                -32_768,
                32_767,
                100_000,
                10_000_000,
                -10_000_000,
                1 << 30,
                2_000_000_000,
                i32::MAX.into(),
                i32::MIN.into(),
                u32::MAX.into(),
                1 << 50,
                i64::MAX,
                near.wrapping_add(1),
                near.wrapping_neg(),
            ];
            return json!(numbers.choose(dice));
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) => {
            let ids = [
                CONTENT.monsters.ids().choose_stable(dice).unwrap().as_str(),
                CONTENT.items.ids().choose_stable(dice).unwrap().as_str(),
                CONTENT.terrain.ids().choose_stable(dice).unwrap().as_str(),
                CONTENT.spells.ids().choose_stable(dice).unwrap().as_str(),
                CONTENT.statuses.ids().choose_stable(dice).unwrap().as_str(),
                "",
                "../\u{1b}é",
            ];
            *text = ids.choose(dice).unwrap().to_string();
        }
        Value::Array(list) if !list.is_empty() => {
            let index = dice.random_range(0..list.len());
            match dice.random_range(0..4) {
                0 => list.clear(),
                1 => drop(list.remove(index)),
                2 => list.push(list[index].clone()),
                _ => list.extend(vec![list[index].clone(); 20]),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().choose_stable(dice).unwrap().clone();
            fields.remove(&key);
        }
        _ => return json!([json!(0), json!(i64::MAX), json!([0]), json!({})].choose(dice)),
    }
    part
}

/// Has `play` try so many forgeries of a file, and fails with all that panicked. `play` says
/// whether the file opened.
fn forge(format: &Format, file: &Path, times: u64, play: impl Fn(&mut Game) -> bool) {
    let (body, mut found) = (format.open(file).unwrap().body, BTreeMap::new());
    parts(&body, "", "", &mut found);
    let (mut dice, mut game) = (Stream::Runs.generator(0, &[]), Game::with(CONTENT.clone()));
    let (times, mut opened, mut panics) = (times * effort("FUZZ", 1), 0, Vec::new());
    for _ in 0..times {
        let pointers = found.values().choose_stable(&mut dice).unwrap();
        let (pointer, mut forgery) = (pointers.choose(&mut dice).unwrap(), body.clone());
        let part = forgery.pointer_mut(pointer).unwrap();
        *part = other_than(part, &mut dice);
        let change = format!("{pointer} = {:.200}", part.to_string());
        println!("{change}");
        format
            .encode(fs::File::create(file).unwrap(), &forgery)
            .unwrap();
        game.world().insert_resource(CONTENT.clone());
        match catch_unwind(AssertUnwindSafe(|| play(&mut game))) {
            Ok(has_opened) => opened += u64::from(has_opened),
            Err(_) => {
                panics.push(change);
                game = Game::with(CONTENT.clone());
            }
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!((times / 10..times).contains(&opened), "{opened} of {times}");
}

/// A home with one run saved in it, and the run's file in one of its folders.
fn saved(fields: &str, folder: &str) -> (TempDir, PathBuf) {
    let home = TempDir::new().unwrap();
    let storage = Storage::Everything(Home::at(home.path()));
    assert!(session::save_now(scene(fields).again(0, &storage).world()));
    let (json, fallbacks): (Vec<_>, Vec<_>) = files_in(&home.path().join(folder))
        .into_iter()
        .partition(|path| path.extension().unwrap() == "json");
    fallbacks.iter().for_each(|it| fs::remove_file(it).unwrap());
    (home, json[0].clone())
}

fn resume(game: &mut Game, home: &TempDir, file: &Path) -> Result<(), Faults> {
    let id = file.file_stem().unwrap().to_str().unwrap();
    session::resume(game.world(), &Home::at(home.path()), id)?;
    // So that playing on writes nothing.
    game.world().remove_resource::<session::Session>();
    Ok(())
}

#[test]
fn a_forged_save_is_refused_or_plays() {
    for fields in SCENES {
        let (home, file) = saved(fields, "saves");
        forge(&SAVE, &file, 150, |game| {
            let has_opened = resume(game, &home, &file).is_ok();
            if has_opened {
                game.ask(|it| (source_summary(it), status_lines(it)));
                game.autoplay(&mut Bot::default(), 12).log();
            }
            has_opened
        });
    }
}

#[test]
fn a_forged_replay_is_refused_or_plays() {
    let (_home, scene_file) = saved(SCENES[0], "replays");
    let folder = TempDir::new().unwrap();
    let game_file = folder.path().join("replay.json");
    let mut game = new_game(3, "tower_accepted", &Storage::Nothing);
    game.leave_town().autoplay(&mut Bot::default(), 60);
    let recording = session::recording(game.world()).unwrap();
    recording.write(&game_file).unwrap();
    for file in [scene_file, game_file] {
        forge(&REPLAY, &file, 100, |game| {
            let Ok(mut playback) = Playback::read(&file, &CONTENT) else {
                return false;
            };
            let has_begun = playback.begin(game.world()).is_ok();
            while has_begun && playback.step(game.world()) {}
            has_begun
        });
    }
}

#[test]
fn a_save_that_play_could_not_have_made_is_refused_with_the_cause() {
    let (home, file) = saved(SCENES[0], "saves");
    let body = SAVE.open(&file).unwrap().body;
    let mut game = Game::with(CONTENT.clone());
    for (pointer, value, cause) in [
        ("players", json!([]), "it has 0 players"),
        ("players/0/position", json!([99, 0]), "off the map"),
        (
            "players/0/energy",
            json!(i32::MIN),
            "energy is out of range",
        ),
        ("players/0/health/max", json!(i32::MAX), "health is out"),
        ("clock/tick", json!(u64::MAX), "the clock is out of step"),
        ("rng/s", json!([0, 0, 0, 0]), "the dice never change"),
        ("run/floor", json!({"Dungeon": -1}), "a depth is out"),
        (
            "floor/scent",
            json!({"width": 1, "height": 1, "runs": [[1, 0]]}),
            "maps differ in size",
        ),
    ] {
        let mut forgery = body.clone();
        *forgery
            .pointer_mut(&format!("/state/live/{pointer}"))
            .unwrap() = value;
        SAVE.write(&file, &forgery).unwrap();
        let refusal = resume(&mut game, &home, &file).unwrap_err().to_string();
        assert!(
            refusal.contains(cause) && refusal.contains(file.to_str().unwrap()),
            "{refusal}"
        );
    }
}
