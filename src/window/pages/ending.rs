//! The last page of a run.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    messages::messages_page,
    requests::{BeginRun, Exit, Leave},
};
use crate::{
    content::{Content, Tone, say, text},
    engine::{
        GameMode,
        view::{Card, Log, consult, names},
    },
    features::ghosts::view::ghost_to_come,
    play::session::{Ending, Session},
    widgets::{Choice, Entry, Menu, Page},
};

/// A death is explained by no more lines than this, from no more turns.
const LAST_LINES: usize = 6;
const LAST_TURNS: u64 = 5;

pub fn ending_page() -> Page {
    Page::new("Ending", ending_menu)
        .width(Page::WIDE)
        .without_way_back()
}

/// The blows, spells and other dangers of the last few turns, each turn on a line.
fn last_wounds(content: &Content, log: &Log, end: u64) -> Vec<String> {
    let lines = log
        .latest(usize::MAX)
        .rev()
        .take_while(|it| it.turn + LAST_TURNS > end)
        .filter(|it| matches!(it.tone, Tone::Danger | Tone::Warning));
    let by_turn = lines
        .take(LAST_LINES)
        .collect_vec()
        .into_iter()
        .rev()
        .chunk_by(|it| it.turn);
    by_turn
        .into_iter()
        .map(|(turn, mut lines)| {
            say!(
                content,
                "ending.turn_turn_lines",
                turn,
                lines = lines.join(" ")
            )
        })
        .collect()
}

fn ending_menu(world: &mut World) -> Menu {
    let portrait = consult(world, |knowledge| {
        names::portrait(&knowledge.content, knowledge.me.character)
    });
    let Some(Ending {
        epitaph,
        morgue_file,
        bones,
        origin,
        is_recorded,
    }) = world
        .get_resource::<Session>()
        .and_then(|session| session.ending.as_ref())
    else {
        return Menu::default();
    };
    let content = world.resource::<Content>();
    let ghost = bones.as_ref().map(|it| ghost_to_come(content, it));
    let legacy = match &ghost {
        _ if epitaph.won => &epitaph.epilogue.join(" "),
        Some((_, words)) => words,
        None => text!(content, "ending.no_ghost_will"),
    };
    let heading = Card::new(format!("{}.", epitaph.fate))
        .line(Tone::Warning, epitaph.score_line(content))
        .line(Tone::Plain, &epitaph.standing)
        .line(Tone::Plain, epitaph.tally(content));
    let wounds = last_wounds(content, world.resource(), epitaph.turns)
        .into_iter()
        .filter(|_| !epitaph.won);
    let intro = wounds
        .fold(heading, |card, line| card.line(Tone::Danger, line))
        .line(Tone::Ghostly, legacy)
        .line(
            Tone::Warning,
            if *is_recorded {
                ""
            } else {
                text!(content, "ending.record_of_this")
            },
        )
        .line(
            Tone::Faint,
            morgue_file
                .as_ref()
                .map(|path| say!(content, "ending.whole_record_is", path = path.display()))
                .unwrap_or_default(),
        );
    // Leaving a run that is not yet recorded has to ask first.
    let again = origin.clone().filter(|_| *is_recorded).map(|origin| {
        let seed = (origin.mode == GameMode::Daily).then_some(epitaph.seed);
        Entry::new(
            'a',
            text!(content, "ending.play_again_with"),
            Choice::of(BeginRun(origin, seed)),
        )
    });
    let entries = [Entry::new(
        't',
        text!(content, "ending.go_to_title"),
        Choice::of(Leave(Exit::ToTitle)),
    )]
    .into_iter()
    .chain(again)
    .chain([
        Entry::new(
            'm',
            text!(content, "ending.messages"),
            Choice::open(messages_page()),
        ),
        Entry::new(
            'q',
            text!(content, "ending.quit"),
            Choice::of(Leave(Exit::Quit)),
        ),
    ]);
    let title = format!(
        "{} {}",
        epitaph.name,
        if epitaph.won {
            text!(content, "ending.is_victorious")
        } else {
            text!(content, "ending.is_dead")
        }
    );
    Menu {
        title,
        portrait: ghost.map(|it| it.0).or(portrait),
        intro,
        entries: entries.collect(),
        ..default()
    }
}
