//! A monster with each attribute of the body, beside one without it.

use sourcebound::prelude::*;

use crate::{support::*, trial::*};

fn is_hit(game: &mut Game) -> bool {
    game.times(|kind| matches!(kind, EventKind::Hurt(_))) > 0
}

/// The mean damage that the player's script does to a subject with these modifiers.
fn damage(trial: &Trial, modifiers: &str) -> f64 {
    let mut total = 0;
    trial
        .clone()
        .monster("health: 1000")
        .modifiers(modifiers)
        .play()
        .count(300, |game| {
            total += game.health_lost('a');
            true
        });
    f64::from(total) / 300.0
}

#[track_caller]
fn assert_share(trial: &Trial, modifiers: &str, expected: f64) {
    let share = damage(trial, modifiers) / damage(trial, "");
    assert!(
        (share - expected).abs() < 0.08,
        "{modifiers} leaves {share:.2}"
    );
}

#[test]
fn hit_points_decide_how_many_blows_it_takes() {
    let survives = |health| {
        trial("@a")
            .monster(health)
            .player(SWORD)
            .state("Asleep")
            .script("Attack(East)")
            .play()
            .get("monsters")
    };
    assert_eq!(["health: 1", "health: 100"].map(survives), [0, 1]);
}

#[test]
fn evasion_makes_it_harder_to_hit_and_armour_harder_to_hurt() {
    let swing = trial("@a").player("level: 1").script("Attack(East)");
    for (modifiers, expected) in [("", 0.72), ("Evasion: 10", 0.42)] {
        assert_rate(
            swing
                .clone()
                .modifiers(modifiers)
                .play()
                .count(1_000, is_hit),
            1_000,
            expected,
        );
    }
    // A mean of 4.5 + 20 less a mean of 5.
    assert_share(
        &trial("@a")
            .player(r#"equipment: ["sword"], strength: 70"#)
            .script("Attack(East)"),
        "Armour: 10",
        19.5 / 24.5,
    );
}

#[test]
fn the_evasive_dodge_two_in_three_of_what_would_land_unless_stunned_confused_or_asleep() {
    let swing = trial("@a")
        .monster("senses: (sleep: 100)")
        .player("level: 1")
        .script("Attack(East)");
    // Being stunned also costs 5 evasion, which is 15%.
    for (state, expected) in [
        ("", 0.72 * 0.33),
        ("Stunned", 0.87 * 0.5),
        ("Confused", 0.72),
        ("Asleep", 1.0),
    ] {
        assert_rate(
            swing
                .clone()
                .traits("Evasive")
                .state(state)
                .play()
                .count(1_000, is_hit),
            1_000,
            expected,
        );
    }
}

#[test]
fn the_evasive_dodge_missiles_and_bolts_but_never_balls() {
    let shot = trial("@..a")
        .player(r#"equipment: ["shortbow"], items: ["arrow"]"#)
        .script("Shoot('a')");
    for attack in [shot, caster("lightning_bolt")] {
        let [plain, evasive] = attack.without_and_with("Evasive", |game| game.count(400, is_hit));
        assert!(evasive * 2 < plain, "{evasive} against {plain}");
    }
    let [plain, evasive] =
        caster("fireball").without_and_with("Evasive", |game| game.count(200, is_hit));
    assert_eq!(plain, evasive);
}

#[test]
fn it_can_resist_edged_or_blunt_weapons_apart() {
    let wielding = |weapon| {
        trial("@a")
            .player(&format!(r#"equipment: ["{weapon}"], strength: 70"#))
            .script("Attack(East)")
    };
    assert_share(&wielding("sword"), "ResistEdged: 50", 0.5);
    assert_share(&wielding("sword"), "ResistBlunt: 50", 1.0);
    assert_share(&wielding("quarterstaff"), "ResistBlunt: 50", 0.5);
    assert_share(&wielding("quarterstaff"), "ResistEdged: 50", 1.0);
}

#[test]
fn it_can_resist_each_element_poison_and_each_esoteric_magic() {
    for element in [
        "Fire",
        "Cold",
        "Lightning",
        "Acid",
        "Poison",
        "Death",
        "Dark",
        "Sound",
    ] {
        // It bursts a ball on the player beside it, and so catches itself.
        let taken = |modifiers: &str| {
            let blast = format!(r#"Damage(dice: "40", element: {element})"#);
            let trial = trial("@a")
                .monster("cunning: Unskilled")
                .casting("Ball(range: 3, radius: 1)", &blast);
            trial
                .modifiers(modifiers)
                .waiting(1)
                .play()
                .health_lost('a')
        };
        let resisting = |percent| format!("Resist{element}: {percent}");
        assert_eq!(
            [taken(""), taken(&resisting(50)), taken(&resisting(100))],
            [40, 20, 0],
            "{element}"
        );
    }
}

#[test]
fn it_can_be_hurt_badly_by_fire_or_cold() {
    assert_share(&caster("bolt_of_fire"), "ResistFire: -50", 1.5);
    assert_share(&caster("throw_frost"), "ResistCold: -50", 1.5);
}

#[test]
fn light_and_rock_remover_harm_only_those_who_are_hurt_by_them() {
    for (spell, weakness) in [
        ("sunburst", "HurtByLight: 100"),
        ("unmake_stone", "HurtByRockRemover: 100"),
    ] {
        assert_eq!(damage(&caster(spell), ""), 0.0);
        assert!(damage(&caster(spell), weakness) > 10.0);
    }
}

#[test]
fn it_can_be_immune_to_fear_slowing_stunning_and_confusion() {
    for (spell, status) in [
        ("dread", "frightened"),
        ("throw_frost", "slowed"),
        ("club_of_air", "stunned"),
        ("bewilder", "confused"),
    ] {
        let afflicted = |immune: &str| {
            caster(spell)
                .monster(immune)
                .play()
                .count(40, |game| game.has_status("creatures.a", status))
        };
        assert!(afflicted("") > 10, "{status}");
        assert_eq!(afflicted(&format!(r#"immune: ["{status}"]"#)), 0);
    }
}

#[test]
fn it_can_be_proof_against_enchanted_sleep_though_it_sleeps_by_itself() {
    let lulled = caster("slumber").monster("senses: (sleep: 100)");
    assert_eq!(
        lulled.without_and_with("ResistsSleep", |game| game.get("creatures.a.awareness")
            == "asleep"),
        [true, false]
    );
}

#[test]
fn some_sleep_through_a_dance_and_some_are_ever_vigilant() {
    let dance = "Move(West), Move(East), ".repeat(5);
    let woken = |senses| {
        let mut game = trial(".@..a")
            .monster(senses)
            .state("Asleep")
            .script(&dance)
            .play();
        game.count(200, |game| game.get("creatures.a.awareness") != "asleep")
    };
    assert!(woken("senses: (sleep: 10000)") < 20);
    assert_eq!(woken("senses: (sleep: 0)"), 200);
}

#[test]
fn out_of_sight_it_perceives_you_only_within_its_range() {
    let state = |senses| {
        trial(".@.#.a")
            .monster(senses)
            .traits("Rooted")
            .script("Attack(West)")
            .play()
            .get("creatures.a.awareness")
    };
    assert_eq!(
        ["senses: (hearing: 3)", "senses: (hearing: 4)"].map(state),
        ["unaware", "searching"]
    );
}

#[test]
fn a_regenerator_recovers_faster() {
    let regained = |modifiers| {
        90 - trial("@#a")
            .monster("health: 100")
            .hurt_to(10)
            .modifiers(modifiers)
            .waiting(23)
            .play()
            .health_lost('a')
    };
    // All of 100 health takes 110 turns.
    assert_eq!(
        ["Regeneration: 0", "Regeneration: 300"].map(regained),
        [100 * 23 / 110, 400 * 23 / 110]
    );
}

#[test]
fn speed_is_energy_for_each_tick() {
    let bites = |modifiers| {
        trial("@a")
            .monster(BITE)
            .hunting()
            .modifiers(modifiers)
            .waiting(20)
            .play()
            .wounds()
            .len()
    };
    let [slow, usual, fast] = ["Speed: -5", "", "Speed: 10"].map(bites);
    assert!(
        slow.abs_diff(10) <= 1 && usual.abs_diff(20) <= 1 && fast.abs_diff(40) <= 1,
        "{slow} {usual} {fast}"
    );
}

#[test]
fn a_few_never_miss() {
    let dodger = r#"skills: {"dodging": 27}"#;
    let hits = |blow| {
        trial("@a")
            .monster(blow)
            .hunting()
            .player(dodger)
            .waiting(1)
            .play()
            .count(500, is_hit)
    };
    assert_rate(hits(r#"blow: (verb: "bites", dice: "1")"#), 500, 0.1);
    assert_eq!(hits(BITE), 500);
}

#[test]
fn a_multi_hued_monster_flickers_through_the_colours_of_its_breaths() {
    let breather = trial("@=a").monster(r#"frequency: 1, powers: ["fire_breath", "frost_breath"]"#);
    let colours = |game: &mut Game| {
        let mut seen: Vec<_> = (0..20)
            .map(|_| {
                String::from(
                    game.act(Action::Wait)
                        .ask(|it| it.look_of(it.creatures.contacts()[0].foe.unwrap()).1),
                )
            })
            .collect();
        seen.sort();
        seen.dedup();
        seen
    };
    assert_eq!(
        breather.without_and_with("MultiHued", colours),
        [vec!["#ffffff"], vec!["#c8ecff", "#ff6a3c"]]
    );
}

#[test]
fn a_colour_that_stands_for_an_element_hints_at_it_from_the_first_sighting() {
    let coloured = |colour| {
        trial("@=a")
            .monster(&format!(r#"look: ("monsters/rat", "{colour}")"#))
            .play()
            .recall("subject")
    };
    assert!(coloured("#ff6a3c").contains("Its colour warns of fire."));
    assert!(!coloured("#ff6a3d").contains("colour"));
}

#[test]
fn a_wall_passer_goes_through_ordinary_walls_but_not_bedrock() {
    let reaches = |map| {
        trial(map)
            .monster(BITE)
            .hunting()
            .waiting(8)
            .without_and_with("PassesWalls", |game| !game.wounds().is_empty())
    };
    assert_eq!(reaches("@.##.a"), [false, true]);
    assert_eq!(reaches("@.+.a"), [false, true]);
    assert_eq!(reaches("@.#%.a"), [false, false]);
}

#[test]
fn a_frightened_monster_in_a_corner_fights_even_when_confused() {
    let mut game = trial("@a")
        .monster(BITE)
        .state("Hunting, Confused, Frightened")
        .waiting(60)
        .play();
    assert!(!game.wounds().is_empty());
}
