//! Hearing that the program is to end: a signal, or a window being closed.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowDestroyed},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use signal_hook::consts::TERM_SIGNALS;

use crate::{
    widgets::{Choice, Input, Inputs, Menus, Settings},
    window::{
        notes::complain,
        pages::{
            front::UNSAVED_PAGE,
            requests::{Exit, Leave},
        },
        settings::choose_settings,
    },
};

/// The terminal that started the game has been closed.
#[cfg(unix)]
const HANG_UP: &[i32] = &[signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const HANG_UP: &[i32] = &[];

const SIGNAL_POLL: Duration = Duration::from_millis(100);

/// Set once the system has asked the process to end.
#[derive(Resource, Default)]
pub(super) struct Terminated(Arc<AtomicBool>);

pub(super) fn listen_for_signals(
    terminated: Res<Terminated>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    for &signal in TERM_SIGNALS.iter().chain(HANG_UP) {
        if let Err(error) = signal_hook::flag::register(signal, terminated.0.clone()) {
            complain(format!("a signal to end will not save the game: {error}"));
        }
    }
    // A handler may only set a flag, so a thread watches that and wakes the sleeping window.
    let (flag, event_loop) = (terminated.0.clone(), (**event_loop).clone());
    thread::spawn(move || {
        while !flag.load(Ordering::Relaxed) {
            thread::sleep(SIGNAL_POLL);
        }
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    });
}

pub(super) fn quit_when_asked(
    terminated: Res<Terminated>,
    menus: Res<Menus>,
    mut closing: MessageReader<WindowCloseRequested>,
    mut destroyed: MessageReader<WindowDestroyed>,
    main: Single<Entity, With<PrimaryWindow>>,
    settings: Res<Settings>,
    mut inputs: ResMut<Inputs>,
    mut exit: MessageWriter<AppExit>,
) {
    let (closed, lost): (Vec<_>, Vec<_>) = (
        closing.read().map(|it| it.window).collect(),
        destroyed.read().map(|it| it.window).collect(),
    );
    let is_closing = closed.contains(&main);
    // Closing the second window puts its bars back in the sidebar.
    if closed.iter().any(|&window| window != *main) {
        inputs.push(Input::Choose(choose_settings(
            settings.with(|it| it.bars_detached = false),
        )));
    }
    let has_been_told = menus
        .top()
        .is_some_and(|open| open.page.name == UNSAVED_PAGE);
    if terminated.0.load(Ordering::Relaxed) || lost.contains(&main) || (is_closing && has_been_told)
    {
        exit.write(AppExit::Success);
    } else if is_closing {
        inputs.push(Input::Choose(Choice::of(Leave(Exit::Quit))));
    }
}
