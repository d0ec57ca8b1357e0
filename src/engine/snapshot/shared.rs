//! How the engine's own components are saved.

use bevy::prelude::*;

use crate::engine::{
    Ally, Channeler, Character, Cloud, Dead, Discarded, Dreaming, Energy, Equipment, Experience,
    Health, Holding, Item, Journal, Library, Monster, NoMagicArea, Pack, PassedOver, Perceived,
    Phantom, Player, Polymorphed, Position, Purse, SaveComponent, Spawned, Stamina, Statuses,
    Tracks, Trap, Uid, VaultSite, ranges,
};

pub fn shared_components_plugin(app: &mut App) {
    app.add_plugins((save_bodies, save_people, save_things));
}

fn save_bodies(app: &mut App) {
    app.save_component::<Uid>("uid")
        .save_component::<Position>("position")
        .save_component::<Player>("player")
        .save_component::<Monster>("monster")
        .save_component::<Spawned>("spawned")
        .save_component::<Polymorphed>("polymorphed")
        .save_component::<Dead>("dead")
        .save_component::<Channeler>("channeler")
        .save_checked_component::<Energy>("energy", |it| {
            ranges::within("energy", ranges::ENERGY, [it.0])
        })
        .save_checked_component::<Health>("health", |it| {
            ranges::within("health", ranges::SIGNED, [it.current, it.max, it.mending])
        })
        .save_checked_component::<Statuses>("statuses", |it| {
            ranges::within("a duration", ranges::SIGNED, it.0.iter().map(|it| it.1))
        })
        .save_checked_component::<Perceived>("perceived", |it| {
            let times = [it.last_sensed, it.last_sighted, it.last_attacked];
            ranges::within("a time", ranges::TIME, times.into_iter().flatten())
        })
        .save_checked_component::<Ally>("ally", |it| {
            ranges::within("a level", ranges::LEVEL, [it.level])
        })
        .save_checked_component::<Stamina>("stamina", |it| {
            ranges::within("stamina", 0..=100, [it.percent()])
        })
        .save_checked_component::<Holding>("holding", |it| {
            ranges::within("mana", ranges::AMOUNT, [it.mana])
        });
}

fn save_people(app: &mut App) {
    app.save_component::<Dreaming>("dreaming")
        .save_checked_component::<Character>("character", |it| {
            ranges::within(
                "an attribute",
                -1_000..=20_000,
                [it.strength, it.intelligence],
            )?;
            ranges::within("piety", ranges::SIGNED, it.faith.map(|it| it.piety))
        })
        .save_checked_component::<Experience>("experience", |it| {
            ranges::within("experience", ranges::EXPERIENCE, [it.spent, it.pool])
        })
        .save_checked_component::<Library>("library", |it| {
            ranges::within(
                "experience",
                ranges::EXPERIENCE,
                it.practice.values().copied(),
            )?;
            ranges::within("a count", ranges::SIGNED, it.manuals.values().copied())
        })
        .save_checked_component::<Journal>("journal", |it| {
            ranges::within("a count", ranges::SIGNED, it.entitled_to.values().copied())
        })
        .save_checked_component::<Purse>("purse", |it| ranges::within("gold", ranges::GOLD, [it.0]))
        .save_checked_component::<Pack>("pack", |it| {
            ranges::within(
                "a count",
                ranges::AMOUNT,
                it.iter().map(|(_, item)| item.count),
            )
        })
        .save_checked_component::<Equipment>("equipment", |it| {
            ranges::within(
                "a count",
                ranges::AMOUNT,
                it.slots.values().map(|it| it.count),
            )
        });
}

fn save_things(app: &mut App) {
    app.save_component::<Discarded>("discarded")
        .save_component::<VaultSite>("vault_site")
        .save_checked_component::<Tracks>("tracks", |it| {
            ranges::within("a time", ranges::TIME, it.0.iter().map(|it| it.1))
        })
        .save_component::<PassedOver>("passed_over")
        .save_component::<NoMagicArea>("no_magic_area")
        .save_checked_component::<Item>("item", |it| {
            ranges::within("a count", ranges::AMOUNT, [it.count])
        })
        .save_checked_component::<Phantom>("phantom", |it| {
            ranges::within("a duration", ranges::SIGNED, [it.rounds])
        })
        .save_checked_component::<Trap>("trap", |it| {
            ranges::within("a hazard's power", ranges::POWER, [it.power])
        })
        .save_checked_component::<Cloud>("cloud", |it| {
            ranges::within("a hazard's power", ranges::POWER, [it.power])?;
            ranges::within("a duration", ranges::SIGNED, [it.rounds])
        });
}
