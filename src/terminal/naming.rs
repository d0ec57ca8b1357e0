//! Finding what a few typed words mean.

use itertools::Itertools;

use crate::{
    content::{Language, closest, say},
    engine::view::{Knowledge, names},
    grid::{Cell, Direction},
    play::narration::name_of,
};

const DIRECTIONS: [(&str, &str, Direction); 8] = [
    ("n", "north", Direction::North),
    ("e", "east", Direction::East),
    ("s", "south", Direction::South),
    ("w", "west", Direction::West),
    ("ne", "northeast", Direction::NorthEast),
    ("se", "southeast", Direction::SouthEast),
    ("sw", "southwest", Direction::SouthWest),
    ("nw", "northwest", Direction::NorthWest),
];

pub fn direction(words: &str) -> Option<Direction> {
    let joined = words.replace(['-', ' '], "");
    DIRECTIONS
        .into_iter()
        .find(|it| it.0 == joined || it.1 == joined)
        .map(|it| it.2)
}

pub fn direction_words() -> impl Iterator<Item = &'static str> {
    DIRECTIONS.into_iter().map(|it| it.1)
}

pub fn words_of(text: &str) -> Vec<String> {
    let words = text
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty());
    words.map(str::to_lowercase).collect()
}

/// The thing whose name has a word that begins with each of those typed. A name that is typed in full
/// comes before a longer one, and otherwise the earlier in the list; "wolf 2" is the second.
pub fn pick<T: Clone>(
    language: &Language,
    typed: &str,
    things: &[(String, T)],
) -> Result<T, String> {
    let mut wanted = words_of(typed);
    wanted.retain(|it| !matches!(&**it, "the" | "to"));
    // In "sword +2" the number is part of the name.
    let last = typed
        .split_whitespace()
        .next_back()
        .filter(|it| !it.starts_with(['+', '-', '−']));
    let nth = last
        .and(wanted.last())
        .and_then(|it| it.parse::<usize>().ok())
        .inspect(|_| _ = wanted.pop());
    let says_something = nth.is_some() || !wanted.is_empty();
    let fits = |name: &[String]| {
        says_something
            && wanted
                .iter()
                .all(|word| name.iter().any(|it| it.starts_with(word)))
    };
    let found = things
        .iter()
        .map(|it| (words_of(&it.0), &it.1))
        .filter(|it| fits(&it.0));
    let mut found = found.sorted_by_key(|it| it.0 != wanted);
    let chosen = nth.unwrap_or(1).checked_sub(1).and_then(|it| found.nth(it));
    chosen.map(|it| it.1.clone()).ok_or_else(|| {
        let names = things
            .iter()
            .flat_map(|it| words_of(&it.0).into_iter().chain([it.0.to_lowercase()]))
            .collect_vec();
        match closest(&wanted.join(" "), names.iter().map(String::as_str)) {
            Some(other) if other != wanted.join(" ") => {
                say!(language, "terminal.nothing_called_but", typed, other)
            }
            _ => say!(language, "terminal.nothing_called", typed),
        }
    })
}

/// Everyone who is perceived: foes before friends, and the nearest first.
pub fn creatures(knowledge: &Knowledge) -> Vec<(String, Cell)> {
    let everyone = knowledge
        .creatures
        .everyone()
        .into_iter()
        .sorted_by_key(|it| it.is_friend());
    everyone
        .map(|it| (name_of(knowledge, &it), it.cell))
        .collect()
}

/// The items, wards and traps that are known to be on the floor.
pub fn things(knowledge: &Knowledge) -> impl Iterator<Item = (String, Cell)> {
    let (content, floor) = (&*knowledge.content, &knowledge.floor);
    let items = floor.map.items.iter().map(|it| {
        (
            names::item(content, &knowledge.unidentified, it.item).into(),
            it.cell,
        )
    });
    let wards = floor.wards().map(|(cell, ward)| {
        (
            say!(
                content,
                "terminal.ward_of",
                spell = content[ward.spell].name
            ),
            cell,
        )
    });
    let traps = floor
        .map
        .traps
        .iter()
        .map(|&(cell, trap)| (content[trap.kind].name.clone(), cell));
    items.chain(wards).chain(traps)
}

/// "me", "east", "3 east", "2 north and 3 east".
pub fn offset(here: Cell, typed: &str) -> Option<Cell> {
    if matches!(typed, "me" | "myself" | "self" | "here") {
        return Some(here);
    }
    if let Some(way) = direction(typed) {
        return Some(here + way);
    }
    let words = typed
        .split([' ', ','])
        .filter(|it| !matches!(*it, "" | "and"))
        .collect_vec();
    (!words.is_empty()).then_some(())?;
    words.chunks(2).try_fold(here, |cell, leg| {
        let (steps, way) = (leg[0].parse::<u8>().ok()?, direction(leg.get(1)?)?);
        Some((0..steps).fold(cell, |cell, _| cell + way))
    })
}

/// A creature, or a cell that is given by its distance.
pub fn target(knowledge: &Knowledge, typed: &str) -> Result<Cell, String> {
    offset(knowledge.here(), typed).map_or_else(
        || pick(knowledge.language(), typed, &creatures(knowledge)),
        Ok,
    )
}

/// `None` if nothing is typed.
pub fn any_target(knowledge: &Knowledge, typed: &str) -> Result<Option<Cell>, String> {
    (!typed.is_empty())
        .then(|| target(knowledge, typed))
        .transpose()
}

/// As [`target`], or else the nearest known thing or ground of that name.
pub fn place(knowledge: &Knowledge, typed: &str) -> Result<Cell, String> {
    if let Some(cell) = offset(knowledge.here(), typed) {
        return Ok(cell);
    }
    let (content, map) = (&*knowledge.content, &knowledge.floor.map);
    let ground = map
        .tiles()
        .map(|(cell, tile)| (content[tile].name.clone(), cell));
    let things = things(knowledge)
        .chain(ground)
        .sorted_by_key(|it| knowledge.here().squared_distance_to(it.1));
    pick(
        knowledge.language(),
        typed,
        &creatures(knowledge).into_iter().chain(things).collect_vec(),
    )
}
