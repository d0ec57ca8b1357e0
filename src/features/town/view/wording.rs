//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, Service, Sound, Tone, say},
    engine::{
        EventKind, Item, Request,
        view::{AddReporter, Audience, Cue, EventNames, SoundAt, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::WasGranted(request, by) => granted(witness, request, by)?,
        EventKind::FoundGold { kept, tithe: 0 } => say(Line("GoldFound")).amount(kept),
        EventKind::FoundGold { kept, tithe } => say(Line("GoldTithed"))
            .amount(kept)
            .thing(tithe.to_string()),
        EventKind::Bought(item, price) => say(Line("Bought"))
            .thing(witness.item_name(item))
            .amount(price),
        EventKind::Sold(item) => say(Line("GivenUp")).thing(witness.item_name(item)),
        EventKind::StoleBook(book) => {
            say(Line("Filched")).thing(witness.item_name(Item::one(book)))
        }
        EventKind::WasCaught => say(Line("Caught")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let EventKind::FoundGold { kept, .. } = *kind else {
        return None;
    };
    let cell = witness.cell(subject);

    Some(Cue::caption(
        cell,
        &say!(witness, "town.kept_gold", kept),
        Tone::Warning,
    ))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::FoundGold { .. } | EventKind::Bought(..) | EventKind::Sold(_) if is_you => {
            Sound::Gold
        }
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn granted(witness: &Witness, request: Request, by: Entity) -> Option<Telling> {
    let faction = match &witness.recognises(by)?.0.serves {
        Some(Service::Trainer(faction)) => witness.content[*faction].name.as_str(),
        _ => "",
    };
    let line = match request {
        Request::Heal => Line("Tended"),
        Request::CureBurnout => Line("Cured"),
        Request::EaseStrain => Line("Eased"),
        Request::Join => Line("Joined"),
        Request::Atone => Line("Pardoned"),
        Request::Say(topic) => {
            return Some(Telling::new(Line("Replies"), by).thing(&witness.content[topic].reply));
        }
        Request::Hire => Line("Hired"),
        _ => return None,
    };
    Some(Telling::new(line, by).thing(faction))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::WasGranted(Request::Hire, _) => "town.hired",
        EventKind::WasGranted(Request::Join, _) => "town.joined",
        EventKind::WasGranted(Request::HandIn(_), _) => "faction.handed_in",
        EventKind::WasGranted(Request::Atone, _) => "faction.atoned",
        EventKind::StoleBook(_) => "faction.robbed",
        EventKind::Bought(..) => "shop.bought",
        EventKind::Sold(_) => "shop.sold",
        EventKind::WasGranted(Request::CureBurnout, _) => "town.cured",
        EventKind::WasGranted(Request::EaseStrain, _) => "town.eased",
        EventKind::WasGranted(Request::TakeFromCache(_), _) => "faction.lent",
    }
    monster {}
};
