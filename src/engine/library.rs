//! What reading and worship leave on a character.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::is_default;
use crate::content::{Content, GodDef, Id, ItemDef, Skill, SpellDef};

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Library {
    /// The readings left in each manual that has been opened.
    pub manuals: BTreeMap<Id<ItemDef>, i32>,
    /// Experience that a manual poured in, and that came short of a level.
    pub practice: BTreeMap<Skill, i64>,
    /// What a faction or a god has given, and will not give again.
    pub given: BTreeSet<Id<ItemDef>>,
    /// Every spell that has ever been memorised.
    pub learnt: BTreeSet<Id<SpellDef>>,
    /// Selective Amnesia has been cast, and no spell chosen yet.
    pub may_forget: bool,
    /// A spell that is woven already, and waits to be loosed.
    pub stored: Option<Id<SpellDef>>,
    /// How often each spell has been watched in the weaving.
    #[serde(default, skip_serializing_if = "is_default")]
    pub watched: BTreeMap<Id<SpellDef>, u8>,
    /// The spellbooks that have turned up in this run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turned_up: BTreeSet<Id<ItemDef>>,
    /// What has been had from a faction's cache, and whether it was earned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_cache: BTreeMap<Id<ItemDef>, bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faith {
    pub god: Id<GodDef>,
    pub piety: i32,
}

/// Why a spell cannot be memorised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Obstacle {
    NoBook,
    BookClosed,
    AlreadyKnown,
    WrongSpecies,
    NoMagicSkill,
    TooAdvanced,
    TooManySpells,
    TooFewLevels,
    Confused,
    Berserk,
}

impl Library {
    /// Whether a spell has been watched often enough to need no book.
    pub fn has_watched(&self, spell: Id<SpellDef>, content: &Content) -> bool {
        self.watched
            .get(&spell)
            .is_some_and(|&it| i32::from(it) >= content.rules.gathering.watchings)
    }
}
