//! What a player can ask for.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Labelled, Language, wording::snake_case},
    grid::Direction,
};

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

    /// In `data/words.ron`, after the name of the group.
    fn key(self) -> String {
        snake_case(self)
            .split('(')
            .next()
            .unwrap_or_default()
            .into()
    }

    /// "Go north-west", "Cover light".
    pub fn title(self, language: &Language) -> String {
        let key = format!("order.{}", self.key());
        match self {
            Self::Go(way) => language.say(&key, &[("direction", &language.label(way))]),
            Self::Spell(number) => language.say(&key, &[("number", &number)]),
            _ => language.text(&key).into(),
        }
    }

    /// What stands for its key in help: `key.coverlight`, `key.spell1`.
    pub fn slot(self) -> String {
        format!("key.{self:?}")
            .replace(['(', ')'], "")
            .to_lowercase()
    }

    /// It has slots, as help does.
    pub fn meaning(self, language: &Language) -> &'static str {
        language.text(&format!("order_meaning.{}", self.key()))
    }
}

impl Labelled for Direction {
    const GROUP: &str = "direction";
}
