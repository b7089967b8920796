//! Reading and writing files safely, whatever they hold.

pub(crate) mod disk;
pub(crate) mod seal;
pub(crate) mod shell;
pub(crate) mod text_file;
