//! All of fogbench's command line, with one more bot.

mod neighbour;

fn main() -> std::process::ExitCode {
    fogbench::App::new().with(neighbour::strategy()).run()
}
