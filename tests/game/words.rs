//! The game's own words, and how a newcomer finds out what they mean.

use bevy::{
    prelude::{
        KeyCode::{Enter, Escape, F3},
        *,
    },
    ui::UiGlobalTransform,
};
use sourcebound::prelude::*;
use strum::VariantArray;
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

const CHANNELER: &str = r#"map: ["@.."], player: (spells: ["shock"])"#;

fn meaning_of(id: &str) -> &'static str {
    let terms = &FILES.assets.guide.terms;
    terms
        .get(terms.find(id).unwrap())
        .unwrap()
        .meaning
        .split('{')
        .next()
        .unwrap()
}

#[test]
fn the_help_finds_every_term_skill_condition_god_and_faction() {
    let puzzles = [
        "saidar",
        "saidin",
        "angreal",
        "ter'angreal",
        "a'dam",
        "gods",
        "capacity",
        "taint",
        "warder",
        "trolloc",
        "edged",
        "stedding",
        "forsaken",
        "ajah",
        "mashadar",
        "Sting (a spell)",
        "Blood Tithe (a talent)",
        "Lone Wolf (a knack)",
    ];
    let words = (puzzles.into_iter().map(str::to_owned))
        .chain(FILES.assets.guide.terms.values().map(|it| it.title.clone()))
        .chain(Skill::VARIANTS.iter().map(|it| {
            serde_json::to_value(it)
                .unwrap()
                .as_str()
                .unwrap()
                .replace('_', " ")
        }))
        .chain(CONTENT.statuses.values().map(|it| it.name.clone()))
        .chain(CONTENT.properties.values().map(|it| it.name.clone()))
        .chain(CONTENT.gods.values().map(|it| it.name.clone()))
        .chain(CONTENT.factions.values().map(|it| it.name.clone()));
    let mut screen = Screen::scene(CHANNELER);
    screen.type_in("?");
    for word in words {
        word.chars()
            .for_each(|it| _ = screen.send_key(KeyCode::IntlRo, Some(it)));
        let text = screen.settle().text();
        assert!(
            text.contains(&format!("Search: {word}")) && !text.contains("▏ 0 found"),
            "{word}"
        );
        word.chars()
            .for_each(|_| _ = screen.send_key(KeyCode::Backspace, None));
    }
}

#[test]
fn a_key_explains_the_words_of_the_screen_or_of_the_open_page_and_no_others() {
    let mut screen = Screen::scene(CHANNELER);
    screen
        .press(&[F3])
        .type_in("saidar")
        .assert_shows(meaning_of("saidar"));
    screen
        .press(&[Escape, F3])
        .type_in("myrddraal")
        .assert_shows("0 found");
    screen
        .press(&[Escape])
        .type_in("O")
        .press(&[F3])
        .type_in("saidar")
        .assert_shows("0 found");
    assert_eq!(screen.press(&[Escape]).get("page"), "Options");
}

#[test]
fn pointing_at_a_term_explains_it_and_pointing_at_the_plain_word_beside_it_does_not() {
    let mut screen = Screen::scene(CHANNELER);
    let world = screen.app.world_mut();
    let mut texts = world.query::<(&Text, &ComputedNode, &UiGlobalTransform)>();
    let (_, node, place) = texts
        .iter(world)
        .find(|it| it.0.0 == "Saidar, not held")
        .unwrap();
    let (middle, across) = (place.translation, Vec2::X * node.size().x);
    screen
        .point_to(middle - 0.4 * across)
        .assert_shows(meaning_of("saidar"));
    assert!(
        !screen
            .point_to(middle + 0.05 * across)
            .text()
            .contains(meaning_of("saidar"))
    );
}

#[test]
fn a_mod_can_add_a_term() {
    let files = folder(&[(
        "assets/guide.ron",
        r#"(terms: {"gleeman": (title: "Gleeman", meaning: "A wandering teller of tales.")})"#,
    )]);
    let mut screen = Screen::scene_from(
        Sources::built_in().with_mod(files.path()),
        r#"map: ["@"], player: (name: "Gleeman")"#,
    );
    screen
        .press(&[F3])
        .type_in("glee")
        .assert_shows("A wandering teller of tales.");
}

#[test]
fn a_run_opens_by_saying_who_you_are_and_one_key_skips_that() {
    for key in [Enter, Escape] {
        let home = TempDir::new().unwrap();
        let mut screen = Screen::title(home.path());
        screen.press(&[Enter]).type_in("{calling}").press(&[Enter]);
        screen
            .assert_shows("{calling}")
            .assert_shows("Westlander Tower Accepted")
            .assert_shows("Source");
        assert!(screen.press(&[key]).get("page").is_null());
    }
}

#[test]
fn the_words_of_the_messages_are_explained_too() {
    let mut screen = Screen::scene(
        r#"map: ["@a"], creatures: {'a': (kind: "trolloc", hp_percent: 1, status: [Asleep])}, player: (level: 27, strength: 99), actions: [Move(East)]"#,
    );
    assert!(!screen.text().contains("Trolloc"));
    screen
        .press(&[F3])
        .type_in("trolloc")
        .assert_shows(meaning_of("trolloc"));
}

#[test]
fn an_everyday_word_is_a_term_only_where_it_stands_alone() {
    let is_listed = |name: &str, word: &str| {
        let mut screen = Screen::scene(&format!(r#"map: ["@"], player: (name: "{name}")"#));
        !screen
            .press(&[F3])
            .type_in(word)
            .text()
            .contains(" 0 found")
    };
    let names = [
        "Keen",
        "Ann, who is keen",
        "Ann of the keen eye",
        "Keen Ann",
    ];
    assert_eq!(
        names.map(|it| is_listed(it, "keen")),
        [true, true, false, false]
    );
}

#[test]
fn a_name_in_capitals_is_not_the_same_words_in_small_letters() {
    let is_listed = |name: &str| {
        let mut screen = Screen::scene(&format!(r#"map: ["@"], player: (name: "{name}")"#));
        !screen
            .press(&[F3])
            .type_in("to me")
            .text()
            .contains(" 0 found")
    };
    assert_eq!(["Ann To Me", "Ann to me"].map(is_listed), [true, false]);
}

#[test]
fn a_term_is_listed_by_the_word_that_is_on_the_screen() {
    let mut screen = Screen::scene(r#"map: ["@"], player: (name: "Link")"#);
    assert!(screen.press(&[F3]).button("Circle").is_none());
    screen.type_in("link").assert_shows(meaning_of("circle"));
}

#[test]
fn a_term_is_listed_once_with_every_sense_of_its_words() {
    let mut screen = Screen::scene(r#"map: ["@"], player: (name: "blinks, of Blink link linked")"#);
    screen.press(&[F3]).type_in("blin").assert_shows(" 1 found");
    screen
        .assert_shows(meaning_of("blink"))
        .assert_shows("Blink (a spell)");
    let text = screen.press(&[Escape, F3]).text();
    assert!(text.contains("Link") && !text.contains("Linked"), "{text}");
}

#[test]
fn the_power_is_the_one_power_and_not_the_power_of_a_spell() {
    let mut screen = Screen::scene(r#"map: ["@"], player: (name: "Ann of the Power")"#);
    let text = screen.press(&[F3]).text();
    assert!(
        text.contains("The One Power") && !text.contains("Spell power"),
        "{text}"
    );
}

#[test]
fn every_number_that_gear_or_a_condition_can_change_is_a_term() {
    let terms = &FILES.assets.guide.terms;
    let forms = terms
        .values()
        .flat_map(|it| [&it.title].into_iter().chain(&it.also).chain(&it.labels));
    let forms = Vec::from_iter(forms.map(|it| it.to_lowercase()));
    let mut unexplained = Vec::from_iter(
        sourcebound::internals::Stat::VARIANTS
            .iter()
            .map(|it| it.words(CONTENT.language())),
    );
    unexplained.retain(|words| {
        !forms
            .iter()
            .any(|it| it == words || (it == "resist" && words.starts_with("resist ")))
    });
    assert_eq!(unexplained, [""; 0]);
}

#[test]
fn every_people_is_a_term() {
    let terms = &FILES.assets.guide.terms;
    for people in CONTENT.species.values() {
        let is_its_term = |title: &str| title.eq_ignore_ascii_case(&people.name);
        assert!(
            terms.values().any(|it| is_its_term(&it.title)),
            "{}",
            people.name
        );
    }
}
