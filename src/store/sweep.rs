//! Clearing away the half-written files that kills leave.

use std::{
    fs::{self, File},
    path::Path,
    time::Duration,
};

use super::{Home, home::modified};

/// The home itself, and each folder that the game writes files in.
pub(super) const FOLDERS: [&str; 8] = [
    "",
    super::save::FOLDER,
    super::recording::FOLDER,
    super::bones::FOLDER,
    super::bones::AT_REST,
    super::memory::FOLDER,
    super::hall::FOLDER,
    super::hall::MORGUE,
];
/// A writer locks its file before the first byte, and takes far less time than this to do so.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

impl Home {
    /// Deletes every temporary file that no running game is writing.
    pub fn sweep(&self) {
        for folder in FOLDERS {
            let entries = fs::read_dir(self.path(folder, "")).into_iter().flatten();
            for entry in entries.flatten() {
                if entry.file_name().to_str().is_some_and(is_temporary)
                    && is_abandoned(&entry.path())
                {
                    fs::remove_file(entry.path()).ok();
                }
            }
        }
    }
}

/// `atomic_write_file` writes `NAME` as `.NAME.` and six random letters or digits.
pub(super) fn is_temporary(name: &str) -> bool {
    let parts = name.strip_prefix('.').and_then(|it| it.rsplit_once('.'));
    parts.is_some_and(|(meant, mark)| {
        let is_random = mark.len() == 6 && mark.chars().all(|it| it.is_ascii_alphanumeric());
        meant.contains('.') && is_random && mark != "backup"
    })
}

fn is_abandoned(path: &Path) -> bool {
    let Some(metadata) = fs::symlink_metadata(path)
        .ok()
        .filter(fs::Metadata::is_file)
    else {
        return false;
    };
    let age = modified(path).and_then(|time| time.elapsed().ok());
    (metadata.len() > 0 || age > Some(TIME_TO_LOCK))
        && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}
