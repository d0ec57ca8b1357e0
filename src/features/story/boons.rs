//! What each [`Boon`] does.

use bevy::prelude::*;

use super::oracle;
use crate::{
    content::{Boon, Content, Id, ItemDef},
    engine::*,
    features::{
        embrace::{
            cleanse_saidin,
            components::{Blocked, BurntOut, CapacityChanges, Strain},
        },
        factions::rules::{promote, put_to_the_test},
    },
};

pub fn bestow(world: &mut World, player: Entity, boons: &[Boon]) {
    let content = world.resource::<Content>().clone();
    for &boon in boons {
        let event = apply(world, &content, player, boon);
        world.write_message_batch(event.map(|event| event.of(player)));
    }
}

fn apply(world: &mut World, content: &Content, player: Entity, boon: Boon) -> Option<EventKind> {
    Some(match boon {
        Boon::Gold(amount) => {
            edit(world, player, |purse: &mut Purse| purse.gain(amount.into()));
            EventKind::WasPaid(amount.into())
        }
        Boon::LoseGold(percent) => {
            EventKind::LostGold(edit(world, player, |purse: &mut Purse| {
                purse.forfeit(percent.into())
            })?)
        }
        Boon::Give(kind) => {
            edit(world, player, |library: &mut Library| {
                library.given.insert(kind)
            });
            edit(world, player, |journal: &mut Journal| {
                *journal.entitled_to.entry(kind).or_default() += 1
            });
            hand_over(world, player, Item::one(kind));
            EventKind::WasGiven(kind)
        }
        Boon::Take(kind) => {
            return take_item(world, player, kind).map(|()| EventKind::GaveUp(kind));
        }
        Boon::CompleteTraining => return put_to_the_test(world, player),
        Boon::Promote => return promote(world, player),
        Boon::BreakBlock => {
            world.entity_mut(player).take::<Blocked>()?;
            EventKind::BrokeBlock
        }
        Boon::CureBurnout => {
            cure_burnout(world, player, content.rules.capacity.kept_after_cure)?;
            EventKind::WasRestored
        }
        Boon::CleanseSaidin => {
            cleanse_saidin(world, player);
            EventKind::CleansedSaidin
        }
        Boon::JoinGuild => {
            edit(world, player, |character: &mut Character| {
                character.in_guild = true
            });
            EventKind::JoinedGuild
        }
        Boon::Pardon => {
            edit(world, player, |journal: &mut Journal| {
                journal.outlawed_by.clear()
            });
            EventKind::WasPardoned
        }
        Boon::Mutate(mutation) => {
            edit(world, player, |character: &mut Character| {
                let level = character.mutations.entry(mutation).or_default();
                *level = (*level + 1).min(content[mutation].levels as u8);
            });
            EventKind::Mutated(mutation)
        }
        Boon::Swear(oath) => {
            let mut character = world
                .get_mut::<Character>(player)
                .filter(|it| !it.oaths.contains(&oath))?;
            character.oaths.push(oath);
            EventKind::Swore(oath)
        }
        Boon::Answer(question) => {
            let truths = oracle::answer(world, content, question);
            edit(world, player, |journal: &mut Journal| {
                journal.truths.extend(&truths)
            });
            world.write_message_batch(
                truths
                    .iter()
                    .map(|&truth| EventKind::Learnt(truth).of(player)),
            );
            truths.is_empty().then_some(EventKind::HadNoAnswer)?
        }
    })
}

/// Takes one of a kind from the pack, or else from what is worn.
pub fn take_item(world: &mut World, player: Entity, kind: Id<ItemDef>) -> Option<()> {
    let slot = world.resource::<Content>()[kind].slot;
    let carried = edit(world, player, |pack: &mut Pack| {
        pack.take(pack.find(kind)?, 1)
    })?;
    let unequip = |worn: &mut Equipment| {
        worn.slots
            .remove(&slot.filter(|&slot| worn.kind_in(slot) == Some(kind))?)
    };
    carried.or_else(|| edit(world, player, unequip)?).map(drop)
}

/// Leaves the player `kept` percent of their capacity. `None` if they were not burnt out.
pub fn cure_burnout(world: &mut World, player: Entity, kept: i32) -> Option<()> {
    world.entity_mut(player).take::<BurntOut>()?;
    world.entity_mut(player).remove::<Strain>();
    edit(world, player, |changes: &mut CapacityChanges| {
        changes.kept = changes.kept * kept / 100
    })
}
