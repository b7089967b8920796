//! LAP.
