//! `fogbench serve`

use std::io;

use fogbench_games::Result;

use super::exit::Exit;
use super::terminal;
use crate::engine::registry::Registry;
use crate::engine::serve::serve;

/// Run a built-in bot as an outside bot, on stdin and stdout
///
/// It plays whatever game `hello` names, exactly as it would inside fogbench, and takes the
/// `params` there as options. The protocol is in docs/reference/outside-bots.md.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench serve density:hider=edges")]
pub(super) struct Args {
    /// The bot, as NAME[:key=value,...]
    #[arg(value_name = "NAME")]
    bot: String,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    let served = serve(&args.bot, registry, io::stdin().lock(), io::stdout().lock())?;
    terminal::written(served).map(|_| Exit::Done)
}
