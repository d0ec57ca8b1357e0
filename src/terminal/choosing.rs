//! What a typed line chooses on an open page.

use bevy::prelude::*;
use itertools::Itertools;

use super::{naming, pages::PageReader, queries::read_out, reply::Reply};
use crate::{
    content::{Language, MAX_NAME_CHARS, say, text},
    play::narration::sentence,
    widgets::{Choice, Entry, KeyPress, Menu, Menus, Page, PageStyle, press_in_menu},
};

/// In letters.
const SHORTEST_NAME: usize = 3;

/// The choice that `yes`, `y`, `no` or `n` makes on a question, whatever language that is asked in.
pub fn answer(language: &Language, menu: &Menu, line: &str) -> Option<Choice> {
    let label = match line {
        "y" | "yes" => text!(language, "controls.yes"),
        "n" | "no" => text!(language, "controls.no"),
        _ => return None,
    };
    menu.entries
        .iter()
        .find(|it| it.label == label)?
        .choice
        .clone()
}

/// Whether a word is the whole of an entry's first, after any article.
fn begins_with(entry: &Entry, word: &str) -> bool {
    let mut words = naming::words_of(&entry.label).into_iter();
    words
        .find(|it| !matches!(&**it, "the" | "a" | "an" | "i"))
        .is_some_and(|it| it == word)
}

/// A choice may be for good, so a letter or two, or words that fit entries of different names, choose nothing.
fn row_named(language: &Language, menu: &Menu, typed: &str) -> Result<usize, String> {
    let labels = menu
        .entries
        .iter()
        .map(|it| it.label.clone())
        .zip(0..)
        .collect_vec();
    let row: usize = naming::pick(language, typed, &labels)?;
    let is_named_in_full = |row: usize| naming::words_of(&labels[row].0) == naming::words_of(typed);
    let has_rival = !typed.ends_with(|it: char| it.is_ascii_digit())
        && naming::pick(language, &format!("{typed} 2"), &labels)
            .is_ok_and(|it| labels[it].0 != labels[row].0);
    let is_enough =
        typed.chars().count() >= SHORTEST_NAME || begins_with(&menu.entries[row], typed);
    match is_named_in_full(row) || is_enough && !has_rival {
        true => Ok(row),
        false => Err(say!(language, "terminal.not_on_this_page", typed)),
    }
}

/// Whether a line that could be a command is meant for the page. One word is, only if an entry begins with all of it,
/// so that `s` does not sell the salves, nor `up` take up a quest.
pub fn claims(page: &Page, menu: &Menu, line: &str) -> bool {
    let begins = |entry: &Entry| begins_with(entry, line);
    matches!(line, "back" | "cancel")
        || !page.is_searchable && (line.contains(' ') || menu.entries.iter().any(begins))
}

/// What a line means on a page. `Ok(None)` if it means nothing there.
pub fn interpret(
    language: &Language,
    reader: &mut PageReader,
    page: &Page,
    menu: &Menu,
    line: &str,
    as_typed: &str,
) -> Result<Option<Reply>, String> {
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (most, as_typed) = (
        menu.entries.len(),
        as_typed.trim().split_once(' ').map_or("", |it| it.1.trim()),
    );
    let row_of = |words: &str| match words.parse::<usize>() {
        Ok(number @ 1..) if number <= most => Ok(number - 1),
        Ok(_) if most == 0 => Err(text!(language, "terminal.no_entries").into()),
        Ok(_) => Err(say!(language, "terminal.no_such_number", most)),
        Err(_) => row_named(language, menu, words),
    };
    Ok(Some(match first {
        "back" | "cancel" if page.can_be_left => Reply::Do(vec![Choice::back()]),
        "about" => Reply::Say(about(language, menu, row_of(rest)?)),
        "type" if page.style == PageStyle::Form => typing(0, as_typed),
        _ if first.parse::<usize>().is_ok() => {
            choose(language, page, menu, row_of(first)?, as_typed)?
        }
        _ if page.is_searchable => {
            let words = if first == "search" { rest } else { line }.to_owned();
            reader.forget();
            Reply::Do(vec![Choice::new(move |world| {
                world.resource_mut::<Menus>().search(&words)
            })])
        }
        _ => match (
            row_of(line),
            row_of(first)
                .ok()
                .filter(|&it| !menu.entries[it].options.is_empty()),
        ) {
            // "seed 1" is not the first entry of that name.
            (whole, Some(row)) if whole.is_err() || rest.parse::<usize>().is_ok() => {
                choose(language, page, menu, row, as_typed)?
            }
            (Ok(row), _) => choose(language, page, menu, row, "")?,
            _ => return Ok(None),
        },
    }))
}

fn about(language: &Language, menu: &Menu, row: usize) -> Vec<String> {
    let entry = &menu.entries[row];
    let options = entry.options.iter().zip(1..).map(|(it, number)| {
        sentence(&say!(
            language,
            "terminal.alternative",
            row = row + 1,
            number,
            label = it.label
        ))
    });
    [sentence(&entry.in_words())]
        .into_iter()
        .chain(entry.card.iter().flat_map(read_out))
        .chain(options)
        .dedup()
        .collect()
}

fn choose(
    language: &Language,
    page: &Page,
    menu: &Menu,
    row: usize,
    option: &str,
) -> Result<Reply, String> {
    let entry = &menu.entries[row];
    let point = Choice::new(move |world| world.resource_mut::<Menus>().move_cursor_to(row));
    let options = entry
        .options
        .iter()
        .map(|it| (it.label.clone(), it.choice.clone()))
        .collect_vec();
    // On a form, only the last row submits it.
    let submits = page.style != PageStyle::Form || row + 1 == menu.entries.len();
    Ok(match &entry.choice {
        _ if entry.takes_text && !option.is_empty() => typing(row, option),
        // There is nothing to choose between, as on a row that opens a page of its own.
        _ if let [(_, only)] = &options[..]
            && !entry.takes_text =>
        {
            Reply::Do(vec![point, only.clone()])
        }
        _ if !option.is_empty() && !options.is_empty() => {
            Reply::Do(vec![point, naming::pick(language, option, &options)?])
        }
        Some(choice) if submits => Reply::Do(vec![point, choice.clone()]),
        _ => Reply::Say(about(language, menu, row)),
    })
}

fn typing(row: usize, text: &str) -> Reply {
    let text = text.to_owned();
    Reply::Do(vec![Choice::new(move |world| type_in(world, row, &text))])
}

/// Puts these words in the place of what is in a row of a form.
fn type_in(world: &mut World, row: usize, text: &str) {
    let erasures = std::iter::repeat_n(
        KeyPress::new(KeyCode::Backspace, None, false),
        MAX_NAME_CHARS,
    );
    let letters = text
        .chars()
        .take(MAX_NAME_CHARS)
        .map(|it| KeyPress::new(KeyCode::IntlRo, Some(it), true));
    world.resource_mut::<Menus>().move_cursor_to(row);
    for key in erasures.chain(letters) {
        press_in_menu(world, &key)
            .into_iter()
            .for_each(|it| it.carry_out(world));
    }
}
