//! Bringing the player back.

use bevy::prelude::*;

use crate::{
    content::{Portal, Stairs},
    engine::*,
    features::{
        books::components::Memorising,
        dungeon::floors::{Approach, travel},
        portals::{components::Abroad, rules::Toll},
        story::progress::Progress,
        travelling::components::{Gateway, Weaving},
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Travel, When::someone_is_dead(), revive);
}

fn revive(
    mut commands: Commands,
    progress: Progress,
    _fallen: Single<(), (With<Player>, With<Dead>)>,
) {
    let (content, player) = (&*progress.content, progress.me.entity);
    if progress.run.outcome.is_some() {
        return;
    }
    let forfeit = content.campaign.gold.lost_on_revival;
    // Dying is no way to cheat a world that lets nobody turn back.
    let toll = match progress.run.floor {
        FloorId::World(other, _) if !content.has_portal(other, Portal::Back) => {
            Some(Toll::of(&progress, other))
        }
        _ => None,
    };
    commands.queue(move |world: &mut World| {
        let mut body = world.entity_mut(player);
        body.remove::<(
            Dead,
            Dreaming,
            Abroad,
            Holding,
            Weaving,
            Memorising,
            Gateway,
        )>();
        body.insert((Statuses::default(), Stamina::default()));
        trigger_now(world, Freed(player));
        if let Some(toll) = toll {
            toll.exact(world, player);
        }
        edit(world, player, |health: &mut Health| {
            health.current = health.max
        });
        let lost = edit(world, player, |purse: &mut Purse| purse.forfeit(forfeit));
        world.resource_mut::<Run>().revivals += 1;
        world.write_message(EventKind::WasRevived(lost.unwrap_or(0)).of(player));
        travel(world, player, FloorId::Town, Approach::Stairs(Stairs::Down));
    });
}
