//! `exploit`, `analyse` and the hider `listed`.

mod analyse;
mod exploit;
mod listed;
mod minimax;
mod prior;

/// A shipped seeker as another program.
fn served(seeker: &str) -> String {
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_fogbench")).unwrap();
    format!("served=exec:{program} serve {seeker}")
}
