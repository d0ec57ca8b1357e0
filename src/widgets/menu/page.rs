//! A page: what makes its menu, and how that is laid out.

use std::sync::Arc;

use bevy::prelude::*;

use crate::widgets::{Choice, KeyPress, Menu};

type Build = dyn Fn(&mut World) -> Menu + Send + Sync;
type TakeKey = dyn Fn(&World, &KeyPress, usize) -> Option<Choice> + Send + Sync;

/// Any feature can make one, and open it with [`Choice::open`].
#[derive(Clone)]
pub struct Page {
    pub name: &'static str,
    pub(super) build: Arc<Build>,
    pub(super) take_key: Option<Arc<TakeKey>>,
    pub style: PageStyle,
    /// In pixels.
    pub(super) width: i32,
    /// How many entries show at once.
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub is_searchable: bool,
    pub can_be_left: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PageStyle {
    Sheet,
    /// A short question or notice, lower in the window.
    Dialog,
    /// Enter on any row submits it, and a click only on the last.
    Form,
    /// Large words over the scene, with no box.
    Banner,
}

impl Page {
    pub const WIDE: i32 = 720;
    pub const WIDEST: i32 = 860;
    /// As wide as the window.
    pub const FULL: i32 = 1_600;
    const ROWS_IN_A_COLUMN: usize = 16;

    /// `build` is called again whenever what the page shows may have changed.
    pub fn new(
        name: &'static str,
        build: impl Fn(&mut World) -> Menu + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            build: Arc::new(build),
            take_key: None,
            style: PageStyle::Sheet,
            width: 560,
            rows: 11,
            columns: 1,
            is_searchable: false,
            can_be_left: true,
        }
    }

    pub fn style(self, style: PageStyle) -> Self {
        Self { style, ..self }
    }

    pub fn width(self, width: i32) -> Self {
        Self { width, ..self }
    }

    pub fn rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// Its entries stand in this many columns, so that all of them show at once.
    pub fn columns(self, columns: usize) -> Self {
        Self {
            columns,
            rows: columns * Self::ROWS_IN_A_COLUMN,
            ..self
        }
    }

    /// Typing narrows its list, and so its entries have no keys.
    pub fn searchable(self) -> Self {
        Self {
            is_searchable: true,
            ..self
        }
    }

    /// Whether what is typed on it is a name or a search.
    pub fn takes_text(&self) -> bool {
        self.is_searchable || self.style == PageStyle::Form
    }

    /// It must be answered, and has no way back.
    pub fn without_way_back(self) -> Self {
        Self {
            can_be_left: false,
            ..self
        }
    }

    /// Gives it the keys that no entry has, with the row of the cursor, before they steer.
    pub fn on_key(
        self,
        take: impl Fn(&World, &KeyPress, usize) -> Option<Choice> + Send + Sync + 'static,
    ) -> Self {
        Self {
            take_key: Some(Arc::new(take)),
            ..self
        }
    }
}
