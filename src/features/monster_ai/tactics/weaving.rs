//! What an enemy channeler does beyond plain casting: drawing deep, laying wards, linking, and keeping a captive.

use rand::seq::IndexedRandom;

use super::{CreatureItem, Tactician};
use crate::{
    content::{CastStyle, Effect, Id, SpellDef, Trait},
    engine::{Action, Chance, HeldBy},
    features::{
        awareness::components::Awareness,
        casting::spells::styled_potency,
        circles::rules::{LARGEST_CIRCLE, can_join, is_steady},
        wards::rules::is_in_reach,
    },
    grid::{Cell, cells_between},
};

/// A ward is laid this many steps along the way by which its foe would come.
const WARD_AHEAD: usize = 2;

impl Tactician<'_, '_, '_, '_> {
    /// Whatever it began to gather while stunned would come apart at once. A companion has no need to gather.
    pub(super) fn can_gather(&self) -> bool {
        self.me.ally.is_some() || is_steady(self.me.stats)
    }

    /// Now and then a foe draws deep on an attack, and to the limit once it is hurt. Only the desperate risk burnout.
    pub(super) fn deepen(&mut self, cast: Action) -> Action {
        let (content, me) = (&*self.around.content, self.me);
        let Action::Cast(spell, _) = cast else {
            return cast;
        };
        let can_afford = me.health.is_below(self.rules.desperate_below)
            || !me.strain.is_some_and(|it| it.is_at_the_edge());
        let is_tempted = me.ally.is_none()
            && self.can_gather()
            && content[spell].ability.does_damage()
            && can_afford;
        if !is_tempted || !Chance::percent(self.daring()).roll(self.rng) {
            return cast;
        }
        let style = if self.is_hale() {
            CastStyle::Deep
        } else {
            CastStyle::ToTheLimit
        };
        let appraisal = self.appraise(
            content.weave(spell, style),
            styled_potency(content, spell, me.stats, style),
        );
        appraisal
            .filter(|it| it.1 > 0)
            .map_or(cast, |(aim, _)| Action::cast(spell, Some(aim), style))
    }

    /// It keeps one ward at a time, between itself and where it takes its foe to be.
    pub(super) fn lay_ward(&mut self, towards: Cell) -> Option<Action> {
        let (content, me, map) = (&*self.around.content, self.me, self.map);
        (me.stats.has(Trait::LaysWards)
            && me.ally.is_none()
            && self.wards.iter().all(|it| it.1.weaver != *me.uid))
        .then_some(())?;
        (self.at.steps_to(towards) as usize > WARD_AHEAD
            && Chance::percent(content.rules.wards.foes_lay).roll(self.rng))
        .then_some(())?;
        let cell = cells_between(self.at, towards, |it| map.is_solid(it)).nth(WARD_AHEAD - 1)?;
        let is_fit = |&spell: &Id<SpellDef>| {
            let ward = content.weave(spell, CastStyle::Ward);
            ward.effects.iter().any(|it| {
                matches!(it, Effect::Damage { .. } | Effect::Inflict { .. })
                    && it.can_be_unwelcome(content)
            }) && is_in_reach(map, ward, self.at, cell)
        };
        let spells: Vec<_> = self.affordable().filter(is_fit).collect();
        (self.occupancy.at(cell).is_none() && (me.holding.is_some() || self.dares_embrace()))
            .then_some(())?;
        spells
            .choose(self.rng)
            .map(|&spell| Action::CastAs(spell, Some(cell), CastStyle::Ward))
    }

    /// Leads whoever is free to join, once its foe is near. It does not start a second circle beside a first.
    pub(super) fn link(&self) -> Option<Action> {
        let (me, reach) = (self.me, self.around.content.rules.circles.reach);
        (me.stats.has(Trait::Links)
            && me.ally.is_none()
            && is_steady(me.stats)
            && self.at.is_within(reach, self.foe_at))
        .then_some(())?;
        (me.leading
            .is_none_or(|it| it.members.len() + 1 < LARGEST_CIRCLE)
            && (me.holding.is_some() || self.dares_embrace()))
        .then_some(())?;
        let near: Vec<_> = self
            .at
            .disc(reach)
            .filter(|&it| it != self.at)
            .filter_map(|cell| Some((cell, self.friend_at(cell)?)))
            .filter(|(cell, it)| {
                it.stats.has(Trait::Links) && self.map.has_line_of_sight(self.at, *cell, reach)
            })
            .collect();
        let is_free = |(cell, it): &(Cell, CreatureItem)| {
            !it.is_linked
                && it.gathering.is_none()
                && matches!(it.monster, Some((_, Awareness::Hunting { .. })))
                && can_join(it.stats, self.around.source.odds(it.entity, *cell))
        };
        (near.iter().all(|it| it.1.leading.is_none()) && near.iter().any(is_free))
            .then_some(Action::Link)
    }

    /// The hold that it has on its foe, or that one whom it escorts has.
    pub(super) fn hold_on_foe(&self) -> Option<HeldBy> {
        let hold = *self.foe.held_by?;
        let holder = self
            .around
            .creatures
            .iter()
            .find(|it| *it.uid == hold.holder)?
            .monster?;
        self.around
            .content
            .goes_with(self.me.monster?.0.0, holder.0.0)
            .then_some(hold)
    }
}
