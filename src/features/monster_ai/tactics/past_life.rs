//! What a ghost does because its owner did.

use super::Tactician;
use crate::{
    content::{FirstMove, Id, Life, Manner, PowerKind, SpellDef, TalentDef},
    engine::Action,
    features::{
        abilities::components::Cooling,
        awareness::components::Awareness,
        forms::rules::{Footing, is_armed_for},
        ghosts::habits::{recalled_potency, recalls},
    },
    grid::Cell,
};

impl Tactician<'_, '_, '_, '_> {
    fn life(&self) -> Option<&Life> {
        self.me.ghost.map(|it| &it.bones.life)
    }

    /// Its owner's usual first move, until it has made one.
    pub(super) fn open_as_in_life(&mut self) -> Option<Action> {
        match self
            .me
            .ghost
            .filter(|it| !it.has_opened)?
            .bones
            .life
            .opening?
        {
            FirstMove::Strike => self.strike().or_else(|| self.close_in()),
            FirstMove::Shoot => self
                .powers(|kind, _| kind == PowerKind::Missile)
                .first()
                .map(|it| it.action),
            FirstMove::Talent(talent) => self.talent(talent),
            FirstMove::Cast(spell) => {
                let cast = self.weaves().into_iter().find(|it| {
                    it.worth > 0 && it.action.casting().is_some_and(|it| it.0 == spell)
                })?;
                match self.me.holding {
                    Some(_) => Some(cast.action),
                    None => self.dares_embrace().then_some(Action::Embrace),
                }
            }
        }
    }

    pub(super) fn use_talent(&self) -> Option<Action> {
        self.life()?.talents.iter().find_map(|&it| self.talent(it))
    }

    fn talent(&self, id: Id<TalentDef>) -> Option<Action> {
        let (content, me) = (&*self.around.content, self.me);
        let is_ready = me
            .cooldowns
            .is_none_or(|it| it.turns_left(Cooling::Talent(id), &self.clock) == 0);
        (is_ready
            && recalls(content, me.ghost?, &content[id])
            && self.has_opening_for(&content[id]))
        .then_some(())?;
        let (aim, worth) =
            self.appraise(&content[id].ability, recalled_potency(content, me.stats))?;
        (worth > 0).then_some(Action::UseTalent(id, Some(aim)))
    }

    /// It glows, and whomever it fights knows that it is there.
    fn has_opening_for(&self, talent: &TalentDef) -> bool {
        let is_foe =
            |cell: &Cell| self.occupancy.at(*cell).is_some() && self.friend_at(*cell).is_none();
        let foes: Vec<_> = self
            .at
            .neighbours()
            .filter(is_foe)
            .map(|it| (it, Awareness::hunting(self.at)))
            .collect();
        let footing = Footing {
            here: self.at,
            is_lit: true,
            is_wall: &|it| self.map.is_solid(it),
            foes: &foes,
        };
        is_armed_for(talent, self.me.stats)
            && talent
                .needs
                .iter()
                .all(|&it| footing.has(it, Some(self.foe_at)))
    }

    /// What is added to a useful spell's worth for its place among its owner's favourites.
    pub(super) fn fondness_for(&self, spell: Id<SpellDef>) -> i32 {
        let place = self
            .life()
            .and_then(|it| it.favourites.iter().position(|&it| it == spell));
        self.rules.pressing
            * place.map_or(0, |place| Life::MAX_FAVOURITES.saturating_sub(place) as i32)
    }

    /// Such a ghost casts whenever it can, as a player would.
    pub(super) fn was_a_caster(&self) -> bool {
        self.life().is_some_and(|it| it.manner == Manner::Caster)
    }

    /// The percent of its wounding spells that it draws deep.
    pub(super) fn daring(&self) -> i32 {
        self.life()
            .and_then(|it| it.daring)
            .map_or(self.around.content.rules.drawing.foes_dare, i32::from)
    }
}
