//! What is meant for the game and has no effect: files that it does not read, and changes that are undone.

use std::path::PathBuf;

use super::{
    Fault, Faults, Sound, Sources,
    blob::built_in_paths,
    disk::{NOT_A_MOD, contents, name_of, top_of},
    files::Files,
    language::translation::LANGUAGES,
    mods::{clashes, folder::is_mod, manifest},
    paths::{FONTS, LESSONS, SOUNDS, SPRITES},
    typeface,
};
use crate::notation::fault::{closest, suggestion};

const MISPLACED_MANIFEST: &str = "it belongs in the same folder as data/ and assets/";

impl Sources {
    /// A stray file may be someone's copy, and a clash may not matter, so neither is an error.
    pub(crate) fn warnings(&self) -> Vec<Fault> {
        let known: Vec<_> = built_in_paths()
            .filter(|path| path.ends_with(".ron") && LANGUAGES.name(path).is_none())
            .collect();
        let sounds: Vec<_> = Sound::all().map(Sound::file).collect();
        let stray = |(path, file): (&String, &PathBuf)| {
            let stem = closest(stem_of(path), known.iter().map(|it| stem_of(it)));
            let meant = known
                .iter()
                .map(|it| &**it)
                .find(|it| Some(stem_of(it)) == stem);
            let is_other = |endings: &[&str]| endings.iter().any(|it| path.ends_with(it));
            let cause = match meant {
                Some(meant) if meant == path => return None,
                _ if path.ends_with(&format!("/{}", manifest::FILE)) => MISPLACED_MANIFEST.into(),
                _ if LESSONS.name(path).or(LANGUAGES.name(path)).is_some()
                    || path == manifest::FILE =>
                {
                    return None;
                }
                _ if FONTS
                    .name(path)
                    .is_some_and(|it| !typeface::NAMES.contains(&it)) =>
                {
                    "a font is called regular or bold".into()
                }
                Some(meant) if is_other(&[".ron", ".txt"]) => format!("did you mean {meant:?}?"),
                _ if is_other(&[".ron"]) => "the game has no file of this name".into(),
                _ if is_other(&[".jpg", ".jpeg", ".gif", ".bmp", ".webp"]) => {
                    "a sprite is a PNG".into()
                }
                _ if let Some(name) = SOUNDS.name(path).filter(|it| {
                    !it.starts_with("ambience/") && !sounds.iter().any(|known| known == it)
                }) =>
                {
                    format!(
                        "the game plays no sound of this name{}",
                        suggestion(name, sounds.iter().map(String::as_str))
                    )
                }
                _ if is_other(&[".mp3", ".opus", ".flac"]) => {
                    "a sound is a WAV or Ogg Vorbis file".into()
                }
                _ if is_other(&[".ogg"]) && file.with_extension("wav").exists() => {
                    "the WAV file of the same name is played".into()
                }
                _ if is_other(SPRITES.extensions) && SPRITES.name(path).is_none() => {
                    format!("sprites go in {}", SPRITES.folder)
                }
                _ => return None,
            };
            Some(Fault::new(file.display(), format!("not read; {cause}")))
        };
        let mut shelved = self.shelved();
        shelved.retain(|it| !is_mod(it));
        let files = Files::survey(self, &mut Faults::default());
        let mut loose: Vec<_> = self.mods().iter().flat_map(|it| contents(it)).collect();
        loose.retain(|it| {
            known
                .iter()
                .any(|path| path.ends_with(&format!("/{}", name_of(it).to_lowercase())))
        });
        let mut wrapped = self.mods();
        wrapped.retain(|it| top_of(it) != *it);
        let outer_manifests = wrapped
            .iter()
            .map(|it| it.join(manifest::FILE))
            .filter(|it| it.exists());
        (files.on_disk().filter_map(stray))
            .chain(
                outer_manifests
                    .map(|it| Fault::new(it.display(), format!("not read; {MISPLACED_MANIFEST}"))),
            )
            .chain(
                self.unpacked_zips()
                    .map(|it| Fault::new(it.display(), "not read; the folder of the same name is")),
            )
            .chain(
                loose.iter().map(|it| {
                    Fault::new(it.display(), "not read; it belongs inside data/ or assets/")
                }),
            )
            .chain(shelved.iter().map(|it| Fault::new(it.display(), NOT_A_MOD)))
            .chain(clashes::between(&files.mods))
            .chain(self.unused_translations(&files))
            .collect()
    }
}

fn stem_of(path: &str) -> &str {
    path.rsplit('/')
        .next()
        .and_then(|name| name.split('.').next())
        .unwrap_or_default()
}
