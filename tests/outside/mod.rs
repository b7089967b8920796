//! Bots from outside: other programs, other crates, and the config that enters them.

mod built_in;
mod check;
mod config;
mod contest;
mod costly;
mod fair;
mod faults;
#[cfg(target_os = "linux")]
mod limits;
mod messages;
mod protocol;
// Only so that it is formatted and linted; `puppet_path` compiles it as a program.
#[allow(dead_code)]
mod puppet;
mod python;
#[cfg(target_os = "linux")]
mod sandbox;
mod series;
mod serve;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use crate::common::{Said, Scratch};

/// The game that the puppet plays.
const TINY: &str = "--game classic:size=3x3,fleet=2";

/// The puppet as a program, which is compiled once for each version of its source.
fn puppet_path() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| {
        let mut hasher = DefaultHasher::new();
        include_str!("puppet.rs").hash(&mut hasher);
        let name = format!("puppet-{:x}{}", hasher.finish(), env::consts::EXE_SUFFIX);
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
        if !path.exists() {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
            rustc.args(["--edition=2024", "tests/outside/puppet.rs", "-o"]);
            assert!(
                rustc
                    .arg(folder.path().join(&name))
                    .status()
                    .unwrap()
                    .success()
            );
            fs::rename(folder.path().join(&name), &path).unwrap();
        }
        path
    })
}

/// `exec:PROGRAM ARGUMENTS`, with the path quoted.
fn exec(program: &Path, arguments: &str) -> String {
    format!("exec:{} {arguments}", quoted(program.to_str().unwrap()))
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into_owned()
}

/// The flag that enters the puppet in `mode`, under that label.
fn puppet(mode: &str) -> String {
    let bot = format!("{mode}={}", exec(puppet_path(), mode));
    format!("--bot {}", quoted(&bot))
}

/// Asserts that a command ended with `code`, and said each of `words`.
#[track_caller]
fn expect(said: &Said, code: i32, words: &[&str]) {
    assert_eq!(said.code, code, "{said:#?}");
    for words in words {
        let is_said = said.stdout.contains(words) || said.stderr.contains(words);
        assert!(is_said, "no `{words}` in {said:#?}");
    }
}

/// The lines of a file that the puppet writes; none if it has not.
fn noted(scratch: &Scratch, file: &str) -> Vec<String> {
    let text = fs::read_to_string(scratch.path(file)).unwrap_or_default();
    text.lines().map(str::to_owned).collect()
}
