//! What can be asked at a faction's hall: joining, guarded books, identifying, amends, and theft.

use std::collections::BTreeMap;

use bevy::prelude::*;
use itertools::Itertools;

use super::{Townsfolk, cache};
use crate::{
    content::{FactionDef, Id, ItemDef, Standing, TheWeak},
    engine::*,
    features::{
        embrace::components::{Calling, Schooling},
        factions::{components::Membership, rules::fate_in_test},
        story::boons::take_item,
        town::guarded_books::{book_to_steal, books_unhad, robbery_chance},
    },
};

impl Townsfolk<'_, '_> {
    fn membership_of(&self, faction: Id<FactionDef>) -> Option<&Membership> {
        self.progress
            .me
            .membership
            .filter(|it| it.faction == faction)
    }

    pub(super) fn faction_offers(&self, faction: Id<FactionDef>) -> Vec<Request> {
        let content = &*self.progress.content;
        let mut offers = vec![
            if self.membership_of(faction).is_some() {
                Request::Learn
            } else {
                Request::Join
            },
            Request::Identify,
        ];
        offers.extend((self.debt_to(faction) > 0).then_some(Request::Atone));
        let objects = self.progress.me.possessions().filter(|&kind| {
            content[faction].claims_objects() && content[kind].is_object_of_power()
        });
        offers.extend(objects.unique().map(Request::HandIn));
        offers.extend(self.book_to_steal(faction).map(|_| Request::Steal));
        offers.extend(self.cache_offers(faction));
        offers.dedup();
        offers
    }

    /// The fine of an outlaw, and the price of whatever a member has kept from the faction.
    pub(super) fn debt_to(&self, faction: Id<FactionDef>) -> i32 {
        let content = &*self.progress.content;
        let kept = self
            .membership_of(faction)
            .into_iter()
            .flat_map(|it| &it.owed);
        let fine = self
            .progress
            .me
            .journal
            .outlawed_by
            .contains(&faction)
            .then_some(content[faction].fine.max(1));
        kept.map(|(&kind, count)| self.appraise(kind).max(1).saturating_mul(*count))
            .chain(fine)
            .fold(0, i32::saturating_add)
    }

    /// A faction's price for an object. Unknown ones all go at the mean, which gives nothing away.
    pub(super) fn appraise(&self, kind: Id<ItemDef>) -> i32 {
        let content = &*self.progress.content;
        if !self.unidentified.hides(kind) {
            return content[kind].price;
        }
        let relics = content.items.values().filter(|it| it.relic.is_some());
        let (total, count) =
            relics.fold((0, 0), |(total, count), it| (total + it.price, count + 1));
        total / i32::max(count, 1)
    }

    pub(super) fn check_standing_with(&self, faction: Id<FactionDef>) -> Result<(), Refusal> {
        ensure(
            !self.progress.me.journal.outlawed_by.contains(&faction),
            Refusal::Outlawed,
        )?;
        ensure(
            self.membership_of(faction)
                .is_none_or(|it| it.owed.is_empty()),
            Refusal::Withholding,
        )
    }

    /// The guarded books that the player's rank opens, and that they have not had.
    pub fn books_due(&self, faction: Id<FactionDef>) -> Vec<Id<ItemDef>> {
        let rank = self.membership_of(faction).map(|it| it.rank);
        books_unhad(&self.progress.content, self.progress.me.library, faction)
            .filter(|&(opens_at, _)| Some(opens_at) <= rank)
            .map(|(_, book)| book)
            .collect()
    }

    pub(super) fn check_faction(
        &self,
        faction: Id<FactionDef>,
        request: Request,
    ) -> Result<(), Refusal> {
        let (content, me) = (&*self.progress.content, &*self.progress.me);
        match request {
            Request::Join => {
                ensure(
                    content[faction].suits(me.character.sex, me.character.species),
                    Refusal::NotAdmitted,
                )?;
                ensure(me.schooling.standing != Standing::Released, Refusal::LetGo)?;
                ensure(me.membership.is_none(), Refusal::NoNeed)?;
                self.check_standing_with(faction)
            }
            Request::Learn => {
                self.membership_of(faction).ok_or(Refusal::NotAMember)?;
                self.check_standing_with(faction)?;
                ensure(!self.books_due(faction).is_empty(), Refusal::NoNeed)
            }
            Request::Identify => {
                self.check_standing_with(faction)?;
                ensure(
                    me.pack
                        .iter()
                        .any(|(_, item)| self.unidentified.hides(item.kind)),
                    Refusal::NoNeed,
                )
            }
            Request::Atone => ensure(self.debt_to(faction) > 0, Refusal::NoNeed),
            Request::HandIn(_) => ensure(
                self.faction_offers(faction).contains(&request),
                Refusal::NoSuchItem,
            ),
            Request::Steal => {
                ensure(
                    !me.journal.outlawed_by.contains(&faction),
                    Refusal::Outlawed,
                )?;
                ensure(self.book_to_steal(faction).is_some(), Refusal::NoNeed)
            }
            Request::TakeFromCache(kind) => self.check_cache(faction, kind, true),
            Request::RobCache(kind) => self.check_cache(faction, kind, false),
            _ => Err(Refusal::NobodyToAsk),
        }
    }
}

pub(super) fn grant(
    commands: &mut Commands,
    townsfolk: &Townsfolk,
    faction: Id<FactionDef>,
    request: Request,
) {
    let me = &*townsfolk.progress.me;
    let (player, round) = (me.entity, townsfolk.progress.clock.round);
    let (due, theft) = (
        townsfolk.books_due(faction),
        townsfolk.book_to_steal(faction),
    );
    let robbery = robbery_chance(&townsfolk.progress.facts());
    let carried: Vec<_> = me.pack.iter().map(|(_, item)| item.kind).collect();
    commands.queue(move |world: &mut World| {
        let mut events = Vec::new();
        let give = |world: &mut World, book| {
            edit(world, player, |library: &mut Library| {
                library.given.insert(book)
            });
            hand_over(world, player, Item::one(book));
        };
        let be_caught = |world: &mut World| {
            edit(world, player, |journal: &mut Journal| {
                journal.outlawed_by.insert(faction)
            });
            [EventKind::WasCaught, EventKind::WasOutlawed(faction)]
        };
        match request {
            Request::Join => {
                edit(world, player, |it: &mut Schooling| {
                    (it.standing, it.forsworn) =
                        (Standing::Enrolled, it.calling == Calling::Mundane)
                });
                world.entity_mut(player).insert(Membership {
                    faction,
                    rank: 0,
                    reported_on: round,
                    owed: default(),
                });
            }
            Request::Learn => {
                due.iter().for_each(|&book| give(world, book));
                events.extend(due.into_iter().map(EventKind::WasGiven));
            }
            Request::Identify => {
                let mut unidentified = world.resource_mut::<Unidentified>();
                events.extend(
                    carried
                        .into_iter()
                        .filter(|&kind| unidentified.reveal(kind))
                        .map(EventKind::Identified),
                );
            }
            Request::Atone => {
                edit(world, player, |journal: &mut Journal| {
                    journal.outlawed_by.remove(&faction)
                });
                let settle = |it: &mut Membership| {
                    (it.faction == faction).then(|| std::mem::take(&mut it.owed))
                };
                let kept = edit(world, player, settle).flatten().unwrap_or_default();
                edit(world, player, |journal: &mut Journal| {
                    for (kind, count) in kept {
                        *journal.entitled_to.entry(kind).or_default() += count;
                    }
                });
            }
            Request::HandIn(kind) => {
                take_item(world, player, kind);
                if edit(world, player, |it: &mut Membership| {
                    it.faction == faction && strike_off(&mut it.owed, kind)
                }) != Some(true)
                {
                    edit(world, player, |it: &mut Journal| {
                        strike_off(&mut it.entitled_to, kind)
                    });
                }
                events.push(EventKind::GaveUp(kind));
            }
            Request::Steal => match theft
                .filter(|(_, chance)| chance.roll(&mut world.resource_mut::<PlayRng>().0))
            {
                Some((book, _)) => {
                    give(world, book);
                    events.push(EventKind::StoleBook(book));
                }
                None => events.extend(be_caught(world)),
            },
            Request::TakeFromCache(kind) => {
                cache::hand_out(world, player, kind, true);
                events.push(EventKind::WasGiven(kind));
            }
            Request::RobCache(kind) if robbery.roll(&mut world.resource_mut::<PlayRng>().0) => {
                cache::hand_out(world, player, kind, false);
                events.push(EventKind::StoleBook(kind));
            }
            Request::RobCache(_) => events.extend(be_caught(world)),
            _ => {}
        }
        world.write_message_batch(events.into_iter().map(|event| event.of(player)));
    });
}

/// Lowers a count by one, if it is there.
fn strike_off(counts: &mut BTreeMap<Id<ItemDef>, i32>, kind: Id<ItemDef>) -> bool {
    let was_there = counts.get_mut(&kind).map(|count| *count -= 1).is_some();
    counts.retain(|_, count| *count > 0);
    was_there
}

impl Townsfolk<'_, '_> {
    /// What the player's faction would do with them if they failed its test now.
    pub fn fate_in_the_test(&self) -> Option<&TheWeak> {
        let me = &*self.progress.me;
        fate_in_test(
            &self.progress.content[me.membership?.faction],
            &me.character.skills,
        )
    }

    pub fn book_to_steal(&self, faction: Id<FactionDef>) -> Option<(Id<ItemDef>, Chance)> {
        book_to_steal(&self.progress.facts(), faction)
    }
}
