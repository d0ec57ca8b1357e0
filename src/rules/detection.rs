//! How the player finds monsters: by light, by their warmth, and by ear.

use bevy::prelude::*;

use crate::{
    content::{Content, DetectionRules, MonsterDef, Skill, Stat, Trait},
    grid::Cell,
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
            (betray_attackers, detect, remember_creatures)
                .chain()
                .in_set(Step::Detect),
        );
    }
}

/// The player's senses, and the surroundings that they work in.
struct Observer<'a> {
    rules: &'a DetectionRules,
    stats: &'a Stats,
    sight: &'a Sight,
    lighting: &'a Lighting,
    map: &'a Map,
}

impl Observer<'_> {
    fn sees(&self, monster: &MonsterDef, cell: Cell) -> Option<Perception> {
        self.sight.in_view.has(cell).then_some(())?;
        let distance = self.sight.origin.distance_to(cell);
        let is_keen =
            self.stats.skills.get(Skill::Perception) >= self.rules.perception_for_invisible;
        let is_visible = !monster.is(Trait::Invisible)
            || self.stats[Stat::SeeInvisible] > 0
            || (is_keen && distance <= 1);
        let infravision = if monster.is(Trait::WarmBlooded) {
            self.stats[Stat::Infravision]
        } else {
            0
        };
        let is_lit = |cell| self.lighting.lit.has(cell) && !self.map.is_opaque(cell);
        let at_edge_of_light = || {
            cell.neighbours()
                .any(|near| is_lit(near) && self.sight.seen.has(near))
        };

        if is_visible && is_lit(cell) {
            Some(Perception::Full(Sense::Light))
        } else if distance <= (infravision + 1) / 2 {
            Some(Perception::Full(Sense::Infravision))
        } else if distance <= infravision {
            Some(Perception::Partial(Sense::Infravision))
        } else if is_visible && (distance <= 1 || at_edge_of_light()) {
            Some(Perception::Partial(Sense::Light))
        } else {
            None
        }
    }

    fn chance_to_hear(&self, monster: &Stats, cell: Cell, asleep: bool) -> Chance {
        let (rules, skills) = (self.rules, &self.stats.skills);
        if monster[Stat::Loudness] <= 0 {
            return Chance::NEVER;
        }
        let mut percent = monster[Stat::Loudness]
            + self.stats[Stat::Hearing]
            + rules.hearing_per_perception * skills.get(Skill::Perception);
        if !self.lighting.lit.has(self.sight.origin) {
            percent += rules.dark_hearing_per_stealth * skills.get(Skill::Stealth);
        }
        for is_muffled in [asleep, !self.sight.in_view.has(cell)] {
            if is_muffled {
                percent = percent * rules.muffled / 100;
            }
        }
        Chance::percent(
            percent - rules.hearing_lost_per_cell * (self.sight.origin.distance_to(cell) - 1),
        )
    }
}

/// Nothing can strike or shoot from the dark and stay unheard.
fn betray_attackers(
    mut events: MessageReader<GameEvent>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    mut monsters: Query<(&Position, &mut Perceived)>,
) {
    for event in events.read() {
        if matches!(event.kind, EventKind::Swung(_) | EventKind::Unleashed(..))
            && let Ok((at, mut perceived)) = monsters.get_mut(event.subject)
            && sight.in_view.has(at.0)
        {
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
    player: Single<&Stats, With<Player>>,
    mut monsters: Query<
        (
            Entity,
            &Uid,
            &Monster,
            &Position,
            &Stats,
            &Awareness,
            &mut Perceived,
        ),
        Without<Dead>,
    >,
) {
    let rules = &content.rules.detection;
    let observer = Observer {
        rules,
        stats: &player,
        sight: &sight,
        lighting: &lighting,
        map: &map,
    };
    let mut news = Vec::new();
    for (entity, &uid, monster, at, stats, awareness, mut perceived) in &mut monsters {
        let asleep = awareness.is_asleep();
        let hears = || {
            // The roll is fixed for the turn, so that free actions and reloading cannot repeat it.
            let dice = || Stream::Hearing.generator(run.seed, &[clock.turn, uid.0.into()]);
            let chance = match perceived.last_attacked == Some(clock.turn) {
                true => Chance::CERTAIN,
                false => observer.chance_to_hear(stats, at.0, asleep),
            };
            (chance.is_possible() && chance.roll(&mut dice()))
                .then_some(Perception::Partial(Sense::Hearing))
        };
        let now = observer
            .sees(&content[monster.0], at.0)
            .or_else(hears)
            .unwrap_or_default();
        news.extend(
            note(&mut perceived, now, clock.turn, asleep).map(|kind| (uid, kind.of(entity))),
        );
    }
    news.sort_by_key(|&(uid, _)| uid);
    events.write_batch(news.into_iter().map(|(_, event)| event));
}

fn remember_creatures(
    sight: Res<Sight>,
    mut known: ResMut<KnownMap>,
    monsters: Query<(&Position, &Perceived), Without<Dead>>,
) {
    let is_seen = |perceived: &Perceived| {
        perceived
            .now
            .sense()
            .is_some_and(|sense| sense != Sense::Hearing)
    };
    let cells = &mut known.creatures;
    cells.retain(|&cell| !sight.seen.has(cell));
    cells.extend(
        monsters
            .iter()
            .filter(|(_, perceived)| is_seen(perceived))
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
