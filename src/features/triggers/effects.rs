//! The effects that mechanisms and set pieces are made of: signals, speech, notes and keys.

use bevy::prelude::*;

use super::occasions::Notes;
use crate::{
    content::{Boon, Effect, TriggerOccasion},
    engine::{
        AbilityUser, AddRule, EffectOnCell, EventKind, GameEvent, Impact, Journal, Pack, Player,
        Stage, VaultSite, on_effect,
    },
    features::story::boons::bestow,
};

pub fn plugin(app: &mut App) {
    // Words come before whatever else the ability does.
    app.add_rule(Stage::Spread, on_effect!(Effect::Say(_)), say)
        .add_rule(Stage::Effects, on_effect!(Effect::Signal(_)), send_signals)
        .add_rule(Stage::Effects, on_effect!(Effect::Take(_)), take)
        .add_rule(Stage::Effects, on_effect!(Effect::Note(_)), note)
        .add_rule(Stage::Effects, on_effect!(Effect::Give(_)), give);
}

fn say(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut events: MessageWriter<GameEvent>,
    player: Single<Entity, With<Player>>,
) {
    for on_cell in cell_effects.read() {
        if let Effect::Say(words) = on_cell.effect {
            events.write(
                EventKind::Said(words, on_cell.user).of(on_cell.user.creature().unwrap_or(*player)),
            );
        }
    }
}

/// A signal reaches the whole floor, but one from a vault's terrain stays in that vault, so that
/// every vault can use the same levers and gates.
fn send_signals(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut notes: Notes,
    vaults: Query<&VaultSite>,
) {
    for on_cell in cell_effects.read() {
        let Effect::Signal(name) = on_cell.effect else {
            continue;
        };
        let is_wired = matches!(on_cell.user, AbilityUser::Ground(..));
        let vault = vaults
            .iter()
            .map(VaultSite::area)
            .find(|it| is_wired && it.contains(on_cell.footprint.origin));
        let area = vault.unwrap_or(notes.map.area());
        notes.note_everywhere(area, on_cell.user.creature(), |it| {
            it == TriggerOccasion::Hears(name)
        });
    }
}

fn note(mut cell_effects: MessageReader<EffectOnCell>, mut journal: Single<&mut Journal>) {
    for on_cell in cell_effects.read() {
        if let Effect::Note(name) = on_cell.effect {
            journal.notes.insert(name.0.into());
        }
    }
}

fn take(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut packs: Query<&mut Pack>,
) {
    for impact in impacts.read() {
        if let Effect::Take(kind) = impact.effect
            && let Ok(mut pack) = packs.get_mut(impact.target)
            && let Some(index) = pack.find(kind)
        {
            pack.take(index, 1);
            events.write(EventKind::UsedUp(kind).of(impact.target));
        }
    }
}

fn give(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    players: Query<(), With<Player>>,
) {
    for &Impact { target, effect, .. } in impacts.read() {
        if let Effect::Give(kind) = effect
            && players.contains(target)
        {
            commands.queue(move |world: &mut World| bestow(world, target, &[Boon::Give(kind)]));
        }
    }
}
