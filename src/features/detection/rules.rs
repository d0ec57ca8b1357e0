//! How the player finds monsters, and what is news when they do.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    components::Omniscient,
    observer::{Observer, Subject, longest_range},
    skills::skill_senses,
};
use crate::{
    content::{Content, Sense},
    engine::*,
    features::{awareness::components::Awareness, embrace::components::Shielded},
    grid::Cell,
};

/// A waking monster that has been gone for more turns than this is news again.
const FORGOTTEN_AFTER: u64 = 25;

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Perceive, When::news(), betray_attackers)
        .add_rule(Stage::Perceive, When::always(), leave_tracks)
        .add_rule(Stage::Perceive, When::always(), detect)
        .add_rule(
            Stage::Perceive,
            When::always().while_any::<Phantom>(),
            imagine,
        )
        .add_rule(Stage::Perceive, When::always(), remember_creatures);
}

/// Nothing can strike, shoot or force a door in the player's view and stay unheard.
fn betray_attackers(
    mut events: MessageReader<GameEvent>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    mut monsters: Query<(&Position, &mut Perceived)>,
) {
    use EventKind::*;
    for event in events.read() {
        let Ok((&Position(at), mut perceived)) = monsters.get_mut(event.subject) else {
            continue;
        };
        let place = match event.kind {
            Swung(_) | Unleashed(..) | Gathered(_) | WoundUp(_) | WasBumped => at,
            TriedLock(door) | PickedLock(door) | BatteredDoor(door) | BrokeDoor(door) => door,
            _ => continue,
        };
        if sight.in_view.has(place) {
            perceived.last_attacked = Some(clock.turn);
        }
    }
}

/// Tracks are the floor's and not the monster's, since they outlast it.
fn leave_tracks(
    mut commands: Commands,
    content: Res<Content>,
    map: Res<Map>,
    clock: Res<Clock>,
    mut uids: ResMut<Uids>,
    mut tracks: Query<&mut Tracks>,
    moved: Query<(Ref<Position>, &Stats), (Changed<Position>, With<Monster>, Without<Ally>)>,
) {
    let lasts = |cell| Some(map.terrain(cell, &content)?.tracks.as_ref()?.turns as u64);
    // One that has only just been made, or loaded, has not walked there.
    let walked = moved
        .iter()
        .filter(|(at, stats)| !at.is_added() && stats.treads() && lasts(at.0).is_some());
    let fresh: Vec<_> = walked
        .map(|(at, _)| (at.0, clock.turn))
        .sorted_unstable()
        .collect();
    if fresh.is_empty() {
        return;
    }
    match tracks.iter_mut().next() {
        Some(mut tracks) => {
            tracks.0.retain(|&(cell, laid)| {
                lasts(cell).is_some_and(|it| clock.turn < laid + it)
                    && !fresh.contains(&(cell, clock.turn))
            });
            tracks.0.extend(fresh);
        }
        None => _ = commands.spawn((uids.fresh(), Tracks(fresh))),
    }
}

/// What detection depends on that change detection cannot follow.
#[derive(Default, PartialEq)]
struct Outlook {
    turn: u64,
    /// Those who have a shield or some other hold on the player.
    holders: Vec<Uid>,
    allies: usize,
    warders: Vec<Cell>,
    sees_all: bool,
}

/// Most runs change one creature at most, so the rest are looked at again only if the player's own
/// outlook has changed.
fn detect(
    mut last_outlook: Local<Outlook>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    clock: Res<Clock>,
    map: Res<Map>,
    sight: Res<Sight>,
    lighting: Res<Lighting>,
    player: Single<
        (
            Ref<Stats>,
            Ref<Character>,
            Option<&Shielded>,
            Option<&HeldBy>,
            Has<Omniscient>,
        ),
        With<Player>,
    >,
    tracks: Query<&Tracks>,
    allies: Query<(), With<Ally>>,
    warders: Query<&Position, (With<Warder>, Without<Dead>)>,
    mut monsters: Query<
        (
            Entity,
            &Uid,
            &Monster,
            Ref<Position>,
            Ref<Stats>,
            Ref<Health>,
            Ref<Awareness>,
            &mut Perceived,
        ),
        Without<Dead>,
    >,
) {
    let (rules, (stats, character, shield, hold, sees_all)) = (&content.rules.detection, *player);
    let shielders = shield.iter().flat_map(|it| &it.holders).copied();
    let outlook = Outlook {
        turn: clock.turn,
        holders: shielders.chain(hold.map(|it| it.holder)).collect(),
        allies: allies.count(),
        warders: warders.iter().map(|it| it.0).collect(),
        sees_all,
    };
    let is_new_outlook = outlook != *last_outlook
        || sight.is_changed()
        || lighting.is_changed()
        || stats.is_changed()
        || character.is_changed();
    let skill_senses = skill_senses(rules, &stats.skills, character.in_guild);
    let observer = Observer {
        range: longest_range(rules, &stats, &skill_senses),
        rules,
        stats: &stats,
        skill_senses,
        sight: &sight,
        lighting: &lighting,
        map: &map,
        content: &content,
        tracks: tracks.iter().next(),
        seed: run.seed,
        turn: clock.turn,
    };
    let is_by_a_warder = |cell: Cell| {
        outlook
            .warders
            .iter()
            .any(|it| it.steps_to(cell) <= content.rules.companions.warder.senses)
    };
    let mut news = Vec::new();
    for (entity, &uid, monster, at, stats, health, awareness, mut perceived) in &mut monsters {
        let has_changed = at.is_changed()
            || stats.is_changed()
            || health.is_changed()
            || awareness.is_changed()
            || perceived.is_changed();
        if !is_new_outlook && !has_changed {
            if perceived.before != perceived.now {
                perceived.before = perceived.now;
            }
            continue;
        }
        let asleep = awareness.is_asleep();
        let now = observer.perceives(&Subject {
            uid,
            cell: at.0,
            kind: &content[monster.0],
            stats: &stats,
            asleep,
            health: *health,
            perceived: *perceived,
        });
        let now = match now {
            Perception::Full(_) => now,
            _ if allies.contains(entity) => Perception::Full(Sense::Bond),
            _ if is_by_a_warder(at.0) && !perceived.is_lurking(&content[monster.0], *health) => {
                Perception::Full(Sense::Bond)
            }
            _ if sees_all => Perception::Full(Sense::Spell),
            _ if outlook.holders.contains(&uid) => Perception::Partial(Sense::Weave),
            _ => now,
        };
        let noted = note(&mut perceived, now, clock.turn, asleep)
            .filter(|_| !allies.contains(entity) && (!sees_all || sight.seen.has(at.0)));
        news.extend(noted.map(|kind| (uid, kind.of(entity))));
    }
    *last_outlook = outlook;
    news.sort_by_key(|&(uid, _)| uid);
    events.write_batch(news.into_iter().map(|(_, event)| event));
}

/// Phantoms are reported just as monsters are, until a look shows that nothing is there.
fn imagine(
    mut events: MessageWriter<GameEvent>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    mut phantoms: Query<(Entity, &Uid, &Position, &Phantom, &mut Perceived)>,
) {
    for (entity, _, at, phantom, mut perceived) in phantoms.iter_mut().sorted_by_key(|it| *it.1) {
        let sense = if sight.in_view.has(at.0) {
            phantom.sense
        } else {
            Sense::Hearing
        };
        let now = if sight.seen.has(at.0) {
            Perception::Unseen
        } else {
            Perception::Partial(sense)
        };
        events
            .write_batch(note(&mut perceived, now, clock.turn, false).map(|kind| kind.of(entity)));
    }
}

/// Lists what is perceived. Only what the eyes found is remembered, since only the eyes can tell
/// that it has gone.
fn remember_creatures(
    sight: Res<Sight>,
    mut known: ResMut<KnownMap>,
    mut sensed: ResMut<Sensed>,
    creatures: Query<(Entity, &Position, &Perceived, Has<Ally>), Without<Dead>>,
) {
    let cells = &mut known.creatures;
    cells.retain(|&cell| !sight.seen.has(cell));
    sensed.monsters.clear();
    sensed.has_strangers = false;
    for (creature, at, perceived, is_ally) in &creatures {
        let Some(sense) = perceived.now.sense() else {
            continue;
        };
        sensed.monsters.push(creature);
        sensed.has_strangers |= !is_ally;
        if !is_ally && (sense.is_by_eye() || (sense != Sense::Hearing && sight.seen.has(at.0))) {
            cells.push(at.0);
        }
    }
    cells.sort_unstable();
    cells.dedup();
}

/// Records how a monster is perceived, and says if that is news.
fn note(perceived: &mut Perceived, now: Perception, turn: u64, asleep: bool) -> Option<EventKind> {
    let is_news =
        |last: Option<u64>| last.is_none_or(|last| !asleep && turn > last + FORGOTTEN_AFTER);
    perceived.before = std::mem::replace(&mut perceived.now, now);
    let sense = now.sense()?;
    let last_sensed = perceived.last_sensed.replace(turn);
    if now.is_full() {
        is_news(perceived.last_sighted.replace(turn)).then_some(EventKind::WasSighted)
    } else {
        is_news(last_sensed).then_some(EventKind::WasSensed(sense))
    }
}
