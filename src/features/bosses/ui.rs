//! The wide bar at the foot of the map.

use bevy::prelude::*;

use super::view::{BossSighting, describe_phase, weakness};
use crate::{
    content::{Rgb, Tone, capitalised, say, text},
    engine::view::{Card, Knowledge, Recollection},
    features::controls::ui::modes::panels_are_stale,
    widgets::{Frame, Kit, MapFooter, Parts, Tip, column, gauge},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Frame::Draw).run_if(panels_are_stale()));
}

#[derive(Component, PartialEq)]
struct BossBar {
    name: String,
    phase: String,
    health: f32,
    tint: Rgb,
    /// The percent of health at which each later phase begins.
    notches: Vec<i32>,
}

fn draw(
    mut parts: Parts<BossBar>,
    mut last: Local<Option<BossSighting>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    footer: Single<Entity, With<MapFooter>>,
) {
    *last = BossSighting::update(*last, &knowledge);
    let bar = last.map(|boss| bar_of(boss, &knowledge, &kit));
    parts.show(*footer, bar.map(|(bar, tip)| (bar, Some(tip))), draw_bar);
}

fn bar_of(boss: BossSighting, knowledge: &Knowledge, kit: &Kit) -> (BossBar, Tip) {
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
    let notches = known
        .kind
        .phases()
        .iter()
        .skip(1)
        .map(|it| it.below)
        .collect();
    (
        BossBar {
            name,
            phase,
            health: boss.health,
            tint,
            notches,
        },
        Tip(tip),
    )
}

fn draw_bar(bar: &BossBar, kit: &Kit, entry: &mut EntityCommands) {
    let frame = Node {
        align_self: AlignSelf::Center,
        margin: UiRect::bottom(px(8)),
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
    let gauge = gauge(
        kit,
        bar.name.clone(),
        bar.phase.clone(),
        bar.health,
        bar.tint,
    );
    entry
        .insert(kit.surface(frame, kit.theme.surface.panel, true))
        .with_children(|frame| {
            frame.spawn(gauge).with_children(|gauge| {
                for &below in &bar.notches {
                    gauge.spawn(notch(below));
                }
            });
        });
}
