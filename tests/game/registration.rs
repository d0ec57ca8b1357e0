//! Whatever the game can do or say, some feature has registered for it.

use std::{collections::BTreeSet, fs, path::Path};

use sourcebound::internals::*;

use crate::{screen::Screen, support::*};

/// The text of each file under a folder, with its path.
pub fn sources_under(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| match path.is_dir() {
        true => sources_under(path),
        false => vec![(
            path.display().to_string().replace('\\', "/"),
            fs::read_to_string(path).unwrap(),
        )],
    };
    files_in(folder).iter().flat_map(|it| read(it)).collect()
}

pub fn variants_of(name: &str) -> Vec<String> {
    let sources = sources_under(&repository().join("src"));
    let opening = format!("pub enum {name} {{");
    let body = sources
        .iter()
        .find_map(|it| it.1.split_once(&opening))
        .unwrap()
        .1;
    let lines = body
        .lines()
        .take_while(|&it| it != "}")
        .filter_map(|it| it.strip_prefix("    "));
    let words =
        lines.map(|it| String::from_iter(it.chars().take_while(char::is_ascii_alphanumeric)));
    words.filter(|it| !it.is_empty()).collect()
}

/// Whether a view names this variant, outside its list of the names for reports.
fn some_view_names(views: &[(String, String)], variant: &str) -> bool {
    let tells = views
        .iter()
        .map(|it| it.1.split("EVENT_NAMES").next().unwrap());
    tells
        .flat_map(|it| it.split(variant).skip(1))
        .any(|after| !after.starts_with(char::is_alphanumeric))
}

fn views_that_call(registration: &str) -> Vec<(String, String)> {
    let mut sources = sources_under(&repository().join("src"));
    sources.retain(|(path, text)| path.contains("/view") && text.contains(registration));
    sources
}

#[test]
fn the_messages_that_the_code_names_are_exactly_those_of_the_data() {
    let sources = sources_under(&repository().join("src"));
    let literals = sources.iter().flat_map(|it| it.1.split("Line(\"").skip(1));
    let mut named =
        BTreeSet::from_iter(literals.map(|it| it.split('"').next().unwrap().to_owned()));
    // A refusal has the message of its own name, but for these, which have another's or none.
    let refusals = [variants_of("Refusal"), variants_of("Obstacle")].concat();
    let otherwise = ["AlreadyHolding", "Berserk", "CannotMemorise", "Confused"];
    named.extend(
        refusals
            .into_iter()
            .filter(|it| !otherwise.contains(&it.as_str())),
    );
    let in_data = BTreeSet::from_iter(Line::all().map(|it| it.0.to_owned()));
    assert_eq!(
        Vec::from_iter(named.symmetric_difference(&in_data)),
        [""; 0]
    );
}

#[test]
fn some_feature_tells_of_every_event_but_those_that_the_player_is_not_meant_to_hear_of() {
    let views = views_that_call(".add_reporter(");
    let mut untold = variants_of("EventKind");
    untold.retain(|it| !some_view_names(&views, &format!("EventKind::{it}")));
    assert_eq!(
        untold,
        [
            "LeftLoot",
            "Drew",
            "TomeGaveSpell",
            "WanderedIn",
            "LeftBones"
        ]
    );
}

#[test]
fn some_feature_describes_every_effect() {
    let views = views_that_call(".add_effect_wording(");
    let mut unworded = variants_of("Effect");
    unworded.retain(|it| !some_view_names(&views, &format!("Effect::{it}")));
    // Its words are in a mod's `data/effects.ron`.
    assert_eq!(unworded, ["Custom"]);

    let mut game = Game::with(CONTENT.clone());
    let describer = Describer::of_world(game.world());
    for &effect in CONTENT.abilities().flat_map(|it| &it.effects) {
        assert_ne!(describer.effect(effect, Potency::PLAIN), "", "{effect:?}");
    }
}

#[test]
fn some_feature_answers_every_key_that_the_window_does_not_take_itself() {
    let screen = Screen::scene(r#"map: ["@"]"#);
    let orders = screen.app.world().resource::<Orders>();
    let unanswered = Vec::from_iter(Order::all().filter(|&it| !orders.is_answered(it)));
    assert_eq!(
        unanswered,
        [
            Order::ZoomIn,
            Order::ZoomOut,
            Order::Explain,
            Order::Confirm
        ]
    );
}

#[test]
fn the_games_own_saved_names_have_no_dot_so_that_a_plugins_are_always_free() {
    let sources = sources_under(&repository().join("src/engine"))
        .into_iter()
        .chain(sources_under(&repository().join("src/features")));
    let mut names = Vec::new();
    for (_, text) in sources {
        let calls = [".save_component::<", ".save_checked_component::<"]
            .into_iter()
            .flat_map(|it| text.split(it).skip(1));
        names.extend(
            calls.filter_map(|it| Some(it.split_once(">(\"")?.1.split('"').next()?.to_owned())),
        );
    }
    assert!(names.len() > 50, "{names:?}");
    assert!(names.iter().all(|it| !it.contains('.')), "{names:?}");
}
