//! Ratings, `compare` and `gate`, through the real binary.

mod compare;
mod gate;
mod ratings;

/// An outside bot that is this binary's own `bot`.
fn served(bot: &str) -> String {
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_fogbench")).unwrap();
    format!("exec:{program} serve {bot}")
}

/// An outside bot that greets, and then exits in its first hunt.
#[cfg(unix)]
fn quitter(scratch: &crate::common::Scratch) -> &'static str {
    scratch.write(
        "quitter.sh",
        "read hello\necho '{\"name\":\"quitter\"}'\nread move\n",
    );
    "exec:sh quitter.sh"
}
