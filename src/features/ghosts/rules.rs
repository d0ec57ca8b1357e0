//! A death leaves bones, and a slain ghost vanishes or returns.
//!
//! Every roll of this feature's comes from the ghosts' own stream, so bones never change the rest of a run's dice.

use bevy::prelude::*;
use itertools::Itertools;

use super::{components::Ghost, form, habits::Living};
use crate::{
    content::{Content, Id, Life, MonsterDef, digest},
    engine::*,
    features::spawning::rules::spawn_monster,
    grid::Cell,
};

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Aftermath, When::someone_is_dead(), leave_bones)
        .add_rule(Stage::Aftermath, When::someone_is_dead(), lay_ghosts);
}

/// Keys that keep the plugin's own rolls apart.
pub(super) enum Roll {
    Bones,
    Rising,
    Fate,
}

pub(super) fn dice(run: &Run, roll: Roll, key: u64) -> Generator {
    Stream::Ghosts.generator(run.seed, &[roll as u64, key])
}

fn leave_bones(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    clock: Res<Clock>,
    fallen: Single<(Entity, Living), Added<Dead>>,
    allies: Query<(&Uid, &Monster, &Ally)>,
) {
    let (player, living) = &*fallen;
    let Some(Outcome::Died(killer)) = &run.outcome else {
        return;
    };
    let lore = &content.ghosts;
    let is_remembered =
        Chance::from(lore.leaves_bones).roll(&mut dice(&run, Roll::Bones, clock.turn));
    if run.floor.depth() < lore.first_depth || !is_remembered {
        return;
    }
    let can_rise = |kind: &Id<MonsterDef>| form::can_rise_as_companion(&content[*kind]);
    let companion = allies
        .iter()
        .filter(|it| it.2.travels() && can_rise(&it.1.0))
        .min_by_key(|it| *it.0)
        .map(|it| it.1.0);
    let last_foe = match *killer {
        Killer::Monster(kind) | Killer::Bane(kind) => Some(kind),
        Killer::Ghost(_) => None,
        _ => living.foe_to_blame(clock.turn),
    };
    let life = Life {
        last_foe,
        companion: companion.or(living.lately_lost_companion(clock.turn).filter(can_rise)),
        ..living.life(&content, run.deepest, killer.phrase(&content))
    };
    let moment = [run.seed, clock.turn]
        .into_iter()
        .flat_map(u64::to_le_bytes);
    let key = format!("{:016x}.ron", digest(moment.chain(life.name.bytes())));
    let bones = Bones {
        key,
        life,
        slain_by: Vec::new(),
        is_fresh: false,
    };
    events.write(EventKind::LeftBones(Box::new(bones)).of(*player));
}

/// The ghost that the living player would make.
pub fn spawn_double(world: &mut World, player: Entity, cell: Cell) -> Option<Entity> {
    let depth = world.resource::<Run>().deepest.max(1);
    let life = world.query::<Living>().get(world, player).ok()?.life(
        world.resource(),
        depth,
        String::new(),
    );
    Some(embody(
        world,
        Bones {
            key: String::new(),
            life,
            slain_by: Vec::new(),
            is_fresh: false,
        },
        cell,
        depth,
    ))
}

pub(super) fn embody(world: &mut World, bones: Bones, cell: Cell, depth: i32) -> Entity {
    let life = &bones.life;
    let channeler =
        (life.realm.is_some() || !life.spells.is_empty()).then_some(Channeler(life.sex));
    let ghost = Ghost::new(world.resource(), bones, depth);
    let risen = spawn_monster(world, ghost.form(world.resource()).body, cell);
    world.entity_mut(risen).insert(ghost);
    if let Some(channeler) = channeler {
        world.entity_mut(risen).insert(channeler);
    }
    risen
}

/// A slain ghost leaves something of its owner's, and vanishes or vows to return.
fn lay_ghosts(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    mut uids: ResMut<Uids>,
    map: Res<Map>,
    slayer: Single<(&Character, &Position)>,
    slain: Query<(Entity, &Uid, &Ghost, &Position, Has<Erased>), (With<Dead>, Without<Spawned>)>,
) {
    let (slayer, &Position(walker)) = *slayer;
    for (entity, uid, ghost, at, is_erased) in slain
        .iter()
        .filter(|it| !it.2.is_avenged)
        .sorted_by_key(|it| *it.1)
    {
        let at = Position(map.within_reach(at.0, walker));
        commands.spawn((
            uids.fresh(),
            at,
            form::belonging(&content, ghost, form::keepsake(&content, ghost)),
        ));
        let bones = ghost.bones.clone();
        let fate = if is_erased
            || Chance::from(content.ghosts.vanishes).roll(&mut dice(&run, Roll::Fate, uid.0.into()))
        {
            EventKind::WasLaidToRest(Box::new(bones))
        } else {
            EventKind::WillReturn(Box::new(bones.slain_again(&slayer.name)))
        };
        events.write(fate.of(entity));
    }
}
