//! Keeping on the right side of guards who object to weapons.

use crate::{
    content::Slot,
    engine::{Action, view::Knowledge},
    features::{
        awareness::view::{awareness_of, threats::threats},
        gear::view::turns_clinging,
        tolerance::view::objects_to_weapons,
    },
};

/// Its weapons stay put away for this long after it last saw such a guard.
const STAYS_SHEATHED_FOR: u64 = 40;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sheathing {
    until: u64,
}

impl Sheathing {
    pub fn is_on(self, knowledge: &Knowledge) -> bool {
        knowledge.clock.turn < self.until
    }

    /// Puts its weapons away before a guard takes offence, and draws again on anything that comes for it.
    pub fn tend(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let (me, content) = (&knowledge.me, &*knowledge.content);
        let is_hunted = || {
            threats(knowledge)
                .iter()
                .any(|it| it.foe.is_none_or(|foe| !awareness_of(foe).is_unroused()))
        };
        if self.until > 0 && is_hunted() {
            let weapon = super::gear::best_weapon(knowledge);
            self.until *= u64::from(weapon.is_some());
            return weapon.map(Action::Equip);
        }
        let contacts = knowledge.creatures.contacts();
        let is_watched = contacts
            .iter()
            .filter_map(|it| it.foe)
            .any(objects_to_weapons);
        let has_room = me.pack.load(content) + 4 < content.rules.start.pack_size;
        (is_watched && has_room && !is_hunted()).then_some(())?;
        self.until = knowledge.clock.turn + STAYS_SHEATHED_FOR;
        let is_drawn = |slot: &Slot| {
            me.equipment.slots.contains_key(slot) && turns_clinging(knowledge, *slot) == 0
        };
        [Slot::Weapon, Slot::Launcher]
            .into_iter()
            .find(is_drawn)
            .map(Action::Unequip)
    }
}
