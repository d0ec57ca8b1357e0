//! The theme, fonts, keys and sprites in use, from which every part of the interface is made.

mod fonts;
mod gauge;
mod layout;
mod parts;
mod text;

pub use self::{gauge::*, layout::*, parts::*, text::*};

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Atlas, Settings};
use crate::content::{
    Clip, Guide, Id, Keymap, Language, Look, LookAndFeel, Rgb, SpriteFile, Theme, Tone, Track,
};

pub(super) fn install(app: &mut App, assets: LookAndFeel) {
    let mut kit = Kit {
        atlas: Atlas::default(),
        theme: assets.theme.clone(),
        keymap: assets.keys.keymap(false, &Vec::new(), &assets.language),
        files: assets,
    };
    kit.suit(app.world().resource());
    app.insert_resource(kit).add_plugins(fonts::plugin);
}

#[derive(Resource)]
pub struct Kit {
    pub theme: Theme,
    pub keymap: Keymap,
    pub atlas: Atlas,
    /// As they are on disk, before the options have their say.
    files: LookAndFeel,
}

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

impl Kit {
    pub fn pack_sprites(
        &mut self,
        looks: Vec<Look>,
        large: &BTreeSet<Id<SpriteFile>>,
        images: &mut Assets<Image>,
    ) {
        self.atlas = Atlas::pack(&self.files.sprites, looks, large, images);
    }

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
        self.keymap = keys.keymap(settings.vi_keys, &settings.keys, &self.files.language);
    }

    /// Without the vi keys, which are not to be stored as the player's own.
    pub fn own_keymap(&self, settings: &Settings) -> Keymap {
        self.files
            .keys
            .keymap(false, &settings.keys, self.language())
    }

    pub fn sound(&self, name: &str) -> Option<&Clip> {
        self.files.sounds.get(name)
    }

    pub fn music(&self, name: &str) -> Option<&Track> {
        self.files.music.get(name)
    }

    pub fn language(&self) -> &Language {
        &self.files.language
    }

    /// The id and name of each language besides English.
    pub fn languages(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.languages.iter()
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
}
