//! Where `data/` and `assets/` are: the game's own folder, the built-in copy, and mods.

use bevy::app::App;
use itertools::Itertools;
use std::{
    env,
    path::{Path, PathBuf},
};

use super::{
    disk::{content_folders, holds_content, top_of},
    mods::folder::is_mod,
};

const SOURCE_TREE: &str = env!("CARGO_MANIFEST_DIR");

/// Where `data/` and `assets/` are read from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The game's own folder. Whatever it lacks comes from the copy built into the binary.
    pub(super) root: Option<PathBuf>,
    /// A folder of mods, which come before those named one by one.
    pub(super) shelf: Option<PathBuf>,
    mods: Vec<PathBuf>,
    pub(super) extensions: Vec<Extension>,
    /// The name of a folder in `assets/languages/`.
    pub(crate) language: Option<String>,
}

/// Another crate's plugin. It travels with the content, since the game makes many apps: one for
/// each of the bot's games, for example.
#[derive(Clone, Copy, Debug)]
pub struct Extension {
    pub name: &'static str,
    pub plugin: fn(&mut App),
}

impl Sources {
    /// Only the files built into the binary.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The editable files: in `SOURCEBOUND_ROOT`, beside the executable, or in the source tree for
    /// as long as the executable lies where Cargo built it. An installed copy must not follow a
    /// tree that goes on changing.
    pub fn installed() -> Self {
        let beside = env::current_exe()
            .ok()
            .and_then(|path| Some(path.parent()?.to_owned()));
        let build_folder = Path::new(env!("OUT_DIR")).ancestors().nth(3);
        let is_where_built = build_folder
            .and_then(|it| it.canonicalize().ok())
            .is_some_and(|it| beside.as_ref().and_then(|it| it.canonicalize().ok()) == Some(it));
        let is_run_by_cargo = env::var_os("CARGO_MANIFEST_DIR").is_some_and(|it| it == SOURCE_TREE);
        let source_tree = (is_where_built || is_run_by_cargo).then(|| SOURCE_TREE.into());
        let root = env::var_os("SOURCEBOUND_ROOT")
            .map(PathBuf::from)
            .or_else(|| {
                [beside, source_tree]
                    .into_iter()
                    .flatten()
                    .find(|folder| holds_content(folder))
            });
        Self {
            root,
            ..Self::default()
        }
    }

    /// The files in this folder, each in place of the built-in one.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            root: Some(folder.into()),
            ..Self::default()
        }
    }

    /// Lays a folder or a zip with its own `data/` or `assets/` over everything named so far.
    #[must_use]
    pub fn with_mod(mut self, folder: impl Into<PathBuf>) -> Self {
        self.mods.push(folder.into());
        self
    }

    /// Has [`GamePlugins`](crate::prelude::GamePlugins) add this plugin after its own, to every game
    /// with these files. The name counts as part of the rules that a replay was made under.
    #[must_use]
    pub fn with_plugin(mut self, name: &'static str, plugin: fn(&mut App)) -> Self {
        self.extensions.push(Extension { name, plugin });
        self
    }

    /// Has every text in the language of this folder of `assets/languages/`, as far as it has been translated.
    #[must_use]
    pub fn in_language(self, id: Option<String>) -> Self {
        Self {
            language: id,
            ..self
        }
    }

    /// Takes whatever mods are in this folder each time that it loads.
    #[doc(hidden)]
    pub fn with_shelf(self, folder: PathBuf) -> Self {
        Self {
            shelf: Some(folder),
            ..self
        }
    }

    pub(crate) fn without_shelf(&self) -> Self {
        Self {
            shelf: None,
            ..self.clone()
        }
    }

    /// Lowest first. One that is both on the shelf and named counts where it is named.
    pub(super) fn mods(&self) -> Vec<PathBuf> {
        let named: Vec<_> = self.mods.iter().flat_map(|it| it.canonicalize()).collect();
        let mut mods = self.shelved();
        mods.retain(|it| is_mod(it) && it.canonicalize().is_ok_and(|it| !named.contains(&it)));
        mods.extend_from_slice(&self.mods);
        mods
    }

    /// Whether each folder that was named is there just now.
    pub(super) fn has_every_folder(&self) -> bool {
        self.root
            .iter()
            .chain(&self.shelf)
            .chain(&self.mods)
            .all(|it| it.exists())
    }

    /// Each folder in which a change could matter, and whether one in a folder below it could too.
    pub(crate) fn folders(&self) -> Vec<(PathBuf, bool)> {
        let shelved = self.shelved();
        let mods = || shelved.iter().chain(&self.mods);
        let layers = Vec::from_iter(self.root.iter().cloned().chain(mods().map(|it| top_of(it))));
        // A zip is watched through the folder that it is in.
        let around_zips = mods()
            .filter(|it| it.is_file())
            .filter_map(|it| Some(it.canonicalize().ok()?.parent()?.to_owned()));
        let tops = layers
            .iter()
            .chain(mods())
            .chain(&self.shelf)
            .cloned()
            .chain(around_zips)
            .filter(|it| it.is_dir());
        let deep = layers.iter().flat_map(|it| content_folders(it));
        tops.unique()
            .map(|it| (it, false))
            .chain(deep.map(|it| (it, true)))
            .collect()
    }
}
