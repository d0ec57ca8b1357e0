//! Menus: a stack of pages over whatever screen is showing, all drawn and steered alike.

mod draw;
mod entries;
mod fit;
mod page;
mod steering;

pub use self::{draw::*, entries::*, page::*, steering::*};

use bevy::{prelude::*, ui::UiSystems};

use super::{Choice, Frame, Kit};
use crate::content::Tone;

/// In pixels.
const SCROLL_STEP: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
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

impl OpenPage {
    /// `None` until it has been worked out.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// All but a form's last, which submits it and so stays in sight.
    fn scrolling_entries(&self) -> usize {
        let count = self.menu.as_ref().map_or(0, |it| it.entries.len());
        count.saturating_sub(usize::from(self.page.style == PageStyle::Form))
    }

    /// How many entries stand in each column.
    fn column_length(&self) -> usize {
        self.scrolling_entries()
            .min(self.rows)
            .div_ceil(self.page.columns)
            .max(1)
    }
}

#[derive(Resource, Default)]
pub struct Menus(Vec<OpenPage>);

impl Menus {
    pub fn top(&self) -> Option<&OpenPage> {
        self.0.last()
    }

    pub fn open(&mut self, page: Page) {
        self.0.push(OpenPage {
            rows: page.rows,
            hidden: 0.0,
            scroll: 0.0,
            page,
            cursor: 0,
            top: 0,
            search: String::new(),
            menu: None,
        });
    }

    /// Narrows the top page's list, as typing on it does.
    pub fn search(&mut self, words: &str) {
        if let Some(open) = self.0.last_mut() {
            (open.search, open.top, open.menu) = (words.into(), 0, None);
        }
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    pub fn move_cursor_to(&mut self, row: usize) {
        let Some(open) = self.0.last_mut() else {
            return;
        };
        let Some(menu) = &open.menu else {
            return;
        };
        open.cursor = row.min(menu.entries.len().saturating_sub(1));
        // Scrolling for the pinned row would move it from under the pointer.
        if open.cursor < open.scrolling_entries().max(1) {
            open.top = open
                .top
                .clamp((open.cursor + 1).saturating_sub(open.rows), open.cursor);
        }
    }

    /// Scrolls the top page's opening words, and once they have no further to go, its rows.
    pub fn scroll(&mut self, rows: isize) {
        if !self.scroll_intro(rows)
            && let Some(open) = self.top()
        {
            let last = open.scrolling_entries().saturating_sub(1);
            self.move_cursor_to(open.cursor.saturating_add_signed(rows).min(last));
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

impl Choice {
    pub fn open(page: Page) -> Self {
        Self::new(move |world| open_page(world, page.clone()))
    }

    pub fn back() -> Self {
        Self::new(leave_page)
    }
}

pub fn open_page(world: &mut World, page: Page) {
    world.resource_mut::<Menus>().open(page);
}

pub fn leave_page(world: &mut World) {
    let left = world
        .resource_mut::<Menus>()
        .0
        .pop_if(|open| open.page.can_be_left);
    // A purchase may have changed what the page below shows.
    if left.is_some() {
        refresh_page(world);
    }
}

/// Shows the open pages afresh under new content. Those that may name something gone are closed.
pub fn refresh_pages_for_new_content(world: &mut World, has_lost_ids: bool) {
    if has_lost_ids {
        world
            .resource_mut::<Menus>()
            .0
            .retain(|open| !open.page.can_be_left);
    }
    refresh_page(world);
    let mut menus = world.resource_mut::<Menus>();
    let row = menus.top().map_or(0, |open| open.cursor);
    menus.move_cursor_to(row);
}

/// Shows the top page afresh, with what has just been said in place of its opening words.
pub fn show_reply(world: &mut World, lines: Vec<(Tone, String)>) {
    refresh_page(world);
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

/// Works out the top page's menu, if that has not been done.
pub fn fill_in(world: &mut World) {
    if world
        .resource::<Menus>()
        .top()
        .is_some_and(|open| open.menu.is_none())
    {
        let first = refresh_page(world);
        world.resource_mut::<Menus>().move_cursor_to(first);
    }
}

/// Works out the top page's menu again, and returns where its cursor would start.
pub fn refresh_page(world: &mut World) -> usize {
    let Some(page) = world
        .resource::<Menus>()
        .top()
        .map(|open| open.page.clone())
    else {
        return 0;
    };
    let mut menu = (page.build)(world);
    let first = menu.first;
    if let Some(open) = world.resource_mut::<Menus>().0.last_mut() {
        menu.narrow(&open.search.to_lowercase());
        open.menu = Some(menu);
    }
    first
}
