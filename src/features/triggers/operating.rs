//! Pulling a lever, unlocking a gate, kicking over a brazier.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    firing::Judge,
    occasions::{Bearer, Due, Notes},
};
use crate::{
    content::{Carrier, Content, Id, TerrainDef, Trigger, TriggerId, TriggerOccasion, Words},
    engine::{Acting, Action, AddRule, EventKind, Map, Refusal, Stage, on_action},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Operate(..)), check)
        .add_rule(Stage::Perform, on_action!(Action::Operate(..)), operate);
}

/// The cell, its terrain and the use that an action means.
fn meaning(
    content: &Content,
    map: &Map,
    from: Cell,
    action: Action,
) -> Option<(Cell, Id<TerrainDef>, Words)> {
    let Action::Operate(way, place) = action else {
        return None;
    };
    let tile = map.tile(from + way)?;
    Some((from + way, tile, content[tile].uses().nth(place.into())?))
}

fn check(mut acting: Acting, judge: Judge, map: Res<Map>) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let (content, me) = (&*judge.progress.content, &judge.progress.me);
    let Some((cell, tile, deed)) =
        meaning(content, &map, me.position.0, action).filter(|_| actor == me.entity)
    else {
        return acting.require::<()>(Err(Refusal::NothingToOperate));
    };
    let triggers = content
        .triggers_of(Carrier::Terrain(tile))
        .filter(|it| it.1.on == TriggerOccasion::Used(deed))
        .collect_vec();
    let is_allowed = |&(id, trigger): &(TriggerId, &Trigger)| {
        judge.allows(
            Due {
                bearer: Bearer::Ground(cell),
                trigger: id,
                target: Some(actor),
            },
            trigger,
        )
    };
    if let Some(&(first, _)) = triggers
        .first()
        .filter(|_| !triggers.iter().any(is_allowed))
    {
        acting.refuse(EventKind::CouldNotOperate(first));
    }
}

fn operate(mut acting: Acting, mut notes: Notes) {
    if let Some((actor, action)) = acting.get()
        && let Ok((_, _, at, ..)) = notes.creatures.get(actor)
        && let Some((cell, tile, deed)) = meaning(&notes.content, &notes.map, at.0, action)
    {
        notes.note(
            Bearer::Ground(cell),
            Some(actor),
            TriggerOccasion::Used(deed),
        );
        acting.report(EventKind::Operated(deed, tile));
    }
}
