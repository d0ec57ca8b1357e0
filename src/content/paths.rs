//! Where each file is within `data/` and `assets/`.

use super::TABLES;

pub const THEME: &str = "assets/theme.ron";
pub const KEYS: &str = "assets/keys.ron";
pub const GUIDE: &str = "assets/guide.ron";
pub const TITLE: &str = "assets/title.ron";

pub const RULES: &str = "data/rules.ron";
pub const CAMPAIGN: &str = "data/campaign.ron";
pub const BOOKS: &str = "data/books.ron";
pub const TOWN: &str = "data/town.ron";
pub const GHOSTS: &str = "data/ghosts.ron";
pub const MESSAGES: &str = super::Messages::FILE;

pub fn data_paths() -> impl Iterator<Item = &'static str> {
    TABLES
        .iter()
        .map(|&(_, path)| path)
        .chain([RULES, CAMPAIGN, BOOKS, TOWN, GHOSTS, MESSAGES])
}

/// A kind of file that is known by its path within one folder, without the extension.
#[derive(Clone, Copy)]
pub struct Media {
    pub(super) folder: &'static str,
    /// Where one folder has a name twice, the earlier of these counts.
    pub(super) extensions: &'static [&'static str],
}

pub const SPRITES: Media = Media {
    folder: "assets/sprites/",
    extensions: &[".png"],
};
pub const SOUNDS: Media = Media {
    folder: "assets/sounds/",
    extensions: &[".wav", ".ogg"],
};

pub const MUSIC: Media = Media {
    folder: "assets/music/",
    extensions: &[".wav", ".ogg"],
};
pub const FONTS: Media = Media {
    folder: "assets/fonts/",
    extensions: &[".ttf", ".otf", ".ttc"],
};
pub const LESSONS: Media = Media {
    folder: "assets/tutorial/",
    extensions: &[".ron"],
};

impl Media {
    pub(super) fn paths(self, name: &str) -> impl Iterator<Item = String> {
        self.extensions
            .iter()
            .map(move |it| format!("{}{name}{it}", self.folder))
    }

    pub(super) fn name(self, path: &str) -> Option<&str> {
        let file = path.strip_prefix(self.folder)?;
        self.extensions.iter().find_map(|it| file.strip_suffix(it))
    }
}
