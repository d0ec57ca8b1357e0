//! The player's options.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{
    Home,
    home::{set_aside, write_atomically},
    versioned::{Format, Unopened},
};
use crate::content::{Fault, within};

const FORMAT: Format = Format {
    name: "Sourcebound settings",
    migrations: &[],
    checksummed: false,
};
const FILE: &str = "settings.json";

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How many of the nearest monsters have a bar, besides the target.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub nearby_bars: i32,
    /// Those bars are in a window of their own.
    pub bars_detached: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            nearby_bars: 5,
            bars_detached: false,
        }
    }
}

impl Settings {
    pub fn read(home: &Home) -> Result<Self, Fault> {
        let settings = FORMAT.read_or_default(&home.path("", FILE));
        settings.map_err(|unopened| Fault::from(unopened).adding("the usual settings are used"))
    }

    /// A damaged file is set aside, which is returned as a warning. A newer one is left alone.
    pub fn write(self, home: &Home) -> Result<Option<Fault>, Fault> {
        let path = home.path("", FILE);
        let warning = match FORMAT.read_or_default::<Self>(&path) {
            Ok(_) => None,
            Err(Unopened::Foreign(fault)) => return Err(fault.adding("this change is not kept")),
            Err(Unopened::Damaged(fault)) => Some(set_aside(&path, fault)?),
        };
        write_atomically(&path, &FORMAT.encode(&path, &self)?)?;
        Ok(warning)
    }
}
