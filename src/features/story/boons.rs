//! What each [`Boon`] does.

use bevy::prelude::*;

use super::oracle;
use crate::{
    content::{Boon, Content, Id, ItemDef, MonsterDef},
    engine::*,
    features::{
        awareness::components::Awareness,
        embrace::{
            cleanse_saidin,
            components::{Blocked, BurntOut, CapacityChanges, Strain},
        },
        factions::rules::{promote, put_to_the_test},
        spawning::rules::{send_away, spawn_near},
    },
};

/// A recruit or an ambusher appears within this many steps.
const COMES_WITHIN: u16 = 12;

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
        Boon::Note(name) => {
            edit(world, player, |journal: &mut Journal| {
                journal.notes.insert(name.0.into())
            });
            return None;
        }
        Boon::Outlaw(faction) => {
            let is_news = edit(world, player, |journal: &mut Journal| {
                journal.outlawed_by.insert(faction)
            })?;
            return is_news.then_some(EventKind::WasOutlawed(faction));
        }
        Boon::Recruit(kind) => {
            let mut allies = world.query_filtered::<(Entity, &Monster, &Ally), Without<Dead>>();
            let speaker = allies
                .iter(world)
                .find(|it| it.1.0 == kind && !it.2.is_companion())
                .map(|it| it.0);
            let is_in_town = world.resource::<Run>().floor == FloorId::Town;
            let recruit = speaker
                .filter(|_| !is_in_town)
                .or_else(|| bring(world, player, kind))?;
            world.entity_mut(recruit).insert(Ally::new(Bond::Freed));
            world.write_message(EventKind::Joined.of(recruit));
            return None;
        }
        Boon::Ambush(kind) => {
            let (foe, here) = (
                bring(world, player, kind)?,
                world.get::<Position>(player)?.0,
            );
            world.entity_mut(foe).insert(Awareness::hunting(here));
            world.write_message(EventKind::WasSummoned.of(foe));
            return None;
        }
        Boon::Dismiss(kind) => {
            let mut allies = world.query::<(Entity, &Monster, &Ally)>();
            let speakers = allies
                .iter(world)
                .filter(|it| it.1.0 == kind && !it.2.is_companion());
            for speaker in Vec::from_iter(speakers.map(|it| it.0)) {
                send_away(world, speaker);
            }
            return None;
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

/// A new monster, as near to the player as there is room.
fn bring(world: &mut World, player: Entity, kind: Id<MonsterDef>) -> Option<Entity> {
    let here = world.get::<Position>(player)?.0;
    spawn_near(world, kind, here, COMES_WITHIN)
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
