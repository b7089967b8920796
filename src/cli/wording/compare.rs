//! What `compare` shows while it plays, and what it says in the end.

use indicatif::HumanCount;

use crate::engine::comparison::{Comparison, Criterion, Evidence};
use crate::report::numbers::{counted, decimal, fixed, percent, span};
use crate::stats::{Scores, SequentialTest};

/// Where the evidence stands between the test's bounds, as a drawing.
pub(crate) fn needle(test: &SequentialTest, seen: &Comparison) -> String {
    const WIDTH: usize = 21;
    let (llr, [low, high]) = (test.llr(&seen.evidence.scores), test.bounds);
    let at = ((llr - low) / (high - low) * WIDTH as f64) as usize;
    let scale = String::from_iter((0..WIDTH).map(|mark| if mark == at { '#' } else { '-' }));
    format!("not stronger [{scale}] stronger, LLR {llr:+.2}")
}

/// The same for a log.
pub(crate) fn log_line(test: &SequentialTest, seen: &Comparison) -> String {
    let rounds = counted(seen.rounds(), "round");
    let llr = between_bounds(test, &seen.evidence);
    format!("{}: {rounds}, LLR {llr}", seen.game)
}

fn between_bounds(test: &SequentialTest, evidence: &Evidence) -> String {
    let (llr, [low, high]) = (fixed(test.llr(&evidence.scores), 2), test.bounds);
    format!("{llr} (bounds {low:.2} and {high:.2})")
}

/// The verdict on one game, with its figures.
pub(crate) fn report(comparison: &Comparison) -> String {
    let seen = &comparison.evidence;
    let [lost, split, won] = Scores(&seen.scores).lost_split_won().map(HumanCount);
    let rate = seen.win_rate();
    let rounds = HumanCount(seen.rounds());
    let mut lines = vec![
        format!("{}: {}", comparison.game, sentence(comparison)),
        format!("  rounds      {rounds} ({won} won, {split} split, {lost} lost)"),
        format!(
            "  win rate    {} (95% interval {})",
            percent(rate.map(|rate| rate.value)),
            span(rate, 100.0, 1)
        ),
    ];
    if seen.differences.count() > 0 {
        lines.extend(shots(seen));
    }
    if let Some(test) = comparison.test {
        lines.push(format!("  LLR         {}", between_bounds(&test, seen)));
        lines.push(
            "  A test that stops early flatters its own result; for figures to publish, \
             use --rounds."
                .to_owned(),
        );
    }
    lines.join("\n") + "\n"
}

fn sentence(comparison: &Comparison) -> String {
    let Criterion { elo0, elo1, .. } = comparison.criterion;
    let [first, second] = &comparison.bots;
    match comparison.is_stronger {
        Some(true) if elo0 > 0.0 => {
            format!("`{first}` is stronger than `{second}`, by more than {elo0} Elo.")
        }
        Some(true) if elo0 < 0.0 => {
            let margin = -elo0;
            format!("`{first}` is not weaker than `{second}` by as much as {margin} Elo.")
        }
        Some(true) => format!("`{first}` is stronger than `{second}`."),
        Some(false) if elo1 > 0.0 => {
            format!("`{first}` is not stronger than `{second}` by as much as {elo1} Elo.")
        }
        Some(false) if elo1 < 0.0 => {
            let margin = -elo1;
            format!("`{first}` is weaker than `{second}`, by more than {margin} Elo.")
        }
        Some(false) => format!("`{first}` is weaker than `{second}`."),
        None if comparison.is_cancelled => format!("interrupted before a verdict on `{first}`."),
        None => {
            let flag = comparison.test.map_or("--rounds", |_| "--max-rounds");
            format!("undecided between `{first}` and `{second}`; raise {flag}.")
        }
    }
}

fn shots(seen: &Evidence) -> Vec<String> {
    let (boards, mut lines) = (2 * seen.rounds(), Vec::new());
    if seen.solved != [boards; 2] {
        let [first, second] = seen.solved.map(|n| percent(Some(n as f64 / boards as f64)));
        lines.push(format!("  solved      {first} against {second}"));
    }
    let difference = seen.differences.mean_estimate();
    let mean = |total: u64| decimal((boards > 0).then(|| total as f64 / boards as f64), 3);
    let [first, second] = seen.shots.map(mean);
    let boards = counted(boards, "board");
    lines.push(format!(
        "  mean shots  {first} against {second}, on {boards}"
    ));
    lines.push(format!(
        "  difference  {} shots (95% interval {})",
        decimal(difference.map(|difference| difference.value), 3),
        span(difference, 1.0, 3)
    ));
    lines
}
