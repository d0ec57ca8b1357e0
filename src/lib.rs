//! A turn-based roguelike where magic is a gamble and your dead come back.
//!
//! Only [`prelude`] is promised to other programs. Each of the game's systems is a plugin over
//! shared components, and can be run in a small `App` with no window:
//!
//! ```
//! use bevy::prelude::*;
//! use sourcebound::prelude::*;
//!
//! let content = Content::load(&Sources::built_in())?;
//! let scene = Scenario::parse(r#"(map: ["@.."], player: (stamina_percent: 45))"#, &content)?;
//!
//! let mut app = App::new();
//! app.add_plugins((CorePlugin::new(content), EmbracePlugin));
//! scene.stage(app.world_mut(), 7);
//!
//! let events = act(app.world_mut(), Action::Embrace);
//! assert_eq!(events[0].kind, EventKind::Embraced(EmbraceOutcome::Held));
//! # Ok::<(), Faults>(())
//! ```

// Only in `cargo doc`, which leaves out `internals`: the lint would count all of that as public.
#![cfg_attr(doc, warn(missing_docs))]

// Each module imports only from those above it.
mod grid;

mod notation;

mod content;

mod engine;

mod terminal;
mod widgets;

mod features;

mod store;

mod play;

mod window;

mod commands;

#[doc(hidden)]
pub use commands::main;

/// The public interface. Whatever is written against it keeps working in later releases.
pub mod prelude {
    pub use crate::{
        commands::run as run_game,
        content::{
            CastStyle, Content, Effect, Faults, Id, ItemGroup, OathDef, Omen, Pickup, QuestDef,
            Sense, Skill, Slot, Sources, SpellDef, TalentDef, Tone, TopicDef,
        },
        engine::{
            Acting, Action, ActionName, AddRule, Arrival, Bidding, Cause, CustomEvent, Demand,
            EmbraceOutcome, EventKind, GameEvent, Health, Holding, Impact, Monster, Mover,
            Obstacle, PackIndex, Perceived, Perception, Player, Position, Refusal, Request,
            RunDice, SaveComponent, Shortcut, SourceLoss, Stage, Stamina, When, Wish, Wound,
            view::{AddStatusLine, StatusLine},
        },
        features::{
            awareness::{AwarenessPlugin, components::Awareness},
            casting::CastingPlugin,
            controls::ui::key_commands::AddKeyCommand,
            detection::DetectionPlugin,
            embrace::EmbracePlugin,
            ghosts::GhostPlugin,
            health_bar::{
                HealthBarPlugin,
                components::{BarColour, Bracket, HealthBar},
            },
        },
        grid::{Cell, Direction},
        play::{CorePlugin, GamePlugins, scenario::Scenario, session::act},
    };
}

/// What this crate's own tests and benchmarks reach for. None of it is promised to anyone else.
#[cfg(not(doc))]
#[doc(hidden)]
pub mod internals;
