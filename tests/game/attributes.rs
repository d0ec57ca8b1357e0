//! A monster with each attribute of the body, beside one without it.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

const SWORD: &str = r#"equipment: ["sword"]"#;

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

fn caster(spell: &str) -> Trial {
    let skills = r#""spellcasting": 27, "conjurations": 27, "fire": 27, "ice": 27, "air": 27, "earth": 27, "spirit": 27, "poison": 27, "necromancy": 27"#;
    trial("@..a")
        .player(&format!(
            r#"intelligence: 60, mana: 40, skills: {{{skills}}}, spells: ["{spell}"]"#
        ))
        .script(&format!(r#"Cast("{spell}", 'a')"#))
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
            .waiting(32)
            .play()
            .health_lost('a')
    };
    // All of 100 health takes 160 turns.
    assert_eq!(
        ["Regeneration: 0", "Regeneration: 300"].map(regained),
        [20, 80]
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

fn biting(effects: &str) -> Trial {
    trial("@a......").hunting().monster(&format!(
        r#"blow: (verb: "bites", dice: "1", never_misses: true, effects: [{effects}])"#
    ))
}

#[test]
fn a_blow_can_have_side_effects_whose_chance_follows_the_two_levels() {
    let poisoned = |effects| {
        biting(effects)
            .player("level: 7")
            .waiting(1)
            .play()
            .count(1_000, |game| game.has_status("player", "poisoned"))
    };
    assert_eq!(poisoned(""), 0);
    assert_rate(
        poisoned(r#"Inflict(status: "poisoned", turns: "5", chance: 60)"#),
        1_000,
        0.5,
    );
}

#[test]
fn a_leech_heals_by_its_blow() {
    let lost = |effects| {
        biting(effects)
            .hurt_to(50)
            .waiting(1)
            .play()
            .health_lost('a')
    };
    assert_eq!(["", r#"Leech("7")"#].map(lost), [50, 43]);
}

#[test]
fn a_thief_takes_one_thing_runs_and_drops_it_when_slain() {
    let mut game = biting("Steal")
        .monster("health: 1")
        .player(r#"items: ["healing_salve", "andilay_tea"]"#)
        .waiting(4)
        .play();
    assert_eq!(game.of::<Pack>('@').iter().count(), 1);
    assert_eq!(game.get("creatures.a.awareness"), "fleeing");
    game.repeat(30, Action::Move(Direction::East));
    assert_eq!(game.get("monsters"), 0);
    assert_eq!(game.loot().len(), 1);
}

#[test]
fn paralysis_costs_turns_and_cannot_be_renewed_until_they_are_had_back() {
    let hold = biting(r#"Inflict(status: "paralysed", turns: "3", chance: 1000)"#);
    let game = hold.script(&"Attack(East), ".repeat(14)).play();
    let lost = game.times(|kind| *kind == EventKind::CouldNotMove);
    assert!((2..=4).contains(&lost), "{lost}");
}

#[test]
fn the_snared_cannot_step_and_the_blind_cannot_see() {
    let mut snared = trial("@..")
        .player(r#"status: [Status("snared")]"#)
        .script("Move(East)")
        .play();
    assert_eq!((snared.cell('@').x, snared.number("turn")), (0, 1));
    assert_eq!(
        trial("@..a")
            .player(r#"status: [Status("blinded")]"#)
            .play()
            .perception(),
        Perception::Unseen
    );
}

#[test]
fn a_waking_monster_can_give_off_a_cloud_that_spares_monsters() {
    let fumes = r#"cloud: (kind: "flame", radius: 2)"#;
    let near = |map, fields, state| {
        trial(map)
            .monster(fields)
            .traits("Rooted")
            .state(state)
            .waiting(3)
            .play()
    };
    assert!(near("@.ab", "", "").wounds().is_empty());
    assert!(near("@.a", fumes, "Asleep").wounds().is_empty());
    assert!(near("@..a", fumes, "").wounds().is_empty());
    let mut game = near("@.ab", fumes, "");
    assert_eq!(game.wounds().len(), 3);
    assert_eq!(game.health_lost('b'), 0);
    assert!(game.log().contains("A sheet of flame costs you"));
}

#[test]
fn a_cloud_from_a_spell_harms_monsters_and_then_is_gone() {
    let mut game = caster("poisonous_cloud").traits("Rooted").play();
    game.repeat(10, Action::Wait);
    assert!(game.health_lost('a') > 0);
    assert_eq!(
        game.world()
            .query::<&Cloud>()
            .iter(game.app.world())
            .count(),
        0
    );
}

#[test]
fn a_multi_hued_monster_flickers_through_the_colours_of_its_breaths() {
    let breather = trial("@=a").monster(r#"frequency: 1, powers: ["fire_breath", "frost_breath"]"#);
    let colours = |game: &mut Game| {
        let mut seen: Vec<_> = (0..20)
            .map(|_| {
                String::from(
                    game.act(Action::Wait)
                        .ask(|it| it.look_of(it.contacts()[0].foe.unwrap()).1),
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
    assert!(coloured("#ff6a3c").contains("Its colour speaks of fire."));
    assert!(!coloured("#ff6a3d").contains("colour"));
}

fn slaying(map: &str, fields: &str) -> Trial {
    trial(map)
        .monster("health: 1")
        .monster(fields)
        .state("Asleep")
        .script("Attack(East)")
}

#[test]
fn drops_run_from_nothing_to_many_things_from_deeper_down() {
    assert_eq!(slaying("@a", "").play().loot().len(), 0);
    assert_eq!(
        slaying("@a", r#"drops: (count: "6")"#).play().loot().len(),
        6
    );
    assert_eq!(
        slaying("@a", r#"drops: (chance: 0, always: ["sun_blade"])"#)
            .play()
            .loot()
            .len(),
        1
    );
    assert_rate(
        slaying("@a", "drops: (chance: 30)")
            .play()
            .count(500, |game| !game.loot().is_empty()),
        500,
        0.3,
    );
    let has_marvels = |deeper| {
        let mut game = slaying("@a", &format!(r#"drops: (count: "20", deeper: {deeper})"#)).play();
        game.act(Action::Move(Direction::East)).act(Action::PickUp);
        let pack = serde_json::to_value(game.of::<Pack>('@')).unwrap();
        let first_depth = |item: &serde_json::Value| {
            CONTENT[CONTENT.items.find(item["kind"].as_str().unwrap()).unwrap()]
                .found
                .from
        };
        pack.as_array()
            .unwrap()
            .iter()
            .any(|item| first_depth(item) > 1)
    };
    assert_eq!([0, 15].map(has_marvels), [false, true]);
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
fn a_wall_passer_slain_inside_rock_leaves_its_loot_where_it_can_be_reached() {
    // The pocket beyond the wall is nearer to it than the player's own side, on a tie.
    let mut game = trial("@#.a")
        .monster(r#"health: 1, drops: (count: "2")"#)
        .traits("PassesWalls")
        .hunting()
        .waiting(2)
        .play();
    assert_eq!(game.cell('a'), Cell::new(1, 0));
    assert_eq!(game.get("creatures.a.bar.bracket"), "grey");
    game.repeat(5, Action::Attack(Direction::East));
    assert_eq!(game.loot(), [Cell::new(0, 0); 2]);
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
