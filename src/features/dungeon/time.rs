//! What time costs: wanderers, the weakening of the seal, and floors that go on without the player.

use bevy::prelude::*;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::generation::stock::local_monster;
use crate::{
    content::{Content, Id, MonsterDef, RoadDepth, Trait},
    engine::{Gathering, *},
    features::{
        awareness::components::Awareness, challenges::components::Challenges, combat::wounds,
        embrace::components::Shielded, spawning::rules::spawn_monster,
        terrain::changes::settle_ground,
    },
    grid::Cell,
};

/// How many steps from the player a wanderer comes in, where the floor allows.
const ARRIVES: std::ops::RangeInclusive<i32> = 15..=30;
/// The turns for which it makes for where the player was.
const PERSISTENCE: i32 = 50;
const DRAWS: usize = 10;

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Upkeep, When::round_ends(), pass_time);
}

/// Something that can walk in, from as deep as the seal now lets it come.
pub fn draw_wanderer(
    content: &Content,
    at: RoadDepth,
    clock: &Clock,
    rng: &mut Generator,
) -> Option<Id<MonsterDef>> {
    let roams = |&kind: &Id<MonsterDef>| {
        ![Trait::Rooted, Trait::MimicsTerrain, Trait::Breeds]
            .iter()
            .any(|&it| content[kind].is(it))
    };
    (0..DRAWS)
        .filter_map(|_| local_monster(content, at, clock.weakenings(content), rng))
        .find(roams)
}

/// The cells on which something can come onto the floor unseen.
pub fn ways_in(content: &Content, map: &Map, occupancy: &Occupancy, sight: &Sight) -> Vec<Cell> {
    let steps = map.steps_from_shore(sight.origin);
    let is_hidden = |&cell: &Cell| {
        occupancy.is_free(map, cell)
            && !sight.in_view.has(cell)
            && steps.get(cell).is_some()
            && map
                .terrain(cell, content)
                .is_some_and(|it| it.repels.is_none())
    };
    let mut cells: Vec<_> = map.area().cells().filter(is_hidden).collect();
    let is_apt = |cell: &Cell| {
        steps
            .get(*cell)
            .is_some_and(|steps| ARRIVES.contains(&steps))
    };
    if cells.iter().any(is_apt) {
        cells.retain(is_apt);
    }
    cells
}

/// The state of mind of one who has just come in.
pub fn looking_for(player: Cell) -> Awareness {
    Awareness::Searching {
        near: player,
        patience: PERSISTENCE,
    }
}

fn pass_time(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    clock: Res<Clock>,
    map: Res<Map>,
    sight: Res<Sight>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    player: Single<(Entity, &Position, &Journal, Option<&Challenges>)>,
    spawned: Query<&Spawned>,
) {
    let (rules, rng, (player, &Position(here), journal, challenges)) =
        (&content.campaign.time, &mut rng.0, *player);
    if run.is_campaign && clock.round.is_multiple_of(rules.seal_weakens_every as u64) {
        events.write(EventKind::FeltSealWeaken.of(player));
    }
    let (FloorId::Dungeon(depth), true) = (run.floor, run.is_campaign) else {
        return;
    };
    let rate = challenges.map_or(1, |it| it.wanderer_rate(&content));
    if !Chance::of(rate, rules.wanderer_one_in).roll(rng)
        || spawned
            .iter()
            .filter(|&&it| it == Spawned::Wanderer)
            .count() as i32
            >= rules.most_wanderers
    {
        return;
    }
    let hunter = journal
        .outlawed_by
        .iter()
        .choose_stable(rng)
        .filter(|_| Chance::percent(rules.hunters).roll(rng))
        .and_then(|&faction| {
            let hunters = &content[faction].hunters;
            hunters
                .iter()
                .rfind(|&&kind| content[kind].level <= depth)
                .or(hunters.first())
                .copied()
        });
    let cells = ways_in(&content, &map, &occupancy, &sight);
    if let Some(kind) = hunter.or_else(|| draw_wanderer(&content, run.road.at(depth), &clock, rng))
        && let Some(&cell) = cells.choose(rng)
    {
        commands.queue(move |world: &mut World| {
            let wanderer = spawn_monster(world, kind, cell);
            world
                .entity_mut(wanderer)
                .insert((Spawned::Wanderer, looking_for(here)));
            world.write_message(EventKind::WanderedIn.of(wanderer));
        });
    }
}

/// Brings a floor that has just been restored through the rounds for which the player was away.
pub fn catch_up(world: &mut World, rounds: u64) {
    settle_ground(world, rounds);
    let (content, rounds) = (
        world.resource::<Content>().clone(),
        rounds.min(u16::MAX.into()) as i32,
    );
    let mut monsters = world.query_filtered::<(&Monster, &mut Health, &mut Statuses, Option<&mut Stamina>), Without<InTow>>();
    for (monster, mut health, mut statuses, stamina) in monsters.iter_mut(world) {
        wounds::mend_for(
            &content,
            &mut health,
            &stats_of_kind(&content, &content[monster.0]),
            rounds,
        );
        statuses
            .0
            .iter_mut()
            .for_each(|(_, left)| *left = left.saturating_sub(rounds));
        statuses.0.retain(|&(_, left)| left > 0);
        if let Some(mut stamina) = stamina {
            stamina.shift(content.rules.source.recovery * rounds);
            stamina.spent &= !stamina.is_full();
        }
    }
    for mut shield in world
        .query_filtered::<&mut Shielded, (Without<Player>, Without<InTow>)>()
        .iter_mut(world)
    {
        shield
            .knots
            .iter_mut()
            .for_each(|knot| knot.rounds = knot.rounds.saturating_sub(rounds));
        shield.knots.retain(|knot| knot.rounds > 0);
    }
    for gatherer in Vec::from_iter(
        world
            .query_filtered::<Entity, With<Gathering>>()
            .iter(world),
    ) {
        world.entity_mut(gatherer).remove::<Gathering>();
    }
    let mut clouds = world.query::<(Entity, &mut Cloud)>();
    let thin = |(entity, mut cloud): (Entity, Mut<Cloud>)| {
        cloud.rounds = cloud.rounds.saturating_sub(rounds);
        (cloud.rounds <= 0).then_some(entity)
    };
    for gone in clouds.iter_mut(world).filter_map(thin).collect::<Vec<_>>() {
        world.despawn(gone);
    }
}
