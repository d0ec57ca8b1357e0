//! What an elite gains, and what a death does to the rest of a pack.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Carrier, Content, Hindrance, Id, Mind, MonsterDef, Trait},
    engine::{
        AddRule, AddStatModifier, Ally, Chance, Dead, Elite, EventKind, GameEvent, Identity,
        Monster, PlayRng, Position, Route, SaveComponent, Stage, Stats, Statuses, Uid, on_event,
    },
    features::awareness::components::Awareness,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.save_component::<Elite>("elite")
        .save_component::<Route>("route")
        .add_stat_modifier(add_elite_property)
        .add_rule(Stage::Effects, on_event!(EventKind::Died), shake_comrades);
}

fn add_elite_property(content: &Content, &Elite(property): &Elite, stats: &mut Stats) {
    stats.add(&content.rules.packs.every_elite);
    stats.bear(&content[property]);
    stats.carry(content, Carrier::Status(property));
}

/// As much of a monster as decides its place in a pack.
#[derive(Clone, Copy)]
pub struct Member {
    pub kind: Id<MonsterDef>,
    pub cell: Cell,
    pub is_elite: bool,
}

impl Member {
    fn is_near(self, content: &Content, other: Self) -> bool {
        self.cell != other.cell && self.cell.is_within(content.rules.packs.reach, other.cell)
    }

    /// A monster leads the kinds that escort it, and an elite its own kind too.
    pub fn leads(self, content: &Content, other: Self) -> bool {
        let outranks = if self.kind == other.kind {
            self.is_elite && !other.is_elite
        } else {
            content.goes_with(other.kind, self.kind)
        };
        outranks && self.is_near(content, other)
    }

    fn is_comrade_of(self, content: &Content, other: Self) -> bool {
        self.kind == other.kind
            && content[self.kind].group.max() > 1
            && self.is_near(content, other)
    }

    /// Whether `other` falls when this one does.
    pub fn binds(self, content: &Content, other: Self) -> bool {
        content[self.kind].is(Trait::BindsEscort)
            && self.kind != other.kind
            && self.leads(content, other)
            && !content[other.kind].is(Trait::Unique)
    }
}

/// Whatever cannot be frightened cannot be routed.
pub fn can_be_routed(content: &Content, kind: &MonsterDef) -> bool {
    kind.mind != Mind::Mindless
        && !kind.is(Trait::Unique)
        && !kind
            .immune
            .iter()
            .any(|&it| content[it].hinders == Some(Hindrance::Frightened))
}

/// The chance that one of the `living` runs, now that `fallen` is dead.
fn chance_to_break(content: &Content, me: Member, fallen: Member, living: &[Member]) -> Chance {
    let rules = &content.rules.packs;
    let was_led = fallen.leads(content, me);
    // The search of the living comes last, since few of a crowd had anything to do with the fallen.
    if !(was_led || fallen.is_comrade_of(content, me))
        || !can_be_routed(content, &content[me.kind])
        || me.is_elite
        || living.iter().any(|it| it.leads(content, me))
    {
        Chance::NEVER
    } else if was_led {
        Chance::CERTAIN
    } else {
        let comrades = living
            .iter()
            .filter(|it| it.is_comrade_of(content, me))
            .count() as i32;
        Chance::percent(rules.breaks - rules.steadied_by_each * comrades)
    }
}

fn shake_comrades(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    members: Query<
        (Entity, &Uid, &Monster, &Position, Has<Elite>, Has<Dead>),
        (Without<Ally>, Without<Identity>),
    >,
    mut minds: Query<(&mut Statuses, &Awareness)>,
) {
    let (mut fallen, mut living, mut entities) = (Vec::new(), Vec::new(), Vec::new());
    for (entity, _, &Monster(kind), &Position(cell), is_elite, is_dead) in
        members.iter().sorted_by_key(|it| *it.1)
    {
        if is_dead { &mut fallen } else { &mut living }.push(Member {
            kind,
            cell,
            is_elite,
        });
        entities.extend((!is_dead).then_some(entity));
    }
    let rules = &content.rules.packs;
    for (&fallen, (&me, entity)) in fallen.iter().cartesian_product(living.iter().zip(entities)) {
        let Ok((mut statuses, awareness)) = minds.get_mut(entity) else {
            continue;
        };
        let breaks = chance_to_break(&content, me, fallen, &living);
        let ((status, turns), event) =
            if fallen.binds(&content, me) && !living.iter().any(|it| it.binds(&content, me)) {
                (rules.broken_link, EventKind::LostLeader)
            } else if !awareness.is_asleep() && breaks.is_possible() && breaks.roll(&mut rng.0) {
                (rules.rout, EventKind::WasRouted)
            } else {
                continue;
            };
        if statuses.prolong(status, turns.roll(&mut rng.0)) {
            events.write(event.of(entity));
        }
    }
}
