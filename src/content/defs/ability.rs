//! Spells, missiles and potions are all the same thing: a shape and a list of effects.

use serde::Deserialize;

use super::{
    CloudDef, Element, Light, Look, MonsterDef, Skill, StatusDef, Trait, TrapDef, certain,
};
use crate::content::{
    Dice, Id,
    bounds::{amount, few, percent, reach, within},
};

pub const MAX_SPELL_LEVEL: i32 = 9;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub shape: Shape,
    #[serde(deserialize_with = "few")]
    pub effects: Vec<Effect>,
    /// What flies along the path, and the colour of the blast.
    #[serde(default)]
    pub look: Option<Look>,
    /// Missiles and bolts roll to hit unless this is set. Other shapes never roll.
    #[serde(default)]
    pub never_misses: bool,
}

/// Which cells an ability reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Only its user.
    Caster,
    /// Flies until it meets a creature.
    Missile {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Passes through every creature in a line.
    Bolt {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Flies like a missile and bursts. It can catch its user.
    Ball {
        #[serde(deserialize_with = "reach")]
        range: i32,
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
    /// Reaches one cell in a clear line, past any creatures in between.
    Gaze {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Widens as it goes.
    Cone {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Spreads from its user, who is spared.
    Burst {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
    /// As `Burst`, and its user too.
    Around {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
}

impl Shape {
    /// The farthest cell that it can be centred on or spread to, leaving a ball's burst aside.
    pub fn reach(self) -> i32 {
        match self {
            Self::Burst { radius } | Self::Around { radius } => radius,
            _ => self.range().unwrap_or(0),
        }
    }

    /// How far it can be aimed, or `None` if it takes no aim.
    pub fn range(self) -> Option<i32> {
        match self {
            Self::Caster | Self::Burst { .. } | Self::Around { .. } => None,
            Self::Missile { range }
            | Self::Bolt { range }
            | Self::Gaze { range }
            | Self::Cone { range }
            | Self::Ball { range, .. } => Some(range),
        }
    }
}

impl Ability {
    pub fn can_miss(&self) -> bool {
        !self.never_misses && matches!(self.shape, Shape::Missile { .. } | Shape::Bolt { .. })
    }

    pub fn does_damage(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Damage { .. }))
    }
}

/// What happens to each creature that an ability reaches.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "docs/modding.md describes each, with its fields"
)]
pub enum Effect {
    Damage {
        dice: Dice,
        #[serde(default)]
        element: Element,
        /// Each die gains this percent of the spell's power in sides.
        #[serde(default, deserialize_with = "percent")]
        growth: i32,
    },
    Heal(Dice),
    /// Gives a status. Against another creature the chance rises with power and falls with level.
    Inflict {
        status: Id<StatusDef>,
        turns: Dice,
        #[serde(default = "certain", deserialize_with = "amount")]
        chance: i32,
    },
    Cure(Id<StatusDef>),
    /// Puts a monster to sleep, with a chance like that of `Inflict`.
    Lull {
        #[serde(deserialize_with = "amount")]
        chance: i32,
    },
    /// Restores points of stamina, never past the limit for teas.
    Refresh(Dice),
    /// Drains points of stamina.
    Tire(Dice),
    /// Moves the target to a random free cell in its sight.
    Blink {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Throws the target away from the user.
    Push {
        #[serde(deserialize_with = "reach")]
        cells: i32,
    },
    /// Leaves a lasting light where the target stands.
    Illuminate(Light),
    /// Sends the target to a random, distant part of the floor.
    Teleport,
    /// Brings the target to the user's side.
    Beckon,
    /// Brings the user to the target's side.
    Pounce,
    /// Calls monsters to the target's side.
    Summon {
        who: Summons,
        count: Dice,
    },
    /// Fills every cell reached.
    Cloud {
        kind: Id<CloudDef>,
        turns: Dice,
    },
    /// Removes the rock that stops it.
    Dig,
    /// Teaches the player the nature of the target's kind.
    Probe,
    /// Sets every monster near the target on the hunt, sleepers too.
    Alarm {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
    /// Takes something from the target's pack. The thief runs, and drops it when slain.
    Steal,
    /// Heals the user.
    Leech(Dice),
    /// Sets a trap where the target stands.
    SetTrap(Id<TrapDef>),
    /// Lifts whatever lies on the cells reached, and sets it down at the user's feet.
    Fetch,
    /// Adds a point of shield that the user holds, with a chance like that of `Inflict`.
    Shield {
        #[serde(deserialize_with = "amount")]
        chance: i32,
    },
    /// Ties off the point of shield that the user holds.
    TieOff,
    /// Stills a channeler on whom the user has long enough held a shield.
    Still,
    BurnOut,
    /// Gives mana to a holder of the Source.
    RestoreMana(Dice),
    /// Closes an a'dam on a beaten channeler.
    Leash,
    /// Sends the player into a dream of the floor.
    Dream {
        #[serde(deserialize_with = "amount")]
        turns: i32,
    },
    /// Knowing a spell with this or the next gives the action of that name, which has its own
    /// costs and no casting roll.
    BreakShield,
    Travel,
    /// Takes a percent of present health from whoever is not immune to the element, and never kills.
    Torment {
        #[serde(deserialize_with = "percent")]
        percent: i32,
        element: Element,
    },
    /// Servants for the caster. Only the player's go when their turns are up.
    Call {
        kind: Id<MonsterDef>,
        count: Dice,
        turns: Dice,
    },
    /// Enemies beside the player.
    BreakIn {
        kind: Id<MonsterDef>,
        count: Dice,
    },
    /// Sends away a summoned enemy.
    Abjure,
    Tame {
        only: Trait,
        #[serde(deserialize_with = "amount")]
        chance: i32,
        turns: Dice,
    },
    /// Into that kind, or else any of about the same level.
    Polymorph {
        #[serde(default)]
        into: Option<Id<MonsterDef>>,
        #[serde(deserialize_with = "amount")]
        chance: i32,
    },
    Mutate {
        #[serde(deserialize_with = "percent")]
        chance: i32,
    },
    /// Takes its user through the wall that stops it, if that is no thicker than this.
    PassWall {
        #[serde(deserialize_with = "reach")]
        depth: i32,
    },
    /// Keeps that spell ready to loose.
    Store(Id<SpellDef>),
    /// Lets the player forget one spell.
    Amnesia,
    /// One that a plugin applies.
    Custom(Id<EffectDef>),
}

/// Who answers a summons. Uniques never do.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Summons {
    Kind(Id<MonsterDef>),
    /// Monsters of the summoner's letter, up to its level.
    Kin,
    /// Monsters with this trait, below its level.
    Any(Trait),
}

/// An entry of `data/effects.ron`: what the game must know of an effect that a plugin applies.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectDef {
    /// As a card lists it: "changes places with the target".
    pub(crate) does: String,
    /// The player is asked before it reaches them or a companion.
    #[serde(default)]
    pub(crate) unwelcome: bool,
}

impl Effect {
    /// Whether it is bad for a creature that has no defence against it.
    // Every effect is named, so that a new one cannot be left out.
    pub(crate) fn can_be_unwelcome(self, content: &crate::content::Content) -> bool {
        use Effect::*;
        match self {
            Inflict { status, .. } => !content[status].helpful,
            Custom(effect) => content[effect].unwelcome,
            Damage { .. }
            | Torment { .. }
            | Cloud { .. }
            | Lull { .. }
            | Tire(_)
            | Blink { .. }
            | Teleport
            | Push { .. }
            | Beckon
            | Steal
            | Shield { .. }
            | Still
            | BurnOut
            | Leash
            | Mutate { .. }
            | BreakIn { .. } => true,
            Heal(_)
            | Cure(_)
            | Refresh(_)
            | RestoreMana(_)
            | Illuminate(_)
            | Pounce
            | Summon { .. }
            | Dig
            | Probe
            | Alarm { .. }
            | Leech(_)
            | SetTrap(_)
            | Fetch
            | TieOff
            | Dream { .. }
            | BreakShield
            | Travel
            | Call { .. }
            | Abjure
            | Tame { .. }
            | Polymorph { .. }
            | PassWall { .. }
            | Store(_)
            | Amnesia => false,
        }
    }

    /// What is wrong with an item that has this effect and is used up, if anything is.
    pub(in crate::content) fn flaw_if_used_up(self) -> Option<&'static str> {
        (self == Self::Leash)
            .then_some("a leash needs a `recharge`, or it would be used up before it could close")
    }

    /// Whether it is the effect with this id in `data/effects.ron`.
    pub fn is_custom(self, id: &str) -> bool {
        matches!(self, Self::Custom(it) if it.as_str() == id)
    }

    /// Whether it works on the cells that an ability reaches, and not on whoever stands there.
    pub(crate) fn is_on_cells(self) -> bool {
        matches!(
            self,
            Self::Cloud { .. } | Self::Dig | Self::Fetch | Self::PassWall { .. }
        )
    }

    pub(crate) fn element(self) -> Option<Element> {
        match self {
            Self::Damage { element, .. } => Some(element),
            _ => None,
        }
    }
}

/// A melee attack.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    /// "slash" for a weapon, "bites" for a monster.
    pub verb: String,
    pub dice: Dice,
    #[serde(default)]
    pub element: Element,
    #[serde(default)]
    pub never_misses: bool,
    /// What else a hit does.
    #[serde(default, deserialize_with = "few")]
    pub effects: Vec<Effect>,
}

impl Blow {
    pub fn damage(&self) -> Effect {
        Effect::Damage {
            dice: self.dice,
            element: self.element,
            growth: 0,
        }
    }
}

/// An entry of `data/spells.ron`. `Content::spell` gives the id of one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellDef {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) icon: Look,
    /// Also its cost in mana.
    #[serde(deserialize_with = "within::<_, 1, MAX_SPELL_LEVEL>")]
    pub(crate) level: i32,
    pub(crate) schools: Vec<Skill>,
    /// Skill beyond this adds no power, and makes casting no safer.
    #[serde(default = "uncapped", deserialize_with = "within::<_, 1, 200>")]
    pub(crate) power_cap: i32,
    /// Added to what its power gives.
    #[serde(default, deserialize_with = "within::<_, { -100 }, 100>")]
    pub(crate) accuracy: i32,
    pub(crate) ability: Ability,
}

const fn uncapped() -> i32 {
    200
}
