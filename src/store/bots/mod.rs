//! Bots as they are entered, handed in and recognised again.

pub(super) mod archive;
pub(crate) mod bot_files;
pub(crate) mod entrant;
pub(crate) mod fingerprint;
pub(crate) mod secrets;
pub(crate) mod starters;
pub(crate) mod submission;
