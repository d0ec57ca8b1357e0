//! Every family of monster spell, and how monsters choose among them.

use sourcebound::prelude::*;

use crate::{support::*, trial::*};

const DART: &str = "Missile(range: 8)";
const ONE: &str = r#"Damage(dice: "1", element: Force)"#;

fn uses(game: &Game, power: usize) -> u64 {
    game.times(|kind| *kind == EventKind::UsedPower(power))
}

fn used_in_one_turn(trial: Trial, power: usize) -> u64 {
    trial
        .hunting()
        .waiting(1)
        .play()
        .count(1_000, |game| uses(game, power) > 0)
}

#[test]
fn casting_frequency_is_the_share_of_turns_halved_when_stunned_and_none_when_confused() {
    let caster = |frequency| trial("@...a").monster(frequency).power("Spell", DART, ONE);
    assert_rate(used_in_one_turn(caster("frequency: 10"), 0), 1_000, 0.1);
    assert_rate(used_in_one_turn(caster("frequency: 60"), 0), 1_000, 0.6);
    let under = |state| {
        caster("frequency: 60")
            .state(state)
            .waiting(1)
            .play()
            .count(1_000, |game| uses(game, 0) > 0)
    };
    assert_rate(under("Hunting, Stunned"), 1_000, 0.3);
    assert_eq!(under("Hunting, Confused"), 0);
}

#[test]
fn an_archer_shoots_on_four_in_five_of_its_other_turns_but_not_from_beside_you() {
    let bowman = |map, traits| {
        trial(map)
            .monster("frequency: 10")
            .traits(traits)
            .power("Missile", DART, ONE)
    };
    assert_rate(used_in_one_turn(bowman("@...a", ""), 0), 1_000, 0.1);
    assert_rate(
        used_in_one_turn(bowman("@...a", "Archer"), 0),
        1_000,
        0.1 + 0.9 * 0.8,
    );
    assert_rate(used_in_one_turn(bowman("@a", "Archer"), 0), 1_000, 0.1);
}

fn breath(map: &str) -> Trial {
    let flames = r#"Damage(dice: "20", element: Fire)"#;
    trial(map)
        .monster("frequency: 100")
        .power("Breath", "Cone(range: 8)", flames)
        .hunting()
        .waiting(2)
}

#[test]
fn a_breath_grows_with_health_and_fades_with_range_but_less_if_it_is_powerful() {
    let damage = |game: &mut Game| game.wounds()[0];
    // 20 and a fifth of 100 health, and half as much again for being gathered.
    assert_eq!(
        breath("@.a").without_and_with("BreathesPowerfully", damage),
        [60, 60]
    );
    assert_eq!(
        breath("@....a").without_and_with("BreathesPowerfully", damage),
        [60 * 3 / 6, 60]
    );
    assert_eq!(damage(&mut breath("@.a").hurt_to(25).play()), 25 * 3 / 2);
}

#[test]
fn a_breath_widens_and_only_the_unskilled_loose_it_through_their_friends() {
    let burnt = |cunning| {
        let others = r#"'d': (kind: "training_dummy"), 'e': (kind: "training_dummy"), 'f': (kind: "training_dummy")"#;
        let mut game = breath("df.e. @...a").monster(cunning).others(others).play();
        ['d', 'e'].map(|letter| game.health_lost(letter) > 0)
    };
    assert_eq!(
        ["cunning: Unskilled", "cunning: Ordinary"].map(burnt),
        [[true, false], [false, false]]
    );
}

#[test]
fn spells_hurt_and_hinder() {
    let after = |effects| trial("@...a").casting(DART, effects).waiting(1).play();
    assert_eq!(after(r#"Damage(dice: "9", element: Cold)"#).wounds(), [9]);
    assert!(
        after(r#"Inflict(status: "slowed", turns: "5", chance: 1000)"#)
            .has_status("player", "slowed")
    );
    assert!(after(r#"Tire("20")"#).number("player.stamina_percent") <= 81);
}

#[test]
fn a_darkness_spell_shrinks_your_light() {
    let shroud = |effects| {
        let mut game = trial("@,,,a")
            .traits("Rooted")
            .monster("senses: (dark_sight: 8)")
            .casting(DART, effects)
            .player(r#"equipment: ["torch"]"#)
            .waiting(1)
            .play();
        game.perception()
    };
    assert_eq!(shroud(ONE), Perception::Full(Sense::Light));
    assert_eq!(
        shroud(r#"Inflict(status: "darkened", turns: "5", chance: 1000)"#),
        Perception::Partial(Sense::Hearing)
    );
}

const HALL: &str = "@a............................";

#[test]
fn it_blinks_when_pressed_and_teleports_when_desperate() {
    let lands = |effect, health| {
        trial(HALL)
            .casting("Caster", effect)
            .hurt_to(health)
            .waiting(1)
            .play()
            .cell('a')
            .x
    };
    assert_eq!(lands("Blink(range: 5)", 100), 1);
    assert!((3..=6).contains(&lands("Blink(range: 5)", 40)));
    assert_eq!(lands("Teleport", 40), 1);
    assert!(lands("Teleport", 20) >= 21);
}

#[test]
fn it_blinks_teleports_and_beckons_the_player_and_pounces() {
    let after = |map, effect| trial(map).casting(DART, effect).waiting(1).play();
    assert!((2..=5).contains(&after(HALL, "Blink(range: 5)").cell('@').x));
    assert!(after(HALL, "Teleport").cell('@').x >= 20);
    assert_eq!(after("@.....a", "Beckon").cell('@').x, 5);
    assert_eq!(after("@.....a", "Pounce").cell('a').x, 1);
}

#[test]
fn a_teleport_never_lands_in_a_wall_a_hazard_a_sealed_room_or_on_a_creature() {
    for effect in ["Teleport", "Blink(range: 8)"] {
        let mut game = trial("@ad^:+.d%.. d.dd\"#=*%..")
            .traits("Rooted")
            .casting(DART, effect)
            .others(r#"'d': (kind: "training_dummy")"#)
            .waiting(1)
            .play();
        assert_eq!(game.count(50, |game| game.cell('@') == Cell::new(1, 1)), 50);
    }
    assert_eq!(
        trial("@a")
            .casting(DART, "Teleport")
            .waiting(3)
            .play()
            .cell('@')
            .x,
        0
    );
}

#[test]
fn it_heals_cures_and_restores_itself_when_it_needs_to() {
    let healer = trial("@=a").casting("Caster", r#"Heal("30")"#).waiting(1);
    assert_eq!(healer.clone().hurt_to(40).play().health_lost('a'), 30);
    assert_eq!(uses(&healer.hurt_to(90).play(), 0), 0);
    let cured = |effect| {
        let slowed = trial("@=a")
            .casting("Caster", effect)
            .state(r#"Hunting, Status("slowed")"#);
        !slowed.waiting(1).play().has_status("creatures.a", "slowed")
    };
    assert_eq!(
        [r#"Cure("poisoned")"#, r#"Cure("slowed")"#].map(cured),
        [false, true]
    );
    let mut game = trial("@=c")
        .monster(r#"channels: (sex: Male, spells: [])"#)
        .casting("Caster", r#"Refresh("40")"#)
        .others(r#"'c': (kind: "subject", stamina_percent: 10, status: [Hunting])"#)
        .waiting(1)
        .play();
    assert_eq!(game.number("creatures.c.stamina_percent"), 50);
}

#[test]
fn it_hastes_itself_and_hastes_and_heals_others_but_never_the_player() {
    let haste = r#"Inflict(status: "hasted", turns: "9")"#;
    assert!(
        trial("@=a")
            .casting("Caster", haste)
            .waiting(1)
            .play()
            .has_status("creatures.a", "hasted")
    );
    let wolf = r#"'w': (kind: "wolf", hp_percent: 40, status: [Hunting])"#;
    let aided = |effect| {
        trial("@=w.a")
            .casting(DART, effect)
            .others(wolf)
            .waiting(1)
            .play()
    };
    assert!(aided(haste).has_status("creatures.w", "hasted"));
    assert_eq!(aided(r#"Heal("30")"#).health_lost('w'), 0);
    assert_eq!(
        uses(&trial("@..a").casting(DART, haste).waiting(5).play(), 0),
        0
    );
}

#[test]
fn an_alarm_rouses_sleepers_through_walls_within_its_radius() {
    let sleepers =
        r#"'n': (kind: "wolf", status: [Asleep]), 'f': (kind: "trolloc", status: [Asleep])"#;
    let mut game = trial("@=a#n##f")
        .casting("Caster", "Alarm(radius: 3)")
        .others(sleepers)
        .waiting(1)
        .play();
    assert_ne!(game.get("creatures.n.awareness"), "asleep");
    assert_eq!(game.get("creatures.f.awareness"), "asleep");
}

#[test]
fn the_unskilled_waste_turns_the_ordinary_prefer_the_best_and_the_skilled_more_so() {
    let chooser = |cunning| {
        trial("@...a")
            .monster("frequency: 100")
            .monster(cunning)
            .power("Spell", DART, r#"Damage(dice: "30", element: Force)"#)
            .power("Spell", DART, ONE)
            .power("Spell", "Caster", r#"Heal("9")"#)
    };
    assert_rate(
        used_in_one_turn(chooser("cunning: Unskilled"), 2),
        1_000,
        1.0 / 3.0,
    );
    assert_eq!(used_in_one_turn(chooser("cunning: Ordinary"), 2), 0);
    // A whim takes the weaker of the two useful ones half of the time.
    assert_rate(
        used_in_one_turn(chooser("cunning: Ordinary"), 1),
        1_000,
        0.1,
    );
    assert_rate(
        used_in_one_turn(chooser("cunning: Skilled"), 1),
        1_000,
        0.05,
    );
}

#[test]
fn only_the_skilled_know_what_you_resist() {
    let poisoner = |cunning| {
        trial("@...a")
            .monster("frequency: 100")
            .monster(cunning)
            .player(r#"species: "ghoul""#)
            .power("Spell", DART, r#"Damage(dice: "30", element: Poison)"#)
            .power("Spell", DART, ONE)
    };
    assert_rate(
        used_in_one_turn(poisoner("cunning: Ordinary"), 0),
        1_000,
        0.9,
    );
    assert_eq!(used_in_one_turn(poisoner("cunning: Skilled"), 0), 0);
}

#[test]
fn morgul_poisons_missiles_and_worsens_cold_poison_and_darkness_but_not_fire_or_breaths() {
    let worsened = |kind, element, status| {
        let damage = format!(r#"Damage(dice: "1", element: {element})"#);
        let trial = trial("@...a")
            .monster("frequency: 100")
            .power(kind, DART, &damage)
            .hunting()
            .player("level: 5")
            .waiting(1);
        trial.without_and_with("Morgul", |game| {
            game.count(40, |game| game.has_status("player", status)) > 0
        })
    };
    assert_eq!(worsened("Missile", "Edged", "envenomed"), [false, true]);
    assert_eq!(worsened("Spell", "Cold", "drained"), [false, true]);
    assert_eq!(worsened("Spell", "Poison", "blinded"), [false, true]);
    assert_eq!(worsened("Spell", "Dark", "blighted"), [false, true]);
    assert_eq!(worsened("Spell", "Fire", "blighted"), [false, false]);
    assert_eq!(worsened("Breath", "Cold", "drained"), [false, false]);
}

#[test]
fn udun_makes_fire_a_third_darkness_and_a_terror() {
    let flame = |player| {
        trial("@...a")
            .casting(DART, r#"Damage(dice: "30", element: Fire)"#)
            .player(player)
            .waiting(1)
    };
    let damage = |game: &mut Game| game.wounds()[0];
    // The mantle halves darkness, and the hauberk takes 40% off fire.
    assert_eq!(
        flame(r#"equipment: ["night_mantle"]"#).without_and_with("Udun", damage),
        [30, 24]
    );
    assert_eq!(
        flame(r#"equipment: ["dragonscale_hauberk"]"#).without_and_with("Udun", damage),
        [18, 21]
    );
    let frightens =
        |game: &mut Game| game.count(40, |game| game.has_status("player", "frightened")) > 0;
    assert_eq!(
        flame("level: 5").without_and_with("Udun", frightens),
        [false, true]
    );
}

#[test]
fn only_a_channeler_needs_the_source_for_its_spells() {
    let on_dead_ground = trial("@___a").traits("Rooted").hunting().waiting(20);
    let channeler = r#"channels: (sex: Male, spells: ["magic_dart"])"#;
    assert!(
        on_dead_ground
            .clone()
            .monster(channeler)
            .play()
            .wounds()
            .is_empty()
    );
    assert_eq!(on_dead_ground.casting(DART, ONE).play().wounds().len(), 20);
}

#[test]
fn a_pounce_is_a_straight_run_that_a_snare_or_a_chasm_stops() {
    let lands = |map, state| {
        trial(map)
            .casting("Missile(range: 6)", "Pounce")
            .state(state)
            .waiting(1)
            .play()
            .cell('a')
            .x
    };
    assert_eq!(lands("@....a", "Hunting"), 1);
    assert_eq!(lands("@....a", r#"Hunting, Status("snared")"#), 5);
    assert!(lands("@.:..a", "Hunting") > 2);
}

#[test]
fn a_changed_monster_is_worth_no_more_than_it_was_and_drops_what_it_would_have() {
    let subject = trial("@a").casting(
        "Caster",
        r#"Heal("1"), Polymorph(into: "bog_hag", chance: 500)"#,
    );
    let mut game = subject
        .monster(r#"experience: 3, drops: (chance: 0, always: ["steel_cap"])"#)
        .hurt_to(1)
        .player("level: 1, strength: 999")
        .waiting(1)
        .play();
    assert_eq!(game.of::<Monster>('a').kind(), "bog_hag");
    let is_slain = (0..30).any(|_| {
        game.act(Action::Attack(Direction::East))
            .reported("monster.slain")
            == 1
    });
    assert!(is_slain && game.number("experience.total") == 3);
    assert!(game.ask(|it| {
        it.floor
            .map
            .items
            .iter()
            .map(|it| it.item.kind.as_str())
            .eq(["steel_cap"])
    }));
}
