//! The sounds that the game plays.

use crate::content::wording::snake_case;
use strum::VariantArray;

/// Each is the file of its name under `assets/sounds/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Sound {
    Swing,
    Hit,
    Hurt,
    Fall,
    Death,
    Victory,
    Spell,
    Fizzle,
    Blast,
    Shot,
    Heal,
    Blink,
    Embrace,
    Release,
    Burnout,
    ShieldCloses,
    ShieldBreaks,
    DoorOpens,
    DoorCloses,
    DoorBashed,
    Heard,
    Noticed,
    GhostRises,
    PickUp,
    Gold,
    Stairs,
    LevelUp,
    FireCatches,
    Hiss,
    Freeze,
    Crackle,
    Mechanism,
    Crunch,
    Splash,
    Collapse,
    DeepDraw,
    BossArrives,
}

impl Sound {
    /// "door_opens".
    pub fn file(self) -> String {
        snake_case(self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }
}
