//! Who gets an order or a click on the map, and the orders that begin an activity.

use bevy::prelude::*;

use super::{aiming, perform::begin_activity};
use crate::{
    content::{Order, Stairs, text},
    engine::{
        Action, AddHandler,
        view::{Knowledge, consult, consult_with},
    },
    features::{
        awareness::view::threats::threats,
        controls::ui::{
            modes::Controls,
            orders::{AddOrder, ButtonGroup, Orders},
            requests::{Attempt, ClickCell, decline},
        },
        dungeon::seal::is_last_floor,
        portals::view::can_step_through,
    },
    grid::{Cell, Direction},
    play::{
        activity,
        activity::{Activity, Halt},
    },
    widgets::{Choice, GiveOrder, Menus, Settings},
    window::{
        coaching::Coaching,
        glossary::explain_words,
        lifecycle::{leave, read_on},
        pages::requests::Exit,
        replay::Viewer,
        settings::Unwritten,
    },
};

pub fn plugin(app: &mut App) {
    app.add_handler(give_order)
        .add_handler(click_cell)
        .add_order(Order::Fight, |knowledge, _| {
            Some(attempt_or_decline(activity::fight(knowledge)))
        })
        .add_order(Order::Explore, |_, _| Some(Choice::new(explore)))
        .add_order(Order::Rest, |knowledge, _| {
            Some(beginning(Activity::rest(knowledge)))
        })
        .add_order(Order::Descend, |knowledge, _| {
            Some(take_stairs(knowledge, Stairs::Down))
        })
        .add_order(Order::Ascend, |knowledge, _| {
            Some(take_stairs(knowledge, Stairs::Up))
        })
        .add_button(ButtonGroup::Routine, Order::Explore, |it| {
            Some(text!(it, "buttons.explore"))
        })
        .add_button(ButtonGroup::Routine, Order::Rest, |it| {
            Some(text!(it, "buttons.rest"))
        })
        .add_button(ButtonGroup::Stairs, Order::Ascend, |it| {
            (it.floor.stairs_underfoot() == Some(Stairs::Up)).then_some(text!(it, "buttons.up"))
        })
        .add_button(ButtonGroup::Stairs, Order::Descend, |it| {
            let knows_stairs = it
                .floor
                .map
                .tiles()
                .any(|(_, tile)| it.content[tile].leads(Stairs::Down));
            (knows_stairs && !can_step_through(it)).then_some(text!(it, "buttons.down"))
        });
}

/// Each says whether it took the order. The first to do so keeps it from the rest.
const CONTEXTS: [fn(&mut World, Order) -> bool; 6] = [
    explain_words,
    zoom,
    steer_replay,
    aiming::obey,
    answer_coach,
    ask_features,
];

fn give_order(world: &mut World, GiveOrder(order): GiveOrder) {
    CONTEXTS.iter().any(|take| take(world, order));
}

fn zoom(world: &mut World, order: Order) -> bool {
    let step = match order {
        Order::ZoomIn => 1,
        Order::ZoomOut => -1,
        _ => return false,
    };
    let zoom = &mut world.resource_mut::<Settings>().into_inner().zoom;
    let zoomed = (*zoom + step).clamp(Settings::LEAST_ZOOM, Settings::MOST_ZOOM);
    if std::mem::replace(zoom, zoomed) != zoomed {
        world.resource_mut::<Unwritten>().mark();
    }
    true
}

/// A replay takes no orders but its own.
fn steer_replay(world: &mut World, order: Order) -> bool {
    let Some(mut viewer) = world.get_resource_mut::<Viewer>() else {
        return false;
    };
    viewer.obey(order);
    if order == Order::Cancel {
        leave(world, Exit::Quit);
    }
    true
}

fn answer_coach(world: &mut World, order: Order) -> bool {
    let is_answer = order == Order::Confirm && world.resource::<Coaching>().awaits_reading();
    is_answer.then(|| read_on(world)).is_some()
}

fn ask_features(world: &mut World, order: Order) -> bool {
    let choice = consult_with::<(Knowledge, Res<Controls>, Res<Orders>), _>(
        world,
        |(knowledge, controls, orders)| orders.answer(order, &knowledge, &controls),
    );
    choice.flatten().map(|it| it.carry_out(world)).is_some()
}

fn click_cell(world: &mut World, ClickCell(cell): ClickCell) {
    // A click queued before a menu opened must not play beneath it.
    let is_playing =
        world.resource::<Menus>().top().is_none() && !world.contains_resource::<Viewer>();
    if is_playing
        && !aiming::click(world, cell)
        && let Some(choice) = consult(world, |knowledge| meaning_of_click(knowledge, cell))
    {
        choice.carry_out(world);
    }
}

fn beginning(activity: Activity) -> Choice {
    Choice::new(move |world| begin_activity(world, activity))
}

fn explore(world: &mut World) {
    let Settings {
        auto_pickup: gathers,
        pickup,
        ..
    } = *world.resource::<Settings>();
    begin_activity(
        world,
        if gathers {
            Activity::Explore(pickup)
        } else {
            Activity::Survey
        },
    );
}

fn attempt_or_decline(step: Result<Action, Halt>) -> Choice {
    step.map_or_else(decline, |it| Choice::of(Attempt(it)))
}

/// Takes the stairs underfoot, or travels to them.
fn take_stairs(knowledge: &Knowledge, way: Stairs) -> Choice {
    match (knowledge.floor.stairs_underfoot() == Some(way), way) {
        (true, Stairs::Down)
            if is_last_floor(&knowledge.content, &knowledge.run)
                && threats(knowledge).is_empty() =>
        {
            beginning(Activity::Mend)
        }
        (true, Stairs::Down) => Choice::of(Attempt(Action::Descend)),
        (true, Stairs::Up) => Choice::of(Attempt(Action::Ascend)),
        (false, _) => beginning(Activity::FindStairs(way)),
    }
}

fn meaning_of_click(knowledge: &Knowledge, cell: Cell) -> Choice {
    let here = knowledge.here();
    let beside: Option<Direction> = here.direction_to(cell).filter(|_| here.steps_to(cell) == 1);
    if let Some(way) = beside {
        Choice::of(Attempt(Action::Move(way)))
    } else if knowledge
        .creatures
        .contact_at(cell)
        .is_some_and(|contact| !contact.is_friend())
    {
        attempt_or_decline(activity::engage(knowledge, cell))
    } else if cell != here {
        beginning(Activity::Travel(cell))
    } else if can_step_through(knowledge) {
        Choice::of(Attempt(Action::EnterGateway))
    } else if knowledge.floor.map.items_at(here).next().is_some() {
        Choice::of(Attempt(Action::PickUp))
    } else {
        knowledge
            .floor
            .stairs_underfoot()
            .map_or(Choice::of(Attempt(Action::Wait)), |way| {
                take_stairs(knowledge, way)
            })
    }
}
