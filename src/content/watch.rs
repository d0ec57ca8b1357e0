//! Noticing that a file has been saved.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use notify_debouncer_full::{
    Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt,
    notify::{self, EventKindMask, RecommendedWatcher, RecursiveMode},
};

use super::{Faults, Sources, files::Files};

/// An editor's several steps in saving come closer together than this.
const QUIET: Duration = Duration::from_millis(100);

/// A folder that is never quiet is read all the same, after waiting for that so many times.
const MOST_WAITS: u32 = 4;
/// How often to look, where the system will not tell of changes.
const POLL: Duration = Duration::from_millis(400);

impl Sources {
    /// Calls `on_change` on another thread after each change to the files, until it returns false.
    pub(crate) fn watch(self, mut on_change: impl FnMut(&Self) -> bool + Send + 'static) {
        let mut stamp = self.stamp();
        thread::spawn(move || {
            loop {
                // Made anew each time, since folders come and go, and before looking, so that
                // nothing slips by in between.
                let (sender, news) = mpsc::channel();
                let folders = self.folders();
                let watcher = match cfg!(windows) {
                    true => watcher(&outermost(&folders), sender),
                    false => watcher(&folders, sender),
                };
                // Nothing tells of the return of a folder that is gone, or of one that came before its parent was watched.
                let is_whole = self.has_every_folder() && self.folders() == folders;
                let now = self.stamp();
                if std::mem::replace(&mut stamp, now) != now && !on_change(&self) {
                    return;
                }
                if !is_whole || watcher.is_err() || !await_news(&news) {
                    thread::sleep(POLL);
                } else {
                    self.await_rest();
                }
            }
        });
    }

    /// The debouncer times each file by itself, and a mod that is being copied is many.
    fn await_rest(&self) {
        let mut last = self.stamp();
        for _ in 0..MOST_WAITS {
            thread::sleep(QUIET);
            if std::mem::replace(&mut last, self.stamp()) == last {
                break;
            }
        }
    }

    fn stamp(&self) -> u64 {
        let mut faults = Faults::default();
        Files::survey(self, &mut faults).stamp() ^ faults.0.len() as u64
    }
}

/// Windows will not rename or move a folder while one inside it is being watched.
fn outermost(folders: &[(PathBuf, bool)]) -> Vec<(PathBuf, bool)> {
    let mut real = Vec::from_iter(folders.iter().flat_map(|it| it.0.canonicalize()));
    real.sort();
    real.dedup_by(|inner, outer| inner.starts_with(outer));
    real.into_iter().map(|it| (it, true)).collect()
}

/// Waits for a change, and says whether the watcher still works.
fn await_news(news: &Receiver<()>) -> bool {
    match cfg!(windows) {
        // Nothing there tells of a watched folder's own move.
        true => news.recv_timeout(10 * POLL) != Err(RecvTimeoutError::Disconnected),
        false => news.recv().is_ok(),
    }
}

fn watcher(
    folders: &[(PathBuf, bool)],
    sender: Sender<()>,
) -> notify::Result<Debouncer<RecommendedWatcher, NoCache>> {
    let tell = move |_: DebounceEventResult| {
        sender.send(()).ok();
    };
    // Reading the files is no change to them.
    let changes = notify::Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_follow_symlinks(false);
    let config = Config::default()
        .with_timeout(QUIET)
        .with_notify_config(changes);
    let mut watcher = new_debouncer_opt(config, tell, NoCache)?;
    for (folder, is_deep) in folders {
        let mode = if *is_deep {
            RecursiveMode::Recursive
        } else {
            RecursiveMode::NonRecursive
        };
        watcher.watch(&folder.canonicalize()?, mode)?;
    }
    Ok(watcher)
}
