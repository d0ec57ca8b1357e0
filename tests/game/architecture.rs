//! The layers, and plugins that stand alone.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy::prelude::*;
use sourcebound::prelude::*;

use crate::support::*;

/// Each may import only from those before it.
const LAYERS: [&str; 11] = [
    "grid", "notation", "content", "engine", "widgets", "features", "store", "play", "window",
    "terminal", "commands",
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

/// Every path in a `use` tree, or the one path of an expression, that `code` begins with.
fn paths_at(code: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut path, mut groups) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_grown = false;
    for token in code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = token.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        path.extend((!word.is_empty()).then_some(word));
        has_grown |= !word.is_empty();
        match token.chars().last() {
            Some(':') => {}
            Some('{') if word.is_empty() => groups.push(path.len()),
            Some(mark) if !groups.is_empty() && mark != ',' && mark != '}' => {}
            mark => {
                // What a group has in common is no path of its own.
                paths.extend(std::mem::take(&mut has_grown).then(|| path.clone()));
                let Some(&start) = groups.last() else { break };
                path.truncate(start);
                if mark == Some('}') {
                    groups.pop();
                }
            }
        }
    }
    paths
}

/// What the module at `own` names through `crate::` or `super::`, each from the crate's root.
fn imports(own: &[String], code: &str) -> BTreeSet<Vec<String>> {
    let starts = code
        .match_indices("crate::")
        .chain(code.match_indices("super::"));
    let mut found = BTreeSet::new();
    for (start, _) in starts.filter(|&(start, _)| !code[..start].ends_with(':')) {
        for path in paths_at(&code[start..]) {
            let ups = path.iter().take_while(|&&it| it == "super").count();
            let base = if ups == 0 {
                &[]
            } else {
                &own[..own.len() - ups]
            };
            let rest = path[ups.max(1)..].iter().map(|it| it.to_string());
            found.insert(base.iter().cloned().chain(rest).collect());
        }
    }
    found.retain(|it: &Vec<_>| !it.is_empty());
    found
}

/// The path of each module under a folder of `src`, with its code.
fn modules_under(folder: &str) -> Vec<(Vec<String>, String)> {
    let root = repository().join("src");
    let module = |(file, code): (String, String)| {
        let file = Path::new(&file)
            .strip_prefix(&root)
            .unwrap()
            .with_extension("");
        let names = file.iter().map(|it| it.to_str().unwrap().to_owned());
        (names.filter(|it| it != "mod").collect(), code)
    };
    code_under(&root.join(folder))
        .into_iter()
        .map(module)
        .collect()
}

/// The modules at this depth under a folder of `src`, each with those at the same depth that it imports.
fn import_graph(folder: &str, depth: usize) -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for (own, code) in modules_under(folder) {
        if let Some(part) = own.get(..depth) {
            let cut = imports(&own, &code)
                .into_iter()
                .filter_map(|it| Some(it.get(..depth)?.to_vec()));
            graph
                .entry(part.to_vec())
                .or_default()
                .extend(cut.filter(|it| it != part));
        }
    }
    graph
}

#[test]
fn the_reader_of_imports_finds_grouped_lone_and_relative_ones() {
    let code =
        "use crate::{a::{b, c::*}, d::e};\nuse super::{h, i::j};\nlet x = crate::f::g(k, l);";
    let found = imports(&["m".into(), "n".into()], code);
    let found = BTreeSet::from_iter(found.iter().filter_map(|it| Some(it.get(..2)?.join("::"))));
    assert_eq!(
        Vec::from_iter(found),
        ["a::b", "a::c", "d::e", "f::g", "m::h", "m::i"]
    );
}

#[test]
fn a_folder_imports_only_from_folders_before_it() {
    for (rank, layer) in LAYERS.iter().enumerate() {
        for import in import_graph(layer, 1)[&vec![layer.to_string()]]
            .iter()
            .flatten()
        {
            assert!(
                LAYERS[..rank].contains(&import.as_str()),
                "{layer} imports from {import}"
            );
        }
    }
}

#[test]
fn neither_the_features_nor_the_parts_of_the_folders_above_them_form_a_cycle() {
    for folder in ["features", "store", "play", "window"] {
        let mut graph = import_graph(folder, 2);
        assert!(
            graph.values().flatten().any(|it| graph.contains_key(it)),
            "{folder}"
        );
        // Takes away each part that imports none of those left, until only cycles remain.
        while let Some(leaf) = graph
            .iter()
            .find(|(_, imports)| !imports.iter().any(|it| graph.contains_key(it)))
            .map(|it| it.0.clone())
        {
            graph.remove(&leaf);
        }
        assert!(graph.is_empty(), "{:?}", graph.keys());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Part {
    Components,
    Rules,
    View,
    Ui,
}

/// Which part of a feature, or of the engine, a path leads into.
fn part_of(path: &[String]) -> Part {
    let has = |name| path.iter().any(|it| it == name);
    match () {
        _ if has("ui") || has("widgets") => Part::Ui,
        _ if has("view") => Part::View,
        _ if has("components") || !has("features") => Part::Components,
        _ => Part::Rules,
    }
}

#[test]
fn rules_import_no_view_and_an_interface_imports_no_rules() {
    // A feature's `mod.rs` and the engine's add all of their parts.
    let parts = [("features", 2), ("engine", 1)].map(|(folder, depth)| {
        modules_under(folder)
            .into_iter()
            .filter(move |it| it.0.len() > depth)
    });
    for (own, code) in parts.into_iter().flatten() {
        for import in imports(&own, &code) {
            let (from, to) = (part_of(&own), part_of(&import));
            assert!(
                to <= from && (from, to) != (Part::Ui, Part::Rules),
                "{own:?} imports {import:?}"
            );
        }
        // Or a part could be reached through its feature's name.
        let hidden = [(Part::View, "view::"), (Part::Ui, "ui::")]
            .into_iter()
            .filter(|it| it.0 > part_of(&own));
        for (_, name) in hidden {
            assert!(!code.contains(&format!("::{name}")), "{own:?} names {name}");
        }
    }
}

#[test]
fn the_widgets_take_only_cards_and_events_from_the_engine() {
    for (own, code) in modules_under("widgets") {
        for import in imports(&own, &code)
            .iter()
            .filter(|it| it[0] == "engine" && it.len() > 1)
        {
            let is_plain =
                ["view", "Card", "trigger_now"].contains(&import.last().unwrap().as_str());
            assert!(is_plain, "{own:?} imports {import:?}");
        }
    }
}

#[test]
fn rules_and_views_touch_no_files_and_no_clock() {
    let modules = ["grid", "engine", "features"]
        .into_iter()
        .flat_map(modules_under);
    for (own, code) in modules.filter(|it| part_of(&it.0) != Part::Ui) {
        for forbidden in ["fs::", "SystemTime", "Instant", "Res<Time", "println"] {
            assert!(!code.contains(forbidden), "{own:?} uses {forbidden}");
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
