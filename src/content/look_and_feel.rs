//! Loading `assets/`: sprites, the theme and the keys. Only the window and `check` need them.

use std::{collections::BTreeMap, io::Cursor};

use image::{ImageFormat, ImageReader, RgbaImage};

use super::{Fault, Faults, Id, Keymap, Sources, Sprite, TextFile, Theme};

/// The width and height of every sprite, in pixels.
pub const SPRITE_SIDE: u32 = 16;

/// Everything under `assets/`.
#[derive(Debug)]
pub struct LookAndFeel {
    pub sprites: BTreeMap<Id<Sprite>, RgbaImage>,
    pub theme: Theme,
    pub keymap: Keymap,
    /// The scenario shown behind the title screen.
    pub title_scene: TextFile,
}

impl LookAndFeel {
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let mut sprites = BTreeMap::new();
        for name in sources.sprite_names() {
            if let Some(layer) = sources.layers(&format!("assets/sprites/{name}.png")).pop() {
                let sprite = faults.keep(layer.and_then(|(file, bytes)| decode(&file, &bytes)));
                sprites.extend(sprite.map(|sprite| (Id::new(&name), sprite)));
            }
        }
        let theme = faults.keep(topmost(sources, "assets/theme.ron").and_then(|file| file.ron()));
        let keymap = faults.keep(topmost(sources, "assets/keys.ron").and_then(|file| file.ron()));
        match (
            theme,
            keymap,
            faults.keep(topmost(sources, "assets/title.ron")),
        ) {
            (Some(theme), Some(keymap), Some(title_scene)) => faults.or(Self {
                sprites,
                theme,
                keymap,
                title_scene,
            }),
            _ => Err(faults),
        }
    }
}

fn topmost(sources: &Sources, path: &str) -> Result<TextFile, Fault> {
    sources
        .texts(path)
        .pop()
        .unwrap_or_else(|| Err(Fault::new(path, "missing")))
}

fn decode(file: &str, bytes: &[u8]) -> Result<RgbaImage, Fault> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unreadable = |error| Fault::new(file, format!("not a readable PNG: {error}"));
    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    if (width, height) != (SPRITE_SIDE, SPRITE_SIDE) {
        let cause =
            format!("{width} × {height} pixels, but a sprite is {SPRITE_SIDE} × {SPRITE_SIDE}");
        return Err(Fault::new(file, cause));
    }
    Ok(reader().decode().map_err(unreadable)?.into_rgba8())
}
