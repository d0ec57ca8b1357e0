//! What is kept on disk: saves, replays, bones and the hall of past characters.
//!
//! Every file carries a version and is written atomically. One that cannot be read is left alone.

pub mod bones;
pub mod hall;
mod home;
mod recording;
mod save;
mod versioned;

pub use home::{Home, write_atomically};
pub use recording::{Checkpoint, Recording, Start};
pub use save::{SavedRun, Slot, SlotListing};
pub use versioned::Format;
