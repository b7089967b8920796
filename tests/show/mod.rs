//! The report, `replay`, `play` and `advise`, through the real binary.

mod advise;
mod analysis;
pub mod boards;
mod export;
mod json;
mod play;
mod replay;
mod report;
mod saved;
mod third_game;

/// A LAP small enough for tests.
const SMALL_LAP: &str = "lap:size=4x4";

/// `--bot` for the built-in bot `spec`, run as an outside bot under `label`.
fn served(label: &str, spec: &str) -> String {
    let command = shlex::try_join([env!("CARGO_BIN_EXE_fogbench"), "serve", spec]).unwrap();
    format!(
        "--bot {}",
        shlex::try_quote(&format!("{label}=exec:{command}")).unwrap()
    )
}

/// The commands in a page that start with `fogbench VERB`, without the program's name.
fn commands_in(page: &str, verb: &str) -> Vec<String> {
    let blocks = page.split("<code class=\"command\">").skip(1);
    let commands = blocks.map(|block| {
        let markup = block.split("</code>").next().unwrap();
        let text = markup.replace("<span>", "").replace("</span>", "");
        let entities = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&amp;", "&"),
        ];
        entities
            .iter()
            .fold(text, |text, (from, to)| text.replace(from, to))
    });
    let commands = commands.map(|line| line.strip_prefix("fogbench ").unwrap().to_owned());
    commands.filter(|line| line.starts_with(verb)).collect()
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}
