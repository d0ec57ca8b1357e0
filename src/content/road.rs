//! Which region holds a depth. Where the way down divides, that depends on the run.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Condition, Definitions, Fault, Id, QuestDef, RegionDef, Scenery, TownDef};

/// The branches that a run has taken. Everywhere else it follows the main road.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Road(pub Vec<Id<RegionDef>>);

/// A depth on some road.
#[derive(Clone, Copy, Debug)]
pub struct RoadDepth<'a> {
    pub road: &'a Road,
    pub depth: i32,
}

impl Road {
    pub const MAIN: &'static Self = &Self(Vec::new());

    pub fn at(&self, depth: i32) -> RoadDepth<'_> {
        RoadDepth { road: self, depth }
    }
}

impl RoadDepth<'_> {
    /// No deeper than the bottom.
    pub fn deeper(self, floors: i32, content: &Definitions) -> Self {
        self.road
            .at(self.depth.saturating_add(floors).min(content.last_depth()))
    }
}

impl Definitions {
    /// The deepest floor.
    pub fn last_depth(&self) -> i32 {
        self.regions
            .values()
            .map(|region| region.last_depth)
            .max()
            .unwrap_or(1)
    }

    /// The first floor of the regions that hold `depth`.
    pub fn head_of_region(&self, depth: i32) -> i32 {
        let ends = self.regions.values().map(|region| region.last_depth);
        1 + ends
            .filter(|&end| end < depth.min(self.last_depth()))
            .max()
            .unwrap_or(0)
    }

    pub fn depths_of(&self, region: &RegionDef) -> RangeInclusive<i32> {
        self.head_of_region(region.last_depth)..=region.last_depth
    }

    /// The regions that a run may find at `depth`, with the main road's first.
    pub fn regions_at(&self, depth: i32) -> Vec<(Id<RegionDef>, &RegionDef)> {
        let mut found = Vec::from_iter(self.holders_of(depth));
        found.sort_by_key(|it| it.1.beside.is_some());
        found
    }

    /// Depths past the end are the deepest region's.
    fn holders_of(&self, depth: i32) -> impl Iterator<Item = (Id<RegionDef>, &RegionDef)> {
        let (ends, depth) = (
            self.regions.values().map(|it| it.last_depth),
            depth.min(self.last_depth()),
        );
        let end = ends.filter(|&end| end >= depth).min();
        let is_replaced = |id| self.regions.values().any(|it| it.instead_of == Some(id));
        self.regions
            .iter()
            .filter(move |&(id, it)| Some(it.last_depth) == end && !is_replaced(id))
    }

    fn locate(&self, at: RoadDepth) -> (Id<RegionDef>, &RegionDef) {
        let is_untaken =
            |&(id, it): &(_, &RegionDef)| (!at.road.0.contains(&id), it.beside.is_some());
        (self.holders_of(at.depth).min_by_key(is_untaken))
            .expect("loading checks that there is a region")
    }

    pub fn region_id_at(&self, at: RoadDepth) -> Id<RegionDef> {
        self.locate(at).0
    }

    pub fn region_at(&self, at: RoadDepth) -> &RegionDef {
        self.locate(at).1
    }

    /// The regions that lead down to a depth, from the top.
    pub fn regions_down_to(&self, at: RoadDepth) -> Vec<Id<RegionDef>> {
        let mut regions =
            Vec::from_iter((1..=at.depth).map(|depth| self.region_id_at(at.road.at(depth))));
        regions.dedup();
        regions
    }

    /// A warning for each quest to slay something that lives only in a region which has been replaced.
    pub fn quests_out_of_reach(&self) -> Vec<Fault> {
        let replaced = |goal: &Condition| {
            let Condition::Slain(kind) = *goal else {
                return None;
            };
            let home = self.monsters.get(kind)?.found.region?;
            self.regions
                .values()
                .any(|it| it.instead_of == Some(home))
                .then_some((kind, home))
        };
        let warning = |(id, quest): (_, &QuestDef)| {
            let (kind, home) = quest.goals.iter().find_map(|goal| match goal {
                Condition::Any(ways) => ways.iter().map(replaced).reduce(Option::and)?,
                _ => replaced(goal),
            })?;
            Some(Fault::new(
                "data/quests.ron",
                format!(
                    "{id} cannot be finished, since {kind:?} lives only in {home:?}, which is replaced; change its goals or remove it"
                ),
            ))
        };
        self.quests.iter().filter_map(warning).collect()
    }

    /// The town is at depth 0.
    pub fn scenery_at(&self, at: RoadDepth) -> Scenery<'_> {
        if at.depth <= 0 {
            let TownDef {
                ref name,
                floor,
                wall_colour,
                floor_colour,
                daylight,
                ..
            } = self.town;
            return Scenery {
                name,
                floor,
                wall_colour,
                floor_colour,
                daylight,
            };
        }
        self.region_at(at).scenery_at(at.depth)
    }
}
