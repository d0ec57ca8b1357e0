//! Several mods at once: lists, `mod.ron`, clashes, zips and the mods screen.

use std::{
    fs,
    io::{Cursor, Write},
};

use bevy::prelude::KeyCode::{Enter, Escape};
use sourcebound::prelude::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{screen::Screen, support::*};

const MONSTERS: &str = "data/monsters.ron";

fn wolfs_powers(patches: &[&str]) -> Result<Vec<&'static str>, String> {
    let texts = Vec::from_iter(
        patches
            .iter()
            .map(|it| format!(r#"{{"wolf": (frequency: 10, powers: {it})}}"#)),
    );
    let content = layered(MONSTERS, &Vec::from_iter(texts.iter().map(String::as_str)))
        .map_err(|it| it.to_string())?;
    Ok(content[content.monster("wolf").unwrap()]
        .powers
        .iter()
        .map(|it| it.as_str())
        .collect())
}

#[test]
fn each_mod_adds_to_a_list_or_takes_from_it_and_keeps_what_the_others_did() {
    let (lunge, whirl, without) = (
        r#"Add(["lunge"])"#,
        r#"Add(["whirl"])"#,
        r#"Without(["lunge"])"#,
    );
    assert_eq!(wolfs_powers(&[lunge, whirl]).unwrap(), ["lunge", "whirl"]);
    assert_eq!(
        wolfs_powers(&[lunge, whirl, without, without]).unwrap(),
        ["whirl"]
    );
    assert_eq!(
        wolfs_powers(&[lunge, r#"Without(["lunge"], Add(["volley"]))"#]).unwrap(),
        ["volley"]
    );
    assert!(
        wolfs_powers(&[lunge, r#"Without(["lunje"])"#])
            .unwrap_err()
            .contains(r#"did you mean "lunge"?"#)
    );
    assert!(
        wolfs_powers(&[lunge, r#"Add("whirl")"#])
            .unwrap_err()
            .contains("takes a list")
    );
    let no_list = layered(MONSTERS, &[r#"{"wolf": (health: Add([1]))}"#]).unwrap_err();
    assert!(no_list.to_string().contains("only a list"), "{no_list}");
}

fn wolfs_health(sources: Sources) -> Result<i32, String> {
    let content = Content::load(&sources).map_err(|it| it.to_string())?;
    Ok(content[content.monster("wolf").unwrap()].health)
}

#[test]
fn a_mod_is_loaded_after_those_that_it_needs_and_is_refused_without_them() {
    let load = |first: &str, second: &str| {
        let here = folder(&[
            ("a/mod.ron", first),
            ("a/data/monsters.ron", r#"{"wolf": (health: 71)}"#),
            ("b/mod.ron", second),
            ("b/data/monsters.ron", r#"{"wolf": (health: 72)}"#),
        ]);
        wolfs_health(Sources::built_in().with_shelf(here.path().into()))
    };
    let base = r#"(id: "base", version: "1.2")"#;
    assert_eq!(load("()", base), Ok(72));
    for first in [
        r#"(needs: {"base": "^1"})"#,
        r#"(needs: {"base": "*"})"#,
        r#"(after: ["base", "absent"])"#,
    ] {
        assert_eq!(load(first, base), Ok(71));
    }
    for (first, second, cause) in [
        (
            r#"(needs: {"bass": "^1"})"#,
            base,
            r#"missing or switched off; did you mean "base"?"#,
        ),
        (
            r#"(needs: {"base": "^2"})"#,
            base,
            "but that is version 1.2.0",
        ),
        (r#"(needs: {"b": "^2"})"#, "()", "gives no version"),
        (r#"(needs: {"b": "*"})"#, r#"(after: ["a"])"#, "a → b → a"),
        (base, base, "keep one"),
        (r#"(version: "one")"#, base, "up to three numbers"),
    ] {
        let fault = load(first, second).unwrap_err();
        assert!(
            fault.contains(cause) && fault.contains("mod.ron:1:"),
            "{fault}"
        );
    }
}

#[test]
fn check_warns_where_one_mod_undoes_another_unless_it_says_that_it_follows_it() {
    let warns = |first: &str, second: &str, manifest: &str| {
        let [first, second] = [first, second].map(|it| format!(r#"{{"wolf": ({it})}}"#));
        let here = folder(&[
            ("a/data/monsters.ron", &*first),
            ("b/data/monsters.ron", &second),
            ("b/mod.ron", manifest),
        ]);
        let (status, _, errors) = run(&here, "check --mod a --mod b");
        assert_eq!(status, 0, "{errors}");
        errors
    };
    assert!(
        warns("health: 30", "health: 40", "()").contains(r#"the mod "a" changes wolf.health too"#)
    );
    assert!(warns("traits: Add([Evil])", "traits: [Animal]", "()").contains("wolf.traits"));
    assert!(
        warns(
            r#"blow: (dice: "9")"#,
            r#"blow: Replace((verb: "nips", dice: "1"))"#,
            "()"
        )
        .contains("wolf.blow")
    );
    assert_eq!(warns("health: 30", "health: 40", r#"(after: ["a"])"#), "");
    assert_eq!(
        warns(
            "health: 30, traits: Add([Evil])",
            "health: 30, level: 3, traits: Add([Swims])",
            "()"
        ),
        ""
    );
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const TOUGH: &[u8] = br#"{"wolf": (health: 77)}"#;

#[test]
fn a_zip_is_a_mod_and_so_is_one_with_an_extra_folder_at_its_top() {
    let from_a_mac = [
        ("tough/data/monsters.ron", TOUGH),
        ("__MACOSX/tough/data/._monsters.ron", b"\0"),
        ("read me.txt", b""),
    ];
    for file in [
        ("tough.zip", zipped(&[(MONSTERS, TOUGH)])),
        ("tough.ZIP", zipped(&from_a_mac)),
        ("tough.zip", zipped(&[(r"Data\Monsters.ron", TOUGH)])),
        ("tough/tough-1.0/data/monsters.ron", TOUGH.into()),
    ] {
        let (name, here) = (file.0, folder(&[file]));
        assert_eq!(
            wolfs_health(Sources::built_in().with_shelf(here.path().into())),
            Ok(77),
            "{name}"
        );
    }
    let once = br#"{"wolf": (group: Remove)}"#;
    let unpacked = folder(&[
        ("a.zip", zipped(&[(MONSTERS, once)])),
        ("a/data/monsters.ron", once.into()),
    ]);
    assert_eq!(
        Content::load(&Sources::built_in().with_shelf(unpacked.path().into()))
            .unwrap()
            .mods,
        ["a"]
    );
}

#[test]
fn a_zip_keeps_to_the_limits_and_to_its_own_files() {
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked
        .add_symlink(MONSTERS, "../../outside.ron", SimpleFileOptions::default())
        .unwrap();
    for (bytes, cause) in [
        (
            zipped(&[(MONSTERS, &vec![b' '; 5 << 20])]),
            "larger than the limit of 4096 KiB",
        ),
        (zipped(&[("data/../../monsters.ron", TOUGH)]), "leads out"),
        (linked.finish().unwrap().into_inner(), "a link"),
        (zipped(&[("notes.txt", b"")]), "not a mod"),
        (
            zipped(&[(MONSTERS, TOUGH)])[..40].into(),
            "not a readable zip",
        ),
        (
            zipped(&[(MONSTERS, br#"{"wolf": (helth: 1)}"#)]),
            "a.zip/data/monsters.ron:1:11",
        ),
    ] {
        let here = folder(&[("a.zip", bytes)]);
        let fault =
            wolfs_health(Sources::built_in().with_mod(here.path().join("a.zip"))).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_game_opens_on_the_mods_screen_when_one_is_broken_and_it_can_be_switched_off_there() {
    let home = folder(&[
        (
            "mods/bad/data/monsters.ron",
            &br#"{"wolf": (helth: 3)}"#[..],
        ),
        (
            "mods/good/mod.ron",
            br#"(name: "Tough wolves", version: "2")"#,
        ),
        ("mods/good/data/monsters.ron", TOUGH),
    ]);
    let mods_in_use = |screen: &mut Screen| screen.app.world().resource::<Content>().mods.clone();
    let mut screen = Screen::title(home.path());
    screen
        .assert_shows("bad · 1 fault")
        .assert_shows("helth")
        .assert_shows("Tough wolves 2.0.0");
    assert_eq!(mods_in_use(&mut screen), [""; 0]);
    screen
        .press(&[Enter])
        .wait_until(|it| mods_in_use(it) == ["good"]);
    assert_eq!(screen.get("page"), "Mods");
    assert!(!screen.text().contains("fault"));
    assert_eq!(screen.press(&[Escape]).get("page"), "Title");
    assert!(fs::exists(home.path().join("mods/bad/data/monsters.ron")).unwrap());
    assert_eq!(Screen::title(home.path()).get("page"), "Title");
}

#[test]
fn taking_something_out_of_one_list_does_not_excuse_its_absence_from_another() {
    let both = r#"{"trolloc": (traits: Without([Evil])), "wolf": (traits: Without([Evil]))}"#;
    let error = layered(MONSTERS, &[both]).unwrap_err().to_string();
    assert_eq!(
        error.matches("there is no Evil in this list").count(),
        1,
        "{error}"
    );
}

#[test]
fn a_region_may_say_that_it_is_beside_nothing() {
    layered(
        "data/regions.ron",
        &[r#"{"sunken_halls": (beside: None, instead_of: None)}"#],
    )
    .unwrap_or_else(|it| panic!("{it}"));
}
