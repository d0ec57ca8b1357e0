//! What stands between a channeler and the Source, and what the Power has made of them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Id, ItemDef, Skill, SkillLevels, Standing, TaintRules},
    engine::{AddHandler, Freed, Player, SaveComponent, Uid, ranges},
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Player, Schooling>()
        .register_required_components::<Player, CapacityChanges>()
        .register_required_components::<Player, Taint>()
        .register_required_components::<Player, Wells>()
        .save_component::<BurntOut>("burnt_out")
        .save_component::<Blocked>("blocked")
        .save_checked_component::<Strain>("strain", |it| {
            ranges::within("strain", 0..=Strain::BURNS_OUT.into(), [i32::from(it.0)])
        })
        .save_component::<Shielded>("shielded")
        .save_checked_component::<Schooling>("schooling", |it| {
            ranges::within("a count", ranges::LEVEL, [it.sicknesses])?;
            ranges::within("a duration", ranges::SIGNED, it.sickens_in)
        })
        .save_checked_component::<CapacityChanges>("prowess", |it| {
            ranges::within("practice", 0..=1 << 30, [it.practice])?;
            ranges::within("strength in the Power", 0..=100, [it.kept])?;
            ranges::within("strength in the Power", ranges::AMOUNT, it.ceiling)
        })
        .save_checked_component::<Taint>("taint", |it| {
            ranges::within("the taint", 0..=1 << 30, [it.0])
        })
        .save_checked_component::<Wells>("wells", |it| {
            ranges::within("mana", ranges::AMOUNT, it.stores.values().copied())
        })
        .add_handler(|world, Freed(creature)| _ = world.entity_mut(creature).remove::<Shielded>());
}

/// The most points that a shield can have.
pub const MAX_SHIELD: i32 = 13;

/// Can no longer touch the Source.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[component(immutable)]
pub struct BurntOut;

/// How many times drawing deep has gone wrong, and not been eased.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strain(pub u8);

impl Strain {
    pub const BURNS_OUT: u8 = 3;

    /// Whether one more would be burnout.
    pub fn is_at_the_edge(self) -> bool {
        self.0 + 1 >= Self::BURNS_OUT
    }
}

/// Only sometimes reaches the Source, and cannot keep it idle for long.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blocked;

/// Kept from the Source by other channelers. It goes with its last point.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shielded {
    /// A scenario's points, which need no holder and never lapse.
    pub held: u8,
    pub tied: u8,
    /// Each of these holds one point.
    pub holders: Vec<Uid>,
    pub knots: Vec<Knot>,
    /// For how many rounds on end someone has held a point.
    pub held_for: i32,
}

/// A point of a shield that has been tied off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Knot {
    pub by: Uid,
    /// Until it frays.
    pub rounds: i32,
}

impl Shielded {
    pub fn has_a_point_of(&self, weaver: Uid) -> bool {
        self.holders.contains(&weaver) || self.knots.iter().any(|knot| knot.by == weaver)
    }

    pub fn held_points(&self) -> i32 {
        i32::from(self.held) + self.holders.len() as i32
    }

    pub fn tied_points(&self) -> i32 {
        i32::from(self.tied) + self.knots.len() as i32
    }

    pub fn points(&self) -> i32 {
        self.held_points() + self.tied_points()
    }
}

/// What a character's first skills make them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calling {
    /// Magic, and no weapon.
    #[default]
    Spark,
    /// Both, with magic in the lead.
    DualChanneler,
    DualFighter,
    /// No magic at all.
    Mundane,
}

impl Calling {
    pub fn of(skills: &SkillLevels) -> Self {
        match (
            skills.total(Skill::is_magic),
            skills.total(Skill::is_weapon),
        ) {
            (0, _) => Self::Mundane,
            (_, 0) => Self::Spark,
            (magic, weapons) if magic > weapons => Self::DualChanneler,
            _ => Self::DualFighter,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Schooling {
    pub standing: Standing,
    pub calling: Calling,
    /// How many sicknesses untrained channeling has brought on.
    pub sicknesses: usize,
    /// The rounds until the latest of them comes.
    pub sickens_in: Option<i32>,
    /// Gave up weapon training in order to learn.
    pub forsworn: bool,
}

/// What has raised or lowered a character's capacity for good.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CapacityChanges {
    /// The mana spent on foes.
    pub practice: i32,
    /// The percent that cures of burnout have left.
    pub kept: i32,
    /// Only those born with the spark have none.
    pub ceiling: Option<i32>,
}

impl Default for CapacityChanges {
    fn default() -> Self {
        Self {
            practice: 0,
            kept: 100,
            ceiling: None,
        }
    }
}

/// The taint that saidin has left, in thousandths of a pool spent.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Taint(pub i32);

/// Each stage brings those before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TaintStage {
    Clean,
    Nausea,
    Phantoms,
    Madness,
}

impl Taint {
    pub const POOL: i32 = 1_000;
    const STAGES: [TaintStage; 4] = [
        TaintStage::Clean,
        TaintStage::Nausea,
        TaintStage::Phantoms,
        TaintStage::Madness,
    ];

    pub fn per_stage(rules: &TaintRules) -> i32 {
        rules.pools_per_stage * Self::POOL
    }

    pub fn stage(self, rules: &TaintRules) -> TaintStage {
        Self::STAGES[(self.0 / Self::per_stage(rules)).clamp(0, 3) as usize]
    }

    /// It stops short of a stage past the last, so that easing always leaves that.
    pub fn shift(&mut self, amount: i32, rules: &TaintRules) {
        self.0 = self
            .0
            .saturating_add(amount)
            .clamp(0, Self::STAGES.len() as i32 * Self::per_stage(rules) - 1);
    }
}

/// The wells that a character has opened. Those of one kind share a store.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wells {
    pub open: Option<Id<ItemDef>>,
    pub stores: BTreeMap<Id<ItemDef>, i32>,
}

impl Wells {
    /// The mana in the open well.
    pub fn mana(&self) -> Option<i32> {
        self.stores.get(&self.open?).copied()
    }
}
