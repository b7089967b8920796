//! Results in words and tables.

pub(super) mod compare;
pub(super) mod gate;
pub(super) mod study;

/// The last words of a command that is interrupted before it has stored anything.
pub(super) const NOTHING_WRITTEN: &str = "Interrupted before any result was written";

/// The last words of an interrupted command, which `command` would go on with.
pub(super) fn to_go_on(command: &str) -> String {
    format!("Interrupted. To go on: {command}")
}
