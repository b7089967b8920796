//! `fogbench web`

use fogbench_games::Result;

use super::exit::Exit;
use super::terminal;
use crate::engine::web_server::WebServer;

/// Play, get advice and review a game in the browser
///
/// It serves the page to this machine alone, until Ctrl-C. The browser keeps your games for each
/// port apart.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  fogbench web\n  fogbench web --port 9000 --no-open")]
pub(super) struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let server = WebServer::bind(args.port)?;
    let address = server.address();
    terminal::print(format_args!("The page is at {address}\nCtrl-C stops it."))?;
    if !args.no_open && open::that_detached(&address).is_err() {
        terminal::tell("warning: no browser could be started; open that address in one");
    }
    server.serve();
    Ok(Exit::Done)
}
