//! The player's settings.

use bevy::prelude::*;

use super::{Alternative, Entry, Menu};
use crate::{content::Tone, store::Settings, ui::input::Choice};

const BAR_COUNTS: [i32; 7] = [0, 1, 2, 3, 5, 8, 12];

pub fn menu(settings: Settings) -> Menu {
    let option = |label: &str, wanted: Settings| {
        Alternative::new(label, wanted == settings, Choice::Set(wanted))
    };
    let mut counts = BAR_COUNTS.to_vec();
    counts.push(settings.nearby_bars);
    counts.sort_unstable();
    counts.dedup();
    let counts = counts.into_iter().map(|nearby_bars| {
        option(
            &nearby_bars.to_string(),
            Settings {
                nearby_bars,
                ..settings
            },
        )
    });
    let places =
        [("The sidebar", false), ("A window of their own", true)].map(|(label, bars_detached)| {
            option(
                label,
                Settings {
                    bars_detached,
                    ..settings
                },
            )
        });
    let field = |label, options| Entry {
        options,
        ..Entry::note(Tone::Plain, label)
    };
    Menu {
        title: "Options".into(),
        entries: vec![
            field("Nearby bars", counts.collect()),
            field("Show them in", places.into()),
        ],
        ..default()
    }
}
