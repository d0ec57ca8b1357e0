//! What an ability does to each creature or cell that it reaches.

use serde::Deserialize;

use super::{
    CloudDef, Element, ItemDef, Light, MonsterDef, NoteName, SignalName, SpellDef, StatusDef,
    TerrainDef, Trait, TrapDef, Words, common::certain,
};
use crate::content::{
    Dice, Id,
    bounds::{amount, percent, reach, within},
};

/// A monster's deeds are remembered for no longer than this.
pub const MOST_TURNS_UNDONE: i32 = 15;

/// What happens to each creature that an ability reaches.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "docs/modding-reference.md describes each, with its fields"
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
    /// The user and the target change places, unless the user could not stand where the target does.
    Swap,
    /// Changes the cells reached. Without `from` it changes only plain ground, and the terrain that uses it.
    SetTerrain {
        to: Id<TerrainDef>,
        #[serde(default)]
        from: Option<Id<TerrainDef>>,
        #[serde(default = "certain", deserialize_with = "percent")]
        chance: i32,
    },
    /// Sets off the triggers that listen for it.
    Signal(SignalName),
    /// A monster turns into that kind, with no roll.
    Become(Id<MonsterDef>),
    /// New monsters, which owe nothing to the user.
    Spawn {
        kind: Id<MonsterDef>,
        count: Dice,
    },
    /// A line for the log.
    Say(Words),
    /// Uses up one of these from the target's pack.
    Take(Id<ItemDef>),
    /// Puts one of these in the player's pack.
    Give(Id<ItemDef>),
    /// A monster becomes the player's companion.
    Join,
    /// Takes back what a monster did in its last so many turns.
    Undo {
        #[serde(deserialize_with = "within::<_, 1, MOST_TURNS_UNDONE>")]
        turns: i32,
    },
    /// Weakens the seal, as time does.
    WeakenSeal,
    /// Awake monsters nearby that have no sight of their prey go to look where it lands.
    Distract {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
    /// Monsters that hunt the player lose them, unless they stand beside them.
    LoseHunters,
    /// The player takes what a monster carries, once.
    PickPocket,
    /// Shows the properties of everything in the player's pack.
    Appraise,
    /// A monster leaves the run alive.
    Depart,
    /// The run remembers this name.
    Note(NoteName),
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
            SetTerrain { to, .. } => content[to].hazard.is_some(),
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
            | Swap
            | Spawn { .. }
            | Take(_)
            | Undo { .. }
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
            | Signal(_)
            | Become(_)
            | Say(_)
            | Join
            | Give(_)
            | WeakenSeal
            | Distract { .. }
            | LoseHunters
            | PickPocket
            | Appraise
            | Depart
            | Note(_)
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
            Self::Cloud { .. }
                | Self::Dig
                | Self::Fetch
                | Self::PassWall { .. }
                | Self::SetTerrain { .. }
                | Self::Signal(_)
                | Self::Spawn { .. }
                | Self::Say(_)
                | Self::Note(_)
                | Self::Distract { .. }
                | Self::LoseHunters
        )
    }

    /// The same, with more added to its roll of damage, health, stamina or mana.
    pub(crate) fn plus(mut self, more: i32) -> Self {
        if let Self::Damage { dice, .. }
        | Self::Heal(dice)
        | Self::Leech(dice)
        | Self::Refresh(dice)
        | Self::Tire(dice)
        | Self::RestoreMana(dice) = &mut self
        {
            *dice = dice.plus(more);
        }
        self
    }

    pub(crate) fn element(self) -> Option<Element> {
        match self {
            Self::Damage { element, .. } => Some(element),
            _ => None,
        }
    }
}
