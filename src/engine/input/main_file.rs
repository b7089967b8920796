//! Which of an entrant's source files starts the bot.

use std::path::{Path, PathBuf};

use fogbench_games::{Result, bail, excerpt};

use crate::store::bots::starters;
use crate::store::bots::submission::{CONFIG, parts, text_of};

/// The main file among `sources`, which are paths from `home`. The entrant's own files in the home
/// come first, then those below it. An untouched starter plays only if none of them may be a bot.
pub(super) fn among<'a>(sources: &'a [PathBuf], home: &Path) -> Result<&'a Path> {
    let rank = |file: &Path| (is_starter(&home.join(file)), file.components().count() > 1);
    let mut ranked = Vec::from_iter(sources.iter().map(|file| (rank(file), &**file)));
    ranked.retain(|(_, file)| parts(file).0 != "fogbot");
    if ranked.iter().any(|((is_starter, _), _)| *is_starter) {
        ranked.retain(|(_, file)| may_be_bot(file));
    }
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    ranked.retain(|(rank, _)| Some(*rank) == best);
    by_name(&Vec::from_iter(ranked.into_iter().map(|(_, file)| file)))
}

/// Whether `file` is no test, and either at the top or called as a bot is.
fn may_be_bot(file: &Path) -> bool {
    let (stem, is_on_top) = (parts(file).0, file.components().count() == 1);
    ["main", "bot"].contains(&stem.as_str()) || is_on_top && !stem.starts_with("test")
}

/// Whether `file` is a starter's strategy as `fogbench new` wrote it, but for spaces and line ends.
pub(super) fn is_starter(file: &Path) -> bool {
    let (stem, ending) = parts(file);
    let starter = starters::with_ending(&ending).filter(|_| stem == "main");
    starter.is_some_and(|bot| {
        let (text, (_, original)) = (text_of(file), bot.strategy);
        original.split_whitespace().eq(text.split_whitespace())
    })
}

/// The one of `files` that is called main, or else bot, or else the only one.
fn by_name<'a>(files: &[&'a Path]) -> Result<&'a Path> {
    let cure = format!("or write a {CONFIG} with a line such as command = \"python3 my_bot.py\"");
    for stem in [Some("main"), Some("bot"), None] {
        let is_main = |file: &&Path| stem.is_none_or(|stem| parts(file).0 == stem);
        match Vec::from_iter(files.iter().copied().filter(is_main))[..] {
            [] => {}
            [main] => return Ok(main),
            ref several => {
                let names = Vec::from_iter(several.iter().map(|file| file.to_string_lossy()));
                bail!(
                    "any of {} could be the main file; call just one of them main, {cure}",
                    excerpt(&names.join(", "))
                )
            }
        }
    }
    bail!(
        "it has no main file; add main.py, main.js, Main.java, main.c, main.cpp or main.rs, {cure}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_file_is_called_so_or_is_the_only_one() {
        for (sources, main) in [
            ("bot.py fogbot.py main.py", Some("main.py")),
            ("Bot.java Board.java", Some("Bot.java")),
            ("fogbot.py hw3.py", Some("hw3.py")),
            ("hw3.py lib/main.py", Some("hw3.py")),
            ("src/main.rs tests/all.rs", Some("src/main.rs")),
            ("a.py b.py", None),
            ("main.c main.py", None),
            ("fogbot.py", None),
        ] {
            let sources = Vec::from_iter(sources.split(' ').map(PathBuf::from));
            let found = among(&sources, Path::new("nowhere"));
            assert_eq!(found.ok(), main.map(Path::new));
        }
    }
}
