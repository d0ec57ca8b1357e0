//! What the window has from the desktop: monitors, the wheel, the input method, sound devices, settings and failures.

use std::{env, fs, process::Command, sync::mpsc, thread, time::Duration};

use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::{
        KeyCode::{Enter, Escape},
        *,
    },
    window::{Monitor, OnMonitor},
};
use sourcebound::internals::{Home, *};
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

const ROOM: &str = r#"map: ["@.."]"#;

fn plug_in(screen: &mut Screen, physical_width: u32, physical_height: u32) -> Entity {
    let monitor = Monitor {
        name: None,
        physical_width,
        physical_height,
        physical_position: IVec2::ZERO,
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    };
    let world = screen.app.world_mut();
    let monitor = world.spawn(monitor).id();
    world.entity_mut(screen.window).insert(OnMonitor(monitor));
    screen.settle();
    monitor
}

#[test]
fn the_window_outlives_its_monitor_and_fits_the_one_that_is_left() {
    let mut screen = Screen::scene(ROOM);
    let large = plug_in(&mut screen, 3840, 2160);
    plug_in(&mut screen, 1366, 768);
    screen
        .app
        .world_mut()
        .entity_mut(screen.window)
        .insert(OnMonitor(large));
    screen.resize(2000.0, 1200.0).app.world_mut().despawn(large);
    let size = screen.settle().window_mut().size();
    assert!(
        size.cmple(Vec2::new(1366.0, 768.0)).all() && size.cmpge(Vec2::new(1200.0, 650.0)).all(),
        "{size}"
    );
    assert_eq!(screen.app.should_exit(), None);
}

#[test]
fn at_175_percent_the_first_window_fits_a_full_hd_monitor() {
    let mut screen = Screen::scene(ROOM);
    screen
        .window_mut()
        .resolution
        .set_scale_factor_and_apply_to_physical_size(1.75);
    plug_in(&mut screen, 1920, 1080);
    let size = screen.window_mut().physical_size();
    assert!(size.x <= 1920 && (900..=1000).contains(&size.y), "{size}");
}

#[test]
fn the_window_opens_at_the_size_that_it_was_left_at() {
    let home = TempDir::new().unwrap();
    // The second is a minimised window.
    Screen::title(home.path())
        .resize(1000.0, 600.0)
        .resize(1.0, 1.0);
    assert_eq!(
        Screen::title(home.path()).window_mut().size(),
        Vec2::new(1000.0, 600.0)
    );
}

fn turn(screen: &mut Screen, unit: MouseScrollUnit, y: f32) {
    screen.send(MouseWheel {
        unit,
        x: 0.0,
        y,
        window: screen.window,
        phase: TouchPhase::Moved,
    });
    screen.app.update();
}

#[test]
fn the_wheel_zooms_by_its_unit_and_amount_and_is_written_down_once_it_stops() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::scene_in(home.path(), ROOM);
    let written = || Settings::read(&Home::at(home.path())).unwrap().zoom;
    let mut zoom_after = |times, unit, amount| {
        (0..times).for_each(|_| turn(&mut screen, unit, amount));
        screen.app.world().resource::<Settings>().zoom
    };
    assert_eq!(zoom_after(20, MouseScrollUnit::Pixel, 5.0), 0);
    assert_eq!(zoom_after(5, MouseScrollUnit::Pixel, 5.0), 1);
    assert_eq!(zoom_after(1, MouseScrollUnit::Line, 3.0), 4);
    assert_eq!(zoom_after(4, MouseScrollUnit::Line, -0.25), 3);
    assert_eq!(written(), 0);
    screen.settle();
    assert_eq!(written(), 3);

    turn(&mut screen, MouseScrollUnit::Line, -1.0);
    screen.app.world_mut().write_message(AppExit::Success);
    screen.app.update();
    assert_eq!(written(), 2);
}

#[test]
fn the_input_method_types_into_names_and_searches_and_is_off_in_play() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    let commit = |screen: &mut Screen, text: &str| {
        assert!(screen.window_mut().ime_enabled);
        screen.send(Ime::Commit {
            window: screen.window,
            value: text.into(),
        });
        screen.settle();
    };
    commit(screen.press(&[Enter]), "Zoë");
    screen
        .press(&[Enter])
        .assert_shows("You are Zoë")
        .press(&[Enter]);
    assert!(!screen.window_mut().ime_enabled);
    commit(screen.type_in("?"), "é");
    screen.assert_shows("Search: é").press(&[Escape]);
    assert!(!screen.window_mut().ime_enabled);
}

/// Says when it is closed.
struct Device(mpsc::Sender<&'static str>);

impl Drop for Device {
    fn drop(&mut self) {
        self.0.send("closed").ok();
    }
}

#[test]
fn sound_is_tried_again_when_there_is_no_device_and_when_one_falls_silent() {
    let ((power, switch), (tell, news)) = (mpsc::channel(), mpsc::channel());
    let mut is_plugged_in = [false, false].into_iter().chain(std::iter::repeat(true));
    let keeper = thread::spawn(move || {
        output::keep_open(&default(), &switch, Duration::from_millis(1), |_| {
            let device = is_plugged_in.next()?.then(|| Device(tell.clone()));
            tell.send(if device.is_some() {
                "opened"
            } else {
                "missing"
            })
            .ok();
            device
        });
    });
    power.send(true).unwrap();
    assert_eq!(
        Vec::from_iter(news.iter().take(5)),
        ["missing", "missing", "opened", "closed", "opened"]
    );
    drop(power);
    keeper.join().unwrap();
}

#[test]
fn a_failure_to_start_is_written_to_a_log_in_the_home() {
    let here = folder(&[("bad/data/monsters.ron", r#"{"wolf": (helth: 3)}"#)]);
    let output = program(here.path(), "--home home --mod bad")
        .output()
        .unwrap();
    let log = fs::read_to_string(here.path().join("home/errors.log")).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        log.contains("helth") && log.contains(String::from_utf8_lossy(&output.stderr).trim()),
        "{log}"
    );
}

/// A panic hook is the whole process's, so the test runs itself again in another.
#[test]
fn a_panic_leaves_a_log_that_names_the_replay() {
    const HOME: &str = "HOME_TO_PANIC_IN";
    if let Some(home) = env::var_os(HOME) {
        let mut screen = Screen::title(home.as_ref());
        FailureReporter::new(Some(Home::at(home)), false).watch(&mut screen.app);
        screen.press(&[Enter, Enter, Enter]);
        screen
            .app
            .add_systems(Update, || assert_eq!("a fault", ""))
            .update();
    }
    let home = TempDir::new().unwrap();
    let mut itself = Command::new(env::current_exe().unwrap());
    itself
        .arg("a_panic_leaves_a_log")
        .env(HOME, home.path())
        .output()
        .unwrap();
    let log = fs::read_to_string(home.path().join("errors.log")).unwrap();
    let replay = &files_in(&home.path().join("replays"))[0];
    assert!(
        log.contains("a fault") && log.contains(&replay.display().to_string()),
        "{log}"
    );
}

#[test]
fn settings_are_kept_and_a_damaged_file_is_set_aside() {
    let folder = folder(&[("settings.json", include_str!("../fixtures/settings-1.json"))]);
    let home = Home::at(folder.path());
    let chosen = Settings {
        nearby_bars: 8,
        bars_detached: true,
        ..Settings::default()
    };
    assert_eq!(Settings::read(&home), Ok(chosen.clone()));
    fs::write(folder.path().join("settings.json"), "{").unwrap();
    assert!(
        Settings::read(&home)
            .unwrap_err()
            .to_string()
            .contains("settings.json")
    );
    assert!(
        chosen.write(&home).unwrap().is_some() && folder.path().join("settings.damaged-1").exists()
    );
    assert_eq!(Settings::read(&home), Ok(chosen));
}
