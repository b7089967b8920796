//! What a user gets with no flag: a right result, and nothing leaked or lost.

mod entries;

mod files;

mod studies;
