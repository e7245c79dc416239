//! A host's transcript: lines of JSON, of which the last may be half written.

use crate::base::{Result, dir};
use serde_json::Value;
use std::{
    io::{Read, Seek, SeekFrom},
    path::Path,
};

/// What a hook asks about has only just happened.
const BYTES_READ: u64 = 16 << 20;

/// The late rows that hold `needle`, the newest first. None if there is no transcript yet.
pub fn rows_with(path: &Path, needle: &str) -> Result<Vec<Value>> {
    let mut file = match fs_err::File::open(path) {
        Err(error) if dir::absent(&error) => return Ok(Vec::new()),
        file => file?,
    };
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES_READ)))?;
    let mut bytes = Vec::new();
    file.take(BYTES_READ).read_to_end(&mut bytes)?;
    let finder = memchr::memmem::Finder::new(needle);
    let lines = bytes.rsplit(|byte| *byte == b'\n').filter(|line| finder.find(line).is_some());
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}
