//! Keeping the player's options.

use serde_json::json;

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
pub(super) const FILE: &str = "settings.json";

impl Settings {
    pub fn read(home: &Home) -> Result<Self, Fault> {
        let settings = FORMAT.read_or_default(&home.path("", FILE));
        settings.map_err(|unopened| Fault::from(unopened).adding("the usual settings are used"))
    }

    /// Takes another home's choice of each option that is still as it came, and says whether none is left over.
    pub(super) fn merge(ours: &Home, theirs: &Home) -> Result<bool, Fault> {
        let (Ok(mut here), Ok(mut there)) = (Self::read(ours), Self::read(theirs)) else {
            return Ok(false);
        };
        here.hints_seen.append(&mut there.hints_seen);
        // That was chosen for another monitor.
        there.window_size = None;
        let [mut merged, there, usual] = [here, there, Self::default()].map(|it| json!(it));
        let mut has_all = true;
        for (option, choice) in there
            .as_object()
            .into_iter()
            .flatten()
            .filter(|it| usual[it.0] != *it.1)
        {
            if merged[option] == usual[option] {
                merged[option] = choice.clone();
            }
            has_all &= merged[option] == *choice;
        }
        FORMAT
            .write(&ours.path("", FILE), &merged)
            .map(|()| has_all)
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
