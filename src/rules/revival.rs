//! The forgiving mode, in which a death sends the player back to the town.

use bevy::prelude::*;

use super::{
    floors::{Approach, travel},
    story::boons::edit,
};
use crate::{
    content::{Content, Stairs},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, revive.in_set(Step::Revive));
}

fn revive(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    fallen: Single<Entity, (With<Player>, With<Dead>)>,
) {
    if run.outcome.is_some() {
        return;
    }
    let (player, toll) = (*fallen, content.campaign.gold.lost_on_revival);
    commands.queue(move |world: &mut World| {
        let mut body = world.entity_mut(player);
        body.remove::<(
            Dead,
            Dreaming,
            Abroad,
            Collared,
            Shielded,
            Holding,
            Weaving,
            Memorising,
            Gateway,
        )>();
        body.insert((Statuses::default(), Stamina::default()));
        edit(world, player, |health: &mut Health| {
            health.current = health.max
        });
        let lost = edit(world, player, |purse: &mut Purse| purse.forfeit(toll));
        world.resource_mut::<Run>().revivals += 1;
        world.write_message(EventKind::WasRevived(lost.unwrap_or(0)).of(player));
        travel(world, player, FloorId::Town, Approach::Stairs(Stairs::Down));
    });
}
