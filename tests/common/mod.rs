//! Runs the real binary in a scratch folder and reads what it wrote.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

use tempfile::TempDir;

/// A row of a CSV file, by column name.
pub type Row = BTreeMap<String, String>;

/// An empty working folder that is removed at the end of the test.
pub struct Scratch(TempDir);

/// What a finished command said.
#[derive(Debug)]
pub struct Said {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Said {
    /// Runs `command` to its end, with `input` on its stdin.
    pub fn by(mut command: Command, input: &str) -> Self {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        // On a thread, so that neither side waits for a full pipe. A command need not read it all.
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `fogbench` in this folder, with `line` split into words as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogbench"));
        command.args(shlex::split(line).unwrap());
        command.current_dir(self.0.path());
        command.env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    pub fn run(&self, line: &str) -> Said {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Said {
        Said::by(self.command(line), input)
    }

    /// Runs a command that must succeed, and returns its stdout.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let said = self.run(line);
        assert_eq!(said.code, 0, "{line}\n{said:#?}");
        said.stdout
    }

    /// Runs a command that must be refused as bad input, with `words` in its message.
    #[track_caller]
    pub fn refused(&self, line: &str, words: &str) {
        let said = self.run(line);
        assert_eq!(said.code, 2, "{line}\n{said:#?}");
        assert!(said.stderr.contains(words), "{line}\n{said:#?}");
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command that plays the run in `folder` again on shared boards, as a stored one may ask.
    pub fn on_shared_boards(&self, folder: &str) -> String {
        let (plan, config) = (
            self.read(&format!("{folder}/run.toml")),
            format!("{folder}.toml"),
        );
        self.write(&config, plan.replace("fair = true\n", ""));
        let is_solo = plan.contains("command = \"solo\"");
        format!(
            "{} --config {config}",
            if is_solo { "solo" } else { "tourney" }
        )
    }

    /// Rewrites the tallies.json of a run without its checksum, as the first release would have.
    pub fn edit_tallies(&self, folder: &str, edit: impl FnOnce(String) -> String) {
        let name = format!("{folder}/tallies.json");
        let text = self.read(&name);
        let (content, _) = text.rsplit_once(",\"checksum\":").unwrap();
        self.write(&name, edit(format!("{content}}}")));
    }

    #[track_caller]
    pub fn csv(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// The files of a run folder that must repeat byte for byte.
    pub fn repeatable_files(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names
            .filter(|name| [".csv", ".json", ".toml"].iter().any(|e| name.ends_with(e)))
            .filter(|name| name != "timing.csv" && !name.starts_with('.'))
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }
}

/// The number in a row's `column`.
#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Every file below `folder`, by its path from there.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if path.is_dir() {
            let inner = snapshot(&path).into_iter();
            files.extend(inner.map(|(rest, bytes)| (name.join(rest), bytes)));
        } else {
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

/// Copies the files below `from` into `to`, as `cp -r from/. to` does.
pub fn copy_over(from: &Path, to: &Path) {
    for (name, bytes) in snapshot(from) {
        let path = to.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
