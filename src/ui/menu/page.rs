//! Every page that there is, and what makes its menu.

use bevy::prelude::*;

use super::{
    Menu, bestiary, creation, front, help, in_play, lore, options, power, sandbox, skills, town,
};
use crate::{
    content::{Id, MonsterDef, Order, Slot},
    grid::{Cell, Direction},
    model::{Action, PackIndex},
    ui::{Screen, lifecycle::Exit},
    view::consult,
};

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
    /// Of the creature on this cell.
    RecallAt(Cell),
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

impl Page {
    /// How many entries show at once.
    pub(super) fn rows(&self) -> usize {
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
    pub(super) fn is_searchable(&self) -> bool {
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
    pub(super) fn can_be_left(&self) -> bool {
        !matches!(self, Self::Title | Self::Ending)
    }

    pub(super) fn menu(&self, world: &mut World) -> Menu {
        match self {
            Self::Title => front::title(world),
            Self::Creation => creation::menu(world),
            Self::Hall => front::hall(world),
            Self::Help => help::topics(
                world.resource(),
                world.resource(),
                *world.resource::<State<Screen>>() == Screen::Playing,
            ),
            Self::Legend => help::legend(world.resource(), world.resource()),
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
            Self::RecallAt(cell) => consult(world, |it| bestiary::recall_at(it, *cell))
                .flatten()
                .unwrap_or_default(),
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
