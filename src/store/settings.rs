//! Keeping the player's options.

use super::{
    Home,
    home::set_aside,
    versioned::{Format, Unopened},
};
use crate::{content::Fault, widgets::Settings};

const FORMAT: Format = Format {
    name: "Sourcebound settings",
    migrations: &[],
    checksummed: false,
};
const FILE: &str = "settings.json";

impl Settings {
    pub fn read(home: &Home) -> Result<Self, Fault> {
        let settings = FORMAT.read_or_default(&home.path("", FILE));
        settings.map_err(|unopened| Fault::from(unopened).adding("the usual settings are used"))
    }

    /// A damaged file is set aside, which is returned as a warning. A newer one is left alone.
    pub fn write(&self, home: &Home) -> Result<Option<Fault>, Fault> {
        let path = home.path("", FILE);
        let warning = match FORMAT.read_or_default::<Self>(&path) {
            Ok(_) => None,
            Err(Unopened::Foreign(fault)) => return Err(fault.adding("this change is not kept")),
            Err(Unopened::Damaged(fault)) => Some(set_aside(&path, fault)?),
        };
        FORMAT.write(&path, self)?;
        Ok(warning)
    }
}
