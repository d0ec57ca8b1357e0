//! Which mechanics matter just now.

use super::Knowledge;
use crate::{
    content::{ItemDef, Occasion, Sense, Stairs},
    model::FloorId,
};

const BADLY_HURT_BELOW: i32 = 40;

impl Knowledge<'_, '_> {
    pub fn calls_for(&self, occasion: Occasion) -> bool {
        let (me, content) = (&*self.me, &*self.content);
        let foes = || {
            self.contacts()
                .into_iter()
                .filter_map(|contact| contact.foe)
        };
        let odds = || self.embrace_odds().ok().filter(|_| me.holding.is_none());
        let carries = |is_it: &dyn Fn(&ItemDef, bool) -> bool| {
            me.pack
                .iter()
                .any(|(_, item)| is_it(&content[item.kind], self.guises.hides(item.kind)))
        };
        let is_below = matches!(self.run.floor, FloorId::Dungeon(_));
        match occasion {
            Occasion::BadlyHurt => me.health.is_below(BADLY_HURT_BELOW),
            Occasion::BurnoutPossible => odds().is_some_and(|it| it.of_burnout().is_possible()),
            Occasion::Shielded => me.shielded.is_some(),
            Occasion::Ghost => foes().any(|foe| foe.ghost.is_some()),
            Occasion::Foe => is_below && !self.threats().is_empty(),
            Occasion::FoeForAChanneler => {
                self.calls_for(Occasion::Foe)
                    && self.reach().is_some()
                    && !me.stats.spells.is_empty()
            }
            Occasion::Sleeper => is_below && foes().any(|foe| foe.awareness.is_asleep()),
            Occasion::EmbraceUncertain => odds().is_some_and(|it| !it.of_holding().is_certain()),
            Occasion::Holding => me.holding.is_some() && self.threats().is_empty(),
            Occasion::Heard => self.contacts().iter().any(|it| it.sense == Sense::Hearing),
            Occasion::NoMagic => self.reach().is_some() && self.is_no_magic(self.here()),
            Occasion::UnreadBook => carries(&|kind, is_unknown| is_unknown && kind.book.is_some()),
            Occasion::UnknownRelic => {
                carries(&|kind, is_unknown| is_unknown && kind.relic.is_some())
            }
            Occasion::SpareGear => {
                is_below && carries(&|kind, is_unknown| !is_unknown && kind.slot.is_some())
            }
            Occasion::Companion => !self.companions().is_empty(),
            Occasion::Dungeon => is_below,
            Occasion::Stairs => {
                is_below
                    && self
                        .map
                        .tiles()
                        .any(|(_, tile)| content[tile].leads(Stairs::Down))
            }
            Occasion::Town => self.run.floor == FloorId::Town,
        }
    }
}
