//! Monster memory: how it is learnt, what it lets the character believe, and how it reads.

mod learn;
mod prose;
mod recollection;

pub use learn::{memory_plugin, observe};
pub use prose::{recall, recall_with};
pub use recollection::Recollection;
