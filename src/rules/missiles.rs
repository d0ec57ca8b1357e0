//! Abilities that need no Source: shooting, using items up, and monsters' own powers.

use bevy::prelude::*;

use super::abilities::check_aim;
use crate::{
    content::{Ability, Content, Launcher},
    grid::Cell,
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (check.in_set(Step::Check), let_fly.in_set(Step::Perform)),
    );
}

/// What a creature brings to anything shot or thrown.
pub fn potency(stats: &Stats) -> Potency {
    Potency {
        accuracy: stats.aim,
        bonus: stats.missile_damage,
        ..Potency::PLAIN
    }
}

/// The equipped launcher, and where its ammunition is.
pub fn loaded_launcher<'a>(
    content: &'a Content,
    pack: &Pack,
    equipment: &Equipment,
) -> Result<(&'a Launcher, PackIndex), Refusal> {
    let launcher = equipment
        .definitions(content)
        .find_map(|item| item.launcher.as_ref());
    let launcher = launcher.ok_or(Refusal::NoLauncher)?;
    Ok((
        launcher,
        pack.find(launcher.ammunition)
            .ok_or(Refusal::NoAmmunition)?,
    ))
}

struct Shot<'a> {
    ability: &'a Ability,
    aim: Option<Cell>,
    uses_up: Option<PackIndex>,
}

/// What an action would let fly, or `None` if it is not one of ours.
fn shot<'a>(
    content: &'a Content,
    action: Action,
    stats: &'a Stats,
    gear: Option<(&Pack, &Equipment)>,
) -> Option<Result<Shot<'a>, Refusal>> {
    let gear = gear.ok_or(Refusal::NoSuchItem);
    Some(match action {
        Action::Shoot(aim) => gear
            .and_then(|(pack, equipment)| loaded_launcher(content, pack, equipment))
            .map(|(launcher, index)| Shot {
                ability: &launcher.ability,
                aim: Some(aim),
                uses_up: Some(index),
            }),
        Action::Use(index, aim) => gear
            .ok()
            .and_then(|(pack, _)| content[pack.get(index)?.kind].usable.as_ref())
            .map(|usable| Shot {
                ability: &usable.ability,
                aim,
                uses_up: Some(index),
            })
            .ok_or(Refusal::NoSuchItem),
        Action::UsePower(index, aim) => stats
            .powers
            .get(index)
            .map(|power| Shot {
                ability: &power.ability,
                aim: Some(aim),
                uses_up: None,
            })
            .ok_or(Refusal::UnknownSpell),
        _ => return None,
    })
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    creatures: Query<(&Position, &Stats, Option<(&Pack, &Equipment)>)>,
) {
    if let Some((actor, action)) = acting.get()
        && let Ok((at, stats, gear)) = creatures.get(actor)
        && let Some(shot) = shot(&content, action, stats, gear)
    {
        acting.require(shot.and_then(|shot| check_aim(shot.ability, at.0, shot.aim, stats)));
    }
}

fn let_fly(
    mut acting: Acting,
    mut unleashed: MessageWriter<Unleash>,
    content: Res<Content>,
    mut creatures: Query<(&Stats, Option<(&mut Pack, &Equipment)>)>,
) {
    let Some((user, action)) = acting.get() else {
        return;
    };
    let Ok((stats, gear)) = creatures.get_mut(user) else {
        return;
    };
    let borrowed = gear.as_ref().map(|(pack, equipment)| (&**pack, *equipment));
    let Some(Ok(shot)) = shot(&content, action, stats, borrowed) else {
        return;
    };
    let used = shot
        .uses_up
        .zip(gear)
        .and_then(|(index, (mut pack, _))| pack.take(index, 1));
    let leaves = used.map(|item| item.kind);
    match (action, leaves) {
        (Action::Use(..), Some(kind)) => acting.report(EventKind::Used(kind)),
        (Action::UsePower(index, _), _) => acting.report(EventKind::UsedPower(index)),
        _ => {}
    }
    let ability = shot.ability.clone();
    unleashed.write(Unleash {
        user,
        ability,
        aim: shot.aim,
        potency: potency(stats),
        leaves,
    });
}
