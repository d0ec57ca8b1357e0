//! The layers, and plugins that stand alone.

use std::{fs, path::Path};

use bevy::prelude::*;
use sourcebound::prelude::*;

use crate::support::*;

/// Each may import only from those before it. The last two are side by side.
const LAYERS: [&str; 10] = [
    "grid", "content", "model", "worldgen", "rules", "view", "store", "play", "ui", "headless",
];

/// The code of every file under a folder, without its comments and strings.
fn code_under(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let code = text
            .lines()
            .map(|line| line.split("//").next().unwrap())
            .collect::<Vec<_>>()
            .join("\n");
        vec![(
            path.display().to_string(),
            code.split('"').step_by(2).collect(),
        )]
    };
    files_in(folder)
        .iter()
        .flat_map(|path| {
            if path.is_dir() {
                code_under(path)
            } else {
                read(path)
            }
        })
        .collect()
}

/// The top-level modules that a file names after `crate::`, alone or in a group.
fn imports(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let (mut depth, mut at_start) = (0, true);
        for token in rest.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let word = token.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            if at_start && !word.is_empty() {
                found.push(word.to_owned());
                at_start = false;
            }
            depth += i32::from(token.ends_with('{')) - i32::from(token.ends_with('}'));
            at_start |= depth == 1 && token.ends_with(',');
            if depth == 0 {
                break;
            }
        }
    }
    found
}

#[test]
fn the_reader_of_imports_finds_grouped_and_lone_ones() {
    assert_eq!(
        imports("use crate::{a::{b, c}, d::e};\nlet x = crate::f::g();"),
        ["a", "d", "f"]
    );
}

#[test]
fn a_folder_imports_only_from_folders_before_it() {
    for (rank, layer) in LAYERS.iter().enumerate() {
        let files = code_under(&repository().join("src").join(layer));
        assert!(!files.is_empty());
        for (file, code) in files {
            for import in imports(&code) {
                let is_allowed = import == *layer
                    || (LAYERS[..rank].contains(&import.as_str()) && import != "ui");
                assert!(is_allowed, "{file} imports from {import}");
            }
        }
    }
}

#[test]
fn rules_and_views_touch_no_files_and_no_clock() {
    for layer in ["grid", "model", "worldgen", "rules", "view"] {
        for (file, code) in code_under(&repository().join("src").join(layer)) {
            for forbidden in ["fs::", "SystemTime", "Instant", "Res<Time", "println"] {
                assert!(!code.contains(forbidden), "{file} uses {forbidden}");
            }
        }
    }
}

fn core_with<M>(plugins: impl bevy::app::Plugins<M>) -> Game {
    let mut app = App::new();
    app.add_plugins(CorePlugin::new(CONTENT.clone()))
        .add_plugins(plugins);
    Game::in_app(app)
}

const WOLF: &str = r#"map: ["@....a"], creatures: {'a': (kind: "wolf")}, player: (spells: ["magic_dart"], intelligence: 99)"#;

#[test]
fn with_the_core_alone_monsters_stand_still_and_unseen() {
    let mut game = core_with(()).scene(WOLF);
    game.repeat(10, Action::Wait);
    assert_eq!(game.of::<Position>('a').cell(), Cell::new(5, 0));
    assert_eq!(game.of::<Perceived>('a').now(), Perception::Unseen);
}

#[test]
fn the_awareness_plugin_alone_makes_a_monster_hunt() {
    let mut game = core_with(AwarenessPlugin).scene(WOLF);
    game.repeat(4, Action::Wait);
    assert_eq!(game.of::<Position>('a').cell(), Cell::new(1, 0));
}

#[test]
fn the_detection_and_health_bar_plugins_alone_give_a_bar() {
    let mut game = core_with((DetectionPlugin, HealthBarPlugin)).scene(WOLF);
    assert_eq!(game.of::<HealthBar>('a').colour, Some(BarColour::DarkGreen));
}

#[test]
fn the_casting_plugin_alone_casts_for_free() {
    let mut game = core_with(CastingPlugin).scene(WOLF);
    game.act(Action::Cast(spell("magic_dart"), Some(Cell::new(5, 0))));
    assert!(game.of::<Health>('a').current() < game.of::<Health>('a').max());
    assert_eq!(game.of::<Stamina>('@').percent(), 100);
}

#[test]
fn the_embrace_plugin_alone_fills_mana() {
    let mut game = core_with(EmbracePlugin).scene(WOLF);
    assert_eq!(
        game.act(Action::Embrace).of::<Holding>('@').mana(),
        3 + 1 + 1
    );
}

#[test]
fn the_ghost_plugin_alone_raises_bones() {
    let mut game = core_with(GhostPlugin).scene(r#"map: ["@..g"], ghosts: {'g': Hero("aldith")}"#);
    assert_eq!(game.of::<Monster>('g').kind(), "shade");
}

#[test]
fn acting_before_any_run_does_nothing() {
    assert!(act(Game::with(CONTENT.clone()).world(), Action::Wait).is_empty());
}
