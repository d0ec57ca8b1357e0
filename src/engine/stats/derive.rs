//! The one pipeline from kind, gear, statuses and the features' modifiers to a creature's [`Stats`].

use bevy::{
    ecs::{component::ComponentMutability, resource::IsResource},
    prelude::*,
};
use itertools::Itertools;

use crate::{
    content::{Carrier, Content, Light, MonsterDef, PowerKind, Stat},
    engine::{
        AddRule, Character, Equipment, Experience, Health, Holding, Monster, Stage, Stats,
        Statuses, When,
    },
};

pub fn stats_plugin(app: &mut App) {
    app.init_resource::<StatModifiers>()
        .init_resource::<Stale>()
        .add_rule(Stage::Perceive, When::always(), derive_stats);
}

/// Lets a component have a say in its bearer's stats, which are derived again whenever it changes.
pub trait AddStatModifier {
    /// It comes after the creature's kind or character, and before gear and statuses.
    fn add_stat_modifier<C: Component>(
        &mut self,
        modify: fn(&Content, &C, &mut Stats),
    ) -> &mut Self;

    /// It comes after everything else, and for every creature: one without the component has its default.
    fn add_last_stat_modifier<C: Component + Default>(
        &mut self,
        modify: fn(&Content, &C, &mut Stats),
    ) -> &mut Self;
}

impl AddStatModifier for App {
    fn add_stat_modifier<C: Component>(
        &mut self,
        modify: fn(&Content, &C, &mut Stats),
    ) -> &mut Self {
        watch::<C>(self)
            .innate
            .push(Box::new(move |content, creature, stats| {
                if let Some(component) = creature.get() {
                    modify(content, component, stats);
                }
            }));
        self
    }

    fn add_last_stat_modifier<C: Component + Default>(
        &mut self,
        modify: fn(&Content, &C, &mut Stats),
    ) -> &mut Self {
        watch::<C>(self)
            .last
            .push(Box::new(move |content, creature, stats| {
                modify(content, creature.get().unwrap_or(&C::default()), stats)
            }));
        self
    }
}

fn watch<C: Component>(app: &mut App) -> Mut<'_, StatModifiers> {
    fn note_change<C: Component>(changed: Query<Entity, Changed<C>>, mut stale: ResMut<Stale>) {
        stale.0.extend(&changed);
    }
    fn note_event<E: EntityEvent, C: Component>(event: On<E, C>, mut stale: ResMut<Stale>) {
        stale.0.push(event.event_target());
    }
    // An immutable component changes only by being inserted, so no pass need search for its changes.
    match C::Mutability::MUTABLE {
        true => app.add_rule_before(
            derive_stats,
            When::always().while_any::<C>(),
            note_change::<C>,
        ),
        false => app.add_observer(note_event::<Insert, C>),
    }
    .add_observer(note_event::<Remove, C>)
    .world_mut()
    .resource_mut()
}

/// The creatures whose stats must be derived again.
#[derive(Resource, Default)]
struct Stale(Vec<Entity>);

type Modifier = Box<dyn Fn(&Content, EntityRef, &mut Stats) + Send + Sync>;

#[derive(Resource, Default)]
pub struct StatModifiers {
    innate: Vec<Modifier>,
    last: Vec<Modifier>,
}

impl StatModifiers {
    /// A creature's stats, were it to have this equipment and these statuses.
    pub fn stats_of(
        &self,
        content: &Content,
        creature: EntityRef,
        equipment: Option<&Equipment>,
        statuses: Option<&Statuses>,
    ) -> Stats {
        let mut stats = match (
            creature.get().zip(creature.get()),
            creature.get::<Monster>(),
        ) {
            (Some((character, &experience)), _) => {
                super::sources::of_person(content, character, experience)
            }
            (_, Some(monster)) => super::sources::of_monster(content, &content[monster.0]),
            _ => super::sources::ordinary(content, 1),
        };
        if let Some(&Monster(kind)) = creature.get() {
            stats.carry(content, Carrier::Monster(kind));
        }
        self.innate
            .iter()
            .for_each(|modify| modify(content, creature, &mut stats));
        if let Some(equipment) = equipment {
            super::sources::equip(content, equipment, &mut stats);
        }
        for status in statuses.iter().flat_map(|it| it.ids()) {
            stats.bear(&content[status]);
            stats.carry(content, Carrier::Status(status));
        }
        self.last
            .iter()
            .for_each(|modify| modify(content, creature, &mut stats));
        finish(content, stats)
    }
}

/// The stats that a monster has from its kind alone.
pub fn stats_of_kind(content: &Content, monster: &MonsterDef) -> Stats {
    finish(content, super::sources::of_monster(content, monster))
}

fn finish(content: &Content, mut stats: Stats) -> Stats {
    let scale = stats[Stat::HealthPercent].clamp(1, 1_000);
    stats[Stat::Health] = (stats[Stat::Health] * scale / 100).max(1);
    let dimmed = |light: Light| Light {
        radius: (light.radius + stats[Stat::LightRadius]).clamp(0, 30),
        ..light
    };
    stats.light = stats.light.map(dimmed);
    stats.missile_damage += stats[Stat::ShotDamage];
    stats.casts = !stats.spells.is_empty()
        || stats
            .powers
            .iter()
            .any(|&power| content[power].kind == PowerKind::Spell);
    stats
}

fn derive_stats(
    content: Res<Content>,
    modifiers: Res<StatModifiers>,
    mut stale: ResMut<Stale>,
    changed: Query<
        Entity,
        Or<(
            Changed<Monster>,
            Changed<Statuses>,
            Changed<Character>,
            Changed<Experience>,
            Changed<Equipment>,
        )>,
    >,
    mut creatures: ParamSet<(
        Query<EntityRef, (With<Stats>, Without<IsResource>)>,
        Query<(&mut Stats, &mut Health, Option<&mut Holding>)>,
    )>,
) {
    match content.is_changed() {
        true => stale.0.extend(creatures.p0().iter().map(|it| it.id())),
        false => stale.0.extend(&changed),
    }
    for entity in stale.0.drain(..).sorted_unstable().dedup() {
        let derive = |it: EntityRef| modifiers.stats_of(&content, it, it.get(), it.get());
        if let Ok(derived) = creatures.p0().get(entity).map(derive)
            && let Ok((mut stats, health, holding)) = creatures.p1().get_mut(entity)
        {
            if let Some(mut holding) =
                holding.filter(|_| derived[Stat::Capacity] < stats[Stat::Capacity])
            {
                holding.mana = holding.mana.min(derived[Stat::Capacity]);
            }
            rescale(health, derived[Stat::Health]);
            stats.set_if_neq(derived);
        }
    }
}

/// The share is kept, so that changing gear neither heals nor kills.
fn rescale(mut health: Mut<Health>, max: i32) {
    if max != health.max {
        let scaled = i64::from(health.current) * i64::from(max) / i64::from(health.max.max(1));
        health.current = if health.is_full() {
            max
        } else {
            (scaled as i32).max(health.current.min(1))
        };
        health.max = max;
    }
}
