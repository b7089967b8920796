//! The one error type, and help for wording its messages.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use crate::Cell;

/// A result whose error is fogbench's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something went wrong, in words that name the cause and, where there is one, the cure.
///
/// ```
/// # use fogbench_games as fogbench;
/// let error = fogbench::Error::new("`depth` must be even; try depth=4");
/// assert_eq!(error.to_string(), "`depth` must be even; try depth=4");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String, Option<Findings>)>);

/// What a study had found when it ended in an error, or a [`Flaw`]. It has no part in comparing errors.
#[derive(Clone)]
struct Findings(Arc<dyn Any + Send + Sync + RefUnwindSafe>);

impl PartialEq for Findings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Findings {}

impl fmt::Debug for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Findings")
    }
}

/// The cause of an error as data, for a page that words it in its reader's language.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Flaw {
    pub kind: &'static str,
    /// Where on the board it is.
    pub cells: Vec<Cell>,
}

/// What an [`Error`] is about, and so what a caller may do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or a file will not do, or a file cannot be read or written.
    BadInput,
    /// A bot is unknown in this game, or does not play these rules.
    Unsupported,
    /// A bot broke: an illegal move or board, an error, a crash or a time-out.
    BotBroke,
    /// The work was stopped through a `CancelHandle`.
    Cancelled,
    /// The machine could not give an outside bot its files, processes, memory or sandbox. That is
    /// never scored against the bot. Nor is a pause that the bot asks for, which is of this kind too.
    Shortage,
    /// A bot gave its hunt up, which loses it but is no failure.
    Resigned,
}

impl Error {
    /// An error with this message.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::BadInput, message.into(), None)))
    }

    /// A strategy's refusal of a game's rules. A default game is then left out of the run, and
    /// one that the user asked for is reported as bad input.
    pub fn unsupported(why: impl Into<String>) -> Self {
        Self::new(why).with_kind(ErrorKind::Unsupported)
    }

    /// What a study had found when this error ended it, if anything. `T` is what the study would
    /// have returned, such as `Exploit`.
    pub fn findings<T: Any>(&self) -> Option<&T> {
        let found: &dyn Any = &*self.0.2.as_ref()?.0;
        found.downcast_ref()
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

// For fogbench's other crates alone.
#[doc(hidden)]
impl Error {
    /// A failure to `act` ("read", "write") on a file or folder.
    pub fn file(act: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot {act} {}: {cause}", path.display()))
    }

    /// The error for a `name` that is no known `noun`: it offers the nearest name and the choices.
    pub fn unknown<S: AsRef<str>>(
        noun: &str,
        name: &str,
        choices: impl IntoIterator<Item = S>,
    ) -> Self {
        let choices: Vec<S> = choices.into_iter().collect();
        let choices: Vec<&str> = choices.iter().map(S::as_ref).collect();
        let name = excerpt(name);
        let cure = match (nearest(&name, &choices), choices.join(", ")) {
            (_, all) if all.is_empty() => "there are none".to_owned(),
            (Some(near), all) => format!("did you mean `{near}`? The choices are: {all}"),
            (None, all) => format!("the choices are: {all}"),
        };
        Self::new(format!("unknown {noun} `{name}`; {cure}"))
    }

    /// Puts `place` in front of the message.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.1 = format!("{place}: {}", self.0.1);
        self
    }

    /// Puts `cure` after the message, on a line of its own.
    pub fn followed_by(mut self, cure: impl fmt::Display) -> Self {
        self.0.1 = format!("{}\n{cure}", self.0.1);
        self
    }

    /// Marks this as a bot's failure at `place`, unless it is the machine's or a cancel.
    pub fn broke(self, place: impl fmt::Display) -> Self {
        match self.kind() {
            ErrorKind::Shortage | ErrorKind::Cancelled => self.within(place),
            _ => self.within(place).with_kind(ErrorKind::BotBroke),
        }
    }

    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.0 = kind;
        self
    }

    pub fn with_flaw(self, kind: &'static str, cells: &[Cell]) -> Self {
        let cells = cells.to_vec();
        self.with_findings(Flaw { kind, cells })
    }

    pub fn with_findings(mut self, found: impl Any + Send + Sync + RefUnwindSafe) -> Self {
        self.0.2 = Some(Findings(Arc::new(found)));
        self
    }
}

/// Returns an [`Error`] whose message is made as by `format!`.
#[doc(hidden)]
#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// A user's text made fit to quote in a message: short, on one line, with no control codes.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let mut shown = String::new();
    for (count, letter) in text.chars().enumerate() {
        if count == LONGEST {
            shown.push('…');
            break;
        } else if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A stranger's words, which must not send control codes to a terminal.
pub fn printable(words: &str) -> String {
    let turns_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    words.replace(
        |it: char| it.is_control() && it != '\n' || turns_text(it),
        " ",
    )
}

fn nearest<'a>(name: &str, choices: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    choices
        .iter()
        .map(|&choice| (strsim::damerau_levenshtein(&name, choice), choice))
        .filter(|&(distance, choice)| distance <= choice.len().div_ceil(3))
        .min()
        .map(|(_, choice)| choice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_name_gets_the_nearest_and_all_choices() {
        let message = |name| Error::unknown("bot", name, ["density", "parity"]).to_string();
        assert_eq!(
            message("Densty"),
            "unknown bot `Densty`; did you mean `density`? The choices are: density, parity"
        );
        assert_eq!(
            message("zebra"),
            "unknown bot `zebra`; the choices are: density, parity"
        );
    }

    #[test]
    fn neither_a_cancel_nor_a_shortage_is_laid_on_a_bot() {
        let blamed = |kind| Error::new("stop").with_kind(kind).broke("`mine`").kind();
        assert_eq!(blamed(ErrorKind::Cancelled), ErrorKind::Cancelled);
        assert_eq!(blamed(ErrorKind::Shortage), ErrorKind::Shortage);
        assert_eq!(blamed(ErrorKind::BadInput), ErrorKind::BotBroke);
    }

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(excerpt("a\nb\u{1b}"), "a\\nb\\u{1b}");
        assert_eq!(excerpt(&"é".repeat(1000)).chars().count(), 121);
    }
}
