//! Doors: opening, closing, locking, barring, and getting through those that are fast.

use bevy::prelude::*;

use crate::{
    content::{Content, DoorRules, Id, Skill, Stat, TerrainDef, Trait},
    engine::*,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Open(..) | Action::Close(..) | Action::Lock(..) | Action::Bar(..)),
        check,
    )
    .add_rule(Stage::Perform, on_action!(Action::Open(..)), open)
    .add_rule(Stage::Perform, on_action!(Action::Open(..)), shove_through)
    .add_rule(
        Stage::Perform,
        on_action!(Action::Close(..) | Action::Lock(..) | Action::Bar(..)),
        fasten,
    );
}

/// How a creature gets through a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorMethod {
    Handle,
    Pick,
    Bash,
}

/// A creature's best way through a closed door, with its chance each turn. No door holds for ever.
pub fn best_entry(
    rules: &DoorRules,
    door: &TerrainDef,
    stats: &Stats,
    is_player: bool,
) -> Option<(DoorMethod, Chance)> {
    door.opens_to?;
    let has_hands = is_player || stats.has(Trait::OpensDoors);
    if has_hands && door.lock.is_none() {
        return Some((DoorMethod::Handle, Chance::CERTAIN));
    }
    let (knack, might) = match is_player {
        true => (
            rules.pick_per_burglary * stats.skills.get(Skill::Burglary),
            stats[Stat::Strength],
        ),
        false => (rules.pick_per_level * stats.level, stats.level),
    };
    let picking = door
        .lock
        .filter(|lock| has_hands && !lock.barred)
        .map(|lock| (DoorMethod::Pick, (rules.pick + knack) / lock.strength));
    let strength = door.lock.map_or(0, |lock| lock.strength);
    let bashing = (is_player || stats.has(Trait::BashesDoors)).then(|| {
        (
            DoorMethod::Bash,
            (rules.bash + rules.bash_per_level * might) / (1 + strength),
        )
    });
    let (entry, percent) = bashing
        .into_iter()
        .chain(picking)
        .max_by_key(|&(_, percent)| percent)?;
    Some((entry, Chance::percent(percent.max(1))))
}

/// What a door becomes when this character locks it.
pub fn locked_form(
    rules: &DoorRules,
    door: &TerrainDef,
    stats: &Stats,
) -> Result<Id<TerrainDef>, Refusal> {
    let best = door.locks_to.last().ok_or(Refusal::NoDoor)?;
    let skill = stats.skills.get(Skill::Burglary);
    ensure(skill > 0, Refusal::CannotLock)?;
    Ok(*door
        .locks_to
        .get((skill / rules.burglary_per_lock) as usize)
        .unwrap_or(best))
}

pub fn find_spike(content: &Content, pack: &Pack) -> Option<PackIndex> {
    pack.iter()
        .find(|(_, item)| content[item.kind].bars_doors)
        .map(|(index, _)| index)
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    actors: Query<(&Position, &Stats, Option<&Pack>, Has<Player>)>,
    items: Query<&Position, With<Item>>,
    perceptions: Query<&Perceived>,
) {
    let Some((
        actor,
        action @ (Action::Open(way) | Action::Close(way) | Action::Lock(way) | Action::Bar(way)),
    )) = acting.get()
    else {
        return;
    };
    let Ok((at, stats, pack, is_player)) = actors.get(actor) else {
        return;
    };
    let (rules, cell) = (&content.rules.doors, at.0 + way);
    let Some(door) = map.terrain(cell, &content) else {
        return acting.require::<()>(Err(Refusal::NoDoor));
    };
    let is_unseen = |&it: &Entity| {
        perceptions
            .get(it)
            .is_ok_and(|perceived| perceived.now == Perception::Unseen)
    };
    if let (Action::Close(_), Some(_), Some(lurker)) =
        (action, door.closes_to, occupancy.at(cell).filter(is_unseen))
    {
        // A refusal would find it out for nothing.
        acting.events.write(EventKind::WasBumped.of(lurker));
        return acting.cut_short();
    }
    acting.require(match action {
        Action::Open(_) => ensure(
            best_entry(rules, door, stats, is_player).is_some(),
            Refusal::NoDoor,
        ),
        Action::Close(_) => {
            let is_clear = occupancy.at(cell).is_none() && items.iter().all(|item| item.0 != cell);
            ensure(door.closes_to.is_some(), Refusal::NoDoor)
                .and(ensure(is_clear, Refusal::DoorwayOccupied))
        }
        Action::Lock(_) => locked_form(rules, door, stats).map(drop),
        _ => {
            let has_spike = pack.is_some_and(|pack| find_spike(&content, pack).is_some());
            ensure(door.bars_to.is_some(), Refusal::NoDoor).and(ensure(has_spike, Refusal::NoSpike))
        }
    });
}

fn open(
    mut acting: Acting,
    mut noises: MessageWriter<Noise>,
    content: Res<Content>,
    mut map: ResMut<Map>,
    mut rng: ResMut<PlayRng>,
    actors: Query<(&Position, &Stats, Has<Player>)>,
) {
    let rules = &content.rules.doors;
    if let Some((actor, Action::Open(way))) = acting.get()
        && let Ok((&Position(at), stats, is_player)) = actors.get(actor)
        && let Some(door) = map.terrain(at + way, &content)
        && let Some(opened) = door.opens_to
        && let Some((entry, chance)) = best_entry(rules, door, stats, is_player)
    {
        let cell = at + way;
        if entry == DoorMethod::Bash && is_player {
            noises.write(Noise {
                loudness: rules.bash_noise,
            });
        }
        let gives = chance.is_certain() || chance.roll(&mut rng.0);
        if gives {
            let broken = door.breaks_to.filter(|_| entry == DoorMethod::Bash);
            map.set_tile(cell, broken.unwrap_or(opened), &content);
        }
        acting.report(match (entry, gives) {
            (DoorMethod::Handle, _) => EventKind::OpenedDoor,
            (DoorMethod::Pick, true) => EventKind::PickedLock(cell),
            (DoorMethod::Pick, false) => EventKind::TriedLock(cell),
            (DoorMethod::Bash, true) => EventKind::BrokeDoor(cell),
            (DoorMethod::Bash, false) => EventKind::BatteredDoor(cell),
        });
    }
}

/// A monster that gets a door open in the player's face may be through it before it can be shut again.
fn shove_through(
    mut acting: Acting,
    mut mover: Mover,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    player: Single<Entity, With<Player>>,
    monsters: Query<&Stats, (With<Monster>, Without<Ally>)>,
) {
    if let Some((actor, Action::Open(way))) = acting.get()
        && let Ok(stats) = monsters.get(actor)
        && let (Some(from), Some(holder)) = (mover.cell_of(actor), mover.cell_of(*player))
        && holder.steps_to(from + way) == 1
        && mover.map.admits(from + way, stats.gait())
        && Chance::percent(content.rules.doors.shoves_through).roll(&mut rng.0)
        && mover.move_to(actor, from + way)
    {
        acting.report(EventKind::ShovedThrough);
    }
}

fn fasten(
    mut acting: Acting,
    content: Res<Content>,
    mut map: ResMut<Map>,
    mut actors: Query<(&Position, &Stats, Option<&mut Pack>)>,
) {
    let Some((actor, action @ (Action::Close(way) | Action::Lock(way) | Action::Bar(way)))) =
        acting.get()
    else {
        return;
    };
    let Ok((&Position(at), stats, pack)) = actors.get_mut(actor) else {
        return;
    };
    let Some(door) = map.terrain(at + way, &content) else {
        return;
    };
    let (becomes, event) = match action {
        Action::Close(_) => (door.closes_to, EventKind::ClosedDoor),
        Action::Lock(_) => (
            locked_form(&content.rules.doors, door, stats).ok(),
            EventKind::LockedDoor,
        ),
        _ => {
            if let Some(mut pack) = pack
                && let Some(spike) = find_spike(&content, &pack)
            {
                pack.take(spike, 1);
            }
            acting.takes(TURN_ENERGY / 2);
            (door.bars_to, EventKind::BarredDoor)
        }
    };
    if let Some(tile) = becomes {
        map.set_tile(at + way, tile, &content);
        acting.report(event);
    }
}
