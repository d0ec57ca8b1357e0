//! Changing the files while a run goes on.

use std::{fs, sync::mpsc, time::Duration};

use sourcebound::{
    internals::{
        reload::{Installation, adopt},
        session::Storage,
        *,
    },
    prelude::{Direction, *},
};
use tempfile::TempDir;

use crate::support::*;

const MONSTERS: &str = "data/monsters.ron";

fn change(game: &mut Game, path: &str, patch: &str) {
    adopt(game.world(), &modded(&[(path, patch)]).unwrap()).unwrap();
}

#[test]
fn a_change_reaches_monsters_already_on_the_map_and_keeps_their_share_of_health() {
    let mut game =
        scene(r#"map: ["@...a"], creatures: {'a': (kind: "training_dummy", hp_percent: 50)}"#);
    change(
        &mut game,
        MONSTERS,
        r#"{"training_dummy": (health: 40, name: "scarecrow")}"#,
    );
    let health = game.of::<Health>('a');
    assert_eq!(
        (health.current(), health.max(), game.number("turn")),
        (20, 40, 0)
    );
    let name = game.ask(|it| cell_card(it, Cell::new(4, 0), Attack::Melee).unwrap().title);
    assert!(name.to_lowercase().contains("scarecrow"), "{name}");
}

#[test]
fn a_monster_on_the_map_can_be_made_a_channeler_or_a_friend_and_unmade() {
    let mut game = scene(
        r#"map: ["@....a"], creatures: {'a': (kind: "wolf", status: [Hunting])}, player: (level: 27)"#,
    );
    change(
        &mut game,
        MONSTERS,
        r#"{"wolf": (level: 20, channels: (sex: Male, spells: ["magic_dart"]), traits: [Rooted])}"#,
    );
    assert!(
        game.repeat(10, Action::Wait)
            .saw(EventKind::Cast(spell("magic_dart")))
    );
    change(&mut game, MONSTERS, r#"{"wolf": (serves: Speaker)}"#);
    assert_eq!(game.ask(|it| it.creatures.friends().len()), 1);
    change(&mut game, MONSTERS, "{}");
    assert_eq!(game.ask(|it| it.creatures.friends().len()), 0);
}

#[test]
fn a_change_to_terrain_a_spell_or_a_rule_counts_from_the_next_action() {
    let mut game = scene(
        r#"map: ["@+.a"], creatures: {'a': (kind: "training_dummy")}, player: (stamina_percent: 50, spells: ["magic_dart"], intelligence: 99)"#,
    );
    assert_eq!(game.get("creatures.a.perceived"), "unseen");
    assert!(game.ask(can_embrace_surely));
    change(
        &mut game,
        "data/terrain.ron",
        r#"{"closed_door": (opaque: false)}"#,
    );
    assert_eq!(game.get("creatures.a.perceived"), "full");
    change(&mut game, "data/rules.ron", "(source: (certain_from: 90))");
    assert!(!game.ask(can_embrace_surely));
    change(
        &mut game,
        "data/spells.ron",
        r#"{"magic_dart": (ability: (effects: [Damage(dice: "123", element: Force)]))}"#,
    );
    game.act(Action::Move(Direction::East))
        .act(Action::Cast(spell("magic_dart"), Some(Cell::new(3, 0))));
    assert_eq!(game.number("creatures.a.hp"), 1_000 - 123);
}

#[test]
fn reading_the_same_files_again_changes_nothing() {
    let [plain, reloaded] = [false, true].map(|reloads| {
        let (mut game, mut bot) = (new_game(3, "scout", &Storage::Nothing), Bot::default());
        for _ in 0..4 {
            game.autoplay(&mut bot, 100);
            if reloads {
                change(&mut game, MONSTERS, "// Only a comment.\n{}");
            }
        }
        (
            game.hash(),
            session::recording(game.world())
                .unwrap()
                .alteration(CONTENT.language()),
        )
    });
    assert_eq!((&plain, &plain.1), (&reloaded, &None));
}

#[test]
fn what_a_run_has_met_cannot_be_taken_from_under_it() {
    let imp = r##"{"imp": (name: "imp", description: "", look: ("monsters/bat", "#ff0000"), level: 1, health: 7)}"##;
    let content = modded(&[(MONSTERS, imp)]).unwrap();
    let mut game = Game::with(content.clone()).scene(r#"map: ["@...."], mode: Sandbox"#);
    adopt(game.world(), &CONTENT).unwrap();
    adopt(game.world(), &content).unwrap();
    let before = game
        .act(Action::Wish(Wish::Monster(
            content.monster("imp").unwrap(),
            None,
        )))
        .hash();
    let refusal = adopt(game.world(), &CONTENT).unwrap_err().to_string();
    assert!(refusal.contains(r#"the monster "imp""#), "{refusal}");
    assert_eq!(game.hash(), before);
    game.repeat(3, Action::Wait);
}

#[test]
fn an_altered_run_says_so_in_its_replay_and_its_morgue() {
    let home = TempDir::new().unwrap();
    let mut game = scene(r#"map: ["@a"], creatures: {'a': (kind: "training_dummy")}"#);
    game.again(0, &Storage::Everything(Home::at(home.path())))
        .repeat(3, Action::Wait);
    change(
        &mut game,
        MONSTERS,
        r#"{"training_dummy": (traits: [], blow: (verb: "falls on", dice: "1000", never_misses: true))}"#,
    );
    game.repeat(5, Action::Wait);
    let said = "The game's files were changed during this run, on turn 3.";
    let replay = Playback::read(&files_in(&home.path().join("replays"))[0], &CONTENT).unwrap();
    assert!(replay.notice.unwrap().contains(said));
    let morgue = files_in(&home.path().join("morgue"))
        .into_iter()
        .find(|it| it.extension().unwrap() == "txt");
    assert!(fs::read_to_string(morgue.unwrap()).unwrap().contains(said));
}

#[test]
fn a_save_is_noticed_whether_in_place_by_rename_in_two_writes_or_in_a_new_folder() {
    let here = folder(&[(MONSTERS, "{}")]);
    let (file, (sender, news)) = (here.path().join(MONSTERS), mpsc::channel());
    Installation::watch(
        Sources::built_in().with_mod(here.path()),
        move |loaded, _| sender.send(loaded).is_ok(),
    );
    // The wait only keeps a failure from hanging.
    let until = |is_it: &dyn Fn(Result<Installation, Faults>) -> bool| {
        while !is_it(news.recv_timeout(Duration::from_secs(60)).unwrap()) {}
    };
    let patch = |health: i32| format!(r#"{{"wolf": (health: {health})}}"#);
    let until_health = |health| {
        until(&|it| {
            it.is_ok_and(|it| it.content[CONTENT.monster("wolf").unwrap()].health == health)
        })
    };

    fs::write(&file, patch(41)).unwrap();
    until_health(41);
    for health in [42, 43] {
        fs::write(file.with_extension("tmp"), patch(health)).unwrap();
        fs::rename(file.with_extension("tmp"), &file).unwrap();
        until_health(health);
    }
    fs::write(&file, &patch(44)[..12]).unwrap();
    until(&|it| it.is_err());
    fs::write(&file, patch(44)).unwrap();
    until_health(44);

    fs::create_dir(here.path().join("assets")).unwrap();
    for gap in [9, 10] {
        fs::write(
            here.path().join("assets/theme.ron"),
            format!("(size: (gap: {gap}))"),
        )
        .unwrap();
        until(&|it| it.is_ok_and(|it| it.assets.theme.size.gap == gap));
    }
}

#[test]
fn a_change_reaches_the_prices_in_a_shop_however_large() {
    let mut game = scene(r#"map: ["@a"], creatures: {'a': (kind: "peddler")}"#);
    let salve = CONTENT.item("healing_salve").unwrap();
    let price = |game: &mut Game| {
        game.of::<Stock>('a')
            .wares
            .iter()
            .find(|it| it.lot.kind == salve)
            .unwrap()
            .price
    };
    let files = |items| {
        modded(&[("data/items.ron", items), (MONSTERS, r#"{"peddler": (serves: Shop((staples: ["healing_salve"], others: "0", asks: 1000, pays: 1)))}"#)]).unwrap()
    };
    adopt(game.world(), &files(r#"{"healing_salve": (price: 7)}"#)).unwrap();
    assert_eq!(price(&mut game), 70);
    let mut game = Game::with(files(
        r#"{"healing_salve": (price: 10000, stack: "20d200")}"#,
    ))
    .scene(r#"map: ["@a"], creatures: {'a': (kind: "peddler")}"#);
    assert_eq!(price(&mut game), Purse::MOST);
}

#[test]
fn a_book_that_the_run_has_not_met_can_be_taken_away() {
    let book = r##"{"primer": (name: "primer", description: "", look: ("items/spellbook", "#ffffff"), book: Manual("stealth"))}"##;
    let mut game = Game::with(modded(&[("data/items.ron", book)]).unwrap()).scene(r#"map: ["@"]"#);
    assert_eq!(adopt(game.world(), &CONTENT), Ok(()));
}

#[test]
fn a_mod_folder_that_is_deleted_and_made_again_is_watched_again() {
    let here = folder(&[("m/data/monsters.ron", "{}")]);
    let (root, (sender, news)) = (here.path().join("m"), mpsc::channel());
    Installation::watch(Sources::built_in().with_mod(&root), move |loaded, _| {
        sender.send(loaded).is_ok()
    });
    // The wait only keeps a failure from hanging.
    let next = || news.recv_timeout(Duration::from_secs(60)).unwrap();
    for health in [41, 42] {
        fs::remove_dir_all(&root).unwrap();
        while next().is_ok() {}
        fs::create_dir_all(root.join("data")).unwrap();
        fs::write(
            root.join(MONSTERS),
            format!(r#"{{"wolf": (health: {health})}}"#),
        )
        .unwrap();
        while !next().is_ok_and(|it| it.content[CONTENT.monster("wolf").unwrap()].health == health)
        {
        }
    }
}
