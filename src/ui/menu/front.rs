//! The pages round a run: title, pause, ending and the hall of past characters.

use bevy::prelude::*;

use super::{Entry, Menu, Page};
use crate::{
    content::Tone,
    model::GameMode,
    play::{
        session::{Ending, Session, Storage},
        tutorial::Tutor,
    },
    store::{SaveSlot, SlotListing, hall},
    ui::{Launch, input::Choice, kit::shortened, lifecycle::Exit},
    view::{Log, consult, describe::Card, names},
};

const LAST_WORDS: usize = 4;
const UNRECORDED: &str = "The record of this run could not be written, and the messages say why. The run is kept, and its record will be written as soon as it can be.";

pub fn title(world: &World) -> Menu {
    let saves = world
        .resource::<Launch>()
        .storage
        .home()
        .map(SaveSlot::list)
        .unwrap_or_default();
    let (sound, broken): (Vec<_>, Vec<_>) = saves.into_iter().partition(|save| save.label.is_ok());
    let mut keys = ['c'].into_iter().chain('2'..='9');
    let resume = |save: SlotListing| Entry {
        key: keys.next(),
        choice: Some(Choice::Continue(save.id)),
        ..Entry::note(
            Tone::Plain,
            format!("Continue: {}", save.label.unwrap_or_default()),
        )
    };
    let mut entries: Vec<_> = sound.into_iter().map(resume).collect();
    entries.extend([
        Entry::new('n', "New game", Choice::Open(Page::Creation)),
        Entry::new('t', "Tutorial", Choice::Tutorial),
        Entry::new('p', "Past characters", Choice::Open(Page::Hall)),
        Entry::new('b', "Bestiary", Choice::Open(Page::Bestiary(None))),
        Entry::new('o', "Options", Choice::Open(Page::Options)),
        Entry::new('?', "How to play", Choice::Open(Page::Help)),
        Entry::new('q', "Quit", Choice::Leave(Exit::Quit)),
    ]);
    let faults: Vec<_> = broken
        .into_iter()
        .filter_map(|save| save.label.err())
        .map(|fault| fault.to_string())
        .collect();
    if !faults.is_empty() {
        let label = if faults.len() == 1 {
            "A save does not open"
        } else {
            "Some saves do not open"
        };
        let notice = Page::Notice(format!(
            "{}\nNothing has been changed or removed.",
            faults.join("\n")
        ));
        entries.push(Entry {
            tone: Tone::Danger,
            ..Entry::new('!', label, Choice::Open(notice))
        });
    }
    let intro = Card::default().line(Tone::Plain, "Magic is a gamble. Your dead come back.");
    Menu {
        title: "Sourcebound".into(),
        intro,
        entries,
        ..default()
    }
}

pub fn notice(text: &str) -> Menu {
    let intro = text
        .lines()
        .fold(Card::default(), |card, line| card.line(Tone::Plain, line));
    Menu {
        title: "That cannot be opened".into(),
        intro,
        ..default()
    }
}

pub fn pause(world: &World) -> Menu {
    let is_taught = world.contains_resource::<Tutor>();
    let is_saved =
        matches!(world.resource::<Launch>().storage, Storage::Everything(_)) && !is_taught;
    let (leave, quit) = if is_saved {
        ("Save and go to the title", "Save and quit")
    } else {
        ("Go to the title", "Quit")
    };
    let mut entries = vec![
        Entry::new('r', "Resume", Choice::Back),
        Entry::new('?', "How to play", Choice::Open(Page::Help)),
        Entry::new('c', "Character", Choice::Open(Page::Character)),
        Entry::new('l', "Journal", Choice::Open(Page::Journal)),
        Entry::new('s', "Skills", Choice::Open(Page::Skills)),
        Entry::new('b', "Bestiary", Choice::Open(Page::Bestiary(None))),
        Entry::new('o', "Options", Choice::Open(Page::Options)),
        Entry::new('m', "Messages", Choice::Open(Page::Messages)),
        Entry::new('t', leave, Choice::Leave(Exit::ToTitle)),
        Entry::new('q', quit, Choice::Leave(Exit::Quit)),
    ];
    if is_taught {
        let lessons = [
            ('a', "Begin this lesson again", 0),
            ('n', "Skip to the next lesson", 1),
        ];
        entries.splice(
            1..1,
            lessons.map(|(key, label, count)| Entry::new(key, label, Choice::SkipLessons(count))),
        );
    }
    Menu {
        title: "Sourcebound".into(),
        entries,
        ..default()
    }
}

pub fn unsaved(exit: Exit) -> Menu {
    let intro = Card::default().line(
        Tone::Danger,
        "The messages say why. Any earlier save is still there.",
    );
    let entries = vec![
        Entry::new('n', "Keep playing", Choice::Back),
        Entry::new(
            'y',
            "Leave, and lose what has happened since",
            Choice::LeaveUnsaved(exit),
        ),
    ];
    Menu {
        title: "The game could not be saved".into(),
        intro,
        entries,
        ..default()
    }
}

pub fn ending(world: &mut World) -> Menu {
    let portrait = consult(world, |knowledge| {
        names::portrait(&knowledge.content, knowledge.me.character)
    });
    let Some(Ending {
        epitaph,
        morgue_file,
        is_recorded,
    }) = world
        .get_resource::<Session>()
        .and_then(|session| session.ending.as_ref())
    else {
        return Menu::default();
    };
    let legacy = match (epitaph.won, &epitaph.bones) {
        (true, _) => &epitaph.epilogue.join(" "),
        (false, Some(_)) => "Your bones lie where you fell. A later game may raise them.",
        (false, None) => "No ghost will rise from this death.",
    };
    let last_turn = world
        .resource::<Log>()
        .latest(LAST_WORDS)
        .filter(|line| line.turn == epitaph.turns);
    let last_words: Vec<_> = last_turn.map(ToString::to_string).collect();
    let intro = Card::new(format!("{}.", epitaph.fate))
        .line(Tone::Plain, &epitaph.standing)
        .line(Tone::Plain, epitaph.tally())
        .line(
            if epitaph.won {
                Tone::Good
            } else {
                Tone::Danger
            },
            last_words.join(" "),
        )
        .line(Tone::Ghostly, legacy)
        .line(Tone::Warning, if *is_recorded { "" } else { UNRECORDED })
        .line(
            Tone::Faint,
            morgue_file
                .as_ref()
                .map(|path| format!("The whole record is in {}", path.display()))
                .unwrap_or_default(),
        );
    let entries = vec![
        Entry::new('t', "Go to the title", Choice::Leave(Exit::ToTitle)),
        Entry::new('m', "Messages", Choice::Open(Page::Messages)),
        Entry::new('q', "Quit", Choice::Leave(Exit::Quit)),
    ];
    let title = format!(
        "{} {}",
        epitaph.name,
        if epitaph.won {
            "is victorious"
        } else {
            "is dead"
        }
    );
    Menu {
        title,
        portrait,
        intro,
        entries,
        ..default()
    }
}

pub fn hall(world: &World) -> Menu {
    let mut past = world
        .resource::<Launch>()
        .storage
        .home()
        .map(hall::read)
        .unwrap_or_default();
    past.sort_by_key(|read| read.as_ref().ok().map(|past| past.epitaph.mode));
    let mut mode = GameMode::Standard;
    let entry = |read: Result<hall::PastCharacter, _>| match read {
        Err(fault) => Entry::note(Tone::Danger, format!("{fault}")),
        Ok(hall::PastCharacter { epitaph, walks }) => {
            let (tone, state) = match (epitaph.won, walks) {
                (true, _) => (Tone::Good, "victorious"),
                (false, true) => (Tone::Ghostly, "still walks"),
                (false, false) => (Tone::Plain, "at rest"),
            };
            let card = Card::new(&epitaph.name)
                .line(Tone::Plain, &epitaph.standing)
                .line(Tone::Faint, epitaph.tally())
                .line(Tone::Ghostly, epitaph.epilogue.join(" "));
            let label = format!("{}. {}.", shortened(&epitaph.name, 30), epitaph.fate);
            Entry {
                detail: state.into(),
                card: Some(card),
                ..Entry::note(tone, label)
            }
        }
    };
    let intro = Card::default().line(
        Tone::Faint,
        if past.is_empty() {
            "Nobody has gone down yet."
        } else {
            ""
        },
    );
    let mut entries = Vec::new();
    for read in past {
        if let Ok(past) = &read
            && std::mem::replace(&mut mode, past.epitaph.mode) != past.epitaph.mode
        {
            entries.push(Entry::note(Tone::Warning, format!("{mode:?} runs")));
        }
        entries.push(entry(read));
    }
    Menu {
        title: "Past characters".into(),
        intro,
        entries,
        ..default()
    }
}
