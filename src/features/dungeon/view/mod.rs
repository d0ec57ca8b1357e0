//! How the seal stands.

pub mod wording;

use bevy::prelude::*;

use super::seal;
use crate::{content::counted, engine::view::Knowledge};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// In a few sentences, for the journal.
pub fn state_of_the_seal(knowledge: &Knowledge) -> String {
    let content = &*knowledge.content;
    let (clock, every) = (
        &knowledge.clock,
        content.campaign.time.seal_weakens_every as u64,
    );
    let state = match clock.weakenings(content) {
        0 => "The seal holds.".into(),
        1 => "The seal has weakened, and wanderers come from a floor deeper.".into(),
        many => format!("The seal has weakened, and wanderers come from {many} floors deeper."),
    };
    format!(
        "{state} It next weakens in {}. Mending it will take {}.",
        counted(every - clock.round % every, "turn"),
        counted(seal::turns_left(content, &knowledge.run, clock), "turn")
    )
}
