//! The ways in which the player can bring an ability to bear, and which of them are to hand.

use super::Knowledge;
use crate::{
    content::{Ability, Id, SpellDef, TalentDef},
    grid::Cell,
    model::*,
    rules::mundane_abilities,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Melee,
    Shoot,
    Cast(Id<SpellDef>),
    Use(PackIndex),
    Talent(Id<TalentDef>),
    /// The spell that waits to be loosed.
    Stored,
}

impl Attack {
    /// The attack that an action makes, unless it is a blow or no attack at all.
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Cast(spell, _) => Self::Cast(spell),
            Action::Use(index, _) => Self::Use(index),
            Action::UseTalent(talent, _) => Self::Talent(talent),
            Action::Shoot(_) => Self::Shoot,
            Action::Loose(_) => Self::Stored,
            _ => return None,
        })
    }

    /// The action that makes this attack from `here`.
    pub fn at(self, here: Cell, aim: Cell) -> Action {
        let aim_if_elsewhere = Some(aim).filter(|&aim| aim != here);
        match self {
            Self::Melee => here.direction_to(aim).map_or(Action::Wait, Action::Attack),
            Self::Shoot => Action::Shoot(aim),
            Self::Stored => Action::Loose(aim),
            Self::Cast(spell) => Action::Cast(spell, aim_if_elsewhere),
            Self::Use(index) => Action::Use(index, aim_if_elsewhere),
            Self::Talent(talent) => Action::UseTalent(talent, aim_if_elsewhere),
        }
    }
}

impl Knowledge<'_, '_> {
    /// `None` for melee, and for what the character cannot do.
    pub fn ability(&self, attack: Attack) -> Option<&Ability> {
        let (content, me) = (&*self.content, &*self.me);
        match attack {
            Attack::Melee => None,
            Attack::Stored => Some(&content[me.library.stored?].ability),
            Attack::Cast(spell) => Some(&content[spell].ability),
            Attack::Talent(talent) => Some(&content[talent].ability),
            Attack::Use(index) => {
                let kind =
                    Some(me.pack.get(index)?.kind).filter(|&kind| !self.guises.hides(kind))?;
                Some(&content[kind].usable.as_ref()?.ability)
            }
            Attack::Shoot => Some(
                &mundane_abilities::loaded_launcher(content, me.pack, me.equipment)
                    .ok()?
                    .0
                    .ability,
            ),
        }
    }

    /// Every talent, and every device in the pack.
    pub fn talents_and_devices(&self) -> Vec<Attack> {
        let (content, me) = (&*self.content, &*self.me);
        let is_device = |item: Item| {
            content[item.kind]
                .usable
                .as_ref()
                .is_some_and(|usable| usable.recharge > 0)
                && !self.guises.hides(item.kind)
        };
        let devices = me
            .pack
            .iter()
            .filter(|&(_, item)| is_device(item))
            .map(|(index, _)| Attack::Use(index));
        mundane_abilities::talents(content, me.character, me.statuses)
            .map(Attack::Talent)
            .chain(me.library.stored.map(|_| Attack::Stored))
            .chain(devices)
            .collect()
    }

    pub fn turns_until_ready(&self, attack: Attack) -> u64 {
        let cooling = match attack {
            Attack::Talent(talent) => Some(Cooling::Talent(talent)),
            Attack::Use(index) => self
                .me
                .pack
                .get(index)
                .map(|item| Cooling::Device(item.kind)),
            _ => None,
        };
        cooling.map_or(0, |cooling| {
            self.me.cooldowns.turns_left(cooling, &self.clock)
        })
    }

    /// The launcher if it is loaded, or else something that can be thrown and picked up again.
    pub fn ranged_attack(&self) -> Result<Attack, Refusal> {
        let (content, me) = (&*self.content, &*self.me);
        let is_throwable = |item: Item| {
            let kind = &content[item.kind];
            kind.usable.is_some() && kind.survives > 0 && !self.guises.hides(item.kind)
        };
        mundane_abilities::loaded_launcher(content, me.pack, me.equipment)
            .map(|_| Attack::Shoot)
            .or_else(|refusal| {
                let thrown = me.pack.iter().find(|&(_, item)| is_throwable(item));
                thrown.map(|(index, _)| Attack::Use(index)).ok_or(refusal)
            })
    }

    /// The stack that an attack uses one of.
    pub fn missiles_for(&self, attack: Attack) -> Option<Item> {
        let me = &*self.me;
        me.pack.get(match attack {
            Attack::Use(index) => index,
            Attack::Shoot => {
                mundane_abilities::loaded_launcher(&self.content, me.pack, me.equipment)
                    .ok()?
                    .1
            }
            _ => return None,
        })
    }

    /// Whether an attack aimed at a cell would reach it.
    pub fn reaches(&self, attack: Attack, cell: Cell) -> bool {
        match self.ability(attack) {
            Some(ability) => self.footprint(ability.shape, cell).area.contains(&cell),
            None => attack == Attack::Melee && self.here().steps_to(cell) == 1,
        }
    }
}
