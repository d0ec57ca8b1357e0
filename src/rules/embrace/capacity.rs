//! How much mana a channeler draws, and how that grows.

use bevy::prelude::*;

use crate::{
    content::{CapacityRules, Content, Sex, Stat},
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, practise.in_set(Step::Practise));
}

/// The percent that casting at foes has added.
pub fn from_practice(rules: &CapacityRules, prowess: Prowess) -> i32 {
    (prowess.practice / rules.mana_per_percent).min(rules.most_from_practice)
}

/// A creature's own strength, and then what an angreal makes of it.
pub fn capacity(rules: &CapacityRules, plain: i32, stats: &Stats, prowess: Prowess) -> i32 {
    let mut own = plain * (100 + from_practice(rules, prowess)) / 100;
    if stats.sex == Some(Sex::Male) {
        own += (own * rules.saidin_bonus + 99) / 100;
    }
    let own = own.min(prowess.ceiling.unwrap_or(own)) * prowess.kept.clamp(0, 100) / 100;
    (own * (100 + stats[Stat::CapacityPercent].clamp(-99, 1_000)) / 100).max(1)
}

/// A spell counts if it is no help, and reaches a foe that is worth something.
fn practise(
    mut events: MessageReader<GameEvent>,
    mut impacts: MessageReader<Impact>,
    content: Res<Content>,
    mut casters: Query<&mut Prowess>,
    foes: Query<&Monster, (Without<Spawned>, Without<Ally>)>,
) {
    let is_worthy = |impact: &Impact| {
        foes.get(impact.target)
            .is_ok_and(|foe| content[foe.0].experience > 0)
    };
    let reached_a_foe = impacts.read().filter(|impact| is_worthy(impact)).count() > 0;
    for event in events.read() {
        if let EventKind::Cast(spell) = event.kind
            && let Ok(mut prowess) = casters.get_mut(event.subject)
            && reached_a_foe
            && !content.is_aid(&content[spell].ability)
        {
            prowess.practice = prowess.practice.saturating_add(content[spell].level);
        }
    }
}
