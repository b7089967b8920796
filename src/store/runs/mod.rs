//! A run folder: its plan, its files, and reading them back.

pub(crate) mod difference;
pub(crate) mod earlier;
pub(crate) mod folder;
pub(crate) mod layout;
pub(crate) mod logs;
pub(crate) mod lookup;
pub(crate) mod plan;
pub(crate) mod shown;
