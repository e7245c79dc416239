//! Short digests. They notice accidents; they are not signatures.

use serde::{Deserialize, Serialize};
use std::{fmt, ops::BitXorAssign, str::FromStr};

/// The first six bytes of a BLAKE3 hash. Approval lines store these, so the choice is fixed.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(u64);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let hash = blake3::hash(bytes.as_ref());
        Self(hash.as_bytes()[..6].iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
    }
}

/// Adds a member to the digest of a set, or takes it out again.
impl BitXorAssign for Digest {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

impl FromStr for Digest {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// Bytes from the system that no one can guess.
pub fn random<const N: usize>() -> super::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| super::Error::failed(error.to_string()))?;
    Ok(bytes)
}
