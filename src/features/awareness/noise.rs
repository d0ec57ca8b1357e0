//! How loud the player is, and how far that carries.

use crate::{
    content::{AwarenessRules, MonsterDef, Stat, TerrainDef, Trait},
    engine::{Chance, Stats},
};

/// What Stealth leaves of an amount. Negative Stealth adds to it.
pub fn hushed(rules: &AwarenessRules, amount: i32, stealth: i32) -> i32 {
    let kept =
        (0..stealth.clamp(0, 50)).fold(amount * 100, |left, _| left * rules.stealth_leaves / 100);
    kept / 100 + amount * (-stealth).clamp(0, 50) * (100 - rules.stealth_leaves) / 100
}

/// How loud the player's own steps and rummaging are.
pub fn step_noise(
    rules: &AwarenessRules,
    player: &Stats,
    lit: bool,
    ground: Option<&TerrainDef>,
) -> i32 {
    let noise = hushed(rules, rules.step_noise, player[Stat::Stealth])
        * ground.map_or(100, TerrainDef::noise)
        / 100;
    dimmed(rules, noise, lit)
}

/// What the dark leaves of a noise.
pub fn dimmed(rules: &AwarenessRules, noise: i32, lit: bool) -> i32 {
    if lit {
        noise
    } else {
        noise * rules.darkness_leaves / 100
    }
}

/// How much of a noise reaches a monster.
pub fn heard(
    rules: &AwarenessRules,
    monster: &MonsterDef,
    loudness: i32,
    distance: i32,
    in_view: bool,
) -> i32 {
    if distance > monster.senses.hearing || monster.is(Trait::Inert) {
        return 0;
    }
    carried(rules, loudness, distance, in_view)
}

/// How loud a noise still is so far off.
pub fn carried(rules: &AwarenessRules, loudness: i32, distance: i32, in_view: bool) -> i32 {
    let carried = loudness * 4 / (3 + distance);
    if in_view {
        carried
    } else {
        carried * rules.walls_leave / 100
    }
}

/// The chance that hearing this much wakes a sleeper. If it does not, the sleep is that much lighter.
pub fn wake_chance(heard: i32, depth_of_sleep: i32) -> Chance {
    Chance::of(heard, heard + depth_of_sleep)
}
