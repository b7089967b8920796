//! How the bot of a folder is built and started.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::config_keys::command_line;
use super::source::Source;
use super::values::plain;
use crate::error::{Error, Result, bail, excerpt};
use crate::outside::Megabytes;
use crate::store::submission::{CONFIG, Submission, is_source, parts};
use crate::store::text_file;

/// How to make and start the bot of a folder. Both commands run in its home.
#[derive(Debug, Default)]
pub(crate) struct Recipe {
    /// Empty if there is nothing to build.
    build: Vec<String>,
    command: Vec<String>,
    pub env: BTreeMap<String, String>,
}

/// An entrant may say how its bot is run, but not what it is allowed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigTable {
    command: Option<Spanned<Value>>,
    build: Option<Spanned<Value>>,
    env: BTreeMap<String, Value>,
}

impl Recipe {
    /// What its bot.toml says, and for the rest what is usual for its main file.
    pub fn of(submission: &Submission) -> Result<Self> {
        let (home, files) = (submission.home(), submission.files());
        if !home.is_dir() {
            bail!("{} is no folder; check the path", home.display());
        }
        let own = match files.iter().find(|file| file.ends_with(CONFIG)) {
            Some(path) => Self::read(path)?,
            None => Self::default(),
        };
        if !own.command.is_empty() {
            return Ok(own);
        }
        let usual = Self::usual(&home, &files)?;
        Ok(Self {
            build: if own.build.is_empty() {
                usual.build
            } else {
                own.build
            },
            command: usual.command,
            env: own.env,
        })
    }

    pub fn has_build(&self) -> bool {
        !self.build.is_empty()
    }

    /// The words that build it into `folder`.
    pub fn build(&self, folder: &Path, memory: Megabytes) -> Vec<String> {
        filled_in(&self.build, folder, memory)
    }

    /// The words that start it, once it has been built into `folder`.
    pub fn command(&self, folder: &Path, memory: Megabytes) -> Vec<String> {
        filled_in(&self.command, folder, memory)
    }

    fn read(path: &Path) -> Result<Self> {
        let text = &text_file::read(path)?;
        let source = Source { text, path };
        let table: ConfigTable = source.parse()?;
        let words = |value: Option<Spanned<Value>>| {
            let Some(value) = value else {
                return Ok(Vec::new());
            };
            let start = value.span().start;
            let unpaired = || Error::new("a quote has no partner, or the line ends in a backslash");
            let line = command_line(value.into_inner());
            let words = line.and_then(|line| shlex::split(&line).ok_or_else(unpaired));
            words.map_err(|error| source.locate(start, error))
        };
        Ok(Self {
            build: words(table.build)?,
            command: words(table.command)?,
            env: table
                .env
                .iter()
                .map(|(name, value)| (name.clone(), plain(value)))
                .collect(),
        })
    }

    fn usual(home: &Path, files: &[PathBuf]) -> Result<Self> {
        let names = Vec::from_iter(files.iter().filter_map(|file| file.file_name()?.to_str()));
        let sources = Vec::from_iter(names.iter().copied().filter(|name| is_source(name)));
        let place = format!(
            "{}, which holds [{}]",
            home.display(),
            excerpt(&names.join(", "))
        );
        let main = main_file(&sources).map_err(|error| error.within(place))?;
        let ending = parts(main).1;
        // So that no name passes for an option.
        let path = |name: &str| format!("./{name}");
        let alike = sources.iter().filter(|name| parts(name).1 == ending);
        let words = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
        let with_main = |text: &str| [words(text), vec![path(main)]].concat();
        let with_all =
            |text: &str| [words(text), alike.clone().map(|name| path(name)).collect()].concat();
        let made = words("{build}/bot");
        let (build, command) = match &*ending {
            "py" if cfg!(windows) => (Vec::new(), with_main("python")),
            "py" => (Vec::new(), with_main("python3")),
            "js" | "mjs" => (Vec::new(), with_main("node")),
            "java" => (
                with_all(&format!(
                    "javac -J-Xmx{{heap}}m -encoding {} -d {{build}}",
                    encoding(home, main)
                )),
                [
                    words("java -XX:+UseSerialGC -Xmx{heap}m -cp {build}"),
                    vec![java_class(home, main)],
                ]
                .concat(),
            ),
            "c" => (
                [with_all("cc -O2 -o {build}/bot"), words("-lm")].concat(),
                made,
            ),
            "cpp" => (with_all("c++ -O2 -o {build}/bot"), made),
            "rs" => (
                with_main("rustc --edition 2021 -O --crate-name bot -o {build}/bot"),
                made,
            ),
            _ => (Vec::new(), with_main("sh")),
        };
        Ok(Self {
            build,
            command,
            ..Self::default()
        })
    }
}

/// Java sizes its heap by the machine, and would pass the limit before it collects any garbage.
fn filled_in(words: &[String], folder: &Path, memory: Megabytes) -> Vec<String> {
    let (folder, heap) = (folder.to_string_lossy(), (memory.0 / 2).max(16).to_string());
    let fill = |word: &String| word.replace("{heap}", &heap).replace("{build}", &folder);
    words.iter().map(fill).collect()
}

/// The one of `sources` that is called main, or else bot, or else the only one of the entrant's.
fn main_file<'a>(sources: &[&'a str]) -> Result<&'a str> {
    let tests: [fn(&str) -> bool; 3] = [|s| s == "main", |s| s == "bot", |s| s != "fogbot"];
    let cure = format!("or write a {CONFIG} with a line such as command = \"python3 my_bot.py\"");
    for is_main in tests {
        let found = sources
            .iter()
            .copied()
            .filter(|name| is_main(&parts(name).0));
        match Vec::from_iter(found)[..] {
            [] => {}
            [main] => return Ok(main),
            ref several => bail!(
                "any of {} could be the main file; call just one of them main, {cure}",
                excerpt(&several.join(", "))
            ),
        }
    }
    bail!(
        "it has no main file; add main.py, main.js, Main.java, main.c, main.cpp or main.rs, {cure}"
    )
}

/// Text that is no UTF-8 is read a byte to a letter, so that an accent in a comment does no harm.
fn encoding(home: &Path, main: &str) -> &'static str {
    fs::read_to_string(home.join(main)).map_or("ISO-8859-1", |_| "UTF-8")
}

/// The full name of the class in the file `main`.
fn java_class(home: &Path, main: &str) -> String {
    let text = fs::read(home.join(main)).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let package = text
        .lines()
        .find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
    let class = main.rsplit_once('.').map_or(main, |(stem, _)| stem);
    package.map_or(class.to_owned(), |(package, _)| {
        format!("{}.{class}", package.trim())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_file_is_called_so_or_is_the_only_one() {
        let main = |sources: &[&'static str]| main_file(sources).ok();
        assert_eq!(main(&["bot.py", "fogbot.py", "main.py"]), Some("main.py"));
        assert_eq!(main(&["Bot.java", "Board.java"]), Some("Bot.java"));
        assert_eq!(main(&["fogbot.py", "hw3.py"]), Some("hw3.py"));
        assert_eq!(main(&["a.py", "b.py"]), None);
        assert_eq!(main(&["main.c", "main.py"]), None);
        assert_eq!(main(&["fogbot.py"]), None);
    }
}
