//! The program itself: its JSON, its exit statuses, and being killed.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
    thread,
    time::Duration,
};

use rand::RngExt;
use serde_json::{Value, json};
use sourcebound::internals::Stream;
use tempfile::TempDir;

use crate::support::*;

#[test]
fn a_scenario_reports_its_events_over_all_runs_and_the_end_of_the_last() {
    let here = folder(&[(
        "s.ron",
        r#"(map: ["@..a"], player: (stamina_percent: 30), actions: [Embrace],
            creatures: {'a': (kind: "training_dummy", hp_percent: 40, status: [Asleep])})"#,
    )]);
    let report = json_of(&here, "scenario s.ron --repeat 1000 --seed 4 --json");
    let held = report["events"]["embrace.held"].as_u64().unwrap();
    assert_rate(held, 1_000, 22.0 / 37.0);
    assert_eq!(
        (&report["runs"], &report["events"]["embrace.failed"]),
        (&json!(1_000), &json!(1_000 - held))
    );
    let last = &report["last"];
    assert!(
        last["turn"] == 1
            && last["hash"].is_string()
            && last["log"].is_array()
            && last["player"]["holding"].is_boolean()
    );
    assert_eq!(last["creatures"]["a"]["perceived"], "full");
    assert_eq!(
        last["creatures"]["a"]["bar"],
        json!({"colour": "dark_blue", "bracket": "green"})
    );
    assert_eq!(
        report,
        json_of(&here, "--seed 4 scenario s.ron --repeat 1000 --json")
    );
    assert_eq!(files_in(here.path()).len(), 1, "no home is touched");
}

#[test]
fn an_unmet_expectation_exits_1_and_says_what_was_found() {
    let expecting = |expect| {
        run(
            &folder(&[(
                "s.ron",
                format!(r#"(map: ["@"], actions: [Embrace], expect: [{expect}])"#),
            )]),
            "scenario s.ron",
        )
    };
    let met = r#"Count("embrace.held", 1, 1), Is("player.holding", "true"), Between("player.mana", 5, 5), Logged("embrace saidar")"#;
    assert_eq!(expecting(met).0, 0);
    for unmet in [
        r#"Count("embrace.held", 0, 0)"#,
        r#"Is("turn", "2")"#,
        r#"Between("player.hp", 1, 2)"#,
        r#"Logged("zzz")"#,
        r#"Is("nope", "1")"#,
    ] {
        let (status, _, errors) = expecting(unmet);
        assert!(
            status == 1 && errors.contains("s.ron") && errors.contains(unmet),
            "{errors}"
        );
    }
}

#[test]
fn every_example_scenario_meets_its_expectations() {
    assert!(assert_scenarios_pass(&repository().join("tests/scenarios"), &[]) > 0);
}

#[test]
fn wrong_usage_exits_2_and_a_refused_file_exits_1() {
    let here = folder(&[("junk", "junk")]);
    for usage in [
        "dance",
        "--seed x",
        "scenario",
        "scenario junk --repeat 0",
        "sim --background nobody",
        "sim --jobs 0",
    ] {
        assert_eq!(run(&here, usage).0, 2, "{usage}");
    }
    for (refused, name) in [
        ("scenario junk", "junk"),
        ("scenario gone", "gone"),
        ("replay junk --verify", "junk"),
        ("check --mod gone", "gone"),
    ] {
        let (status, output, errors) = run(&here, refused);
        assert!(
            status == 1 && output.is_empty() && errors.contains(name),
            "{refused}: {errors}"
        );
    }
}

#[test]
fn a_broken_data_or_asset_file_is_one_clear_message() {
    let broken = [
        ("m/data/spells.ron", "{ oops".to_owned()),
        (
            "m/assets/sprites/monsters/rat.png",
            "not a picture".to_owned(),
        ),
        (
            "m/assets/keys.ron",
            edited("assets/keys.ron", "Typed('z')", "Typed('e')"),
        ),
    ];
    for (file, text) in broken {
        let here = folder(&[(file, text)]);
        for command in ["check --mod m", "--mod m check", "--mod m"] {
            let (status, _, errors) = run(&here, command);
            let errors = errors.replace('\\', "/");
            assert!(
                status == 1 && errors.matches("error: ").count() == 1 && errors.contains(file),
                "{errors}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_gives_one_clear_message() {
    let (status, _, errors) = run(&TempDir::new().unwrap(), "");
    assert!(
        status == 1 && errors.lines().count() == 1 && errors.contains("no display"),
        "{errors}"
    );
}

#[test]
fn with_no_files_on_disk_the_built_in_ones_serve() {
    let here = TempDir::new().unwrap();
    assert!(
        program(here.path(), "check")
            .env("SOURCEBOUND_ROOT", here.path())
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn sim_gives_the_same_games_however_many_jobs_and_each_replay_verifies() {
    let here = TempDir::new().unwrap();
    let report = json_of(
        &here,
        "sim --games 10 --seed 9 --max-turns 400 --jobs 1 --json",
    );
    assert_eq!(
        report["runs"],
        json_of(
            &here,
            "sim --games 10 --seed 9 --max-turns 400 --jobs 3 --record r --audit --json"
        )["runs"]
    );
    let runs = report["runs"].as_array().unwrap();
    assert!(
        runs[0]["background"] != runs[1]["background"]
            && runs[0]["background"] == runs[9]["background"]
    );
    assert!(
        runs.iter()
            .any(|game| game["outcome"] == "turn_limit" && game["turns"] == 400)
    );
    let replays = files_in(&here.path().join("r"));
    assert_eq!(replays.len(), 10);
    for (game, replay) in runs.iter().zip(replays) {
        let verified = json_of(
            &here,
            &format!(
                "replay r/{} --verify --json",
                replay.file_name().unwrap().display()
            ),
        );
        assert_eq!(
            verified,
            json!({"turns": game["turns"], "hash": game["hash"]})
        );
    }
    let again = format!(
        "sim --games 1 --max-turns 400 --json --seed {} --background {}",
        runs[2]["seed"],
        runs[2]["background"].as_str().unwrap()
    );
    assert_eq!(json_of(&here, &again)["runs"][0], runs[2]);
}

#[test]
fn sim_names_what_never_appeared() {
    let here = folder(&[(
        "m/data/monsters.ron",
        r##"{"hermit": (name: "hermit", description: "Shy.", look: ("monsters/wolf", "#ffffff"), level: 1, health: 5)}"##,
    )]);
    let command = "sim --games 1 --background tower_accepted --max-turns 1500 --audit --mod m";
    let report = json_of(&here, &format!("{command} --json"));
    let is_absent = |kind: &str, id: &str| {
        let ids = report["never_appeared"][kind].as_array().unwrap();
        ids.contains(&json!(id))
    };
    assert!(is_absent("monsters", "hermit") && !is_absent("monsters", "training_dummy"));
    let background = &CONTENT[origin("tower_accepted").background];
    let (spell, item) = (background.spells[0], background.items[0].1);
    assert!(!is_absent("spells", spell.as_str()) && !is_absent("items", item.as_str()));
    for (kind, defined) in [
        ("spells", CONTENT.spells.ids().count()),
        ("items", CONTENT.items.ids().count()),
        ("vaults", CONTENT.vaults.ids().count()),
        ("quests", CONTENT.quests.ids().count()),
    ] {
        let absent = report["never_appeared"][kind].as_array().unwrap().len();
        assert!((1..defined).contains(&absent), "{absent} {kind}");
    }
    assert!(run(&here, command).1.contains("hermit"));
}

#[test]
fn a_tampered_replay_fails_to_verify() {
    let here = TempDir::new().unwrap();
    json_of(&here, "sim --games 1 --max-turns 50 --record . --json");
    let mut replay: Value =
        serde_json::from_slice(&fs::read(&files_in(here.path())[0]).unwrap()).unwrap();
    replay["body"]["actions"][0][0] = json!({"Move": "South"});
    fs::write(here.path().join("bad.json"), replay.to_string()).unwrap();
    let (status, _, errors) = run(&here, "replay bad.json --verify");
    assert!(
        status == 1 && errors.contains("first differs on turn 1\n"),
        "{errors}"
    );
}

#[test]
fn a_save_survives_fifty_kills_at_random_moments() {
    let (here, mut dice) = (TempDir::new().unwrap(), Stream::Cosmetic.generator(0, &[]));
    assert_eq!(run(&here, "autoplay 1 --home h").0, 0);
    let endings = || files_in(&here.path().join("h/morgue")).len();
    let (mut latest, mut endings_before_latest) = (1, 0);
    for _ in 0..50 {
        let endings_before = endings();
        let mut child = program(here.path(), "autoplay 9999 --home h")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut greeting = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut greeting)
            .unwrap();
        thread::sleep(Duration::from_micros(dice.random_range(0..40_000)));
        child.kill().unwrap();
        child.wait().unwrap();

        let turn: u64 = greeting
            .trim_end()
            .strip_prefix("Playing from turn ")
            .unwrap()
            .trim_end_matches('.')
            .parse()
            .unwrap();
        // A run that was killed just as it ended has its record written by the next start.
        assert!(
            turn >= latest || endings() > endings_before_latest,
            "turn {turn} after turn {latest}"
        );
        (latest, endings_before_latest) = (turn, endings_before);
        let saves = files_in(&here.path().join("h/saves"));
        for save in saves.iter().filter(|path| {
            path.extension()
                .is_some_and(|it| it == "json" || it == "previous")
        }) {
            assert!(
                serde_json::from_slice::<Value>(&fs::read(save).unwrap()).is_ok(),
                "{save:?}"
            );
        }
    }
    assert_eq!(run(&here, "autoplay 1 --home h").0, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_printed_exits_1() {
    let here = folder(&[("s.ron", r#"(map: ["@"])"#)]);
    for command in [
        "check",
        "scenario s.ron",
        "scenario s.ron --json",
        "sim --games 1 --max-turns 5",
        "export out",
        "--help",
        "--version",
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        let output = program(here.path(), command).stdout(full).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && errors.contains("standard output"),
            "{command}: {errors}"
        );
    }
}

#[test]
fn check_prints_the_line_at_fault_as_a_compiler_would_and_warns_of_strays() {
    let here = folder(&[
        (
            "m/data/monsters.ron",
            "{\n\t\"wolf\": (name: \"é\", helth: 3),\n}",
        ),
        ("m/data/item.ron", "{}"),
    ]);
    let (status, output, errors) = run(&here, "check --mod m");
    assert_eq!((status, output.as_str()), (1, ""));
    for expected in [
        r#"error: there is no field "helth"; did you mean "health"?"#,
        "monsters.ron:2:22\n",
        r#""wolf": (name: "é", helth: 3),"#,
        " ^^^^^\n",
        r#"item.ron: not read; did you mean "data/items.ron"?"#,
    ] {
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn a_homes_mods_go_by_name_and_under_those_that_are_named() {
    let health = |health| format!(r#"{{"wolf": (health: {health})}}"#);
    let here = folder(&[
        ("h/mods/B/data/monsters.ron", health(2)),
        ("h/mods/a/data/monsters.ron", health(1)),
        ("h/mods/.off/data/monsters.ron", "broken".into()),
        ("sourcebound/mods/usual/data/monsters.ron", health(4)),
        ("m/data/monsters.ron", health(3)),
        (
            "s.ron",
            r#"(map: ["@.a"], creatures: {'a': (kind: "wolf")})"#.into(),
        ),
    ]);
    let wolf = |flags| {
        json_of(&here, &format!("scenario s.ron --json {flags}"))["last"]["creatures"]["a"]["hp"]
            .clone()
    };
    let plain = CONTENT[CONTENT.monster("wolf").unwrap()].health;
    assert_eq!(
        [
            "",
            "--home h",
            "--mod m --home h",
            "--home h --mod h/mods/a"
        ]
        .map(wolf),
        [plain, 2, 3, 1]
    );
    assert!(
        run(&here, "check --home h --mod m")
            .1
            .contains(r#"["a", "B", "m"]"#)
    );
}

#[test]
fn export_writes_the_whole_game_and_never_overwrites_an_edit() {
    let here = TempDir::new().unwrap();
    let out = here.path().join("out");
    assert_eq!(
        [run(&here, "export out").0, run(&here, "export out").0],
        [0, 0]
    );
    for path in [
        "data/monsters.ron",
        "assets/keys.ron",
        "assets/sprites/monsters/bat.png",
        "assets/sounds/hit.wav",
    ] {
        assert_eq!(
            fs::read(out.join(path)).unwrap(),
            fs::read(repository().join(path)).unwrap()
        );
    }
    assert_eq!(run(&here, "check --mod out").0, 0);
    fs::write(out.join("data/rules.ron"), "mine").unwrap();
    fs::remove_file(out.join("data/items.ron")).unwrap();
    let (status, _, errors) = run(&here, "export out");
    assert!(
        status == 1 && errors.contains("rules.ron") && !out.join("data/items.ron").exists(),
        "{errors}"
    );
    assert_eq!(
        fs::read_to_string(out.join("data/rules.ron")).unwrap(),
        "mine"
    );
}
