//! Waking, noticing the player, following their trail and losing it.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    components::{AtPeace, Awareness, ColdTrail, Dormant},
    noise,
    rousing::{call_packs, raise_alarms, rouse},
};
use crate::{
    content::{AwarenessRules, Content, Effect, Hindrance, Stat, TerrainDef, Trait, WeaponUse},
    engine::*,
    grid::Cell,
};

/// How far around itself a tracker sniffs for the freshest trail.
const SNIFF_RADIUS: i32 = 2;

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Effects, When::any_effect(), rouse)
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::Alarm { .. }),
            raise_alarms,
        )
        .add_rule(Stage::Notice, When::holds(player_spent_time), leave_traces)
        .add_rule(Stage::Notice, When::holds(player_spent_time), notice)
        .add_rule(
            Stage::Notice,
            on_event!(EventKind::BeganHunting).only_if(player_spent_time),
            call_packs,
        );
}

fn player_spent_time(current: Res<CurrentAction>, player: Single<Entity, With<Player>>) -> bool {
    current.was_spent_by(*player)
}

/// Each action of the player's leaves a scent, and most make a noise.
fn leave_traces(
    mut noises: MessageWriter<Noise>,
    events: Res<Messages<GameEvent>>,
    slain: Query<(), With<Dead>>,
    content: Res<Content>,
    current: Res<CurrentAction>,
    clock: Res<Clock>,
    map: Res<Map>,
    lighting: Res<Lighting>,
    mut scent: ResMut<Scent>,
    player: Single<(&Position, &Stats), With<Player>>,
) {
    let (&Position(cell), stats) = *player;
    let rules = &content.rules.awareness;
    let ground = map.terrain(cell, &content);
    if ground.is_some_and(TerrainDef::holds_scent) {
        scent.0.set(cell, clock.turn as u32);
    }
    let CurrentAction::Act(Act {
        action: Some(action),
        ..
    }) = *current
    else {
        return;
    };
    let lit = lighting.lit.has(cell);
    let of_fighting = |noise| {
        noise::dimmed(
            rules,
            noise::hushed(rules, noise, stats[Stat::Stealth] / 2),
            lit,
        )
    };
    let is_a_silent_kill = events.iter_current_update_messages().any(|it| {
        matches!(
            it.kind,
            EventKind::Hurt(Wound {
                cause: Cause::Ambush(_),
                ..
            })
        ) && slain.contains(it.subject)
    });
    let loudness = match action {
        _ if stats.is(Hindrance::Silenced) || is_a_silent_kill => return,
        Action::UseTalent(talent, _) => match &content[talent].ability {
            it if matches!(it.uses, Some(WeaponUse::Blow(_))) => of_fighting(rules.fight_noise),
            it if it
                .effects
                .iter()
                .any(|it| matches!(it, Effect::Distract { .. } | Effect::LoseHunters)) =>
            {
                return;
            }
            _ => noise::step_noise(rules, stats, lit, ground),
        },
        Action::Wait | Action::Embrace | Action::Release | Action::ToggleLight => return,
        Action::Attack(_) => of_fighting(rules.fight_noise),
        Action::Cast(spell, _) | Action::CastAs(spell, ..) => {
            of_fighting(rules.spell_noise * content[spell].noise / 100)
        }
        Action::Travel(_) | Action::Cut(_) | Action::Link => of_fighting(rules.spell_noise),
        _ => noise::step_noise(rules, stats, lit, ground),
    };
    noises.write(Noise { loudness });
}

/// The player, as something that can be found.
struct Quarry {
    cell: Cell,
    lit: bool,
    holding: bool,
    stealth: i32,
    loudness: i32,
}

/// What one monster can tell of the player this turn.
struct Clues {
    /// It has them in sight, and may or may not have noticed.
    in_sight: bool,
    /// It cannot fail to know where they are.
    obvious: bool,
    heard: i32,
    trail: Option<Cell>,
}

fn notice(
    mut noises: MessageReader<Noise>,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    lighting: Res<Lighting>,
    scent: Res<Scent>,
    mut rng: ResMut<PlayRng>,
    player: Single<(&Position, &Stats, Has<Holding>), With<Player>>,
    mut monsters: Query<
        (
            Entity,
            &Uid,
            &Monster,
            &Position,
            &Stats,
            &Health,
            (Has<Pack>, Has<AtPeace>),
            &mut Awareness,
            &mut ColdTrail,
        ),
        (Without<Dead>, Without<Ally>, Without<Dormant>),
    >,
) {
    let (&Position(cell), stats, holding) = *player;
    let rules = &content.rules.awareness;
    let quarry = Quarry {
        cell,
        lit: lighting.lit.has(cell),
        holding: holding && stats[Stat::Masking] <= 0,
        stealth: stats[Stat::Stealth],
        loudness: noises.read().map(|noise| noise.loudness).max().unwrap_or(0),
    };
    // A spell's own noise does not undo the sleep that it brings, or wake the one whom it studies.
    let lulled: Vec<_> = impacts
        .read()
        .filter(|it| {
            matches!(
                it.effect,
                Effect::Lull { .. } | Effect::Probe | Effect::PickPocket
            )
        })
        .map(|it| it.target)
        .collect();
    let attentive = monsters
        .iter_mut()
        .filter(|(_, _, kind, at, .., awareness, _)| {
            !awareness.is_asleep() || at.0.is_within(content[kind.0].senses.hearing, cell)
        });
    for (
        entity,
        _,
        monster,
        at,
        stats,
        health,
        (has_stolen, is_at_peace),
        mut awareness,
        mut cold_trail,
    ) in attentive.sorted_by_key(|it| *it.1)
    {
        let monster = &content[monster.0];
        if monster.is(Trait::Inert) || (awareness.is_asleep() && lulled.contains(&entity)) {
            continue;
        }
        let senses = monster.senses;
        let (distance, in_view) = (at.0.distance_to(cell), sight.in_view.has(at.0));
        let by_light = sight.clear.has(at.0) && (quarry.lit || distance <= senses.dark_sight);
        let by_warmth = in_view && distance <= stats[Stat::Infravision];
        let clues = Clues {
            in_sight: !stats.is(Hindrance::Blind) && (by_light || by_warmth),
            obvious: distance <= 1 || (quarry.holding && distance <= senses.channeling),
            heard: noise::heard(rules, monster, quarry.loudness, distance, in_view),
            trail: freshest_trail(&scent, at.0, clock.turn, senses.scent)
                .filter(|&cell| scent.0.get(cell) > Some(cold_trail.0)),
        };
        let is_afraid =
            stats.is(Hindrance::Frightened) || health.is_below(monster.flees_below) || has_stolen;
        let next = match reconsider(rules, *awareness, at.0, &quarry, &clues, &mut rng.0) {
            Awareness::Hunting {
                last_known: from, ..
            } if is_afraid && !(is_at_peace && awareness.is_unroused()) => {
                Awareness::Fleeing { from }
            }
            Awareness::Fleeing { from } if !is_afraid => Awareness::hunting(from),
            Awareness::Hunting { .. } | Awareness::Searching { .. }
                if is_at_peace && awareness.is_unroused() =>
            {
                Awareness::Unaware
            }
            next => next,
        };
        if let (Awareness::Hunting { .. }, Awareness::Searching { .. }) = (*awareness, next) {
            cold_trail.0 =
                at.0.disc(SNIFF_RADIUS)
                    .filter_map(|cell| scent.0.get(cell))
                    .fold(cold_trail.0, u32::max);
        }
        events.write_batch(announce(*awareness, next).map(|kind| kind.of(entity)));
        awareness.set_if_neq(next);
    }
}

/// The newest scent around a tracker, if it leads on from where it stands.
fn freshest_trail(scent: &Scent, at: Cell, turn: u64, oldest: i32) -> Option<Cell> {
    if oldest == 0 {
        return None;
    }
    let laid = |cell| scent.0.get(cell).map_or(0, u64::from);
    let is_fresh = |cell| laid(cell) > 0 && turn.saturating_sub(laid(cell)) <= oldest as u64;
    // It must be on the trail or beside it before it can follow it.
    at.disc(1).any(is_fresh).then_some(())?;
    at.disc(SNIFF_RADIUS)
        .max_by_key(|&cell| laid(cell))
        .filter(|&cell| cell != at)
}

fn reconsider(
    rules: &AwarenessRules,
    state: Awareness,
    at: Cell,
    quarry: &Quarry,
    clues: &Clues,
    rng: &mut Generator,
) -> Awareness {
    use Awareness::*;
    let search = |near| Searching {
        near,
        patience: rules.patience,
    };
    let hears = clues.heard >= rules.audible;
    let tracks = clues.obvious || clues.in_sight || hears;
    let mut notices = || {
        let chance = Chance::percent(noise::hushed(rules, rules.notice, quarry.stealth));
        clues.obvious || (clues.in_sight && chance.roll(rng))
    };
    match (state, clues.trail) {
        (Asleep { .. }, _) if clues.heard == 0 => state,
        (Asleep { depth }, _) => match noise::wake_chance(clues.heard, depth).roll(rng) {
            true => search(quarry.cell),
            false => Asleep {
                depth: (depth - clues.heard).max(0),
            },
        },

        (Fleeing { .. }, _) if tracks => Fleeing { from: quarry.cell },
        (Fleeing { .. }, _) => state,

        (Hunting { .. }, _) if tracks => Awareness::hunting(quarry.cell),
        (Hunting { .. }, Some(trail)) => Hunting {
            last_known: trail,
            cold_for: 1,
        },
        (
            Hunting {
                last_known,
                cold_for,
            },
            None,
        ) if at == last_known || cold_for >= rules.pursuit => search(last_known),
        (
            Hunting {
                last_known,
                cold_for,
            },
            None,
        ) => Hunting {
            last_known,
            cold_for: cold_for + 1,
        },

        (Unaware | Searching { .. }, _) if notices() => Awareness::hunting(quarry.cell),
        (Unaware | Searching { .. }, _) if hears => search(quarry.cell),
        (Unaware | Searching { .. }, Some(trail)) => Hunting {
            last_known: trail,
            cold_for: 1,
        },
        (Searching { near, patience }, None) if patience > 1 => Searching {
            near,
            patience: patience - 1,
        },
        (Unaware | Searching { .. }, None) => Unaware,
    }
}

fn announce(before: Awareness, after: Awareness) -> Option<EventKind> {
    use Awareness::*;
    match (before, after) {
        (Asleep { .. }, Searching { .. }) => Some(EventKind::Woke),
        (Unaware | Searching { .. }, Hunting { .. }) => Some(EventKind::BeganHunting),
        (Hunting { .. }, Searching { .. }) => Some(EventKind::LostTrail),
        (Unaware | Searching { .. } | Hunting { .. }, Fleeing { .. }) => Some(EventKind::Fled),
        _ => None,
    }
}
