//! The pages round a run: title, pause and the hall of past characters.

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
    content::{Content, Order, Tone, say, text},
    engine::{GameMode, view::Card},
    features::{
        character::ui::character_page, growth::ui::skills_page, monster_memory::ui::bestiary_page,
        story::ui::journal_page,
    },
    play::{session::Storage, tutorial::Tutor},
    store::{SaveSlot, SlotListing, hall},
    widgets::{Choice, Entry, GiveOrder, Menu, Page, PageStyle, shortened},
    window::launch::{Launch, TextOnly},
};

/// With any more, the title would be slow to open and its own entries would not fit.
const SAVES_ON_THE_TITLE: usize = 2;

const TUTORIAL_KEY: char = 't';

pub const UNSAVED_PAGE: &str = "Unsaved";

pub fn title_page() -> Page {
    Page::new("Title", |world| title_menu(world))
        .style(PageStyle::Banner)
        .rows(13)
        .without_way_back()
}

/// Something went wrong, and this is what.
pub fn notice_page(text: String) -> Page {
    Page::new("Notice", move |world| notice_menu(world.resource(), &text)).style(PageStyle::Dialog)
}

pub fn pause_page() -> Page {
    Page::new("Pause", |world| pause_menu(world))
        .style(PageStyle::Dialog)
        .rows(15)
}

pub fn unsaved_page(exit: Exit) -> Page {
    Page::new(UNSAVED_PAGE, move |world| {
        unsaved_menu(world.resource(), exit)
    })
    .style(PageStyle::Dialog)
}

fn hall_page() -> Page {
    Page::new("Hall", |world| hall_menu(world)).width(Page::WIDEST)
}

fn title_menu(world: &World) -> Menu {
    let content = world.resource::<Content>();
    let home = world.resource::<Launch>().storage.home();
    let saves = home.map(SaveSlot::list);
    let count = saves.as_ref().map_or(0, ExactSizeIterator::len);
    let latest = saves.into_iter().flatten().take(SAVES_ON_THE_TITLE);
    let (readable, broken): (Vec<_>, Vec<_>) = latest.partition(|save| save.label.is_ok());
    let mut keys = ['c'].into_iter().chain('2'..='9');
    let resume = |save: SlotListing| Entry {
        key: keys.next(),
        choice: Some(Choice::of(ContinueRun(save.id))),
        ..Entry::note(
            Tone::Plain,
            say!(
                content,
                "title.continue",
                save = save.label.unwrap_or_default()
            ),
        )
    };
    let mut entries: Vec<_> = readable.into_iter().map(resume).collect();

    entries.extend((count > SAVES_ON_THE_TITLE).then(|| {
        Entry::new(
            's',
            say!(content, "title.all_saved_games", count),
            Choice::open(saves_page()),
        )
    }));
    entries.extend([
        Entry::new(
            'n',
            text!(content, "title.new_game"),
            Choice::open(creation_page()),
        ),
        Entry::new(
            TUTORIAL_KEY,
            text!(content, "title.tutorial"),
            Choice::of(BeginTutorial),
        ),
        Entry::new(
            'p',
            text!(content, "title.past_characters"),
            Choice::open(hall_page()),
        ),
        Entry::new(
            'b',
            text!(content, "title.bestiary"),
            Choice::open(bestiary_page(None)),
        ),
        Entry::new(
            'o',
            text!(content, "title.options"),
            Choice::open(options_page()),
        ),
        Entry::new('d', text!(content, "title.mods"), Choice::open(mods_page())),
        Entry::new(
            'm',
            text!(content, "title.move_to_another"),
            Choice::open(moving_page()),
        ),
        Entry::new(
            '?',
            text!(content, "title.how_to_play"),
            Choice::open(help_page()),
        ),
        Entry::new(
            'q',
            text!(content, "title.quit"),
            Choice::of(Leave(Exit::Quit)),
        ),
    ]);
    entries.retain(|it| it.key != Some(TUTORIAL_KEY) || !world.contains_resource::<TextOnly>());
    let faults: Vec<_> = broken
        .into_iter()
        .filter_map(|save| save.label.err())
        .map(|fault| fault.to_string())
        .collect();
    if !faults.is_empty() {
        let label = if faults.len() == 1 {
            text!(content, "title.save_does_not")
        } else {
            text!(content, "title.some_saves_do")
        };
        let notice = notice_page(say!(
            content,
            "title.nothing_has_been",
            faults = faults.join("\n")
        ));
        entries.push(Entry {
            tone: Tone::Danger,
            ..Entry::new('!', label, Choice::open(notice))
        });
    }
    let intro = Card::default().line(Tone::Plain, text!(content, "title.magic_is_gamble"));
    Menu {
        title: text!(content, "title.sourcebound").into(),
        intro,
        entries,
        ..default()
    }
}

fn notice_menu(content: &Content, text: &str) -> Menu {
    let intro = text
        .lines()
        .fold(Card::default(), |card, line| card.line(Tone::Plain, line));
    Menu {
        title: text!(content, "title.that_cannot_be").into(),
        intro,
        ..default()
    }
}

fn pause_menu(world: &World) -> Menu {
    let content = world.resource::<Content>();
    let is_taught = world.contains_resource::<Tutor>();
    let is_saved =
        matches!(world.resource::<Launch>().storage, Storage::Everything(_)) && !is_taught;
    let (leave, quit) = if is_saved {
        (
            text!(content, "title.save_and_go"),
            text!(content, "title.save_and_quit"),
        )
    } else {
        (
            text!(content, "title.go_to_title"),
            text!(content, "title.quit"),
        )
    };
    let mut entries = vec![
        Entry::new('r', text!(content, "title.resume"), Choice::back()),
        Entry::new(
            '?',
            text!(content, "title.how_to_play"),
            Choice::open(help_page()),
        ),
        Entry::new(
            'c',
            text!(content, "title.character"),
            Choice::open(character_page()),
        ),
        Entry::new(
            'l',
            text!(content, "title.journal"),
            Choice::open(journal_page()),
        ),
        Entry::new(
            's',
            text!(content, "title.skills"),
            Choice::open(skills_page()),
        ),
        Entry::new(
            'h',
            text!(content, "title.arrange_hotbar"),
            Choice::of(GiveOrder(Order::Hotbar)),
        ),
        Entry::new(
            'b',
            text!(content, "title.bestiary"),
            Choice::open(bestiary_page(None)),
        ),
        Entry::new(
            'o',
            text!(content, "title.options"),
            Choice::open(options_page()),
        ),
        Entry::new(
            'm',
            text!(content, "title.messages"),
            Choice::open(messages_page()),
        ),
        Entry::new('t', leave, Choice::of(Leave(Exit::ToTitle))),
        Entry::new('q', quit, Choice::of(Leave(Exit::Quit))),
    ];
    if is_taught {
        let lessons = [
            ('a', text!(content, "title.begin_this_lesson"), 0),
            ('n', text!(content, "title.skip_to_next"), 1),
        ];
        entries.splice(
            1..1,
            lessons
                .map(|(key, label, count)| Entry::new(key, label, Choice::of(SkipLessons(count)))),
        );
    }
    Menu {
        title: text!(content, "title.sourcebound").into(),
        entries,
        ..default()
    }
}

fn unsaved_menu(content: &Content, exit: Exit) -> Menu {
    let intro = Card::default().line(Tone::Danger, text!(content, "title.messages_say_why"));
    let entries = vec![
        Entry::new('n', text!(content, "title.keep_playing"), Choice::back()),
        Entry::new(
            'y',
            text!(content, "title.leave_and_lose"),
            Choice::of(LeaveUnsaved(exit)),
        ),
    ];
    Menu {
        title: text!(content, "title.game_could_not").into(),
        intro,
        entries,
        ..default()
    }
}

fn hall_menu(world: &World) -> Menu {
    let content = world.resource::<Content>();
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
                (true, _) => (Tone::Good, text!(content, "title.victorious")),
                (false, true) => (Tone::Ghostly, text!(content, "title.still_walks")),
                (false, false) => (Tone::Plain, text!(content, "title.at_rest")),
            };
            let card = Card::new(&epitaph.name)
                .line(Tone::Plain, &epitaph.standing)
                .line(Tone::Faint, epitaph.tally(content))
                .line(Tone::Warning, epitaph.score_line(content))
                .line(Tone::Ghostly, epitaph.epilogue.join(" "));
            let label = format!("{}. {}.", shortened(&epitaph.name, 30), epitaph.fate);
            Entry {
                detail: match epitaph.challenges.len() {
                    0 => state.into(),
                    count => format!(
                        "{} · {state}",
                        say!(content, "count.challenges", challenges = count)
                    ),
                },
                card: Some(card),
                ..Entry::note(tone, label)
            }
        }
    };
    let intro = Card::default().line(
        Tone::Faint,
        if past.is_empty() {
            text!(content, "title.nobody_has_gone")
        } else {
            ""
        },
    );
    let mut entries = Vec::new();
    for read in past {
        if let Ok(past) = &read
            && std::mem::replace(&mut mode, past.epitaph.mode) != past.epitaph.mode
        {
            entries.push(Entry::note(
                Tone::Warning,
                say!(
                    content,
                    "title.mode_runs",
                    mode = content.language().label(mode)
                ),
            ));
        }
        entries.push(entry(read));
    }
    Menu {
        title: text!(content, "title.past_characters").into(),
        intro,
        entries,
        ..default()
    }
}
