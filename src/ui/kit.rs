//! The theme, fonts, keys and sprites, and the small widgets made from them.

use bevy::{prelude::*, text::LineBreak};
use ttf_parser::Face;
use unicode_segmentation::UnicodeSegmentation;

use super::{Frame, atlas::Atlas, input::Choice};
use crate::{
    content::{Clip, Content, Guide, Keymap, Look, LookAndFeel, Order, Rgb, Theme, Tone},
    store::Settings,
    view::describe::Card,
};

pub fn install(app: &mut App, assets: LookAndFeel) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    let mut font = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
    let mut kit = Kit {
        regular: font(dejavu::sans::regular()),
        bold: font(dejavu::sans::bold()),
        display: font(dejavu::serif::bold()),
        code: font(dejavu::sans_mono::regular()),
        atlas: Atlas::default(),
        theme: assets.theme.clone(),
        keymap: assets.keys.keymap(false, &Vec::new()),
        files: assets,
    };
    kit.suit(app.world().resource());
    app.insert_resource(kit).add_systems(
        Update,
        pack_sprites
            .in_set(Frame::Pack)
            .run_if(resource_changed::<Content>),
    );
}

fn pack_sprites(mut kit: ResMut<Kit>, content: Res<Content>, mut images: ResMut<Assets<Image>>) {
    kit.atlas = Atlas::pack(&kit.files.sprites, &content, &mut images);
}

#[derive(Resource)]
pub struct Kit {
    pub theme: Theme,
    pub keymap: Keymap,
    pub atlas: Atlas,
    /// As they are on disk, before the options have their say.
    files: LookAndFeel,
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

/// What is in this node is meant to run past its edge.
#[derive(Component)]
pub struct Scrolls;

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
    pub fn take_up(&mut self, assets: LookAndFeel, settings: &Settings) {
        self.files = assets;
        self.suit(settings);
    }

    pub fn suit(&mut self, settings: &Settings) {
        let LookAndFeel { theme, keys, .. } = &self.files;
        self.theme = if settings.colour_blind {
            theme.for_colour_blindness()
        } else {
            theme.clone()
        };
        self.keymap = keys.keymap(settings.vi_keys, &settings.keys);
    }

    /// Without the vi keys, which are not to be stored as the player's own.
    pub fn own_keymap(&self, settings: &Settings) -> Keymap {
        self.files.keys.keymap(false, &settings.keys)
    }

    pub fn sound(&self, name: &str) -> Option<&Clip> {
        self.files.sounds.get(name)
    }

    pub fn guide(&self) -> &Guide {
        &self.files.guide
    }

    /// A piece of help, with its keys and numbers filled in.
    pub fn word(&self, text: &str) -> String {
        self.files.figures.word(text, &self.keymap)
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
