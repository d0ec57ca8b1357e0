//! The modes in which keys move a cursor and not the character.

use bevy::prelude::*;

use super::perform::{attempt, begin_activity};
use crate::{
    content::{CastStyle, Content, Line, Order, Stairs},
    engine::{
        Action, AddHandler,
        view::{Attack, Knowledge, consult, log_line, refusal_line},
    },
    features::{
        abilities::view::talents_and_devices,
        awareness::view::threats::targets,
        casting::spells,
        controls::ui::{
            modes::{Controls, Mode},
            requests::TakeAim,
        },
        embrace::view::embrace_odds,
        monster_memory::ui::recall_at_page,
        travelling::ui::destinations_page,
        wards::rules::check_spell,
    },
    grid::Cell,
    play::{activity::Activity, session},
    widgets::{Inputs, Menus, open_page},
};

pub fn plugin(app: &mut App) {
    app.add_handler(take_aim);
}

fn take_aim(world: &mut World, TakeAim(attack): TakeAim) {
    world.resource_mut::<Menus>().close_all();
    let own_action = |spell| spells::own_action(&world.resource::<Content>()[spell]);
    match attack {
        Attack::Cast(spell, _) if own_action(spell) == Some(Action::BreakShield) => {
            return attempt(world, Action::BreakShield);
        }
        Attack::Cast(spell, _) if own_action(spell).is_some() => {
            return open_page(world, destinations_page());
        }
        _ => {}
    }
    let controls = world.resource::<Controls>();
    let (mode, remembered) = (controls.mode, controls.target);
    if let Mode::Aiming {
        attack: aimed,
        cursor,
    } = mode
        && (aimed == attack || aimed.spell().is_some_and(|it| attack.spell() == Some(it)))
    {
        return fire(world, aimed, cursor);
    }
    let readied = consult(world, |knowledge| {
        let is_spell = matches!(attack, Attack::Cast(..));
        if is_spell && knowledge.me.holding.is_none() && embrace_odds(knowledge).is_err() {
            return None;
        }
        let is_aid = knowledge
            .ability(attack)
            .is_some_and(|ability| knowledge.content.is_aid(ability));
        let mut contacts = if is_aid {
            knowledge.creatures.everyone()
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
        None => log_line(world, Some(Line("NoTarget"))),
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
                it.floor
                    .map
                    .tiles()
                    .find(|&(_, tile)| it.content[tile].leads(way))
                    .map(|(cell, _)| cell)
            });
        }
        (Mode::ChoosingDoor, Order::Go(way)) => choose_door(world, |here| here + way),
        (Mode::Aiming { cursor, .. } | Mode::Looking { cursor }, Order::Go(way)) => {
            move_cursor(world, |knowledge| {
                Some(cursor + way).filter(|&cell| knowledge.floor.map.area().contains(cell))
            });
        }
        (Mode::Aiming { cursor, .. } | Mode::Looking { cursor }, Order::Fight) => {
            move_cursor(world, |knowledge| {
                let cells: Vec<_> = knowledge
                    .creatures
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
            Order::Spell(_) | Order::Shoot | Order::Cut | Order::Recall | Order::Sandbox,
        ) => {
            return false;
        }
        (
            Mode::Aiming {
                attack: Attack::Cast(spell, style),
                cursor,
            },
            Order::Deepen | Order::Ward,
        ) => {
            let style = match (order, style) {
                (Order::Deepen, _) => style.deeper(),
                (_, CastStyle::Ward) => CastStyle::Plain,
                _ => CastStyle::Ward,
            };
            match check_spell(&world.resource::<Content>()[spell]) {
                Err(refusal) if style == CastStyle::Ward => log_line(world, refusal_line(refusal)),
                _ => {
                    world.resource_mut::<Controls>().mode = Mode::Aiming {
                        attack: Attack::Cast(spell, style),
                        cursor,
                    }
                }
            }
        }
        (Mode::Aiming { attack, cursor }, Order::Talents) => {
            let is_listed =
                |knowledge: &Knowledge| talents_and_devices(knowledge).contains(&attack);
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

fn choose_door(world: &mut World, cell: impl Fn(Cell) -> Cell) {
    let here = consult(world, |it| it.here()).unwrap_or_default();
    let mut choices = world.resource::<Controls>().choices.iter().copied();
    match choices.find(|it| it.aimed_cell(here) == Some(cell(here))) {
        Some(action) => attempt(world, action),
        None => log_line(world, Some(Line("NoDoor"))),
    }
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
            match consult(world, |knowledge| {
                knowledge.creatures.contact_at(cell)?.foe.map(drop)
            })
            .flatten()
            {
                Some(()) => open_page(world, recall_at_page(cell)),
                None => begin_activity(world, Activity::Travel(cell)),
            }
        }
        Mode::ChoosingDoor => choose_door(world, |_| cell),
    }
    true
}
