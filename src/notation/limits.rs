//! How large a file and its parts may be. `docs/modding-reference.md` states each of these.

pub const MAX_FILE_BYTES: u64 = 4 << 20;
/// Brackets within brackets.
pub const MAX_NESTING: usize = 32;
pub const MAX_LIST: usize = 256;
pub const MAX_TEXT_CHARS: usize = 2_000;
/// Past this many, looking for more would only keep their author waiting.
pub const MAX_FAULTS: usize = 200;
