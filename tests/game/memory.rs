//! Monster memory: learning it, reading it and going by it.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

const PROBE: &str = r#"items: ["rod_of_probing"]"#;

/// Recall says `words` after the script, and not before.
#[track_caller]
fn assert_teaches(trial: Trial, script: &str, words: &str) {
    let (before, after) = (
        trial.play().recall("subject"),
        trial.script(script).play().recall("subject"),
    );
    assert!(!before.contains(words), "too soon: {before}");
    assert!(after.contains(words), "not learnt: {after}");
}

#[test]
fn a_first_sighting_gives_looks_and_description_and_nothing_else() {
    let mut game = trial("@=a")
        .monster(r#"group: "1d3", experience: 77"#)
        .monster(BITE)
        .traits("Flying, Undead, Evasive, Breeds")
        .modifiers("Speed: 3, Armour: 9, ResistFire: 100")
        .play();
    assert_eq!(
        game.recall("subject"),
        "Subject (listed under s)\nA test.\n\
         It is fast (speed 13, where 10 is usual), flies over hazards and traps and comes in groups of up to 3.\n\
         You have slain none.\nYou do not yet know how tough it is, how hard it hits or how keen its senses are."
    );
}

#[test]
fn a_monster_that_is_only_heard_teaches_nothing() {
    let mut game = trial("@,,,a")
        .monster("senses: (dark_sight: 8)")
        .traits("Rooted")
        .casting("Missile(range: 8)", r#"Tire("1")"#)
        .waiting(20)
        .play();
    assert_eq!(
        *game.world().resource::<MonsterMemory>(),
        MonsterMemory::default()
    );
}

fn row_of_victims() -> Trial {
    trial("@aaa")
        .monster("health: 1, experience: 77, senses: (sleep: 10000)")
        .state("Asleep")
}

#[test]
fn one_kill_teaches_its_nature_and_drops_and_three_its_toughness_and_senses() {
    let victims = row_of_victims()
        .traits("Undead, Evil")
        .monster(r#"drops: (count: "2")"#);
    for words in [
        "It is an evil undead creature of level 5.",
        "worth 77 experience",
        "as many as 2 things",
    ] {
        assert_teaches(victims.clone(), "Move(East)", words);
    }
    assert!(
        !victims
            .clone()
            .script(&"Move(East), ".repeat(4))
            .play()
            .recall("subject")
            .contains("1 health")
    );
    for words in [
        "It has 1 health, 0 armour and 0 evasion.",
        "can hardly be woken",
        "You have slain 3.",
    ] {
        assert_teaches(victims.clone(), &"Move(East), ".repeat(5), words);
    }
}

#[test]
fn nature_lore_teaches_toughness_sooner() {
    let knows = |player| {
        row_of_victims()
            .player(player)
            .script(&"Move(East), ".repeat(3))
            .play()
            .recall("subject")
            .contains("1 health")
    };
    assert_eq!(
        ["", r#"skills: {"nature_lore": 4}"#].map(knows),
        [false, true]
    );
}

#[test]
fn fighting_teaches_its_blow_its_toughness_and_its_habits() {
    let biter = trial("@a")
        .hunting()
        .monster(r#"blow: (verb: "bites", dice: "3", never_misses: true, effects: [Tire("2")])"#);
    assert_teaches(
        biter.clone(),
        "Wait(1)",
        "It bites you (also: drains 2 stamina).",
    );
    assert_teaches(
        biter.clone(),
        "Wait(5)",
        "It bites you for 3 damage, and never misses",
    );
    assert_teaches(biter, &"Attack(East), ".repeat(12), "It has 100 health");
    let caster = trial("@.a")
        .traits("Rooted")
        .casting("Missile(range: 8)", r#"Damage(dice: "2", element: Cold)"#);
    assert_teaches(
        caster.clone(),
        "Wait(1)",
        "It can do trick 0 (2 cold damage).",
    );
    assert_teaches(caster, "Wait(8)", "tries a power on 100% of turns");
}

#[test]
fn trying_an_attack_teaches_how_it_takes_that_one() {
    let weaver = |spell| {
        format!(
            r#"intelligence: 99, mana: 20, skills: {{"spellcasting": 27}}, spells: ["{spell}"]"#
        )
    };
    let proof = trial("@..a")
        .monster(r#"immune: ["confused"], senses: (sleep: 9)"#)
        .traits("ResistsSleep")
        .modifiers("ResistFire: 50, ResistCold: -50, ResistDeath: 100, HurtByLight: 100")
        .state("Asleep");
    for (spell, words) in [
        ("throw_flame", "It resists fire (50%)."),
        ("throw_frost", "It is hurt badly by cold."),
        ("pain", "It is unharmed by death magic."),
        ("sunburst", "It is hurt badly by light."),
        ("bewilder", "It is never confused."),
        ("slumber", "It is never put to sleep."),
    ] {
        assert_teaches(
            proof.clone().player(&weaver(spell)),
            &format!(r#"Cast("{spell}", 'a')"#),
            words,
        );
    }
}

#[test]
fn watching_teaches_what_it_is_seen_to_do() {
    let doing = |map, traits| trial(map).traits(traits).hunting();
    assert_teaches(
        doing("@.#a", "PassesWalls"),
        "Wait(1)",
        "passes through walls",
    );
    assert_teaches(doing("@.\"a", "Swims"), "Wait(1)", "swims");
    assert_teaches(doing("@.+a", "OpensDoors"), "Wait(1)", "opens doors");
    assert_teaches(
        doing("@.+a", "BashesDoors").monster("level: 40"),
        "Wait(1)",
        "bashes down doors",
    );
    assert_teaches(doing("@a..", "Breeds"), "Wait(60)", "breeds");
    assert_teaches(
        doing("@a", "Evasive"),
        &"Attack(East), ".repeat(6),
        "dodges most blows",
    );
    assert_teaches(trial("@..a").traits("Pack"), "Wait(1)", "with its pack");
    assert_teaches(
        doing("@=a", "").modifiers("Regeneration: 400").hurt_to(10),
        "Wait(2)",
        "regenerates",
    );
    assert_teaches(
        doing("@=a", "").monster(r#"cloud: (kind: "frost", radius: 1)"#),
        "Wait(2)",
        "a freezing mist",
    );
    assert_teaches(
        doing("@.a.", "").monster("flees_below: 50").hurt_to(10),
        "Wait(1)",
        "flees below 50%",
    );
    assert_teaches(
        trial("@=a")
            .monster("mind: Mindless")
            .player(r#"items: ["dreamwine"]"#),
        r#"Use("dreamwine")"#,
        "no mind for telepathy",
    );
    let using = |traits, kind, element| {
        let damage = format!(r#"Damage(dice: "1", element: {element})"#);
        doing("@..a", traits)
            .monster("frequency: 100")
            .power(kind, "Missile(range: 8)", &damage)
    };
    assert_teaches(using("Morgul", "Spell", "Cold"), "Wait(1)", "Morgul");
    assert_teaches(using("Udun", "Spell", "Fire"), "Wait(1)", "Udun");
    assert_teaches(
        using("BreathesPowerfully", "Breath", "Fire"),
        "Wait(2)",
        "loses little with range",
    );
}

#[test]
fn probing_teaches_all_but_blows_and_spells_and_wakes_nobody() {
    let secretive = trial("@..a")
        .monster(BITE)
        .monster("frequency: 5, senses: (sleep: 10000)")
        .traits("Breeds, PassesWalls")
        .power("Spell", "Caster", "Teleport")
        .modifiers("ResistAcid: 100")
        .state("Asleep")
        .hurt_to(40);
    let mut game = secretive
        .player(PROBE)
        .script(r#"Use("rod_of_probing")"#)
        .play();
    let recalled = game.recall("subject");
    for words in [
        "100 health",
        "unharmed by acid",
        "breeds",
        "passes through walls",
        "can hardly be woken",
        "telepathy",
    ] {
        assert!(recalled.contains(words), "no {words} in {recalled}");
    }
    assert!(!recalled.contains("bites") && !recalled.contains("trick"));
    assert!(game.log().contains("40 of 100 health"));
    assert_eq!(game.get("creatures.a.awareness"), "asleep");
}

#[test]
fn dying_teaches_the_killers_blow_and_powers_even_unseen() {
    let killer = trial("@a")
        .monster(r#"frequency: 0, blow: (verb: "bites", dice: "999", never_misses: true)"#)
        .traits("Invisible")
        .power("Spell", "Caster", "Teleport")
        .hunting();
    for words in [
        "has been your death once, unavenged",
        "for 999 damage",
        "do trick 0",
    ] {
        assert_teaches(killer.clone(), "Wait(1)", words);
    }
}

#[test]
fn the_odds_on_screen_are_the_same_whatever_is_not_yet_known() {
    let player = r#"equipment: ["sword"], spells: ["throw_frost", "slumber"]"#;
    let cards = |trial: Trial| {
        let mut game = trial.player(player).play();
        let attacks = [
            Attack::Melee,
            Attack::plain(spell("throw_frost")),
            Attack::plain(spell("slumber")),
        ];
        (
            attacks.map(|attack| game.card(attack)),
            game.recall("subject"),
        )
    };
    for state in ["", "Asleep"] {
        let plain = cards(trial("@a").state(state).monster("senses: (sleep: 5)"));
        let monstrous = trial("@a").state(state).monster(BITE)
            .monster(r#"level: 30, health: 900, frequency: 9, immune: ["slowed"], senses: (sleep: 900, scent: 9), mind: Strange, drops: ()"#)
            .traits("Evasive, Undead, Breeds, PassesWalls, ResistsSleep, Archer").power("Missile", "Caster", "Teleport")
            .modifiers("Armour: 20, Evasion: 20, ResistCold: 100, ResistEdged: 50");
        assert_eq!(plain, cards(monstrous));
        assert!(plain.0[0].contains("damage?") && plain.0[0].contains("Its blow: ?"));
    }
}

#[test]
fn once_it_is_studied_the_odds_shown_are_the_odds_rolled() {
    let studied = trial("@a")
        .traits("Evasive")
        .modifiers("Evasion: 4")
        .player(r#"level: 1, studied: ["subject"]"#);
    // 72% less 12, and a third of that.
    assert!(
        studied
            .play()
            .card(Attack::Melee)
            .contains("to hit 20% · 1–3 damage\n")
    );
    assert_rate(
        studied
            .script("Attack(East)")
            .play()
            .tally(2_000)
            .get("melee.hit"),
        2_000,
        0.6 * 0.33,
    );
}

#[test]
fn a_probe_wakes_nobody_and_names_even_the_unseen() {
    let probe = |trial: Trial| {
        trial
            .player(r#"items: ["rod_of_probing"]"#)
            .script(r#"Use("rod_of_probing", 'a')"#)
            .play()
    };
    assert_eq!(
        probe(trial("@.a").state("Asleep"))
            .tally(30)
            .get("monster.woke"),
        0
    );
    assert!(
        probe(trial("@..a").traits("Invisible, Rooted"))
            .recall("subject")
            .contains("100")
    );
}

#[test]
fn dying_of_a_monsters_cloud_or_poison_counts_as_dying_to_it() {
    let cloud = trial("@.a")
        .traits("Rooted")
        .monster(r#"level: 20, cloud: (kind: "venom", radius: 2)"#);
    let venom = trial("@a").monster(r#"blow: (verb: "bites", dice: "1", never_misses: true, effects: [Inflict(status: "poisoned", turns: "50", chance: 200)])"#);
    for trial in [cloud, venom] {
        let mut game = trial.hunting().player("level: 1").waiting(100).play();
        let slew = game.count(6, |game| {
            game.ask(|it| {
                Recollection::of(
                    &it.content,
                    &it.creatures.memory,
                    it.content.monsters.find("subject").unwrap(),
                )
                .lore
                .count(Deed::Slew)
            }) >= 1
        });
        assert_eq!(slew, 6);
    }
}

#[test]
fn who_gave_the_poison_is_remembered_across_a_save() {
    let venom = r#"blow: (verb: "bites", dice: "1", never_misses: true, effects: [Inflict(status: "poisoned", turns: "200", chance: 200)])"#;
    let mut game = trial("@a....")
        .traits("Rooted")
        .monster(venom)
        .hunting()
        .player("level: 1")
        .waiting(2)
        .play();
    let snapshot = Snapshot::capture(game.put_player_on(Cell::new(5, 0)).world());
    let mut resumed = trial("@a....").play();
    resume_run(resumed.world(), &snapshot);
    assert_eq!(resumed.repeat(200, Action::Wait).get("outcome"), "died");
    let slew = resumed.ask(|it| {
        let kind = it.content.monsters.find("subject").unwrap();
        Recollection::of(&it.content, &it.creatures.memory, kind)
            .lore
            .count(Deed::Slew)
    });
    assert_eq!(slew, 1);
}
