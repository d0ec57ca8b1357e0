//! A faction's store of objects of power, to be earned by rank or robbed.

use bevy::prelude::*;

use super::Townsfolk;
use crate::{
    content::{FactionDef, Id, ItemDef},
    engine::{Item, Journal, Library, Refusal, Request, Unidentified, edit, ensure, hand_over},
};

impl Townsfolk<'_, '_> {
    /// How many objects the player's rank has earned, less those that they have had.
    pub fn cache_credit(&self, faction: Id<FactionDef>) -> usize {
        let me = &*self.progress.me;
        let rank = me
            .membership
            .filter(|it| it.faction == faction)
            .map_or(0, |it| it.rank);
        rank.saturating_sub(
            1 + me
                .library
                .from_cache
                .values()
                .filter(|&&earned| earned)
                .count(),
        )
    }

    pub(super) fn cache_offers(&self, faction: Id<FactionDef>) -> impl Iterator<Item = Request> {
        let request = if self.cache_credit(faction) > 0 {
            Request::TakeFromCache
        } else {
            Request::RobCache
        };
        self.left_in_cache(faction).map(request)
    }

    fn left_in_cache(&self, faction: Id<FactionDef>) -> impl Iterator<Item = Id<ItemDef>> {
        self.progress.content[faction]
            .cache
            .iter()
            .copied()
            .filter(|it| !self.progress.me.library.from_cache.contains_key(it))
    }

    pub(super) fn check_cache(
        &self,
        faction: Id<FactionDef>,
        kind: Id<ItemDef>,
        is_earned: bool,
    ) -> Result<(), Refusal> {
        ensure(
            self.left_in_cache(faction).any(|it| it == kind),
            Refusal::NoSuchItem,
        )?;
        match is_earned {
            true => self
                .check_standing_with(faction)
                .and(ensure(self.cache_credit(faction) > 0, Refusal::NotEarned)),
            false => ensure(
                !self.progress.me.journal.outlawed_by.contains(&faction),
                Refusal::Outlawed,
            ),
        }
    }
}

/// Nobody claims it back: it is a gift, or it is not known to be gone.
pub(super) fn hand_out(world: &mut World, player: Entity, kind: Id<ItemDef>, is_earned: bool) {
    edit(world, player, |library: &mut Library| {
        library.from_cache.insert(kind, is_earned)
    });
    edit(world, player, |journal: &mut Journal| {
        *journal.entitled_to.entry(kind).or_default() += 1
    });
    world.resource_mut::<Unidentified>().reveal(kind);
    hand_over(world, player, Item::one(kind));
}
