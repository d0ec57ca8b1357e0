//! How much content there may be. `docs/modding-reference.md` states each of these.

use super::paths::{FONTS, MUSIC};
use crate::notation::limits::MAX_FILE_BYTES;

/// Files under one mod, or under the game's own folder.
pub const MAX_FILES: usize = 10_000;
pub const MAX_FOLDER_DEPTH: usize = 8;
/// All that a zip unpacks to.
pub const MAX_ZIPPED_BYTES: u64 = 512 << 20;
/// Definitions of one kind.
pub const MAX_ENTRIES: usize = 10_000;
/// In one list. Each may search the whole floor for each creature that it reaches.
pub const MAX_EFFECTS: usize = 12;

/// A small Ogg file can hold hours, all of which would be kept in memory.
pub const MAX_SOUND_SECONDS: u32 = 600;

/// How many times over triggers can set each other off.
pub const MAX_CHAIN: usize = 12;
/// How many triggers can go off together.
pub const MAX_TRIGGERS_AT_ONCE: usize = 500;
/// How many times in a row a terrain can turn into another by itself.
pub const MAX_DECAYS: usize = 12;

/// By a file's path within its mod. Minutes of music, or a font of thousands of characters, need more room.
pub fn largest_file(path: &str) -> u64 {
    match [MUSIC, FONTS].iter().any(|it| it.name(path).is_some()) {
        true => 64 << 20,
        false => MAX_FILE_BYTES,
    }
}
