//! Entries as they are handed in.
