//! A short stand-in for some bytes, to tell later whether they have changed.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Another compiler may give other values, which only makes things look changed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(value: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// For long texts. It is not generic, so it is built here, where code is optimised.
    #[inline(never)]
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::of(bytes)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
