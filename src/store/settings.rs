//! The player's options.

use std::collections::BTreeSet;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{
    Home,
    home::set_aside,
    versioned::{Format, Unopened},
};
use crate::content::{Fault, Occasion, Rebound, percent, within};

const FORMAT: Format = Format {
    name: "Sourcebound settings",
    migrations: &[],
    checksummed: false,
};
const FILE: &str = "settings.json";

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How many of the nearest monsters have a bar, besides the target.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub nearby_bars: i32,
    /// Those bars are in a window of their own.
    pub bars_detached: bool,
    /// In percent; 0 grows with the window.
    #[serde(deserialize_with = "within::<_, 0, 400>")]
    pub ui_scale: i32,
    /// Steps away from the zoom that fits the window.
    #[serde(deserialize_with = "within::<_, { Settings::LEAST_ZOOM }, { Settings::MOST_ZOOM }>")]
    pub zoom: i32,
    pub fullscreen: bool,
    /// In percent.
    #[serde(deserialize_with = "within::<_, 25, 400>")]
    pub animation_speed: i32,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    #[serde(deserialize_with = "percent")]
    pub effects_volume: i32,
    #[serde(deserialize_with = "percent")]
    pub ambience_volume: i32,
    pub auto_pickup: bool,
    pub hints: bool,
    pub hints_seen: BTreeSet<Occasion>,
    pub vi_keys: bool,
    pub keys: Rebound,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            nearby_bars: 5,
            bars_detached: false,
            ui_scale: 0,
            zoom: 0,
            fullscreen: false,
            animation_speed: 100,
            reduced_motion: false,
            colour_blind: false,
            effects_volume: 80,
            ambience_volume: 60,
            auto_pickup: true,
            hints: true,
            hints_seen: BTreeSet::new(),
            vi_keys: false,
            keys: Vec::new(),
        }
    }
}

impl Settings {
    pub const LEAST_ZOOM: i32 = -1;
    pub const MOST_ZOOM: i32 = 4;

    /// A copy, with one change.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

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
