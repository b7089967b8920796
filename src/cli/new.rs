//! `fogbench new`

use std::path::PathBuf;

use fogbench_games::{Error, Result, bail};

use super::exit::Exit;
use super::terminal;
use crate::store::Entrant;
use crate::store::bots::starters::{self, StarterBot};
use crate::store::files::disk::{self, write_whole};
use crate::store::files::shell::quoted;

/// Write a starter bot that plays both games, to make your own
///
/// One file is the strategy, and one a helper that speaks the protocol. It needs nothing but its
/// language's own tools. Enter the folder as `--bot dir:DIR`; fogbench builds and starts it.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench new python my-bot\n  fogbench check --bot dir:my-bot")]
pub(super) struct Args {
    /// The language to write it in
    #[arg(ignore_case = true)]
    language: Language,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "js", alias = "node")]
    Javascript,
    Java,
    C,
    #[value(alias = "rs")]
    Rust,
}

impl Language {
    fn starter(self) -> StarterBot {
        match self {
            Self::Python => starters::PYTHON,
            Self::Javascript => starters::JAVASCRIPT,
            Self::Java => starters::JAVA,
            Self::C => starters::C,
            Self::Rust => starters::RUST,
        }
    }
}

pub(super) fn run(Args { language, folder }: &Args) -> Result<Exit> {
    if !disk::is_vacant(folder).map_err(|error| Error::file("write a bot to", folder, error))? {
        let folder = folder.display();
        bail!("{folder} is not empty, and nothing is overwritten; name a new folder");
    }
    disk::create_folder(folder)?;
    let bot = language.starter();
    for (name, text) in [bot.strategy, bot.helper].into_iter().chain(bot.settings) {
        write_whole(&folder.join(name), text.as_bytes())?;
    }
    let spec = format!("{}{}", Entrant::DIR, folder.display());
    terminal::print(format_args!(
        "Your bot is {}. Try it with\n  fogbench check --bot {}\n  fogbench tourney --bot {} --bot density",
        folder.join(bot.strategy.0).display(),
        quoted(&spec),
        quoted(&format!("mine={spec}"))
    ))?;
    Ok(Exit::Done)
}
