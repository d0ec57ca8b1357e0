//! What keys do while a menu is open.

use bevy::prelude::*;

use super::fill_in;
use crate::{
    content::Order,
    grid::Direction,
    widgets::{Choice, Entry, GiveOrder, KeyPress, Kit, Menus, OpenPage},
};

const LONGEST_SEARCH: usize = 40;

/// Handles a key while a menu is open, and returns what it chose.
pub fn press_in_menu(world: &mut World, key: &KeyPress) -> Option<Choice> {
    fill_in(world);

    if type_search(world, key) {
        return None;
    }
    let open = world.resource::<Menus>().top()?;
    let pages_own = open
        .page
        .take_key
        .as_ref()
        .and_then(|take| take(world, key, open.cursor));
    let order = key.menu_order(&world.resource::<Kit>().keymap);
    let mut menus = world.resource_mut::<Menus>();
    let is_all_words = menus.top()?.menu.as_ref()?.entries.len() < 2;
    let lines = match order {
        Some(Order::Go(Direction::NorthEast)) => -3,
        Some(Order::Go(Direction::SouthEast)) => 3,
        Some(Order::Go(Direction::North)) if is_all_words => -1,
        Some(Order::Go(Direction::South)) if is_all_words => 1,
        _ => 0,
    };
    if menus.scroll_intro(lines) {
        return None;
    }
    let open @ OpenPage {
        rows,
        cursor,
        menu: Some(menu),
        ..
    } = menus.top()?
    else {
        return None;
    };
    let (cursor, rows, count) = (*cursor, *rows, menu.entries.len().max(1));
    let current = menu.entries.get(cursor);
    // A key that is only being held down never decides anything.
    let decide = |choice: Option<Choice>| choice.filter(|_| !key.is_repeat);

    if let Some(entry) = menu
        .entries
        .iter()
        .find(|entry| entry.key.is_some() && entry.key == key.menu_key())
    {
        return decide(entry.choice.clone());
    }
    if pages_own.is_some() {
        return pages_own;
    }
    let moves_across = open.page.columns > 1 && current.is_some_and(|it| it.options.is_empty());
    let row = match order? {
        Order::Confirm => {
            return decide(current.map_or(Some(Choice::back()), |entry| entry.choice.clone()));
        }
        Order::Cancel => return decide(Some(Choice::back())),
        Order::Explain => return decide(Some(Choice::of(GiveOrder(Order::Explain)))),
        Order::Go(Direction::East) if moves_across => cursor + open.column_length(),
        Order::Go(Direction::West) if moves_across => cursor.saturating_sub(open.column_length()),
        Order::Go(Direction::East) => return decide(next_option(current?, 1)),
        Order::Go(Direction::West) => return decide(next_option(current?, -1)),
        Order::Go(Direction::North) => (cursor + count - 1) % count,
        Order::Go(Direction::South) | Order::Fight => (cursor + 1) % count,
        Order::Go(Direction::NorthEast) => cursor.saturating_sub(rows),
        Order::Go(Direction::SouthEast) => cursor + rows,
        Order::Go(Direction::NorthWest) => 0,
        Order::Go(Direction::SouthWest) => count,
        _ => return None,
    };
    menus.move_cursor_to(row);
    None
}

/// Adds a key to the search of the top page, and says whether it was meant for that.
fn type_search(world: &mut World, key: &KeyPress) -> bool {
    let mut menus = world.resource_mut::<Menus>();
    let Some(open) = menus.0.last_mut().filter(|open| open.page.is_searchable) else {
        return false;
    };
    match key.character() {
        Some(' ') if open.search.is_empty() => return false,
        Some(letter) => open
            .search
            .extend((open.search.chars().count() < LONGEST_SEARCH).then_some(letter)),
        None if key.code == KeyCode::Backspace => drop(open.search.pop()),
        None => return false,
    }
    (open.top, open.menu) = (0, None);
    true
}

fn next_option(entry: &Entry, step: isize) -> Option<Choice> {
    let taken = entry.options.iter().position(|option| option.is_taken)?;
    let next = (taken as isize + step).rem_euclid(entry.options.len() as isize);
    Some(entry.options[next as usize].choice.clone())
}
