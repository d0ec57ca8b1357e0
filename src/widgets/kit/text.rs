//! Styles of text, and fitting it to its room.

use bevy::{
    prelude::{default, *},
    text::{FontFeatureTag, FontFeatures, LineBreak},
};

use unicode_segmentation::UnicodeSegmentation;

use super::fonts::Face;
use crate::{content::Tone, widgets::Kit};

/// A piece of text, which the pointer passes through.
pub type Words = (Text, TextFont, TextColor, TextLayout, Pickable);

/// The styles of text.
#[derive(Clone, Copy)]
pub enum Type {
    Small,
    SmallBold,
    Body,
    Bold,
    Heading,
    Banner,
    /// A line of a file.
    Code,
}

/// Cuts text short with an ellipsis, never inside a character.
pub fn shortened(text: &str, most: usize) -> String {
    match text.graphemes(true).count() > most {
        true => text
            .graphemes(true)
            .take(most.saturating_sub(1))
            .chain(["…"])
            .collect(),
        false => text.into(),
    }
}

impl Kit {
    /// A style's face and size.
    fn face(&self, style: Type) -> (Face, i32) {
        let size = &self.theme.size;
        match style {
            Type::Small => (Face::Regular, size.small_text),
            Type::SmallBold => (Face::Bold, size.small_text),
            Type::Code => (Face::Code, size.small_text),
            Type::Body => (Face::Regular, size.text),
            Type::Bold => (Face::Bold, size.text),
            Type::Heading => (Face::Bold, size.heading),
            Type::Banner => (Face::Display, 3 * size.heading),
        }
    }

    pub fn font(&self, style: Type) -> TextFont {
        let (face, size) = self.face(style);
        TextFont {
            font: face.family().0,
            font_size: FontSize::Px(size as f32),
            // Bevy can cut the second letter off a ligature.
            font_features: FontFeatures::builder()
                .set(FontFeatureTag::STANDARD_LIGATURES, 0)
                .build(),
            ..default()
        }
    }

    /// How wide a line is, known before it is laid out.
    pub fn width_of(&self, text: &str, style: Type) -> f32 {
        let (face, size) = self.face(style);
        let fonts = Vec::from_iter(
            self.fonts_of(face)
                .into_iter()
                .flat_map(|it| ttf_parser::Face::parse(it.1, 0)),
        );
        let advance = |c| {
            let found = fonts.iter().find_map(|it| Some((it, it.glyph_index(c)?)));
            let (font, glyph) = found.or(fonts.first().map(|it| (it, default())))?;
            Some(f32::from(font.glyph_hor_advance(glyph)?) / f32::from(font.units_per_em()))
        };
        text.chars().filter_map(advance).sum::<f32>() * size as f32
    }

    /// Text on one line, cut short with an ellipsis if it is wider than this.
    pub fn fitted(&self, text: &str, style: Type, tone: Tone, width: f32) -> Words {
        let cuts = Vec::from_iter(1..=text.graphemes(true).count());
        let most = match self.width_of(text, style) <= width {
            true => cuts.len(),
            false => {
                cuts.partition_point(|&most| self.width_of(&shortened(text, most), style) <= width)
            }
        };
        self.label(shortened(text, most), style, tone)
    }

    /// Text on one line.
    pub fn label(&self, text: impl Into<String>, style: Type, tone: Tone) -> Words {
        self.text(text.into(), style, self.tone(tone), LineBreak::NoWrap)
    }

    /// Text that wraps.
    pub fn paragraph(&self, text: impl Into<String>, style: Type, tone: Tone) -> Words {
        self.text(
            text.into(),
            style,
            self.tone(tone),
            LineBreak::WordOrCharacter,
        )
    }

    pub fn text(&self, text: String, style: Type, colour: Color, wrap: LineBreak) -> Words {
        (
            Text(text),
            self.font(style),
            TextColor(colour),
            TextLayout::linebreak(wrap),
            Pickable::IGNORE,
        )
    }
}
