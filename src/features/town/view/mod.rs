//! What the townsfolk have to say, and the questions before asking something that cannot be undone.

pub mod requests;
pub mod wording;

use bevy::prelude::*;

use super::guarded_books::book_to_steal;
use crate::{
    content::{Boon, Service, text},
    engine::{
        Action, Request,
        view::{AddView, Knowledge},
    },
    features::{
        embrace::components::{Calling, Schooling},
        factions::{components::Membership, rules::fate_in_test},
        oaths::view::oath_warning,
        story::view::with_facts,
        town::guarded_books::robbery_chance,
    },
    grid::Cell,
};

// A resident tells the player what they offer and at what price, so the screen asks what the rules do.
pub use super::townsfolk::{Resident, Townsfolk};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(request_warning);
}

/// Whether whoever is on a cell has a quest to give, or one to pay for.
pub fn has_news(townsfolk: &Townsfolk, cell: Cell) -> bool {
    townsfolk.resident_at(cell).is_some_and(|(_, resident)| {
        townsfolk
            .offers(resident)
            .into_iter()
            .any(|it| matches!(it, Request::Quest(_)) && townsfolk.verdict(resident, it).is_ok())
    })
}

fn request_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, me, Action::Ask(way, request)) = (&*knowledge.content, &*knowledge.me, action)
    else {
        return None;
    };
    match request {
        Request::Join if me.own::<Schooling>().calling == Calling::Mundane => {
            Some(text!(content, "town.you_will_belong").into())
        }
        Request::Steal | Request::RobCache(_) => {
            let keeper = knowledge
                .creatures
                .contact_at(knowledge.here() + way)?
                .foe?;
            let Some(Service::Trainer(faction)) = keeper.known.kind.serves else {
                return None;
            };
            let chance = with_facts(knowledge, |facts| match request {
                Request::Steal => book_to_steal(facts, faction).map(|it| it.1),
                _ => Some(robbery_chance(facts)),
            })?;
            Some(requests::theft_odds(content, &content[faction], chance))
        }
        Request::Quest(quest) if me.journal.quests.contains_key(&quest) => {
            content[quest].rewards.iter().find_map(|&boon| match boon {
                Boon::Swear(oath) => oath_warning(knowledge, Action::Swear(oath)),
                Boon::CompleteTraining => fate_in_test(
                    &content[me.get::<Membership>()?.faction],
                    &me.character.skills,
                )
                .map(|_| text!(content, "town.you_have_too").into()),
                _ => None,
            })
        }
        _ => None,
    }
}

pub fn is_resident_at(knowledge: &Knowledge, cell: Cell) -> bool {
    knowledge
        .creatures
        .contact_at(cell)
        .and_then(|it| it.foe)
        .is_some_and(|it| it.is_resident())
}
