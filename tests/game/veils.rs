//! What smoke, tall growth and the ground underfoot do to the senses, on both sides.

use sourcebound::{
    internals::{Attack, Scent, cell_card, chance_to_wake, settle},
    prelude::*,
};

use crate::support::*;

const REEDS: &str = r#"terrain: {'v': "tall_reeds"}"#;
const SMOKE: &str = r#"clouds: {'v': "smoke"}"#;

/// A silent, warm, deaf monster `a`, with any further traits and modifiers.
fn watcher(map: &str, ground: &str, traits: &str, modifiers: &str, rest: &str) -> Game {
    scene(&format!(
        r##"map: {:?}, {ground}, {rest} monsters: {{"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 9,
        traits: [WarmBlooded, {traits}], modifiers: {{Loudness: -100, {modifiers}}}, senses: (hearing: 0))}}"##,
        Vec::from_iter(map.split(' '))
    ))
}

#[test]
fn smoke_and_tall_growth_hide_a_monster_from_the_eye_but_not_from_warmth_or_mind() {
    for veil in [REEDS, SMOKE, r#"clouds: {'v': "steam"}"#] {
        let perceived = |status: &str| {
            let rest = format!(r#"creatures: {{'a': (kind: "m")}}, player: (status: [{status}]),"#);
            watcher("@.v.a", veil, "", "", &rest).perception()
        };
        assert_eq!(perceived(""), Perception::Unseen, "{veil}");
        assert_eq!(
            perceived(r#"Status("heat_sight")"#),
            Perception::Full(Sense::Infravision)
        );
        assert_eq!(
            perceived(r#"Status("mind_sight")"#),
            Perception::Full(Sense::Telepathy)
        );
    }
}

#[test]
fn they_hide_the_player_too_unless_the_monster_sees_warmth() {
    let notices = |map, veil, modifiers| {
        let rest = r#"creatures: {'a': (kind: "m")}, actions: [Wait(4)],"#;
        watcher(map, veil, "Rooted", modifiers, rest)
            .count(30, |it| it.saw(EventKind::BeganHunting))
    };
    for veil in [REEDS, SMOKE] {
        assert_eq!(notices("@vv.a", veil, ""), 0);
        assert!(notices("@vv.a", veil, "Infravision: 4") > 20);
        assert!(notices("@...av", veil, "") > 20);
    }
}

#[test]
fn a_monster_is_heard_as_well_through_smoke_and_better_on_gravel_than_on_moss() {
    let heard = |ground: &str| {
        let mut game = scene(&format!(
            r##"map: ["w@v.a"], {ground}, creatures: {{'a': (kind: "m")}},
            monsters: {{"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 9, traits: [Invisible, Rooted])}}"##
        ));
        game.count(200, |it| {
            it.perception() == Perception::Partial(Sense::Hearing)
        })
    };
    let plain = heard(r#"clouds: {'w': "smoke"}, terrain: {'v': "floor"}"#);
    assert_eq!(
        heard(r#"clouds: {'v': "smoke"}, terrain: {'w': "floor"}"#),
        plain
    );
    assert!(heard(r#"terrain: {'w': "floor", 'v': "floor", 'a': "gravel"}"#) > plain + 20);
    assert!(heard(r#"terrain: {'w': "floor", 'v': "floor", 'a': "moss_carpet"}"#) < plain);
}

#[test]
fn a_step_wakes_a_sleeper_more_often_on_gravel_and_bones_and_less_on_moss_as_the_card_says() {
    let wakes = |ground: &str| {
        let mut game = scene(&format!(
            r#"map: ["@g.a"], terrain: {{'g': "{ground}"}}, creatures: {{'a': (kind: "trolloc", status: [Asleep])}}, player: (studied: ["trolloc"])"#
        ));
        game.put_player_on(Cell::new(1, 0));
        settle(game.world());
        let shown = game.ask(|it| {
            chance_to_wake(it, it.creatures.contacts()[0].foe.unwrap())
                .unwrap()
                .chance
                .fraction()
        });
        let woke = game.count(300, |it| {
            it.act(Action::Move(Direction::East)).saw(EventKind::Woke)
        });
        assert_rate(woke, 300, shown);
        shown
    };
    assert!(
        ["moss_carpet", "floor", "gravel", "bone_drift"]
            .map(wakes)
            .is_sorted_by(|a, b| a < b)
    );
}

#[test]
fn the_invisible_are_placed_by_fresh_tracks_in_ash_water_and_grass_and_old_tracks_fade() {
    let hunted_over = |ground: &str, traits| {
        let terrain = format!(r#"terrain: {{'v': "{ground}"}}"#);
        watcher(
            "@..vva",
            &terrain,
            traits,
            "",
            r#"creatures: {'a': (kind: "m", status: [Hunting])}, actions: [Wait(2)],"#,
        )
    };
    for ground in ["cinders", "water", "dry_grass"] {
        assert_eq!(
            hunted_over(ground, "Invisible").perception(),
            Perception::Partial(Sense::Tracks)
        );
    }
    assert_eq!(
        hunted_over("floor", "Invisible").perception(),
        Perception::Unseen
    );
    assert_eq!(
        hunted_over("cinders", "Invisible, Flying").perception(),
        Perception::Unseen
    );

    let mut game = hunted_over("water", "Invisible");
    let card = |game: &mut Game| {
        game.ask(|it| {
            cell_card(it, Cell::new(4, 0), Attack::Melee)
                .unwrap()
                .to_string()
        })
    };
    assert!(card(&mut game).contains("Ripples, 1 turn old"));
    assert!(!card(game.repeat(2, Action::Wait)).contains(" old"));
}

#[test]
fn tall_growth_is_seen_to_stir_where_something_walks_in_it() {
    let rest = r#"creatures: {'a': (kind: "m", status: [Hunting])},"#;
    let mut game = watcher("@.vvvva", REEDS, "", "", rest);
    assert_eq!(game.perception(), Perception::Unseen);
    assert_eq!(
        game.act(Action::Wait).perception(),
        Perception::Partial(Sense::Tracks)
    );
}

#[test]
fn burning_spoils_a_scent() {
    let scent_behind = |last: &str| {
        let mut game = scene(&format!(
            r#"map: ["@g..."], terrain: {{'g': "dry_grass"}}, player: (level: 20, items: ["firepot"]), actions: [Move(East), Move(East), Move(East), Move(East), {last}]"#
        ));
        game.world().resource::<Scent>().0.get(Cell::new(1, 0))
    };
    assert_eq!(
        [
            scent_behind("Wait(1)"),
            scent_behind(r#"UseAt("firepot", (1, 0))"#)
        ],
        [Some(1), Some(0)]
    );
}
