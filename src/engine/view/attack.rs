//! The ways in which the player can bring an ability to bear.

use super::Knowledge;
use crate::{
    content::{Ability, CastStyle, Id, SpellDef, TalentDef},
    engine::{Action, PackIndex, loaded_launcher},
    grid::Cell,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Melee,
    Shoot,
    Cast(Id<SpellDef>, CastStyle),
    Use(PackIndex),
    Talent(Id<TalentDef>),
    /// The spell that waits to be loosed.
    Stored,
}

impl Attack {
    pub fn plain(spell: Id<SpellDef>) -> Self {
        Self::Cast(spell, CastStyle::Plain)
    }

    /// The spell that it casts, in whatever style.
    pub fn spell(self) -> Option<Id<SpellDef>> {
        match self {
            Self::Cast(spell, _) => Some(spell),
            _ => None,
        }
    }

    /// The attack that an action makes, unless it is a blow or no attack at all.
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Cast(spell, _) => Self::plain(spell),
            Action::CastAs(spell, _, style) => Self::Cast(spell, style),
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
            Self::Cast(spell, style) => Action::cast(spell, aim_if_elsewhere, style),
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
            Attack::Cast(spell, style) => Some(content.weave(spell, style)),
            Attack::Talent(talent) => Some(&content[talent].ability),
            Attack::Use(index) => {
                let kind = Some(me.pack.get(index)?.kind)
                    .filter(|&kind| !self.unidentified.hides(kind))?;
                Some(&content[kind].usable.as_ref()?.ability)
            }
            Attack::Shoot => Some(
                &loaded_launcher(content, me.pack, me.equipment)
                    .ok()?
                    .0
                    .ability,
            ),
        }
    }

    /// Whether an attack aimed at a cell would reach it.
    pub fn reaches(&self, attack: Attack, cell: Cell) -> bool {
        match self.ability(attack) {
            Some(ability) => self.footprint(ability.shape, cell).area.contains(&cell),
            None => attack == Attack::Melee && self.here().steps_to(cell) == 1,
        }
    }
}
