//! The shipped strategies, one file each. They use only what a user's bot can use.

/// Declares each named file as a module and lists its `strategy()`, so a new bot takes one line.
macro_rules! strategies {
    ($game:ty: $($file:ident,)*) => {
        $(mod $file;)*

        pub fn strategies() -> Vec<fogbench::Strategy<$game>> {
            vec![$($file::strategy()),*]
        }
    };
}

pub mod battleship;
pub mod lap;
