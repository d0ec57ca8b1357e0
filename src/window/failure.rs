//! Telling the player that the game could not start or has broken off, even with no terminal to do it in.

use std::{
    backtrace::Backtrace,
    io::{self, Write},
    panic, process,
    sync::{Arc, Mutex, Once, PoisonError},
};

use bevy::{diagnostic::FrameCount, prelude::*};
use rfd::{MessageDialog, MessageLevel};

use crate::{play::session::Session, store::Home};

/// By this frame the window is open and has been drawn in.
const SETTLED_FRAME: u32 = 3;
/// A taller dialog could have its button off the screen.
const MOST_DIALOG_LINES: usize = 20;

#[derive(Resource, Clone, Default)]
pub struct FailureReporter {
    home: Option<Home>,
    shows_dialogs: bool,
    /// Shared with the panic hook, which cannot reach the world.
    progress: Arc<Mutex<Progress>>,
}

#[derive(Clone, Default)]
struct Progress {
    is_window_open: bool,
    /// The id of the run being played, if it is saved.
    run: Option<String>,
}

impl FailureReporter {
    pub fn new(home: Option<Home>, shows_dialogs: bool) -> Self {
        Self {
            home,
            shows_dialogs,
            ..default()
        }
    }

    /// For what has been printed already.
    pub fn report(&self, text: &str) {
        self.show(text, self.log(text));
    }

    /// Ends the process with one message and status 1.
    pub fn give_up_on_window(&self, cause: &str) -> ! {
        let hint = "The commands check, scenario, sim and replay --verify need no window.";
        let text = format!("error: cannot open a window: {cause}. {hint}");
        writeln!(io::stderr(), "{text}").ok();
        self.report(&text);
        process::exit(1);
    }

    /// Reports the process's first panic. Bevy panics when there is no display or a system library is
    /// missing, and a process can make only one event loop, so there is no asking first.
    pub fn watch(&self, app: &mut App) {
        let (reporter, usual, first) = (self.clone(), panic::take_hook(), Once::new());
        panic::set_hook(Box::new(move |info| {
            if !reporter.progress().is_window_open {
                let detail = info.payload_as_str().unwrap_or_default();
                reporter.give_up_on_window(match detail.contains("event loop") {
                    true => "no display answers. Check DISPLAY or WAYLAND_DISPLAY",
                    false => detail.lines().next().unwrap_or_default(),
                });
            }
            usual(info);
            first.call_once(|| {
                let whereabouts = reporter.log(&format!("{info}\n{}", Backtrace::force_capture()));
                writeln!(io::stderr(), "{whereabouts}").ok();
                reporter.show(
                    "Sourcebound has to close, because of a fault in the game.",
                    whereabouts,
                );
            });
        }));
        app.insert_resource(self.clone())
            .add_systems(Last, note_progress);
    }

    fn progress(&self) -> Progress {
        self.progress
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// Returns a sentence on where it went.
    fn log(&self, text: &str) -> String {
        match self
            .home
            .as_ref()
            .map(|it| it.log_error(text, self.progress().run.as_deref()))
        {
            Some(Ok(log)) => format!("The details are in {}.", log.display()),
            Some(Err(fault)) => fault.to_string(),
            None => String::new(),
        }
    }

    fn show(&self, text: &str, whereabouts: String) {
        if self.shows_dialogs {
            let lines = Vec::from_iter(text.lines().take(MOST_DIALOG_LINES));
            MessageDialog::new()
                .set_level(MessageLevel::Error)
                .set_title("Sourcebound")
                .set_description(format!("{}\n\n{whereabouts}", lines.join("\n")))
                .show();
        }
    }
}

fn note_progress(
    reporter: Res<FailureReporter>,
    frame: Res<FrameCount>,
    session: Option<Res<Session>>,
) {
    let mut progress = reporter
        .progress
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    progress.is_window_open |= frame.0 >= SETTLED_FRAME;
    progress.run = session.and_then(|it| Some(it.run_id()?.to_owned()));
}
