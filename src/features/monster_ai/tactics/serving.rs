//! What a companion does: heals, fights as it is bidden, and keeps up.

use super::Tactician;
use crate::{
    content::Hindrance,
    engine::{Action, Duty},
    grid::Cell,
};

/// A companion with nothing to do comes this close.
const AT_HEEL: i32 = 2;

impl Tactician<'_, '_, '_, '_> {
    /// With no foe to fight, the tactician's foe is the player, whom nothing is aimed against.
    pub(super) fn serve(&mut self, duty: Duty, player_at: Cell) -> Option<Action> {
        if self.me.stats.is(Hindrance::Confused) {
            return self.wander();
        }
        // While it is hale it braves a cloud to fight a foe that gives one off, or one that it was bidden to.
        let fumes = self
            .foe
            .monster
            .is_some_and(|(it, _)| self.around.content[it.0].cloud.is_some());
        self.is_braving = (fumes || matches!(duty, Duty::Attack(_))) && self.is_hale();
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
}
