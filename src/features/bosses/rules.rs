//! Coming to each phase in turn.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::Phase;
use crate::{
    content::Content,
    engine::{
        AddRule, AddStatModifier, Ally, Dead, EventKind, GameEvent, Health, Monster, Stage, Stats,
        Uid, When,
    },
    features::awareness::components::Awareness,
};

pub fn plugin(app: &mut App) {
    app.add_stat_modifier(add_phases)
        .add_rule(Stage::Notice, When::news(), advance);
}

fn add_phases(content: &Content, phase: &Phase, stats: &mut Stats) {
    for reached in phase.reached(content) {
        stats.add(&reached.modifiers);
        stats.powers.extend(&reached.powers);
    }
}

/// A wound that passes two thresholds begins both phases, so that neither's triggers are missed.
fn advance(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    monsters: Query<
        (Entity, &Uid, &Monster, &Health, &Awareness, Option<&Phase>),
        (Without<Dead>, Without<Ally>),
    >,
) {
    let bosses = monsters.iter().filter(|it| content[it.2.0].boss.is_some());
    for (boss, _, &Monster(kind), health, awareness, phase) in bosses.sorted_by_key(|it| *it.1) {
        let before = phase.filter(|it| it.kind == kind).map_or(0, |it| it.number);
        let later = content[kind]
            .phases()
            .iter()
            .skip(1)
            .filter(|it| health.is_below(it.below));
        let due = if awareness.is_unroused() {
            0
        } else {
            1 + later.count() as u8
        };
        for number in (1..=due).skip(before.into()) {
            commands.entity(boss).insert(Phase { kind, number });
            events.write(EventKind::EnteredPhase(kind, number).of(boss));
        }
    }
}
