//! What is kept on disk: saves, replays, bones, monster memory, settings and the hall of past
//! characters.
//!
//! Every file that is read back carries a version, and a kill leaves none half written.
//! One that cannot be read is left alone.

pub mod bones;
mod digesting;
mod error_log;
pub mod hall;
mod home;
mod journal;
mod ledger;
pub mod memory;
pub mod moving;
mod recording;
mod salvage;
mod save;
mod settings;
mod sweep;
mod versioned;

pub use home::{Home, write_atomically};
pub use journal::{ActionJournal, FoundJournal};
pub use recording::{Checkpoint, Recording, Start};
pub use salvage::Salvage;
pub use save::{SaveSlot, SavedRun, SlotListing};
pub use versioned::Format;
