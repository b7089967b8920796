//! The text of a config, and errors that name their line in it.

use std::path::Path;

use fogbench_games::{Error, Result, excerpt};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::store::files::text_file;

pub(super) struct Source<'a> {
    pub text: &'a str,
    pub path: &'a Path,
}

impl Source<'_> {
    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let number = text_file::line_at(self.text, offset);
            let line = self.text.lines().nth(number - 1);
            self.locate(offset, explain(error.message(), line.unwrap_or_default()))
        })
    }

    /// The error for a `key` that a run.toml does not have, at the first line that sets it.
    pub fn refuse_in_plan(&self, key: &str) -> Error {
        let is_other = |line: &&str| line.split('=').next().map(str::trim) != Some(key);
        let before = self.text.split_inclusive('\n').take_while(is_other);
        let offset = before.map(str::len).sum::<usize>() % self.text.len();
        let message = format!("unknown key `{key}`; change a stored run's settings with flags");
        self.locate(offset, Error::new(message))
    }

    /// Puts the file and a line in front of `error`: that of the value to which the `keys` lead.
    pub fn locate_key(&self, keys: &[String], error: Error) -> Error {
        let root = DeTable::parse(self.text).map(|root| DeValue::Table(root.into_inner()));
        let (mut value, mut offset) = (root.as_ref().ok(), 0);
        for key in keys {
            let item = || value?.get(key.parse::<usize>().ok()?);
            let inner = value.and_then(|table| table.get(key)).or_else(item);
            offset = inner.map_or(offset, |inner| inner.span().start);
            value = inner.map(Spanned::get_ref);
        }
        self.locate(offset, error)
    }

    /// The same for the byte at `offset`.
    pub fn locate(&self, offset: usize, error: Error) -> Error {
        let line = text_file::line_at(self.text, offset);
        error.within(format_args!("{}, line {line}", self.path.display()))
    }
}

/// Rewords the TOML reader's `message` about `line`, with a cure for the usual slips.
fn explain(message: &str, line: &str) -> Error {
    if let Some(rest) = message.strip_prefix("unknown field `")
        && let Some((key, known)) = rest.rsplit_once("`, expected")
    {
        return Error::unknown("key", key, known.split('`').skip(1).step_by(2));
    }
    let cure = if message.contains("expected a sequence") {
        "; write a list as [\"a\", \"b\"], and head each of its tables with two brackets: [[bot]]"
    } else if message.contains("escape") || message.contains("unicode") {
        "; put a path with backslashes in 'single quotes'"
    } else if line.contains(['\u{201c}', '\u{201d}', '\u{201e}', '\u{2018}', '\u{2019}']) {
        "; the line holds curly quotes, so type them again as \"straight\" ones"
    } else if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
        "; the line holds a no-break or other unusual space, so type its spaces again"
    } else {
        ""
    };
    Error::new(format!("{}{cure}", excerpt(message)))
}
