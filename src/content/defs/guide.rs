//! Help and hints: `assets/guide.ron`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::{Definition, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    pub hints: BTreeMap<Occasion, String>,
    pub help: Table<HelpTopic>,
    /// Shown as a run begins, with its `{name}` and `{calling}`.
    pub opening: Vec<String>,
    pub terms: Table<Term>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HelpTopic {
    pub title: String,
    pub paragraphs: Vec<String>,
}

/// A word that a newcomer would not know.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub title: String,
    /// The other forms in which it is written.
    #[serde(default)]
    pub also: Vec<String>,
    /// Forms that are everyday words too, and so count only where they stand alone.
    #[serde(default)]
    pub labels: Vec<String>,
    pub meaning: String,
}

impl Definition for Term {
    const KIND: &'static str = "term";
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
    Pursued,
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
    Tolerated,
    NaturalEnemies,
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

impl Occasion {
    pub fn is_a_danger(self) -> bool {
        self <= Self::Foe
    }
}
