//! The time that outside bots are allowed, as flags.

use crate::limits;
use crate::store::entrant::Entrant;

/// Time limits for outside bots, in seconds. Built-in bots count work, and have none.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct Allowance {
    /// An outside bot's time for each move or board, such as 50ms or 2s [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    pub move_time: Option<f64>,
    /// An outside bot's time to start and answer `hello` [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    pub start_time: Option<f64>,
}

impl Allowance {
    /// Gives each outside bot among `entrants` the limits that are set here, in place of its own.
    pub fn impose(self, entrants: &mut [Entrant]) {
        for entrant in entrants.iter_mut().filter(|e| e.command().is_some()) {
            entrant.move_time = self.move_time.or(entrant.move_time);
            entrant.start_time = self.start_time.or(entrant.start_time);
        }
    }
}

/// Reads a time as seconds: `50ms`, `2s`, `1.5min`, or a bare number of seconds.
pub(super) fn seconds(text: &str) -> Result<f64, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let seconds = number
        .trim()
        .parse()
        .ok()
        .and_then(|number: f64| match unit {
            "ms" => Some(number / 1000.0),
            "" | "s" => Some(number),
            "min" => Some(number * 60.0),
            _ => None,
        });
    seconds
        .filter(|seconds| limits::BOT_SECONDS.contains(seconds))
        .ok_or_else(|| "give a time from 1ms to a day, such as 50ms, 2s or 5min".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_a_unit_or_is_in_seconds() {
        for (text, expected) in [("50ms", 0.05), (" 2 S", 2.0), ("1.5min", 90.0), ("3", 3.0)] {
            assert_eq!(seconds(text), Ok(expected));
        }
        for text in ["", "0", "-1s", "nan", "inf", "1e99", "2h", "0,5", "0.1ms"] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }
}
