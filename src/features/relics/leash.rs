//! The a'dam: a beaten channeler, on either side, obeys or suffers.

use bevy::prelude::*;

use super::components::Collared;
use crate::{
    content::{Content, Effect, Hindrance, RelicRules, Trait},
    engine::*,
    features::{
        awareness::components::Awareness,
        embrace::components::{BurntOut, Shielded},
        monster_ai::effect_worths::{AddEffectWorth, Victim},
    },
};

pub fn plugin(app: &mut App) {
    app.add_effect_worth(worth_of_leashing)
        // Among the checks, so that nothing has been paid yet.
        .add_rule(
            Stage::Check,
            on_action!(
                Action::Attack(..) | Action::Cast(..) | Action::CastAs(..) | Action::UsePower(..)
            ),
            defy_leash,
        )
        .add_rule(
            Stage::Upkeep,
            When::round_ends(),
            punish_straying_from_leash,
        )
        .add_rule(
            Stage::Effects,
            on_event!(EventKind::Hurt(_)),
            note_rebellion,
        )
        .add_rule(Stage::Effects, on_effect!(Effect::Leash), close_leash)
        .add_rule(
            Stage::Effects,
            When::always().while_any::<Collared>(),
            release_from_leash,
        );
}

/// Whether a collar can be closed on a channeler.
pub fn is_beaten(rules: &RelicRules, health: Health, is_shielded: bool) -> bool {
    is_shielded || health.is_below(rules.beaten_below)
}

fn worth_of_leashing(content: &Content, effect: Effect, victim: Victim) -> i32 {
    let would_close = effect == Effect::Leash
        && victim.can_channel
        && victim.is_player
        && !victim.is_held
        && is_beaten(&content.rules.relics, victim.health, victim.is_shielded);
    i32::from(would_close) * content.rules.tactics.vital
}

fn close_leash(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    current: Res<CurrentAction>,
    mut users: Query<(&Uid, Option<&mut Pack>, Has<Player>), Without<Ally>>,
    victims: Query<
        (&Stats, &Health, Has<Shielded>, Has<Player>),
        (
            With<Channeler>,
            Without<BurntOut>,
            Without<Dead>,
            Without<Ally>,
            Without<Collared>,
            Without<Identity>,
            Without<Spawned>,
        ),
    >,
) {
    for &Impact { target, cause, .. } in impacts
        .read()
        .filter(|impact| impact.effect == Effect::Leash)
    {
        let user = cause.creature().and_then(|user| users.get_mut(user).ok());
        let victim = victims
            .get(target)
            .ok()
            .filter(|&(stats, &health, is_shielded, _)| {
                is_beaten(&content.rules.relics, health, is_shielded) && !stats.has(Trait::Unique)
            });
        let event = match (user, victim, *current) {
            (Some((&by, _, false)), Some((.., true)), _) => {
                commands.entity(target).insert(Collared {
                    by,
                    has_rebelled: false,
                    order: None,
                    obeyed: 0,
                });
                EventKind::WasLeashed
            }
            (
                Some((_, Some(mut pack), true)),
                Some((.., false)),
                CurrentAction::Act(Act {
                    action: Some(Action::Use(index, _)),
                    ..
                }),
            ) => {
                let Some(collar) = pack.take(index, 1) else {
                    continue;
                };
                commands
                    .entity(target)
                    .remove::<(Shielded, Holding)>()
                    .insert((Ally::new(Bond::Compelled(collar.kind)), Awareness::Unaware));
                EventKind::WasLeashed
            }
            _ => EventKind::Resisted,
        };
        events.write(event.of(target));
    }
}

pub(super) fn pain(
    content: &Content,
    target: Entity,
    holder: Entity,
) -> impl Iterator<Item = Impact> {
    Impact::each(
        &content.rules.relics.leash_pain,
        target,
        Potency::PLAIN,
        Cause::Ability(holder),
    )
}

/// Now and then someone whom the player has leashed will not fight, and pays for it.
fn defy_leash(
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    allies: Query<&Ally>,
) {
    if let Some((
        actor,
        Action::Attack(_) | Action::Cast(..) | Action::CastAs(..) | Action::UsePower(..),
    )) = acting.get()
        && allies
            .get(actor)
            .is_ok_and(|ally| matches!(ally.bond, Bond::Compelled(_)))
        && Chance::percent(content.rules.relics.defies).roll(&mut rng.0)
    {
        acting.report(EventKind::DefiedLeash);
        acting.cut_short();
        impacts.write_batch(pain(&content, actor, actor));
    }
}

/// The collared must stay at heel, and do its holder no harm.
fn punish_straying_from_leash(
    mut impacts: MessageWriter<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    player: Single<(Entity, &Position, &mut Collared)>,
    holders: Query<(Entity, &Uid, &Position)>,
) {
    let (player, here, mut collar) = player.into_inner();
    let has_rebelled = std::mem::take(&mut collar.has_rebelled);
    if let Some((holder, _, at)) = holders.iter().find(|&(_, &uid, _)| uid == collar.by)
        && (has_rebelled || at.0.steps_to(here.0) > content.rules.relics.leash_length)
    {
        collar.obeyed = 0;
        events.write(EventKind::DefiedLeash.of(player));
        impacts.write_batch(pain(&content, player, holder));
    }
}

fn note_rebellion(
    mut events: MessageReader<GameEvent>,
    player: Single<(Entity, &mut Collared)>,
    uids: Query<&Uid>,
) {
    let (player, mut collar) = player.into_inner();
    for event in events.read() {
        if let EventKind::Hurt(wound) = event.kind
            && wound.cause.creature() == Some(player)
            && uids.get(event.subject) == Ok(&collar.by)
        {
            collar.has_rebelled = true;
        }
    }
}

/// It comes off when its holder is dead, senseless, or left behind on another floor or out of sight's range.
fn release_from_leash(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    player: Single<(Entity, &Position, &Collared)>,
    holders: Query<(&Uid, &Position, &Stats, &Awareness), Without<Dead>>,
) {
    let (player, here, collar) = *player;
    let holds = |(&uid, at, stats, awareness): (&Uid, &Position, &Stats, &Awareness)| {
        uid == collar.by
            && !awareness.is_asleep()
            && !stats.is(Hindrance::Stunned)
            && !stats.is(Hindrance::Paralysed)
            && at.0.distance_to(here.0) <= content.rules.detection.sight
    };
    if !holders.iter().any(holds) {
        commands.entity(player).remove::<Collared>();
        events.write(EventKind::SlippedLeash.of(player));
    }
}
