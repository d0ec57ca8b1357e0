//! How the player finds monsters, and what is news when they do.

mod observer;
mod skills;

use bevy::prelude::*;
use itertools::Itertools;

use self::observer::{Observer, Subject};
pub use self::skills::{Quarry, skill_senses};
use crate::{
    content::{Content, Sense},
    model::*,
};

/// A waking monster that has been gone for more turns than this is news again.
const FORGOTTEN_AFTER: u64 = 25;

/// Keeps each monster's [`Perceived`] up to date. Without it, no monster is ever perceived.
#[derive(Debug)]
pub struct DetectionPlugin;

impl Plugin for DetectionPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Turn,
            (betray_attackers, detect, imagine, remember_creatures)
                .chain()
                .in_set(Step::Detect),
        );
    }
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
            Swung(_) | Unleashed(..) | WasBumped => at,
            TriedLock(door) | PickedLock(door) | BatteredDoor(door) | BrokeDoor(door) => door,
            _ => continue,
        };
        if sight.in_view.has(place) {
            perceived.last_attacked = Some(clock.turn);
        }
    }
}

fn detect(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    clock: Res<Clock>,
    map: Res<Map>,
    sight: Res<Sight>,
    lighting: Res<Lighting>,
    player: Single<
        (
            &Stats,
            &Character,
            Option<&Shielded>,
            Option<&Collared>,
            Has<Omniscient>,
        ),
        With<Player>,
    >,
    allies: Query<&Ally>,
    mut monsters: Query<
        (
            Entity,
            &Uid,
            &Monster,
            &Position,
            &Stats,
            &Health,
            &Awareness,
            &mut Perceived,
        ),
        Without<Dead>,
    >,
) {
    let (rules, (stats, character, shield, collar, sees_all)) = (&content.rules.detection, *player);
    let observer = Observer {
        rules,
        stats,
        skill_senses: skill_senses(rules, &stats.skills, character.in_guild),
        sight: &sight,
        lighting: &lighting,
        map: &map,
        seed: run.seed,
        turn: clock.turn,
    };
    let mut news = Vec::new();
    for (entity, &uid, monster, at, stats, health, awareness, mut perceived) in &mut monsters {
        let asleep = awareness.is_asleep();
        let now = observer.perceives(&Subject {
            uid,
            cell: at.0,
            kind: &content[monster.0],
            stats,
            asleep,
            health: *health,
            perceived: *perceived,
        });
        let has_hold = shield.is_some_and(|shield| shield.holders.contains(&uid))
            || collar.is_some_and(|collar| collar.by == uid);
        let now = match now {
            Perception::Full(_) => now,
            _ if allies.contains(entity) => Perception::Full(Sense::Bond),
            _ if sees_all => Perception::Full(Sense::Spell),
            _ if has_hold => Perception::Partial(Sense::Weave),
            _ => now,
        };
        let noted = note(&mut perceived, now, clock.turn, asleep)
            .filter(|_| !allies.contains(entity) && (!sees_all || sight.seen.has(at.0)));
        news.extend(noted.map(|kind| (uid, kind.of(entity))));
    }
    news.sort_by_key(|&(uid, _)| uid);
    events.write_batch(news.into_iter().map(|(_, event)| event));
}

/// The taint's phantoms are reported just as monsters are, until a look shows that nothing is there.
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

/// Only what the eyes found is remembered, since only the eyes can tell that it has gone.
fn remember_creatures(
    sight: Res<Sight>,
    mut known: ResMut<KnownMap>,
    monsters: Query<(&Position, &Perceived), (Without<Dead>, Without<Ally>)>,
) {
    let is_seen = |at: &Position, perceived: &Perceived| {
        sight.in_view.has(at.0)
            && perceived
                .now
                .sense()
                .is_some_and(|sense| sense != Sense::Hearing)
    };
    let cells = &mut known.creatures;
    cells.retain(|&cell| !sight.seen.has(cell));
    cells.extend(
        monsters
            .iter()
            .filter(|(at, perceived)| is_seen(at, perceived))
            .map(|(at, _)| at.0),
    );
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
