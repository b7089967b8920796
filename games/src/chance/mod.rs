//! Random numbers, and draws from them.

pub mod head_start;
pub mod lottery;
pub mod margin;
#[doc(hidden)]
pub mod seeds;
pub mod stream;
