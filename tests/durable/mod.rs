//! Long runs lose nothing: resume, shards, merge and the stored formats, through the real binary.

mod fixtures;
mod resume;
mod shards;

#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod outside_bots;
#[cfg(unix)]
mod reuse;

use std::fs;

use crate::common::{Scratch, copy_over, snapshot};

/// Two games, so that rows must be kept in order; a label that needs quoting; and a hider whose
/// name as typed is not its canonical spec.
const FIELD: &str = "--game classic:size=4x4,fleet=3+2 --game torpedo --seed 6 --threads 2 \
                     --bot random --bot 'a,\"b\"=parity:hider=EDGES' --bot '<b>=random:blunder=0.5'";

/// Asserts that two run folders are finished and hold the same results.
#[track_caller]
fn assert_same(scratch: &Scratch, expected: &str, actual: &str) {
    let [ours, theirs] = [expected, actual].map(|folder| scratch.repeatable_files(folder));
    assert!(ours.contains_key("tallies.json"));
    assert!(ours.keys().eq(theirs.keys()), "{:?}", theirs.keys());
    for (name, text) in &ours {
        assert!(*text == theirs[name], "{actual}/{name} differs");
    }
    assert!(!scratch.path(actual).join("unfinished").exists());
}

/// Replaces the first `old` in a file.
#[track_caller]
fn edit(scratch: &Scratch, file: &str, old: &str, new: &str) {
    let text = scratch.read(file);
    assert!(text.contains(old), "{file} has no {old}");
    scratch.write(file, text.replacen(old, new, 1));
}

fn cut_in_half(scratch: &Scratch, file: &str) {
    let bytes = fs::read(scratch.path(file)).unwrap();
    scratch.write(file, &bytes[..bytes.len() / 2]);
}
