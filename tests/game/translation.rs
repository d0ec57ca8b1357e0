//! Languages: every word comes from data, and a translation has its own grammar.

use std::{collections::BTreeMap, fs, path::Path};

use bevy::prelude::KeyCode::{ArrowDown, Enter, Escape, F3};
use itertools::Itertools;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

fn in_language(sources: Sources, id: &str) -> Result<Content, Faults> {
    Content::load(&sources.in_language(Some(id.into())))
}

fn german() -> Content {
    in_language(Sources::built_in(), "de").unwrap()
}

fn pairs_in(file: &Path) -> BTreeMap<String, String> {
    ron::from_str(&fs::read_to_string(file).unwrap()).unwrap()
}

/// A home with a mod that `translate` has begun, and the files of its texts.
fn begun_language() -> (TempDir, Vec<std::path::PathBuf>) {
    let home = TempDir::new().unwrap();
    assert_eq!(run(&home, "translate mods/xx --language xx").0, 0);
    let mut files = files_in(&home.path().join("mods/xx/assets/languages/xx"));
    files.retain(|it| !it.ends_with("grammar.ron"));
    (home, files)
}

/// In Cyrillic letters, but for the names of its slots.
fn disguised(text: &str) -> String {
    let shift = |part: &str| {
        String::from_iter(part.chars().map(|it| match it.is_ascii_alphabetic() {
            true => char::from_u32(it as u32 - 'A' as u32 + 'А' as u32).unwrap(),
            false => it,
        }))
    };
    let mut parts = text.split('{');
    let start = shift(parts.next().unwrap());
    parts.fold(start, |all, part| {
        let (slot, rest) = part.split_once('}').unwrap();
        let slot = match slot.split_once('#') {
            Some((name, forms)) => format!("{name}#{}", shift(forms)),
            None if slot.contains(['|', '/']) => shift(slot),
            None => slot.into(),
        };
        format!("{all}{{{slot}}}{}", shift(rest))
    })
}

fn pseudo_language() -> TempDir {
    let (home, files) = begun_language();
    for file in &files {
        let pairs = BTreeMap::from_iter(
            pairs_in(file)
                .into_keys()
                .map(|it| (it.clone(), disguised(&it))),
        );
        fs::write(file, ron::to_string(&pairs).unwrap()).unwrap();
    }
    fs::write(
        files[0].with_file_name("grammar.ron"),
        r#"(name: "Псевдо")"#,
    )
    .unwrap();
    home
}

fn assert_no_english(texts: &str, allowed: &[&str]) {
    let is_english = |word: &&str| word.len() > 1 && !allowed.contains(word);
    let lines = texts.lines().filter(|line| {
        line.split(|it: char| !it.is_ascii_alphabetic())
            .any(|it| is_english(&it))
    });
    assert_eq!(Vec::from_iter(lines.unique().take(20)), [""; 0]);
}

#[test]
fn a_pseudo_language_leaves_no_english_on_any_page() {
    let home = pseudo_language();
    let mut screen = Screen::title(home.path());
    screen.click("Options").click("Псевдо").press(&[Escape]);
    let mut seen = screen.text();
    let mut look_through = |screen: &mut Screen, keys: &str| {
        for key in keys.chars() {
            screen.type_in(&key.to_string());
            for _ in 0..4 {
                seen += &format!("\n{}", screen.text());
                screen.press(&[ArrowDown]);
            }
            screen.press(&[Escape]);
        }
    };
    look_through(&mut screen, "npbodm?");
    screen.type_in("nЯ").press(&[Enter, Enter]);
    assert_eq!(screen.get("screen"), "Playing");
    let keys: String = Order::all()
        .filter_map(|order| {
            let is_page = matches!(
                order,
                Order::Pack
                    | Order::Character
                    | Order::Skills
                    | Order::Knacks
                    | Order::Spells
                    | Order::Talents
                    | Order::Journal
                    | Order::Memorise
                    | Order::Pray
                    | Order::Bestiary
                    | Order::Messages
                    | Order::Hotbar
                    | Order::Look
                    | Order::Map
                    | Order::Find
                    | Order::Recall
            );
            let keymap = FILES
                .assets
                .keys
                .keymap(false, &Vec::new(), Language::english());
            keymap
                .bindings(order)
                .filter(|_| is_page)
                .find_map(|it| match it {
                    Binding::Typed(key) => Some(key),
                    Binding::Key(_) => None,
                })
        })
        .collect();
    assert!(keys.len() >= 14, "{keys}");
    look_through(&mut screen, &keys);
    seen += &screen.press(&[F3]).text();
    seen += &screen.press(&[Escape, Escape]).text();
    let folder = home.path().display().to_string();
    let without_paths = seen
        .lines()
        .filter(|it| !it.contains(&folder) && !it.contains('▏'))
        .join("\n");
    // Names are not translated, and "Maëlle" is two words to this test.
    let names = CONTENT
        .species
        .values()
        .flat_map(|it| it.names.of(Sex::Female))
        .flat_map(|it| it.split(|letter: char| !letter.is_ascii_alphabetic()));
    assert_no_english(
        &without_paths,
        &names.chain(["English", "Deutsch", "xx"]).collect_vec(),
    );
}

#[test]
fn a_pseudo_language_leaves_no_english_in_a_games_log_or_on_any_card() {
    let home = pseudo_language();
    let mut game = Game::with(
        in_language(
            Sources::built_in().with_mod(home.path().join("mods/xx")),
            "xx",
        )
        .unwrap(),
    );
    let origin = Origin {
        name: "Я".into(),
        ..origin("tower_accepted")
    };
    session::start(
        game.world(),
        1,
        session::Opening::Game(&origin),
        &Storage::Nothing,
    );
    let (mut bot, mut seen) = (Bot::default(), String::new());
    for _ in 0..30 {
        seen += &game.autoplay(&mut bot, 60).log();
        seen += &game.ask(|it| {
            let contacts = it
                .creatures
                .everyone()
                .into_iter()
                .map(|contact| contact_card(it, contact, Attack::Melee));
            let cells = it
                .floor
                .map
                .area()
                .cells()
                .filter_map(|cell| cell_card(it, cell, Attack::Melee));
            contacts.chain(cells).join("\n")
        });
    }
    seen += &game.ask(|it| {
        let content = &*it.content;
        let mut memory = MonsterMemory::default();
        for id in content.monsters.ids() {
            for fact in [Fact::Probed, Fact::Blow, Fact::BlowStrength]
                .into_iter()
                .chain(
                    content[id]
                        .powers
                        .iter()
                        .map(|&it| Fact::Power(it.to_string())),
                )
            {
                memory.entry(id).learn(fact);
            }
        }
        (content
            .items
            .ids()
            .map(|id| item_card(it, Item::plain(id, 1))))
        .chain(content.spells.ids().map(|id| spell_card(it, id)))
        .chain(content.talents.ids().map(|id| talent_card(it, id)))
        .chain(content.knacks.ids().map(|id| knack_card(it, id)))
        .chain(content.quests.ids().map(|id| quest_card(it, id)))
        .chain(content.gods.ids().map(|id| god_card(content, id)))
        .chain(
            content
                .statuses
                .ids()
                .map(|id| status_card(Describer::of(it), id, 2)),
        )
        .chain(
            content
                .monsters
                .ids()
                .map(|id| recall(Describer::of(it), Recollection::of(content, &memory, id))),
        )
        .join("\n")
    });
    let heroes = CONTENT
        .heroes
        .values()
        .flat_map(|it| it.name.split([' ', '-']));
    assert_no_english(&seen, &heroes.collect_vec());
}

#[test]
fn german_has_its_own_articles_cases_and_plurals() {
    let mut game = Game::with(german()).scene(
        r#"map: ["@a"], creatures: {'a': (kind: "wolf")}, player: (level: 9, items: ["arrow", "arrow"]), actions: [Drop("arrow"), Wait(3), Attack(East), Attack(East)]"#,
    );
    let log = game.log();
    for words in [
        "Du siehst einen Wolf.",
        "Der Wolf beißt dich",
        "den Wolf",
        "2 Pfeile",
    ] {
        assert!(log.contains(words), "{words:?} is not in {log}");
    }
}

#[test]
fn german_has_every_text_of_the_menus_the_log_and_the_tutorial_and_none_that_is_stale() {
    let (_home, files) = begun_language();
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        let ours = repository().join("assets/languages/de").join(name);
        let (english, mut german) = (
            pairs_in(&file),
            if ours.exists() {
                pairs_in(&ours)
            } else {
                BTreeMap::new()
            },
        );
        german.retain(|_, text| !text.is_empty());
        let stale = german
            .keys()
            .filter(|it| !english.contains_key(*it) && Language::english().find(it).is_none());
        let is_promised = ["words.ron", "messages.ron", "tutorial.ron"].contains(&name);
        let missing = english
            .keys()
            .filter(|it| is_promised && !german.contains_key(*it));
        assert_eq!(Vec::from_iter(stale.chain(missing)), [""; 0], "{name}");
    }
}

#[test]
fn a_language_has_its_own_plural_rules_and_genders_and_what_it_lacks_is_english() {
    let russian = folder(&[
        (
            "assets/languages/ru/grammar.ron",
            r#"(
            name: "Русский", other_numbers: 2, nouns: {"крыса": (gender: "f", cases: {"acc": ["крысу"]})},
            numbers: [(form: 2, digits: 2, from: 11, to: 14), (form: 0, digits: 1, from: 1, to: 1), (form: 1, digits: 1, from: 2, to: 4)],
        )"#,
        ),
        (
            "assets/languages/ru/words.ron",
            r#"{"{turns} {turns#turn/turns}": "{turns} {turns#ход/хода/ходов}", "title.quit": "Выход"}"#,
        ),
    ]);
    let content = in_language(Sources::built_in().with_mod(russian.path()), "ru").unwrap();
    let language = content.language();
    assert_eq!(
        [1, 3, 5, 12, 21, 104].map(|it| language.say("count.turns", &[("turns", &it)])),
        [
            "1 ход",
            "3 хода",
            "5 ходов",
            "12 ходов",
            "21 ход",
            "104 хода"
        ]
    );
    assert_eq!(
        language.say("items.lights_cells", &[("cells", &21)]),
        "lights 21 cells"
    );
    let told =
        |noun: &str| language.fill("{It} {it?f=убита/убит}: {it:acc}", false, &[("it", &noun)]);
    assert_eq!(
        ["крыса", "волк{it}"].map(told),
        ["Крыса убита: крысу", "Волк{it} убит: волк{it}"]
    );
    assert_eq!(
        ["title.quit", "ending.quit"].map(|it| language.text(it)),
        ["Выход", "Quit"]
    );
}

#[test]
fn a_game_is_the_same_in_every_language() {
    let hashes = [CONTENT.clone(), german()].map(|content| {
        let mut game = Game::with(content.clone());
        session::start(
            game.world(),
            3,
            session::Opening::Game(&origin("tower_accepted")),
            &Storage::Nothing,
        );
        (
            content.fingerprint,
            game.autoplay(&mut Bot::default(), 1500).hash(),
        )
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_language_can_be_changed_in_the_midst_of_a_run_and_is_remembered() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    let hash = screen.type_in("n").press(&[Enter, Enter]).get("run.hash");
    screen
        .press(&[Escape])
        .click("Options")
        .click("Deutsch")
        .assert_shows("Sprache");
    assert_eq!(screen.get("run.hash"), hash);
    drop(screen);
    Screen::title(home.path()).assert_shows("Neues Spiel");
}

#[test]
fn check_names_a_slot_that_nothing_fills_a_key_that_does_not_exist_and_a_text_that_the_game_lacks()
{
    for (path, text, status, cause) in [
        (
            "assets/languages/de/words.ron",
            r#"{"Quit": "Ende {jetzt}"}"#,
            1,
            "nothing fills {jetzt}",
        ),
        (
            "assets/languages/de/words.ron",
            r#"{"Key: {order}": "Taste: {order"}"#,
            1,
            "both of its braces",
        ),
        (
            "assets/languages/de/grammar.ron",
            r#"(patterns: [(article: Definite, text: "le {nom}")])"#,
            1,
            "nothing fills {nom}",
        ),
        (
            "data/words.ron",
            r#"{"title.qiut": "Leave"}"#,
            1,
            r#"did you mean "title.quit"?"#,
        ),
        (
            "assets/languages/de/monsters.ron",
            r#"{"wlof": "Wolf"}"#,
            0,
            "the game has no such text",
        ),
        (
            "assets/languages/de/monstres.ron",
            r#"{"wolf": "Wolf"}"#,
            0,
            r#"did you mean "monsters"?"#,
        ),
    ] {
        let (found, _, errors) = run(&folder(&[(path, text)]), "check --mod .");
        assert!(
            found == status && errors.contains(cause),
            "{path}: {errors}"
        );
    }
}

#[test]
fn a_monsters_letter_is_the_same_in_every_language() {
    let imps = folder(&[
        (
            "data/monsters.ron",
            r##"{"imp": (name: "imp", description: "", look: ("monsters/bat", "#ff4040"), level: 2, health: 9)}"##,
        ),
        ("assets/languages/de/monsters.ron", r#"{"imp": "Kobold"}"#),
    ]);
    let content = in_language(Sources::built_in().with_mod(imps.path()), "de").unwrap();
    let imp = &content[content.monster("imp").unwrap()];
    assert_eq!((&*imp.name, imp.letter()), ("Kobold", 'i'));
}
