//! The `fogbench` command.

fn main() -> std::process::ExitCode {
    fogbench::App::new().run()
}
