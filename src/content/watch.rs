//! Noticing that a file has been saved.

use std::{
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Faults, Sources, files::Files};

/// An editor's several steps in saving come closer together than this.
const QUIET: Duration = Duration::from_millis(100);
/// A folder that is never quiet is read all the same.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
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
                // Nothing tells of the return of a folder that is gone.
                let is_whole = self.has_every_folder();
                let watcher = self.watcher(sender);
                let now = self.stamp();
                if std::mem::replace(&mut stamp, now) != now && !on_change(&self) {
                    return;
                }
                if !is_whole || watcher.is_err() || news.recv().is_err() {
                    thread::sleep(POLL);
                }
                let first = Instant::now();
                while first.elapsed() < LONGEST_WAIT && news.recv_timeout(QUIET).is_ok() {}
            }
        });
    }

    fn stamp(&self) -> u64 {
        let mut faults = Faults::default();
        Files::survey(self, &mut faults).stamp() ^ faults.0.len() as u64
    }

    fn watcher(&self, sender: Sender<()>) -> notify::Result<RecommendedWatcher> {
        let tell = move |event: notify::Result<Event>| {
            // Reading the files is no change to them.
            if !event.is_ok_and(|it| matches!(it.kind, EventKind::Access(_))) {
                sender.send(()).ok();
            }
        };
        let mut watcher =
            RecommendedWatcher::new(tell, notify::Config::default().with_follow_symlinks(false))?;
        for (folder, is_deep) in self.folders() {
            let mode = if is_deep {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            watcher.watch(&folder.canonicalize()?, mode)?;
        }
        Ok(watcher)
    }
}
