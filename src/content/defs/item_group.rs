//! The groups that the pack sorts items into, and which of them are picked up without asking.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{ItemDef, Slot};
use crate::content::{Labelled, Language};

/// In the order of the pack.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ItemGroup {
    Supplies,
    Scrolls,
    Devices,
    Missiles,
    Books,
    Weapons,
    Armour,
    Jewellery,
    Lights,
    ObjectsOfPower,
    Other,
}

impl ItemGroup {
    /// It tells nothing that the look of an unknown thing does not.
    pub(crate) fn of(kind: &ItemDef) -> Self {
        match kind.slot {
            _ if kind.book.is_some() => Self::Books,
            _ if kind.is_object_of_power() => Self::ObjectsOfPower,
            Some(Slot::Weapon | Slot::Launcher) => Self::Weapons,
            Some(Slot::Body | Slot::Head) => Self::Armour,
            Some(Slot::Ring | Slot::Amulet | Slot::Angreal) => Self::Jewellery,
            Some(Slot::Light) => Self::Lights,
            None if kind.scroll => Self::Scrolls,
            None if kind.survives > 0 => Self::Missiles,
            None => match &kind.usable {
                Some(usable) if usable.recharge > 0 => Self::Devices,
                Some(_) => Self::Supplies,
                None => Self::Other,
            },
        }
    }

    pub(crate) fn title(self, language: &Language) -> String {
        language.label(self).into()
    }
}

/// What is picked up without asking. Gold, and whatever a quest wants, always is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Pickup {
    /// For each group. Not a set, so that actions can be copied.
    leaves: [bool; ItemGroup::VARIANTS.len()],
    /// Also what the character has no use for but to sell.
    pub takes_useless: bool,
}

impl Pickup {
    /// It leaves nothing.
    pub const EVERYTHING: Self = Self {
        leaves: [false; ItemGroup::VARIANTS.len()],
        takes_useless: true,
    };

    /// Whether it takes things of this group.
    pub fn takes(self, group: ItemGroup) -> bool {
        !self.leaves[group as usize]
    }

    /// The same, but that it takes this group or leaves it.
    pub fn taking(mut self, group: ItemGroup, takes: bool) -> Self {
        self.leaves[group as usize] = !takes;
        self
    }
}

/// As settings and replays write it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    leaves: Vec<ItemGroup>,
    takes_useless: bool,
}

impl From<Pickup> for Written {
    fn from(pickup: Pickup) -> Self {
        Self {
            leaves: ItemGroup::VARIANTS
                .iter()
                .copied()
                .filter(|&it| !pickup.takes(it))
                .collect(),
            takes_useless: pickup.takes_useless,
        }
    }
}

impl From<Written> for Pickup {
    fn from(
        Written {
            leaves,
            takes_useless,
        }: Written,
    ) -> Self {
        leaves.into_iter().fold(
            Self {
                takes_useless,
                ..Self::default()
            },
            |so_far, it| so_far.taking(it, false),
        )
    }
}

impl Labelled for ItemGroup {
    const GROUP: &str = "item_group";
}
