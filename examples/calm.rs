//! A whole mechanic from outside the crate: press `Z` to gather calm, which later turns into stamina.
//!
//! ```sh
//! cargo run --example calm
//! cargo run --example calm -- scenario examples/calm.ron
//! ```

use std::process::ExitCode;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sourcebound::prelude::*;

const MEDITATE: Action = Action::custom("meditate");
const MOST_CALM: i32 = 3;
/// Calm is spent below this percent of stamina.
const TIRED: i32 = 50;
const STAMINA_GAINED: i32 = 10;

const GATHERED: CustomEvent = CustomEvent::new(
    "calm_gathered",
    Tone::Good,
    "{Actor} {breathe|breathes} slowly. Calm: {amount}.",
);
const FULL: CustomEvent = CustomEvent::new("calm_full", Tone::Faint, "You could not be calmer.");
const SPENT: CustomEvent = CustomEvent::new("calm_spent", Tone::Good, "Your calm steadies you.");

#[derive(Component, Serialize, Deserialize)]
struct Calm(i32);

fn main() -> ExitCode {
    run_game(Sources::installed().with_plugin("calm", plugin))
}

/// Adds meditation to the game.
pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Perform, When::action(|it| it == MEDITATE), meditate)
        .add_rule(Stage::Upkeep, When::round_ends(), spend_calm)
        .save_component::<Calm>("calm.state")
        .add_key_command('Z', MEDITATE, "Meditate", "Spend a turn to gather calm.")
        .add_status_line(|calm: &Calm| {
            let explanation =
                format!("Each restores {STAMINA_GAINED} stamina when you have less than {TIRED}%.");
            (calm.0 > 0)
                .then(|| StatusLine::new(Tone::Good, format!("Calm {}", calm.0), explanation))
        });
}

fn meditate(mut commands: Commands, mut acting: Acting, calms: Query<&Calm>) {
    let Some((actor, _)) = acting.get() else {
        return;
    };
    let calm = calms.get(actor).map_or(0, |it| it.0);
    if calm >= MOST_CALM {
        return acting.refuse(FULL);
    }
    commands.entity(actor).insert(Calm(calm + 1));
    acting.report(GATHERED.with_amount(calm + 1));
}

fn spend_calm(
    mut events: MessageWriter<GameEvent>,
    player: Single<(Entity, &mut Calm, &mut Stamina), With<Player>>,
) {
    let (player, mut calm, mut stamina) = player.into_inner();
    if calm.0 > 0 && stamina.percent() < TIRED {
        calm.0 -= 1;
        stamina.refresh(STAMINA_GAINED, 100);
        events.write(EventKind::from(SPENT).of(player));
    }
}
