//! Tells the crate which commit it is built from, where that is known.

use std::fs;
use std::path::Path;
use std::process::Command;

/// What the library is made of. An edit there rebuilds it anyway, so looking again costs nothing
/// more; bots/local belongs to the program alone, and must not rebuild the library.
const SOURCES: [&str; 8] = [
    "src",
    "games",
    "web",
    "bots/shipped",
    "bots/python",
    "bots/starters",
    "Cargo.lock",
    "Cargo.toml",
];

fn main() {
    // Without any such line, cargo would run this after a change to any file.
    watch("build.rs");
    if let Some((commit, is_modified)) = of_package().or_else(of_checkout) {
        let mark = if is_modified { "-modified" } else { "" };
        println!("cargo::rustc-env=FOGBENCH_COMMIT={commit}{mark}");
    }
}

/// As `cargo package` noted it.
fn of_package() -> Option<(String, bool)> {
    let note = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    let commit = note.split_once("\"sha1\"")?.1.split('"').nth(1)?;
    Some((commit.to_owned(), note.contains("\"dirty\": true")))
}

fn of_checkout() -> Option<(String, bool)> {
    // A copy inside another project must not take that project's commit.
    Path::new(".git").exists().then_some(())?;
    let commit = git(&["rev-parse", "HEAD"])?;
    let branch = git(&["symbolic-ref", "--quiet", "HEAD"]);
    for name in ["HEAD", "logs/HEAD"].into_iter().chain(branch.as_deref()) {
        watch(&git(&["rev-parse", "--git-path", name])?);
    }
    SOURCES.into_iter().for_each(watch);
    let status = ["--no-optional-locks", "status", "--porcelain", "--"];
    Some((commit, !git(&[&status[..], &SOURCES].concat())?.is_empty()))
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}

/// Cargo takes a missing file for one that has always changed.
fn watch(path: &str) {
    if Path::new(path).exists() {
        println!("cargo::rerun-if-changed={path}");
    }
}
