//! The file that says why the game could not start, or broke off.

use std::{env::consts, fs::File, io::Write, path::PathBuf};

use jiff::Timestamp;

use super::{
    Home,
    home::{create_parent, unwritable},
    recording,
};
use crate::content::Fault;

const FILE: &str = "errors.log";

impl Home {
    /// Adds an entry, with the replay of any run that was being played, and returns the log's path.
    pub fn log_error(&self, text: &str, run: Option<&str>) -> Result<PathBuf, Fault> {
        let (now, version) = (Timestamp::now(), env!("CARGO_PKG_VERSION"));
        let mut entry = format!(
            "{now:.0} Sourcebound {version} on {} {}\n{text}\n",
            consts::OS,
            consts::ARCH
        );
        if let Some(run) = run {
            let replay = self.path(recording::FOLDER, &format!("{run}.json"));
            entry += &format!(
                "The run's replay is {}. Attach that to a bug report, with this log and the files saves/{run}.*.\n",
                replay.display()
            );
        }
        let path = self.path("", FILE);
        let append = || {
            create_parent(&path)?;
            writeln!(
                File::options().create(true).append(true).open(&path)?,
                "{entry}"
            )
        };
        append().map_err(|error| unwritable(&path, error))?;
        Ok(path)
    }
}
