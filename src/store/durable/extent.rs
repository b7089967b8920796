//! Stretches of rows, known by length and checksum, so that a torn or altered file is noticed.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::store::files::disk;

const CHUNK_BYTES: u64 = 1 << 18;

/// The length and checksum of some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::store) struct Extent {
    pub bytes: u64,
    pub crc32: u32,
}

impl Extent {
    pub fn of(bytes: &[u8]) -> Self {
        Self {
            bytes: bytes.len() as u64,
            crc32: crc32fast::hash(bytes),
        }
    }

    /// The extent of these bytes followed by those of `next`.
    pub fn then(self, next: Self) -> Self {
        let hasher = |of: Self| crc32fast::Hasher::new_with_initial_len(of.crc32, of.bytes);
        let mut both = hasher(self);
        both.combine(&hasher(next));
        Self {
            bytes: self.bytes + next.bytes,
            crc32: both.finalize(),
        }
    }
}

/// Why stored rows could not be read or passed on.
#[derive(Debug)]
pub(in crate::store) enum RowsFault {
    /// The file ends early, as after a torn write.
    CutShort(Error),
    /// It is missing, unreadable or altered.
    Spoilt(Error),
    /// The place that the rows were going to failed.
    Sink(Error),
}

impl From<RowsFault> for Error {
    fn from(fault: RowsFault) -> Self {
        let (RowsFault::CutShort(error) | RowsFault::Spoilt(error) | RowsFault::Sink(error)) =
            fault;
        error
    }
}

/// Reads a file from its start, one expected extent after another.
pub(in crate::store) struct ExtentReader {
    file: File,
    path: PathBuf,
}

impl ExtentReader {
    pub fn open(path: &Path) -> Result<Self, RowsFault> {
        let file = disk::open_plain(path).map_err(disk::failed("read", path));
        Ok(Self {
            file: file.map_err(RowsFault::Spoilt)?,
            path: path.to_owned(),
        })
    }

    /// Passes over `bytes` without checking them.
    pub fn skip(&mut self, bytes: u64) -> Result<(), RowsFault> {
        let mut skip = || io::Seek::seek_relative(&mut self.file, bytes.try_into().ok()?).ok();
        skip().ok_or_else(|| self.cut_short())
    }

    /// Checks the next bytes against `expected`.
    pub fn check(&mut self, expected: Extent) -> Result<(), RowsFault> {
        self.copy(expected, &mut |_| Ok(()))
    }

    /// Hands the next bytes to `sink`, a chunk at a time, and checks them against `expected`.
    pub fn copy(
        &mut self,
        expected: Extent,
        sink: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<(), RowsFault> {
        let mut buffer = vec![0; expected.bytes.min(CHUNK_BYTES) as usize];
        let mut seen = Extent::default();
        while seen.bytes < expected.bytes {
            let chunk = &mut buffer[..(expected.bytes - seen.bytes).min(CHUNK_BYTES) as usize];
            let read = self.file.read_exact(chunk);
            read.map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => self.cut_short(),
                _ => RowsFault::Spoilt(Error::file("read", &self.path, error)),
            })?;
            seen = seen.then(Extent::of(chunk));
            sink(chunk).map_err(RowsFault::Sink)?;
        }
        if seen != expected {
            let message = format!("{} has changed since it was written", self.path.display());
            return Err(RowsFault::Spoilt(Error::new(message)));
        }
        Ok(())
    }

    fn cut_short(&self) -> RowsFault {
        RowsFault::CutShort(Error::new(format!("{} is cut short", self.path.display())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extent_is_the_same_however_its_bytes_are_cut() {
        // The standard check value of CRC-32.
        let whole = Extent {
            bytes: 9,
            crc32: 0xcbf4_3926,
        };
        for cut in 0..=9 {
            let (head, tail) = b"123456789".split_at(cut);
            assert_eq!(Extent::of(head).then(Extent::of(tail)), whole);
        }
    }
}
