//! The names that JSON reports and scenarios' expectations give to events.

use crate::engine::EventKind;

/// The names of one feature's events. [`event_names!`] makes it.
pub struct EventNames {
    pub of_the_player: fn(&EventKind) -> Option<&'static str>,
    pub of_a_monster: fn(&EventKind) -> Option<&'static str>,
    /// Every name that those two give.
    pub all: &'static [&'static str],
}

macro_rules! event_names {
    (player { $($own:pat => $own_name:literal,)* } monster { $($other:pat => $other_name:literal,)* }) => {
        $crate::engine::view::EventNames {
            of_the_player: |kind| match kind {
                $($own => Some($own_name),)*
                _ => None,
            },
            of_a_monster: |kind| match kind {
                $($other => Some($other_name),)*
                _ => None,
            },
            all: &[$($own_name,)* $($other_name,)*],
        }
    };
}
pub(crate) use event_names;
