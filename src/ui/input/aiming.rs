//! The modes in which keys move a cursor and not the character.

use bevy::prelude::*;

use super::{
    Controls, Inputs,
    perform::{attempt, begin_activity},
};
use crate::{
    content::{Content, Line, Order, Stairs},
    grid::Cell,
    model::Action,
    play::{
        activity::{Activity, say, targets},
        session,
    },
    rules::casting,
    ui::menu::{self, Page},
    view::{Attack, Contact, Knowledge, consult},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Moving,
    Aiming {
        attack: Attack,
        cursor: Cell,
    },
    Looking {
        cursor: Cell,
    },
    /// More than one door could be dealt with.
    ChoosingDoor(DoorWork),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoorWork {
    Shut,
    Bar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    /// The whole floor is in view.
    pub is_wide: bool,
    /// Choosing a cell marks it as one to avoid, or unmarks it.
    pub is_marking: bool,
}

impl DoorWork {
    /// What could be done, one action to a door.
    pub fn choices(self, knowledge: &Knowledge) -> Vec<Action> {
        match self {
            Self::Shut => knowledge.doors_to_shut(),
            Self::Bar => knowledge.doors_to_bar(),
        }
    }

    fn do_towards(self, world: &mut World, cell: impl Fn(Cell) -> Cell) {
        let chosen = consult(world, |knowledge| {
            let here = knowledge.here();
            self.choices(knowledge)
                .into_iter()
                .find(|action| action.aimed_cell(here) == Some(cell(here)))
        });
        match chosen.flatten() {
            Some(action) => attempt(world, action),
            None => say(world, Some(Line::NoDoor)),
        }
    }
}

impl Mode {
    pub fn cursor(self) -> Option<Cell> {
        match self {
            Self::Aiming { cursor, .. } | Self::Looking { cursor } => Some(cursor),
            Self::Moving | Self::ChoosingDoor(_) => None,
        }
    }

    pub fn move_cursor_to(&mut self, cell: Cell) {
        if let Self::Aiming { cursor, .. } | Self::Looking { cursor } = self {
            *cursor = cell;
        }
    }

    /// The attack whose odds are shown.
    pub fn attack(self) -> Attack {
        match self {
            Self::Aiming { attack, .. } => attack,
            _ => Attack::Melee,
        }
    }
}

/// Whatever is under the cursor, or was last attacked, or is most pressing.
pub fn target<'a>(knowledge: &'a Knowledge, controls: &Controls) -> Option<Contact<'a>> {
    let contacts = targets(knowledge);
    let find = |is_it: &dyn Fn(&Contact) -> bool| contacts.iter().copied().find(is_it);
    find(&|contact| Some(contact.cell) == controls.mode.cursor())
        .or_else(|| {
            find(&|contact| {
                contact
                    .foe
                    .is_some_and(|foe| Some(foe.uid) == controls.target)
            })
        })
        .or_else(|| find(&|contact| contact.foe.is_some()))
}

/// Takes aim with an attack, or fires if it is already being aimed.
pub fn ready(world: &mut World, attack: Attack) {
    let own_action = |spell| casting::own_action(&world.resource::<Content>()[spell]);
    match attack {
        Attack::Cast(spell) if own_action(spell) == Some(Action::BreakShield) => {
            return attempt(world, Action::BreakShield);
        }
        Attack::Cast(spell) if own_action(spell).is_some() => {
            return menu::open(world, Page::Destinations);
        }
        _ => {}
    }
    let controls = world.resource::<Controls>();
    let (mode, remembered) = (controls.mode, controls.target);
    if let Mode::Aiming {
        attack: aimed,
        cursor,
    } = mode
        && aimed == attack
    {
        return fire(world, attack, cursor);
    }
    let readied = consult(world, |knowledge| {
        let is_spell = matches!(attack, Attack::Cast(_));
        if is_spell && knowledge.me.holding.is_none() && knowledge.embrace_odds().is_err() {
            return None;
        }
        let is_aid = knowledge
            .ability(attack)
            .is_some_and(|ability| knowledge.content.is_aid(ability));
        let mut contacts = if is_aid {
            knowledge.everyone()
        } else {
            targets(knowledge)
        };
        contacts.retain(|contact| contact.is_friend() == is_aid);
        contacts.sort_by_key(|contact| {
            let is_remembered = contact.foe.is_some_and(|foe| Some(foe.uid) == remembered);
            (!knowledge.reaches(attack, contact.cell), !is_remembered)
        });
        let cursor = mode
            .cursor()
            .or(contacts.first().map(|contact| contact.cell));
        Some(Mode::Aiming {
            attack,
            cursor: cursor.unwrap_or(knowledge.here()),
        })
    });
    match readied.flatten() {
        Some(mode) => world.resource_mut::<Controls>().mode = mode,
        // The rules say why not, which takes no time, or there is a shield to break.
        None => {
            attempt(world, Action::Embrace);
            world.resource_mut::<Inputs>().drop_pending();
        }
    }
}

fn fire(world: &mut World, attack: Attack, cell: Cell) {
    let action = consult(world, |knowledge| {
        let takes_aim = knowledge.ability(attack)?.shape.range().is_some();
        let here = knowledge.here();
        (!takes_aim || cell != here).then(|| attack.at(here, if takes_aim { cell } else { here }))
    });
    match action.flatten() {
        Some(action) => attempt(world, action),
        None => say(world, Some(Line::NoTarget)),
    }
}

/// Says whether the order was one for the present mode.
pub fn obey(world: &mut World, order: Order) -> bool {
    let mode = world.resource::<Controls>().mode;
    let gaze = world.resource::<Controls>().gaze();
    match (mode, order) {
        (Mode::Moving, _) => return false,
        (Mode::Looking { .. }, Order::Map) if gaze.is_wide => {
            world.resource_mut::<Controls>().mode = Mode::Moving
        }
        (Mode::Looking { cursor }, Order::Avoid) if gaze.is_marking => {
            return click(world, cursor);
        }
        (Mode::Looking { .. }, Order::Map | Order::Avoid | Order::Find) => return false,
        (Mode::Looking { .. }, Order::Descend | Order::Ascend) => {
            let way = if order == Order::Descend {
                Stairs::Down
            } else {
                Stairs::Up
            };
            move_cursor(world, |it| {
                it.map
                    .tiles()
                    .find(|&(_, tile)| it.content[tile].leads(way))
                    .map(|(cell, _)| cell)
            });
        }
        (Mode::ChoosingDoor(work), Order::Go(way)) => work.do_towards(world, |here| here + way),
        (Mode::Aiming { cursor, .. } | Mode::Looking { cursor }, Order::Go(way)) => {
            move_cursor(world, |knowledge| {
                Some(cursor + way).filter(|&cell| knowledge.map.area().contains(cell))
            });
        }
        (Mode::Aiming { cursor, .. } | Mode::Looking { cursor }, Order::Fight) => {
            move_cursor(world, |knowledge| {
                let cells: Vec<_> = knowledge
                    .everyone()
                    .iter()
                    .map(|contact| contact.cell)
                    .collect();
                let next = cells
                    .iter()
                    .position(|&cell| cell == cursor)
                    .map_or(0, |index| index + 1);
                cells.get(next).or(cells.first()).copied()
            });
        }
        (Mode::Aiming { cursor, .. } | Mode::Looking { cursor }, Order::Confirm) => {
            return click(world, cursor);
        }
        (
            Mode::Aiming { .. } | Mode::Looking { .. },
            Order::Spell(_) | Order::Shoot | Order::Recall | Order::Sandbox,
        ) => {
            return false;
        }
        (Mode::Aiming { attack, cursor }, Order::Talents) => {
            let is_listed =
                |knowledge: &Knowledge| knowledge.talents_and_devices().contains(&attack);
            if consult(world, is_listed) == Some(true) {
                fire(world, attack, cursor);
            }
        }
        (_, Order::Cancel) | (Mode::Looking { .. }, Order::Look) => {
            world.resource_mut::<Controls>().mode = Mode::Moving
        }
        (
            _,
            Order::Explore
            | Order::Rest
            | Order::Embrace
            | Order::Spells
            | Order::Pack
            | Order::Help,
        ) => {
            world.resource_mut::<Controls>().mode = Mode::Moving;
            return false;
        }
        _ => {}
    }
    true
}

fn move_cursor(world: &mut World, to: impl FnOnce(&Knowledge) -> Option<Cell>) {
    if let Some(cell) = consult(world, to).flatten() {
        world.resource_mut::<Controls>().mode.move_cursor_to(cell);
    }
}

/// Says whether the click was one for the present mode.
pub fn click(world: &mut World, cell: Cell) -> bool {
    match world.resource::<Controls>().mode {
        Mode::Moving => return false,
        Mode::Aiming { attack, .. } => fire(world, attack, cell),
        Mode::Looking { .. } if world.resource::<Controls>().gaze.is_marking => {
            drop(session::act(world, Action::Avoid(cell)))
        }
        Mode::Looking { .. } => {
            match consult(world, |knowledge| knowledge.contact_at(cell)?.foe.map(drop)).flatten() {
                Some(()) => menu::open(world, Page::RecallAt(cell)),
                None => begin_activity(world, Activity::Travel(cell)),
            }
        }
        Mode::ChoosingDoor(work) => work.do_towards(world, |_| cell),
    }
    true
}
