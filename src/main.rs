//! The `fogbench` command: `App::new().run()`, with any bots of your own.

#[path = "../bots/local/mod.rs"]
mod local;

fn main() -> std::process::ExitCode {
    local::app().run()
}
