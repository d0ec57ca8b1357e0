//! What the plugins share: components, resources, messages and the [`Turn`] schedule.

mod action;
mod bones;
mod clock;
mod creature;
mod effect;
mod event;
mod growth;
mod hazard;
mod item;
mod map;
mod memory;
mod random;
mod run;
mod senses;
mod snapshot;
mod source;
mod stats;
mod turn;

pub use action::*;
pub use bones::*;
pub use clock::*;
pub use creature::*;
pub use effect::*;
pub use event::*;
pub use growth::*;
pub use hazard::*;
pub use item::*;
pub use map::*;
pub use memory::*;
pub use random::*;
pub use run::*;
pub use senses::*;
pub use snapshot::*;
pub use source::*;
pub use stats::*;
pub use turn::*;
