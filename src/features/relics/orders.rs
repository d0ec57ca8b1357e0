//! The orders that a leashed player is given, and the ransom that obeying them ends in.

use bevy::prelude::*;

use super::{
    components::{Collared, LeashOrder},
    leash::pain,
};
use crate::{
    content::{Content, Trait},
    engine::{
        Acting, Action, AddRule, Ally, Dead, Demand, EventKind, GameEvent, Holding, Impact,
        Monster, Occupancy, Position, Purse, Stage, Uid, When,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Upkeep,
        When::any_action().while_any::<Collared>(),
        note_obedience,
    )
    .add_rule(
        Stage::Upkeep,
        When::round_ends().while_any::<Collared>(),
        press_or_order,
    );
}

type Holders<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static Uid, &'static Position, &'static Monster),
    (Without<Ally>, Without<Dead>),
>;

fn note_obedience(
    mut acting: Acting,
    player: Single<(Entity, &Position, &mut Collared, Has<Holding>)>,
    holders: Holders,
) {
    let (player, here, mut collar, holds) = player.into_inner();
    let (Some((_, action)), Some(order)) = (
        acting.get().filter(|it| it.0 == player && !it.1.is_free()),
        collar.order,
    ) else {
        return;
    };
    let has_obeyed = match order.demand {
        Demand::Heel => holders
            .iter()
            .any(|it| *it.1 == collar.by && it.2.0.steps_to(here.0) == 1),
        Demand::Kneel => action == Action::Wait,
        Demand::LetGo => !holds,
    };
    if has_obeyed {
        (collar.order, collar.obeyed) = (None, collar.obeyed.saturating_add(1));
        acting.report(EventKind::Obeyed);
    }
}

fn press_or_order(
    mut commands: Commands,
    mut impacts: MessageWriter<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut occupancy: ResMut<Occupancy>,
    player: Single<(Entity, &Position, &mut Collared, &mut Purse, Has<Holding>)>,
    holders: Holders,
) {
    let (rules, (player, here, mut collar, mut purse, holds)) =
        (&content.rules.relics, player.into_inner());
    let Some((holder, _, at, &Monster(holders_kind))) =
        holders.iter().find(|it| *it.1 == collar.by)
    else {
        return;
    };
    if let Some(order) = &mut collar.order {
        order.turns_left = order.turns_left.saturating_sub(1);
        if order.turns_left == 0 {
            (collar.order, collar.obeyed) = (None, 0);
            events.write(EventKind::DefiedLeash.of(player));
            impacts.write_batch(pain(&content, player, holder));
        }
    } else if i32::from(collar.obeyed) >= rules.orders {
        events.write(EventKind::WasRansomed(purse.forfeit(rules.ransom)).of(player));
        commands.entity(player).remove::<Collared>();
        let is_of_the_party = |cell: Cell, kind| {
            content.goes_with(kind, holders_kind)
                && !content[kind].is(Trait::Unique)
                && cell.is_within(content.rules.detection.sight, at.0)
        };
        for (captor, _, at, _) in holders.iter().filter(|it| is_of_the_party(it.2.0, it.3.0)) {
            occupancy.0.set(at.0, None);
            commands.entity(captor).despawn();
        }
    } else {
        let demand = match at.0.steps_to(here.0) {
            _ if holds => Demand::LetGo,
            1 => Demand::Kneel,
            _ => Demand::Heel,
        };
        collar.order = Some(LeashOrder {
            demand,
            turns_left: rules.turns_to_obey as u8,
        });
        events.write(EventKind::WasOrdered(demand).of(player));
    }
}
