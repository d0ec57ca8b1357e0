//! The last few messages. Those of earlier turns are dimmed.

use bevy::{
    prelude::{default, *},
    text::{LineBreak, LineHeight},
};

use crate::{
    engine::view::Log,
    widgets::{Kit, Parts, Type},
};

/// Enough to fill the panel with the shortest of messages.
const MOST_MESSAGES: usize = 24;

#[derive(Component)]
pub struct Panel;

pub fn line_height(kit: &Kit) -> i32 {
    kit.theme.size.text + 5
}

/// One turn's messages, each with its colour.
#[derive(Component, PartialEq)]
pub struct Paragraph(Vec<(String, Color)>);

pub fn draw(
    mut parts: Parts<Paragraph>,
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
    let paragraphs = turns.iter().enumerate().skip(skipped).map(|(index, turn)| {
        let opacity = if index + 1 == turns.len() { 1.0 } else { 0.5 };
        let spans = turn
            .iter()
            .map(|line| (line.to_string(), kit.tone(line.tone).with_alpha(opacity)));
        (Paragraph(spans.collect()), None::<()>)
    });
    parts.show(*panel, paragraphs, draw_paragraph);
}

fn draw_paragraph(Paragraph(spans): &Paragraph, kit: &Kit, entry: &mut EntityCommands) {
    let height = LineHeight::Px(line_height(kit) as f32);
    let text = kit.text(
        String::new(),
        Type::Body,
        Color::NONE,
        LineBreak::WordOrCharacter,
    );
    let node = Node {
        flex_shrink: 0.0,
        ..default()
    };
    entry.insert((text, height, node));
    for (index, (line, tint)) in spans.iter().enumerate() {
        let gap = if index == 0 { "" } else { "  " };
        entry.with_child((
            TextSpan(format!("{gap}{line}")),
            kit.font(Type::Body),
            TextColor(*tint),
            height,
        ));
    }
}
