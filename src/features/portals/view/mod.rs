//! Where a waystone or a doorway leads, and what is lost by taking it.

pub mod wording;

use bevy::prelude::*;

use super::rules::{check_portal, far_waystone};
use crate::{
    content::{Portal, Tone, say, text},
    engine::{
        Action, FloorId,
        view::{AddView, Card, Knowledge, names, subjects},
    },
    features::{
        items::rules::is_irreplaceable,
        story::view::{checklist, with_facts},
        travelling::view::gateway_here,
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(portal_warning)
        .add_warning(loss_warning);
}

/// Whether there is a gateway, a waystone or a doorway underfoot.
pub fn can_step_through(knowledge: &Knowledge) -> bool {
    gateway_here(knowledge) == Some(knowledge.here()) || portal_underfoot(knowledge).is_some()
}

/// A woven gateway hides whatever it stands on.
pub fn portal_underfoot(knowledge: &Knowledge) -> Option<Portal> {
    knowledge
        .floor
        .terrain(knowledge.here())?
        .portal
        .filter(|_| gateway_here(knowledge) != Some(knowledge.here()))
}

pub fn can_pass(knowledge: &Knowledge, portal: Portal) -> bool {
    with_facts(knowledge, |facts| check_portal(facts, portal).is_ok())
}

fn portal_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let portal = portal_underfoot(knowledge).filter(|_| action == Action::EnterGateway)?;
    can_pass(knowledge, portal).then_some(())?;
    match portal {
        Portal::Into(world) => Some(say!(
            knowledge,
            "portals.you_go_alone",
            repute = knowledge.content[world].repute
        )),
        Portal::Back => Some(text!(knowledge, "portals.if_you_turn").into()),
        Portal::Waystone | Portal::Onward => None,
    }
}

/// Of what lies in a world that is about to be left for good.
fn loss_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, portal) = (&*knowledge.content, portal_underfoot(knowledge)?);
    (action == Action::EnterGateway && matches!(portal, Portal::Onward | Portal::Back))
        .then_some(())?;
    let items = knowledge.floor.map.items.iter().map(|it| it.item);
    let lost = items.filter(|it| is_irreplaceable(content, knowledge.me.library, it.kind));
    let lost = subjects(
        content,
        lost.map(|it| names::item(content, &knowledge.unidentified, it)),
    )?;
    Some(say!(content, "portals.will_be_left", lost))
}

/// Where a waystone or a doorway leads, and what it asks.
pub fn add_portal_facts(knowledge: &Knowledge, card: Card, portal: Portal) -> Card {
    let (content, run) = (&*knowledge.content, &knowledge.run);
    match (portal, run.floor) {
        (Portal::Waystone, FloorId::Town) => card.line(
            Tone::Source,
            far_waystone(content, run)
                .map_or(text!(content, "portals.it_will_lead").into(), |depth| {
                    say!(content, "portals.it_leads_to", depth)
                }),
        ),
        (Portal::Waystone, _) => card.line(
            Tone::Source,
            say!(content, "portals.it_leads_to_and", town = content.town.name),
        ),
        (Portal::Into(world), _) if knowledge.me.journal.entered.contains(&world) => {
            card.line(Tone::Faint, text!(content, "portals.it_will_not"))
        }
        (Portal::Into(world), _) => checklist(
            knowledge,
            card.line(Tone::Source, &content[world].repute),
            &content[world].admits,
        ),
        (Portal::Onward, FloorId::World(world, _)) => {
            checklist(knowledge, card, &content[world].passed_when)
        }
        (Portal::Onward | Portal::Back, _) => card,
    }
}
