//! What the player knows, ready to show. Nothing here renders, and nothing here tells of a monster
//! that the character has not perceived. Each feature's own `view` builds on it.

mod attack;
mod card;
mod conditions;
mod counted_events;
mod creatures;
mod cues;
mod effects;
mod floor;
mod hooks;
mod knowledge;
mod log;
mod messages;
pub mod names;
mod recollection;
mod reports;
mod sounds;
mod status_line;

mod witness;

pub use self::{
    attack::*, card::*, conditions::*, counted_events::*, creatures::*, cues::*, effects::*,
    floor::*, hooks::*, knowledge::*, log::*, messages::*, recollection::*, reports::*, sounds::*,
    status_line::*, witness::*,
};
