//! Numbers and times, as a flag or a config spells them.

use fogbench_games::{Error, excerpt};

use crate::limits;

/// Reads a value, or gives the cure.
pub(crate) type Rule<T> = fn(&str) -> Result<T, String>;

/// A config's value as a flag would spell it.
pub(super) fn plain(value: &toml::Value) -> String {
    let text = value.as_str().map(str::to_owned);
    text.unwrap_or_else(|| value.to_string())
}

pub(crate) fn read<T>(value: &toml::Value, rule: Rule<T>) -> crate::Result<T> {
    rule(&plain(value)).map_err(|cure| refusal(value, &cure))
}

pub(super) fn refusal(value: &toml::Value, cure: &str) -> Error {
    Error::new(format!("`{}` will not do; {cure}", excerpt(&plain(value))))
}

/// Holds the `value` of the setting called `name` to the rule of its flag.
pub(crate) fn check<T>(name: &str, value: impl ToString, rule: Rule<T>) -> crate::Result<()> {
    let read = read(&value.to_string().into(), rule);
    read.map(drop).map_err(|error| error.within(name))
}

/// Reads a count of rounds.
pub(crate) fn rounds(text: &str) -> Result<u64, String> {
    whole(text, 1, limits::ROUNDS)
}

/// Reads the games of a series.
pub(crate) fn series(text: &str) -> Result<u32, String> {
    whole(text, 1, limits::SERIES.into()).map(|games| games as u32)
}

/// Reads the budget of a search.
pub(crate) fn hunts(text: &str) -> Result<u64, String> {
    let range = limits::SEARCH_HUNTS;
    whole(text, *range.start(), *range.end())
}

/// Reads the number of boards on which a move is played out.
pub(crate) fn samples(text: &str) -> Result<u64, String> {
    whole(text, 1, limits::SAMPLED_BOARDS)
}

/// Reads a seed.
pub(crate) fn seed(text: &str) -> Result<u64, String> {
    whole(text, 0, limits::SEED)
}

/// Reads a count of threads.
pub(crate) fn threads(text: &str) -> Result<usize, String> {
    whole(text, 1, limits::THREADS as u64).map(|threads| threads as usize)
}

/// Reads a whole number, in which underscores may group the digits.
fn whole(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.replace('_', "").parse().ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("give a whole number from {least} to {most}"))
}

/// Reads a lead in Elo.
pub(crate) fn lead(text: &str) -> Result<f64, String> {
    let most = limits::ELO_LEAD;
    let lead = text.parse().ok().filter(|lead: &f64| lead.abs() <= most);
    lead.ok_or_else(|| format!("give a number from -{most} to {most}"))
}

/// Reads the chance of a wrong verdict.
pub(crate) fn risk(text: &str) -> Result<f64, String> {
    let risk = text.parse().ok().filter(|&risk| 0.0 < risk && risk < 0.5);
    risk.ok_or_else(|| "give a chance above 0 and below 0.5, such as 0.05".to_owned())
}

/// Reads a time as seconds: `50ms`, `2s`, `1.5min`, or a bare number of seconds.
pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    let seconds = measure(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" => Some(number),
        "min" => Some(number * 60.0),
        _ => None,
    });
    seconds
        .filter(|seconds| limits::BOT_SECONDS.contains(seconds))
        .ok_or_else(|| "give a time from 1ms to a day, such as 50ms, 2s or 5min".to_owned())
}

/// Reads a size as megabytes of 2^20 bytes: `512MB`, `2GB`, `1.5G`.
pub(crate) fn megabytes(text: &str) -> Result<u64, String> {
    let size = measure(text).and_then(|(number, unit)| match unit.as_str() {
        "m" | "mb" | "mib" => Some(number),
        "g" | "gb" | "gib" => Some(number * 1024.0),
        _ => None,
    });
    size.map(|size| size.round() as u64)
        .filter(|size| limits::BOT_MEGABYTES.contains(size))
        .ok_or_else(|| "give a size with its unit, such as 512MB or 2GB".to_owned())
}

/// A number, and the unit after it in small letters.
fn measure(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    Some((number.trim().parse().ok()?, unit.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_has_a_unit() {
        for (text, expected) in [("512MB", 512), (" 2 gb", 2048), ("1.5G", 1536), ("9MiB", 9)] {
            assert_eq!(megabytes(text), Ok(expected));
        }
        for text in ["", "512", "0MB", "-1GB", "1e99GB", "5kB", "1,5GB"] {
            assert!(megabytes(text).is_err(), "{text}");
        }
    }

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
