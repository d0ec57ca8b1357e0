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

// Each module imports only from those above it, and `ui` and `headless` not from each other.
mod grid;

mod notation;

mod content;

mod model;

mod worldgen;

mod rules;

mod view;

mod store;

mod play;

mod headless;
mod ui;

mod cli;

#[doc(hidden)]
pub use cli::main;

/// The public interface. Whatever is written against it keeps working in later releases.
pub mod prelude {
    pub use crate::{
        cli::run as run_game,
        content::{
            Content, Effect, Faults, Id, OathDef, Omen, QuestDef, Sense, Skill, Slot, Sources,
            SpellDef, TalentDef, Tone, TopicDef,
        },
        grid::{Cell, Direction},
        model::{
            Acting, Action, ActionName, AddRule, Arrival, Awareness, Bidding, Cause, CustomEvent,
            EmbraceOutcome, EventKind, GameEvent, Health, Holding, Impact, Monster, Mover,
            Obstacle, PackIndex, Perceived, Perception, Player, Position, Refusal, Request,
            SaveComponent, SourceLoss, Stage, Stamina, When, Wish, Wound,
        },
        play::{GamePlugins, scenario::Scenario, session::act},
        rules::{
            AwarenessPlugin, CastingPlugin, CorePlugin, DetectionPlugin, EmbracePlugin, GhostPlugin,
        },
        ui::AddKeyCommand,
        view::{AddStatusLine, BarColour, Bracket, HealthBar, HealthBarPlugin, StatusLine},
    };
}

/// What this crate's own tests and benchmarks reach for. None of it is promised to anyone else.
#[cfg(not(doc))]
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        content::{
            Binding, Book, Clip, ItemDef, Keymap, Look, MonsterDef, Occasion, Order, Rgb, Service,
            Sex, Shape, Sound, Stairs, Stat, TextFile, Trait, counted, plural,
        },
        grid::{Area, field_of_view, ray},
        model::{
            Ally, Character, Clock, Cloud, Dead, Deed, Experience, FloorId, GameMode, Ghost,
            Handled, Item, Journal, KnownMap, Library, Lighting, Map, Membership, MonsterMemory,
            Occupancy, Omniscient, Pack, Phantom, Purse, Run, Snapshot, Spawned, Stats, Stock,
            StoredFloors, Stream, Truth, TurnRules, Uid, Ware, daily_seed,
        },
        play::{
            Bot, Playback, Report, Tally, Temper, activity, audit, load_content, paths, reload,
            session, tutorial::Tutor,
        },
        rules::{books::memorising::levels_taken, casting, experience, run},
        store::{Format, Home, SaveSlot, Settings, bones, hall, memory},
        ui::{KeyPress, Launch, Mixer, Show, is_settled, undrawn_app, window_app, window_state},
        view::{
            Attack, Cue, Cues, Epitaph, Knowledge, Recollection, Sounds, Spectacle, afflictions,
            ambience, consult, cue_plugin, describe, mana_card, recall, shield_offer,
            source_summary, stamina_card, warning,
        },
        worldgen::{generate, random_item},
    };
}
