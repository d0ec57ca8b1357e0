//! The theme, fonts, keys and sprites, and the small widgets made from them.

use std::collections::BTreeMap;

use bevy::{prelude::*, text::LineBreak};
use image::RgbaImage;

use super::{Frame, atlas::Atlas, input::Choice};
use crate::{
    content::{
        Content, Id, Keymap, Look, LookAndFeel, Order, Rgb, Sprite as SpriteFile, Theme, Tone,
    },
    view::describe::Card,
};

pub fn install(app: &mut App, assets: LookAndFeel) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    let mut font = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
    let kit = Kit {
        regular: font(dejavu::sans::regular()),
        bold: font(dejavu::sans::bold()),
        display: font(dejavu::serif::bold()),
        code: font(dejavu::sans_mono::regular()),
        atlas: Atlas::default(),
        sprites: assets.sprites,
        theme: assets.theme,
        keymap: assets.keymap,
    };
    app.insert_resource(kit).add_systems(
        Update,
        pack_sprites
            .in_set(Frame::Pack)
            .run_if(resource_changed::<Content>),
    );
}

fn pack_sprites(mut kit: ResMut<Kit>, content: Res<Content>, mut images: ResMut<Assets<Image>>) {
    kit.atlas = Atlas::pack(&kit.sprites, &content, &mut images);
}

#[derive(Resource)]
pub struct Kit {
    pub theme: Theme,
    pub keymap: Keymap,
    pub atlas: Atlas,
    sprites: BTreeMap<Id<SpriteFile>, RgbaImage>,
    regular: Handle<Font>,
    bold: Handle<Font>,
    display: Handle<Font>,
    code: Handle<Font>,
}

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

/// What pressing this node does. It lights up under the pointer.
#[derive(Component, Clone)]
pub struct OnPress(pub Choice);

/// What hovering over this node explains.
#[derive(Component, Clone)]
pub struct Tip(pub Card);

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// Children side by side, centred on one line.
pub fn row(gap: Val) -> Node {
    Node {
        column_gap: gap,
        align_items: AlignItems::Center,
        flex_shrink: 0.0,
        ..default()
    }
}

pub fn column(gap: Val) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        row_gap: gap,
        flex_shrink: 0.0,
        ..default()
    }
}

/// Takes the room that is left over, and clips what does not fit in it.
pub fn rest_of_row(node: Node) -> Node {
    Node {
        flex_grow: 1.0,
        flex_shrink: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip_x(),
        ..node
    }
}

/// Cuts text short with an ellipsis, never inside a character.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text
            .chars()
            .take(most.saturating_sub(1))
            .chain(['…'])
            .collect(),
        false => text.into(),
    }
}

impl Kit {
    pub fn take_up(&mut self, assets: LookAndFeel) {
        (self.sprites, self.theme, self.keymap) = (assets.sprites, assets.theme, assets.keymap);
    }

    pub fn gap(&self) -> Val {
        px(self.theme.size.gap)
    }

    pub fn rounded(&self) -> BorderRadius {
        BorderRadius::all(px(self.theme.size.corner))
    }

    pub fn tone(&self, tone: Tone) -> Color {
        let text = &self.theme.text;
        colour(match tone {
            Tone::Plain => text.plain,
            Tone::Faint => text.faint,
            Tone::Good => text.good,
            Tone::Warning => text.warning,
            Tone::Danger => text.danger,
            Tone::Source => text.source,
            Tone::Ghostly => text.ghostly,
        })
    }

    pub fn font(&self, style: Type) -> TextFont {
        let size = &self.theme.size;
        let (font, size) = match style {
            Type::Small => (&self.regular, size.small_text),
            Type::SmallBold => (&self.bold, size.small_text),
            Type::Code => (&self.code, size.small_text),
            Type::Body => (&self.regular, size.text),
            Type::Bold => (&self.bold, size.text),
            Type::Heading => (&self.bold, size.heading),
            Type::Banner => (&self.display, 3 * size.heading),
        };
        TextFont {
            font: font.clone().into(),
            font_size: FontSize::Px(size as f32),
            ..default()
        }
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

    pub fn icon(&self, look: Look, side: i32) -> impl Bundle + use<> {
        let node = Node {
            width: px(side),
            height: px(side),
            flex_shrink: 0.0,
            ..default()
        };
        (node, self.atlas.node(look), Pickable::IGNORE)
    }

    /// A bordered surface. A chosen one takes the accent colour.
    pub fn surface(&self, node: Node, fill: Rgb, is_chosen: bool) -> impl Bundle + use<> {
        let surface = &self.theme.surface;
        (
            Node {
                border: UiRect::all(px(1)),
                border_radius: self.rounded(),
                ..node
            },
            BackgroundColor(colour(fill)),
            BorderColor::all(colour(if is_chosen {
                surface.accent
            } else {
                surface.border
            })),
        )
    }

    /// The name of a key, drawn as one.
    pub fn keycap(&self, key: String) -> impl Bundle + use<> {
        let node = Node {
            min_width: px(17),
            padding: UiRect::axes(px(3), px(1)),
            justify_content: JustifyContent::Center,
            flex_shrink: 0.0,
            ..default()
        };
        (
            self.surface(node, self.theme.surface.panel, false),
            Pickable::IGNORE,
            children![self.label(key, Type::SmallBold, Tone::Warning)],
        )
    }

    /// A small button that gives an order, and names its key.
    pub fn button(&self, order: Order, label: &str) -> impl Bundle + use<> {
        let node = Node {
            padding: UiRect::new(px(2), px(6), px(2), px(2)),
            ..row(px(4))
        };
        (
            self.surface(node, self.theme.surface.raised, false),
            OnPress(Choice::Order(order)),
            children![
                self.keycap(self.keymap.label(order)),
                self.label(label, Type::Small, Tone::Plain)
            ],
        )
    }

    /// The lines of a card, under its title if it has one.
    pub fn card(&self, parent: &mut ChildSpawnerCommands, card: &Card) {
        if !card.title.is_empty() {
            parent.spawn(self.paragraph(&card.title, Type::Bold, Tone::Plain));
        }
        for (tone, line) in &card.lines {
            parent.spawn(self.paragraph(line, Type::Body, *tone));
        }
    }
}
