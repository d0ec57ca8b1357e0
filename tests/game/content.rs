//! The game's own data, and the checks that span its files.

use sourcebound::prelude::*;

use crate::support::*;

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
    assert!(CONTENT.backgrounds.ids().count() >= 3 && CONTENT.species.ids().count() == 8);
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
fn content_that_could_not_be_played_is_refused() {
    let cases = [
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
