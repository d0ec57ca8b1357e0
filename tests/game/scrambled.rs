//! No scrambling of a text file makes its reader panic, or print what is not text.

use std::fs;

use rand::{Rng, RngExt, seq::IndexedRandom};
use sourcebound::{internals::*, prelude::*};

use crate::support::*;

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

/// Gives the reader so many scramblings of a file. It returns what it says is wrong, if anything.
fn scramble(path: &str, times: u64, mut read: impl FnMut(&str) -> Option<String>) {
    let times = times * effort("FUZZ", 1);
    let (text, mut rng) = (
        fs::read_to_string(repository().join(path)).unwrap(),
        Stream::Runs.generator(0, &[]),
    );
    let complaints: Vec<_> = (0..times)
        .filter_map(|_| read(&scrambled(&text, &mut rng)))
        .collect();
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
fn a_field_with_no_value_before_a_misspelt_one_is_refused() {
    let faults = Scenario::parse("(map: [\"@\"], depth: \nelligence: 22)", &CONTENT).unwrap_err();
    assert!(faults.to_string().starts_with("scenario:"), "{faults}");
}
