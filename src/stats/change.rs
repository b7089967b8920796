//! Whether a figure has moved between a large earlier sample and a fresh, independent one.

use super::estimate::student_quantile;

/// The chance that luck alone shows as a loss in one figure, and again as a gain.
const FALSE_ALARM: f64 = 1.0 / 20_000.0;
/// A loss counts as visible if it is caught 95 times in 100; this is that normal quantile.
const Z_VISIBLE: f64 = 1.644_853_626_951_472;

/// The earlier, larger sample sets the variance, unless the fresh one's is over this many times as
/// large. A weakened bot varies a little more, and must not hide behind that.
const WIDER_VARIANCE: f64 = 1.5;

/// Which way a figure should go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Better {
    Lower,
    Higher,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Finding {
    Same,
    Gain,
    Loss,
}

/// A sample of at least one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub count: u64,
    pub mean: f64,
    pub sd: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub finding: Finding,
    /// The smallest true loss that samples of these sizes catch 95 times in 100.
    pub visible: f64,
}

impl Change {
    /// Compares the means of values that come in steps of `step`.
    pub fn of_means(before: Sample, now: Sample, step: f64, better: Better) -> Self {
        let (earlier, later) = (before.count as f64, now.count as f64);
        // As if one more value were a step away: a sample of equal values proves no constant.
        let known = before.sd * before.sd + step * step / earlier;
        let fresh = known.max(now.sd * now.sd / WIDER_VARIANCE);
        let error = (known / earlier + fresh / later).sqrt();
        let alarm = student_quantile(1.0 - FALSE_ALARM, before.count - 1);
        let rise = (now.mean - before.mean) / error;
        Self {
            finding: better.finding(rise > alarm, rise < -alarm),
            visible: (alarm + Z_VISIBLE) * error,
        }
    }

    /// Compares two shares, each as `[hits, trials]`, by Fisher's exact test. A bot that never
    /// missed has no variance, so a test on means would not do.
    pub fn of_shares(before: [u64; 2], now: [u64; 2], better: Better) -> Self {
        let misses = |[hits, trials]: [u64; 2]| [trials - hits, trials];
        let (has_risen, has_fallen) = (rose(before, now), rose(misses(before), misses(now)));
        let bad = match better {
            Better::Lower => before,
            Better::Higher => misses(before),
        };
        Self {
            finding: better.finding(has_risen, has_fallen),
            visible: visible_rise(bad, now[1]),
        }
    }
}

impl Better {
    fn finding(self, has_risen: bool, has_fallen: bool) -> Finding {
        match (self, has_risen, has_fallen) {
            (_, false, false) => Finding::Same,
            (Self::Lower, true, _) | (Self::Higher, _, true) => Finding::Loss,
            _ => Finding::Gain,
        }
    }
}

/// Whether `now` has more of all the hits than luck would deal it.
fn rose([old_hits, old]: [u64; 2], [hits, new]: [u64; 2]) -> bool {
    if u128::from(hits) * u128::from(old) <= u128::from(old_hits) * u128::from(new) {
        return false;
    }
    let ln_factorial = |n: u64| libm::lgamma(n as f64 + 1.0);
    let ln_ways = |n: u64, k: u64| ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k);
    let ln_chance =
        ln_ways(new, hits) + ln_ways(old, old_hits) - ln_ways(old + new, old_hits + hits);
    let (mut chance, mut tail) = (libm::exp(ln_chance), 0.0);
    for moved in 0..=old_hits.min(new - hits) {
        tail += chance;
        if tail > FALSE_ALARM || chance <= 1e-9 * tail {
            break;
        }
        let (here, there) = (hits + moved, old_hits - moved);
        chance *= (new - here) as f64 / (here + 1) as f64 * there as f64 / (old - there + 1) as f64;
    }
    tail <= FALSE_ALARM
}

/// About how far the share of `before` must rise for `trials` more to show it 95 times in 100.
fn visible_rise(before: [u64; 2], trials: u64) -> f64 {
    let (mut quiet, mut alarming) = (0, trials + 1);
    while quiet + 1 < alarming {
        let hits = u64::midpoint(quiet, alarming);
        match rose(before, [hits, trials]) {
            true => alarming = hits,
            false => quiet = hits,
        }
    }
    let (hits, trials) = (alarming as f64, trials as f64);
    let spread = (hits * (1.0 - hits / trials)).max(0.0).sqrt();
    ((hits + Z_VISIBLE * spread + 1.0) / trials).min(1.0) - before[0] as f64 / before[1] as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(count: u64, mean: f64, sd: f64) -> Sample {
        Sample { count, mean, sd }
    }

    #[test]
    fn a_mean_must_move_by_3_89_standard_errors() {
        // The standard error of the difference is 10 √(1/80,000 + 1/10,000) = 0.106066.
        let before = sample(80_000, 50.0, 10.0);
        let change =
            |mean, better| Change::of_means(before, sample(10_000, mean, 10.0), 1.0, better);
        let findings = [49.58, 49.59, 50.41, 50.42].map(|mean| change(mean, Better::Lower).finding);
        assert_eq!(
            findings,
            [Finding::Gain, Finding::Same, Finding::Same, Finding::Loss]
        );
        assert_eq!(change(49.58, Better::Higher).finding, Finding::Loss);
        assert!((change(50.0, Better::Lower).visible - 0.5871).abs() < 1e-4);
    }

    #[test]
    fn only_a_much_wider_spread_excuses_a_rise() {
        let finding = |sd| {
            let (before, now) = (sample(80_000, 50.0, 10.0), sample(10_000, 50.42, sd));
            Change::of_means(before, now, 1.0, Better::Lower).finding
        };
        assert_eq!([12.0, 15.0].map(finding), [Finding::Loss, Finding::Same]);
    }

    #[test]
    fn samples_without_spread_still_give_a_finding() {
        let finding = |mean| {
            let (before, now) = (sample(800, 5.0, 0.0), sample(100, mean, 0.0));
            Change::of_means(before, now, 1.0, Better::Lower).finding
        };
        assert_eq!([5.0, 6.0].map(finding), [Finding::Same, Finding::Loss]);
    }

    #[test]
    fn a_perfect_record_is_lost_at_the_fifth_miss() {
        // All of k misses fall in a ninth of the trials with chance 9^-k: 1 in 6,561, 1 in 59,049.
        let change = |hits| Change::of_shares([8000, 8000], [hits, 1000], Better::Higher);
        let findings = [1000, 996, 995, 0].map(|hits| change(hits).finding);
        assert_eq!(
            findings,
            [Finding::Same, Finding::Same, Finding::Loss, Finding::Loss]
        );
        // A Poisson count reaches 5 in 95 cases of 100 from a mean of 9.15.
        assert!((0.009_15..0.01).contains(&change(1000).visible));
    }

    #[test]
    fn the_tail_of_the_exact_test_is_that_of_brute_force() {
        let ways = |n: u64, k: u64| (0..k).fold(1.0, |w, i| w * (n - i) as f64 / (i + 1) as f64);
        let (old, new) = (60, 25);
        for (old_hits, hits) in (0..=old).flat_map(|a| (0..=new).map(move |b| (a, b))) {
            let all = old_hits + hits;
            let deals = (hits..=new.min(all)).map(|k| ways(new, k) * ways(old, all - k));
            let is_rare = deals.sum::<f64>() / ways(old + new, all) <= FALSE_ALARM;
            assert_eq!(rose([old_hits, old], [hits, new]), is_rare);
        }
    }
}
