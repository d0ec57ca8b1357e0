//! How large a file and its parts may be. `docs/modding.md` states each of these.

pub const MAX_FILE_BYTES: u64 = 4 << 20;
/// Files under one mod, or under the game's own folder.
pub const MAX_FILES: usize = 10_000;
pub const MAX_FOLDER_DEPTH: usize = 8;
/// Brackets within brackets.
pub const MAX_NESTING: usize = 32;
/// Definitions of one kind.
pub const MAX_ENTRIES: usize = 10_000;
pub const MAX_LIST: usize = 256;
/// In one list. Each may search the whole floor for each creature that it reaches.
pub const MAX_EFFECTS: usize = 12;
pub const MAX_TEXT_CHARS: usize = 2_000;
/// Past this many, looking for more would only keep their author waiting.
pub const MAX_FAULTS: usize = 200;

/// A small Ogg file can hold hours, all of which would be kept in memory.
pub const MAX_SOUND_SECONDS: u32 = 600;
