//! The list of LAP strategies.
