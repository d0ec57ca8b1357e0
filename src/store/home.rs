//! The player's folder.

use std::{
    fs,
    fs::File,
    io,
    io::Write,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use crate::content::{Fault, is_litter};

pub(super) const LOCKS: &str = "locks";
pub(super) const MODS: &str = "mods";

/// The folder that holds saves, bones, replays and morgue files. Its parts appear as needed.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// The platform's folder for a program's data.
    pub fn usual() -> Result<Self, Fault> {
        let base = etcetera::base_strategy::choose_native_strategy()
            .map_err(|error| Fault::new("home", format!("{error}; name a folder with --home")))?;
        Ok(Self(base.data_dir().join("sourcebound")))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The names of the zip files at its top, which may be packed homes.
    pub fn zips(&self) -> Vec<String> {
        let mut names = self.list("");
        names.retain(|it| it.to_lowercase().ends_with(".zip"));
        names
    }

    /// The folder whose mods are always on.
    pub fn mods(&self) -> PathBuf {
        self.0.join(MODS)
    }

    pub(super) fn path(&self, folder: &str, file: &str) -> PathBuf {
        self.0.join(folder).join(file)
    }

    /// The names in one of its folders, sorted, without hidden files and editors' backups.
    pub(super) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.retain(|name| !is_litter(name));
        names.sort();
        names
    }

    /// Waits for a lock, and holds it for as long as the file that is returned.
    pub(super) fn lock(&self, name: &str) -> Result<File, Fault> {
        let file = self.lock_file(name)?;
        file.lock()
            .map_err(|error| Fault::new(name, format!("cannot be locked: {error}")))?;
        Ok(file)
    }

    /// Opens the file that stands for a lock. The system frees it when the holder ends, however it does.
    pub(super) fn lock_file(&self, name: &str) -> Result<File, Fault> {
        let path = self.path(LOCKS, name);
        let open = || {
            create_parent(&path)?;
            File::options()
                .create(true)
                .truncate(false)
                .write(true)
                .open(&path)
        };
        open().map_err(|error| unwritable(&path, error))
    }
}

/// Replaces a file in one step: a kill or a full disk leaves what was there before.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    stream_atomically(path, |file| file.write_all(bytes))
}

/// As [`write_atomically`], for contents that are made as they are written.
pub(super) fn stream_atomically<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Fault> {
    let write = || {
        create_parent(path)?;
        let mut file = AtomicWriteFile::open(path)?;
        // Tells `Home::sweep` that it is in use. Where there are no locks, nothing is swept.
        file.as_file().lock().ok();
        let outcome = fill(&mut file)?;
        file.commit().map(|()| outcome)
    };
    write().map_err(|error| unwritable(path, error))
}

/// Moves a damaged file to where nothing will overwrite it, and returns the damage with that added.
pub fn set_aside(path: &Path, damage: Fault) -> Result<Fault, Fault> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside)
        .map_err(|error| Fault::new(path.display(), format!("cannot be moved: {error}")))?;
    Ok(damage.adding(&format!("it is kept as {}", aside.display())))
}

/// Deletes a file. One that is already gone is no error.
pub fn remove(path: &Path) -> Result<(), Fault> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Fault::new(
            path.display(),
            format!("cannot be removed: {error}"),
        )),
        _ => Ok(()),
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .ok()
}

pub(super) fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

pub(super) fn unwritable(path: &Path, error: io::Error) -> Fault {
    Fault::new(path.display(), format!("cannot be written: {error}"))
}

/// From the time and the process, so that no two are alike and later ones sort later.
pub(super) fn fresh_name() -> String {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    format!(
        "{}-{:09}-{}",
        now.as_secs(),
        now.subsec_nanos(),
        std::process::id()
    )
}
