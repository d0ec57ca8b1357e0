//! The clouds of the floor as one map, for the rules that move many of them at once.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use itertools::Itertools;

use crate::{
    content::Vent,
    engine::{Chance, Cloud, Generator, Position, Uids},
    grid::Cell,
};

#[derive(SystemParam)]
pub struct Air<'w, 's> {
    commands: Commands<'w, 's>,
    uids: ResMut<'w, Uids>,
    clouds: Query<'w, 's, (Entity, &'static Position, &'static mut Cloud)>,
}

impl Air<'_, '_> {
    pub fn read(&self) -> Clouds {
        let mut clouds = HashMap::with_capacity(self.clouds.count());
        clouds.extend(self.clouds.iter().map(|(_, at, &cloud)| (at.0, cloud)));
        Clouds(clouds)
    }

    /// Makes the floor's clouds these and no others. A rule does this once at most.
    pub fn write(&mut self, Clouds(mut clouds): Clouds) {
        for (entity, at, mut old) in &mut self.clouds {
            match clouds.remove(&at.0) {
                Some(cloud) => *old = cloud,
                None => self.commands.entity(entity).despawn(),
            }
        }
        for (cell, cloud) in clouds.into_iter().sorted_unstable_by_key(|it| it.0) {
            self.commands
                .spawn((self.uids.fresh(), Position(cell), cloud));
        }
    }
}

/// It has no order, so a rule that rolls for each cloud sorts the cells first.
pub struct Clouds(pub HashMap<Cell, Cloud>);

impl Clouds {
    /// Brings the cloud on a cell up to a vent's volume, unless there is another kind there.
    pub fn vent(
        &mut self,
        cell: Cell,
        Vent {
            kind,
            volume,
            chance,
        }: Vent,
        power: i32,
        rng: &mut Generator,
    ) {
        if Chance::percent(chance).roll(rng) {
            let cloud = self.0.entry(cell).or_insert(Cloud {
                kind,
                rounds: 0,
                power,
                spares_monsters: false,
            });
            if cloud.kind == kind {
                cloud.rounds = cloud.rounds.max(volume);
            }
        }
    }
}
