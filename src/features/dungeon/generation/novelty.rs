//! Keeping the spellbooks that turn up from repeating what the character has.

use bevy::{ecs::query::QueryData, prelude::*};
use itertools::Itertools;

use super::stock::{gold_pile, random_kind};
use crate::{
    content::{Book, Content, ItemDef, RoadDepth},
    engine::{
        AddRule, Arrival, Character, EventKind, Generator, Item, Journal, Library, Pack, PlayRng,
        Run, Stage, Truth, Uid, on_event,
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Discovery)),
        freshen_floor,
    );
}

/// What a character has had the chance to learn from.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Reader {
    character: &'static Character,
    pack: &'static Pack,
    library: &'static mut Library,
}

impl ReaderItem<'_, '_> {
    /// The same item, unless it is a spellbook with nothing new in it. Then it is another that has something, or gold.
    pub fn freshen(
        &mut self,
        content: &Content,
        item: Item,
        at: RoadDepth,
        rng: &mut Generator,
    ) -> Item {
        let Some(book @ Book::Spells { .. }) = &content[item.kind].book else {
            return item;
        };
        let had = self
            .pack
            .iter()
            .map(|it| it.1.kind)
            .chain(self.library.turned_up.iter().copied())
            .chain(self.library.given.iter().copied());
        let mut old: Vec<_> = had
            .flat_map(|it| &content[it].book)
            .flat_map(Book::spells)
            .collect();
        old.extend(&self.character.spells);
        let is_new = |it: &Book| it.spells().iter().any(|it| !old.contains(&it));
        let is_fit = |it: &ItemDef| {
            it.book.as_ref().is_some_and(|it| {
                is_new(it)
                    && it.is_guarded() == book.is_guarded()
                    && it.closure().is_some() == book.closure().is_some()
            })
        };
        let kind = if is_new(book) {
            Some(item.kind)
        } else {
            random_kind(content, at, is_fit, rng)
        };
        self.library.turned_up.extend(kind);
        kind.map_or_else(|| gold_pile(content, at.depth, rng), Item::one)
    }
}

/// A book that has been foretold stays as it is.
fn freshen_floor(
    content: Res<Content>,
    run: Res<Run>,
    mut rng: ResMut<PlayRng>,
    mut reader: Single<Reader>,
    journal: Single<&Journal>,
    mut items: Query<(&Uid, &mut Item)>,
) {
    for (_, mut item) in items.iter_mut().sorted_by_key(|it| *it.0) {
        if !journal
            .truths
            .contains(&Truth::Lies(item.kind, run.floor.depth()))
        {
            *item = reader.freshen(&content, *item, run.depth_on_road(), &mut rng.0);
        }
    }
}
