//! What a player can ask for.

use serde::{Deserialize, Serialize};

use crate::{content::spaced, grid::Direction};

/// There is one for each spell that can be known.
pub const HOTBAR_PLACES: u8 = 21;

/// Something that a player can ask for with a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Order {
    Go(Direction),
    Wait,
    /// Readies or fires what is in the nth place of the hotbar, counted from 1.
    Spell(u8),
    Spells,
    Hotbar,
    Explain,
    Embrace,
    Deepen,
    Ward,
    Cut,
    Link,
    Explore,
    Fight,
    Shoot,
    Rest,
    Descend,
    Ascend,
    PickUp,
    CloseDoor,
    BarDoor,
    Talents,
    Bid,
    Memorise,
    Pray,
    Journal,
    Skills,
    Knacks,
    Recall,
    RecallByLetter,
    Bestiary,
    Options,
    CoverLight,
    Pack,
    Character,
    Look,
    Map,
    Find,
    Avoid,
    Messages,
    Help,
    Sandbox,
    ZoomIn,
    ZoomOut,
    Confirm,
    Cancel,
}

impl Order {
    /// All but steps and spells, the commonest first.
    const PLAIN: &[Self] = &[
        Self::Embrace,
        Self::Explore,
        Self::Fight,
        Self::Rest,
        Self::Spells,
        Self::Wait,
        Self::Shoot,
        Self::Descend,
        Self::Look,
        Self::Ascend,
        Self::Map,
        Self::Find,
        Self::Avoid,
        Self::PickUp,
        Self::CoverLight,
        Self::Pack,
        Self::CloseDoor,
        Self::Character,
        Self::BarDoor,
        Self::Skills,
        Self::Talents,
        Self::Messages,
        Self::Recall,
        Self::Bestiary,
        Self::RecallByLetter,
        Self::Options,
        Self::Bid,
        Self::Memorise,
        Self::Pray,
        Self::Journal,
        Self::ZoomIn,
        Self::ZoomOut,
        Self::Cancel,
        Self::Help,
        Self::Sandbox,
        Self::Deepen,
        Self::Ward,
        Self::Cut,
        Self::Link,
        Self::Knacks,
        Self::Hotbar,
        Self::Explain,
        Self::Confirm,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::PLAIN
            .iter()
            .copied()
            .chain(Direction::ALL.map(Self::Go))
            .chain((1..=HOTBAR_PLACES).map(Self::Spell))
    }

    /// The orders that the help lists.
    pub fn explained() -> impl Iterator<Item = Self> {
        let plain = Self::PLAIN
            .iter()
            .copied()
            .filter(|it| !matches!(it, Self::Confirm | Self::Sandbox | Self::Help));
        [Self::Spell(1)].into_iter().chain(plain)
    }

    /// "Go north west", "Cover light".
    pub fn title(self) -> String {
        let words = match self {
            Self::Go(way) => format!("Go {}", spaced(&format!("{way:?}"))),
            Self::Spell(number) => format!("Hotbar place {number}"),
            Self::Bid => "Give orders".into(),
            Self::Hotbar => "Arrange the hotbar".into(),
            Self::Explain => "Explain the words".into(),
            Self::Deepen => "Draw deeper".into(),
            Self::Ward => "Lay a ward".into(),
            Self::Cut => "Cut a weave".into(),
            Self::Recall => "Read or recall".into(),
            _ => spaced(&format!("{self:?}")),
        };
        crate::content::capitalised(&words.to_lowercase())
    }

    /// What stands for its key in help: `key.coverlight`, `key.spell1`.
    pub fn slot(self) -> String {
        format!("key.{self:?}")
            .replace(['(', ')'], "")
            .to_lowercase()
    }

    /// It has slots, as help does.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Go(_) => "Step, or move the cursor.",
            Self::Wait => "Rest for one turn.",
            Self::Spell(_) => "Ready what is in that place of the hotbar, and again to fire it.",
            Self::Hotbar => "Put spells, talents and items where you want them on the hotbar.",
            Self::Explain => "Explain the game's own words among those on the screen.",
            Self::Spells => "List all your spells.",
            Self::Embrace => "Embrace or release the {rules.source.name}, or break a shield.",
            Self::Deepen => "While aiming a spell, draw deep, to the limit, or plainly again.",
            Self::Ward => "While aiming a spell, tie it off on a cell as a ward.",
            Self::Cut => "Cut the weave that a foe is gathering, or a ward.",
            Self::Link => "Link with the companions near you who channel.",
            Self::Explore => "Explore and gather until something happens.",
            Self::Fight => "Fight the nearest foe; while aiming, the next target.",
            Self::Shoot => "Ready a shot or a throw, and again to let fly.",
            Self::Rest => "Rest until healed, with the {rules.source.name} released.",
            Self::Descend => "Take the stairs down or a doorway, or travel to them.",
            Self::Ascend => "Take the stairs up or travel to them; wake.",
            Self::PickUp => "Pick up what is underfoot.",
            Self::CloseDoor => "Close a door, or with some Burglary lock it.",
            Self::BarDoor => "Bar a closed door with a spike.",
            Self::Talents => "Use a talent or a device.",
            Self::Bid => "Tell your companions what to do.",
            Self::Skills => "Choose the skills that experience raises.",
            Self::Knacks => "Choose a knack, or read of those that you have.",
            Self::Recall => "Read; while looking or aiming, recall that monster.",
            Self::Journal => "Read your journal of quests.",
            Self::Memorise => "Memorise a spell from a book.",
            Self::Pray => "Pray at an altar, or see what your god gives.",
            Self::RecallByLetter => "Recall a monster by its letter.",
            Self::Bestiary => "Read of every monster that you have met.",
            Self::Options => "Change the display, the sound and the keys.",
            Self::CoverLight => "Cover or uncover your light.",
            Self::Pack => "Use, equip and drop things.",
            Self::Character => "See your numbers.",
            Self::Look => "Look around, and travel anywhere known.",
            Self::Map => "See the whole floor, and travel anywhere on it.",
            Self::Find => "Search all that you have seen, and walk to it.",
            Self::Avoid => "Mark a place for exploring and travel to keep off.",
            Self::Messages => "Read back through the messages.",
            Self::Help => "Search the help.",
            Self::Sandbox => "In a sandbox run, make a monster, take an item or go anywhere.",
            Self::ZoomIn => "Zoom in.",
            Self::ZoomOut => "Zoom out.",
            Self::Confirm => "Confirm.",
            Self::Cancel => "Cancel, or open the menu.",
        }
    }
}
