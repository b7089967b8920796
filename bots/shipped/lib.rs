//! The strategies that [fogbench](https://docs.rs/fogbench) ships, one file each. Depend on
//! `fogbench`, which has them all.
//!
//! Here the name `fogbench` stands for the games crate, so a bot's file also compiles as a user's.

/// Declares each named file as a module and lists its `strategy()`, so a new bot takes one line.
macro_rules! strategies {
    ($game:ty: $($file:ident,)*) => {
        $(mod $file;)*

        fn strategies() -> Vec<fogbench::Strategy<$game>> {
            vec![$($file::strategy()),*]
        }
    };
}

pub mod battleship;
pub mod lap;

/// The seeker that the gate measures hiders against. Every stored baseline rests on how it plays,
/// so a better one needs a new name. Another crate's game may declare its own under this one.
pub const FROZEN: &str = "frozen";
/// The same for watchers, where [`FROZEN`] is too weak to put one under pressure.
pub const FROZEN_RIVAL: &str = "frozen-rival";
