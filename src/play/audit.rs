//! What must hold between any two of the player's actions.

use bevy::{ecs::query::QueryData, prelude::*};
use itertools::Itertools;

use crate::{
    content::Stat,
    engine::{view::Knowledge, *},
    features::{
        embrace::view::source_reach,
        health_bar::components::HealthBar,
        story::{progress::Progress, quests::due_to_move},
    },
};

/// Says which invariant is broken, if any. The whole game's plugins must be in the world.
pub fn audit(world: &mut World) -> Result<(), String> {
    world
        .run_system_cached(inspect)
        .map_err(|error| format!("there is no run to inspect: {error}"))?
        .map_or(Ok(()), Err)
}

#[derive(QueryData)]
struct Creature {
    entity: Entity,
    position: &'static Position,
    health: &'static Health,
    stats: &'static Stats,
    monster: Option<(&'static Monster, &'static Perceived)>,
    holding: Option<&'static Holding>,
    stamina: Option<&'static Stamina>,
    has_bar: Has<HealthBar>,
}

fn inspect(
    knowledge: Knowledge,
    progress: Progress,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    creatures: Query<Creature>,
    uids: Query<&Uid>,
) -> Option<String> {
    for creature in &creatures {
        if let Some(flaw) = creature.flaw(&knowledge, &map, &occupancy) {
            let kind = creature.monster.map_or("the player", |(it, _)| it.kind());
            return Some(format!("{kind} at {:?} {flaw}", creature.position.0));
        }
    }
    let occupied = occupancy.0.values().iter().flatten().count();
    let mut uids = uids.iter().sorted_unstable().tuple_windows();
    let me = &knowledge.me;
    first_broken([
        (occupied == creatures.count(), "a cell is held by nobody"),
        (
            uids.all(|(one, next)| one != next),
            "two things share an id",
        ),
        (
            me.pack.iter().all(|(_, item)| item.count > 0),
            "a stack in the pack is empty",
        ),
        // Quests are looked at only after an event, so whatever they can ask about must have one.
        (
            due_to_move(&progress).is_none() || knowledge.run.outcome.is_some(),
            "a quest has not kept up with its goals",
        ),
        (me.purse.0 >= 0, "the purse is in debt"),
        (me.experience.pool >= 0, "the experience pool is in debt"),
    ])
    .map(String::from)
}

impl CreatureItem<'_, '_> {
    fn flaw(
        &self,
        knowledge: &Knowledge,
        map: &Map,
        occupancy: &Occupancy,
    ) -> Option<&'static str> {
        let (at, health, is_player) = (self.position.0, self.health, self.monster.is_none());
        let is_in_pool = |holding: &Holding| {
            let well = source_reach(knowledge).and_then(|reach| reach.well);
            let pool = well
                .filter(|_| is_player)
                .unwrap_or(self.stats[Stat::Capacity]);
            (1..=pool).contains(&holding.mana)
        };
        let is_perceived = self
            .monster
            .is_some_and(|(_, it)| it.now != Perception::Unseen);
        first_broken([
            (!map.stops(at, self.stats.gait()), "is in a wall"),
            (
                occupancy.at(at) == Some(self.entity),
                "does not hold its cell",
            ),
            (
                health.current <= health.max && health.max == self.stats[Stat::Health],
                "has health that its stats do not give",
            ),
            (
                health.current > 0 || (is_player && knowledge.run.outcome.is_some()),
                "lives with no health",
            ),
            (
                self.holding.is_none_or(is_in_pool) || health.current == 0,
                "holds mana outside its pool",
            ),
            (
                self.stamina
                    .is_none_or(|it| (0..=100).contains(&it.percent())),
                "has stamina out of range",
            ),
            (
                self.has_bar == is_perceived,
                "has a health bar that does not follow perception",
            ),
        ])
    }
}

fn first_broken<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    rules
        .into_iter()
        .find_map(|(holds, flaw)| (!holds).then_some(flaw))
}
