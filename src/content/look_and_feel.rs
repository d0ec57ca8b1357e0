//! Loading `assets/`: sprites, sounds, the theme, the keys and the help. Only the window and `check` need them.

use std::{collections::BTreeMap, io::Cursor};

use image::{ImageFormat, ImageReader, RgbaImage};

use super::{
    Clip, Fault, Faults, Figures, Guide, Id, KeysFile, Language, Sources, SpriteFile, TextFile,
    Theme, Track, Typeface,
    blob::{Blob, text_of},
    files::Files,
    language::translation::languages,
    layers::Layered,
    paths::{FONTS, GUIDE, KEYS, LESSONS, MUSIC, Media, SOUNDS, SPRITES, THEME, TITLE},
};
use crate::notation::Node;

/// The width and height of the game's own sprites, in pixels.
pub const SPRITE_SIDE: u32 = 16;
/// A finer sprite fills the same cell.
const SPRITE_SIDES: [u32; 3] = [SPRITE_SIDE, 2 * SPRITE_SIDE, 4 * SPRITE_SIDE];

/// Everything under `assets/`.
#[derive(Debug)]
pub struct LookAndFeel {
    pub sprites: BTreeMap<Id<SpriteFile>, RgbaImage>,
    pub sounds: BTreeMap<String, Clip>,
    /// By the id of a boss or a region, or `title` or `town`.
    pub music: BTreeMap<String, Track>,
    /// `regular` and `bold`, if a mod has them.
    pub fonts: BTreeMap<String, Typeface>,
    pub theme: Theme,
    pub keys: KeysFile,
    pub guide: Guide,
    pub figures: Figures,
    pub language: Language,
    /// The name of each language besides English, by its id.
    pub languages: BTreeMap<String, String>,
    /// The scenarios of the tutorial, in order of name.
    pub lessons: Vec<TextFile>,
    /// The scenario shown behind the title screen.
    pub title_scene: TextFile,
}

impl LookAndFeel {
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let files = Files::survey(sources, &mut faults);
        let sprites = all(&files, SPRITES, sprite, &mut faults).into_iter();
        let sprites = sprites
            .map(|(name, image)| (Id::new(&name), image))
            .collect();
        let sounds = all(
            &files,
            SOUNDS,
            |(file, bytes)| Clip::decode(&file, &bytes),
            &mut faults,
        );
        let music = all(
            &files,
            MUSIC,
            |(file, bytes)| Track::checked(&file, &bytes),
            &mut faults,
        );
        let fonts = all(
            &files,
            FONTS,
            |(file, bytes)| Typeface::checked(&file, &bytes),
            &mut faults,
        );
        let theme = Layered::load(&files, THEME, &mut faults)
            .and_then(|it| it.read(THEME, &|_| Ok(()), &mut faults));
        let keys = keys(&files, &mut faults);
        // Its faults are reported on loading the content.
        let language = Language::load(&files, sources.language.as_deref(), &mut Faults::default());
        let languages = languages(&files, &mut faults);
        let guide = Layered::load(&files, GUIDE, &mut faults).and_then(|mut it| {
            language.translate(GUIDE, &mut it.tree);
            it.read(GUIDE, &|_| Ok(()), &mut faults)
        });
        let (figures, lessons) = (
            Figures::load(&files, &language),
            Vec::from_iter(all(&files, LESSONS, text_of, &mut faults).into_values()),
        );
        let guides: Vec<_> = files
            .modded(GUIDE)
            .chain([files.own(GUIDE)])
            .flatten()
            .flat_map(text_of)
            .collect();
        guides
            .iter()
            .chain(&lessons)
            .for_each(|file| figures.check(file, &mut faults));
        let title_scene = faults.keep(files.topmost(TITLE).and_then(text_of));
        let whole = || {
            Some(Self {
                sprites,
                sounds,
                music,
                fonts,
                theme: theme?.value,
                keys: keys?,
                guide: guide?.value,
                figures,
                language,
                languages,
                lessons,
                title_scene: title_scene?,
            })
        };
        faults.or_some(whole())
    }
}

fn all<T>(
    files: &Files,
    media: Media,
    decode: fn(Blob) -> Result<T, Fault>,
    faults: &mut Faults,
) -> BTreeMap<String, T> {
    let load = |name: String| {
        let decoded = faults.keep(files.named(media, &name).and_then(decode))?;
        Some((name, decoded))
    };
    files.names(media).into_iter().filter_map(load).collect()
}

fn sprite((file, bytes): Blob) -> Result<RgbaImage, Fault> {
    let reader = || ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Png);
    let unreadable = |error| Fault::new(&file, format!("not a readable PNG: {error}"));
    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    if width != height || !SPRITE_SIDES.contains(&width) {
        let cause =
            format!("{width} × {height} pixels, but a sprite is 16 × 16, 32 × 32 or 64 × 64");
        return Err(Fault::new(file, cause));
    }
    Ok(reader().decode().map_err(unreadable)?.into_rgba8())
}

fn keys(files: &Files, faults: &mut Faults) -> Option<KeysFile> {
    let layered = Layered::load(files, KEYS, faults)?;
    let file: KeysFile = layered.read(KEYS, &|_| Ok(()), faults)?.value;
    for (section, orders, cause) in file.flaws() {
        let mut entries = layered.tree.get(section).into_iter().flat_map(|section| {
            orders
                .iter()
                .filter_map(|order| section.pair(&format!("{order:?}")))
                .map(|(key, _)| key)
        });
        // Of two that clash, the one to mend is in the topmost layer.
        let is_topmost = |key: &&Node| key.place.shares_file_with(&layered.tree.place);
        let blamed = entries.clone().find(is_topmost).or_else(|| entries.next());
        faults.push(blamed.unwrap_or(&layered.tree).place.fault(cause));
    }
    Some(file)
}
