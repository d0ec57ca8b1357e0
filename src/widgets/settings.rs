//! The player's options.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Occasion, Pickup, Rebound, is_default};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How many of the nearest monsters have a bar, besides the target.
    #[serde(deserialize_with = "crate::content::within::<_, 0, 100>")]
    pub nearby_bars: i32,
    /// Those bars are in a window of their own.
    pub bars_detached: bool,
    /// In percent; 0 grows with the window.
    #[serde(deserialize_with = "crate::content::within::<_, 0, 400>")]
    pub ui_scale: i32,
    /// Steps away from the zoom that fits the window.
    #[serde(
        deserialize_with = "crate::content::within::<_, { Settings::LEAST_ZOOM }, { Settings::MOST_ZOOM }>"
    )]
    pub zoom: i32,
    pub fullscreen: bool,
    /// As the player last left it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window_size: Option<WindowSize>,
    /// In percent.
    #[serde(deserialize_with = "crate::content::within::<_, 25, 400>")]
    pub animation_speed: i32,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    #[serde(deserialize_with = "crate::content::percent")]
    pub effects_volume: i32,
    #[serde(deserialize_with = "crate::content::percent")]
    pub ambience_volume: i32,
    #[serde(
        deserialize_with = "crate::content::percent",
        skip_serializing_if = "is_usual_music_volume"
    )]
    pub music_volume: i32,
    pub auto_pickup: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pickup: Pickup,
    /// The name of a folder in `assets/languages/`. Without it, English.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    pub hints: bool,
    pub hints_seen: BTreeSet<Occasion>,
    pub vi_keys: bool,
    pub keys: Rebound,
}

/// In logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowSize {
    #[serde(deserialize_with = "crate::content::within::<_, 1, { WindowSize::LONGEST_SIDE }>")]
    pub width: i32,
    #[serde(deserialize_with = "crate::content::within::<_, 1, { WindowSize::LONGEST_SIDE }>")]
    pub height: i32,
}

impl WindowSize {
    pub const LONGEST_SIDE: i32 = 8192;
}

fn is_usual_music_volume(volume: &i32) -> bool {
    *volume == Settings::default().music_volume
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            nearby_bars: 5,
            bars_detached: false,
            ui_scale: 0,
            zoom: 0,
            fullscreen: false,
            window_size: None,
            animation_speed: 100,
            reduced_motion: false,
            colour_blind: false,
            effects_volume: 80,
            ambience_volume: 60,
            music_volume: 60,
            auto_pickup: true,
            pickup: default(),
            language: None,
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
}
