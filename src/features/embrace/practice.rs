//! Casting at foes raises capacity.

use bevy::prelude::*;

use super::components::CapacityChanges;
use crate::{content::Content, engine::*};

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Effects, When::any_effect(), practise);
}

/// A spell counts if it is no help, and reaches a foe that is worth something.
fn practise(
    mut events: MessageReader<GameEvent>,
    mut impacts: MessageReader<Impact>,
    content: Res<Content>,
    mut casters: Query<&mut CapacityChanges>,
    foes: Query<&Monster, (Without<Spawned>, Without<Ally>)>,
) {
    let is_worthy = |impact: &Impact| {
        foes.get(impact.target)
            .is_ok_and(|foe| content[foe.0].experience > 0)
    };
    let reached_a_foe = impacts.read().filter(|impact| is_worthy(impact)).count() > 0;
    for event in events.read() {
        if let EventKind::Cast(spell) = event.kind
            && let Ok(mut changes) = casters.get_mut(event.subject)
            && reached_a_foe
            && !content.is_aid(&content[spell].ability)
        {
            changes.practice = changes.practice.saturating_add(content[spell].level);
        }
    }
}
