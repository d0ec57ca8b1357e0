//! A way that the bot has found, and keeps to, so that it need not search the map at every step.

use crate::{
    content::Stairs,
    engine::{Action, KnownItem, view::Knowledge},
    features::portals::view::portal_underfoot,
    grid::Cell,
    play::{
        activity::{is_worth_a_visit, lying_about, path_to_explore},
        paths::{is_stairs, path, path_to_stairs, step_onto},
    },
};

/// It thinks again after this many steps.
const LONGEST: usize = 30;

#[derive(Debug, Default)]
pub struct Walk {
    /// The cells still to enter, last first.
    ahead: Vec<Cell>,
    /// Where it is going, if that is to explore.
    to_explore: Option<Cell>,
    known_items: usize,
}

impl Walk {
    /// The next step, unless something has happened that might make another way better.
    pub fn go_on(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let (map, here) = (&knowledge.floor.map, knowledge.here());
        self.ahead.pop_if(|next| *next == here);
        let next = *self.ahead.last()?;
        let is_in_the_way = |cell| self.ahead.contains(cell);
        let is_still_good = here.steps_to(next) == 1
            && knowledge.floor.is_passable(next)
            && map.items.len() == self.known_items
            && !map.creatures.iter().chain(&map.clouds).any(is_in_the_way)
            && self.to_explore.is_none_or(|goal| {
                is_worth_a_visit(knowledge, &[], goal) || map.items_at(goal).next().is_some()
            });
        let step = is_still_good.then(|| step_onto(knowledge, next)).flatten();
        if step.is_none() {
            self.ahead.clear();
        }
        step
    }

    /// Picks up what is underfoot, or sets out for the nearest loot or edge of the known map.
    pub fn explore(&mut self, knowledge: &Knowledge) -> Option<Action> {
        // Unlike exploring, it picks up by hand, and takes on any faction's claim.
        let fits = |it: &&KnownItem| knowledge.me.pack.has_room_for(it.item, &knowledge.content);
        let loot: Vec<_> = lying_about(knowledge)
            .filter(fits)
            .map(|it| it.cell)
            .collect();
        if loot.contains(&knowledge.here()) {
            return Some(Action::PickUp);
        }
        let path = path_to_explore(knowledge, &loot)?;
        let goal = path.last().copied();
        self.set_out(knowledge, path, goal)
    }

    /// Takes the stairs, or sets out for them.
    pub fn take_stairs(&mut self, knowledge: &Knowledge, way: Stairs) -> Option<Action> {
        if !is_stairs(knowledge, knowledge.here(), way) {
            return self.set_out(knowledge, path_to_stairs(knowledge, way)?, None);
        }
        Some(match way {
            _ if portal_underfoot(knowledge).is_some() => Action::EnterGateway,
            Stairs::Up => Action::Ascend,
            Stairs::Down => Action::Descend,
        })
    }

    /// Steps through a portal, or sets out for it.
    pub fn step_through(&mut self, knowledge: &Knowledge, portal: Cell) -> Option<Action> {
        if portal == knowledge.here() {
            return Some(Action::EnterGateway);
        }
        self.set_out(knowledge, path(knowledge, |cell| cell == portal)?, None)
    }

    fn set_out(
        &mut self,
        knowledge: &Knowledge,
        mut ahead: Vec<Cell>,
        to_explore: Option<Cell>,
    ) -> Option<Action> {
        let step = step_onto(knowledge, *ahead.first()?)?;
        ahead.truncate(LONGEST);
        ahead.reverse();
        *self = Self {
            ahead,
            to_explore,
            known_items: knowledge.floor.map.items.len(),
        };
        Some(step)
    }
}
