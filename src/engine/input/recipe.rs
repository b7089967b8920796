//! How the bot of a folder is built and started.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, ErrorKind, Result, excerpt};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::settings::command_line;
use super::source::Source;
use super::values::plain;
use super::{java, main_file};
use crate::outside::{Megabytes, on_path};
use crate::store::bots::submission::{
    self, CONFIG, name_of, parts, plain_files, sources_in, text_of,
};
use crate::store::files::text_file;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// The programs that an entrant may count on, each with what to install for it.
const TOOLS: [(&str, &str); 8] = [
    (PYTHON, "Python 3"),
    ("node", "Node.js"),
    ("javac", "a Java Development Kit"),
    ("java", "a Java Development Kit"),
    ("cc", "a C compiler"),
    ("c++", "a C++ compiler"),
    ("rustc", "Rust"),
    ("sh", "a POSIX shell"),
];

/// How to make and start the bot of a folder.
#[derive(Debug, Default)]
pub(crate) struct Recipe {
    /// Where the bot runs.
    pub home: PathBuf,
    /// Empty if there is nothing to build. Both this and the command must be [`filled_in`].
    pub build: Vec<String>,
    pub command: Vec<String>,
    pub env: Vec<(String, String)>,
    /// As a path from the home, unless the entrant has given the command.
    pub main_file: Option<String>,
    /// The entrant's file that asks for packages, if there is one.
    pub package_list: Option<String>,
    /// Copied into the build's folder, and compiled there.
    java_sources: Vec<PathBuf>,
}

/// An entrant may say how its bot is run, but not what it is allowed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BotToml {
    command: Option<Spanned<Value>>,
    build: Option<Spanned<Value>>,
    env: BTreeMap<String, Value>,
}

impl Recipe {
    /// What its bot.toml says, and for the rest what is usual for its main file.
    pub fn of(entry: &Path) -> Result<Self> {
        let home = submission::home(entry);
        let files = plain_files(&home);
        let mut recipe = match files.iter().find(|file| file.ends_with(CONFIG)) {
            Some(path) => Self::read(path)?,
            None => Self::default(),
        };
        // The files of its home and of each folder above that in the entry, the nearest first.
        let folders = home.ancestors().take_while(|it| it.starts_with(entry));
        let project = Vec::from_iter(folders.flat_map(plain_files));
        let list = project.iter().find(|file| asks_for_packages(file));
        recipe.package_list = list.map(|file| name_of(file));
        recipe.home = home;
        if recipe.command.is_empty() {
            let names = Vec::from_iter(files.iter().map(|file| name_of(file))).join(", ");
            let (home, names) = (recipe.home.display(), excerpt(&names));
            let place = format!("{home}, which holds [{names}]");
            let usual = recipe.add_usual(&project);
            usual.map_err(|error| error.within(place))?;
        }
        Ok(recipe)
    }

    /// That the machine lacks one of the usual tools is no fault of the entrant's.
    pub fn check_tools(&self) -> Result<()> {
        let programs = [&self.build, &self.command].map(|words| words.first().map(String::as_str));
        let linker = (cfg!(unix) && programs[0] == Some("rustc")).then_some("cc");
        let is_missing = |tool: &str| {
            let is_needed = programs.contains(&Some(tool)) || linker == Some(tool);
            is_needed && on_path(&format!("{tool}{EXE_SUFFIX}")).is_none()
        };
        let Some((tool, package)) = TOOLS.iter().find(|(tool, _)| is_missing(tool)) else {
            return Ok(());
        };
        let message = format!(
            "it needs `{tool}`, which is not on this machine's PATH; install {package}, or leave \
             the bot out"
        );
        Err(Error::new(message).with_kind(ErrorKind::Shortage))
    }

    /// Makes `folder` ready to be built into, and returns where the build is to run.
    pub fn prepare_build(&self, folder: &Path) -> Result<PathBuf> {
        if self.java_sources.is_empty() {
            return Ok(self.home.clone());
        }
        let cure = "check its packages' names";
        let copied = java::lay_out(&self.java_sources, folder);
        copied.map_err(|error| submission::unwritable("copy", &self.home, &error, cure))?;
        Ok(folder.to_owned())
    }

    fn read(path: &Path) -> Result<Self> {
        let text = &text_file::read(path)?;
        let source = Source { text, path };
        let given: BotToml = source.parse()?;
        let words = |value: Option<Spanned<Value>>| {
            let Some(value) = value else {
                return Ok(Vec::new());
            };
            let start = value.span().start;
            let unpaired = || Error::new("a quote has no partner, or the line ends in a backslash");
            let line = command_line(value.get_ref());
            let words = line.and_then(|line| shlex::split(&line).ok_or_else(unpaired));
            words.map_err(|error| source.locate(start, error))
        };
        Ok(Self {
            build: words(given.build)?,
            command: words(given.command)?,
            env: Vec::from_iter(given.env.into_iter().map(|(name, it)| (name, plain(&it)))),
            ..Self::default()
        })
    }

    /// Sets the command, and the build unless there is one, to what is usual for the main file.
    fn add_usual(&mut self, project: &[PathBuf]) -> Result<()> {
        let home = &self.home;
        let from_home = |file: PathBuf| Some(file.strip_prefix(home).ok()?.to_owned());
        let sources = Vec::from_iter(sources_in(home).into_iter().filter_map(from_home));
        let main = main_file::among(&sources, home)?;
        let ending = parts(main).1;
        let alike = sources.iter().filter(|file| parts(file).1 == ending);
        let (mut beside, elsewhere): (Vec<_>, Vec<_>) =
            alike.partition(|file| file.parent() == main.parent());
        // An untouched starter has a `main` function too.
        beside.retain(|file| *file == main || !main_file::is_starter(&home.join(file)));
        // So that no name passes for an option.
        let path = |file: &Path| format!("./{}", file.display());
        let words = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
        let with_main = |text: &str| [words(text), vec![path(main)]].concat();
        let with_all =
            |text: &str| [words(text), beside.iter().map(|f| path(f)).collect()].concat();
        let made = words("{build}/bot");
        let (build, command) = match &*ending {
            "py" => (Vec::new(), with_main(PYTHON)),
            "js" | "mjs" => (Vec::new(), with_main("node")),
            "java" => {
                let mut build = words("javac -J-Xmx{heap}m -encoding UTF-8 -sourcepath . -d .");
                let placed = |file: &&PathBuf| path(&java::place(&home.join(file)));
                build.extend(beside.iter().map(placed));
                let mut command = words("java -XX:+UseSerialGC -Xmx{heap}m -cp {build}");
                command.push(java::class(&home.join(main)));
                if self.build.is_empty() {
                    let all = beside.iter().chain(&elsewhere);
                    self.java_sources = all.map(|file| home.join(file)).collect();
                }
                (build, command)
            }
            "c" => (
                [with_all("cc -O2 -o {build}/bot"), words("-lm")].concat(),
                made,
            ),
            "cpp" => (with_all("c++ -O2 -o {build}/bot"), made),
            "rs" => {
                let mut build = with_main("rustc -O --crate-name bot -o {build}/bot");
                build.push(format!("--edition={}", edition(project)));
                (build, made)
            }
            _ => (Vec::new(), with_main("sh")),
        };
        if self.build.is_empty() {
            self.build = build;
        }
        (self.command, self.main_file) = (command, Some(excerpt(&main.to_string_lossy())));
        Ok(())
    }
}

/// `words` for a bot that is built into `folder`.
pub(crate) fn filled_in(words: &[String], folder: &Path, memory: Megabytes) -> Vec<String> {
    let (folder, heap) = (folder.to_string_lossy(), memory.for_heap().to_string());
    let fill = |word: &String| word.replace("{heap}", &heap).replace("{build}", &folder);
    words.iter().map(fill).collect()
}

fn asks_for_packages(file: &Path) -> bool {
    match &*name_of(file) {
        "requirements.txt" => {
            let is_package = |line: &str| line.trim().starts_with(|sign| sign != '#');
            text_of(file).lines().any(is_package)
        }
        "Cargo.toml" => cargo_table(file, "dependencies").is_some_and(|list| !list.is_empty()),
        "pyproject.toml" | "package.json" | "pom.xml" | "build.gradle" => {
            text_of(file).contains("dependencies")
        }
        _ => false,
    }
}

/// The edition of Rust that the nearest Cargo.toml names.
fn edition(project: &[PathBuf]) -> String {
    let manifest = project.iter().find(|file| file.ends_with("Cargo.toml"));
    let package = manifest.and_then(|file| cargo_table(file, "package"));
    let keys = package.unwrap_or_default();
    let edition = keys.get("edition").and_then(Value::as_str);
    edition.unwrap_or("2021").to_owned()
}

fn cargo_table(manifest: &Path, name: &str) -> Option<Table> {
    let tables: Table = text_of(manifest).parse().ok()?;
    tables.get(name)?.as_table().cloned()
}
