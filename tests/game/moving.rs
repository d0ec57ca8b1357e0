//! Packing a home, and merging it into another.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use bevy::prelude::KeyCode::Escape;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    released::{body, home},
    saves::resume,
    screen::Screen,
    support::*,
};

/// Every file below a folder, but for locks.
pub fn contents(top: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    let mut ahead = files_in(top);
    while let Some(path) = ahead.pop() {
        match path.is_dir() {
            true if path.ends_with("locks") => {}
            true => ahead.extend(files_in(&path)),
            false => {
                _ = found.insert(
                    path.strip_prefix(top).unwrap().into(),
                    fs::read(&path).unwrap(),
                )
            }
        }
    }
    found
}

fn carry(from: &TempDir, to: &TempDir) -> moving::Merged {
    let stick = TempDir::new().unwrap();
    let file = stick.path().join("home.zip");
    moving::pack(&Home::at(from.path()), &file).unwrap();
    moving::merge(&Home::at(to.path()), &file).unwrap()
}

fn saves(home: &TempDir) -> Vec<String> {
    SaveSlot::ids(&Home::at(home.path()))
}

#[test]
fn a_merge_keeps_every_file_of_both_homes_and_a_second_changes_nothing() {
    let (theirs, ours) = (home("after-a-death"), home("deep"));
    let before = [&theirs, &ours].map(|it| contents(it.path()));
    let merged = carry(&theirs, &ours);
    assert_eq!((merged.runs, merged.ghosts), (1, 2));
    let after = contents(ours.path());
    for (path, bytes) in before
        .iter()
        .flatten()
        .filter(|it| !it.0.starts_with("memory"))
    {
        assert!(after.get(path) == Some(bytes), "{path:?}");
    }
    assert_eq!(carry(&theirs, &ours), moving::Merged::default());
    assert!(contents(ours.path()) == after);
    assert_eq!(resume(&ours).warnings(), [""; 0]);
}

#[test]
fn kills_add_up_and_none_counts_twice_however_often_homes_are_carried_to_and_fro() {
    let wolf = CONTENT.monsters.find("wolf").unwrap();
    let slay = |home: &TempDir, count| {
        let (mut file, mut memory, _) = memory::MemoryFile::open(&Home::at(home.path()), &CONTENT);
        (0..count).for_each(|_| memory.entry(wolf).tally(Deed::Slain));
        file.update(&memory).unwrap();
    };
    let slain = |home: &TempDir| {
        memory::read(&Home::at(home.path()))
            .unwrap()
            .of(wolf)
            .count(Deed::Slain)
    };
    let [desk, laptop, third] = [3, 40, 500].map(|count| {
        let home = TempDir::new().unwrap();
        slay(&home, count);
        home
    });
    carry(&desk, &laptop);
    slay(&desk, 1);
    for (from, to) in [
        (&laptop, &third),
        (&desk, &third),
        (&third, &desk),
        (&desk, &laptop),
        (&laptop, &desk),
    ] {
        carry(from, to);
    }
    assert_eq!([&desk, &laptop, &third].map(slain), [544; 3]);
}

#[test]
fn a_run_that_went_on_elsewhere_comes_back_further_on_and_one_that_went_on_in_both_is_kept_twice() {
    let (desk, laptop) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    new_game(
        1,
        "border_guard",
        &Storage::Everything(Home::at(desk.path())),
    );
    carry(&desk, &laptop);
    // None of this is saved, but for the journal.
    let hash = resume(&laptop).repeat(3, Action::Wait).hash();
    assert_eq!(carry(&desk, &laptop).runs, 0);
    assert_eq!(carry(&laptop, &desk).runs, 1);
    assert_eq!((saves(&desk).len(), resume(&desk).hash()), (1, hash));

    let mut hashes = [(&desk, Action::Wait), (&laptop, Action::ToggleLight)]
        .map(|(home, action)| resume(home).act(action).hash());
    assert_eq!(carry(&laptop, &desk).kept_both.len(), 1);
    assert_eq!(carry(&laptop, &desk).runs, 0);
    let mut found = Vec::from_iter(saves(&desk).iter().map(|id| {
        let mut game = Game::with(CONTENT.clone());
        session::resume(game.world(), &Home::at(desk.path()), id).unwrap();
        game.hash()
    }));
    found.sort();
    hashes.sort();
    assert_eq!(found, hashes);

    // Each goes on again, and the two are still only two.
    resume(&laptop).act(Action::Wait);
    assert_eq!(carry(&laptop, &desk).kept_both, []);
    carry(&desk, &laptop);
    carry(&laptop, &desk);
    assert_eq!([&desk, &laptop].map(|it| saves(it).len()), [2, 2]);
}

#[test]
fn a_replay_that_is_left_over_does_not_keep_out_the_save_of_its_run() {
    let (theirs, ours) = (home("first-floor"), home("first-floor"));
    fs::remove_dir_all(ours.path().join("saves")).unwrap();
    carry(&theirs, &ours);
    assert_eq!(resume(&ours).hash(), resume(&theirs).hash());
}

#[test]
fn a_ghost_slain_in_both_homes_stays_one_ghost_even_if_its_mod_is_not_loaded() {
    let with = |slayers: &str| {
        folder(&[(
            "bones/al.ron",
            format!(
                r#"(version: 2, life: (name: "Al", sex: Male, species: "modded", level: 3, depth: 3, manner: Melee, killer: "a wolf"), slain_by: [{slayers}])"#
            ),
        )])
    };
    let (desk, laptop) = (with(r#""Bo", "Cy""#), with(r#""Bo", "Di""#));
    for (from, to) in [(&desk, &laptop), (&laptop, &desk), (&desk, &laptop)] {
        assert_eq!(carry(from, to).ghosts, 0);
        let files = files_in(&to.path().join("bones"));
        let text = fs::read_to_string(&files[0]).unwrap();
        assert_eq!(files.len(), 1);
        assert_eq!(
            ["Bo", "Cy", "Di"].map(|it| text.matches(it).count()),
            [1; 3]
        );
    }
}

#[test]
fn another_zip_of_a_mod_or_a_version_with_fewer_files_is_kept_switched_off() {
    let theirs = folder(&[("mods/a.zip", "1"), ("mods/b/data/x.ron", "x")]);
    let ours = folder(&[
        ("mods/a.zip", "2"),
        ("mods/b/data/x.ron", "x"),
        ("mods/b/data/y.ron", "y"),
    ]);
    let old = fs::File::options()
        .write(true)
        .open(theirs.path().join("mods/a.zip"))
        .unwrap();
    old.set_modified(std::time::UNIX_EPOCH - std::time::Duration::from_secs(9))
        .unwrap();
    carry(&theirs, &ours);
    assert_eq!(
        ["mods", "spare-mods"].map(|it| files_in(&ours.path().join(it)).len()),
        [2, 2]
    );
}

#[test]
fn a_run_that_ended_elsewhere_ends_here_too_and_an_old_pack_does_not_bring_it_back() {
    let [desk, laptop, old] = [(); 3].map(|()| TempDir::new().unwrap());
    scene(r#"map: ["@^"]"#).again(1, &Storage::Everything(Home::at(desk.path())));
    carry(&desk, &laptop);
    carry(&desk, &old);
    assert_eq!(
        resume(&laptop)
            .act(Action::Move(Direction::East))
            .repeat(50, Action::Wait)
            .get("outcome"),
        "died"
    );
    carry(&laptop, &desk);
    carry(&old, &desk);
    assert_eq!(
        (
            files_in(&desk.path().join("saves")).len(),
            hall::read(&Home::at(desk.path())).len()
        ),
        (0, 1)
    );
}

#[test]
fn where_mods_ghosts_and_options_differ_both_are_kept() {
    let settings =
        |body| format!(r#"{{"format": "Sourcebound settings", "version": 1, "body": {{{body}}}}}"#);
    let ghost = |name, slayers| {
        format!(
            r#"(version: 2, life: (name: "{name}", sex: Male, species: "westlander", level: 3, depth: 3, manner: Melee, killer: "a wolf"), slain_by: [{slayers}])"#
        )
    };
    let theirs = folder(&[
        ("mods/big/data/a.ron", "2".into()),
        ("mods/new/data/a.ron", "3".into()),
        ("settings.json", settings(r#""zoom": 2, "vi_keys": true"#)),
        ("bones/friend.ron", ghost("Bo", "")),
        ("bones/al.ron", ghost("Al", r#""Cy""#)),
    ]);
    let ours = folder(&[
        ("mods/big/data/a.ron", "1".into()),
        ("settings.json", settings(r#""zoom": 1, "hints": false"#)),
        ("bones/friend.ron", ghost("Di", "")),
        ("bones/al.ron", ghost("Al", "")),
    ]);
    let merged = carry(&theirs, &ours);
    assert_eq!(
        (merged.mods, merged.ghosts, merged.kept_both.len()),
        (1, 1, 3)
    );
    let read = |path: &Path| fs::read_to_string(ours.path().join(path)).unwrap();
    let spare = files_in(&ours.path().join("spare-mods")).remove(0);
    assert_eq!(
        [Path::new("mods/big"), &spare, Path::new("mods/new")]
            .map(|it| read(&it.join("data/a.ron"))),
        ["1", "2", "3"]
    );
    assert!(
        read("bones/al.ron".as_ref()).contains("Cy")
            && read("bones/friend.ron".as_ref()).contains("Di")
    );
    assert_eq!(files_in(&ours.path().join("bones")).len(), 3);
    let options = body(&ours.path().join("settings.json"));
    assert!(
        options["zoom"] == 1 && options["vi_keys"] == true && options["hints"] == false,
        "{options}"
    );
    assert_eq!(carry(&theirs, &ours), moving::Merged::default());
}

#[test]
fn a_file_that_is_damaged_or_reaches_outside_the_home_is_refused_and_changes_nothing() {
    let (stick, ours) = (TempDir::new().unwrap(), home("town"));
    let (file, before) = (stick.path().join("home.zip"), contents(ours.path()));
    moving::pack(&Home::at(home("deep").path()), &file).unwrap();
    let sound = fs::read(&file).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    let with = |name: &str| {
        let mut zip = ZipWriter::new_append(std::io::Cursor::new(sound.clone())).unwrap();
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(b"x").unwrap();
        zip.finish().unwrap().into_inner()
    };
    let strays = ["mods/../../out", "/out", "mods//out", "locks/out"].map(with);
    for bytes in [Vec::new(), sound[..sound.len() - 9].into(), flipped]
        .into_iter()
        .chain(strays)
    {
        fs::write(&file, bytes).unwrap();
        let fault = moving::merge(&Home::at(ours.path()), &file).unwrap_err();
        assert!(fault.to_string().ends_with("nothing was merged"), "{fault}");
        assert!(contents(ours.path()) == before);
    }
}

#[test]
fn the_commands_move_a_home_and_never_overwrite_a_file() {
    let old = home("first-floor");
    let status = |arguments| {
        program(old.path(), arguments)
            .output()
            .unwrap()
            .status
            .code()
            .unwrap()
    };
    let commands = [
        "pack-home a.zip --home .",
        "pack-home a.zip --home .",
        "pack-home b.zip --home empty",
        "merge-home a.zip --home new",
        "merge-home b.zip --home new",
    ];
    assert_eq!(commands.map(status), [0, 1, 1, 0, 1]);
    assert_eq!(
        SaveSlot::ids(&Home::at(old.path().join("new"))),
        saves(&old)
    );
}

#[test]
fn the_title_screen_packs_and_merges() {
    let (old, new) = (home("first-floor"), TempDir::new().unwrap());
    Screen::title(old.path())
        .click("Move to another")
        .click("Pack everything")
        .assert_shows("Everything is packed");
    let name = Home::at(old.path()).zips().remove(0);
    fs::copy(old.path().join(&name), new.path().join(&name)).unwrap();
    let mut screen = Screen::title(new.path());
    screen.type_in("m").click("Merge").assert_shows("1 run,");
    assert_eq!(
        screen.app.world().resource::<Settings>(),
        &Settings::read(&Home::at(old.path())).unwrap()
    );
    assert_eq!(
        screen.press(&[Escape]).click("Continue").get("screen"),
        "Playing"
    );
}

#[test]
fn a_merge_switches_off_only_the_mods_that_it_brings_and_counts_no_litter() {
    let theirs = folder(&[
        ("mods/a.zip", "1"),
        ("mods/b.zip", "2"),
        ("mods/switched-off.txt", "a.zip\nb.zip\n"),
        ("mods/.DS_Store", "x"),
        ("bones/.DS_Store", "x"),
    ]);
    let ours = folder(&[("mods/a.zip", "1")]);
    let merged = carry(&theirs, &ours);
    assert_eq!((merged.mods, merged.ghosts), (1, 0));
    assert_eq!(
        fs::read_to_string(ours.path().join("mods/switched-off.txt")).unwrap(),
        "b.zip\n"
    );
}
