//! Everything that produces the player's actions without a key press, and the session that
//! carries them out and keeps their record.

pub mod activity;
mod audit;
mod bot;
mod cast;
mod census;

mod damage_tally;
mod danger_watch;
pub mod narration;
pub mod paths;
mod plugins;
pub mod reload;
mod replay;
mod report;
pub mod scenario;
mod scene_runs;
pub mod session;
pub mod tutorial;
pub mod typed;

pub use audit::audit;
pub use bot::{Bot, Gambles, Temper};
pub use cast::Cast;
pub use census::{Absentees, Census, census_plugin};
pub use damage_tally::{DamageTally, damage_tally_plugin};
pub use plugins::{CorePlugin, GamePlugins, load_content};
pub use replay::Playback;
pub use report::{Report, Tally};
