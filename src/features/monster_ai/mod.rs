//! What monsters and companions do about what they know: whom to go for, where to step, and which power to use.

pub mod effect_worths;
mod tactics;

use bevy::prelude::*;

use self::effect_worths::EffectWorths;

pub fn plugin(app: &mut App) {
    app.add_plugins(tactics::plugin)
        .init_resource::<EffectWorths>();
}
