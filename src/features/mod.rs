//! One folder for each feature. Its `mod.rs` says what it does, and beside that stand its `components`,
//! its rules, its `view` (what the player may know of it) and its `ui`.
//!
//! One feature may use another, so long as they form no cycle.

pub mod abilities;
pub mod awareness;
pub mod balefire;
pub mod books;
pub mod bosses;
pub mod burnout;
pub mod casting;
pub mod challenges;
pub mod character;
pub mod circles;
pub mod combat;
pub mod companions;
pub mod controls;
pub mod detection;
pub mod doors;
pub mod dreams;
pub mod dungeon;
pub mod embrace;
pub mod examine;
pub mod factions;
pub mod forms;
pub mod gathering;
pub mod gear;
pub mod ghosts;
pub mod gods;
pub mod growth;
pub mod health_bar;
pub mod hints;
pub mod hotbar;
pub mod items;
pub mod knacks;
pub mod monster_ai;
pub mod monster_memory;
pub mod movement;
pub mod nemesis;
pub mod oaths;
pub mod packs;
pub mod portals;
pub mod pursuers;
pub mod relics;
pub mod revival;
pub mod sandbox;
pub mod sight;
pub mod sneaking;
pub mod spawning;
pub mod statuses;
pub mod story;
pub mod terrain;
pub mod tolerance;
pub mod town;
pub mod transmutation;
pub mod travelling;
pub mod triggers;
pub mod wards;

use bevy::prelude::*;

use crate::engine::view::EventNames;

/// Within a stage, their rules run in this order. Changing it can change what a seed leads to.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        combat::plugin,
        statuses::plugin,
        movement::plugin,
        doors::plugin,
        abilities::plugin,
        terrain::plugin,
        sight::plugin,
    ))
    .add_plugins((
        oaths::plugin,
        books::plugin,
        casting::plugin,
        transmutation::plugin,
        detection::plugin,
        embrace::plugin,
        relics::plugin,
        awareness::plugin,
        packs::plugin,
        bosses::plugin,
    ))
    .add_plugins((
        spawning::plugin,
        items::plugin,
        gods::plugin,
        ghosts::plugin,
        growth::plugin,
        companions::plugin,
        gathering::plugin,
        wards::plugin,
        circles::plugin,
        balefire::plugin,
    ))
    .add_plugins((
        dungeon::plugin,
        travelling::plugin,
        portals::plugin,
        sandbox::plugin,
        dreams::plugin,
        story::plugin,
        factions::plugin,
        town::plugin,
        revival::plugin,
        burnout::plugin,
        pursuers::plugin,
        nemesis::plugin,
        tolerance::plugin,
    ))
    .add_plugins((
        triggers::plugin,
        monster_ai::plugin,
        controls::plugin,
        examine::plugin,
        character::plugin,
        challenges::plugin,
        forms::plugin,
        knacks::plugin,
        sneaking::plugin,
        gear::plugin,
        hotbar::plugin,
    ));
}

/// A list and no registry, since a scenario's expectations are checked against it before there is an app.
pub const EVENT_NAMES: &[EventNames] = &[
    abilities::view::wording::EVENT_NAMES,
    awareness::view::wording::EVENT_NAMES,
    books::view::wording::EVENT_NAMES,
    casting::view::wording::EVENT_NAMES,
    balefire::view::EVENT_NAMES,
    bosses::view::EVENT_NAMES,
    packs::view::EVENT_NAMES,
    pursuers::view::EVENT_NAMES,
    nemesis::view::EVENT_NAMES,
    circles::view::EVENT_NAMES,
    gathering::view::EVENT_NAMES,
    forms::view::EVENT_NAMES,
    gear::view::EVENT_NAMES,
    knacks::view::EVENT_NAMES,
    sneaking::view::EVENT_NAMES,
    wards::view::EVENT_NAMES,
    combat::view::EVENT_NAMES,
    companions::view::wording::EVENT_NAMES,
    doors::view::wording::EVENT_NAMES,
    dreams::view::wording::EVENT_NAMES,
    dungeon::view::wording::EVENT_NAMES,
    embrace::view::wording::EVENT_NAMES,
    factions::view::wording::EVENT_NAMES,
    ghosts::view::wording::EVENT_NAMES,
    gods::view::wording::EVENT_NAMES,
    growth::view::wording::EVENT_NAMES,
    items::view::wording::EVENT_NAMES,
    oaths::view::wording::EVENT_NAMES,
    portals::view::wording::EVENT_NAMES,
    relics::view::wording::EVENT_NAMES,
    revival::view::EVENT_NAMES,
    spawning::view::EVENT_NAMES,
    terrain::view::wording::EVENT_NAMES,
    town::view::wording::EVENT_NAMES,
    transmutation::view::EVENT_NAMES,
    travelling::view::wording::EVENT_NAMES,
    triggers::view::EVENT_NAMES,
];
