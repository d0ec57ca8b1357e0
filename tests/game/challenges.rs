//! Challenges, and going alone.

use std::{collections::BTreeSet, fs};

use bevy::prelude::{KeyCode, Without};
use serde_json::Value;
use sourcebound::{
    internals::{
        session::{Opening, Storage},
        *,
    },
    prelude::*,
};
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

fn taking(ids: &[&str]) -> Origin {
    let ids = ids.iter().map(|id| CONTENT.challenges.find(id).unwrap());
    Origin {
        challenges: Challenges(ids.collect()),
        ..origin("border_guard")
    }
}

fn begun(seed: u64, ids: &[&str], storage: &Storage) -> Game {
    let mut game = Game::with(CONTENT.clone());
    session::start(game.world(), seed, Opening::Game(&taking(ids)), storage);
    game
}

/// The gold that is left after asking something of a neighbour of this kind.
fn gold_after(challenges: &str, kind: &str, request: Request) -> i64 {
    scene(&format!(
        r#"map: ["@a"], depth: 0, player: (gold: 500, items: ["sword"], challenges: [{challenges}]), creatures: {{'a': (kind: "{kind}")}}, actions: [Wait(1)]"#
    ))
    .act(Action::Ask(Direction::East, request))
    .of::<Purse>('@')
    .0
    .into()
}

#[test]
fn hiring_and_trade_are_each_barred_by_their_own_challenge_alone() {
    let (hirelings, shops) = (r#""no_hirelings""#, r#""barred_shops""#);
    assert_eq!(gold_after(hirelings, "hedge_wife", Request::Hire), 500);
    assert_eq!(
        gold_after(shops, "hedge_wife", Request::Hire),
        500 - 40 - 10
    );
    for request in [
        Request::Buy(0),
        Request::Sell(CONTENT.item("sword").unwrap()),
    ] {
        assert_eq!(gold_after(shops, "junk_dealer", request), 500);
        assert_ne!(gold_after(hirelings, "junk_dealer", request), 500);
    }
}

#[test]
fn with_open_wounds_only_a_kill_heals() {
    let mut game = scene(
        r#"map: ["@a"], player: (level: 20, strength: 99, hp_percent: 50, challenges: ["open_wounds"]), creatures: {'a': (kind: "shriekcap", status: [Status("paralysed")])}"#,
    );
    let (most, before) = (game.number("player.max_hp"), game.number("player.hp"));
    assert_eq!(game.repeat(50, Action::Wait).number("player.hp"), before);
    assert!((0..20).any(|_| {
        game.act(Action::Attack(Direction::East))
            .number("creatures.a.hp")
            == 0
    }));
    assert_eq!(game.number("player.hp"), before + 1 + (most - before) / 5);
}

#[test]
fn guttering_light_takes_three_cells_from_a_lantern() {
    let radius = |challenges| {
        let mut game = scene(&format!(
            r#"map: ["@"], player: (equipment: ["lantern"], challenges: [{challenges}])"#
        ));
        game.of::<Stats>('@').light.unwrap().radius
    };
    assert_eq!([radius(""), radius(r#""guttering_light""#)], [6, 3]);
}

#[test]
fn the_failing_seal_weakens_on_the_2500th_round() {
    let mut game =
        scene(r#"map: ["@"], player: (challenges: ["failing_seal"]), actions: [Wait(5)]"#);
    let weakenings = |game: &mut Game| game.world().resource::<Clock>().weakenings(&CONTENT);
    skip_rounds(game.world(), 2_485);
    assert_eq!(weakenings(game.repeat(5, Action::Wait)), 0);
    assert_eq!(weakenings(game.repeat(10, Action::Wait)), 1);
}

/// Of the ordinary foes on the fifth floor of some seeds: how many there are, sleep, and are elites.
fn census(challenges: &str) -> [u64; 3] {
    let mut game = scene(&format!(
        r#"map: ["@>"], depth: 4, player: (level: 27, challenges: [{challenges}]), actions: [Move(East), Descend]"#
    ));
    let mut counts = [0; 3];
    for seed in 0..20 {
        let world = game.again(seed, &Storage::Nothing).world();
        let mut foes = world.query_filtered::<(&Monster, &Awareness, Option<&Elite>), (
            Without<Ally>,
            Without<Ghost>,
            Without<GhostsKiller>,
            Without<GhostsCompanion>,
        )>();
        for (monster, mind, elite) in foes.iter(world) {
            let kind = &CONTENT[CONTENT.monster(monster.kind()).unwrap()];
            if ![Trait::Unique, Trait::Inert, Trait::MimicsTerrain]
                .iter()
                .any(|&it| kind.is(it))
            {
                counts[0] += 1;
                counts[1] += u64::from(matches!(mind, Awareness::Asleep { .. }));
                counts[2] += u64::from(elite.is_some());
            }
        }
    }
    counts
}

#[test]
fn the_same_floors_have_no_sleepers_and_a_quarter_more_of_their_monsters_are_elites() {
    let [foes, sleepers, elites] = census("");
    let [same_foes, no_sleepers, more_elites] = census(r#""sleepless_halls", "champions""#);
    assert!(sleepers > foes / 4);
    assert_eq!((same_foes, no_sleepers), (foes, 0));
    assert_rate(more_elites - elites, foes - elites, 0.25);
}

#[test]
fn the_hunted_meet_four_times_the_wanderers() {
    let mut game = scene(
        r##"map: ["@.", "#.", "..", ".#", "..", "#.", ".."], campaign: true, player: (level: 27, challenges: ["hunted"]), actions: [Wait(75)]"##,
    );
    assert_rate(
        game.tally(100).get("monster.wandered_in"),
        100 * 75,
        4.0 / 300.0,
    );
}

#[test]
fn challenges_outlast_a_save_and_the_hall_records_them_with_their_score() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let mut first = begun(
        3,
        &["hunted", "open_wounds"],
        &Storage::Everything(home.clone()),
    );
    assert!(session::save_now(first.leave_town().world()));
    drop(first);

    let mut game = Game::with(CONTENT.clone());
    session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).unwrap();
    let (player, deadly) = (game.entity('@'), CONTENT.statuses.find("unlinked").unwrap());
    game.world()
        .get_mut::<Statuses>(player)
        .unwrap()
        .prolong(deadly, 500);
    assert_eq!(game.repeat(100, Action::Wait).get("outcome"), "died");

    let epitaph = hall::read(&home).remove(0).unwrap().epitaph;
    assert_eq!(epitaph.challenges, ["Hunted", "Open Wounds"]);
    assert_eq!(
        epitaph.score(),
        (250 + 5 * u64::from(epitaph.kills)) * 150 / 100
    );
    let morgue = fs::read_to_string(&files_in(&folder.path().join("morgue"))[0]).unwrap();
    assert!(
        morgue.contains("with 50% for Hunted, Open Wounds"),
        "{morgue}"
    );
}

#[test]
fn challenges_are_taken_and_given_back_on_the_character_screen() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    for button in [
        "New game",
        "None",
        "☐ Hunted",
        "☐ Champions",
        "☐ Barred Shops",
        "☑ Champions",
        "Done",
    ] {
        screen.click(button);
    }
    screen
        .assert_shows("2 challenges · score +40%")
        .click("Begin the descent")
        .click("Go on");
    assert_eq!(screen.get("screen"), "Playing");
    screen.assert_shows("2 challenges · score +40%");
    screen
        .press(&[KeyCode::Escape])
        .type_in("c")
        .assert_shows("Challenges: Barred Shops, Hunted");
}

#[test]
fn a_mod_can_add_a_challenge_and_its_replay_opens_without_the_mod() {
    let entry = r#"{"frail": (name: "Frail", description: "Half health.", score: 50, modifiers: {HealthPercent: -50})}"#;
    let content = modded(&[("data/challenges.ron", entry)]).unwrap();
    let frail = Origin {
        challenges: Challenges(BTreeSet::from_iter(content.challenges.find("frail"))),
        ..taking(&[])
    };
    let mut game = Game::with(content);
    session::start(game.world(), 1, Opening::Game(&frail), &Storage::Nothing);
    let mut plain = begun(1, &[], &Storage::Nothing);
    let share = plain.of::<Stats>('@')[Stat::HealthPercent];
    assert_eq!(game.of::<Stats>('@')[Stat::HealthPercent], share - 50);

    let folder = TempDir::new().unwrap();
    let replay = session::recording(game.leave_town().world()).unwrap();
    replay.write(&folder.path().join("frail.json")).unwrap();
    let output = program(folder.path(), "replay frail.json --verify")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.contains("other rules") && !said.contains("panicked"),
        "{said}"
    );
}

#[test]
fn the_bot_hires_unless_it_is_solo_or_barred() {
    let folder = TempDir::new().unwrap();
    let hirings = |flags: &str| {
        let arguments = format!("sim --games 2 --seed 1 --max-turns 150 --json {flags}");
        let output = program(folder.path(), &arguments).output().unwrap();
        let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
        summary["events"]["town.hired"].as_u64().unwrap_or(0)
    };
    assert_eq!(
        ["", "--solo", "--challenge no_hirelings"].map(hirings),
        [2, 0, 0]
    );
    let misuse = program(folder.path(), "sim --challenge hunter")
        .output()
        .unwrap();
    assert_eq!(misuse.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&misuse.stderr).contains("hunted"));
}
