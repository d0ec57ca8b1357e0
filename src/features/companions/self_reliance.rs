//! What a character gains by going down without a companion.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::Content,
    engine::{
        AddRule, AddStatModifier, Arrival, Company, EventKind, GameEvent, Player, SaveComponent,
        Stage, Stats, on_event,
    },
};

pub fn plugin(app: &mut App) {
    app.save_component::<SelfReliance>("self_reliance")
        .add_stat_modifier(add_self_reliance)
        .add_rule(
            Stage::Consequences,
            on_event!(EventKind::Arrived(Arrival::Discovery)),
            count_floor,
        );
}

/// Each new floor raises it by one if it is reached alone, and lowers it by one if not.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct SelfReliance(u8);

impl SelfReliance {
    /// A mod may have lowered the limit since it was earned.
    pub fn points(self, content: &Content) -> u8 {
        self.0.min(content.rules.companions.self_reliance.most)
    }
}

fn add_self_reliance(content: &Content, earned: &SelfReliance, stats: &mut Stats) {
    let each_gives = &content.rules.companions.self_reliance.each_gives;
    (0..earned.points(content)).for_each(|_| stats.add(each_gives));
}

fn count_floor(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    player: Single<(Entity, &Company, Option<&SelfReliance>), With<Player>>,
) {
    let (player, company, earned) = *player;
    let before = earned.map_or(0, |it| it.points(&content));
    let step = if company.companions > 0 { -1 } else { 1 };
    let points = SelfReliance(before.saturating_add_signed(step)).points(&content);
    if points != before {
        commands.entity(player).insert(SelfReliance(points));
        let change = match points > before {
            true => EventKind::SelfRelianceRose(points),
            false => EventKind::SelfRelianceFell(points),
        };
        events.write(change.of(player));
    }
}
