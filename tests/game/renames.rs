//! What was stored, after an id has been renamed or its mod has gone.

use std::fs;

use bevy::prelude::KeyCode::Enter;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{
    saves::{refusal, resume_under, save_file, storage},
    screen::Screen,
    support::*,
};

/// A mod with a monster, an item, a spell and some ground. Each id ends as given.
fn imps(ending: &str, was: bool) -> Content {
    let entry = |id: &str, fields: &str| {
        let was = if was {
            format!(r#"was: ["{id}_old"],"#)
        } else {
            String::new()
        };
        format!(r#"{{"{id}_{ending}": ({was} name: "{id}", {fields})}}"#)
    };
    let look = r##"description: "", look: ("monsters/bat", "#ff4040")"##;
    let spell = r##"description: "", level: 1, schools: ["fire"], icon: ("monsters/bat", "#ff4040"), ability: (shape: Caster, effects: [Say("Hm.")])"##;
    let town = format!(r#"(terrain: {{',': "soot_{ending}"}})"#);
    modded(&[
        (
            "data/monsters.ron",
            &entry(
                "imp",
                &format!("{look}, level: 2, health: 9, traits: [Rooted]"),
            ),
        ),
        // The same id in another table is another thing.
        (
            "data/items.ron",
            &entry("imp", &format!("{look}, slot: Ring")),
        ),
        ("data/spells.ron", &entry("hex", spell)),
        (
            "data/terrain.ron",
            &entry("soot", r#"sprites: ["terrain/rough_a"]"#),
        ),
        ("data/town.ron", &town),
    ])
    .unwrap_or_else(|faults| panic!("{faults}"))
}

/// It has things of the mod on a floor that was left, on the one that it is on, and on the character.
fn home_of_a_run_with_imps() -> TempDir {
    let (home, content) = (TempDir::new().unwrap(), imps("old", false));
    let (imp, ring, hex) = (
        content.monster("imp_old").unwrap(),
        content.item("imp_old").unwrap(),
        content.spell("hex_old").unwrap(),
    );
    let mut game = Game::with(content);
    let origin = Origin {
        mode: GameMode::Sandbox,
        ..origin("tower_accepted")
    };
    session::start(
        game.world(),
        1,
        session::Opening::Game(&origin),
        &Storage::Everything(Home::at(home.path())),
    );
    for wish in [
        Wish::Monster(imp, None),
        Wish::Floor(1),
        Wish::Monster(imp, None),
        Wish::Item(ring),
        Wish::Item(ring),
        Wish::Spell(hex),
    ] {
        game.act(Action::Wish(wish));
    }
    let place = game.of::<Pack>('@').find(ring).unwrap();
    game.act(Action::Equip(place))
        .act(Action::Arrange(9, Some(Shortcut::Spell(hex))));
    assert!(session::save_now(game.world()));
    home
}

fn state_of(game: &mut Game) -> String {
    serde_json::to_string(&Snapshot::capture(game.world())).unwrap()
}

#[test]
fn a_save_follows_each_renamed_id_and_loses_nothing() {
    let home = home_of_a_run_with_imps();
    let before = state_of(&mut resume_under(&imps("old", false), &home).unwrap());
    assert!(refusal(&imps("new", false), &home).contains("imp_old"));
    let content = imps("new", true);
    let mut game = resume_under(&content, &home).unwrap();
    let after = state_of(&mut game);
    for id in ["imp", "hex", "soot"] {
        let count = |state: &str, ending| state.matches(&format!("{id}_{ending}")).count();
        assert_eq!(
            (count(&after, "old"), count(&after, "new")),
            (0, count(&before, "old")),
            "{id}"
        );
    }
    assert!(
        game.world()
            .resource::<MonsterMemory>()
            .has_met(content.monster("imp_new").unwrap())
    );
    game.act(Action::Wish(Wish::Floor(0)))
        .autoplay(&mut Bot::default(), 20);
}

#[test]
fn bones_and_memory_follow_a_renamed_id() {
    let home = folder(&[
        (
            "bones/al.ron",
            r#"(version: 2, life: (name: "Al", sex: Male, species: "westlander", level: 3, depth: 3, manner: Caster, killer: "an imp", spells: ["hex_old"]))"#,
        ),
        (
            "memory/monsters.json",
            r#"{"format": "Sourcebound monster memory", "version": 1, "body": {"imp_old": {"counts": {"Slain": 4}, "facts": [], "most_drops": 0}}}"#,
        ),
    ]);
    let (home, content) = (Home::at(home.path()), imps("new", true));
    let (pool, warnings) = bones::read_pool(&home, &content, 1);
    assert!(
        warnings.is_empty() && serde_json::to_string(&pool).unwrap().contains("hex_new"),
        "{warnings:?}"
    );
    let imp = content.monster("imp_new").unwrap();
    for slain in [4, 5, 6] {
        let (mut file, mut memory, _) = memory::MemoryFile::open(&home, &content);
        assert_eq!(memory.of(imp).count(Deed::Slain), slain);
        memory.entry(imp).tally(Deed::Slain);
        file.update(&memory).unwrap();
    }
}

#[test]
fn an_id_that_is_still_in_use_cannot_be_an_old_one() {
    let faults = modded(&[("data/monsters.ron", r#"{"wolf": (was: ["trolloc"])}"#)]).unwrap_err();
    assert!(
        faults
            .to_string()
            .contains(r#"there is still a monster "trolloc""#),
        "{faults}"
    );
}

#[test]
fn a_save_whose_mod_has_gone_opens_as_a_copy_after_saying_what_it_will_lack() {
    let home = home_of_a_run_with_imps();
    let file = save_file(&home);
    let before = fs::read(&file).unwrap();
    let whole = resume_under(&imps("old", false), &home)
        .map(|mut it| serde_json::json!(Report::of(it.world())))
        .unwrap();
    let mut screen = Screen::title(home.path());
    screen.press(&[Enter]);
    for lost in [
        r#"monster "imp_old""#,
        r#"item "imp_old""#,
        r#"spell "hex_old""#,
        r#"terrain "soot_old""#,
    ] {
        screen.assert_shows(lost);
    }
    assert_eq!(screen.type_in("y").get("screen"), "Playing");
    for same in [
        "turn",
        "depth",
        "player.position",
        "player.hp",
        "pack.healing_salve",
    ] {
        assert_eq!(
            Some(&screen.get(&format!("run.{same}"))),
            whole.pointer(&format!("/{}", same.replace('.', "/"))),
            "{same}"
        );
    }
    let world = screen.app.world_mut();
    assert!(
        !serde_json::to_string(&Snapshot::capture(world))
            .unwrap()
            .contains("_old")
    );
    assert_eq!(audit(world), Ok(()));
    act(world, Action::Wish(Wish::Floor(0)));
    assert_eq!(audit(world), Ok(()));
    assert!(fs::read(&file).unwrap() == before && SaveSlot::ids(&Home::at(home.path())).len() == 2);
}

#[test]
fn a_renamed_book_stays_unknown() {
    let book = |id: &str, was: &str| {
        let entry = format!(
            r##"{{"{id}": ({was} name: "primer", description: "", look: ("items/scroll", "#ffffff"), book: Spells(spells: ["shock"]))}}"##
        );
        modded(&[("data/items.ron", &entry)]).unwrap_or_else(|it| panic!("{it}"))
    };
    let home = TempDir::new().unwrap();
    let mut game = new_game_under(&book("old", ""), 1, "scout", &storage(&home));
    assert!(session::save_now(game.world()));
    drop(game);
    let content = book("new", r#"was: ["old"],"#);
    let mut game = resume_under(&content, &home).unwrap();
    assert!(game.ask(|it| it.unidentified.hides(content.item("new").unwrap())));
}

#[test]
fn what_is_lost_with_a_mod_takes_nothing_else_of_the_same_name_with_it() {
    let topic = r#"{"harl_ketterby": (speaker: "peddler", ask: "Who?", reply: "Him.")}"#;
    let (home, content) = (
        TempDir::new().unwrap(),
        modded(&[("data/dialogue.ron", topic)]).unwrap(),
    );
    let (topic, boss) = (
        content.topic("harl_ketterby").unwrap(),
        content.monster("harl_ketterby").unwrap(),
    );
    let mut game = new_game_under(&content, 1, "scout", &storage(&home));
    let player = game.entity('@');
    let mut journal = game.world().get_mut::<Journal>(player).unwrap();
    journal.said.insert(topic);
    journal.slain.insert(boss);
    assert!(session::save_now(game.act(Action::Wait).world()));
    drop(game);
    let mut screen = Screen::title(home.path());
    let world = screen.press(&[Enter]).type_in("y").app.world_mut();
    let journal = world.query::<&Journal>().single(world).unwrap();
    assert!(journal.said.is_empty() && journal.slain.contains(&boss));
}

#[test]
fn an_item_that_is_named_like_the_field_that_holds_it_is_lost_with_its_mod() {
    let item =
        r##"{"kind": (name: "kindness", description: "", look: ("items/scroll", "#ffffff"))}"##;
    let (home, content) = (
        TempDir::new().unwrap(),
        modded(&[("data/items.ron", item)]).unwrap(),
    );
    let item = Item::plain(content.item("kind").unwrap(), 1);
    let mut game = new_game_under(&content, 1, "scout", &storage(&home));
    let (player, carried) = (game.entity('@'), game.of::<Pack>('@').iter().count());
    game.world().get_mut::<Pack>(player).unwrap().add(item);
    assert!(session::save_now(game.act(Action::Wait).world()));
    drop(game);
    let mut screen = Screen::title(home.path());
    assert_eq!(screen.press(&[Enter]).type_in("y").get("screen"), "Playing");
    assert_eq!(
        consult(screen.app.world_mut(), |it| it.me.pack.iter().count()),
        Some(carried)
    );
}
