//! The order of a turn.

/// A part of one pass through the rules. A pass resolves one action of one creature, or the end of
/// a round, and goes through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Decides what the pass is about: a mishap, a monster's action, the player's, or the round's end.
    Choose,
    /// The actor's state redirects or forbids the action: confusion, paralysis, an oath, a shield.
    Restrict,
    /// The feature that owns the action refuses it if it cannot be done. A refusal takes no time.
    Check,
    /// What must come first, and can still cut the action short, such as drawing on the Source.
    Prepare,
    /// The action is carried out.
    Perform,
    /// Time does its work: statuses, clouds, healing, sickness and wandering monsters.
    Upkeep,
    /// The ground acts on whoever is on it, and each ability that was used reaches its targets.
    Spread,
    /// Each effect is applied by the feature that owns it.
    Effects,
    /// What follows from wounds and deaths: broken concentration, loot, bones and experience.
    Aftermath,
    /// The action's time is spent, and the player leaves the floor if something takes them off it.
    Travel,
    /// The world answers what was done: gods, ghosts, quests, factions and shops.
    Consequences,
    /// Statistics are derived again, and the player's senses take in the floor.
    Perceive,
    /// Monsters notice the player, or lose them.
    Notice,
    /// The events become messages, animations, sounds and monster memory. Only what the player knows still changes.
    Report,
    /// The slain are removed, and the messages of the pass are cleared.
    #[doc(hidden)]
    Tidy,
}
