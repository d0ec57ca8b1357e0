//! No scrambling of a file or a typed action makes its reader panic, or print what is not text.

use std::fs;

use rand::{Rng, RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{
    combining::zipped,
    released,
    saves::{resume_under, save_file, storage},
    support::*,
};

const DEBRIS: [&str; 32] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "\n",
    "\r",
    "\t",
    "//",
    "/*",
    "*/",
    "r#\"",
    "#![",
    "-",
    "99999999999999999999",
    "é",
    "“",
    "\u{301}",
    "\u{1b}",
    "\0",
    "小",
    "Remove",
    "Replace(",
    "Some(",
    "None",
    "0",
];

fn scrambled(text: &str, rng: &mut impl Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..5) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + [0, 1, 4, 40, 9_999].choose(rng).unwrap());
        let new = match rng.random_range(0..4) {
            0 => String::new(),
            1 => text[start..end].repeat(2),
            _ => DEBRIS.choose(rng).unwrap().to_string(),
        };
        text.replace_range(start..end, &new);
    }
    text
}

/// Half of the damage falls on the end, where a zip has its index.
fn scrambled_zip(bytes: &[u8], rng: &mut impl Rng) -> Vec<u8> {
    let mut bytes = bytes.to_owned();
    for _ in 0..rng.random_range(1..5) {
        let first = if rng.random() {
            bytes.len().saturating_sub(300)
        } else {
            0
        };
        let start = rng.random_range(first..=bytes.len());
        let end = bytes
            .len()
            .min(start + [0, 1, 2, 4, 8].choose(rng).unwrap());
        let byte = *[0, 0xff, rng.random()].choose(rng).unwrap();
        match rng.random_range(0..8) {
            0 => drop(bytes.drain(start..end)),
            _ => bytes[start..end].fill(byte),
        }
    }
    bytes
}

fn scramble(path: &str, times: u64, read: impl FnMut(&str) -> Option<String>) {
    scramble_text(
        &fs::read_to_string(repository().join(path)).unwrap(),
        times,
        read,
    );
}

fn scramble_text(text: &str, times: u64, mut read: impl FnMut(&str) -> Option<String>) {
    try_scramblings(times, |rng| read(&scrambled(text, rng)));
}

/// `read` makes one scrambling, and returns what its reader says is wrong, if anything.
fn try_scramblings(times: u64, mut read: impl FnMut(&mut Xoshiro256PlusPlus) -> Option<String>) {
    let (times, mut rng) = (times * effort("FUZZ", 1), Stream::Runs.generator(0, &[]));
    let complaints: Vec<_> = (0..times).filter_map(|_| read(&mut rng)).collect();
    assert!(
        (times / 2..times).contains(&(complaints.len() as u64)),
        "{} of {times} were refused",
        complaints.len()
    );
    for complaint in complaints {
        assert!(
            !complaint.is_empty()
                && !complaint.contains(|c: char| c.is_control() && !"\n\t".contains(c)),
            "{complaint:?}"
        );
    }
}

#[test]
fn a_scrambled_scenario_is_refused_or_plays() {
    let mut game = Game::with(CONTENT.clone());
    for path in [
        "assets/tutorial/03_bars.ron",
        "assets/title.ron",
        "tests/scenarios/many_senses.ron",
    ] {
        scramble(path, 1_500, |text| {
            let played = Scenario::parse(text, &CONTENT).map(|scene| {
                scene.stage(game.world(), 0);
                game.act(Action::Wait);
                // A scenario's stated mana stands, even past the pool.
                let flaw = audit(game.world()).err();
                let flaw = flaw.filter(|it| !it.ends_with("holds mana outside its pool"));
                assert_eq!(flaw, None, "{text}");
            });
            played.err().map(|faults| faults.to_string())
        });
    }
}

#[test]
fn scrambled_bones_are_passed_over_or_read() {
    scramble("tests/fixtures/bones-1.ron", 1_000, |text| {
        let home = folder(&[("bones/a.ron", text)]);
        bones::read_pool(&Home::at(home.path()), &CONTENT, 0)
            .1
            .first()
            .map(ToString::to_string)
    });
}

#[test]
fn a_scrambled_mod_is_refused_or_loads() {
    for file in ["monsters", "vaults"] {
        let path = format!("data/{file}.ron");
        scramble(&format!("docs/example-mod/{path}"), 40, |text| {
            let patch = folder(&[(&*path, text)]);
            let sources = Sources::built_in()
                .with_mod(repository().join("docs/example-mod"))
                .with_mod(patch.path());
            Content::load(&sources)
                .err()
                .map(|faults| faults.to_string())
        });
    }
}

#[test]
fn a_scrambled_zip_of_a_mod_is_refused_or_loads_what_was_zipped() {
    let sound = zipped(&[("data/monsters.ron", br#"{"wolf": (health: 77)}"#)]);
    let wolf = CONTENT.monsters.find("wolf").unwrap();
    try_scramblings(40, |rng| {
        let here = folder(&[("tough.zip", scrambled_zip(&sound, rng))]);
        let loaded = Content::load(&Sources::built_in().with_mod(here.path().join("tough.zip")));
        // Under a scrambled name, the file is not the monsters'.
        let health = loaded.as_ref().map_or(77, |it| it[wolf].health);
        assert!([77, CONTENT[wolf].health].contains(&health), "{health}");
        loaded.err().map(|faults| faults.to_string())
    });
}

#[test]
fn a_scrambled_zip_of_a_home_is_merged_or_changes_nothing() {
    let stick = TempDir::new().unwrap();
    let file = stick.path().join("home.zip");
    moving::pack(&Home::at(released::home("after-a-death").path()), &file).unwrap();
    let sound = fs::read(&file).unwrap();
    try_scramblings(100, |rng| {
        fs::write(&file, scrambled_zip(&sound, rng)).unwrap();
        let ours = TempDir::new().unwrap();
        let fault = moving::merge(&Home::at(ours.path()), &file).err();
        assert_eq!(
            crate::moving::contents(ours.path()).is_empty(),
            fault.is_some(),
            "{fault:?}"
        );
        fault.map(|it| it.to_string())
    });
}

#[test]
fn a_scrambled_journal_is_refused_or_leads_to_a_sound_game() {
    let home = TempDir::new().unwrap();
    scene(r#"map: ["@..a"], creatures: {'a': (kind: "training_dummy")}, actions: [Move(East), Wait(2), Move(East), Attack(East)]"#)
        .again(1, &storage(&home));
    let save = save_file(&home);
    let journal = fs::read_to_string(save.with_extension("journal")).unwrap();
    let name = format!("saves/{}", save.file_stem().unwrap().display());
    let save = fs::read_to_string(save).unwrap();
    scramble_text(journal.trim_end_matches(' '), 60, |text| {
        let home = folder(&[
            (&format!("{name}.json"), &*save),
            (&format!("{name}.journal"), text),
        ]);
        match resume_under(&CONTENT, &home) {
            Ok(mut game) => {
                assert_eq!(audit(game.act(Action::Wait).world()), Ok(()), "{text}");
                game.warnings().pop()
            }
            Err(faults) => Some(faults.to_string()),
        }
    });
}

#[test]
fn a_scrambled_line_of_json_play_is_refused_or_obeyed() {
    for line in [
        "Move(East)",
        r#"CastAt("magic_dart", (4, 2))"#,
        r#"Use("healing_salve")"#,
    ] {
        let mut game = new_game(1, "tower_accepted", &Storage::Nothing);
        let (letters, mut reader) = (
            typed::Letters::new(game.world()),
            typed::LineReader::default(),
        );
        scramble_text(line, 200, |line| {
            let answer = reader.obey(game.world(), &letters, line);
            assert_eq!(audit(game.world()), Ok(()), "{line}");
            answer.err()
        });
    }
}

#[test]
fn a_field_with_no_value_before_a_misspelt_one_is_refused() {
    let faults = Scenario::parse("(map: [\"@\"], depth: \nelligence: 22)", &CONTENT).unwrap_err();
    assert!(faults.to_string().starts_with("scenario:"), "{faults}");
}
