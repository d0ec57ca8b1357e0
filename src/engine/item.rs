//! Items on the floor, in the pack and in use.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Make, PackIndex, Refusal, is_default};
use crate::content::{Content, Id, ItemDef, Launcher, Slot};

/// A stack of things of one kind. As a component, it lies on the floor.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Id<ItemDef>,
    pub count: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub make: Make,
}

impl Item {
    pub fn plain(kind: Id<ItemDef>, count: i32) -> Self {
        Self {
            kind,
            count,
            make: default(),
        }
    }

    pub(crate) fn one(kind: Id<ItemDef>) -> Self {
        Self::plain(kind, 1)
    }

    fn stacks_with(self, other: Self) -> bool {
        (self.kind, self.make) == (other.kind, other.make)
    }
}

/// The player dropped this, so exploring passes it by.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Discarded;

/// The player has been told why this was not gathered, so exploring does not stop for it again.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PassedOver;

/// What a creature carries, one stack to each kind and make.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pack(Vec<Item>);

impl Pack {
    pub fn iter(&self) -> impl Iterator<Item = (PackIndex, Item)> {
        self.0
            .iter()
            .enumerate()
            .map(|(index, &item)| (PackIndex(index), item))
    }

    pub fn get(&self, PackIndex(index): PackIndex) -> Option<Item> {
        self.0.get(index).copied()
    }

    /// The plainest stack of a kind, so that whatever takes one by its kind leaves the better.
    pub fn find(&self, kind: Id<ItemDef>) -> Option<PackIndex> {
        let stacks = self.iter().filter(|it| it.1.kind == kind);
        stacks
            .min_by_key(|(_, it)| {
                (
                    it.make.hidden,
                    it.make.known().properties().count(),
                    it.make.known().quality,
                )
            })
            .map(|it| it.0)
    }

    pub fn has_room_for(&self, item: Item, content: &Content) -> bool {
        let takes_no_room = content[item.kind].token || item.kind == content.campaign.gold.coin;
        takes_no_room
            || self.0.iter().any(|it| it.stacks_with(item))
            || self.load(content) < content.rules.start.pack_size
    }

    /// How many places are taken.
    pub fn load(&self, content: &Content) -> i32 {
        self.0
            .iter()
            .filter(|item| !content[item.kind].token)
            .count() as i32
    }

    pub fn add(&mut self, item: Item) {
        match self.0.iter_mut().find(|it| it.stacks_with(item)) {
            Some(stack) => stack.count += item.count,
            None => self.0.push(item),
        }
    }

    /// Shows a stack's hidden make, and returns the stack if it had one.
    pub fn reveal(&mut self, PackIndex(index): PackIndex) -> Option<Item> {
        let stack = self.0.get_mut(index).filter(|it| it.make.hidden)?;
        stack.make.hidden = false;
        Some(*stack)
    }

    /// Takes up to `count` from a stack.
    pub fn take(&mut self, PackIndex(index): PackIndex, count: i32) -> Option<Item> {
        let stack = self.0.get_mut(index)?;
        let taken = Item {
            count: count.min(stack.count),
            ..*stack
        };
        stack.count -= taken.count;
        if stack.count == 0 {
            self.0.remove(index);
        }
        Some(taken)
    }
}

/// What a creature wears and wields.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Equipment {
    pub slots: BTreeMap<Slot, Item>,
    pub light_covered: bool,
}

impl Equipment {
    pub fn kind_in(&self, slot: Slot) -> Option<Id<ItemDef>> {
        self.slots.get(&slot).map(|item| item.kind)
    }

    pub fn definitions<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a ItemDef> {
        self.slots.values().map(|item| &content[item.kind])
    }
}

/// The equipped launcher, and where its ammunition is.
pub fn loaded_launcher<'a>(
    content: &'a Content,
    pack: &Pack,
    equipment: &Equipment,
) -> Result<(&'a Launcher, PackIndex), Refusal> {
    let launcher = equipment
        .definitions(content)
        .find_map(|item| item.launcher.as_ref());
    let launcher = launcher.ok_or(Refusal::NoLauncher)?;
    Ok((
        launcher,
        pack.find(launcher.ammunition)
            .ok_or(Refusal::NoAmmunition)?,
    ))
}
