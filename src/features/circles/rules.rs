//! Forming a circle, what it gives its leader and takes from the rest, and how it breaks.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use itertools::Itertools;

use crate::{
    content::{CircleRules, Content, Hindrance, Stat, Trait},
    engine::{
        Acting, Action, AddRule, AddStatModifier, Ally, Channeler, Dead, EventKind, GameEvent,
        Gathering, Holding, Leading, Linked, Map, PlayRng, Player, Position, Refusal,
        SaveComponent, Stage, Stamina, Stats, Statuses, Uid, When, ensure, on_action, on_event,
        ranges,
    },
    features::{
        awareness::components::Awareness,
        embrace::{
            odds::{EmbraceOdds, SourceAccess},
            source::tire_by_casting,
        },
    },
};

/// The most channelers in one circle, its leader included.
pub const LARGEST_CIRCLE: usize = 13;

pub fn plugin(app: &mut App) {
    app.save_component::<Linked>("linked")
        .save_checked_component::<Leading>("leading", |it| {
            ranges::within(
                "a count",
                0..=LARGEST_CIRCLE as i64,
                [it.members.len() as i32],
            )?;
            ranges::within("mana", ranges::AMOUNT, it.members.iter().map(|it| it.1))
        })
        .add_last_stat_modifier(pool_strength)
        .add_rule(Stage::Check, on_action!(Action::Link), check)
        .add_rule(Stage::Perform, on_action!(Action::Link), link)
        .add_rule(Stage::Effects, on_event!(EventKind::Drew(_)), tire_members)
        .add_rule(
            Stage::Effects,
            on_event!(EventKind::Bade(_)),
            free_companions,
        )
        .add_rule(
            Stage::Aftermath,
            When::holds(any_with_component::<Leading>.or_else(any_with_component::<Linked>)),
            keep_or_break,
        );
}

/// The percent that so many members add to their leader's weaves.
pub fn strength_from(rules: &CircleRules, members: usize) -> i32 {
    (rules.strength_each * members as i32).min(rules.most_strength)
}

fn pool_strength(content: &Content, circle: &Leading, stats: &mut Stats) {
    if !circle.members.is_empty() {
        let rules = &content.rules.circles;
        stats[Stat::Capacity] += circle.members.iter().map(|it| it.1).sum::<i32>();
        stats[Stat::WeaveStrength] += strength_from(rules, circle.members.len());
        stats[Stat::OverdrawBuffer] += rules.buffer;
    }
}

/// Whether a channeler's wits are steady enough for a circle.
pub fn is_steady(stats: &Stats) -> bool {
    ![
        Hindrance::Stunned,
        Hindrance::Confused,
        Hindrance::Paralysed,
        Hindrance::Berserk,
    ]
    .iter()
    .any(|&it| stats.is(it))
}

/// Whether one who is in no circle yet could join one. Joining has no roll, so it takes a sure hold on the Source.
pub fn can_join(stats: &Stats, source: Result<EmbraceOdds, Refusal>) -> bool {
    is_steady(stats) && source.is_ok_and(|it| !it.is_a_gamble())
}

#[derive(QueryData)]
struct Member {
    entity: Entity,
    uid: &'static Uid,
    position: &'static Position,
    stats: &'static Stats,
    mind: Option<&'static Awareness>,
    ally: Option<&'static Ally>,
    leading: Option<&'static Leading>,
    linked: Option<&'static Linked>,
    holds: Has<Holding>,
    is_dead: Has<Dead>,
    is_gathering: Has<Gathering>,
    is_player: Has<Player>,
}

#[derive(SystemParam)]
struct Channelers<'w, 's> {
    content: Res<'w, Content>,
    map: Res<'w, Map>,
    source: SourceAccess<'w, 's>,
    all: Query<'w, 's, Member, With<Channeler>>,
}

impl Channelers<'_, '_> {
    fn are_in_reach(&self, leader: &MemberItem, other: &MemberItem) -> bool {
        self.map.has_line_of_sight(
            leader.position.0,
            other.position.0,
            self.content.rules.circles.reach,
        )
    }

    /// Those who would join this leader now, oldest first.
    fn recruits(&self, leader: Entity) -> Vec<MemberItem<'_, '_>> {
        let Ok(leader) = self.all.get(leader) else {
            return Vec::new();
        };
        let is_willing = |it: &MemberItem| match leader.is_player {
            true => it.ally.is_some_and(|it| it.is_companion()),
            false => {
                it.ally.is_none()
                    && it.stats.has(Trait::Links)
                    && matches!(it.mind, Some(Awareness::Hunting { .. }))
            }
        };
        let is_free = |it: &MemberItem| {
            it.entity != leader.entity
                && it.leading.is_none()
                && it.linked.is_none()
                && !it.is_gathering
        };
        let fit = self.all.iter().filter(|it| {
            is_free(it)
                && is_willing(it)
                && self.are_in_reach(&leader, it)
                && can_join(it.stats, self.source.odds(it.entity, it.position.0))
        });
        fit.sorted_by_key(|it| *it.uid)
            .take(
                (LARGEST_CIRCLE - 1)
                    .saturating_sub(leader.leading.map_or(0, |it| it.members.len())),
            )
            .collect()
    }
}

fn check(mut acting: Acting, channelers: Channelers) {
    if let Some((actor, Action::Link)) = acting.get() {
        let is_able = channelers
            .all
            .get(actor)
            .is_ok_and(|it| is_steady(it.stats));
        acting.require(ensure(is_able, Refusal::NotReady).and(ensure(
            !channelers.recruits(actor).is_empty(),
            Refusal::NobodyToLink,
        )));
    }
}

fn link(mut commands: Commands, mut acting: Acting, channelers: Channelers) {
    let Some(leader) = acting
        .get()
        .and_then(|(actor, _)| channelers.all.get(actor).ok())
    else {
        return;
    };
    let (mut circle, mut mana) = (leader.leading.cloned().unwrap_or_default(), 0);
    for recruit in channelers.recruits(leader.entity) {
        mana += recruit.stats[Stat::Capacity];
        circle
            .members
            .push((*recruit.uid, recruit.stats[Stat::Capacity]));
        // It keeps hold of the Source by a last point of mana, and the rest is the leader's.
        commands
            .entity(recruit.entity)
            .insert((Linked(*leader.uid), Holding::of(1)));
    }
    acting.report(EventKind::FormedCircle(circle.members.len() as i32 + 1));
    commands
        .entity(leader.entity)
        .insert(circle)
        .entry::<Holding>()
        .and_modify(move |mut it| {
            if !it.from_well {
                it.mana += mana
            }
        });
}

fn tire_members(
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    leaders: Query<(&Uid, &Stats), With<Leading>>,
    mut members: Query<(&Linked, &mut Stamina)>,
) {
    for event in events.read() {
        if let (&EventKind::Drew(mana), Ok((&uid, stats))) =
            (&event.kind, leaders.get(event.subject))
        {
            for (_, mut stamina) in members.iter_mut().filter(|it| it.0.0 == uid) {
                tire_by_casting(&content.rules, &mut stamina, mana, stats[Stat::Capacity]);
            }
        }
    }
}

/// An order takes no time, so it is the way to end a circle and keep the Source.
fn free_companions(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    leader: Single<(Entity, &Leading), With<Player>>,
) {
    let (leader, circle) = *leader;
    shrink(&mut commands, leader, circle, &[]);
    events.write(EventKind::LostCircle { is_shocked: false }.of(leader));
}

/// Those who leave take back the mana that they lent, or linking would be a way to fill a pool for nothing.
fn shrink(commands: &mut Commands, leader: Entity, circle: &Leading, staying: &[Uid]) {
    let (members, leaving): (Vec<_>, Vec<_>) = circle
        .members
        .iter()
        .partition(|it| staying.contains(&it.0));
    let lent: i32 = leaving.iter().map(|it: &(Uid, i32)| it.1).sum();
    let mut leader = commands.entity(leader);
    leader.entry::<Holding>().and_modify(move |mut it| {
        if !it.from_well {
            it.mana = (it.mana - lent).max(it.mana.min(1))
        }
    });
    match members.is_empty() {
        true => leader.remove::<Leading>(),
        false => leader.insert(Leading { members }),
    };
}

/// One who strays or loses the Source drops out. A death breaks the whole circle, and stuns the rest.
fn keep_or_break(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    mut rng: ResMut<PlayRng>,
    channelers: Channelers,
    mut statuses: Query<&mut Statuses>,
) {
    let is_holding = |it: &MemberItem| it.holds && is_steady(it.stats);
    let mut kept = Vec::new();
    for leader in channelers
        .all
        .iter()
        .filter(|it| it.leading.is_some())
        .sorted_by_key(|it| *it.uid)
    {
        let Some(circle) = leader.leading else {
            continue;
        };
        let members: Vec<_> = circle
            .uids()
            .filter_map(|uid| channelers.all.iter().find(|it| *it.uid == uid))
            .collect();
        let is_shocked = leader.is_dead || members.iter().any(|it| it.is_dead);
        let stays = |it: &&MemberItem| {
            !is_shocked
                && is_holding(&leader)
                && is_holding(it)
                && channelers.are_in_reach(&leader, it)
                && it.ally.is_some() == leader.is_player
        };
        let staying: Vec<_> = members.iter().filter(stays).map(|it| *it.uid).collect();
        if staying.len() < circle.members.len() || staying.is_empty() {
            shrink(&mut commands, leader.entity, circle, &staying);
        }
        events.write_batch(
            staying
                .is_empty()
                .then(|| EventKind::LostCircle { is_shocked }.of(leader.entity)),
        );
        let (status, turns) = channelers.content.rules.circles.shock;
        for survivor in members
            .iter()
            .chain([&leader])
            .filter(|it| is_shocked && !it.is_dead && !it.stats.immune.contains(&status))
        {
            if let Ok(mut statuses) = statuses.get_mut(survivor.entity)
                && statuses.prolong(status, turns.roll(&mut rng.0))
            {
                events.write(EventKind::GainedStatus(status).of(survivor.entity));
            }
        }
        kept.extend(staying);
    }
    for dropped in channelers
        .all
        .iter()
        .filter(|it| it.linked.is_some() && !kept.contains(it.uid))
    {
        commands
            .entity(dropped.entity)
            .remove::<(Linked, Holding)>();
    }
}
