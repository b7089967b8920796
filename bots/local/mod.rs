//! Your own bots, of any game. They are compiled with `main.rs`, so an edit spares the library.

macro_rules! local_bots {
    ($($file:ident,)*) => {
        $(mod $file;)*

        pub fn app() -> fogbench::App {
            fogbench::App::new()$(.with($file::strategy()))*
        }
    };
}

// One line for each file in this folder.
local_bots! {
    // neighbour,
}
