//! Loading data, laying mods over it, and the errors for what is wrong.

use sourcebound::prelude::*;

use crate::support::*;

const IMP: &str = r##"{
    "imp": (name: "imp", description: "", look: ("monsters/bat", "#ff0000"), level: 1, health: 7),
}"##;

fn error(file: &str, text: &str) -> String {
    modded(&[(file, text)]).unwrap_err().to_string()
}

#[test]
fn the_built_in_copy_is_the_data_folder() {
    assert_eq!(
        Content::load(&Sources::installed()).unwrap().fingerprint,
        CONTENT.fingerprint
    );
}

#[test]
fn there_is_enough_of_everything_and_all_of_it_can_be_met() {
    assert!(CONTENT.spells.ids().count() >= 8);
    assert!(CONTENT.backgrounds.ids().count() >= 3 && CONTENT.species.ids().count() == 7);
    let dropped: Vec<_> = CONTENT
        .monsters
        .values()
        .flat_map(|it| &it.drops)
        .flat_map(|it| &it.always)
        .collect();
    // Whatever a faction, a quest, a speaker, a vault or the campaign's own rules name.
    let files = ["factions", "quests", "dialogue", "vaults", "campaign"].map(|name| {
        std::fs::read_to_string(repository().join(format!("data/{name}.ron"))).unwrap()
    });
    let gives = |id, file: &String| {
        ["Give(", "Item(", "books: [", "coin: ", "trinket: "]
            .iter()
            .any(|how| file.contains(&format!("{how}\"{id}\"")))
    };
    let is_given = |id| files.iter().any(|file| gives(id, file));
    for (id, item) in CONTENT.items.iter() {
        assert!(
            (1..=20).any(|depth| item.found.weight_at(depth) > 0)
                || dropped.contains(&&id)
                || is_given(id),
            "{id}"
        );
    }
}

#[test]
fn a_mod_adds_and_replaces_entries_by_id() {
    let content = modded(&[(
        "data/monsters.ron",
        &IMP.replace("\n}", &IMP[1..].replace("imp", "wolf")),
    )])
    .unwrap();
    let mut game = Game::with(content).scene(r#"map: ["@abc"], creatures: {'a': (kind: "imp"), 'b': (kind: "wolf"), 'c': (kind: "trolloc")}"#);
    assert_eq!(
        ['a', 'b', 'c'].map(|letter| game.of::<Health>(letter).max()),
        [7, 7, 32]
    );
}

#[test]
fn a_fault_names_its_file_its_line_and_its_cause() {
    let cases = [
        (IMP.replace("health", "helth"), r#"did you mean "health"?"#),
        (IMP.replace("health: 7", "health: 0"), "0 is out of range"),
        (
            IMP.replace("monsters/bat", "monsters/bta"),
            r#"no sprite "monsters/bta"; did you mean "monsters/bat"?"#,
        ),
        (IMP.replace("#ff0000", "red"), "not a colour"),
        (
            IMP.replace("level: 1", r#"level: 1, group: "3d0""#),
            "not a roll",
        ),
        (
            IMP.replace("level: 1", r#"level: 1, immune: ["poisned"]"#),
            r#"no status "poisned""#,
        ),
        (IMP.replace("level: 1,", "level: 1"), "Expected comma"),
        (IMP.replace("),\n", r#"), "imp": (),"#), "defined twice"),
    ];
    for (text, cause) in cases {
        let message = error("data/monsters.ron", &text);
        assert!(
            message.contains("monsters.ron:2:") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn content_that_could_not_be_played_is_refused() {
    let cases = [
        (
            "data/regions.ron",
            "last_depth: 20",
            "last_depth: 21",
            "no monster lives on depth 21",
        ),
        (
            "data/regions.ron",
            r#"door: "closed_door""#,
            r#"door: "wall""#,
            "its door must open",
        ),
        (
            "data/rules.ron",
            "certain_from: 45",
            "certain_from: 8",
            "must rise in that order",
        ),
        (
            "data/spells.ron",
            "Blink(range: 7)",
            r#"Heal("5")"#,
            "blink: nobody heals themselves",
        ),
        (
            "data/spells.ron",
            r#"schools: ["conjurations"]"#,
            "schools: []",
            "at least one school",
        ),
    ];
    for (file, from, to, cause) in cases {
        let message = error(file, &edited(file, from, to));
        assert!(
            message.contains(&file[5..]) || cause.contains("depth"),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn files_load_the_same_however_an_editor_saved_them() {
    let windows = format!("\u{feff}{}", IMP.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let load = |bytes: &[u8]| {
        Content::load(&Sources::built_in().with_mod(folder(&[("data/monsters.ron", bytes)]).path()))
    };
    let plain = load(IMP.as_bytes()).unwrap().fingerprint;
    assert_eq!(
        [windows.as_bytes(), &utf16].map(|bytes| load(bytes).unwrap().fingerprint),
        [plain; 2]
    );
    assert!(
        load(b"// caf\xe9\n{}")
            .unwrap_err()
            .to_string()
            .contains("not UTF-8")
    );
}
