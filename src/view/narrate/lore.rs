//! Lines for books, miscasts, gods and the weaves that change or bind a creature.

use bevy::prelude::*;

use super::{Narrator, Telling};
use crate::{content::Line, model::*, view::names};

impl Narrator<'_, '_> {
    pub(super) fn of_lore(&self, subject: Entity, kind: &EventKind) -> Option<Telling> {
        use EventKind::*;
        let content = &*self.witness.content;
        let say = |line| Telling::new(line, subject);
        let about =
            |line, kind| say(line).thing(names::item(content, &self.guises, Item::one(kind)));
        Some(match *kind {
            Read(book) => about(Line::BookRead, book),
            Crumbled(book) => about(Line::Crumbles, book),
            LostToFire(scroll) => about(Line::ScrollBurns, scroll),
            WasGiven(gift) => about(Line::Given, gift),
            Squinted => say(Line::Squints),
            Memorised(spell) => say(Line::SpellLearnt).thing(&content[spell].name),
            FailedToMemorise(spell) => say(Line::NotMemorised).thing(&content[spell].name),
            LostTheThread => say(Line::StudyBroken),
            ReadiedToForget => say(Line::ReadyToForget),
            Forgot(spell) => say(Line::Forgets).thing(&content[spell].name),
            Stored(spell) => say(Line::SpellStored).thing(&content[spell].name),
            Recited(spell) => say(Line::SpellLoosed).thing(&content[spell].name),
            TomeWentWrong(omen) => {
                say(Line::Mishap).thing(&content.books.tome.mishaps.get(&omen)?.does.says)
            }
            TomeWasDestroyed => say(Line::TomeDestroyed),
            Miscast {
                school,
                tier,
                which,
            } => say(Line::Mishap).thing(
                &content
                    .books
                    .miscasts
                    .get(&school)?
                    .get(tier)?
                    .get(which)?
                    .says,
            ),
            WasSpared => say(Line::Spared),
            Converted(god) => say(Line::Converts).thing(&content[god].name),
            WasForsaken(god) => say(Line::Forsaken).thing(&content[god].name),
            BurntBook(piety) => say(Line::BookBurnt).amount(piety),
            Mutated(mutation) => say(Line::Mutates).thing(&content[mutation].name),
            ChangedShape => say(Line::ChangesShape),
            WasTamed => say(Line::Tamed),
            WentWild => say(Line::GoesWild),
            WasSummoned if self.witness.is_friend(subject) => say(Line::Answers),
            PassedWall => say(Line::PassesWall),
            _ => return None,
        })
    }
}
