//! Bots that are entered as folders: who is in a class, and how each is built and started.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::config_keys::{command_line, plain};
use super::entrants::label_fault;
use super::source::Source;
use crate::engine::events::Monitor;
use crate::error::{Error, Result, bail, excerpt};
use crate::store::submission::{self, Submission};
use crate::store::{Entrant, text_file};

const CONFIG: &str = "bot.toml";
/// In a recipe's words, the folder for what the build makes.
pub(crate) const BUILD_FOLDER: &str = "{build}";
const ENDINGS: [&str; 8] = ["py", "js", "mjs", "java", "c", "cpp", "rs", "sh"];

/// Each folder in `class`, as a bot under its name.
pub(super) fn all_in(class: &Path, monitor: &Monitor) -> Result<Vec<Entrant>> {
    let cannot = |cause: String| Error::file("take bots from", class, cause);
    let entries = submission::entries(class).map_err(|error| cannot(error.to_string()))?;
    let (mut bots, mut strays) = (Vec::<Entrant>::new(), Vec::new());
    for entry in entries {
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().into_owned(),
        );
        if !path.is_dir() {
            strays.push(excerpt(&name));
            continue;
        }
        let is_twin = bots
            .iter()
            .any(|bot| bot.label.to_lowercase() == name.to_lowercase());
        let is_plain = path.to_str().is_some() && name.trim() == name;
        let fault = label_fault(&name)
            .or(is_twin.then(|| "differs from another only in case".into()))
            .or((!is_plain).then(|| "is not UTF-8, or has a space at one end".into()));
        if let Some(fault) = fault {
            return Err(cannot(format!(
                "the name `{}` {fault}; rename that folder",
                excerpt(&name)
            )));
        }
        bots.push(Entrant::labelled(
            &name,
            &format!("{}{}", Entrant::DIR, path.display()),
        ));
    }
    if bots.is_empty() {
        let cure = "give each entrant a folder in it, or enter one bot as dir:FOLDER";
        return Err(cannot(format!("it holds no folder; {cure}")));
    } else if !strays.is_empty() {
        let (class, strays) = (class.display(), strays.join(", "));
        monitor.warn(format_args!(
            "only the folders in {class} are entered, and not {strays}"
        ));
    }
    Ok(bots)
}

/// How to make and start the bot of a folder. Both commands run in its home.
#[derive(Debug, Default)]
pub(crate) struct Recipe {
    /// Empty if there is nothing to build.
    pub build: Vec<String>,
    pub command: Vec<String>,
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
        let names = files.iter().filter_map(|file| file.file_name()?.to_str());
        let mut sources = Vec::from_iter(names.filter(|name| ENDINGS.contains(&&*parts(name).1)));
        sources.extend(Some("src/main.rs").filter(|cargo| home.join(cargo).is_file()));
        let main = main_file(&sources).map_err(|error| error.within(home.display()))?;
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
                with_all("javac -encoding UTF-8 -d {build}"),
                [
                    words("java -XX:+UseSerialGC -cp {build}"),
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

/// The stem and the ending of a file's name, in small letters.
fn parts(name: &str) -> (String, String) {
    let name = name.rsplit('/').next().unwrap_or(name).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
    (stem.to_owned(), ending.to_owned())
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

/// The full name of the class in the file `main`.
fn java_class(home: &Path, main: &str) -> String {
    let text = text_file::read(&home.join(main)).unwrap_or_default();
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
