//! `fogbench new`

use std::path::PathBuf;

use super::exit::Exit;
use super::terminal;
use crate::error::{Error, Result, bail};
use crate::store::Entrant;
use crate::store::disk::{self, write_whole};
use crate::store::shell::quoted;

/// Write a starter bot that plays both games, to make your own
///
/// It is two files: the strategy, and a helper that speaks the protocol. It needs nothing but its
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
    /// The name and the text of the strategy's file, and of the helper's.
    fn files(self) -> [(&'static str, &'static str); 2] {
        macro_rules! file {
            ($folder:literal, $name:literal) => {
                (
                    $name,
                    include_str!(concat!("../../bots/", $folder, "/", $name)),
                )
            };
        }
        match self {
            Self::Python => [
                file!("starters/python", "main.py"),
                file!("python", "fogbot.py"),
            ],
            Self::Javascript => [
                file!("starters/javascript", "main.js"),
                file!("starters/javascript", "fogbot.js"),
            ],
            Self::Java => [
                file!("starters/java", "Main.java"),
                file!("starters/java", "Fogbot.java"),
            ],
            Self::C => [
                file!("starters/c", "main.c"),
                file!("starters/c", "fogbot.h"),
            ],
            Self::Rust => [
                file!("starters/rust", "main.rs"),
                file!("starters/rust", "fogbot.rs"),
            ],
        }
    }
}

pub(super) fn run(Args { language, folder }: &Args) -> Result<Exit> {
    if !disk::is_vacant(folder).map_err(|error| Error::file("write a bot to", folder, error))? {
        bail!(
            "{} is not empty, and nothing is overwritten; name a new folder",
            folder.display()
        );
    }
    disk::create_folder(folder)?;
    let files = language.files();
    for (name, text) in files {
        write_whole(&folder.join(name), text.as_bytes())?;
    }
    let spec = format!("{}{}", Entrant::DIR, folder.display());
    terminal::print(format_args!(
        "Your bot is {}. Try it with\n  fogbench check --bot {}\n  fogbench tourney --bot {} --bot density",
        folder.join(files[0].0).display(),
        quoted(&spec),
        quoted(&format!("mine={spec}"))
    ))?;
    Ok(Exit::Done)
}
