//! The chance that an attack gets under way at all: everything between the key and the flight.

use super::{Attack, Knowledge};
use crate::{
    content::{Hindrance, Id, SpellDef, Stat},
    model::{Chance, Refusal, ensure},
    rules::{
        casting::{self, FailureNumber},
        embrace::{mana_cost, overdraw_risk},
        movement,
    },
};

impl Knowledge<'_, '_> {
    /// Of the casting roll alone.
    pub fn chance_to_cast(&self, spell: Id<SpellDef>) -> Chance {
        FailureNumber::of(
            &self.content.rules.casting,
            &self.content[spell],
            self.me.stats,
        )
        .chance_to_cast()
    }

    /// Counts the embrace, overdrawing and the casting roll, or says why it would be refused.
    pub fn chance_to_make(&self, attack: Attack) -> Result<Chance, Refusal> {
        let (content, me, here) = (&*self.content, &*self.me, self.here());
        ensure(!me.stats.is(Hindrance::Paralysed), Refusal::Paralysed)?;
        if attack == Attack::Melee {
            return Ok(movement::chance_of_true_aim(me.stats));
        }
        let action = attack.at(here, here);
        let takes_aim = self
            .ability(attack)
            .is_some_and(|it| it.shape.range().is_some());
        ensure(
            !(takes_aim && me.stats.is(Hindrance::Confused)),
            Refusal::TooConfused,
        )?;
        ensure(self.may(action), Refusal::Oathbound)?;
        ensure(self.turns_until_ready(attack) == 0, Refusal::NotReady)?;
        let draws = mana_cost(content, &self.guises, Some(me.pack), action)
            .map_or(Ok(Chance::CERTAIN), |cost| self.chance_to_draw(cost))?;
        match attack {
            Attack::Cast(spell) => {
                casting::check_caster(&content[spell], me.stats)?;
                Ok(draws.and(self.chance_to_cast(spell)))
            }
            Attack::Use(index) => {
                let item = me.pack.get(index).ok_or(Refusal::NoSuchItem)?;
                let kind = &content[item.kind];
                ensure(
                    kind.relic.is_none_or(|it| it.answers_to(&me.stats.skills)),
                    Refusal::WrongPower,
                )?;
                let reads = if kind.scroll {
                    self.can_read(item)
                } else {
                    Ok(())
                };
                reads.map(|()| draws)
            }
            _ => Ok(draws),
        }
    }

    /// The mana that there is, or would be after an embrace.
    pub fn mana_to_hand(&self) -> i32 {
        let fresh = || {
            self.reach()
                .and_then(|it| it.well)
                .unwrap_or(self.me.stats[Stat::Capacity])
        };
        self.me.holding.map_or_else(fresh, |it| it.mana)
    }

    fn chance_to_draw(&self, cost: i32) -> Result<Chance, Refusal> {
        let holds = match self.me.holding {
            Some(_) => Chance::CERTAIN,
            None => self.embrace_odds()?.of_holding(),
        };
        let risk = overdraw_risk(
            &self.content.rules.source,
            cost,
            self.mana_to_hand(),
            self.me.stats,
        );
        Ok(holds.and(risk.opposite()))
    }
}
