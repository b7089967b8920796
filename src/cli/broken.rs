//! A verdict is worth nothing if a bot broke on the way to it, so the first failure ends a test.

use crate::error::{Error, Kind, excerpt};
use crate::run::lineup::Lineup;
use crate::run::tally::Tally;

/// The round of the earliest failure in `tally`, and the error that reports it.
pub(super) fn first_failure(lineup: &Lineup, tally: &Tally) -> Option<(u64, Error)> {
    let firsts = tally.failures.iter();
    let firsts = firsts.filter_map(|(name, failures)| Some((failures.listed.first()?, name)));
    let (failure, name) = firsts.min()?;
    let moment = match failure.turn {
        0 => "while hiding".to_owned(),
        turn => format!("at move {turn}"),
    };
    let error = Error::new(format!(
        "`{}` broke in {}, in round {} {moment}: {}",
        excerpt(name),
        excerpt(&lineup.game),
        failure.round,
        failure.reason
    ));
    Some((failure.round, error.with_kind(Kind::BotBroke)))
}
