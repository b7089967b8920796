//! What a user gets with no flag: a right result, and nothing leaked or lost.

#![cfg(unix)]

mod baselines;
mod entries;
mod figures;
mod files;
mod identity;
mod learners;
mod pages;
mod studies;

use crate::common::{Said, Scratch};

const TINY: &str = "--game classic:size=3x3,fleet=2";

/// Shoots row by row on 3x3 cells.
const SHELL_BOT: &str = r#"
read -r hello
echo '{"name":"sh"}'
while read -r line; do
    turn=${line#*\"turn\":}
    cell=$((${turn%%,*} - 1))
    echo "{\"shot\":[$((cell % 3)),$((cell / 3))]}"
done
"#;

/// That bot, which runs `code` before each move.
fn shell_bot(code: &str) -> String {
    SHELL_BOT.replace("    echo \"{", &format!("    {code}\n    echo \"{{"))
}

#[track_caller]
fn edit(scratch: &Scratch, name: &str, old: &str, new: &str) {
    let text = scratch.read(name);
    assert!(text.contains(old), "{name} has no {old}");
    scratch.write(name, text.replacen(old, new, 1));
}

#[track_caller]
fn expect(said: &Said, code: i32, words: &[&str]) {
    assert_eq!(said.code, code, "{said:#?}");
    let all = said.stdout.clone() + &said.stderr;
    for words in words {
        assert!(all.contains(words), "no `{words}` in {said:#?}");
    }
}

/// The seed that the run in `folder` has stored.
fn seed_of(scratch: &Scratch, folder: &str) -> String {
    let plan: toml::Table = scratch.read(&format!("{folder}/run.toml")).parse().unwrap();
    plan["seed"].to_string()
}
