//! `play --json`: the game, a line at a time, for other programs.

use std::{io::Write, process::Stdio};

use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use sourcebound::internals::{session::Storage, *};
use tempfile::TempDir;

use crate::support::*;

/// The lines that the program prints, given this input.
pub fn answers(folder: &TempDir, arguments: &str, input: &[u8]) -> Vec<String> {
    let mut command = program(folder.path(), arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

fn observations(folder: &TempDir, arguments: &str, input: &[u8]) -> Vec<Value> {
    let lines = answers(folder, &format!("play --json {arguments}"), input);
    lines
        .iter()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect()
}

const SCENE: &str = r########"(map: ["#######", "#@...w#", "###.###", "#h#####"], player: (spells: ["magic_dart"], items: ["healing_salve"]),
    creatures: {'w': (kind: "training_dummy"), 'h': (kind: "training_dummy")})"########;

#[test]
fn it_answers_each_line_with_what_the_character_knows_and_only_the_new_messages() {
    let here = folder(&[("s.ron", SCENE)]);
    let seen = observations(&here, "--scenario s.ron", b"Move(East)\nEmbrace\nWait(2)\n");
    assert_eq!(
        Vec::from_iter(seen.iter().map(|it| &it["turn"])),
        [0, 1, 2, 4]
    );
    assert_eq!(
        (&seen[1]["player"]["position"], &seen[1]["map"][1]),
        (&json!([2, 1]), &json!("#.@..w#"))
    );
    assert_eq!(seen[1]["creatures"].as_array().unwrap().len(), 1);
    let dummy = &seen[1]["creatures"][0];
    assert_eq!(
        [&dummy["letter"], &dummy["name"], &dummy["position"]],
        [&json!("w"), &json!("training dummy"), &json!([5, 1])]
    );
    assert!(seen[2]["log"][0].as_str().unwrap().contains("saidar") && seen[3]["log"] == json!([]));
    assert_eq!(
        (&seen[0]["pack"][0]["id"], &seen[0]["spells"][0]["id"]),
        (&json!("healing_salve"), &json!("magic_dart"))
    );
    assert!(
        seen[0]["actions"]
            .as_array()
            .unwrap()
            .contains(&json!(r#"Cast("magic_dart",'w')"#))
    );
    assert!(
        observations(&here, "--scenario s.ron --brief", b"")[0]
            .get("map")
            .is_none()
    );
    assert_eq!(files_in(here.path()).len(), 1, "no home is touched");
}

#[test]
fn a_line_that_is_no_action_gets_an_error_and_takes_no_time() {
    let here = folder(&[("s.ron", SCENE)]);
    let long = "x".repeat(5_000);
    let wrong = [
        "Mve(East)",
        "",
        r#"Cast("magic_drat")"#,
        r#"Cast("magic_dart", 'h')"#,
        &long,
        "Move(\u{0}",
    ];
    let input = [
        wrong.join("\n").as_bytes(),
        b"\n\xff\xfe\n\xef\xbb\xbf Move(East),\r\nMove(East)",
    ]
    .concat();
    let seen = observations(&here, "--scenario s.ron", &input);
    let errors = Vec::from_iter(seen[1..8].iter().map(|it| it["error"].as_str().unwrap()));
    assert!(
        errors[0].contains("Move")
            && errors[2].contains("magic_dart")
            && errors[4].contains("4096"),
        "{errors:?}"
    );
    assert_eq!(
        Vec::from_iter(seen[8..].iter().map(|it| &it["turn"])),
        [1, 2]
    );
}

#[test]
fn it_shares_saves_through_a_home() {
    let here = folder(&[("unused", "")]);
    let first = observations(
        &here,
        "--home home --background scout --seed 3",
        b"Move(East)\nWait(3)\n",
    );
    let second = observations(&here, "--home home --resume", b"");
    assert_eq!(
        (&second[0]["turn"], &second[0]["player"]),
        (&json!(4), &first[2]["player"])
    );
    let mut window = crate::screen::Screen::title(&here.path().join("home"));
    window.type_in("c").assert_shows("Scout");
    assert_eq!(run(&here, "play --resume --home empty").0, 1);
}

#[test]
fn an_unknown_thing_has_no_id_and_cannot_be_named_by_it() {
    let here = folder(&[(
        "s.ron",
        r#"(map: ["@i"], items: {'i': "rod_of_white_fire"}, actions: [Move(East), PickUp])"#,
    )]);
    let lines = answers(
        &here,
        "play --json --scenario s.ron",
        br#"Drop("rod_of_white_fire")"#,
    );
    assert!(
        lines
            .iter()
            .all(|it| !it.contains("white_fire") && !it.contains("white fire")),
        "{lines:?}"
    );
    assert!(lines[1].contains(r#""pack":[{"id":null"#));
}

#[test]
fn every_action_that_it_lists_can_be_read_back() {
    let mut verbs = std::collections::BTreeSet::new();
    for (seed, background) in [(1, "tower_accepted"), (2, "scout"), (3, "burglar")] {
        let (mut game, mut bot) = (
            new_game(seed, background, &Storage::Nothing),
            Bot::default(),
        );
        let (mut observer, mut reader) = (
            typed::Observer::new(game.world(), false),
            typed::LineReader::default(),
        );
        let (rng, mut events) = (&mut Stream::Runs.generator(seed, &[]), Vec::new());
        for _ in 0..250 {
            events.extend((0..3).filter_map(|_| bot.play(game.world())).flatten());
            let mut line = Vec::new();
            observer.observe(game.world(), &events, &mut line);
            let seen: Value = serde_json::from_slice(&line).unwrap();
            let list = |it: &Value| it.as_array().cloned().unwrap_or_default();
            let open = (list(&seen["actions"]).into_iter())
                .chain(
                    list(&seen["pack"])
                        .iter()
                        .flat_map(|it| list(&it["actions"])),
                )
                .chain(list(&seen["offers"]).iter().map(|it| it["action"].clone()))
                .collect::<Vec<_>>();
            let Some(action) = open
                .choose(rng)
                .and_then(Value::as_str)
                .filter(|_| seen["outcome"].is_null())
            else {
                break;
            };
            verbs.insert(action.split('(').next().unwrap().to_owned());
            events = reader
                .obey(game.world(), &observer.letters, action)
                .unwrap_or_else(|it| panic!("{action}: {it}"));
        }
    }
    assert!(
        ["Move", "Act", "Ask", "Explore"]
            .iter()
            .all(|it| verbs.contains(*it)),
        "{verbs:?}"
    );
}

#[test]
fn the_pack_shows_what_was_wished_for_and_nothing_is_open_after_the_end() {
    let here = folder(&[
        ("wish.ron", r#"(map: ["@"], mode: Sandbox)"#),
        (
            "end.ron",
            r#"(map: ["@^"], player: (level: 3, skills: {"spellcasting": 5}, items: ["book_of_first_weaves"], hp_percent: 1))"#,
        ),
    ]);
    let seen = observations(
        &here,
        "--scenario wish.ron",
        b"Act(Wish(Item(\"sword\")))\n",
    );
    assert_eq!(seen[1]["pack"][0]["id"], "sword");
    let seen = observations(&here, "--scenario end.ron", b"Move(East)\n");
    assert!(seen[0]["actions"].to_string().contains("Memorise"));
    assert_eq!(
        (&seen[1]["outcome"], &seen[1]["actions"]),
        (&json!("died"), &json!([]))
    );
}
