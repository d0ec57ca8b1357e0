//! Keeping a sound device open for as long as one is wanted, as devices and sound servers come and go.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use super::Mixer;

/// What a device plays from.
#[derive(Clone, Default)]
pub struct Feed {
    pub(super) mixer: Arc<Mutex<Mixer>>,
    was_asked: Arc<AtomicBool>,
    is_stale: Arc<AtomicBool>,
}

impl Feed {
    /// For a device that may go on asking for sound, though it is no longer the one to play on.
    pub fn ask_to_reopen(&self) {
        self.is_stale.store(true, Ordering::Relaxed);
    }

    fn is_still_played(&self) -> bool {
        self.was_asked.swap(false, Ordering::Relaxed)
            & !self.is_stale.swap(false, Ordering::Relaxed)
    }

    /// Writes the next frames, left then right.
    pub fn fill(&self, out: &mut [f32]) {
        self.was_asked.store(true, Ordering::Relaxed);
        match self.mixer.lock() {
            Ok(mut mixer) => mixer.fill(out),
            Err(_) => out.fill(0.0),
        }
    }
}

/// Follows `switch` until its sender is gone. A device that does not open, or asks for no sound within
/// `patience`, is given up for whichever is the default by then.
pub fn keep_open<Device>(
    feed: &Feed,
    switch: &Receiver<bool>,
    patience: Duration,
    mut open: impl FnMut(Feed) -> Option<Device>,
) {
    let mut is_on = false;
    loop {
        if !is_on {
            let Ok(wanted) = switch.recv() else { return };
            is_on = wanted;
            continue;
        }
        if let Ok(mut mixer) = feed.mixer.lock() {
            // They would all sound at once, and late.
            mixer.drop_effects();
        }
        let _device = open(feed.clone());
        while is_on {
            match switch.recv_timeout(patience) {
                Ok(wanted) => is_on = wanted,
                Err(RecvTimeoutError::Timeout) if feed.is_still_played() => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}
