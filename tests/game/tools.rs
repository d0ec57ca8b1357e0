//! The commands that help a modder: many scenarios at once, duels, and errors that say what would do.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

#[test]
fn a_folder_of_scenarios_is_run_to_the_end_and_each_is_reported() {
    let expecting =
        |turn| format!(r#"(map: ["@"], actions: [Wait(1)], expect: [Is("turn", "{turn}")])"#);
    let here = folder(&[
        ("tests/a.ron", expecting(7)),
        ("tests/b.ron", "(".into()),
        ("tests/more/c.ron", expecting(1)),
        ("tests/notes.txt", String::new()),
        ("tests/a.ron~", String::new()),
        ("none/notes.txt", String::new()),
    ]);
    let (status, output, errors) = run(&here, "scenario tests");
    let verdicts = Vec::from_iter(
        output
            .lines()
            .filter_map(|it| Some(it.split_once(" ... ")?.1)),
    );
    assert_eq!((status, verdicts), (1, vec!["FAILED", "FAILED", "ok"]));
    assert!(
        output.ends_with("1 passed, 2 failed.\n") && errors.contains("but found 1"),
        "{output}{errors}"
    );
    assert_eq!(
        json_of(&here, "scenario tests/more tests/more/c.ron --json")["passed"],
        2
    );
    assert_eq!(run(&here, "scenario none").0, 1);
}

#[test]
fn always_holds_for_every_run_and_names_a_seed_that_breaks_it() {
    // At 30% stamina an embrace works about six times in ten.
    let scenario = |stamina| {
        format!(
            r#"(map: ["@"], player: (stamina_percent: {stamina}), actions: [Embrace], expect: [Always(Is("player.holding", "true"))])"#
        )
    };
    let here = folder(&[("sure.ron", scenario(100)), ("risky.ron", scenario(30))]);
    assert_eq!(run(&here, "scenario sure.ron --repeat 50").0, 0);
    let (status, output, errors) = run(&here, "scenario risky.ron --repeat 50 --json");
    let failed = &serde_json::from_str::<Value>(&output).unwrap()["events"]["embrace.failed"];
    assert!(
        status == 1 && errors.contains(&format!("in {failed} of 50 runs")),
        "{errors}"
    );
    let seed = errors
        .split("--seed ")
        .nth(1)
        .unwrap()
        .split(',')
        .next()
        .unwrap();
    assert_eq!(
        run(&here, &format!("scenario risky.ron --seed {seed}")).0,
        1
    );
}

#[test]
fn a_duel_sets_monsters_against_the_characters_of_a_depth() {
    let here = TempDir::new().unwrap();
    let duel = |monsters| {
        json_of(
            &here,
            &format!("duel {monsters} --depth 1 --games 3 --repeat 4 --json"),
        )["all"]
            .clone()
    };
    let (wolf, pack, warden) = (
        duel("wolf"),
        duel("wolf wolf wolf"),
        duel("orrhuzael_the_warden"),
    );
    assert_eq!(
        (&wolf["fights"], &wolf["level"], &warden["won"]),
        (&json!(12), &json!(1.0), &json!(0))
    );
    assert!(
        wolf["won"].as_u64() > Some(6) && warden["died"].as_u64() > Some(0),
        "{wolf} {warden}"
    );
    assert!(
        pack["damage_taken"].as_f64() > wolf["damage_taken"].as_f64(),
        "{pack} {wolf}"
    );
    assert_eq!(
        ["duel wulf", "duel wolf --depth 21"].map(|it| run(&here, it).0),
        [2, 2]
    );
}

#[test]
fn sim_gives_damage_and_deaths_by_monster() {
    let here = folder(&[(
        "m/data/monsters.ron",
        r#"{"wolf": (health: 900, blow: (dice: "900", never_misses: true), found: (from: 1, weight: 1000))}"#,
    )]);
    let results = json_of(&here, "sim --games 4 --max-turns 3000 --mod m --json");
    let wolf = &results["by_monster"]["wolf"];
    let slain = results["runs"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["killer"] == "wolf")
        .count() as u64;
    assert!(
        slain > 0 && wolf["deaths"] == slain && wolf["damage"].as_u64() > Some(10 * slain),
        "{wolf}"
    );
}

#[test]
fn an_error_lists_the_effects_and_says_when_there_is_no_such_id() {
    let fault = |patch| {
        modded(&[("data/monsters.ron", patch)])
            .unwrap_err()
            .to_string()
    };
    let effects = fault(r#"{"wolf": (blow: (effects: [Explodinate]))}"#);
    assert!(
        ["Damage", "Amnesia", "PickPocket"]
            .iter()
            .all(|it| effects.contains(it))
            && !effects.ends_with('…'),
        "{effects}"
    );
    assert!(
        fault(r#"{"jabberwock": (health: 3)}"#)
            .contains(r#"no such id: there is no monster "jabberwock" to change"#)
    );
}
