//! Styles of text, and fitting it to its room.

use bevy::{
    prelude::{default, *},
    text::LineBreak,
};
use ttf_parser::Face;
use unicode_segmentation::UnicodeSegmentation;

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
    /// A style's font, the bytes of that, and its size.
    fn face(&self, style: Type) -> (&Handle<Font>, &'static [u8], i32) {
        let size = &self.theme.size;
        match style {
            Type::Small => (&self.regular, dejavu::sans::regular(), size.small_text),
            Type::SmallBold => (&self.bold, dejavu::sans::bold(), size.small_text),
            Type::Code => (&self.code, dejavu::sans_mono::regular(), size.small_text),
            Type::Body => (&self.regular, dejavu::sans::regular(), size.text),
            Type::Bold => (&self.bold, dejavu::sans::bold(), size.text),
            Type::Heading => (&self.bold, dejavu::sans::bold(), size.heading),
            Type::Banner => (&self.display, dejavu::serif::bold(), 3 * size.heading),
        }
    }

    pub fn font(&self, style: Type) -> TextFont {
        let (font, _, size) = self.face(style);
        TextFont {
            font: font.clone().into(),
            font_size: FontSize::Px(size as f32),
            ..default()
        }
    }

    /// How wide a line is, known before it is laid out.
    pub fn width_of(&self, text: &str, style: Type) -> f32 {
        let (_, bytes, size) = self.face(style);
        let Ok(face) = Face::parse(bytes, 0) else {
            return 0.0;
        };
        let advance = |c| {
            face.glyph_hor_advance(face.glyph_index(c).unwrap_or_default())
                .map_or(0.0, f32::from)
        };
        text.chars().map(advance).sum::<f32>() * size as f32 / f32::from(face.units_per_em())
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
