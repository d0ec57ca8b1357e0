//! The last few messages. Those of earlier turns are dimmed.

use bevy::{
    prelude::{default, *},
    text::{LineBreak, LineHeight},
};

use crate::{
    engine::view::Log,
    widgets::{Kit, Type, refill},
};

/// Enough to fill the panel with the shortest of messages.
const MOST_MESSAGES: usize = 24;

#[derive(Component)]
pub struct Panel;

pub fn line_height(kit: &Kit) -> i32 {
    kit.theme.size.text + 5
}

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    log: Res<Log>,
    kit: Res<Kit>,
) {
    let lines: Vec<_> = log.latest(MOST_MESSAGES).collect();
    // A turn's messages run on in one paragraph, so that a busy turn still fits.
    let turns: Vec<_> = lines.chunk_by(|a, b| a.turn == b.turn).collect();
    let skipped = turns
        .len()
        .saturating_sub(kit.theme.size.log_lines as usize);
    let height = LineHeight::Px(line_height(&kit) as f32);
    refill(&mut commands, *panel, |panel| {
        for (index, turn) in turns.iter().enumerate().skip(skipped) {
            let opacity = if index + 1 == turns.len() { 1.0 } else { 0.5 };
            let paragraph = kit.text(
                String::new(),
                Type::Body,
                Color::NONE,
                LineBreak::WordOrCharacter,
            );
            panel
                .spawn((
                    paragraph,
                    height,
                    Node {
                        flex_shrink: 0.0,
                        ..default()
                    },
                ))
                .with_children(|paragraph| {
                    for (line, gap) in turn
                        .iter()
                        .zip(std::iter::once("").chain(std::iter::repeat("  ")))
                    {
                        let tint = TextColor(kit.tone(line.tone).with_alpha(opacity));
                        paragraph.spawn((
                            TextSpan(format!("{gap}{line}")),
                            kit.font(Type::Body),
                            tint,
                            height,
                        ));
                    }
                });
        }
    });
}
