//! What this crate's own tests and benchmarks reach for.

pub use crate::{
    content::{
        Binding, Book, Boon, Clip, Condition, Gift, Glyph, ItemDef, Keymap, Language, Line, Look,
        MonsterDef, Occasion, Order, Rgb, Road, Service, Sex, Shape, Sound, Stairs, Stat, TextFile,
        Trait, VaultDef, WeaponClass, counted,
    },
    engine::{
        Ally, Character, Clock, Cloud, Company, Dead, Deed, Discarded, Elite, Equipment,
        Experience, Fact, FloorId, GameMode, Gathering, Handled, Identity, Item, Journal, KnownMap,
        Library, Lighting, Linked, Make, Map, MonsterMemory, Occupancy, Pack, Phantom, Potency,
        Purse, Route, Run, SavedComponents, Scent, Sight, Snapshot, Spawned, Stats, Statuses,
        StoredFloors, Stream, Truth, TurnRules, Uid, Ward, Warder, daily_seed, experience,
        find_player, resume_run, settle,
        view::{
            Attack, Cue, Cues, Describer, Knowledge, Log, Recollection, Sounds, Spectacle,
            ambience, consult, consult_with, cue_plugin, status_lines, warning,
        },
    },
    features::{
        abilities::view::{chance_to_make, talent_card, talents_and_devices, turns_until_ready},
        awareness::view::{
            hearing::{chance_to_wake, heard_by, spread_of_noise},
            threats::threats,
        },
        books::{
            memorising::levels_taken,
            view::{self as books, spell_budget},
        },
        bosses::components::Phase,
        casting::{
            failure::{self, FailureNumber},
            view::{chance_to_cast, spell_card, spell_cost},
        },
        challenges::components::Challenges,
        character::{
            origin::Origin,
            view::{character_card, epitaph::Epitaph},
        },
        controls::ui::orders::Orders,
        detection::components::Omniscient,
        doors::view::doors_to_shut,
        dungeon::generation::{generate, stock::random_item},
        embrace::view::{
            bar_to_casting, can_embrace_surely, mana_card, risks::shield_offer, source_summary,
            stamina_card, threads,
        },
        examine::view::{
            cell_card, contact_card,
            draws::aiming_card,
            finds::finds,
            forecasts::{forecast, forecast_blow_of},
        },
        factions::{components::Membership, view::membership_card},
        forms::view::risk_of_form,
        gear::{
            finds::{artefact_at, as_loot, with_random_make},
            view::risk_of_trying,
        },
        ghosts::components::{Ghost, GhostsCompanion, GhostsKiller, Grave},
        gods::view::god_card,
        growth::view::cost_to_raise,
        health_bar::view::by_urgency,
        hints::view::calls_for,
        hotbar::components::Hotbar,
        items::view::item_card,
        knacks::view::{knack_card, knacks_on_offer},
        monster_memory::view::{prose::recall, recall_of},
        pursuers::components::Pursuit,
        statuses::view::status_card,
        story::view::quest_card,
        town::{
            components::{Stock, Ware},
            townsfolk::Townsfolk,
            view::requests::request_card,
        },
    },
    grid::{Area, DistanceMap, field_of_view, ray},
    play::{
        Bot, Gambles, Playback, Report, Tally, Temper, activity, audit, load_content, narration,
        paths, reload, session, tutorial::Tutor, typed,
    },
    store::{Format, Home, Salvage, SaveSlot, bones, hall, memory, moving},
    terminal::Terminal,
    widgets::{Input, Inputs, KeyPress, Kit, MapArea, Settings, cell_at, read_keys},
    window::{
        failure::FailureReporter,
        launch::{Launch, Show},
        report::{is_settled, window_state},
        sound::{Mixer, WantedMusic, output},
        undrawn_app, window_app,
    },
};
