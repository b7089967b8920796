//! Checks on the committed baseline: that it is complete, and how often the gate errs on it.

use std::path::Path;

use fogbench_games::Stream;

use super::game::Gate;
use super::measure::{Counts, samples_per_round};
use super::{difference, subjects};
use crate::builtin::GATED_GAMES;
use crate::engine::registry::Registry;
use crate::engine::request::Request;
use crate::engine::runner::Runner;
use crate::stats::{Finding, Histogram};
use crate::store::{Baseline, BaselineRow, Entrant, Figures, MeasuredAs, MeasuredBot};

const GATES: usize = 2000;
/// Each simulated baseline serves this many gates, as a committed one serves many.
const GATES_PER_BASELINE: usize = 20;
/// Enough to know the shape of a distribution. The pool itself is the truth that is drawn from.
const POOL_ROUNDS: u64 = 5000;
const CARD_BOTS: [&str; 3] = ["hunt-target", "density", "entropy"];
const LOSS: f64 = 0.03;

fn committed() -> Baseline {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("results/baseline.csv");
    Baseline::read(&path).unwrap().unwrap()
}

fn gate<'a>(request: &'a Request, registry: &'a Registry) -> Gate<'a> {
    Gate {
        baseline: Path::new(""),
        request,
        may_lower: false,
        with_slow: true,
        registry,
    }
}

#[test]
#[ignore = "run by .ci/run, so that a new bot can be tested before it is measured"]
fn every_shipped_strategy_has_its_rows() {
    let (registry, baseline) = (Registry::built_in(), committed());
    let wanted = GATED_GAMES
        .map(|game| subjects::built_in(&gate(&Request::default(), &registry), game).unwrap());
    let rows = baseline.by_key();
    let is_missing = |s: &&MeasuredBot| rows.get(&s.key()).is_none_or(|row| row.subject != **s);
    let cure = |MeasuredBot {
                    game, role, bot, ..
                }: &MeasuredBot| {
        let flag = if *role == MeasuredAs::Hider {
            "hider"
        } else {
            "bot"
        };
        format!(
            "\n  fogbench gate --update --game {game} --{flag} {}",
            bot.spec
        )
    };
    let cures: String = wanted
        .iter()
        .flatten()
        .filter(is_missing)
        .map(cure)
        .collect();
    assert!(
        cures.is_empty(),
        "results/baseline.csv lacks rows; run{cures}"
    );
}

/// Really played samples, each as its score, or `None` for an unsolved hunt.
struct Pool {
    role: MeasuredAs,
    samples: Vec<Option<u8>>,
    mean: f64,
}

impl Pool {
    fn play(registry: &Registry, row: &BaselineRow, spec: &str) -> Self {
        let subject = MeasuredBot {
            bot: Entrant::unlabelled(spec),
            ..row.subject.clone()
        };
        let request = Request::default();
        let gate = gate(&request, registry);
        let mut measurement = gate
            .prepare(&gate.game(&subject.game).unwrap(), &subject)
            .unwrap();
        let mut runner = Runner::new(&request, 2, &registry.monitor);
        let rounds = 0..row.check_rounds.div_ceil(2).min(POOL_ROUNDS);
        measurement.play(&mut runner, rounds).unwrap();
        let counts = Counts::of(row.subject.role, &measurement.tally);
        let bars = (0..)
            .zip(&counts.scores)
            .map(|(score, &n)| (Some(score), n));
        let bars = bars.chain([(None, counts.unsolved)]);
        Self {
            role: row.subject.role,
            samples: bars.flat_map(|(x, n)| vec![x; n as usize]).collect(),
            mean: Histogram(&counts.scores).mean().unwrap(),
        }
    }

    /// The figures of `rounds` drawn from this pool, each sample with the given chance from `other`.
    fn draw(&self, rounds: u64, (other, chance): (&Self, f64), stream: &mut Stream) -> Figures {
        let mut counts = Counts {
            scores: vec![0; 256],
            unsolved: 0,
        };
        for _ in 0..rounds * samples_per_round(self.role) {
            let is_other = chance > 0.0 && stream.fraction() < chance;
            match stream
                .pick(&if is_other { other } else { self }.samples)
                .unwrap()
            {
                Some(score) => counts.scores[usize::from(*score)] += 1,
                None => counts.unsolved += 1,
            }
        }
        counts.figures(self.role)
    }

    /// For each of `gates`, whether `row` fails in it when the bot has become `now`.
    fn failures(&self, row: &BaselineRow, now: (&Self, f64), gates: usize, seed: u64) -> Vec<bool> {
        let (mut stream, mut baseline) = (Stream::new(seed), row.figures);
        let gate = |at: usize| {
            if at.is_multiple_of(GATES_PER_BASELINE) {
                baseline = self.draw(row.figures.rounds, (self, 0.0), &mut stream);
            }
            let check = self.draw(row.check_rounds, now, &mut stream);
            difference::finding(&difference::compare(self.role, &baseline, &check)) == Finding::Loss
        };
        (0..gates).map(gate).collect()
    }
}

/// The rows are drawn independently, which gives at least as many failed gates as shared boards.
#[test]
#[ignore = "takes some minutes"]
fn the_gate_passes_unchanged_bots_and_catches_three_percent() {
    let (registry, mut has_failed) = (Registry::built_in(), [false; GATES]);
    let (mut powers, baseline) = (Vec::new(), committed());
    for (seed, row) in (0..).zip(baseline.rows.iter().filter(|row| !row.is_slow)) {
        let MeasuredBot { game, bot, .. } = &row.subject;
        let clean = Pool::play(&registry, row, &bot.spec);
        let alarms = clean.failures(row, (&clean, 0.0), GATES, seed);
        has_failed.iter_mut().zip(alarms).for_each(|(a, b)| *a |= b);
        if !CARD_BOTS.contains(&bot.spec.as_str()) {
            continue;
        }
        let blundering = |p| {
            (
                p,
                Pool::play(&registry, row, &format!("{}:blunder={p}", bot.spec)),
            )
        };
        let mut dials = [0.1, 0.2, 0.4, 0.8].into_iter().map(blundering);
        let cost = |pool: &Pool| pool.mean / clean.mean - 1.0;
        let (dial, weak) = dials.find(|(_, pool)| cost(pool) >= LOSS).unwrap();
        // Thinned with clean hunts, the blunders cost exactly the loss in question.
        let caught = clean.failures(row, (&weak, LOSS / cost(&weak)), GATES / 4, seed);
        let power = caught.iter().filter(|&&is| is).count() as f64 / caught.len() as f64;
        let (spec, cost) = (&bot.spec, 100.0 * cost(&weak));
        println!(
            "{game} {spec}: blunder={dial} costs {cost:.1}%; 3% is caught {power:.3} of the time"
        );
        powers.push(power);
    }
    let alarms = has_failed.iter().filter(|&&has| has).count();
    println!("unchanged bots fail {alarms} of {GATES} gates");
    assert!(200 * alarms <= 2 * GATES);
    assert!(!powers.is_empty() && powers.iter().all(|&power| power >= 0.95));
}
