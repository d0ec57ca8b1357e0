//! The shape of each data file.

/// Declares an enum along with `ALL`, the list of its variants.
macro_rules! listed_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$about:meta])* $variant:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        impl $name {
            pub(crate) const ALL: &'static [Self] = &[$(Self::$variant,)*];
        }
    };
}

mod ability;
mod book;
mod campaign;
mod character;
mod common;
mod element;
mod faction;
mod ghost;
mod god;
mod guide;
mod hazard;
mod item;
mod message;
mod monster;
mod monster_rules;
mod order;
mod power_rules;
mod relic;
mod rules;
mod sense;
mod skill;
mod sound;
mod stat;
mod story;
mod theme;
mod town;
mod vault;
mod world;

pub use ability::*;
pub use book::*;
pub use campaign::*;
pub use character::*;
pub use common::*;
pub use element::*;
pub use faction::*;
pub use ghost::*;
pub use god::*;
pub use guide::*;
pub use hazard::*;
pub use item::*;
pub use message::*;
pub use monster::*;
pub use monster_rules::*;
pub use order::*;
pub use power_rules::*;
pub use relic::*;
pub use rules::*;
pub use sense::*;
pub use skill::*;
pub use sound::*;
pub use stat::*;
pub use story::*;
pub use theme::*;
pub use town::*;
pub use vault::*;
pub use world::*;
