//! What each spell does.

use sourcebound::{internals::*, prelude::*};

use crate::{books::SAGE, support::*, trial::*};

const ROOM: &str = "...... @....a ......";

fn casting(trial: Trial, spell: &str, then: &str) -> Game {
    trial
        .player(&format!(r#"{SAGE}, mana: 50, spells: ["{spell}"]"#))
        .script(&format!(r#"Cast("{spell}"), {then}"#))
        .play()
}

/// Asleep, so that nothing misses it.
fn sleeper(map: &str) -> Trial {
    trial(map)
        .monster("health: 5000, senses: (sleep: 10000)")
        .state("Asleep")
}

fn on_self(spell: &str) -> Game {
    casting(trial(ROOM).traits("Inert"), spell, "")
}

/// Each spell that does harm at once, and what resists it.
const HARMFUL: [(&str, &str); 23] = [
    ("magic_dart", ""),
    ("shock", "ResistLightning"),
    ("sting", "ResistPoison"),
    ("pain", "ResistDeath"),
    ("freeze", "ResistCold"),
    ("throw_flame", "ResistFire"),
    ("throw_frost", "ResistCold"),
    ("club_of_air", ""),
    ("gale", ""),
    ("stone_arrow", ""),
    ("bolt_of_inaccuracy", ""),
    ("sticky_flame", "ResistFire"),
    ("lightning_bolt", "ResistLightning"),
    ("venom_bolt", "ResistPoison"),
    ("fireball", "ResistFire"),
    ("bolt_of_fire", "ResistFire"),
    ("bolt_of_cold", "ResistCold"),
    ("bolt_of_draining", "ResistDeath"),
    ("iron_shot", "ResistBlunt"),
    ("forked_lightning", "ResistLightning"),
    ("crystal_spear", "ResistEdged"),
    ("ice_storm", "ResistCold"),
    ("fire_storm", "ResistFire"),
];

#[test]
fn each_harmful_spell_deals_its_own_element() {
    for (spell, resistance) in HARMFUL {
        let wounds = |modifiers: &str| {
            let is_aimed_at_it = |event: &EventKind| matches!(event, EventKind::Hurt(wound) if wound.amount > 0 && !matches!(wound.cause, Cause::Status(_)));
            let map = if ["freeze", "gale"].contains(&spell) {
                "@a"
            } else {
                "@...a"
            };
            casting(sleeper(map).modifiers(modifiers), spell, "").times(is_aimed_at_it) > 0
        };
        assert!(wounds(""), "{spell}");
        assert!(
            resistance.is_empty() || !wounds(&format!("{resistance}: 100")),
            "{spell}"
        );
    }
}

#[test]
fn each_lingering_spell_leaves_its_status() {
    for (spell, who, status) in [
        ("sticky_flame", "creatures.a", "burning"),
        ("venom_bolt", "creatures.a", "envenomed"),
        ("bolt_of_draining", "creatures.a", "drained"),
        ("slow", "creatures.a", "slowed"),
        ("mephitic_cloud", "creatures.a", "confused"),
        ("regeneration", "creatures.a", "regenerating"),
        ("intoxicate", "creatures.a", "confused"),
        ("intoxicate", "player", "confused"),
        ("haste", "player", "hasted"),
        ("silence", "player", "silenced"),
        ("resist_poison", "player", "venom_proof"),
    ] {
        assert!(
            casting(sleeper("@..a"), spell, "").has_status(who, status),
            "{spell}"
        );
    }
}

#[test]
fn clouds_hurt_whoever_stays_in_them() {
    for spell in ["conjure_flame", "freezing_cloud", "poisonous_cloud"] {
        let mut game = casting(
            trial("@...a").monster("health: 5000").traits("Inert"),
            spell,
            "",
        );
        let at_first = game.health_lost('a');
        assert!(
            game.repeat(2, Action::Wait).health_lost('a') > at_first,
            "{spell}"
        );
    }
}

#[test]
fn the_bolt_of_inaccuracy_earns_its_name() {
    let hits = |spell| {
        let player = format!(
            r#"level: 20, intelligence: 20, skills: {{"spellcasting": 20, "conjurations": 20, "air": 20}}, mana: 9, spells: ["{spell}"]"#
        );
        trial("@..a")
            .traits("Inert")
            .monster("health: 5000")
            .player(&player)
            .script(&format!(r#"Cast("{spell}")"#))
            .play()
            .count(100, |game| game.health_lost('a') > 0)
    };
    assert!(hits("bolt_of_inaccuracy") < 30 && hits("lightning_bolt") > 80);
}

#[test]
fn a_form_changes_the_body_the_blow_and_the_look_and_replaces_any_other() {
    let plain = on_self("haste").ask(|it| it.own_look());
    for (spell, health, verb) in [
        ("spider_form", 100, "bite"),
        ("ice_form", 120, "freeze"),
        ("blade_hands", 100, "slice"),
        ("statue_form", 150, "pound"),
        ("dragon_form", 160, "maul"),
        ("necromutation", 100, "wither"),
    ] {
        let mut game = casting(sleeper("@a"), spell, "Attack(East)");
        assert_eq!(game.number("player.max_hp"), 180 * health / 100, "{spell}");
        assert!(
            game.log().contains(verb) && game.health_lost('a') > 0,
            "{}",
            game.log()
        );
        assert_eq!(
            game.ask(|it| it.own_look()) == plain,
            spell == "blade_hands"
        );
    }
    let player = format!(r#"{SAGE}, spells: ["ice_form", "statue_form"]"#);
    let mut game = trial("@")
        .player(&player)
        .script(r#"Cast("ice_form"), Cast("statue_form")"#)
        .play();
    assert_eq!(
        game.get("player.statuses"),
        serde_json::json!(["statue_form"])
    );
}

#[test]
fn a_dragon_breathes_fire_and_does_not_fly_and_blade_hands_fumble() {
    let mut game = casting(sleeper("@..a"), "dragon_form", r#"Talent("dragon_breath")"#);
    assert!(game.health_lost('a') > 0 && !game.of::<Stats>('@').has(Trait::Flying));
    assert_eq!(
        on_self("blade_hands").ask(|it| chance_to_cast(it, spell("shock")).to_string()),
        "96%"
    );
}

#[test]
fn rage_strengthens_bars_magic_and_ends_in_slowness() {
    let mut game = casting(trial("@"), "berserker_rage", r#"Cast("berserker_rage")"#);
    assert!(game.saw(EventKind::Refused(Refusal::Berserk)) && game.number("player.max_hp") == 288);
    assert!((0..60).any(|_| game.act(Action::Wait).has_status("player", "slowed")));
}

#[test]
fn what_is_called_fights_for_its_caller_and_then_goes() {
    for spell in [
        "summon_small_mammals",
        "call_wolves",
        "summon_ice_beast",
        "call_imp",
        "summon_demon",
        "summon_wraiths",
        "summon_horrible_things",
    ] {
        let mut game = casting(
            trial(ROOM)
                .monster("health: 5000")
                .modifiers("Speed: -8")
                .hunting(),
            spell,
            "Wait(15)",
        );
        assert!(
            game.health_lost('a') > 0 && game.wounds().is_empty(),
            "{spell}"
        );
        assert_eq!(
            game.repeat(45, Action::Wait).number("monsters"),
            1,
            "{spell}"
        );
    }
}

#[test]
fn a_caller_has_four_servants_at_most_and_they_stay_on_their_floor() {
    let again = r#"Cast("call_wolves"), "#.repeat(6);
    let mut game = casting(trial(".... >@.. ...."), "call_wolves", &again);
    assert_eq!(game.number("monsters"), 4);
    game.act(Action::Move(Direction::West)).act(Action::Descend);
    assert_eq!(
        (
            game.number("depth"),
            game.ask(|it| it.creatures.companions().len())
        ),
        (2, 0)
    );
}

#[test]
fn abjuration_sends_away_only_summoned_foes() {
    let summoner = trial(ROOM)
        .casting("Caster", r#"Summon(who: Kind("skeleton"), count: "2")"#)
        .traits("Rooted");
    let mut game = summoner
        .player(&format!(r#"{SAGE}, mana: 9, spells: ["abjuration"]"#))
        .script(r#"Wait(3), Cast("abjuration")"#)
        .play();
    assert_eq!(game.times(|it| *it == EventKind::Vanished), 4);
    assert_eq!(game.get("creatures.a.kind"), "subject");
}

#[test]
fn tame_beasts_wins_over_animals_for_a_while() {
    let [mut plain, mut animal] =
        ["WarmBlooded", "Animal"].map(|it| casting(trial(ROOM).traits(it), "tame_beasts", ""));
    let path = "creatures.a.ally";
    assert_eq!(
        [
            plain.get(path),
            animal.get(path),
            animal.repeat(81, Action::Wait).get(path)
        ],
        [false, true, false]
    );
}

#[test]
fn polymorph_gives_a_peer_and_degeneration_a_lump_but_not_of_a_unique_or_the_dead() {
    let becomes = |spell, trial: Trial| casting(trial, spell, "").get("creatures.a.kind");
    let mut game = casting(sleeper("@..a"), "polymorph_other", "");
    assert!(
        game.get("creatures.a.kind") != "subject"
            && (2..=8).contains(&game.number("creatures.a.level"))
    );
    assert_eq!(becomes("degeneration", sleeper("@..a")), "pulsating_lump");
    assert_eq!(
        becomes(
            "degeneration",
            sleeper("@..a").modifiers("ResistDeath: 100")
        ),
        "subject"
    );
    assert_eq!(
        becomes("polymorph_other", sleeper("@..a").traits("Unique")),
        "subject"
    );
}

#[test]
fn torment_halves_the_living_and_never_kills() {
    let mut game = casting(trial("@..a").traits("Inert"), "symbol_of_torment", "");
    assert_eq!((game.health_lost('a'), game.wounds()), (50, vec![90]));
    assert_eq!(
        casting(
            trial("@..a").modifiers("ResistDeath: 100"),
            "symbol_of_torment",
            ""
        )
        .health_lost('a'),
        0
    );
    assert_eq!(
        casting(trial("@..a").hurt_to(1), "symbol_of_torment", "").number("creatures.a.hp"),
        1
    );
}

#[test]
fn at_deaths_door_nothing_hurts_until_it_ends() {
    let brute = trial("@a")
        .monster(r#"blow: (verb: "crushes", dice: "100", never_misses: true)"#)
        .hunting();
    let mut game = casting(brute, "deaths_door", "Wait(8)");
    assert!(game.get("outcome").is_null() && game.number("player.hp") < 40);
    assert_eq!(game.repeat(25, Action::Wait).get("outcome"), "died");
}

#[test]
fn alter_self_mutates_for_good() {
    let mut game = on_self("alter_self");
    assert_eq!(
        (
            game.get("mutations").as_object().unwrap().len(),
            game.wounds()
        ),
        (1, vec![90])
    );
}

#[test]
fn passwall_passes_rock_but_not_bedrock_or_too_much_of_it() {
    let ends = |map| {
        trial(map)
            .player(&format!(r#"{SAGE}, spells: ["passwall"]"#))
            .script(r#"CastAt("passwall", (1, 0))"#)
            .play()
            .cell('@')
            .x
    };
    assert_eq!(
        ["@#.", "@####.", "@#####.", "@%.", "@#^", "@#a", "@#"].map(ends),
        [2, 5, 0, 0, 0, 0, 0]
    );
}

#[test]
fn teleport_self_goes_far() {
    assert!(
        casting(trial(&format!("@{}", ".".repeat(30))), "teleport_self", "")
            .cell('@')
            .x
            >= 20
    );
}

#[test]
fn a_delayed_fireball_is_loosed_once_for_nothing_in_no_time() {
    let mut game = casting(
        sleeper("@...a"),
        "delayed_fireball",
        "Release, Loose('a'), Loose('a')",
    );
    assert_eq!(
        (
            game.number("turn"),
            game.reported("cast.fireball"),
            game.reported("action.refused")
        ),
        (2, 1, 1)
    );
    assert!(game.health_lost('a') > 0);
}

#[test]
fn the_paralysed_cannot_loose_a_stored_spell() {
    let gaze = r#"Inflict(status: "paralysed", turns: "20", chance: 500)"#;
    let gazer = trial("@...a")
        .traits("Rooted")
        .casting("Gaze(range: 6)", gaze);
    let mut game = casting(gazer, "delayed_fireball", "Wait(2), Loose('a')");
    assert!(game.has_status("player", "paralysed"));
    assert!(game.saw(EventKind::Stored(spell("fireball"))));
    assert_eq!(game.health_lost('a'), 0);
    let turn = game.number("turn");
    game.act(Action::Loose(Cell::new(4, 0)));
    assert_eq!(game.number("turn"), turn + 1, "trying loses the turn");
}

#[test]
fn the_mending_spells_work_on_others_only() {
    let patient = || trial("@a").traits("Inert").hurt_to(10);
    assert!(
        !casting(patient().state(r#"Status("poisoned")"#), "cure_poison", "")
            .has_status("creatures.a", "poisoned")
    );
    let mut game = casting(patient(), "revivification", "");
    assert_eq!(
        (game.health_lost('a'), game.number("creatures.a.max_hp")),
        (0, 90)
    );
    assert!(casting(patient(), "regeneration", "Wait(20)").health_lost('a') < 70);
    for spell in ["cure_poison", "revivification", "regeneration"] {
        assert!(
            casting(trial("@"), spell, "").saw(EventKind::Refused(Refusal::NoTarget)),
            "{spell}"
        );
    }
}

#[test]
fn every_spell_has_a_card_with_its_cost_and_a_refusal_gives_its_reason() {
    let mut game = trial("@").player("burnt_out: true").play();
    for spell in CONTENT.spells.ids() {
        let card = game.ask(|it| spell_card(it, spell).to_string());
        assert!(
            card.contains("stamina") && card.lines().count() >= 3,
            "{card}"
        );
    }
    assert_eq!(game.ask(bar_to_casting), Some(Refusal::BurntOut));
}

#[test]
fn deaths_door_is_refused_at_no_cost_while_it_is_barred() {
    let player = format!(r#"{SAGE}, spells: ["deaths_door"], status: [Status("recalled")]"#);
    let mut game = trial("@")
        .player(&player)
        .script(r#"Cast("deaths_door")"#)
        .play();
    assert_eq!((game.number("turn"), game.health_lost('@')), (0, 0));
}

#[test]
fn rage_bars_a_gateway_and_the_oath_of_peace_a_stored_spell_or_a_polymorph() {
    let player = r#"level: 27, intelligence: 300, skills: {"spellcasting": 27, "spirit": 1}, items: ["oath_rod"],
        spells: ["delayed_fireball", "polymorph_other", "berserker_rage", "travelling"]"#;
    let script = r#"Swear("oath_of_peace"), Cast("delayed_fireball"), Loose('a'), Cast("polymorph_other"), Cast("berserker_rage"), Travel(0)"#;
    let game = trial("@...a")
        .traits("Inert")
        .state("Asleep")
        .monster("senses: (sleep: 10000)")
        .player(player)
        .script(script)
        .play();
    assert_eq!(
        game.times(|it| *it == EventKind::Refused(Refusal::Oathbound)),
        2
    );
    assert!(game.saw(EventKind::Refused(Refusal::Berserk)));
}

#[test]
fn delve_probes_banish_sends_away_and_true_sight_shows_the_invisible() {
    assert_eq!(
        casting(sleeper("@..a"), "delve", "").reported("monster.probed"),
        1
    );
    assert!(
        casting(sleeper(&format!("@a{}", ".".repeat(30))), "banish", "")
            .cell('a')
            .x
            > 20
    );
    let seen = |spell| {
        casting(sleeper("@..a").traits("Invisible"), spell, "").get("creatures.a.perceived")
            == "full"
    };
    assert_eq!(["haste", "true_sight"].map(seen), [false, true]);
}

#[test]
fn summon_demon_calls_a_horned_demon_to_your_side() {
    let mut game = on_self("summon_demon");
    let mut allies = game
        .world()
        .query_filtered::<&Monster, bevy::prelude::With<Ally>>();
    let kinds: Vec<_> = allies.iter(game.app.world()).map(|it| it.kind()).collect();
    assert_eq!(kinds, ["horned_demon"]);
}
