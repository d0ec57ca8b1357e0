//! Carrying out actions and activities, with the checks that come before and after.

use bevy::prelude::*;

use crate::{
    content::Hindrance,
    engine::{
        Action, AddHandler, Clock, EventKind, FloorId,
        view::{Knowledge, Log, consult, consult_with, log_line, warning},
    },
    features::{
        awareness::view::threats::threats,
        controls::ui::{
            modes::{Controls, Mode},
            orders::Orders,
            pages::confirm_page,
            requests::{AskResident, Attempt, Perform, PerformFromPage, WalkTo},
        },
        town::{ui::talk_page, view::is_resident_at},
    },
    play::{
        activity,
        activity::{Activity, DangerWatch},
        session,
    },
    widgets::{Awake, Choice, Inputs, Menus, Page, Settings, open_page, refresh_page, show_reply},
    window::{lifecycle::show_ending, replay::Viewer, underway::Underway},
};

/// Actions a second: slow enough to follow a walk, and quick enough not to wait for a rest.
const WALKING_PACE: f32 = 45.0;
const RESTING_PACE: f32 = 900.0;
const SLOW_PACE: f32 = 4.0;
/// In lines of the log.
const LONGEST_REPLY: usize = 6;
/// With no key to break it off, an activity stops after this many actions.
const LONGEST_ACTIVITY: usize = 10_000;

pub fn plugin(app: &mut App) {
    app.add_handler(|world, Attempt(action)| {
        world.resource_mut::<Menus>().close_all();
        attempt(world, action);
    })
    .add_handler(|world, Perform(action)| {
        world.resource_mut::<Menus>().close_all();
        perform(world, action);
    })
    .add_handler(|world, WalkTo(floor, cell)| {
        world.resource_mut::<Menus>().close_all();
        begin_activity(world, Activity::Journey(floor, cell));
    })
    .add_handler(|world, PerformFromPage(action)| {
        session::act(world, action);
        refresh_page(world);
    })
    .add_handler(|world, AskResident(action)| ask(world, action));
}

/// Does something, unless it is dangerous enough to ask about first, or calls for a page.
pub fn attempt(world: &mut World, action: Action) {
    match question(world, action) {
        Some(page) => {
            world.resource_mut::<Controls>().mode = Mode::Moving;
            // Nothing typed before the question was seen may answer it.
            world.resource_mut::<Inputs>().take_fright();
            open_page(world, page);
        }
        None => perform(world, action),
    }
}

fn question(world: &mut World, action: Action) -> Option<Page> {
    consult_with::<(Knowledge, Res<Orders>), _>(world, |(knowledge, orders)| {
        orders
            .question(&knowledge, action)
            .or_else(|| Some(confirm_page(warning(&knowledge, action)?, action)))
    })?
}

fn perform(world: &mut World, action: Action) {
    world.resource_mut::<Controls>().mode = Mode::Moving;
    if let Some(target) = consult(world, |knowledge| {
        Some(
            knowledge
                .creatures
                .contact_at(action.aimed_cell(knowledge.here())?)?
                .foe
                .filter(|foe| foe.ally.is_none())?
                .uid,
        )
    })
    .flatten()
    {
        world.resource_mut::<Controls>().target = Some(target);
    }
    if let Action::Travel(depth) = action {
        world.resource_mut::<Underway>().0 = Some(Activity::Weave(FloorId::at_depth(depth)));
    }
    if let Action::Memorise(_) = action {
        world.resource_mut::<Underway>().0 = Some(Activity::Memorise);
    }
    act_watchfully(world, action, None);
}

/// Asks something of a resident. The talk goes on unless danger breaks in.
fn ask(world: &mut World, action: Action) {
    let (Some(danger_watch), before) = (
        consult(world, DangerWatch::begin),
        world.resource::<Clock>().turn,
    ) else {
        return;
    };
    let events = session::act(world, action);
    let goes_on = consult(world, |knowledge| {
        let is_there = matches!(action, Action::Ask(way, _) if is_resident_at(knowledge, knowledge.here() + way));
        is_there && knowledge.run.outcome.is_none() && !danger_watch.is_alarmed(knowledge, &events)
    });
    if goes_on != Some(true) {
        world.resource_mut::<Menus>().close_all();
        world.resource_mut::<Inputs>().drop_pending();
        return show_ending(world);
    }
    let now = world.resource::<Clock>().turn;
    let said = world
        .resource::<Log>()
        .latest(if now == before { 1 } else { LONGEST_REPLY });
    let reply = said
        .filter(|line| line.turn == now)
        .map(|line| (line.tone, line.to_string()))
        .collect();
    show_reply(world, reply);
}

/// Acts, and stops whatever repeats if there is cause or the run has ended.
fn act_watchfully(world: &mut World, action: Action, during: Option<Activity>) {
    let Some(danger_watch) = consult(world, DangerWatch::begin) else {
        return;
    };
    let mut events = session::act(world, action);
    let has_stepped = matches!(action, Action::Move(_))
        && consult(world, |it| {
            events.contains(&EventKind::Stepped.of(it.me.entity))
        }) == Some(true);
    if let Some(Activity::Journey(..)) = during {
        events.retain(|event| !matches!(event.kind, EventKind::Arrived(_)));
    }
    let pickup = world.resource::<Settings>().pickup;
    let verdict = consult(world, |knowledge| {
        let is_alarmed =
            knowledge.run.outcome.is_some() || danger_watch.is_alarmed(knowledge, &events);
        let is_on_loot = has_stepped
            && threats(knowledge).is_empty()
            && activity::loot(knowledge, pickup).contains(&knowledge.here());
        (
            is_alarmed,
            during.is_some() && danger_watch.interrupts(knowledge, &events),
            is_on_loot,
        )
    });
    let (is_alarmed, is_interrupted, is_on_loot) = verdict.unwrap_or_default();
    if is_alarmed || is_interrupted {
        if world.resource_mut::<Underway>().0.take().is_some() {
            let line = consult(world, activity::left_unfinished).flatten();
            log_line(world, line);
        }
        let mut inputs = world.resource_mut::<Inputs>();
        if is_alarmed {
            inputs.take_fright()
        } else {
            inputs.drop_pending()
        }
        show_ending(world);
    } else if is_on_loot && world.resource::<Settings>().auto_pickup {
        act_watchfully(world, pickup.action(), during);
    }
}

pub fn begin_activity(world: &mut World, activity: Activity) {
    world.resource_mut::<Controls>().mode = Mode::Moving;
    world.resource_mut::<Underway>().0 = Some(activity);
    take_step(world);
}

/// Goes on with the activity in hand, at its own pace.
pub fn carry_on(world: &mut World, mut due: Local<f32>) {
    let is_helpless = is_helpless(world);
    let pace = match world.resource::<Underway>().0 {
        _ if is_helpless => SLOW_PACE,
        Some(Activity::Rest { .. }) => RESTING_PACE,
        Some(Activity::Mend) => SLOW_PACE,
        Some(_) => WALKING_PACE,
        None => return,
    };
    world.resource_mut::<Awake>().stay();
    *due += pace * world.resource::<Time>().delta_secs();
    if !is_helpless {
        (0..*due as u32).for_each(|_| take_step(world));
    } else if *due >= 1.0 {
        perform(world, Action::Wait);
    }
    *due = due.fract();
}

/// Carries out a choice and all that follows from it, with no pause for the eye. Says whether that took many steps.
pub fn carry_out_at_once(world: &mut World, choice: &Choice) -> bool {
    choice.carry_out(world);
    let is_long = world.resource::<Underway>().0.is_some();
    for _ in 0..LONGEST_ACTIVITY {
        match (is_helpless(world), world.resource::<Underway>().0) {
            (true, _) => perform(world, Action::Wait),
            (false, Some(_)) => take_step(world),
            (false, None) => break,
        }
    }
    world.resource_mut::<Underway>().0 = None;
    is_long
}

/// The paralysed have nothing to choose, so their turns pass by themselves.
fn is_helpless(world: &mut World) -> bool {
    let is_paralysed =
        |it: &Knowledge| it.run.outcome.is_none() && it.me.stats.is(Hindrance::Paralysed);
    world.resource::<Menus>().top().is_none()
        && !world.contains_resource::<Viewer>()
        && consult(world, is_paralysed) == Some(true)
}

fn take_step(world: &mut World) {
    let Some(mut activity) = world.resource_mut::<Underway>().0.take() else {
        return;
    };
    match consult(world, |knowledge| activity.next(knowledge)) {
        Some(Ok(action)) => {
            world.resource_mut::<Underway>().0 = Some(activity);
            act_watchfully(world, action, Some(activity));
        }
        Some(Err(halt)) => {
            log_line(world, halt);
            greet(world, activity);
        }
        None => {}
    }
}

/// A walk to one of the townsfolk ends in talking to them.
fn greet(world: &mut World, ended: Activity) {
    let Activity::Travel(goal) = ended else {
        return;
    };
    let way = consult(world, |knowledge| {
        let here = knowledge.here();
        here.direction_to(goal)
            .filter(|&way| here + way == goal && is_resident_at(knowledge, knowledge.here() + way))
    });
    if let Some(way) = way.flatten() {
        open_page(world, talk_page(way));
    }
}
