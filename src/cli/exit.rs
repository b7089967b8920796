//! Exit codes.

use fogbench_games::ErrorKind;

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Done = 0,
    Weaker = 1,
    BadInput = 2,
    Undecided = 3,
    BotBroke = 4,
    Interrupted = 130,
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::BotBroke => Self::BotBroke,
            ErrorKind::Cancelled => Self::Interrupted,
            _ => Self::BadInput,
        }
    }
}
