//! What `check` says of faulty files.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use sourcebound::{internals::reload::Installation, prelude::*};

use crate::support::*;

pub const IMP: &str = r##"{
    "imp": (
        name: "imp", description: "Rude.", look: ("monsters/bat", "#ff0000"),
        level: 1, health: 7,
    ),
}
"##;

pub fn load<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Result<Installation, Faults> {
    Installation::load(&Sources::built_in().with_mod(folder(files).path()))
}

/// Each as `file.ron:line:column: cause`.
pub fn faults<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<String> {
    let shorten = |line: &str| {
        let end = line.find(": ").unwrap();
        line[line[..end].rfind(['/', '\\']).map_or(0, |at| at + 1)..].to_owned()
    };
    let faults = load(files).unwrap_err();
    faults.to_string().lines().map(shorten).collect()
}

/// Asserts that there are just these faults, each as its place and a part of its cause.
#[track_caller]
pub fn assert_faults<B: AsRef<[u8]>>(files: &[(&str, B)], expected: &[(&str, &str)]) {
    let found = faults(files);
    for (place, cause) in expected {
        let is_it = |fault: &String| fault.starts_with(place) && fault.contains(cause);
        assert!(found.iter().any(is_it), "no {place} {cause} in {found:#?}");
    }
    assert_eq!(found.len(), expected.len(), "{found:#?}");
}

pub fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn one_pass_reports_every_kind_of_fault_and_nothing_that_only_follows_from_one() {
    let monsters = r##"{
    "imp": (
        name: "imp", description: "", look: ("monsters/bta", "#ff0000"),
        level: 0, helth: 7, traits: [Flyng], immune: ["poisned"],
    ),
    "gnome": (name: "gnome" level: 1),
    "sprite": (name: "sprite", description: "", look: ("monsters/bat", "#ffffff")),
    "wolf": (escorts: [("1", "imp"), ("1", "gnome")]),
    "wolf": (health: 3),
}"##;
    let vaults = r#"{
    "ragged": (map: [
        "...",
        "..",
        "...",
    ], lit: maybe),
    "sealed": (map: ["+####", ".#$##", "+####"], legend: {'$': [Gold]}),
}"#;
    let files: [(&str, Vec<u8>); 10] = [
        ("data/monsters.ron", monsters.into()),
        ("data/vaults.ron", vaults.into()),
        ("data/regions.ron", br#"{"forges": (rooms: []), "the_pit": (boss: Remove, last_depth: 21)}"#.into()),
        ("data/factions.ron", br#"{"wise_ones": (admits: [Sex(Male)]), "white_tower": (admits: [Sex(Female), Not(Species("aiel"))])}"#.into()),
        ("data/statuses.ron", br#"{"hasted": (then: ("hasted", "3"))}"#.into()),
        ("data/quests.ron", br#"{"the_seal": (when: [Said("waystones")])}"#.into()),
        ("data/dialogue.ron", br#"{"waystones": (when: [Done("the_seal")])}"#.into()),
        ("data/rules.ron", b"(source: (certain_from: 450))".into()),
        ("assets/keys.ron", b"(keys: {Rest: [Typed('o')]})".into()),
        ("assets/sprites/big.png", png(RgbaImage::new(32, 16))),
    ];
    assert_faults(
        &files,
        &[
            (
                "monsters.ron:3:46:",
                r#"no sprite "monsters/bta"; did you mean "monsters/bat"?"#,
            ),
            ("monsters.ron:4:16:", "0 is out of range: use 1 to 100"),
            (
                "monsters.ron:4:19:",
                r#"no field "helth"; did you mean "health"?"#,
            ),
            ("monsters.ron:4:38:", r#"did you mean "Flying"?"#),
            (
                "monsters.ron:4:55:",
                r#"no status "poisned"; did you mean "poisoned"?"#,
            ),
            ("monsters.ron:6:28:", "expected a comma"),
            ("monsters.ron:7:15:", r#""level" is missing"#),
            ("monsters.ron:7:15:", r#""health" is missing"#),
            ("monsters.ron:9:5:", "defined twice; the first is on line 8"),
            ("vaults.ron:4:9:", "ragged: row 2 is 2 wide"),
            ("vaults.ron:6:13:", "expected true or false"),
            ("vaults.ron:7:31:", "sealed"),
            ("regions.ron:1:13:", "it is empty"),
            ("regions.ron:1:51:", "no monster lives on depth 21"),
            ("species.ron:", "no faction admits Aiel women"),
            ("statuses.ron:1:13:", "a cycle"),
            ("quests.ron:1:2:", "the_seal → waystones → the_seal"),
            ("rules.ron:1:25:", "450 is out of range"),
            (
                "keys.ron:1:9:",
                "Typed('o') is bound to both Explore and Rest",
            ),
            ("big.png:", "32 × 16 pixels"),
        ],
    );
}

#[test]
fn a_slip_of_syntax_is_named_where_it_is_and_the_next_entry_is_still_read() {
    let next = r#"    "wolf": (health: 0),"#;
    for (from, to, place, cause) in [
        (r#""Rude.""#, "“Rude.”", "3:35", "curly quote"),
        (
            r#""Rude.", look: ("monsters/bat", "#,
            "\"Rude.”,\n",
            "3:41",
            "curly quote",
        ),
        ("health: 7", "health: 7,5", "4:29", "decimal comma"),
        ("health: 7", "health: 1,000", "4:29", "thousands separator"),
        (
            "health: 7",
            "health: 7.5",
            "4:27",
            "expected a whole number, but found 7.5",
        ),
        ("health: 7", "health: −7", "4:27", "a minus is written -"),
        (
            "health: 7",
            r#"health: "7""#,
            "4:27",
            "found text in quotes",
        ),
        ("health: 7", "health: 99999999999", "4:27", "out of range"),
        ("health: 7", "health = 7", "4:26", "expected a colon"),
        ("health: 7", r#""health": 7"#, "4:19", "takes no quotes"),
        (
            "health: 7",
            "health: 7, level: 2",
            "4:30",
            "level is defined twice",
        ),
        (r#""imp", d"#, "imp, d", "3:15", "text in double quotes"),
        (r#""imp", d"#, "'imp', d", "3:15", "double quotes"),
        ("monsters/bat", r"monsters\bat", "3:51", "a path takes /"),
        ("Rude.", r"\u{1b}[2J", "3:35", "control character"),
        ("    ),\n", "\n", "6:5", "the ( on line 2 not closed"),
        (
            "7,\n",
            "7]\n",
            "4:28",
            "expected ) to close what was opened on line 2",
        ),
    ] {
        let text = IMP
            .replace("\n}", &format!("\n{next}\n}}"))
            .replacen(from, to, 1);
        assert_faults(
            &[("data/monsters.ron", text)],
            &[
                (&format!("monsters.ron:{place}:"), cause),
                ("monsters.ron:", "0 is out of range"),
            ],
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_does_not_bury_its_fault_under_others() {
    let uses_imp = (
        "data/vaults.ron",
        &br#"{"den": (map: ["i"], legend: {'i': [Monster("imp")]})}"#[..],
    );
    let utf16: Vec<u8> = IMP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, place, cause) in [
        (
            &b"{\n  // caf\xe9\n}"[..],
            "monsters.ron:2:9:",
            "save it again as UTF-8",
        ),
        (&utf16, "monsters.ron:", "save it again as UTF-8"),
        (b"", "monsters.ron:", "it is empty"),
        (b"(imp: 1)", "monsters.ron:1:1:", "entries in { }"),
        (b"/* {}", "monsters.ron:1:1:", "never closed"),
    ] {
        assert_faults(&[("data/monsters.ron", bytes), uses_imp], &[(place, cause)]);
    }
    assert_faults(
        &[("data/spells.ron", "Replace({})")],
        &[("spells.ron:1:9:", "needs at least one spell")],
    );
}

#[test]
fn whatever_is_past_a_limit_is_refused() {
    let with = |field: String| IMP.replace("level: 1", &format!("level: 1, {field}"));
    let entries: String = (0..10_001)
        .map(|number| format!("\"m{number}\": (),\n"))
        .collect();
    for (text, cause) in [
        (" ".repeat((4 << 20) + 1), "limit of 4096 KiB"),
        ("[".repeat(100_000), "limit of 32"),
        (format!("{{\n{entries}}}"), "limit is 10000"),
        (with(r#"group: "21d6""#.into()), "up to 20d200+1000"),
        (
            with(r##"shines: (radius: 31, colour: "#ffffff")"##.into()),
            "use 0 to 30",
        ),
        (
            with(format!("traits: [{}]", "Evil,".repeat(257))),
            "limit is 256",
        ),
        (IMP.replace("Rude.", &"x".repeat(2_001)), "limit of 2000"),
        (
            with(format!(
                r#"blow: (verb: "", dice: "1", effects: [{}])"#,
                "Teleport,".repeat(13)
            )),
            "limit is 12",
        ),
    ] {
        assert_faults(&[("data/monsters.ron", text)], &[("monsters.ron", cause)]);
    }
    assert_faults(
        &[("data/regions.ron", r#"{"forges": (width: 201)}"#)],
        &[("regions.ron", "use 30 to 200")],
    );
    let many: String = (0..9_000)
        .map(|number| format!("\"m{number}\": (),\n"))
        .collect();
    assert_eq!(
        faults(&[("data/monsters.ron", format!("{{\n{many}}}"))]).len(),
        200
    );
}

#[cfg(unix)]
#[test]
fn a_mod_reads_nothing_outside_its_own_folder() {
    use std::os::unix::fs::symlink;
    for (link, target) in [
        ("data/monsters.ron", "private/monsters.ron"),
        ("assets", "private"),
        ("data/more", "private"),
    ] {
        let here = folder(&[
            ("private/monsters.ron", "a secret"),
            ("mod/data/items.ron", "{}"),
        ]);
        symlink(here.path().join(target), here.path().join("mod").join(link)).unwrap();
        let faults =
            Installation::load(&Sources::built_in().with_mod(here.path().join("mod"))).unwrap_err();
        assert!(
            faults.to_string().contains("leads out of its mod")
                && !format!("{faults:?}").contains("secret"),
            "{faults}"
        );
    }
    let here = folder(&[("drafts/imp.ron", IMP), ("data/items.ron", "{}")]);
    symlink("../drafts/imp.ron", here.path().join("data/monsters.ron")).unwrap();
    assert!(
        Content::load(&Sources::built_in().with_mod(here.path()))
            .unwrap()
            .monster("imp")
            .is_some()
    );
    assert_faults(
        &[(
            "data/monsters.ron",
            IMP.replace("monsters/bat", "../../../x"),
        )],
        &[("monsters.ron:3:", "no sprite")],
    );
}

#[test]
fn text_from_data_is_only_ever_text() {
    let name = "a#{}%s {actor} {x|y}";
    let patch =
        format!(r#"{{"wolf": (name: "{name}", blow: (verb: "{{target}}s", never_misses: true))}}"#);
    let mut game = Game::with(modded(&[("data/monsters.ron", &patch)]).unwrap())
        .scene(r#"map: ["@a"], creatures: {'a': (kind: "wolf", status: [Hunting])}, player: (level: 20), actions: [Wait(1)]"#);
    assert!(
        game.log().contains(&format!("The {name} {{target}}s you")),
        "{}",
        game.log()
    );
}

#[test]
fn what_could_never_work_is_refused() {
    for (path, text, cause) in [
        (
            "data/monsters.ron",
            r#"{"wolf": (found: (from: 5, to: 2))}"#,
            "no depths from 5 to 2",
        ),
        (
            "data/monsters.ron",
            r#"{"wolf": (drops: (sometimes: [(250, "sword")]))}"#,
            "at most 100",
        ),
        (
            "data/monsters.ron",
            r#"{"wolf": (name: " ")}"#,
            "needs a name",
        ),
        (
            "data/monsters.ron",
            r#"{wolf: (health: 3)}"#,
            "text in double quotes",
        ),
        (
            "data/monsters.ron",
            r#"{"wolf": (health=3)}"#,
            "expected a colon",
        ),
        (
            "data/monsters.ron",
            r#"{"wolff": (name: "big wolf")}"#,
            r#"did you mean "wolf"? If it is new, the field "description""#,
        ),
        (
            "data/quests.ron",
            r#"{"the_seal": (goals: [Level(28)])}"#,
            "can never be met",
        ),
        (
            "data/worlds.ron",
            r#"{"what_was": (admits: [Depth(21)])}"#,
            "can never be met",
        ),
        (
            "data/backgrounds.ron",
            r#"{"scout": (skills: {"blades": 28})}"#,
            "the most is 27",
        ),
        ("data/ghosts.ron", "(rises: (9, 1))", "more than certain"),
        (
            "assets/keys.ron",
            "(keys: {Rest: [Key(KeyO)]})",
            "both Explore and Rest",
        ),
    ] {
        assert_faults(&[(path, text)], &[(path.split('/').nth(1).unwrap(), cause)]);
    }
    let uneven = "{\"wolf\": (health: 5 level: 2),\n\t\"cellar_rat\": (helth: 3),\n}";
    assert_faults(
        &[
            ("data/monsters.ron", uneven),
            ("assets/title.ron", "(mpa: [])"),
        ],
        &[
            ("monsters.ron:1:", "comma"),
            ("monsters.ron:2:", "helth"),
            ("title.ron:1:", "mpa"),
        ],
    );
}
