//! Menus: a stack of pages over whatever screen is showing, all drawn and steered alike.

mod bestiary;
mod creation;
mod draw;
mod fit;
mod front;
mod help;
mod in_play;
mod lore;
mod options;
mod page;
mod power;
mod sandbox;
mod skills;
mod steering;
mod town;

use bevy::{prelude::*, ui::UiSystems};

pub use creation::{Draft, Pick, pick};
pub use draw::Row;
pub use page::Page;
pub use steering::press;

use super::{Frame, input::Choice, kit::Kit};
use crate::{
    content::{Look, Tone},
    view::describe::Card,
};

/// In pixels.
const SCROLL_STEP: f32 = 48.0;

pub fn plugin(app: &mut App) {
    let needs_drawing = resource_changed::<Menus>.or_eager(resource_changed::<Kit>);
    app.init_resource::<Menus>()
        .add_systems(
            Update,
            (
                fit::regrow.in_set(Frame::Pack),
                (fill_in, draw::draw)
                    .chain()
                    .in_set(Frame::Draw)
                    .run_if(needs_drawing),
            ),
        )
        .add_systems(PostUpdate, fit::shrink.after(UiSystems::Layout));
}

/// What a page shows.
#[derive(Clone, Debug, Default)]
struct Menu {
    title: String,
    portrait: Option<Look>,
    intro: Card,
    /// Keys and what they do, in two columns.
    legend: Vec<(String, String)>,
    entries: Vec<Entry>,
    /// The entry that the cursor starts on.
    first: usize,
}

impl Menu {
    /// Keeps the entries that mention `wanted`, those that are named for it first.
    fn narrow(&mut self, wanted: &str) {
        let mentions = |text: &String| text.to_lowercase().contains(wanted);
        let is_named = |entry: &Entry| mentions(&entry.label) || mentions(&entry.detail);
        self.entries.retain(|entry| {
            is_named(entry)
                || entry
                    .card
                    .iter()
                    .flat_map(|card| &card.lines)
                    .any(|(_, line)| mentions(line))
        });
        let begins = |entry: &Entry| entry.label.to_lowercase().starts_with(wanted);
        self.entries.sort_by_cached_key(|entry| {
            (!begins(entry), !mentions(&entry.label), !is_named(entry))
        });
    }
}

#[derive(Clone, Debug, Default)]
struct Entry {
    key: Option<char>,
    icon: Option<Look>,
    label: String,
    tone: Tone,
    detail: String,
    /// Shown under the list while the cursor is here.
    card: Option<Card>,
    choice: Option<Choice>,
    /// Alternatives side by side, one of which is taken.
    options: Vec<Alternative>,
}

#[derive(Clone, Debug)]
struct Alternative {
    label: String,
    icon: Option<Look>,
    is_taken: bool,
    choice: Choice,
}

impl Alternative {
    fn new(label: &str, is_taken: bool, choice: Choice) -> Self {
        Self {
            label: label.into(),
            icon: None,
            is_taken,
            choice,
        }
    }
}

impl Entry {
    fn new(key: char, label: impl Into<String>, choice: Choice) -> Self {
        Self {
            key: Some(key),
            label: label.into(),
            choice: Some(choice),
            ..default()
        }
    }

    fn note(tone: Tone, label: impl Into<String>) -> Self {
        Self {
            tone,
            label: label.into(),
            ..default()
        }
    }
}

#[derive(Debug)]
pub struct OpenPage {
    pub page: Page,
    pub cursor: usize,
    /// The first entry in view.
    top: usize,
    /// How many entries there is room for.
    rows: usize,
    /// The pixels of its opening words that there is no room for, and how far those are scrolled.
    hidden: f32,
    scroll: f32,
    /// What has been typed to narrow the list.
    search: String,
    /// Worked out when it is first needed.
    menu: Option<Menu>,
}

#[derive(Resource, Debug, Default)]
pub struct Menus(Vec<OpenPage>);

impl Menus {
    pub fn top(&self) -> Option<&OpenPage> {
        self.0.last()
    }

    pub fn open(&mut self, page: Page) {
        self.0.push(OpenPage {
            rows: page.rows(),
            hidden: 0.0,
            scroll: 0.0,
            page,
            cursor: 0,
            top: 0,
            search: String::new(),
            menu: None,
        });
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    pub fn move_cursor_to(&mut self, row: usize) {
        let Some(OpenPage {
            rows,
            cursor,
            top,
            menu: Some(menu),
            ..
        }) = self.0.last_mut()
        else {
            return;
        };
        *cursor = row.min(menu.entries.len().saturating_sub(1));
        *top = (*top).clamp((*cursor + 1).saturating_sub(*rows), *cursor);
    }

    /// Scrolls the top page's opening words, and once they have no further to go, its rows.
    pub fn scroll(&mut self, rows: isize) {
        if !self.scroll_intro(rows) {
            self.move_cursor_to(
                self.top()
                    .map_or(0, |open| open.cursor)
                    .saturating_add_signed(rows),
            );
        }
    }

    /// Scrolls the top page's opening words, and says whether they had any further to go.
    fn scroll_intro(&mut self, lines: isize) -> bool {
        self.0.last_mut().is_some_and(|open| {
            let scroll = (open.scroll + lines as f32 * SCROLL_STEP).clamp(0.0, open.hidden);
            std::mem::replace(&mut open.scroll, scroll) != scroll
        })
    }
}

pub fn open(world: &mut World, page: Page) {
    if page == Page::Creation {
        creation::begin_draft(world);
    }
    world.resource_mut::<Menus>().open(page);
}

pub fn back(world: &mut World) {
    let left = world
        .resource_mut::<Menus>()
        .0
        .pop_if(|open| open.page.can_be_left());
    // A purchase may have changed what the page below shows.
    if left.is_some() {
        refresh(world);
    }
}

/// Shows the open pages afresh under new content. Those that may name something gone are closed.
pub fn take_up_content(world: &mut World, has_lost_ids: bool) {
    if has_lost_ids {
        world.remove_resource::<Draft>();
        world
            .resource_mut::<Menus>()
            .0
            .retain(|open| !open.page.can_be_left());
    }
    refresh(world);
    let mut menus = world.resource_mut::<Menus>();
    let row = menus.top().map_or(0, |open| open.cursor);
    menus.move_cursor_to(row);
}

/// Shows the top page afresh, with what has just been said in place of its opening words.
pub fn show_reply(world: &mut World, lines: Vec<(Tone, String)>) {
    refresh(world);
    let mut menus = world.resource_mut::<Menus>();
    if let Some(OpenPage {
        cursor,
        menu: Some(menu),
        ..
    }) = menus.0.last_mut()
    {
        menu.intro.lines = lines;
        let row = *cursor;
        menus.move_cursor_to(row);
    }
}

/// The keys of a list's entries, for as long as there are any.
fn letters() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z').chain(std::iter::repeat(' '))
}

/// Works out the top page's menu, if that has not been done.
fn fill_in(world: &mut World) {
    if world
        .resource::<Menus>()
        .top()
        .is_some_and(|open| open.menu.is_none())
    {
        let first = refresh(world);
        world.resource_mut::<Menus>().move_cursor_to(first);
    }
}

/// Works out the top page's menu again, and returns where its cursor would start.
pub fn refresh(world: &mut World) -> usize {
    let Some(page) = world
        .resource::<Menus>()
        .top()
        .map(|open| open.page.clone())
    else {
        return 0;
    };
    let mut menu = page.menu(world);
    let first = menu.first;
    if let Some(open) = world.resource_mut::<Menus>().0.last_mut() {
        menu.narrow(&open.search.to_lowercase());
        open.menu = Some(menu);
    }
    first
}
