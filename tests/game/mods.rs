//! Laying mods over the game, and the manual's examples.

use std::fs;

use sourcebound::{
    internals::{reload::Installation, *},
    prelude::*,
};

use crate::support::*;

const MONSTERS: &str = "data/monsters.ron";

fn wolf(content: &Content) -> &MonsterDef {
    &content[content.monster("wolf").unwrap()]
}

fn modifier(monster: &MonsterDef, wanted: Stat) -> Option<i32> {
    monster
        .modifiers
        .iter()
        .find(|&(stat, _)| stat == wanted)
        .map(|(_, amount)| amount)
}

#[test]
fn a_mod_changes_only_the_fields_that_it_names_however_deep() {
    let patch = r#"{"wolf": (health: 40, blow: (dice: "9"), modifiers: {Armour: 3, Speed: Remove}, traits: [Evil], flees_below: Remove)}"#;
    let content = modded(&[
        (MONSTERS, patch),
        ("data/rules.ron", "(source: (certain_from: 60))"),
    ])
    .unwrap();
    let (old, new) = (wolf(&CONTENT), wolf(&content));
    let blow = new.blow.as_ref().unwrap();
    assert_eq!((new.health, new.level, new.flees_below), (40, old.level, 0));
    assert_eq!((blow.dice.max(), blow.verb.as_str()), (9, "bites"));
    assert_eq!(
        [Stat::Armour, Stat::Evasion, Stat::Speed].map(|it| modifier(new, it)),
        [Some(3), modifier(old, Stat::Evasion), None]
    );
    assert_eq!(Vec::from_iter(new.traits.iter()), [Trait::Evil]);
    assert_eq!(
        (
            content.rules.source.certain_from,
            content.rules.source.exhausted_at
        ),
        (60, CONTENT.rules.source.exhausted_at)
    );
    assert!(content.monsters.ids().eq(CONTENT.monsters.ids()));
}

#[test]
fn replace_keeps_nothing_of_what_was_there() {
    let fields = r##"name: "dog", description: "", look: ("monsters/wolf", "#ffffff"), level: 1, health: 2"##;
    for patch in [format!("Replace({fields})"), format!("Replace(({fields}))")] {
        let content = modded(&[(MONSTERS, &format!(r#"{{"wolf": {patch}}}"#))]).unwrap();
        assert!(wolf(&content).blow.is_none() && wolf(&content).name == "dog");
    }
}

#[test]
fn a_mod_removes_an_entry_unless_something_still_needs_it() {
    let content = modded(&[("data/vaults.ron", r#"{"smugglers_cache": Remove}"#)]).unwrap();
    assert!(content.vaults.find("smugglers_cache").is_none());
    assert_eq!(
        content.vaults.ids().count(),
        CONTENT.vaults.ids().count() - 1
    );
    for (patch, cause) in [
        (
            r#"{"harl_ketterby": Remove}"#,
            r#"there is no monster "harl_ketterby""#,
        ),
        (
            r#"{"wolff": Remove}"#,
            r#"no "wolff" to remove; did you mean "wolf"?"#,
        ),
        (
            r#"{"wolff": (health: 3)}"#,
            r#"no monster "wolff" to change; did you mean "wolf"?"#,
        ),
    ] {
        let message = modded(&[(MONSTERS, patch)]).unwrap_err().to_string();
        assert!(
            message.lines().all(|line| line.contains(cause)),
            "{message}"
        );
    }
}

#[test]
fn a_later_mod_lies_over_an_earlier_one() {
    let first = folder(&[(MONSTERS, r#"{"wolf": (health: 1, level: 9)}"#)]);
    let second = folder(&[(MONSTERS, r#"{"wolf": (health: 2)}"#)]);
    let content = Content::load(
        &Sources::built_in()
            .with_mod(first.path())
            .with_mod(second.path()),
    )
    .unwrap();
    assert_eq!((wolf(&content).health, wolf(&content).level), (2, 9));
}

#[test]
fn the_example_mod_adds_a_monster_a_spell_a_book_a_vault_and_a_sprite() {
    let Installation {
        content, assets, ..
    } = Installation::load(&Sources::built_in().with_mod(repository().join("docs/example-mod")))
        .unwrap();
    let (moth, book) = (
        content.monster("lantern_moth").unwrap(),
        content.item("book_of_moths").unwrap(),
    );
    assert!(
        assets.sprites.contains_key(&content[moth].look.0)
            && content[moth].look.0.as_str() == "monsters/lantern_moth"
    );
    let shrine = content.vaults.find("moth_shrine").unwrap();
    let mut floors = (0..200).map(|seed| generate(&content, seed, Road::MAIN, FloorId::Dungeon(2)));
    let floor = floors.find(|floor| floor.vaults.contains(&shrine)).unwrap();
    assert!(
        floor.monsters.iter().any(|it| it.kind == moth)
            && floor.items.iter().any(|(_, it)| it.kind == book)
    );

    let mut game = Game::with(content).scene(
        r#"map: ["@.a"], creatures: {'a': (kind: "lantern_moth")},
        player: (level: 20, intelligence: 40, skills: {"spellcasting": 20}, items: ["book_of_moths"]),
        actions: [Memorise("moth_dust"), Memorise("moth_dust"), Memorise("moth_dust"), Cast("moth_dust", 'a')]"#,
    );
    assert!(game.tally(5).get("cast.moth_dust") > 0);
}

/// These pages of `docs/`, end to end.
fn manual(pages: &[&str]) -> String {
    let read = |page: &&str| fs::read_to_string(repository().join("docs").join(page)).unwrap();
    pages.iter().map(read).collect()
}

#[test]
fn every_example_in_the_manual_loads_and_changes_something() {
    let manual = manual(&["modding.md", "modding-recipes.md", "modding-reference.md"]);
    let examples: Vec<_> = manual
        .split("```ron\n")
        .skip(1)
        .map(|it| it.split("```").next().unwrap())
        .collect();
    assert!(examples.len() >= 5);
    for example in examples {
        // Each opens with a comment that gives its path.
        let (_, path) = example.lines().next().unwrap().split_once("imps/").unwrap();
        let files =
            Installation::load(&Sources::built_in().with_mod(folder(&[(path, example)]).path()))
                .unwrap_or_else(|faults| panic!("{faults}"));
        assert!(
            path.starts_with("assets") || files.content.fingerprint != CONTENT.fingerprint,
            "{example}"
        );
    }
}

#[test]
fn the_manual_lists_every_field_in_use_and_every_effect() {
    // A name that appears only in an example is not explained.
    let manual: String = manual(&["modding-reference.md", "triggers.md", "translating.md"])
        .split("```")
        .step_by(2)
        .collect();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let listed: Vec<_> = manual
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(|c| !is_in_word(c)))
        .collect();
    let mut wanted = Vec::new();
    let assets = ["assets/theme.ron", "assets/keys.ron"].map(|it| repository().join(it));
    for file in files_in(&repository().join("data")).iter().chain(&assets) {
        let text = fs::read_to_string(file).unwrap();
        assert!(
            text.lines()
                .take_while(|line| line.starts_with("//"))
                .count()
                >= 2,
            "{file:?} does not explain itself"
        );
        for line in text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            let code: String = line.split('"').step_by(2).collect();
            let names = code
                .split_inclusive(':')
                .filter_map(|it| it.strip_suffix(':')?.rsplit(|c| !is_in_word(c)).next());
            wanted.extend(
                names
                    .filter(|name| name.starts_with(char::is_lowercase))
                    .map(str::to_owned),
            );
        }
    }
    let source = fs::read_to_string(repository().join("src/content/defs/effect.rs")).unwrap();
    let effects = source
        .split("pub enum Effect {")
        .nth(1)
        .unwrap()
        .split("\n}")
        .next()
        .unwrap();
    let variants = effects
        .lines()
        .filter_map(|line| line.strip_prefix("    ")?.split(|c| !is_in_word(c)).next());
    wanted.extend(variants.filter(|name| !name.is_empty()).map(str::to_owned));
    assert!(wanted.iter().any(|it| it == "Amnesia") && wanted.iter().any(|it| it == "flees_below"));
    wanted.retain(|name| !listed.contains(&name.as_str()));
    assert_eq!(wanted, [""; 0]);
}

#[test]
fn the_odds_of_the_largest_dice_are_worked_out_near_enough() {
    let content = modded(&[
        (
            "data/spells.ron",
            r#"{"magic_dart": (ability: (effects: [Damage(dice: "20d200"), Damage(dice: "20d200")]))}"#,
        ),
        (
            MONSTERS,
            r#"{"wolf": (health: 3520, modifiers: {Armour: 500})}"#,
        ),
    ]);
    let mut game = Game::with(content.unwrap()).scene(r#"map: ["@.a"], creatures: {'a': (kind: "wolf")}, player: (spells: ["magic_dart"], studied: ["wolf"])"#);
    let forecast = game.ask(|it| {
        forecast(
            it,
            Attack::plain(spell("magic_dart")),
            it.creatures.contacts()[0].foe.unwrap(),
        )
        .unwrap()
    });
    // Its health is the mean of the damage: twice 20 × 100.5 − 250.
    assert!(
        (forecast.kills / forecast.lands.chance.fraction() - 0.5).abs() < 0.02,
        "{forecast:?}"
    );
}

#[test]
fn empty_brackets_in_a_mod_do_not_excuse_it_from_the_checks() {
    let wide = format!(
        r#"{{"smugglers_cache": (map: ["{}"], found: ())}}"#,
        ".".repeat(39)
    );
    let faults = modded(&[("data/vaults.ron", &wide)])
        .unwrap_err()
        .to_string();
    assert!(faults.contains("smugglers_cache"), "{faults}");
}
