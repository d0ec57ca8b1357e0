//! A hash for fingerprints that are stored.

/// FNV-1a. Unlike the standard library's hasher, it is the same on every platform and release.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    digest_on(0xcbf2_9ce4_8422_2325, bytes)
}

/// The [`digest`] of some earlier bytes and then these.
pub fn digest_on(so_far: u64, bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(so_far, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
