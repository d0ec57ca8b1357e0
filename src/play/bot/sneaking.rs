//! Playing as a sneak: keeping dark, and leaving alone whatever has not noticed it.

use crate::{
    content::Trait,
    engine::{
        Action,
        view::{Attack, Contact, Foe, Knowledge},
    },
    features::{awareness::view::awareness_of, examine::view::forecasts::forecast},
};

/// It keeps its light covered for this long after it last knew of a foe, whom the dark may now hide.
const STAYS_DARK_FOR: u64 = 12;
/// It creeps up on a sleeper only if one blow has this chance of killing.
const LIKELY_TO_KILL: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sneak {
    dark_until: u64,
}

impl Sneak {
    /// Covers its light near foes who have not noticed it, and uncovers it to fight or to see the way.
    pub fn tend_light(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let (equipment, turn) = (knowledge.me.equipment, knowledge.clock.turn);
        equipment
            .definitions(&knowledge.content)
            .find(|it| it.light.is_some())?;
        let contacts = knowledge.creatures.contacts();
        let foes = || {
            contacts
                .iter()
                .filter(|it| knowledge.is_in_view(it))
                .filter_map(|it| it.foe)
                .filter(|it| !it.known.is(Trait::Inert))
        };
        if contacts.iter().any(|it| it.is_attacking)
            || foes().any(|it| !awareness_of(it).is_unroused())
        {
            self.dark_until = 0;
        } else if foes().next().is_some() {
            self.dark_until = turn + STAYS_DARK_FOR;
        }
        let is_beset = contacts
            .iter()
            .any(|it| it.cell.steps_to(knowledge.here()) == 1);
        (equipment.light_covered != (turn < self.dark_until) && !is_beset)
            .then_some(Action::ToggleLight)
    }
}

/// Whether a sneak fights it: it has found them or is about to, cannot be left behind, or would die in its sleep.
pub fn is_worth_a_fight(knowledge: &Knowledge, contact: &Contact) -> bool {
    let dies_quietly = |foe: Foe| {
        awareness_of(foe).is_asleep()
            && forecast(knowledge, Attack::Melee, foe).is_some_and(|it| it.kills >= LIKELY_TO_KILL)
    };
    // What it can only hear in the dark may well be asleep.
    contact.foe.map_or(contact.is_attacking, |foe| {
        !awareness_of(foe).is_unroused()
            || (contact.cell.steps_to(knowledge.here()) == 1 && !awareness_of(foe).is_asleep())
            || knowledge.content.is_boss(foe.id)
            || dies_quietly(foe)
    })
}
