//! An effect from outside the crate, which a mod's spell names. The mod is in `examples/swap_mod`.
//!
//! ```sh
//! cargo run --example swap -- --mod examples/swap_mod --scenario examples/swap.ron
//! cargo run --example swap -- --mod examples/swap_mod scenario examples/swap.ron
//! ```

use std::process::ExitCode;

use bevy::prelude::*;
use sourcebound::prelude::*;

const SWAPPED: CustomEvent = CustomEvent::new(
    "swapped",
    Tone::Source,
    "{Actor} {are|is} suddenly somewhere else.",
);

fn main() -> ExitCode {
    run_game(Sources::installed().with_plugin("swap", plugin))
}

/// Applies the effect that `data/effects.ron` calls `"swap"`.
pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Effects, When::effect(is_swap), swap_places);
}

fn is_swap(effect: Effect) -> bool {
    effect.is_custom("swap")
}

fn swap_places(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut mover: Mover,
    healths: Query<&Health>,
) {
    // Another effect of the same spell may have slain one of them.
    let is_alive = |creature| healths.get(creature).is_ok_and(|it| it.current() > 0);
    for impact in impacts.read().filter(|it| is_swap(it.effect)) {
        if let Some(user) = impact.cause.creature()
            && is_alive(user)
            && is_alive(impact.target)
        {
            mover.swap(user, impact.target);
            events.write(EventKind::from(SWAPPED).of(user));
        }
    }
}
