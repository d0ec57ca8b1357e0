//! Ghosts: a death leaves bones, and a later run raises them.
//!
//! Every roll here comes from the ghosts' own stream, so bones never change the rest of a run's dice.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::{
    components::{Ghost, Grave},
    form,
    form::form_of,
};
use crate::{
    content::{Content, Life, Manner, Skill, Slot, digest},
    engine::*,
    features::spawning::rules::spawn_monster,
    grid::Cell,
};

/// A ghost rises at least this many steps from the player, where the floor allows.
const RISES_BEYOND: i32 = 15;

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Aftermath, When::someone_is_dead(), leave_bones)
        .add_rule(Stage::Aftermath, When::someone_is_dead(), lay_ghosts)
        .add_rule(Stage::Consequences, When::anything_changes(), choose_grave)
        .add_rule(Stage::Consequences, When::anything_changes(), raise);
}

/// Keys that keep the plugin's own rolls apart.
enum Roll {
    Bones,
    Rising,
    Fate,
}

fn dice(run: &Run, roll: Roll, key: u64) -> Generator {
    Stream::Ghosts.generator(run.seed, &[roll as u64, key])
}

fn leave_bones(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    clock: Res<Clock>,
    fallen: Single<(Entity, &Character, &Stats, &Equipment, Has<Channeler>), Added<Dead>>,
) {
    let (player, character, stats, equipment, channels) = *fallen;
    let Some(Outcome::Died(killer)) = &run.outcome else {
        return;
    };
    let lore = &content.ghosts;
    let is_remembered =
        Chance::from(lore.leaves_bones).roll(&mut dice(&run, Roll::Bones, clock.turn));
    if run.floor.depth() < lore.first_depth || !is_remembered {
        return;
    }
    let life = life_of(
        character,
        stats,
        equipment,
        channels,
        run.deepest,
        killer.phrase(&content),
    );
    let moment = [run.seed, clock.turn]
        .into_iter()
        .flat_map(u64::to_le_bytes);
    let key = format!("{:016x}.ron", digest(moment.chain(life.name.bytes())));
    let bones = Bones {
        key,
        life,
        slain_by: Vec::new(),
    };
    events.write(EventKind::LeftBones(Box::new(bones)).of(player));
}

fn life_of(
    character: &Character,
    stats: &Stats,
    equipment: &Equipment,
    channels: bool,
    depth: i32,
    killer: String,
) -> Life {
    let schools = character
        .skills
        .trained()
        .filter(|(skill, _)| skill.is_school() && channels);
    Life {
        name: character.name.clone(),
        sex: character.sex,
        species: character.species,
        realm: schools
            .min_by_key(|&(_, level)| -level)
            .map(|(school, _)| school),
        level: stats.level,
        depth,
        spells: character
            .spells
            .iter()
            .copied()
            .filter(|_| channels)
            .take(Life::MAX_SPELLS)
            .collect(),
        weapon: equipment.kind_in(Slot::Weapon),
        manner: manner_of(character, channels),
        killer,
    }
}

/// The ghost that the living player would make.
pub fn spawn_double(world: &mut World, player: Entity, cell: Cell) -> Option<Entity> {
    let (me, depth) = (world.entity(player), world.resource::<Run>().deepest.max(1));
    let life = life_of(
        me.get()?,
        me.get()?,
        me.get()?,
        me.contains::<Channeler>(),
        depth,
        "doubt".into(),
    );
    Some(embody(
        world,
        Bones {
            key: String::new(),
            life,
            slain_by: Vec::new(),
        },
        cell,
        depth,
    ))
}

fn embody(world: &mut World, bones: Bones, cell: Cell, depth: i32) -> Entity {
    let life = &bones.life;
    let channeler =
        (life.realm.is_some() || !life.spells.is_empty()).then_some(Channeler(life.sex));
    let ghost = Ghost {
        rung: form::rung(world.resource(), &bones, depth),
        bones,
    };
    let risen = spawn_monster(world, form_of(world.resource(), &ghost).body, cell);
    world.entity_mut(risen).insert(ghost);
    if let Some(channeler) = channeler {
        world.entity_mut(risen).insert(channeler);
    }
    risen
}

/// The way of fighting that a character trained most; the earlier of equals.
fn manner_of(character: &Character, channels: bool) -> Manner {
    let skill = |skill| character.skills.get(skill);
    let casts = channels && !character.spells.is_empty();
    let manners = [
        (
            Manner::Caster,
            if casts {
                skill(Skill::Spellcasting)
            } else {
                -1
            },
        ),
        (
            Manner::Melee,
            skill(Skill::Blades).max(skill(Skill::Bludgeons)),
        ),
        (Manner::Archer, skill(Skill::Archery)),
        (Manner::Stalker, skill(Skill::Stealth)),
    ];
    manners
        .into_iter()
        .min_by_key(|&(_, level)| -level)
        .map_or(Manner::Melee, |(manner, _)| manner)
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
    for (entity, uid, ghost, at, is_erased) in slain.iter().sorted_by_key(|it| *it.1) {
        let at = Position(map.within_reach(at.0, walker));
        commands.spawn((uids.fresh(), at, Item::one(form::keepsake(&content, ghost))));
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

/// On a new floor, decides whether anyone who died near it walks there.
fn choose_grave(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    mut pool: ResMut<BonesPool>,
    player: Single<&Position, With<Player>>,
) {
    let (lore, depth) = (&content.ghosts, run.floor.depth());
    let is_new = events
        .read()
        .any(|event| event.kind == EventKind::Arrived(Arrival::Discovery));
    if !is_new || depth < lore.first_depth {
        return;
    }
    let mut rng = dice(&run, Roll::Rising, depth as u64);
    if !Chance::from(lore.rises).roll(&mut rng) {
        return;
    }
    let mut near: Vec<_> = pool
        .0
        .iter()
        .filter(|bones| (bones.depth(&content) - depth).abs() <= lore.roams)
        .collect();
    // The player's own dead come before the Heroes.
    if near.iter().any(|bones| !bones.is_untouched_hero()) {
        near.retain(|bones| !bones.is_untouched_hero());
    }
    let cells = occupancy.far_cells(&map, &map.steps_from(player.0), RISES_BEYOND);

    if let Some(bones) = near.choose(&mut rng).map(|&bones| bones.clone())
        && let Some(&cell) = cells.choose(&mut rng)
    {
        pool.0.retain(|other| other.key != bones.key);
        commands.spawn((Position(cell), Grave(bones)));
    }
}

fn raise(mut commands: Commands, run: Res<Run>, graves: Query<(Entity, &Position, &Grave)>) {
    for (grave, &Position(cell), Grave(bones)) in graves.iter().sorted_by_key(|(_, at, _)| at.0) {
        let (bones, depth) = (bones.clone(), run.floor.depth());
        commands.entity(grave).despawn();
        commands.queue(move |world: &mut World| {
            let risen = embody(world, bones, cell, depth);
            world.write_message(EventKind::RoseAsGhost.of(risen));
        });
    }
}
