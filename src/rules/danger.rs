//! What does a creature harm. Exploring, travel, rest, companions, the bot and the questions before
//! an action all ask here.

use crate::{
    content::{Content, Effect, Id, TerrainDef},
    model::{Cloud, Stats},
};

/// Why a cell is no place to be.
#[derive(Clone, Copy, Debug)]
pub enum Danger {
    Ground(Id<TerrainDef>),
    Cloud(Cloud),
}

impl Danger {
    /// What a cell of this terrain, with this cloud on it, holds for a creature.
    pub fn of(
        content: &Content,
        tile: Option<Id<TerrainDef>>,
        cloud: Option<Cloud>,
        creature: &Stats,
    ) -> Option<Self> {
        let is_hostile = |&tile: &Id<TerrainDef>| {
            content[tile]
                .hazard
                .as_ref()
                .is_some_and(|it| !creature.gait().is_safe_in(it.kind))
        };
        let is_noxious = |cloud: &Cloud| {
            content[cloud.kind]
                .effects
                .iter()
                .any(|&it| is_unwelcome(content, it, creature))
        };
        tile.filter(is_hostile)
            .map(Self::Ground)
            .or_else(|| cloud.filter(is_noxious).map(Self::Cloud))
    }
}

/// Whether the player, or one on their side, would rather that an effect did not reach them.
// Every effect is named, so that a new one cannot be left out.
pub fn is_unwelcome(content: &Content, effect: Effect, victim: &Stats) -> bool {
    use Effect::*;
    match effect {
        Damage { element, .. } | Torment { element, .. } => victim.takes(element) > 0,
        Inflict { status, .. } => !content[status].helpful && !victim.immune.contains(&status),
        Cloud { kind, .. } => {
            // A cloud's own effects are only those that reach creatures.
            let effects = content[kind].effects.iter().filter(|it| !it.is_on_cells());
            effects.copied().any(|it| is_unwelcome(content, it, victim))
        }
        Custom(effect) => content[effect].unwelcome,
        Lull { .. }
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
