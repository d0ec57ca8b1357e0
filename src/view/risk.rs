//! Whether a step or a wait is harmful, as far as the character knows.

use super::{Foe, Knowledge};
use crate::{
    content::{Hindrance, Line},
    grid::{Cell, path_to_nearest},
    model::{Action, Stats},
    rules::{
        danger::Danger,
        doors::{self, Entry},
    },
};

/// A closed room of no more than this many cells is taken for a cage.
const LARGEST_CAGE: usize = 40;
/// So is nothing whose door is farther than this from its prisoner.
const CAGE_REACH: i32 = 8;

/// Why nothing should take an action for the player without asking.
#[derive(Clone, Copy)]
pub enum Risk<'a> {
    Stays,
    Enters(Danger),
    /// It is more of what the character is in, and not the shortest way out.
    GoesDeeper,
    /// A companion is where it hurts.
    CompanionStays,
    /// It would change places, and so put this companion where the character is.
    Swaps(Foe<'a>, Danger),
    /// The confused may step anywhere.
    Staggers,
    BashesDoor,
    OpensCage,
}

impl Risk<'_> {
    /// What to say on stopping for it.
    pub fn line(self) -> Line {
        match self {
            Self::Stays => Line::UnsafeToStay,
            Self::Enters(_) | Self::GoesDeeper => Line::UnsafeToEnter,
            Self::CompanionStays => Line::CompanionUnsafe,
            Self::Swaps(..) => Line::UnsafeToSwap,
            Self::Staggers => Line::TooConfused,
            Self::BashesDoor => Line::DoorNeedsBashing,
            Self::OpensCage => Line::DoorHoldsCreature,
        }
    }
}

impl Knowledge<'_, '_> {
    /// What a cell is known to hold for a creature with these stats.
    pub fn danger_to(&self, creature: &Stats, cell: Cell) -> Option<Danger> {
        let cloud = self.clouds().find(|&(at, _)| at == cell).map(|(_, it)| it);
        Danger::of(&self.content, self.map.tile(cell), cloud, creature)
    }

    pub fn danger_at(&self, cell: Cell) -> Option<Danger> {
        self.danger_to(self.me.stats, cell)
    }

    /// The worst that is known to come of a step or a wait. A blow is no step.
    pub fn risk_of(&self, action: Action) -> Option<Risk<'_>> {
        let here = self.here();
        let to = match action {
            Action::Wait | Action::Release => return self.risk_of_staying(),
            Action::Move(way) => here + way,
            _ => return None,
        };

        let staggers = self.me.stats.is(Hindrance::Confused);
        let risk = self
            .risk_of_entering(to)
            .or_else(|| self.risk_of_swapping_with(to))
            .or(staggers.then_some(Risk::Staggers))
            .or_else(|| self.risk_of_door(to))?;
        self.contact_at(to)
            .is_none_or(|it| it.is_friend())
            .then_some(risk)
    }

    fn risk_of_staying(&self) -> Option<Risk<'_>> {
        let is_harmed = |it: &Foe| self.danger_to(&self.believed(*it), it.cell).is_some();
        (self.danger_at(self.here()).map(|_| Risk::Stays)).or_else(|| {
            self.companions()
                .iter()
                .any(is_harmed)
                .then_some(Risk::CompanionStays)
        })
    }

    fn risk_of_entering(&self, cell: Cell) -> Option<Risk<'_>> {
        let (here, danger) = (self.here(), self.danger_at(cell)?);
        let is_more_of_it = match (self.danger_at(here), danger) {
            (Some(Danger::Ground(now)), Danger::Ground(next)) => now == next,
            (Some(Danger::Cloud(now)), Danger::Cloud(next)) => now.kind == next.kind,
            _ => false,
        };
        if !is_more_of_it {
            return Some(Risk::Enters(danger));
        }
        let is_open = |cell| self.terrain(cell).is_some_and(|it| !it.solid);
        let way_out = |from| {
            path_to_nearest(self.map.area(), from, is_open, |it| {
                self.danger_at(it).is_none()
            })
        };
        (way_out(cell).map(|it| it.len()) >= way_out(here).map(|it| it.len()))
            .then_some(Risk::GoesDeeper)
    }

    pub fn risk_of_swapping_with(&self, cell: Cell) -> Option<Risk<'_>> {
        let friend = self.companions().into_iter().find(|it| it.cell == cell)?;
        Some(Risk::Swaps(
            friend,
            self.danger_to(&self.believed(friend), self.here())?,
        ))
    }

    pub fn risk_of_door(&self, cell: Cell) -> Option<Risk<'_>> {
        let rules = &self.content.rules.doors;
        let (entry, _) = doors::best_entry(rules, self.terrain(cell)?, self.me.stats, true)?;
        let is_caged = |&creature: &Cell| self.is_caged_behind(creature, cell);
        match entry {
            Entry::Bash => Some(Risk::BashesDoor),
            _ => self
                .map
                .creatures
                .iter()
                .any(is_caged)
                .then_some(Risk::OpensCage),
        }
    }

    /// It goes by where a creature was last seen, so that a walk does not change its mind at each corner.
    fn is_caged_behind(&self, creature: Cell, door: Cell) -> bool {
        if creature.steps_to(door) > CAGE_REACH {
            return false;
        }
        let (mut inside, mut next) = (vec![creature], 0);
        while let Some(&cell) = inside.get(next).filter(|_| inside.len() <= LARGEST_CAGE) {
            for near in cell.neighbours() {
                if self.terrain(near).is_some_and(|it| !it.solid) && !inside.contains(&near) {
                    inside.push(near);
                }
            }
            next += 1;
        }
        inside.len() <= LARGEST_CAGE
            && !inside.contains(&self.here())
            && inside.iter().any(|cell| cell.steps_to(door) == 1)
    }
}
