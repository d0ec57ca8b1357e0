//! The layers, and plugins that stand alone.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy::prelude::*;
use sourcebound::prelude::*;

use crate::support::*;

/// Each may import only from those before it. The last two are side by side.
const LAYERS: [&str; 11] = [
    "grid", "notation", "content", "model", "worldgen", "rules", "view", "store", "play", "ui",
    "headless",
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
    for token in code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = token.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        path.extend((!word.is_empty()).then_some(word));
        match token.chars().last() {
            Some(':') => {}
            Some('{') if word.is_empty() => groups.push(path.len()),
            Some(mark) if !groups.is_empty() && mark != ',' && mark != '}' => {}
            mark => {
                paths.push(path.clone());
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

/// What the module at `own` names through `crate::` or `super::`, each from the crate's root, cut to this depth.
fn imports(own: &[&str], code: &str, depth: usize) -> BTreeSet<Vec<String>> {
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
            let whole = Vec::from_iter(
                base.iter()
                    .chain(&path[ups.max(1)..])
                    .take(depth)
                    .map(|it| it.to_string()),
            );
            found.extend((whole.len() == depth).then_some(whole));
        }
    }
    found
}

/// The modules at this depth under a folder of `src`, each with those at the same depth that it imports.
fn import_graph(folder: &str, depth: usize) -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let (root, mut graph) = (repository().join("src"), BTreeMap::<_, BTreeSet<_>>::new());
    for (file, code) in code_under(&root.join(folder)) {
        let file = Path::new(&file)
            .strip_prefix(&root)
            .unwrap()
            .with_extension("");
        let own = Vec::from_iter(
            file.iter()
                .map(|it| it.to_str().unwrap())
                .filter(|&it| it != "mod"),
        );
        if let Some(part) = own
            .get(..depth)
            .map(|it| Vec::from_iter(it.iter().map(|it| it.to_string())))
        {
            let others = imports(&own, &code, depth)
                .into_iter()
                .filter(|it| *it != part)
                .collect::<Vec<_>>();
            graph.entry(part).or_default().extend(others);
        }
    }
    graph
}

#[test]
fn the_reader_of_imports_finds_grouped_lone_and_relative_ones() {
    let code =
        "use crate::{a::{b, c::*}, d::e};\nuse super::{h, i::j};\nlet x = crate::f::g(k, l);";
    let found = Vec::from_iter(imports(&["m", "n"], code, 2).iter().map(|it| it.join("::")));
    assert_eq!(found, ["a::b", "a::c", "d::e", "f::g", "m::h", "m::i"]);
}

#[test]
fn a_folder_imports_only_from_folders_before_it() {
    for (rank, layer) in LAYERS.iter().enumerate() {
        for import in import_graph(layer, 1)[&vec![layer.to_string()]]
            .iter()
            .flatten()
        {
            assert!(
                LAYERS[..rank].contains(&import.as_str()) && import != "ui",
                "{layer} imports from {import}"
            );
        }
    }
}

#[test]
fn the_parts_of_the_rules_form_no_cycle() {
    let mut graph = import_graph("rules", 2);
    assert!(graph.len() > 40);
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
