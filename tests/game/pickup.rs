//! What is picked up without asking.

use bevy::prelude::KeyCode::{ArrowRight, Escape};
use sourcebound::prelude::*;
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

fn takes(pickup: Pickup, player: &str, kind: &str) -> bool {
    let mut game = scene(&format!(
        r#"map: ["@i"], player: ({player}), items: {{'i': "{kind}"}}"#
    ));
    game.act(Action::Move(Direction::East))
        .act(Action::GatherOnly(pickup));
    game.ask(|it| it.floor.map.items_at(it.here()).next().is_none())
}

#[test]
fn what_is_of_no_use_is_left_unless_it_is_asked_for() {
    let (fighter, caster) = (
        r#"channels: false, skills: {"spellcasting": 0}"#,
        r#"skills: {"spellcasting": 3}"#,
    );
    for (kind, has_no_use, has_a_use) in [
        ("arrow", "", r#"items: ["shortbow"]"#),
        (
            "sword",
            r#"equipment: ["sword"]"#,
            r#"equipment: ["dagger"]"#,
        ),
        ("bracelet_angreal", fighter, caster),
    ] {
        assert!(!takes(Pickup::default(), has_no_use, kind), "{kind}");
        assert!(takes(Pickup::default(), has_a_use, kind), "{kind}");
        assert!(takes(Pickup::EVERYTHING, has_no_use, kind), "{kind}");
    }
}

#[test]
fn a_group_can_be_left_but_never_gold_or_what_a_quest_wants() {
    let nothing = [ItemGroup::Supplies, ItemGroup::Other]
        .into_iter()
        .fold(Pickup::default(), |it, group| it.taking(group, false));
    assert!(!takes(nothing, "", "healing_salve"));
    for kind in ["sword", "harls_ledger", CONTENT.campaign.gold.coin.as_str()] {
        assert!(takes(nothing, "", kind), "{kind}");
    }
}

#[test]
fn the_options_choose_what_walking_and_exploring_take_and_are_kept() {
    let home = TempDir::new().unwrap();
    let fields = r#"map: ["@i.j.i"], items: {'i': "healing_salve", 'j': "sword"}"#;
    Screen::scene_in(home.path(), fields)
        .type_in("Op")
        .click("☑ Supplies")
        .press(&[Escape, Escape]);
    let mut screen = Screen::scene_in(home.path(), fields);
    let pack = screen.press(&[ArrowRight]).type_in("ooo").get("run.pack");
    assert!(
        pack["sword"] == 1 && pack["healing_salve"].as_i64().unwrap_or(0) == 0,
        "{pack}"
    );
}
