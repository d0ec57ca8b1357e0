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
mod power;
mod sandbox;
mod skills;
mod steering;
mod town;

use bevy::{prelude::*, ui::UiSystems};

pub use creation::{Draft, Pick, pick};
pub use draw::Row;
pub use steering::press;

use super::{Frame, input::Choice, kit::Kit, lifecycle::Exit};
use crate::{
    content::{Id, Look, MonsterDef, Order, Slot, Tone},
    grid::{Cell, Direction},
    model::{Action, PackIndex},
    view::{consult, describe::Card},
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

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Title,
    Creation,
    FreeSkills,
    Hall,
    Help,
    Legend,
    Keys,
    Rebind(Order),
    Finds,
    /// Something went wrong, and this is what.
    Notice(String),
    Pause,
    Unsaved(Exit),
    Pack,
    Carried(PackIndex),
    Equipped(Slot),
    Spells,
    Character,
    Skills,
    Talents,
    /// Every kind met, or those of one letter.
    Bestiary(Option<char>),
    Letters,
    Recall(Id<MonsterDef>),
    Options,
    /// With whoever is that way.
    Talk(Direction),
    Buy(Direction),
    Sell(Direction),
    Journal,
    /// With the cell of the target, if there is one.
    Orders(Option<Cell>),
    Destinations,
    Oaths,
    /// Books and scrolls. The Tome would be aimed at this cell.
    Read(Option<Cell>),
    Memorise,
    Forget,
    God,
    Messages,
    /// With the cell being looked at, if there is one.
    Sandbox(Option<Cell>),
    Wishes(sandbox::Catalogue),
    /// A warning, and the action that it is about.
    Confirm(String, Action),
    Ending,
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

impl Page {
    /// How many entries show at once.
    fn rows(&self) -> usize {
        match self {
            Self::Spells
            | Self::Memorise
            | Self::Read(_)
            | Self::Buy(_)
            | Self::Sell(_)
            | Self::Talk(_)
            | Self::Wishes(_)
            | Self::Finds
            | Self::Journal => 8,
            Self::Skills => 9,
            Self::Options | Self::Pause => 15,
            _ => 11,
        }
    }

    /// Typing narrows its list, and so its entries have no keys.
    fn is_searchable(&self) -> bool {
        matches!(
            self,
            Self::Wishes(_)
                | Self::Bestiary(_)
                | Self::Messages
                | Self::Help
                | Self::Keys
                | Self::Finds
        )
    }

    /// A page that must be answered has no way back.
    fn can_be_left(&self) -> bool {
        !matches!(self, Self::Title | Self::Ending)
    }

    fn menu(&self, world: &mut World) -> Menu {
        match self {
            Self::Title => front::title(world),
            Self::Creation => creation::menu(world),
            Self::Hall => front::hall(world),
            Self::Help => help::topics(world.resource()),
            Self::Legend => help::legend(world.resource()),
            Self::Finds => consult(world, help::finds).unwrap_or_default(),
            Self::Keys => options::keys(world),
            Self::Rebind(order) => options::rebind(world, *order),
            Self::Notice(text) => front::notice(text),
            Self::Ending => front::ending(world),
            Self::Unsaved(exit) => front::unsaved(*exit),
            Self::Pause => front::pause(world),
            Self::Messages => in_play::messages(world.resource()),
            Self::Confirm(warning, action) => in_play::confirm(warning, *action),
            Self::Bestiary(letter) => bestiary::list(world, *letter),
            Self::Letters => bestiary::letters(world),
            Self::Recall(kind) => bestiary::recall(world, *kind),
            Self::Options => options::menu(world),
            Self::Skills => consult(world, skills::skills).unwrap_or_default(),
            Self::Talents => consult(world, skills::talents).unwrap_or_default(),
            Self::Talk(way) => consult(world, |it| town::talk(it, *way))
                .flatten()
                .unwrap_or_default(),
            Self::Buy(way) => consult(world, |it| town::buy(it, *way))
                .flatten()
                .unwrap_or_default(),
            Self::Sell(way) => consult(world, |it| town::sell(it, *way))
                .flatten()
                .unwrap_or_default(),
            Self::Journal => consult(world, town::journal).unwrap_or_default(),
            Self::FreeSkills => creation::free_skills(world),
            Self::Orders(target) => {
                consult(world, |it| power::orders(it, *target)).unwrap_or_default()
            }
            Self::Destinations => consult(world, power::destinations).unwrap_or_default(),
            Self::Read(target) => {
                consult(world, |it| lore::readables(it, *target)).unwrap_or_default()
            }
            Self::Sandbox(aim) => consult(world, |it| sandbox::menu(it, *aim)).unwrap_or_default(),
            Self::Wishes(list) => {
                consult(world, |it| sandbox::catalogue(it, *list)).unwrap_or_default()
            }
            Self::Memorise => consult(world, lore::memorise).unwrap_or_default(),
            Self::Forget => consult(world, lore::forget).unwrap_or_default(),
            Self::God => consult(world, lore::god).unwrap_or_default(),
            Self::Oaths => consult(world, power::oaths).unwrap_or_default(),
            Self::Pack => consult(world, in_play::pack).unwrap_or_default(),
            Self::Spells => consult(world, in_play::spells).unwrap_or_default(),
            Self::Character => consult(world, in_play::character).unwrap_or_default(),
            Self::Carried(index) => consult(world, |it| in_play::carried(it, *index))
                .flatten()
                .unwrap_or_default(),
            Self::Equipped(slot) => consult(world, |it| in_play::equipped(it, *slot))
                .flatten()
                .unwrap_or_default(),
        }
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
