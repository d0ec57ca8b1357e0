//! What a companion does: heals, fights as it is bidden, and keeps up.

use super::Tactician;
use crate::{
    content::Hindrance,
    engine::{Action, Danger, Duty},
    grid::{Cell, path_to_nearest},
};

/// A companion with nothing to do comes this close.
const AT_HEEL: i32 = 2;

impl Tactician<'_, '_, '_, '_> {
    /// With no foe to fight, the tactician's foe is the player, whom nothing is aimed against.
    pub(super) fn serve(&mut self, duty: Duty, player_at: Cell) -> Option<Action> {
        if self.me.stats.is(Hindrance::Confused) {
            return self.wander();
        }
        if let Some(step) = self.get_clear() {
            return Some(step);
        }
        if !self.foe.is_friendly() {
            return match duty {
                Duty::Hold => self.use_magic().or_else(|| self.strike()),
                _ => self.engage(),
            };
        }
        if self.has_work() {
            return self.use_magic();
        }
        if self.me.holding.is_some() {
            return Some(Action::Release);
        }
        let is_close =
            self.at.steps_to(player_at) <= AT_HEEL && self.around.sight.in_view.has(self.at);
        (duty != Duty::Hold && !is_close)
            .then(|| self.approach(player_at))
            .flatten()
    }

    /// Whether a companion keeps off a cell. While it is hale it braves a cloud to fight a foe that
    /// gives one off, or one that it was bidden to.
    pub(super) fn shuns(&self, cell: Cell) -> bool {
        let Some(ally) = self.me.ally else {
            return false;
        };
        let content = &*self.around.content;
        let must_brave = || {
            let fumes = self
                .foe
                .monster
                .is_some_and(|(it, _)| content[it.0].cloud.is_some());
            (fumes || matches!(ally.duty, Duty::Attack(_)))
                && !self.me.health.is_below(self.rules.hurt_below)
        };
        let cloud = self.clouds.get(&cell).copied().filter(|_| !must_brave());
        Danger::of(content, self.map.tile(cell), cloud, self.me.stats).is_some()
    }

    /// The first step of the shortest way out of whatever hurts it.
    fn get_clear(&self) -> Option<Action> {
        (self.shuns(self.at) && self.can_walk()).then_some(())?;
        let (map, gait) = (self.map, self.me.stats.gait());
        // Only more of what it is already in is worth wading through.
        let is_open = |cell| {
            (map.admits(cell, gait) || map.tile(cell) == map.tile(self.at))
                && self.occupancy.at(cell).is_none()
        };
        let way_out = path_to_nearest(map.area(), self.at, is_open, |cell| !self.shuns(cell))?;
        self.at.direction_to(*way_out.first()?).map(Action::Move)
    }
}
