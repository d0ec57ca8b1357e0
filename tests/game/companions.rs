//! Companions, and the weaves that are laid on someone else.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

const WARDER: &str = r#"'c': (kind: "masterless_warder", status: [Companion])"#;
const HEALER: &str = r#"intelligence: 300, skills: {"spellcasting": 27}, spells: ["heal", "lift"]"#;

fn companions(game: &mut Game) -> usize {
    game.ask(|it| it.creatures.companions().len())
}

#[test]
fn one_companion_at_a_time_is_hired_in_the_town_and_follows_down_and_up() {
    let mut game = scene(
        r#"map: [">@a", "..b"], depth: 0, player: (gold: 100), creatures: {'a': (kind: "hedge_wife"), 'b': (kind: "field_surgeon")},
        actions: [Ask(East, Hire), Ask(SouthEast, Hire), Move(West), Descend]"#,
    );
    assert!(game.saw(EventKind::Refused(Refusal::HasACompanion)));
    assert_eq!((game.number("depth"), companions(&mut game)), (1, 1));
    assert_eq!(game.get("creatures.a.kind"), "hedge_wife");
    assert_eq!(companions(game.act(Action::Ascend)), 1);
    assert_eq!(game.number("monsters"), 2);
}

#[test]
fn a_companion_comes_through_a_gateway() {
    let mut game = trial("@c")
        .others(WARDER)
        .player(r#"spells: ["travelling"]"#)
        .script("Travel(0)")
        .play();
    assert_eq!((game.number("depth"), companions(&mut game)), (0, 1));
}

#[test]
fn one_told_to_hold_stays_and_the_player_is_warned_before_leaving() {
    let walk = "Move(East), ".repeat(6);
    let after = |order| {
        trial("c@.....>")
            .others(WARDER)
            .script(&format!("Bid({order}), {walk}"))
            .play()
    };
    assert!(after("Follow").cell('c').x >= 4);
    let mut game = after("Hold");
    assert_eq!(game.cell('c').x, 0);
    assert!(
        game.ask(|it| warning(it, Action::Descend))
            .unwrap()
            .contains("left behind")
    );
    assert_eq!(companions(game.act(Action::Descend)), 0);
    assert_eq!(companions(game.act(Action::Ascend)), 1);
}

#[test]
fn a_companion_never_blocks_a_corridor() {
    let mut game = trial("@c.")
        .others(WARDER)
        .script("Bid(Hold), Move(East), Move(East)")
        .play();
    assert_eq!(
        (game.cell('@').x, game.cell('c').x, game.health_lost('c')),
        (2, 0, 0)
    );
}

#[test]
fn a_companion_fights_unless_told_to_keep_back_and_foes_fight_it() {
    let bout = |order| {
        let trial = trial("@.c..a")
            .monster(BITE)
            .monster("health: 5000")
            .hunting();
        trial
            .others(WARDER)
            .script(&format!("Bid({order}), Wait(12)"))
            .play()
    };
    let mut game = bout("Follow");
    assert!(
        game.health_lost('a') > 0 && game.log().contains("bites the masterless Warder"),
        "{}",
        game.log()
    );
    assert_eq!(bout("KeepBack").health_lost('a'), 0);
}

#[test]
fn a_companion_attacks_the_one_pointed_out() {
    let others = format!(r#"{WARDER}, 'b': (kind: "subject")"#);
    let trial = trial("a.@c..b")
        .monster("health: 5000")
        .traits("Rooted")
        .hunting()
        .others(&others);
    let mut game = trial.script("Bid(Attack((6, 0))), Wait(10)").play();
    assert!(game.health_lost('a') == 0 && game.health_lost('b') > 0);
}

#[test]
fn a_companion_keeps_pace_and_takes_the_same_share_of_experience_whoever_kills() {
    let earned = |map, others| {
        let trial = trial(map)
            .monster("health: 1, experience: 1000")
            .modifiers("Evasion: -100")
            .others(others);
        let mut game = trial
            .player("level: 5")
            .script("Fight, Fight, Fight")
            .play();
        game.of::<Experience>('@').total() - experience::needed_for(&CONTENT.rules.growth, 5)
    };
    assert_eq!(earned("c@a", WARDER), earned(".@a", "") * 100 / 125);
    assert_eq!(
        trial("@c")
            .others(WARDER)
            .waiting(1)
            .play()
            .number("creatures.c.level"),
        20
    );
}

#[test]
fn a_healer_at_your_side_embraces_heals_and_lets_go() {
    let trial = trial("@c").others(r#"'c': (kind: "field_surgeon", status: [Companion])"#);
    let mut game = trial.player("level: 5, hp_percent: 20").waiting(3).play();
    assert!(game.reported("player.healed") > 0);
    assert!(game.number("player.hp") * 100 / game.number("player.max_hp") >= 65);
    assert!(
        game.get("creatures.c.holding") == false
            && game.number("creatures.c.stamina_percent") < 100
    );
}

#[test]
fn a_weave_heals_the_other_sex_fully_and_ones_own_to_three_quarters() {
    let lost = |sex| {
        let trial = trial("@a")
            .monster(&format!("sex: {sex}"))
            .state("Companion")
            .hurt_to(10);
        trial
            .player(&format!("level: 5, {HEALER}"))
            .script(&r#"Cast("heal", 'a'), "#.repeat(12))
            .play()
            .health_lost('a')
    };
    assert_eq!([lost("Male"), lost("Female")], [0, 25]);
}

#[test]
fn nobody_heals_or_lifts_themselves() {
    let player = format!("hp_percent: 10, {HEALER}");
    let mut game = trial("@.")
        .player(&player)
        .script(r#"CastAt("heal", (0, 0)), CastAt("lift", (0, 0))"#)
        .play();
    assert_eq!(game.reported("action.refused"), 2);
    assert_eq!(game.number("turn"), 0);
}

#[test]
fn lift_holds_a_creature_aloft_or_brings_a_thing() {
    let mut game = trial("@...a")
        .hunting()
        .player(&format!("mana: 9, {HEALER}"))
        .script(r#"Cast("lift"), Wait(1)"#)
        .play();
    assert!(game.has_status("creatures.a", "lifted"));
    assert_eq!(game.cell('a').x, 4);
    let mut game = scene(&format!(
        r#"map: ["@:::s"], items: {{'s': "sword"}}, player: ({HEALER}), actions: [CastAt("lift", (4, 0))]"#
    ));
    assert_eq!(game.loot(), [Cell::new(0, 0)]);
}

#[test]
fn a_blast_that_would_catch_a_companion_is_warned_of() {
    let mut game = trial("@...ca")
        .others(WARDER)
        .player(r#"mana: 20, spells: ["fireball"]"#)
        .play();
    let cast = Action::Cast(spell("fireball"), Some(Cell::new(5, 0)));
    assert!(
        game.ask(|it| warning(it, cast))
            .unwrap()
            .contains("Warder will be caught")
    );
}

#[test]
fn the_bot_of_either_sex_joins_hires_a_healer_of_the_other_and_goes_down_with_them() {
    for (sex, healer) in [(Sex::Female, "field_surgeon"), (Sex::Male, "hedge_wife")] {
        let (mut game, mut bot) = (Game::with(CONTENT.clone()), Bot::default());
        let origin = Origin {
            sex,
            ..origin("village_spark")
        };
        session::start(
            game.world(),
            1,
            session::Opening::Game(&origin),
            &session::Storage::Nothing,
        );
        for _ in 0..200 {
            if game.autoplay(&mut bot, 1).number("depth") == 1 {
                break;
            }
        }
        assert_eq!(
            (game.number("depth"), game.get("standing")),
            (1, "Enrolled".into())
        );
        assert_eq!(
            game.ask(|it| it.creatures.companions()[0].id.as_str()),
            healer
        );
    }
}

#[test]
fn the_bot_breaks_a_shield_and_opens_a_well() {
    let player = r#"spells: ["shield_break", "magic_dart"], shield: (tied: 1)"#;
    let mut game = trial("@....a")
        .hunting()
        .player(player)
        .script("Bot(3)")
        .play();
    assert_eq!(game.reported("shield.broken"), 1);
    let mut game = trial("@_+_a")
        .player(r#"spells: ["magic_dart"], items: ["well"]"#)
        .script("Bot(6)")
        .play();
    assert_eq!(
        [game.reported("well.opened"), game.reported("embrace.held")],
        [1, 1]
    );
}
