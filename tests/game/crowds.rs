//! Groups, escorts, breeding, summoning, and how packs, archers and cowards move.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn field(side: usize) -> String {
    let mut rows = vec![".".repeat(side); side];
    rows[0].replace_range(..2, "@=");
    rows[1].replace_range(..2, "==");
    rows[4].replace_range(4..5, "a");
    rows.join(" ")
}

/// The kinds on the first floor of a dungeon in which this is the commonest monster by far.
fn stocked(fields: &str, seed: u64) -> Vec<(&'static str, Cell)> {
    let monsters = format!(
        r##"{{"subject": (name: "subject", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 1, {fields})}}"##
    );
    let floor = generate(
        &modded(&[("data/monsters.ron", &monsters)]).unwrap(),
        seed,
        Road::MAIN,
        FloorId::Dungeon(1),
    );
    floor
        .monsters
        .iter()
        .map(|it| (it.kind.as_str(), it.cell))
        .collect()
}

#[test]
fn a_group_stands_together_and_an_escort_with_its_leader() {
    let common = "found: (from: 1, to: 1, weight: 10000)";
    let first_four = |fields: &str| {
        let placed = stocked(&format!("{common}, {fields}"), 1);
        // Vaults are stocked first, and by their own maps.
        let start = placed
            .iter()
            .rposition(|&(kind, _)| kind == "subject")
            .unwrap()
            .min(placed.len() - 4);
        let band = &placed[start..start + 4];
        let is_together = band.iter().all(|(_, cell)| cell.steps_to(band[0].1) <= 4);
        (is_together, band[1].0)
    };
    assert_eq!(first_four(""), (false, "subject"));
    assert_eq!(first_four(r#"group: "4""#), (true, "subject"));
    assert_eq!(
        first_four(r#"escorts: [("3", "myrddraal")]"#),
        (true, "myrddraal")
    );
}

#[test]
fn a_unique_is_on_one_floor_of_a_run_at_most_and_is_called_by_name() {
    for seed in 0..3 {
        let mut uniques: Vec<_> = (1..=20)
            .flat_map(|depth| {
                generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth)).monsters
            })
            .map(|placed| placed.kind)
            .filter(|&kind| CONTENT[kind].is(Trait::Unique))
            .collect();
        let count = uniques.len();
        uniques.sort();
        uniques.dedup();
        assert!(count >= 6 && uniques.len() == count, "{uniques:?}");
    }
    let logs = trial("@a")
        .monster(BITE)
        .hunting()
        .waiting(1)
        .without_and_with("Unique", |game| game.log());
    assert!(
        logs[0].contains("You see a subject.\nThe subject bites")
            && logs[1].contains("You see subject.\nSubject bites")
    );
}

#[test]
fn breeders_multiply_once_roused_and_stop_at_the_floors_cap() {
    let nest = trial(&field(7))
        .monster("senses: (sleep: 10000, channeling: 30)")
        .player("mana: 1")
        .waiting(1_500);
    assert_eq!(
        nest.clone()
            .without_and_with("Breeds, Erratic", |game| game.number("monsters")),
        [1, 1 + 20]
    );
    assert_eq!(
        nest.traits("Breeds")
            .state("Asleep")
            .play()
            .number("monsters"),
        1
    );
}

fn summoner(who: &str) -> Trial {
    trial(&field(7)).casting("Caster", &format!(r#"Summon(who: {who}, count: "3")"#))
}

fn summoned(game: &mut Game) -> Vec<&'static MonsterDef> {
    let mut query = game.world().query::<(&Monster, &Spawned)>();
    query
        .iter(game.app.world())
        .map(|(it, _)| &CONTENT[CONTENT.monsters.find(it.kind()).unwrap()])
        .collect()
}

#[test]
fn a_summoner_calls_a_kind_its_kin_or_a_sort_no_stronger_than_itself() {
    let called = |who| {
        summoned(
            &mut summoner(who)
                .monster("letter: 'T', level: 9")
                .waiting(1)
                .play(),
        )
    };
    assert!(
        called(r#"Kind("wolf")"#)
            .iter()
            .map(|it| &it.name)
            .eq(["wolf"; 3])
    );
    let (kin, undead) = (called("Kin"), called("Any(Undead)"));
    assert!(kin.len() == 3 && kin.iter().all(|it| it.letter() == 'T' && it.level <= 9));
    assert!(
        undead.len() == 3
            && undead
                .iter()
                .all(|it| it.is(Trait::Undead) && !it.is(Trait::Unique) && it.level <= 9)
    );
}

#[test]
fn summoners_stop_at_their_own_cap_and_the_floors_and_the_summoned_call_nobody() {
    let dummies = summoner(r#"Kind("training_dummy")"#)
        .traits("Rooted")
        .waiting(20);
    assert_eq!(dummies.play().number("monsters"), 1 + 4);
    assert_eq!(
        summoner(r#"Kind("subject")"#)
            .waiting(20)
            .play()
            .number("monsters"),
        1 + 4
    );
    let coven = trial("@=...... ==...... ..a.a.a. ........ ..a.a.a. ........").traits("Rooted");
    let mut game = coven
        .casting(
            "Caster",
            r#"Summon(who: Kind("training_dummy"), count: "3")"#,
        )
        .waiting(20)
        .play();
    assert_eq!(game.number("monsters"), 6 + 16);
}

#[test]
fn the_summoned_vanish_with_their_summoner_and_give_nothing() {
    let rich = r#"health: 1, experience: 100, drops: ()"#;
    let mut game = trial("@a...")
        .monster(rich)
        .casting("Caster", r#"Summon(who: Kind("subject"), count: "3")"#)
        .player("level: 1")
        .waiting(1)
        .play();
    assert_eq!(game.number("monsters"), 4);
    while game.get("creatures.a.kind") == "subject" {
        game.act(Action::Attack(Direction::East));
    }
    assert_eq!(
        (
            game.number("monsters"),
            game.number("experience.total"),
            game.loot().len()
        ),
        (0, 100, 1)
    );
}

#[test]
fn the_bred_give_no_experience_and_no_drops() {
    let mut game = trial("@a....")
        .monster("health: 1, experience: 100, drops: ()")
        .traits("Breeds")
        .hunting()
        .player("level: 1")
        .waiting(100)
        .play();
    assert!(game.number("monsters") > 2);
    while game.number("monsters") > 0 {
        game.act(Action::Move(Direction::East));
    }
    assert_eq!(
        (game.number("experience.total"), game.loot().len()),
        (100, 1)
    );
}

#[test]
fn a_pack_goes_round_to_surround_you_where_others_queue() {
    let ring = trial("....... .#####. .@ca... #######")
        .monster(BITE)
        .hunting();
    let ring = ring
        .others(r#"'c': (kind: "training_dummy")"#)
        .monster("senses: (channeling: 30)")
        .player("mana: 1")
        .waiting(14);
    assert_eq!(
        ring.without_and_with("Pack", |game| !game.wounds().is_empty()),
        [false, true]
    );
}

#[test]
fn one_of_a_pack_that_finds_you_calls_the_rest() {
    let den = trial("@..a#c")
        .monster("senses: (sleep: 10000)")
        .others(r#"'c': (kind: "subject", status: [Asleep])"#)
        .waiting(1);
    assert_eq!(
        den.without_and_with("Pack", |game| game.get("creatures.c.awareness")),
        ["asleep", "hunting"]
    );
}

#[test]
fn one_that_keeps_its_distance_stays_off_while_it_has_a_shot() {
    let gap = |modifiers| {
        let bowman = trial("@......a").monster("frequency: 5").power(
            "Missile",
            "Missile(range: 8)",
            r#"Damage(dice: "1")"#,
        );
        bowman
            .modifiers(modifiers)
            .hunting()
            .waiting(15)
            .play()
            .cell('a')
            .x
    };
    assert_eq!(["", "Standoff: 4"].map(gap), [1, 4]);
}

#[test]
fn the_hurt_flee_if_they_are_the_sort() {
    let gap = |fields| {
        trial("@a.....")
            .monster(fields)
            .hurt_to(20)
            .hunting()
            .waiting(4)
            .play()
            .cell('a')
            .x
    };
    assert_eq!(["", "flees_below: 30"].map(gap), [1, 5]);
}

#[test]
fn a_frightened_monster_in_a_corner_turns_to_fight_with_blows_or_spells() {
    let afraid = |map| trial(map).state("Hunting, Frightened").waiting(3);
    assert!(afraid("@a.....").monster(BITE).play().wounds().is_empty());
    assert_eq!(afraid("@a").monster(BITE).play().wounds().len(), 3);
    let caster = afraid("@..a").monster("frequency: 100").power(
        "Spell",
        "Missile(range: 8)",
        r#"Damage(dice: "1")"#,
    );
    assert_eq!(caster.play().wounds().len(), 3);
}
