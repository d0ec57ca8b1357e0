//! What a ghost does for whoever slays its killer.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::{Ghost, GhostsKiller};
use crate::{
    content::{Content, Id, SpellDef},
    engine::{
        AddRule, Ally, Bond, Channeler, Character, Dead, EventKind, Gathering, Library, Position,
        Route, Spawned, Stage, Stats, Uid, on_event,
    },
    features::{
        awareness::components::{Awareness, Dormant},
        spawning::servants::Departures,
    },
};

pub(super) fn add_rules(app: &mut App) {
    app.add_rule(Stage::Effects, on_event!(EventKind::Died), avenge);
}

/// The best of its weaves that the player neither knows nor has watched, with its favourite first among equals.
fn lesson(
    content: &Content,
    ghost: &Ghost,
    teacher: &Stats,
    pupil: &Character,
    library: &Library,
) -> Option<Id<SpellDef>> {
    let is_new = |&it: &Id<SpellDef>| {
        !pupil.spells.contains(&it)
            && !library.has_watched(it, content)
            && !content[pupil.species].cannot_learn.contains(&it)
    };
    teacher
        .spells
        .iter()
        .copied()
        .filter(is_new)
        .max_by_key(|&it| (content[it].level, ghost.bones.life.favourites.contains(&it)))
}

/// It teaches a weave and goes, or with none to teach fights for the player until they leave the floor.
fn avenge(
    mut commands: Commands,
    mut departures: Departures,
    content: Res<Content>,
    player: Single<(Entity, &Character, &mut Library, Has<Channeler>), Without<Dead>>,
    killers: Query<(&Uid, &GhostsKiller), With<Dead>>,
    mut ghosts: Query<(Entity, &Uid, &Position, &Stats, &mut Ghost), Without<Dead>>,
    servants: Query<(Entity, &Position, &Spawned), Without<Dead>>,
) {
    let (player, character, mut library, channels) = player.into_inner();
    for (_, killer) in killers.iter().sorted_by_key(|it| *it.0) {
        let Some((entity, _, at, stats, mut ghost)) = ghosts
            .iter_mut()
            .find(|it| *it.1 == killer.ghost && !it.4.is_avenged)
        else {
            continue;
        };
        let taught = lesson(&content, &ghost, stats, character, &library).filter(|_| channels);
        ghost.is_avenged = true;
        departures.report(EventKind::Avenged(Box::new(ghost.bones.clone()), taught).of(player));
        // Even one that goes at once is an ally first, so that its going is no kill.
        commands
            .entity(entity)
            .remove::<(Dormant, Route, Gathering)>()
            .insert((
                Ally::new(Bond::Bound { until: u64::MAX }),
                Awareness::Unaware,
            ));
        if let Some(spell) = taught {
            library
                .watched
                .insert(spell, content.rules.gathering.watchings as u8);
            departures.vanish(entity, at);
        }
        for (servant, at, _) in servants
            .iter()
            .filter(|it| *it.2 == Spawned::Summoned { by: killer.ghost })
        {
            departures.vanish(servant, at);
        }
    }
}
