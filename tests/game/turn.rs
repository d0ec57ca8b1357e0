//! The order of rules, and which of them a turn runs.

use bevy::prelude::*;
use sourcebound::{
    internals::*,
    prelude::{Direction, *},
};

use crate::support::*;

#[derive(Resource, Default)]
struct Ran(Vec<&'static str>);

fn note(name: &'static str) -> impl Fn(ResMut<Ran>) {
    move |mut ran| ran.0.push(name)
}

fn ran_for(plugin: fn(&mut App), fields: &str, action: Action) -> Vec<&'static str> {
    let mut game = scene(fields);
    game.app.init_resource::<Ran>().add_plugins(plugin);
    std::mem::take(&mut game.act(action).world().resource_mut::<Ran>().0)
}

#[test]
fn rules_run_by_stage_and_then_as_they_were_added_unless_they_say_otherwise() {
    fn second(mut ran: ResMut<Ran>) {
        ran.0.push("second");
    }
    let plugin = |app: &mut App| {
        app.add_rule(Stage::Report, When::any_action(), note("fourth"))
            .add_rule(Stage::Check, When::any_action(), second)
            .add_rule(Stage::Check, When::any_action(), note("third"))
            .add_rule_before(second, When::any_action(), note("first"));
    };
    assert_eq!(
        ran_for(plugin, r#"map: ["@"]"#, Action::Wait),
        ["first", "second", "third", "fourth"]
    );
}

#[test]
fn a_turn_runs_only_the_rules_that_answer_what_happens_in_it() {
    let plugin = |app: &mut App| {
        app.add_rule(
            Stage::Perform,
            When::action(|it| matches!(it, Action::Attack(_))),
            note("attack"),
        )
        .add_rule(
            Stage::Perform,
            When::action(|it| matches!(it, Action::Move(_))),
            note("step"),
        )
        .add_rule(
            Stage::Effects,
            When::effect(|it| matches!(it, Effect::Damage { .. })),
            note("damage"),
        )
        .add_rule(
            Stage::Aftermath,
            When::event(|it| matches!(it, EventKind::Refused(_))),
            note("refusal"),
        )
        .add_rule(Stage::Upkeep, When::round_ends(), note("round"));
    };
    let room = r##"map: ["#@a", "#.#"], creatures: {'a': (kind: "training_dummy")}"##;
    let step = |way| ran_for(plugin, room, Action::Move(way));
    assert_eq!(step(Direction::South), ["step", "round"]);
    assert_eq!(step(Direction::West), ["refusal"]);
    let sleeper = r#"map: ["@a"], creatures: {'a': (kind: "trolloc", hp_percent: 1, status: [Asleep])}, player: (level: 27, strength: 99)"#;
    assert_eq!(
        ran_for(plugin, sleeper, Action::Move(Direction::East))[..2],
        ["attack", "damage"]
    );
}

#[test]
fn the_six_plugins_give_the_same_turn_in_whatever_order_they_are_added() {
    let plugins: [fn(&mut App) -> &mut App; 6] = [
        |app| app.add_plugins(AwarenessPlugin),
        |app| app.add_plugins(DetectionPlugin),
        |app| app.add_plugins(EmbracePlugin),
        |app| app.add_plugins(CastingPlugin),
        |app| app.add_plugins(GhostPlugin),
        |app| app.add_plugins(HealthBarPlugin),
    ];
    let order = |plugins: Vec<fn(&mut App) -> &mut App>| {
        let mut app = App::new();
        app.add_plugins(CorePlugin::new(CONTENT.clone()));
        plugins.into_iter().for_each(|add| _ = add(&mut app));
        app.world().resource::<TurnRules>().order()
    };
    // Between them, these have each pair in both orders.
    assert_eq!(
        order(plugins.to_vec()),
        order(plugins.into_iter().rev().collect())
    );
}

#[test]
fn some_rule_applies_every_effect_of_every_ability() {
    let mut game = Game::with(CONTENT.clone());
    let handled = game.world().resource::<Handled>();
    for &effect in CONTENT.abilities().flat_map(|it| &it.effects) {
        // Knowing one of these gives an action, and they never reach anyone.
        let gives_an_action = matches!(effect, Effect::BreakShield | Effect::Travel);
        assert!(gives_an_action || handled.has_effect(effect), "{effect:?}");
    }
}

#[test]
fn a_refused_step_takes_one_pass_and_leaves_the_player_to_act() {
    let plugin = |app: &mut App| _ = app.add_rule(Stage::Report, When::always(), note("pass"));
    let step = Action::Move(Direction::East);
    assert_eq!(ran_for(plugin, r##"map: ["@#"]"##, step), ["pass"]);

    let mut game = scene(r##"map: [".@#"]"##);
    assert_eq!(game.act(step).number("turn"), 0);
    assert_eq!(game.act(Action::Move(Direction::West)).number("turn"), 1);
}

#[test]
fn the_view_is_not_worked_out_again_while_nothing_changes() {
    let mut game = scene(r#"map: ["@.."], actions: [Wait(2)]"#);
    let last_changed = |game: &mut Game| game.world().resource_ref::<Sight>().last_changed();
    let before = last_changed(&mut game);
    assert_eq!(last_changed(game.repeat(3, Action::Wait)), before);
    assert_ne!(
        last_changed(game.act(Action::Move(Direction::East))),
        before
    );
}
