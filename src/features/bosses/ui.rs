//! The wide bar at the foot of the map.

use bevy::prelude::*;

use super::view::{BossSighting, describe_phase, weakness};
use crate::{
    content::{Tone, capitalised, say, text},
    engine::view::{Card, Knowledge, Recollection},
    features::controls::ui::modes::panels_are_stale,
    widgets::{Frame, Kit, MapArea, Tip, column, gauge},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Frame::Draw).run_if(panels_are_stale()));
}

#[derive(Component)]
struct BossBar;

fn draw(
    mut commands: Commands,
    mut last: Local<Option<BossSighting>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    map: Single<Entity, With<MapArea>>,
    old: Query<Entity, With<BossBar>>,
) {
    old.iter().for_each(|bar| commands.entity(bar).despawn());
    *last = BossSighting::update(*last, &knowledge);
    let Some(boss) = *last else {
        return;
    };
    let content = &*knowledge.content;
    let known = Recollection::of(content, &knowledge.creatures.memory, boss.phase.kind);
    let phase = capitalised(&describe_phase(content, boss.phase).unwrap_or_default());
    let title = capitalised(&known.kind.name);
    let (name, tint) = match boss.is_in_sight {
        true => (title.clone(), kit.theme.gauge.health),
        false => (
            say!(content, "bosses.as_last_seen", name = title),
            kit.theme.surface.hovered,
        ),
    };
    let tip = Card::new(&title)
        .line(Tone::Plain, text!(content, "bosses.next_phase_begins"))
        .line(Tone::Good, weakness(known).unwrap_or_default());
    let frame = Node {
        position_type: PositionType::Absolute,
        bottom: px(8),
        left: percent(12),
        width: percent(76),
        padding: UiRect::all(px(3)),
        ..column(px(0))
    };
    let notch = |below: i32| {
        (
            Node {
                position_type: PositionType::Absolute,
                left: percent(below),
                bottom: px(-3),
                width: px(3),
                height: px(8),
                ..default()
            },
            BackgroundColor(kit.tone(Tone::Warning)),
            Pickable::IGNORE,
        )
    };
    commands
        .spawn((
            BossBar,
            ChildOf(*map),
            kit.surface(frame, kit.theme.surface.panel, true),
        ))
        .with_children(|frame| {
            frame
                .spawn((gauge(&kit, name, phase, boss.health, tint), Tip(tip)))
                .with_children(|bar| {
                    for later in known.kind.phases().iter().skip(1) {
                        bar.spawn(notch(later.below));
                    }
                });
        });
}
