//! The game reads RON as the `ron` crate does, and a mod merges alike however it is spelt.

use std::collections::BTreeMap;

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde::Deserialize;
use sourcebound::{internals::*, prelude::*};

use crate::support::*;

#[derive(Debug, PartialEq, Deserialize)]
struct Sample {
    health: i32,
    byte: u8,
    name: String,
    letter: char,
    drops: Option<Part>,
    moves: Vec<Move>,
    wrapped: Wrapped,
    table: BTreeMap<String, (i64, bool)>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Part {
    chance: i32,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Wrapped(Vec<i32>);

#[derive(Debug, PartialEq, Deserialize)]
enum Move {
    Still,
    Holds(Part),
    To((i32, i32)),
    Pair(i32, char),
    Named { chance: i32 },
}

/// Writes a [`Sample`] in one of the ways that RON allows.
struct Writer {
    dice: Xoshiro256PlusPlus,
    extensions: Vec<&'static str>,
}

impl Writer {
    fn any(&mut self, options: &[&str]) -> String {
        options.choose(&mut self.dice).unwrap().to_string()
    }

    fn has(&self, extension: &str) -> bool {
        self.extensions.contains(&extension)
    }

    /// Tokens, with any kind of blank or comment between them.
    fn spaced<S: AsRef<str>>(&mut self, tokens: &[S]) -> String {
        let blanks = [
            "",
            "",
            " ",
            "\n",
            "\t",
            " // a, \"b\" ]\n",
            "/* ) /* \" */ */",
            "\u{85}",
            "\u{200e}",
            "\u{2028}",
        ];
        tokens
            .iter()
            .map(|it| it.as_ref().to_owned() + &self.any(&blanks))
            .collect()
    }

    fn listed(&mut self, open: &str, items: &[String], close: &str) -> String {
        let mut tokens = vec![open.to_owned()];
        tokens.extend(items.iter().flat_map(|it| [it.clone(), ",".into()]));
        if !items.is_empty() && self.dice.random() {
            tokens.pop();
        }
        tokens.push(close.into());
        self.spaced(&tokens)
    }

    fn number(&mut self, suffix: &str) -> String {
        let (it, sign) = (
            self.dice.random_range(0..250),
            if suffix == "u8" {
                self.any(&["", "+"])
            } else {
                self.any(&["", "+", "-"])
            },
        );
        let digits = self.any(&[
            &format!("{it}"),
            &format!("{it:#x}"),
            &format!("0x{it:X}"),
            &format!("{it:#b}"),
            &format!("{it:#o}"),
            &format!("0_{it}_"),
        ]);
        sign + &digits + &self.any(&["", suffix])
    }

    fn text(&mut self) -> String {
        self.any(&[
            r#""""#,
            r#""wolf""#,
            "\"two\n  lines\"",
            "\"one \\\n   line\"",
            r#""\"\\\n\t\x41\u{e9}""#,
            r#""// é /* 雪""#,
            r###"r##"a "# \"##"###,
            "r\"raw\nlines\"",
        ])
    }

    fn letter(&mut self) -> String {
        self.any(&[
            "'a'",
            "'雪'",
            r"'\''",
            "'''",
            "'\"'",
            r"'\\'",
            r"'\u{41}'",
            "')'",
            "'\n'",
        ])
    }

    fn word(&mut self, word: &str) -> String {
        self.any(&["", "", "r#"]) + word
    }

    fn field(&mut self, name: &str, value: String) -> String {
        let name = self.word(name);
        self.spaced(&[&name, ":", &value])
    }

    fn name(&mut self, name: &str) -> String {
        match self.has("explicit_struct_names") || self.dice.random() {
            true => self.word(name) + &self.spaced(&["", "("]),
            false => "(".into(),
        }
    }

    /// A [`Part`] inside a variant or a `Some`.
    fn part_in(&mut self, outer: &str) -> String {
        let chance = self.number("i32");
        let (fields, name) = ([self.field("chance", chance)], self.name("Part"));
        if outer.is_empty() {
            self.listed(&name, &fields, ")")
        } else if self.has("unwrap_variant_newtypes") {
            self.listed(&format!("{outer}("), &fields, ")")
        } else {
            let part = self.listed(&name, &fields, ")");
            self.listed(&format!("{outer}("), &[part], ")")
        }
    }

    fn a_move(&mut self) -> String {
        let (x, y) = (self.number("i32"), self.number("i32"));
        match self.dice.random_range(0..5) {
            0 => self.word("Still"),
            1 => self.part_in("Holds"),
            2 if self.has("unwrap_variant_newtypes") => self.listed("To(", &[x, y], ")"),
            2 => self.listed("To((", &[x, y], "))"),
            3 => {
                let letter = self.letter();
                self.listed("Pair (", &[x, letter], ")")
            }
            _ => {
                let field = self.field("chance", x);
                self.listed("Named(", &[field], ")")
            }
        }
    }

    fn document(&mut self) -> String {
        let mut head = self.spaced(&[""]);
        for extensions in self.extensions.clone().chunks(self.dice.random_range(1..3)) {
            let list = self.listed(
                "(",
                &Vec::from_iter(extensions.iter().map(|it| it.to_string())),
                ")",
            );
            head += &self.spaced(&["#", "!", "[", "enable", &list, "]"]);
        }
        head += &self.any(&["", "", "#![type = \"a]b\"] "]);
        let drops = match self.dice.random_range(0..3) {
            0 => "None".into(),
            1 if self.has("implicit_some") => self.part_in(""),
            _ => self.part_in("Some"),
        };
        let moves = Vec::from_iter((0..self.dice.random_range(0..4)).map(|_| self.a_move()));
        let numbers = Vec::from_iter((0..self.dice.random_range(0..3)).map(|_| self.number("i32")));
        let (list, name) = (self.listed("[", &numbers, "]"), self.name("Wrapped"));
        let wrapped = if self.has("unwrap_newtypes") {
            list
        } else {
            self.listed(&name, &[list], ")")
        };
        let (key, pair) = (
            self.text(),
            [self.number("i64"), self.any(&["true", "false"])],
        );
        let pair = self.listed("(", &pair, ")");
        let (entry, byte) = (self.spaced(&[&key, ":", &pair]), self.number("u8"));
        let values = [
            ("health", self.number("i32")),
            ("byte", self.any(&[&byte, &byte, "b'a'", r"b'\x7f'"])),
            ("name", self.text()),
            ("letter", self.letter()),
            ("drops", drops),
            ("moves", self.listed("[", &moves, "]")),
            ("wrapped", wrapped),
            ("table", self.listed("{", &[entry], "}")),
        ];
        let (fields, name) = (
            values.map(|(name, value)| self.field(name, value)),
            self.name("Sample"),
        );
        head + &self.listed(&name, &fields, ")")
    }
}

#[test]
fn whatever_the_ron_crate_accepts_is_read_to_the_same_value() {
    let mut accepted = 0;
    for seed in 0..3_000 {
        let mut dice = Stream::Cosmetic.generator(seed, &[]);
        let mut extensions = vec![
            "implicit_some",
            "unwrap_newtypes",
            "unwrap_variant_newtypes",
            "explicit_struct_names",
        ];
        extensions.retain(|_| dice.random());
        let text = Writer { dice, extensions }.document();
        if let Ok(expected) = ron::from_str::<Sample>(&text) {
            let read = TextFile {
                name: "sample".into(),
                text: text.clone(),
            }
            .ron::<Sample>();
            assert_eq!(read.map_err(|it| it.to_string()), Ok(expected), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 2_500, "{accepted}");
}

fn patched(entry: &str) -> Result<String, String> {
    let content =
        modded(&[("data/monsters.ron", &format!("{{{entry}}}"))]).map_err(|it| it.to_string())?;
    let id = entry.split('"').nth(1).unwrap();
    Ok(format!("{:?}", content[content.monster(id).unwrap()]))
}

#[test]
fn a_mod_merges_alike_however_its_brackets_are_spelt() {
    let first = folder(&[(
        "data/monsters.ron",
        r#"{"wolf": (drops: Some((chance: 50, count: "3")))}"#,
    )]);
    for drops in [
        "(chance: 0)",
        "Some((chance: 0))",
        "Some(chance: 0)",
        "Drops(chance: 0)",
        "Some(Drops(chance: 0x0))",
    ] {
        let second = folder(&[(
            "data/monsters.ron",
            format!(r#"{{"wolf": Monster(drops: {drops})}}"#),
        )]);
        let content = Content::load(
            &Sources::built_in()
                .with_mod(first.path())
                .with_mod(second.path()),
        )
        .unwrap();
        let wolf = &content[content.monster("wolf").unwrap()];
        let merged = wolf.drops.as_ref().unwrap();
        assert_eq!(
            (merged.chance, merged.count.max(), wolf.name.as_str()),
            (0, 3, "wolf"),
            "{drops}"
        );
    }
    let usual = patched(r#""peddler": ()"#).unwrap();
    assert!(usual.contains("asks: 130"));
    for shop in [
        "Shop((asks: 200))",
        "Shop(asks: 200)",
        "Shop(Shop(asks: 200))",
        "Some(Shop((asks: 200)))",
        "(asks: 200)",
    ] {
        assert_eq!(
            patched(&format!(r#""peddler": (serves: {shop})"#)),
            Ok(usual.replace("asks: 130", "asks: 200")),
            "{shop}"
        );
    }
    let fields = r#"others: "1", asks: 100, pays: 1"#;
    for shop in [
        format!("Replace(Shop(({fields})))"),
        format!("Shop(Replace({fields}))"),
    ] {
        assert!(
            patched(&format!(r#""peddler": (serves: {shop})"#))
                .unwrap()
                .contains("staples: []"),
            "{shop}"
        );
    }
}

#[test]
fn a_slip_for_replace_is_refused_wherever_it_stands() {
    for entry in [
        r#""wolf": Replce(health: 3)"#,
        r#""wolf": Replce((health: 3))"#,
        r#""wolf": (blow: replace(dice: "1"))"#,
        r#""wolf": (traits: Replce([Evil]))"#,
        r#""wolf": (modifiers: Replce({Armour: 1}))"#,
        r##""wolf": (look: Replce("monsters/rat", "#ffffff"))"##,
    ] {
        assert!(
            patched(entry)
                .unwrap_err()
                .contains(r#"did you mean "Replace"?"#),
            "{entry}"
        );
    }
    assert!(patched(r#""wolf": M(health: 3)"#).is_err());
    assert!(
        patched(r#""wolf": Overwrite(health: 3)"#)
            .unwrap_err()
            .contains("Overwrite")
    );
}

#[test]
fn a_scenarios_own_definitions_are_held_to_a_mods_limits() {
    let refusal = |name: &str, powers: &str| {
        let monster = format!(
            r##"(name: "{name}", description: "", look: ("monsters/bat", "#ffffff"), level: 1, health: 9, immune: [{powers}])"##
        );
        Scenario::parse(
            &format!(r#"(map: ["@"], monsters: {{"z": {monster}}})"#),
            &CONTENT,
        )
        .unwrap_err()
        .to_string()
    };
    assert!(refusal(r"\u{1b}[2J", "").contains("control character"));
    assert!(refusal(&"x".repeat(2_001), "").contains("limit of 2000"));
    assert!(refusal("z", &r#""slowed","#.repeat(257)).contains("limit is 256"));
}

#[test]
fn an_expectation_must_name_a_real_event_and_every_documented_one_is_real() {
    let parse = |name: &str| {
        Scenario::parse(
            &format!(r#"(map: ["@"], expect: [Count("{name}", 0, 0)])"#),
            &CONTENT,
        )
    };
    assert!(
        parse("player.dide")
            .unwrap_err()
            .to_string()
            .contains(r#"did you mean "player.died"?"#)
    );
    assert!(
        [
            "cast.nope",
            "miscast.4",
            "quest.nope",
            "talent.nope",
            "sensed.smell"
        ]
        .iter()
        .all(|it| parse(it).is_err())
    );

    let manual = std::fs::read_to_string(repository().join("docs/command-line.md")).unwrap();
    let table = manual
        .split("| Events |")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let (mut family, mut checked) = ("", 0);
    for name in table
        .lines()
        .filter_map(|it| it.split('|').nth(1))
        .flat_map(|it| it.split('`').skip(1).step_by(2))
    {
        let (first, member) = name.split_once('.').unwrap();
        family = if first.is_empty() { family } else { first };
        if !member.starts_with(char::is_uppercase) {
            assert!(
                parse(&format!("{family}.{member}")).is_ok(),
                "{family}.{member}"
            );
            checked += 1;
        }
    }
    assert!(checked > 90, "{checked}");
}

#[test]
fn check_refuses_a_speaker_who_stands_nowhere_and_a_seal_that_cannot_be_mended() {
    let refusal = |path: &str, text: &str| modded(&[(path, text)]).unwrap_err().to_string();
    let without_captain = edited("data/town.ron", ".>.K,", ".>..,");
    assert!(
        refusal("data/town.ron", &without_captain).contains(r#""gate_captain" stands neither"#)
    );
    let hidden = [
        ("data/town.ron", without_captain.as_str()),
        (
            "data/vaults.ron",
            r#"{"post": (map: [".K."], legend: {'K': [Monster("gate_captain")]})}"#,
        ),
    ];
    assert!(
        modded(&hidden)
            .unwrap_err()
            .to_string()
            .contains("stands neither"),
        "its vault is never found"
    );
    assert!(
        refusal("data/campaign.ron", "(time: (seal_weakens_every: 2))")
            .contains("faster than it can be mended")
    );
    assert!(modded(&[("data/campaign.ron", "(time: (seal_weakens_every: 3))")]).is_ok());
}
