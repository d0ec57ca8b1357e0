//! What each order and click does when no menu is open.

use bevy::prelude::*;

use super::{
    Choice, Controls, DoorWork, Gaze, Mode, aiming,
    perform::{attempt, begin_activity},
};
use crate::{
    content::{Line, Order, Portal, Stairs},
    grid::{Cell, Direction},
    model::{Action, GameMode},
    play::activity::{self, Activity, Halt, say},
    rules::seal::is_last_floor,
    store::Settings,
    ui::{
        lifecycle::{Exit, leave, read_on},
        menu::{self, Page},
        panels::Coaching,
        replay::Viewer,
        settings,
    },
    view::{Attack, Knowledge, consult, refusal_line},
};

/// What an order comes to, given what the character knows.
enum Plan {
    Act(Action),
    Begin(Activity),
    Ready(Attack),
    Enter(Mode),
    Look(Gaze, Cell),
    Open(Page),
    Say(Halt),
}

impl From<Result<Action, Halt>> for Plan {
    fn from(result: Result<Action, Halt>) -> Self {
        result.map_or_else(Self::Say, Self::Act)
    }
}

pub fn obey(world: &mut World, order: Order) {
    if zoom(world, order) || aiming::obey(world, order) {
        return;
    }
    if order == Order::Confirm && world.resource::<Coaching>().awaits_reading() {
        return read_on(world);
    }
    let plan = world.resource_scope(|world, controls: Mut<Controls>| {
        consult(world, |knowledge| plan(knowledge, &controls, order))
    });
    carry_out(world, plan);
}

pub fn click(world: &mut World, cell: Cell) {
    if !aiming::click(world, cell) {
        let plan = consult(world, |knowledge| plan_click(knowledge, cell));
        carry_out(world, plan);
    }
}

/// A replay takes no orders but its own.
pub fn while_watching(world: &mut World, choice: Choice) {
    match choice {
        Choice::Order(Order::Cancel) | Choice::Leave(_) => leave(world, Exit::Quit),
        Choice::Set(changed) => settings::change(world, changed),
        Choice::Order(order) if !zoom(world, order) => world.resource_mut::<Viewer>().obey(order),
        _ => {}
    }
}

fn zoom(world: &mut World, order: Order) -> bool {
    let step = match order {
        Order::ZoomIn => 1,
        Order::ZoomOut => -1,
        _ => return false,
    };
    let zoomed = world
        .resource::<Settings>()
        .with(|it| it.zoom = (it.zoom + step).clamp(Settings::LEAST_ZOOM, Settings::MOST_ZOOM));
    settings::change(world, zoomed);
    true
}

fn carry_out(world: &mut World, plan: Option<Plan>) {
    match plan {
        Some(Plan::Act(action)) => attempt(world, action),
        Some(Plan::Begin(Activity::Explore)) if !world.resource::<Settings>().auto_pickup => {
            begin_activity(world, Activity::Survey)
        }
        Some(Plan::Look(gaze, cursor)) => {
            let mut controls = world.resource_mut::<Controls>();
            (controls.mode, controls.gaze) = (Mode::Looking { cursor }, gaze);
        }
        Some(Plan::Begin(activity)) => begin_activity(world, activity),
        Some(Plan::Ready(attack)) => aiming::ready(world, attack),
        Some(Plan::Enter(mode)) => world.resource_mut::<Controls>().mode = mode,
        Some(Plan::Open(page)) => menu::open(world, page),
        Some(Plan::Say(line)) => say(world, line),
        None => {}
    }
}

fn plan(knowledge: &Knowledge, controls: &Controls, order: Order) -> Plan {
    let me = &knowledge.me;
    match order {
        Order::Go(way) => Plan::Act(Action::Move(way)),
        Order::Wait => Plan::Act(Action::Wait),
        Order::Embrace if me.holding.is_some() => Plan::Act(Action::Release),
        Order::Embrace => Plan::Act(Action::Embrace),
        Order::PickUp => Plan::Act(Action::PickUp),
        Order::CoverLight => Plan::Act(Action::ToggleLight),
        Order::Spell(number) => match me.stats.spells.get(usize::from(number).wrapping_sub(1)) {
            Some(&spell) => Plan::Ready(Attack::Cast(spell)),
            None => Plan::Say(Some(Line::UnknownSpell)),
        },
        Order::Shoot => knowledge
            .ranged_attack()
            .map_or_else(|refusal| Plan::Say(refusal_line(refusal)), Plan::Ready),
        Order::Fight => activity::fight(knowledge).into(),
        Order::Explore => Plan::Begin(Activity::Explore),
        Order::Rest => Plan::Begin(Activity::rest(knowledge)),
        Order::Descend if knowledge.can_step_through() => Plan::Act(Action::EnterGateway),
        Order::Ascend if me.dreaming.is_some() => Plan::Act(Action::Wake),
        Order::Ascend
            if matches!(
                knowledge.portal_underfoot(),
                Some(Portal::Back | Portal::Waystone)
            ) =>
        {
            Plan::Act(Action::EnterGateway)
        }
        Order::Journal => Plan::Open(Page::Journal),
        Order::Bid if knowledge.companions().is_empty() => Plan::Say(Some(Line::NoCompanion)),
        Order::Bid => Plan::Open(Page::Orders(
            aiming::target(knowledge, controls).map(|target| target.cell),
        )),
        Order::Descend => take_stairs(knowledge, Stairs::Down),
        Order::Ascend => take_stairs(knowledge, Stairs::Up),
        Order::CloseDoor => work_door(knowledge, DoorWork::Shut),
        Order::BarDoor => work_door(knowledge, DoorWork::Bar),
        Order::Recall => match controls
            .mode
            .cursor()
            .map(|cell| knowledge.contact_at(cell).and_then(|contact| contact.foe))
        {
            Some(Some(foe)) => Plan::Open(Page::RecallAt(foe.cell)),
            Some(None) => Plan::Say(Some(Line::NothingToRecall)),
            None => Plan::Open(Page::Read(
                aiming::target(knowledge, controls).map(|target| target.cell),
            )),
        },
        Order::Memorise => Plan::Open(Page::Memorise),
        Order::Pray => Plan::Open(Page::God),
        Order::RecallByLetter => Plan::Open(Page::Letters),
        Order::Bestiary => Plan::Open(Page::Bestiary(None)),
        Order::Skills => Plan::Open(Page::Skills),
        Order::Talents => Plan::Open(Page::Talents),
        Order::Options => Plan::Open(Page::Options),
        Order::Look => {
            let nearest = knowledge.contacts().first().map(|contact| contact.cell);
            Plan::Look(default(), nearest.unwrap_or(knowledge.here()))
        }
        Order::Map => Plan::Look(
            Gaze {
                is_wide: true,
                ..controls.gaze()
            },
            controls.mode.cursor().unwrap_or(knowledge.here()),
        ),
        Order::Avoid => Plan::Look(
            Gaze {
                is_marking: true,
                ..controls.gaze()
            },
            controls.mode.cursor().unwrap_or(knowledge.here()),
        ),
        Order::Find => Plan::Open(Page::Finds),
        Order::Spells => Plan::Open(Page::Spells),
        Order::Pack => Plan::Open(Page::Pack),
        Order::Character => Plan::Open(Page::Character),
        Order::Messages => Plan::Open(Page::Messages),
        Order::Sandbox if knowledge.run.mode == GameMode::Sandbox => {
            Plan::Open(Page::Sandbox(controls.mode.cursor()))
        }
        Order::Sandbox => Plan::Say(Some(Line::NotASandbox)),
        Order::Help => Plan::Open(Page::Help),
        Order::Cancel => Plan::Open(Page::Pause),
        Order::Confirm | Order::ZoomIn | Order::ZoomOut => Plan::Say(None),
    }
}

fn work_door(knowledge: &Knowledge, work: DoorWork) -> Plan {
    match work.choices(knowledge)[..] {
        [] => Plan::Say(Some(Line::NoDoor)),
        [action] => Plan::Act(action),
        _ => Plan::Enter(Mode::ChoosingDoor(work)),
    }
}

/// Takes the stairs underfoot, or travels to them.
fn take_stairs(knowledge: &Knowledge, way: Stairs) -> Plan {
    match (knowledge.stairs_underfoot() == Some(way), way) {
        (true, Stairs::Down)
            if is_last_floor(&knowledge.content, &knowledge.run)
                && knowledge.threats().is_empty() =>
        {
            Plan::Begin(Activity::Mend)
        }
        (true, Stairs::Down) => Plan::Act(Action::Descend),
        (true, Stairs::Up) => Plan::Act(Action::Ascend),
        (false, _) => Plan::Begin(Activity::FindStairs(way)),
    }
}

fn plan_click(knowledge: &Knowledge, cell: Cell) -> Plan {
    let here = knowledge.here();
    let beside: Option<Direction> = here.direction_to(cell).filter(|_| here.steps_to(cell) == 1);
    if let Some(way) = beside {
        Plan::Act(Action::Move(way))
    } else if knowledge
        .contact_at(cell)
        .is_some_and(|contact| !contact.is_friend())
    {
        activity::engage(knowledge, cell).into()
    } else if cell != here {
        Plan::Begin(Activity::Travel(cell))
    } else if knowledge.can_step_through() {
        Plan::Act(Action::EnterGateway)
    } else if knowledge.map.items_at(here).next().is_some() {
        Plan::Act(Action::PickUp)
    } else {
        knowledge
            .stairs_underfoot()
            .map_or(Plan::Act(Action::Wait), |way| take_stairs(knowledge, way))
    }
}
