//! Figures as people read them, on a page or in the terminal.

use indicatif::HumanCount;

use crate::stats::Estimate;

const UNDEFINED: &str = "-";

pub(crate) fn decimal(value: Option<f64>, places: usize) -> String {
    value.map_or(UNDEFINED.to_owned(), |value| fixed(value, places))
}

/// `value` with this many decimals, and never as minus zero.
pub(crate) fn fixed(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    match text.strip_prefix('-') {
        Some(size) if size.trim_matches(['0', '.']).is_empty() => size.to_owned(),
        _ => text,
    }
}

/// A share in percent, which reads 0 or 100 only if it is exactly that.
pub(crate) fn percent(share: Option<f64>) -> String {
    match share {
        None => UNDEFINED.to_owned(),
        Some(share) if share > 0.0 && share < 0.0005 => "<0.1%".to_owned(),
        Some(share) if (0.9995..1.0).contains(&share) => ">99.9%".to_owned(),
        Some(share) => format!("{:.1}%", 100.0 * share),
    }
}

/// An interval's bounds, times `scale`.
pub(crate) fn span(estimate: Option<Estimate>, scale: f64, places: usize) -> String {
    estimate.map_or(UNDEFINED.to_owned(), |Estimate { low, high, .. }| {
        let [low, high] = [low, high].map(|bound| fixed(bound * scale, places));
        format!("{low} to {high}")
    })
}

/// `1 round`, `20,000 rounds`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", HumanCount(count))
}

/// A time to three digits or so, in the unit that suits it.
pub(super) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let unit = units.into_iter().find(|unit| seconds >= 0.9995 * unit.0);
    let (size, name) = unit.unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    let places = usize::from(value < 99.95) + usize::from(value < 9.995);
    // Read back, the rounded value prints without trailing zeros.
    let rounded = fixed(value, places).parse().unwrap_or(value);
    format!("{rounded} {name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_takes_the_unit_that_suits_it() {
        let times = [1e-7, 0.999_999_9e-3, 0.012_34, 2.5, 1200.0].map(duration);
        assert_eq!(times, ["100 ns", "1 ms", "12.3 ms", "2.5 s", "1200 s"]);
    }
}
