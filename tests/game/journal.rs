//! However a run's process ends, nothing that was played is lost. A game that is dropped without
//! being saved stands for one that was killed.

use std::{fs, path::PathBuf};

use rand::RngExt;
use sourcebound::{
    internals::{
        session::{Session, Storage},
        *,
    },
    prelude::{Direction, *},
};
use tempfile::TempDir;

use crate::{
    ghosts::{doomed, exorcism},
    replays::play_back,
    saves::*,
    support::*,
};

fn journal(home: &TempDir) -> PathBuf {
    save_file(home).with_extension("journal")
}

fn count(home: &TempDir, folder: &str) -> usize {
    files_in(&home.path().join(folder)).len()
}

/// A home whose save is of turn 0, and whose journal has so many turns more.
fn killed_after(turns: u32) -> TempDir {
    let home = TempDir::new().unwrap();
    scene(&format!(r#"map: ["@.."], actions: [Wait({turns})]"#)).again(1, &storage(&home));
    home
}

#[test]
fn a_run_killed_at_any_action_reopens_there_and_goes_on_as_an_unbroken_one() {
    let (home, mut dice) = (TempDir::new().unwrap(), Stream::Cosmetic.generator(1, &[]));
    let mut unbroken = new_game(2, "border_guard", &Storage::Nothing);
    let mut killed = new_game(2, "border_guard", &storage(&home));
    let (mut bot, mut twin) = (Bot::default(), Bot::default());
    for _ in 0..12 {
        let actions = dice.random_range(0..120);
        unbroken.autoplay(&mut bot, actions);
        killed.autoplay(&mut twin, actions);
        drop(killed);
        killed = resume(&home);
        assert_eq!(
            (killed.hash(), killed.log(), killed.warnings()),
            (unbroken.hash(), unbroken.log(), vec![])
        );
        assert_eq!(
            killed.world().resource::<MonsterMemory>(),
            unbroken.world().resource::<MonsterMemory>()
        );
    }
    let recording = session::recording(killed.world()).unwrap();
    let (mut replayed, playback) = play_back(&CONTENT, Playback::new(recording, &CONTENT));
    assert_eq!(
        (replayed.hash(), playback.differs_at),
        (unbroken.hash(), None)
    );
}

#[test]
fn a_line_cut_short_loses_only_its_own_action_and_is_written_over() {
    let home = killed_after(5);
    let text = fs::read_to_string(journal(&home)).unwrap();
    fs::write(journal(&home), &text[..text.trim_end().len() - 3]).unwrap();
    let mut game = resume(&home);
    assert_eq!((game.number("turn"), game.warnings()), (4, vec![]));
    game.repeat(2, Action::Wait);
    drop(game);
    assert_eq!(resume(&home).number("turn"), 6);
}

#[test]
fn a_damaged_journal_is_played_as_far_as_it_is_sound_and_is_kept() {
    let damages: [(fn(&mut Vec<&str>), i64); 3] = [
        (|it| it[3] = "junk", 2),
        (|it| it[0] = "junk", 0),
        (|it| it.clear(), 0),
    ];
    for (damage, turn) in damages {
        let home = killed_after(5);
        let text = fs::read_to_string(journal(&home)).unwrap();
        let mut lines = Vec::from_iter(text.lines());
        damage(&mut lines);
        fs::write(journal(&home), lines.join("\n")).unwrap();
        let mut game = resume(&home);
        assert!(game.number("turn") == turn && game.warnings()[0].contains("damaged"));
        assert_eq!(
            fs::read_to_string(journal(&home).with_extension("damaged-1")).unwrap(),
            lines.join("\n")
        );
        game.act(Action::Wait);
        drop(game);
        assert_eq!(resume(&home).number("turn"), turn + 1);
    }
}

#[test]
fn a_newer_journal_is_named_refused_and_kept() {
    let home = killed_after(5);
    let newer =
        fs::read_to_string(journal(&home))
            .unwrap()
            .replacen("\"version\":1", "\"version\":9", 1);
    fs::write(journal(&home), &newer).unwrap();
    assert!(refusal(&CONTENT, &home).contains("newer"));
    assert_eq!(fs::read_to_string(journal(&home)).unwrap(), newer);
}

#[test]
fn under_other_rules_a_journal_is_followed_only_while_it_comes_out_the_same() {
    let home = TempDir::new().unwrap();
    scene(r#"map: ["@.."], actions: [Wait(3), Embrace, Wait(3)]"#).again(1, &storage(&home));
    let content = modded(&[("data/rules.ron", "(source: (base_capacity: 30))")]).unwrap();
    let mut game = resume_under(&content, &home).unwrap();
    assert!(
        game.number("turn") == 3
            && game.warnings()[0].contains("from turn 3 comes out differently")
    );
}

#[test]
fn files_changed_during_play_do_not_cost_the_actions_before_or_after() {
    let home = TempDir::new().unwrap();
    let content = modded(&[("data/rules.ron", "(source: (base_capacity: 30))")]).unwrap();
    let mut game = scene(r#"map: ["@.."], actions: [Embrace, Release]"#);
    reload::adopt(game.again(1, &storage(&home)).world(), &content).unwrap();
    let hash = game.act(Action::Embrace).hash();
    drop(game);
    assert_eq!(resume_under(&content, &home).unwrap().hash(), hash);
}

#[test]
fn a_run_is_kept_until_all_of_its_record_is_written_and_that_is_done_when_it_can_be() {
    let mut game = scene(&doomed(3).replace("Wait(40)", ""));
    let leaves_bones = |&seed: &u64| {
        game.again(seed, &Storage::Nothing)
            .repeat(40, Action::Wait)
            .reported("ghost.written")
            == 1
    };
    let seed = (0..20).find(leaves_bones).unwrap();
    for blocked in ["bones", "memory", "replays", "morgue", "hall"] {
        let home = TempDir::new().unwrap();
        let (place, obstacle) = (Home::at(home.path()), home.path().join(blocked));
        game.again(seed, &storage(&home));
        fs::remove_dir_all(&obstacle).ok();
        fs::write(&obstacle, "in the way").unwrap();
        game.repeat(40, Action::Wait);
        assert!(
            !game
                .world()
                .resource::<Session>()
                .ending
                .as_ref()
                .unwrap()
                .is_recorded,
            "{blocked}"
        );
        assert!(!session::save_now(game.world()) && game.warnings()[0].contains(blocked));
        game.world().remove_resource::<Session>();
        assert!(!session::record_ended_runs(&CONTENT, &place).is_empty());
        assert_eq!(
            resume(&home).get("outcome"),
            "died",
            "it does not come back to life"
        );

        fs::remove_file(&obstacle).unwrap();
        assert_eq!(session::record_ended_runs(&CONTENT, &place), []);
        assert_eq!(
            ["saves", "bones", "replays", "morgue", "hall"].map(|it| count(&home, it)),
            [0, 1, 1, 1, 1]
        );
        let trolloc = CONTENT.monster("trolloc").unwrap();
        assert_eq!(
            memory::read(&place).unwrap().of(trolloc).count(Deed::Slew),
            1,
            "{blocked}"
        );
    }
}

#[test]
fn a_run_that_is_in_the_hall_cannot_be_continued() {
    let home = TempDir::new().unwrap();
    let mut game = scene(&doomed(3).replace("Wait(40)", ""));
    game.again(1, &storage(&home));
    let (file, place) = (save_file(&home), Home::at(home.path()));
    let (id, copy) = (SaveSlot::ids(&place).remove(0), fs::read(&file).unwrap());
    game.repeat(40, Action::Wait)
        .world()
        .remove_resource::<Session>();
    fs::write(&file, copy).unwrap();
    assert!(SaveSlot::ids(&place).is_empty());
    assert!(
        session::resume(game.world(), &place, &id)
            .unwrap_err()
            .to_string()
            .contains("has ended")
    );
}

#[test]
fn a_ghost_slain_just_before_a_kill_returns_once_and_not_twice() {
    let mut game = scene(&exorcism("FromHome").replace("Move(East)", ""));
    let returns = (0..8).filter(|&seed| {
        let home = folder(&[("bones/friend.ron", include_str!("../fixtures/bones-1.ron"))]);
        game.again(seed, &storage(&home));
        let (file, first) = (save_file(&home), fs::read(save_file(&home)).unwrap());
        game.act(Action::Move(Direction::East))
            .world()
            .remove_resource::<Session>();
        fs::write(file, first).unwrap();
        drop(resume(&home));
        let bones = fs::read_to_string(home.path().join("bones/friend.ron"));
        bones
            .inspect(|it| assert!(it.contains(r#"slain_by: ["Oskar"]"#), "{it}"))
            .is_ok()
    });
    assert!(returns.count() > 0);
}

#[test]
fn what_kills_left_half_written_is_swept_up_and_nothing_else_is() {
    let left = [
        ".settings.json.a1B2c3",
        "saves/.7.json.Zx81Qp",
        "replays/.7.json.Zx81Qp",
        "bones/.x.ron.000aaB",
        "memory/.monsters.json.QQQ111",
        "hall/.7.json.Zx81Qp",
        "morgue/.7.txt.Zx81Qp",
    ];
    let kept = [
        "bones/.x.ron.swp",
        "bones/.x.ron.backup",
        "saves/.notes",
        "mods/m/data/.x.ron.a1B2c3",
        "saves/.8.json.InUse1",
    ];
    let home = folder(&Vec::from_iter(
        left.iter().chain(&kept).map(|&it| (it, "half")),
    ));
    let being_written = fs::File::open(home.path().join(kept[4])).unwrap();
    being_written.lock().unwrap();
    new_game(1, "scout", &storage(&home));
    let exists = |name| home.path().join(name).exists();
    assert_eq!(
        (left.map(exists), kept.map(exists)),
        ([false; 7], [true; 5])
    );
}
