//! Quoting for a POSIX shell, for the commands that messages and pages offer.

use std::borrow::Cow;
use std::path::Path;

/// `word` as one word of a command.
pub(crate) fn quoted(word: &str) -> Cow<'_, str> {
    // Specs are full of `=`, `:`, `,` and `+`, which shlex would quote and no shell minds.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./=:,+".contains(letter);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

/// `path` as a word that cannot be taken for an option.
pub(crate) fn path_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    let prefix = if path.starts_with('-') { "./" } else { "" };
    quoted(&format!("{prefix}{path}")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_word_comes_back_whole() {
        for word in [
            "a:b=1,c=2+3",
            "",
            "it's",
            "a b",
            "$(x)`y`!",
            "<b>\"\\",
            "#",
            "~",
            "é|*",
        ] {
            assert_eq!(shlex::split(&quoted(word)).unwrap(), [word]);
        }
        assert_eq!(quoted("$HOME"), "'$HOME'");
        assert_eq!(path_word(Path::new("-x")), "./-x");
    }
}
