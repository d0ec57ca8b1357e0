//! What a cell can be, and how it answers the elements and time.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::{
    CloudDef, Effect, Element, Hazard, HazardKind, Light, Look, Portal, SpriteFile, Trait, Trigger,
    TriggerOccasion, Words, common::certain,
};
use crate::content::{
    Content, Id, Rgb,
    bounds::{effect_list, percent, rank, within},
    limits::MAX_DECAYS,
};

/// An entry of `data/terrain.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainDef {
    pub name: String,
    /// What stands for it in the map of a scenario.
    #[serde(default)]
    pub symbol: Option<char>,
    /// Each cell draws one of these; repeat one to make it commoner.
    pub sprites: Vec<Id<SpriteFile>>,
    /// Makes it a wall, and is drawn instead wherever the cell to the south is not one.
    #[serde(default)]
    pub faces: Vec<Id<SpriteFile>>,
    /// Without this it takes the region's colour for walls or floors.
    #[serde(default)]
    pub colour: Option<Rgb>,
    /// It is drawn over the region's floor.
    #[serde(default)]
    pub stands: bool,
    /// It stops creatures and missiles.
    #[serde(default)]
    pub solid: bool,
    /// It stops sight and light.
    #[serde(default)]
    pub opaque: bool,
    /// It stops sight, but not light, warmth, steps or missiles.
    #[serde(default)]
    pub hides: bool,
    /// The percent of their usual noise that steps on it make.
    #[serde(default)]
    noise: Option<u16>,
    #[serde(default)]
    pub scentless: bool,
    #[serde(default)]
    pub tracks: Option<TrackDef>,
    /// Steps in it leave no scent, and unless it has a `noise` they are twice as loud.
    #[serde(default)]
    pub wet: bool,
    #[serde(default)]
    pub light: Option<Light>,
    #[serde(default)]
    pub opens_to: Option<Id<TerrainDef>>,
    #[serde(default)]
    pub closes_to: Option<Id<TerrainDef>>,
    /// What bashing leaves, where that is not what it opens to.
    #[serde(default)]
    pub breaks_to: Option<Id<TerrainDef>>,
    /// What locking makes of it, for ever better burglars.
    #[serde(default)]
    pub locks_to: Vec<Id<TerrainDef>>,
    #[serde(default)]
    pub bars_to: Option<Id<TerrainDef>>,
    #[serde(default)]
    pub lock: Option<Lock>,
    /// What rock remover leaves of it.
    #[serde(default)]
    pub digs_to: Option<Id<TerrainDef>>,
    /// Nothing passes through it.
    #[serde(default)]
    pub warded: bool,
    #[serde(default)]
    pub hazard: Option<Hazard>,
    #[serde(default)]
    pub stairs: Option<Stairs>,
    #[serde(default)]
    pub portal: Option<Portal>,
    #[serde(default)]
    pub reacts: BTreeMap<Element, Reaction>,
    /// It touches its neighbours with this each turn.
    #[serde(default)]
    pub spreads: Option<Element>,
    #[serde(default)]
    pub conducts: Option<Element>,
    #[serde(default)]
    pub decays: Option<Decay>,
    #[serde(default)]
    pub gives_off: Option<Vent>,
    /// What a region's bridges over it are made of.
    #[serde(default)]
    pub bridge: Option<Id<TerrainDef>>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// Monsters with this trait never step onto it, and no pursuer crosses it.
    #[serde(default)]
    pub repels: Option<Trait>,
}

impl TerrainDef {
    /// Whether someone who can open doors can get through unharmed.
    pub fn is_passable(&self) -> bool {
        self.hazard.is_none() && (!self.solid || self.opens_to.is_some())
    }

    /// Whether anyone can stand on it unharmed.
    pub fn is_ground(&self) -> bool {
        !self.solid && self.hazard.is_none()
    }

    /// Whether it is such stairs, or what stands for them in another world.
    pub fn leads(&self, way: Stairs) -> bool {
        let portal = if way == Stairs::Up {
            Portal::Back
        } else {
            Portal::Onward
        };
        self.stairs == Some(way) || self.portal == Some(portal)
    }

    /// The percent of their usual noise that steps on it make.
    pub fn noise(&self) -> i32 {
        self.noise
            .map_or(if self.wet { 200 } else { 100 }, i32::from)
    }

    pub fn holds_scent(&self) -> bool {
        !self.wet && !self.scentless && self.hazard.is_none()
    }

    pub fn hazard_kind(&self) -> Option<HazardKind> {
        self.hazard.as_ref().map(|it| it.kind)
    }

    /// Whether it does anything with nobody touching it.
    pub fn is_active(&self) -> bool {
        let waits =
            |it: &Trigger| matches!(it.on, TriggerOccasion::Every(_) | TriggerOccasion::Hears(_));
        self.spreads.is_some()
            || self.decays.is_some()
            || self.gives_off.is_some()
            || self.triggers.iter().any(waits)
    }

    /// Whether it sends signals, hears them, or takes a key.
    pub fn is_mechanism(&self) -> bool {
        self.triggers.iter().any(|it| {
            matches!(it.on, TriggerOccasion::Hears(_))
                || it
                    .ability
                    .all_effects()
                    .any(|it| matches!(it, Effect::Signal(_) | Effect::Take(_)))
        })
    }

    /// What the player can choose to do to it.
    pub fn uses(&self) -> impl Iterator<Item = Words> {
        let uses = self.triggers.iter().filter_map(|it| match it.on {
            TriggerOccasion::Used(deed) => Some(deed),
            _ => None,
        });
        uses.unique()
    }

    pub fn triggers_on(&self, occasion: TriggerOccasion) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(move |it| it.on == occasion)
    }

    pub fn is_wall(&self) -> bool {
        !self.faces.is_empty()
    }
}

/// What holds a door fast.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    #[serde(deserialize_with = "rank")]
    pub strength: i32,
    /// It can only be bashed.
    #[serde(default)]
    pub barred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stairs {
    Up,
    Down,
}

/// What an element makes of a terrain.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    #[serde(default)]
    pub into: Option<Id<TerrainDef>>,
    /// The percent chance each turn that it comes about from each neighbour that spreads the element.
    #[serde(default, deserialize_with = "percent")]
    pub catches: i32,
    #[serde(default)]
    pub gives_off: Option<Vent>,
    /// What it does to whoever stands there.
    #[serde(default, deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
}

/// What a terrain turns into by itself, and the percent chance of that each turn.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decay {
    pub into: Id<TerrainDef>,
    #[serde(deserialize_with = "rank")]
    pub chance: i32,
}

/// A cloud that comes out of the ground.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vent {
    pub kind: Id<CloudDef>,
    /// What it brings the cloud on its cell up to. For a cloud that is no gas, it is in turns.
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub volume: i32,
    #[serde(default = "certain", deserialize_with = "percent")]
    pub chance: i32,
}

/// What a monster leaves where it has walked.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackDef {
    /// "ripples".
    pub name: String,
    pub look: Look,
    #[serde(deserialize_with = "rank")]
    pub turns: i32,
}

impl Content {
    /// A terrain, and each that it turns into by itself.
    pub(crate) fn stages_of(&self, tile: Id<TerrainDef>) -> impl Iterator<Item = Id<TerrainDef>> {
        // The limit matters only while a cycle is yet to be reported.
        std::iter::successors(Some(tile), |&it| Some(self[it].decays?.into)).take(MAX_DECAYS + 1)
    }

    /// What a terrain comes to if it is left alone.
    pub(crate) fn settled(&self, tile: Id<TerrainDef>) -> Id<TerrainDef> {
        self.stages_of(tile).last().unwrap_or(tile)
    }

    /// Whether it can be walked through, and still can once it has burnt, frozen or melted.
    pub(crate) fn is_lasting_way(&self, tile: Id<TerrainDef>) -> bool {
        if !self[tile].is_passable()
            || (self[tile].reacts.is_empty() && self[tile].decays.is_none())
        {
            return self[tile].is_passable();
        }
        let (mut forms, mut next) = (vec![tile], 0);
        while let Some(&form) = forms.get(next) {
            let changes = self[form].reacts.values().filter_map(|it| it.into);
            for later in changes.chain(self[form].decays.map(|it| it.into)) {
                if !forms.contains(&later) {
                    forms.push(later);
                }
            }
            next += 1;
        }
        forms
            .into_iter()
            .all(|it| self[it].decays.is_some() || self[it].is_passable())
    }

    /// Open ground that serves no purpose, and so can be built over.
    pub(crate) fn is_plain_ground(&self, tile: Id<TerrainDef>) -> bool {
        let terrain = &self[tile];
        terrain.is_ground()
            && terrain.closes_to.is_none()
            && !terrain.is_mechanism()
            && !self.is_landmark(tile)
    }

    /// Stairs, a portal or an altar, which nothing may take away.
    pub(crate) fn is_landmark(&self, tile: Id<TerrainDef>) -> bool {
        self[tile].stairs.is_some()
            || self[tile].portal.is_some()
            || self.gods.values().any(|it| it.altar == tile)
    }
}
