//! The dead who may rise in this run.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Content, Id, Life, plain_name};

/// One dead character, as a ghost can be raised from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bones {
    /// Tells these bones from all others, and is the name of their file.
    pub(crate) key: String,
    pub(crate) life: Life,
    /// Who has slain this ghost, earliest first. Each time, it came back stronger and deeper.
    pub(crate) slain_by: Vec<String>,
    /// The home's newest of their depth, and never slain.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_fresh: bool,
}

impl Bones {
    const HERO_PREFIX: &str = "hero-";
    /// Only so many returns are remembered, which also limits what they add.
    const MAX_RETURNS: usize = 9;

    /// Bones from a file that anyone may have written: checked, and with their text made plain.
    pub(crate) fn checked(key: String, life: Life, slain_by: &[String]) -> Result<Self, String> {
        Self::check_parts(&life, slain_by)?;
        let life = Life {
            name: plain_name(&life.name),
            killer: plain_name(&life.killer),
            ..life
        };
        Ok(Self {
            key,
            life,
            slain_by: slain_by.iter().map(|name| plain_name(name)).collect(),
            is_fresh: false,
        })
    }

    /// For bones that come inside a save or a replay.
    pub(crate) fn check(&self) -> Result<(), String> {
        Self::check_parts(&self.life, &self.slain_by)
    }

    fn check_parts(life: &Life, slain_by: &[String]) -> Result<(), String> {
        life.check()?;
        match slain_by.len() > Self::MAX_RETURNS {
            true => Err(format!(
                "no ghost returns more than {} times",
                Self::MAX_RETURNS
            )),
            false => Ok(()),
        }
    }

    pub(crate) fn of_hero(id: Id<Life>, content: &Content) -> Self {
        Self {
            key: format!("{}{id}.ron", Self::HERO_PREFIX),
            life: content[id].clone(),
            slain_by: Vec::new(),
            is_fresh: false,
        }
    }

    /// The name that its owner went by.
    pub fn name(&self) -> &str {
        &self.life.name
    }

    /// A Hero whom no player has yet slain.
    pub(crate) fn is_untouched_hero(&self, content: &Content) -> bool {
        self.is_hero(content) && self.slain_by.is_empty()
    }

    pub(crate) fn is_hero(&self, content: &Content) -> bool {
        let id = self
            .key
            .strip_prefix(Self::HERO_PREFIX)
            .and_then(|it| it.strip_suffix(".ron"));
        id.is_some_and(|id| content.heroes.find(id).is_some())
    }

    pub(crate) fn slain_again(mut self, slayer: &str) -> Self {
        if self.slain_by.len() >= Self::MAX_RETURNS {
            self.slain_by.remove(0);
        }
        self.slain_by.push(slayer.into());
        self.is_fresh = false;
        self
    }

    /// Takes in another record of the same ghost, counting no slaying twice, and says whether it had more.
    pub(crate) fn add_slayers_of(&mut self, other: &Self) -> bool {
        let (before, mut unmatched) = (self.returns(), self.slain_by.clone());
        for slayer in &other.slain_by {
            match unmatched.iter().position(|it| it == slayer) {
                Some(place) => drop(unmatched.remove(place)),
                None => self.slain_by.push(slayer.clone()),
            }
        }
        self.slain_by.truncate(Self::MAX_RETURNS);
        self.returns() > before
    }

    pub(crate) fn returns(&self) -> i32 {
        self.slain_by.len() as i32
    }

    /// The floor that it rises near.
    pub(crate) fn depth(&self, content: &Content) -> i32 {
        (self.life.depth + self.returns() * content.ghosts.sinks).min(content.last_depth())
    }
}

/// The bones not yet raised, sorted by key. Filled when a run begins, and saved with it.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BonesPool(pub Vec<Bones>);

impl BonesPool {
    /// The legendary Heroes and nobody else.
    pub fn of_heroes(content: &Content) -> Self {
        let mut pool: Vec<_> = content
            .heroes
            .ids()
            .map(|id| Bones::of_hero(id, content))
            .collect();
        pool.sort_by(|a, b| a.key.cmp(&b.key));
        Self(pool)
    }
}
