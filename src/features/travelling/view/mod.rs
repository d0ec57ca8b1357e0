//! The character's gateway, and where one could lead.

pub mod wording;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    components::{Gateway, Weaving},
    rules::destinations,
};
use crate::{
    content::{Conduct, Tone, say, text},
    engine::{
        Action, FloorId, Run, StoredFloors,
        view::{AddView, Knowledge, StatusLine},
    },
    features::{companions::view::straggler_warning, gods::view::piety_warning},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(gateway_warning)
        .add_status_lines(weaving_line);
}

/// Where the character's gateway stands, if that is on this floor.
pub fn gateway_here(knowledge: &Knowledge) -> Option<Cell> {
    let (floor, cell) = knowledge.me.get::<Gateway>()?.stands;
    (floor == knowledge.run.floor).then_some(cell)
}

#[derive(SystemParam)]
pub struct Destinations<'w> {
    run: Res<'w, Run>,
    stored: Res<'w, StoredFloors>,
}

impl Destinations<'_> {
    pub fn floors(&self) -> Vec<FloorId> {
        destinations(&self.run, &self.stored)
    }
}

/// Asked before the first turn of weaving.
fn gateway_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    (matches!(action, Action::Travel(_)) && knowledge.me.get::<Weaving>().is_none())
        .then_some(())?;
    let warnings = [
        straggler_warning(knowledge),
        piety_warning(knowledge, Conduct::Casting),
    ];
    warnings
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first} {second}"))
}

fn weaving_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (done, needed) = (
        knowledge.me.get::<Weaving>()?.turns,
        knowledge.content.rules.travelling.turns,
    );
    Some(StatusLine::new(
        Tone::Source,
        say!(knowledge, "travelling.gateway", done, needed),
        text!(knowledge, "travelling.wound_or_doing"),
    ))
}
