//! How the seal stands.

pub mod wording;

use bevy::prelude::*;

use super::seal;
use crate::{
    content::{Tone, say, text},
    engine::{
        FloorId,
        view::{AddView, Knowledge, StatusLine},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_status_lines(dead_floor_line);
}

/// Whether nobody can touch the Source anywhere on this floor.
pub fn is_dead_floor(knowledge: &Knowledge) -> bool {
    let (run, region) = (
        &knowledge.run,
        knowledge.content.region_at(knowledge.run.depth_on_road()),
    );
    !matches!(run.floor, FloorId::World(..)) && region.dead_floor_at(run.floor.depth()).is_some()
}

fn dead_floor_line(knowledge: &Knowledge) -> Option<StatusLine> {
    is_dead_floor(knowledge).then(|| {
        let source = &knowledge.content.rules.source.name;
        StatusLine::new(
            Tone::Warning,
            text!(knowledge, "dungeon.no_magic_on_floor"),
            say!(knowledge, "dungeon.nobody_on_floor", source),
        )
    })
}

/// In a few sentences, for the journal.
pub fn state_of_the_seal(knowledge: &Knowledge) -> String {
    let content = &*knowledge.content;
    let (clock, every) = (
        &knowledge.clock,
        content.campaign.time.seal_weakens_every as u64,
    );
    let state = match clock.weakenings(content) {
        0 => text!(content, "dungeon.seal_holds").into(),
        1 => text!(content, "dungeon.seal_has_weakened").into(),
        many => say!(content, "dungeon.seal_has_weakened_and", many),
    };
    say!(
        content,
        "dungeon.it_next_weakens",
        state,
        turns = every - clock.round % every,
        turns_left = seal::turns_left(content, &knowledge.run, clock)
    )
}
