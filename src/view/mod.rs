//! What the player knows, ready to show. Nothing here renders, and nothing here tells of a
//! monster that the character has not perceived.

mod afflictions;
mod attack;
mod blast;
mod books;
mod contacts;
mod cues;
pub mod describe;
mod epitaph;
mod finds;
mod forecast;
mod health_bar;
mod hints;
mod knowledge;
mod log;
mod memory;
pub mod names;
mod narrate;
mod noise;
mod odds;
mod risk;
mod sounds;
mod source;
mod status_lines;
mod template;
mod threats;
mod warning;
mod witness;

pub use afflictions::afflictions;
pub use attack::Attack;
pub use contacts::{Contact, Foe};
pub use cues::{Cue, Cues, Spectacle, cue_plugin};
pub use epitaph::Epitaph;
pub use finds::Find;
pub use health_bar::{BarColour, Bracket, HealthBar, HealthBarPlugin};
pub use knowledge::{Knowledge, consult};
pub use log::Log;
pub use memory::{Recollection, memory_plugin, recall};
pub use narrate::{log_plugin, refusal_line};
pub use risk::Risk;
pub use sounds::{Sounds, ambience};
pub use source::{mana_card, source_summary, stamina_card};
pub use status_lines::{AddStatusLine, StatusLine, StatusLines};
pub use warning::{burnout_warning, shield_offer, warning};
