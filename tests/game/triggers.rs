//! Triggers: their occasions, conditions and limits, and the examples of the manual.

use std::{fs, sync::LazyLock};

use sourcebound::{
    internals::{Attack, Item, Run, Snapshot, Stats, item_card, resume_run},
    prelude::*,
};

use crate::{
    support::*,
    trial::{BITE, SWORD, Trial, trial},
};

/// The examples of `docs/triggers.md`, as one mod.
static TRICKS: LazyLock<Content> = LazyLock::new(|| {
    let manual = fs::read_to_string(repository().join("docs/triggers.md")).unwrap();
    let examples = manual
        .split("```ron\n")
        .skip(1)
        .map(|it| it.split("```").next().unwrap());
    let files = Vec::from_iter(examples.map(|it| {
        (
            it.lines().next().unwrap().split_once("tricks/").unwrap().1,
            it,
        )
    }));
    modded(&files).unwrap_or_else(|faults| panic!("{faults}"))
});

fn tricks(fields: &str) -> Game {
    Game::with(TRICKS.clone()).scene(fields)
}

const MASTER: &str = r#"level: 27, intelligence: 99, mana: 40, skills: {"spellcasting": 27, "air": 27, "conjurations": 27, "fire": 27, "spirit": 27}"#;
/// The player's blows always land on it.
const HELPLESS: &str = r#"Status("paralysed")"#;

/// The subject has one trigger, which does 7 damage to everyone near it.
fn stinger(map: &str, trigger: &str) -> Trial {
    trial(map).monster(&format!(
        r#"triggers: [({trigger}, ability: (shape: Burst(radius: 9), effects: [Damage(dice: "7", element: Force)]))]"#
    ))
}

fn stings(trial: Trial) -> usize {
    trial
        .play()
        .wounds()
        .into_iter()
        .filter(|&it| it == 7)
        .count()
}

fn monsters(game: &mut Game, kind: &str) -> usize {
    let mut monsters = game.world().query::<&Monster>();
    monsters
        .iter(game.world())
        .filter(|it| it.kind() == kind)
        .count()
}

#[test]
fn the_ooze_splits_once_at_half_health_and_each_half_explodes_as_it_dies() {
    let mut game = tricks(&format!(
        r#"map: ["....", "@a..", "...."], creatures: {{'a': (kind: "ooze", hp_percent: 50, status: [{HELPLESS}])}}, player: (level: 20), actions: [Attack(East)]"#
    ));
    assert_eq!(
        (
            monsters(&mut game, "ooze"),
            monsters(&mut game, "half_ooze")
        ),
        (0, 2)
    );
    assert!(game.log().contains("The ooze splits!"));
    while monsters(&mut game, "half_ooze") == 2 {
        game.act(Action::Attack(Direction::East));
    }
    assert_eq!(game.wounds(), [6]);
}

#[test]
fn a_death_by_what_the_slain_set_off_is_put_down_to_them() {
    let mut game = tricks(&format!(
        r#"map: ["@a"], creatures: {{'a': (kind: "half_ooze", hp_percent: 1, status: [{HELPLESS}])}}, player: (hp_percent: 1), actions: [Attack(East)]"#
    ));
    let outcome = game.world().resource::<Run>().outcome.clone();
    assert!(format!("{outcome:?}").contains("half_ooze"), "{outcome:?}");
}

#[test]
fn the_lever_opens_its_own_gate_and_no_other() {
    let mut game = tricks(
        r#"map: ["l@bg"], terrain: {'l': "bone_lever", 'b': "bone_gate", 'g': "gate"}, actions: [Move(West)]"#,
    );
    assert_eq!(
        [0, 2, 3].map(|x| game.terrain(x, 0)),
        ["pulled_lever", "open_gate", "gate"]
    );
}

#[test]
fn the_creeper_takes_a_cell_every_four_turns_and_only_flagstones() {
    let mut game = tricks(r#"map: ["c....~.@"], terrain: {'c': "creeper"}, actions: [Wait(9)]"#);
    assert_eq!([2, 3].map(|x| game.terrain(x, 0)), ["creeper", "floor"]);
    game.repeat(40, Action::Wait);
    assert_eq!(
        [4, 5, 6].map(|x| game.terrain(x, 0)),
        ["creeper", "water", "floor"]
    );
}

#[test]
fn chain_lightning_leaps_twice_to_the_nearest_and_grows_with_missing_stamina() {
    let dummies = "abcde"
        .chars()
        .map(|it| format!("'{it}': (kind: \"training_dummy\"),"))
        .collect::<String>();
    let mut game = tricks(&format!(
        r#"map: ["e@..a.b..c.d"], creatures: {{{dummies}}}, player: ({MASTER}, stamina_percent: 65, spells: ["chain_lightning"]), actions: [Cast("chain_lightning", 'a')]"#
    ));
    // A tenth of the 35 points that she lacks, and of the few that the weave costs.
    assert_eq!(
        ['a', 'b', 'c', 'd', 'e'].map(|it| game.health_lost(it)),
        [13, 13, 13, 0, 0]
    );
    assert!(game.saw(EventKind::Tired(4)) && game.wounds().is_empty());
}

#[test]
fn the_sword_bites_its_wielder_unless_it_strikes_something_evil_and_its_card_says_so() {
    let bites = |kind: &str| {
        tricks(&format!(
            r#"map: ["@a"], creatures: {{'a': (kind: "{kind}", status: [{HELPLESS}])}}, player: (equipment: ["biting_sword"]), actions: [Attack(East)]"#
        ))
    };
    assert!(bites("trolloc").wounds().is_empty());
    let mut game = bites("training_dummy");
    assert_eq!(game.wounds(), [2]);
    assert!(game.log().contains("The sword bites you."));
    let card = game.ask(|it| {
        item_card(it, Item::plain(it.content.item("biting_sword").unwrap(), 1)).to_string()
    });
    for text in [card, game.card(Attack::Melee)] {
        assert!(text.to_lowercase().contains("on landing a blow: 2 force damage, to its own bearer (must not have the target be one of the evil)"), "{text}");
    }
}

#[test]
fn each_occasion_sets_a_trigger_off_and_nothing_else_does() {
    let struck = |on| {
        stinger("@a", on)
            .state(HELPLESS)
            .player(SWORD)
            .script("Attack(East)")
    };
    let cast = |on, spell: &str| {
        stinger("@.a", on)
            .state(HELPLESS)
            .player(&format!("{MASTER}, spells: [\"{spell}\"]"))
            .script(&format!("Cast(\"{spell}\")"))
    };
    let bites = |on| stinger("@a", on).monster(BITE).hunting().waiting(1);
    let walks = |on| stinger("@.a", on).hunting().waiting(1);
    let channels = |on| {
        stinger("@..a", on)
            .monster(r#"level: 27, traits: [Rooted], channels: (sex: Female, spells: ["slow"])"#)
            .hunting()
            .waiting(12)
    };
    for (on, trial, times) in [
        ("IsHit", struck("on: IsHit"), 1),
        ("IsHit by a spell", cast("on: IsHit", "magic_dart"), 0),
        ("IsHurt", cast("on: IsHurt", "magic_dart"), 1),
        ("Hits", bites("on: Hits"), 1),
        ("Hits, when it is hit", struck("on: Hits"), 0),
        ("Dies", struck("on: Dies").hurt_to(1), 1),
        ("Dies, when it lives", struck("on: Dies"), 0),
        ("FallsBelow", struck("on: FallsBelow(50)").hurt_to(50), 1),
        (
            "FallsBelow, from below",
            struck("on: FallsBelow(50)").hurt_to(49),
            0,
        ),
        (
            "FallsBelow, to its death",
            struck("on: FallsBelow(1)").hurt_to(1),
            0,
        ),
        ("Touched", cast("on: Touched(Fire)", "throw_flame"), 1),
        (
            "Touched by another element",
            cast("on: Touched(Cold)", "throw_flame"),
            0,
        ),
        ("Notices", stinger("@a", "on: Notices").waiting(3), 1),
        ("Steps", walks("on: Steps"), 1),
        ("Steps, as it stands", bites("on: Steps"), 0),
        (
            "Every",
            stinger("@.a", "on: Every(3)").traits("Rooted").waiting(9),
            3,
        ),
        ("Embraces", channels("on: Embraces, once: true"), 1),
        ("Casts", channels("on: Casts, once: true"), 1),
    ] {
        assert_eq!(stings(trial), times, "{on}");
    }
}

#[test]
fn a_kill_sets_off_the_triggers_of_the_killers_gear_status_and_species() {
    let trigger = r#"triggers: [(on: Kills, ability: (shape: Caster, effects: [Heal("3")]))]"#;
    let content = modded(&[
        ("data/items.ron", &format!(r#"{{"sword": ({trigger})}}"#)),
        (
            "data/statuses.ron",
            &format!(r#"{{"hushed": ({trigger})}}"#),
        ),
        (
            "data/species.ron",
            &format!(r#"{{"westlander": ({trigger})}}"#),
        ),
    ]);
    let game = Game::with(content.unwrap()).scene(&format!(
        r#"map: ["@a"], creatures: {{'a': (kind: "wolf", hp_percent: 1, status: [{HELPLESS}])}},
        player: (level: 20, hp_percent: 10, {SWORD}, status: [Status("hushed")]), actions: [Attack(East)]"#
    ));
    assert_eq!(game.times(|it| *it == EventKind::Healed(3)), 3);
}

#[test]
fn conditions_ask_about_the_bearer_the_target_the_ground_and_the_story() {
    for (condition, holds) in [
        ("HealthBelow(61)", true),
        ("HealthBelow(20)", false),
        (r#"Has("paralysed")"#, true),
        (r#"Target(Has("paralysed"))"#, false),
        ("Is(Undead)", true),
        ("Target(IsPlayer)", true),
        ("IsPlayer", false),
        (r#"Kind("subject")"#, true),
        (r#"On("floor")"#, true),
        (r#"Target(On("water"))"#, false),
        (r#"In("smoke")"#, false),
        ("Any([Asleep, Holding])", false),
        ("Any([Asleep, Level(20)])", true),
        (r#"Not(Carries("sword"))"#, false),
    ] {
        let trial = stinger("@a", &format!("on: IsHit, when: [{condition}]")).traits("Undead");
        assert_eq!(
            stings(
                trial
                    .state(HELPLESS)
                    .hurt_to(60)
                    .player(SWORD)
                    .script("Attack(East)")
            ),
            usize::from(holds),
            "{condition}"
        );
    }
}

#[test]
fn a_quest_can_ask_about_the_ground_and_is_done_on_the_step_that_meets_it() {
    let quest =
        r#"{"paddle": (name: "Paddle", brief: "Get wet.", goals: [On("water")], thanks: "Wet.")}"#;
    let mut game = Game::with(modded(&[("data/quests.ron", quest)]).unwrap())
        .scene(r#"map: ["@.~"], player: (quests: ["paddle"]), actions: [Move(East)]"#);
    assert_eq!(game.reported("quest.paddle"), 0);
    assert_eq!(
        game.act(Action::Move(Direction::East))
            .reported("quest.paddle"),
        1
    );
}

#[test]
fn a_chance_is_rolled_and_a_cooldown_is_kept_across_a_save() {
    let every_turn =
        |limit: &str| stinger("@.a", &format!("on: Every(1), {limit}")).traits("Rooted");
    assert_rate(
        every_turn("chance: 30")
            .waiting(1)
            .play()
            .count(400, |it| it.wounds() == [7]),
        400,
        0.3,
    );
    assert_eq!(stings(every_turn("cooldown: 4").waiting(9)), 3);
    let mut game = every_turn("once: true").waiting(2).play();
    let saved = Snapshot::capture(game.world());
    resume_run(game.world(), &saved);
    game.events.clear();
    assert!(game.repeat(5, Action::Wait).wounds().is_empty());
}

#[test]
fn two_who_answer_each_others_every_wound_stop_after_twelve_links() {
    let thorns = r#"triggers: [(on: IsHurt, ability: (shape: Gaze(range: 3), effects: [Damage(dice: "1", element: Force)]))]"#;
    let content = modded(&[
        (
            "data/species.ron",
            &format!(r#"{{"westlander": ({thorns})}}"#),
        ),
        (
            "data/monsters.ron",
            &format!(r#"{{"training_dummy": ({thorns})}}"#),
        ),
    ]);
    let mut game = Game::with(content.unwrap()).scene(&format!(
        r#"map: ["@a"], creatures: {{'a': (kind: "training_dummy", status: [{HELPLESS}])}}, player: (level: 20, {SWORD}), actions: [Attack(East)]"#
    ));
    assert_eq!(game.times(|it| matches!(it, EventKind::Triggered(..))), 12);
    assert_eq!(game.wounds(), [1; 6]);
    assert_eq!(game.act(Action::Attack(Direction::East)).wounds(), [1; 12]);
}

#[test]
fn a_unique_enters_its_next_phase_with_its_statuses_and_still_guards_the_seal() {
    let monsters = r##"{
        "orrhuzael_the_warden": (triggers: [(on: IsHit, ability: (shape: Caster, effects: [Become("unbound")]))]),
        "unbound": (name: "Unbound", description: "", look: ("monsters/bat", "#ffffff"), level: 9, health: 500, traits: [Unique],
            channels: (sex: Male, spells: ["slow"])),
    }"##;
    let mut game = Game::with(modded(&[("data/monsters.ron", monsters)]).unwrap()).scene(&format!(
        r#"map: ["@a"], depth: 20, terrain: {{'@': "seal"}}, player: (level: 27),
        creatures: {{'a': (kind: "orrhuzael_the_warden", hp_percent: 50, status: [{HELPLESS}])}}, actions: [Attack(East), Descend]"#
    ));
    assert_eq!(game.get("creatures.a.kind"), "unbound");
    assert!((240..=260).contains(&game.number("creatures.a.hp")));
    assert!(game.has_status("creatures.a", "paralysed") && game.number("creatures.a.capacity") > 0);
    assert!(game.saw(EventKind::Refused(Refusal::SealGuarded)));
}

#[test]
fn an_amount_scales_with_a_stat_or_with_missing_health_and_the_forecast_agrees() {
    for (measure, expected) in [
        ("Stat(Strength)", 5 + 16 / 2),
        ("Level", 5 + 20 / 2),
        ("MissingHealth", 5 + 69 / 2),
    ] {
        let spell = format!(
            r#"{{"magic_dart": (ability: (effects: [Damage(dice: "5", element: Force)], scales: (with: {measure}, percent: 50)))}}"#
        );
        let mut game = Game::with(modded(&[("data/spells.ron", &spell)]).unwrap()).scene(
            r#"map: ["@.a"], creatures: {'a': (kind: "training_dummy")},
            player: (level: 20, strength: 16, intelligence: 99, hp_percent: 50, mana: 9, spells: ["magic_dart"])"#,
        );
        let dart = spell_id(&mut game);
        assert!(
            game.card(Attack::plain(dart))
                .contains(&format!("· {expected} damage")),
            "{measure}"
        );
        game.act(Action::Cast(dart, Some(Cell::new(2, 0))));
        assert_eq!(game.health_lost('a'), expected, "{measure}");
    }
}

fn spell_id(game: &mut Game) -> Id<SpellDef> {
    game.of::<Stats>('@').spells[0]
}

#[test]
fn a_swap_can_leave_its_target_in_a_hazard_but_never_its_user() {
    let swap = |ground: &str, kind: &str| {
        let mut game = scene(&format!(
            r#"map: ["@..a"], terrain: {{{ground}}}, creatures: {{'a': (kind: "{kind}", status: [{HELPLESS}])}},
            player: ({MASTER}, spells: ["exchange"]), actions: [Cast("exchange", 'a')]"#
        ));
        (game.cell('@').x, game.cell('a').x)
    };
    assert_eq!(swap("", "trolloc"), (3, 0));
    assert_eq!(swap(r#"'@': "deep_water""#, "trolloc"), (3, 0));
    assert_eq!(swap(r#"'a': "chasm""#, "cave_bat"), (0, 3));
    assert_eq!(swap("", "shriekcap"), (0, 3));
}

#[test]
fn a_trigger_is_in_recall_and_on_the_card_only_once_it_has_been_seen() {
    let mut game = stinger("@a", "on: IsHit, chance: 100, cooldown: 3")
        .state(HELPLESS)
        .player(SWORD)
        .play();
    let words = "on taking a blow: 7 force damage, all within 9 cells (at most once in 3 turns)";
    let told = |game: &mut Game| {
        [game.recall("subject"), game.card(Attack::Melee)]
            .map(|it| it.to_lowercase().contains(words))
    };
    assert_eq!(told(&mut game), [false; 2]);
    assert_eq!(told(game.act(Action::Attack(Direction::East))), [true; 2]);
}

#[test]
fn check_refuses_a_trigger_that_could_never_go_off_or_that_breaks_a_ban() {
    let with = |id: &str, on: &str, effect: &str| {
        format!(
            r#"{{"{id}": (triggers: [(on: {on}, ability: (shape: Caster, effects: [{effect}]))])}}"#
        )
    };
    for (file, text, cause) in [
        (
            "terrain",
            with("floor", "Dies", "Probe"),
            "terrain has only the occasions",
        ),
        (
            "terrain",
            with("floor", r#"Used("poke")"#, "Probe"),
            "must be solid",
        ),
        (
            "terrain",
            with("gate", r#"Hears("opne")"#, "Probe"),
            r#"nothing sends the signal "opne"; did you mean "open"?"#,
        ),
        (
            "monsters",
            with("wolf", "IsSteppedOn", "Probe"),
            "only terrain has",
        ),
        (
            "monsters",
            with("wolf", "Dies", r#"Become("trolloc")"#),
            "the dead become nothing",
        ),
        (
            "monsters",
            with(
                "wolf",
                "Dies",
                r#"Spawn(kind: "harl_ketterby", count: "1")"#,
            ),
            "cannot be spawned",
        ),
        ("items", with("arrow", "Hits", "Probe"), "needs a slot"),
        (
            "items",
            with("sword", "Hits", r#"RestoreMana("1")"#),
            "nothing restores mana",
        ),
        (
            "spells",
            r#"{"magic_dart": (ability: (on_user: [Heal("5")]))}"#.into(),
            "nobody heals themselves",
        ),
        (
            "terrain",
            r#"{"cinders": (decays: (into: "embers", chance: 5))}"#.into(),
            "must come to rest",
        ),
        (
            "terrain",
            r#"{"stairs_down": (reacts: {Fire: (into: "fire")})}"#.into(),
            "cannot react or decay",
        ),
        (
            "terrain",
            r#"{"earth": (reacts: {Fire: (into: "chasm")})}"#.into(),
            "must not burn or melt",
        ),
    ] {
        let faults = modded(&[(&format!("data/{file}.ron"), &text)])
            .unwrap_err()
            .to_string();
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn an_effect_on_cells_is_refused_where_it_would_do_nothing() {
    for (file, entry) in [
        (
            "data/monsters.ron",
            r#"{"wolf": (blow: (effects: [Say("Grr.")]))}"#,
        ),
        (
            "data/statuses.ron",
            r#"{"poisoned": (each_turn: [Cloud(kind: "venom", turns: "2")])}"#,
        ),
        ("data/clouds.ron", r#"{"venom": (effects: [Dig])}"#),
    ] {
        let error = modded(&[(file, entry)]).unwrap_err().to_string();
        assert!(error.contains("works on cells"), "{error}");
    }
}
