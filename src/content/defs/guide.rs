//! Help and hints: `assets/guide.ron`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::{Definition, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    pub hints: BTreeMap<Occasion, String>,
    pub help: Table<HelpTopic>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HelpTopic {
    pub title: String,
    pub paragraphs: Vec<String>,
}

impl Definition for HelpTopic {
    const KIND: &'static str = "help topic";
}

/// When a mechanic first matters. Of two at once, the earlier is taught first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Occasion {
    BadlyHurt,
    Marked,
    BurnoutPossible,
    Shielded,
    BurntOut,
    Boss,
    Elite,
    Leader,
    Grave,
    EnemyCircle,
    EnemyWard,
    Ghost,
    Foe,
    FoeForAChanneler,
    Sleeper,
    EmbraceUncertain,
    Holding,
    HardFight,
    Strained,
    Worn,
    Watched,
    CanLink,
    Heard,
    NoMagic,
    Mechanism,
    Flammable,
    Hidden,
    Knack,
    Overreach,
    UntriedGear,
    UnreadBook,
    UnknownRelic,
    SpareGear,
    Companion,
    Dungeon,
    Stairs,
    Town,
}
