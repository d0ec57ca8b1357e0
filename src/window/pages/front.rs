//! The pages round a run: title, pause, ending and the hall of past characters.

use bevy::prelude::*;

use super::{
    creation::creation_page,
    help::help_page,
    messages::messages_page,
    mods::mods_page,
    moving::moving_page,
    options::options_page,
    requests::{BeginTutorial, ContinueRun, Exit, Leave, LeaveUnsaved, SkipLessons},
    saves::saves_page,
};
use crate::{
    content::{Order, Tone, counted},
    engine::{GameMode, view::Card},
    features::{
        character::ui::character_page, growth::ui::skills_page, monster_memory::ui::bestiary_page,
        story::ui::journal_page,
    },
    play::{session::Storage, tutorial::Tutor},
    store::{SaveSlot, SlotListing, hall},
    widgets::{Choice, Entry, GiveOrder, Menu, Page, PageStyle, shortened},
    window::launch::Launch,
};

/// With any more, the title would be slow to open and its own entries would not fit.
const SAVES_ON_THE_TITLE: usize = 2;

pub const UNSAVED_PAGE: &str = "Unsaved";

pub fn title_page() -> Page {
    Page::new("Title", |world| title_menu(world))
        .style(PageStyle::Banner)
        .rows(13)
        .without_way_back()
}

/// Something went wrong, and this is what.
pub fn notice_page(text: String) -> Page {
    Page::new("Notice", move |_| notice_menu(&text)).style(PageStyle::Dialog)
}

pub fn pause_page() -> Page {
    Page::new("Pause", |world| pause_menu(world))
        .style(PageStyle::Dialog)
        .rows(15)
}

pub fn unsaved_page(exit: Exit) -> Page {
    Page::new(UNSAVED_PAGE, move |_| unsaved_menu(exit)).style(PageStyle::Dialog)
}

fn hall_page() -> Page {
    Page::new("Hall", |world| hall_menu(world)).width(Page::WIDEST)
}

fn title_menu(world: &World) -> Menu {
    let home = world.resource::<Launch>().storage.home();
    let saves = home.map(SaveSlot::list);
    let count = saves.as_ref().map_or(0, ExactSizeIterator::len);
    let latest = saves.into_iter().flatten().take(SAVES_ON_THE_TITLE);
    let (sound, broken): (Vec<_>, Vec<_>) = latest.partition(|save| save.label.is_ok());
    let mut keys = ['c'].into_iter().chain('2'..='9');
    let resume = |save: SlotListing| Entry {
        key: keys.next(),
        choice: Some(Choice::of(ContinueRun(save.id))),
        ..Entry::note(
            Tone::Plain,
            format!("Continue: {}", save.label.unwrap_or_default()),
        )
    };
    let mut entries: Vec<_> = sound.into_iter().map(resume).collect();

    entries.extend((count > SAVES_ON_THE_TITLE).then(|| {
        Entry::new(
            's',
            format!("All {count} saved games"),
            Choice::open(saves_page()),
        )
    }));
    entries.extend([
        Entry::new('n', "New game", Choice::open(creation_page())),
        Entry::new('t', "Tutorial", Choice::of(BeginTutorial)),
        Entry::new('p', "Past characters", Choice::open(hall_page())),
        Entry::new('b', "Bestiary", Choice::open(bestiary_page(None))),
        Entry::new('o', "Options", Choice::open(options_page())),
        Entry::new('d', "Mods", Choice::open(mods_page())),
        Entry::new('m', "Move to another computer", Choice::open(moving_page())),
        Entry::new('?', "How to play", Choice::open(help_page())),
        Entry::new('q', "Quit", Choice::of(Leave(Exit::Quit))),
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
        let notice = notice_page(format!(
            "{}\nNothing has been changed or removed.",
            faults.join("\n")
        ));
        entries.push(Entry {
            tone: Tone::Danger,
            ..Entry::new('!', label, Choice::open(notice))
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

fn notice_menu(text: &str) -> Menu {
    let intro = text
        .lines()
        .fold(Card::default(), |card, line| card.line(Tone::Plain, line));
    Menu {
        title: "That cannot be opened".into(),
        intro,
        ..default()
    }
}

fn pause_menu(world: &World) -> Menu {
    let is_taught = world.contains_resource::<Tutor>();
    let is_saved =
        matches!(world.resource::<Launch>().storage, Storage::Everything(_)) && !is_taught;
    let (leave, quit) = if is_saved {
        ("Save and go to the title", "Save and quit")
    } else {
        ("Go to the title", "Quit")
    };
    let mut entries = vec![
        Entry::new('r', "Resume", Choice::back()),
        Entry::new('?', "How to play", Choice::open(help_page())),
        Entry::new('c', "Character", Choice::open(character_page())),
        Entry::new('l', "Journal", Choice::open(journal_page())),
        Entry::new('s', "Skills", Choice::open(skills_page())),
        Entry::new(
            'h',
            "Arrange the hotbar",
            Choice::of(GiveOrder(Order::Hotbar)),
        ),
        Entry::new('b', "Bestiary", Choice::open(bestiary_page(None))),
        Entry::new('o', "Options", Choice::open(options_page())),
        Entry::new('m', "Messages", Choice::open(messages_page())),
        Entry::new('t', leave, Choice::of(Leave(Exit::ToTitle))),
        Entry::new('q', quit, Choice::of(Leave(Exit::Quit))),
    ];
    if is_taught {
        let lessons = [
            ('a', "Begin this lesson again", 0),
            ('n', "Skip to the next lesson", 1),
        ];
        entries.splice(
            1..1,
            lessons
                .map(|(key, label, count)| Entry::new(key, label, Choice::of(SkipLessons(count)))),
        );
    }
    Menu {
        title: "Sourcebound".into(),
        entries,
        ..default()
    }
}

fn unsaved_menu(exit: Exit) -> Menu {
    let intro = Card::default().line(
        Tone::Danger,
        "The messages say why. Any earlier save is still there.",
    );
    let entries = vec![
        Entry::new('n', "Keep playing", Choice::back()),
        Entry::new(
            'y',
            "Leave, and lose what has happened since",
            Choice::of(LeaveUnsaved(exit)),
        ),
    ];
    Menu {
        title: "The game could not be saved".into(),
        intro,
        entries,
        ..default()
    }
}

fn hall_menu(world: &World) -> Menu {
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
                .line(Tone::Warning, epitaph.score_line())
                .line(Tone::Ghostly, epitaph.epilogue.join(" "));
            let label = format!("{}. {}.", shortened(&epitaph.name, 30), epitaph.fate);
            Entry {
                detail: match epitaph.challenges.len() {
                    0 => state.into(),
                    count => format!("{} · {state}", counted(count, "challenge")),
                },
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
