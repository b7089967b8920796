//! What `compare` shows while it plays, and what it says in the end.

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::evidence::Evidence;
use super::{Args, Verdict};
use crate::cli::terminal::{self, counted};
use crate::report::numbers::{decimal, fixed, percent, span};
use crate::run::lineup::Lineup;
use crate::stats::SequentialTest;

/// The way towards the bounds: a needle on a terminal, and elsewhere a line now and then.
pub(super) struct Gauge {
    bar: ProgressBar,
    test: Option<SequentialTest>,
    /// The game's name, if lines are wanted.
    logged_as: Option<String>,
}

impl Gauge {
    const WIDTH: usize = 21;
    const FIRST_LINE: u64 = 32;

    pub fn new(game: &str, rounds: u64, test: Option<SequentialTest>, quiet: bool) -> Self {
        let bar = terminal::progress(game, rounds, quiet);
        // A sequential test does not know how many rounds it will take.
        let needle = ProgressStyle::with_template("{prefix} {msg}, round {human_pos}");
        if let (Some(_), Ok(style)) = (test, needle) {
            bar.set_style(style);
        }
        let logged_as = (!quiet && bar.is_hidden()).then(|| game.to_owned());
        Self {
            bar,
            test,
            logged_as,
        }
    }

    /// Prints a line each time that the rounds have doubled.
    pub fn log(&self, evidence: &Evidence) {
        let rounds = evidence.rounds();
        if let (Some(game), Some(test)) = (&self.logged_as, &self.test)
            && rounds >= Self::FIRST_LINE
            && rounds.is_power_of_two()
        {
            let (rounds, llr) = (counted(rounds, "round"), between_bounds(test, evidence));
            terminal::tell(format_args!("{game}: {rounds}, LLR {llr}"));
        }
    }

    pub fn draw(&self, evidence: &Evidence) {
        self.bar.set_position(evidence.rounds());
        if let Some(test) = &self.test {
            let (llr, [low, high]) = (test.llr(evidence.scores), test.bounds);
            let at = ((llr - low) / (high - low) * Self::WIDTH as f64) as usize;
            let scale = (0..Self::WIDTH).map(|mark| if mark == at { '#' } else { '-' });
            let scale: String = scale.collect();
            let needle = format!("not stronger [{scale}] stronger, LLR {llr:+.2}");
            self.bar.set_message(needle);
        }
    }
}

fn between_bounds(test: &SequentialTest, evidence: &Evidence) -> String {
    let (llr, [low, high]) = (fixed(test.llr(evidence.scores), 2), test.bounds);
    format!("{llr} (bounds {low:.2} and {high:.2})")
}

/// The verdict on one game, with its figures.
pub(super) fn report(args: &Args, lineup: &Lineup, verdict: Verdict, seen: &Evidence) -> String {
    let names = [0, 1].map(|bot| lineup.bots[bot].label.as_str());
    let [lost, split, won] = seen.scores.map(HumanCount);
    let rate = seen.win_rate();
    let rounds = HumanCount(seen.rounds());
    let mut lines = vec![
        format!("{}: {}", lineup.game, sentence(args, names, verdict)),
        format!("  rounds      {rounds} ({won} won, {split} split, {lost} lost)"),
        format!(
            "  win rate    {} (95% interval {})",
            percent(rate.map(|rate| rate.value)),
            span(rate, 100.0, 1)
        ),
    ];
    lines.extend(shots(seen));
    if let Some(test) = args.test() {
        lines.push(format!("  LLR         {}", between_bounds(&test, seen)));
        lines.push(
            "  A test that stops early flatters its own result; for figures to publish, \
             use --rounds."
                .to_owned(),
        );
    }
    lines.join("\n") + "\n"
}

fn sentence(args: &Args, [first, second]: [&str; 2], verdict: Verdict) -> String {
    let (elo0, elo1) = (args.elo0, args.elo1);
    match verdict {
        Verdict::Stronger if elo0 > 0.0 => {
            format!("`{first}` is stronger than `{second}`, by more than {elo0} Elo.")
        }
        Verdict::Stronger if elo0 < 0.0 => {
            format!(
                "`{first}` is not weaker than `{second}` by as much as {} Elo.",
                -elo0
            )
        }
        Verdict::Stronger => format!("`{first}` is stronger than `{second}`."),
        Verdict::NotStronger if elo1 > 0.0 => {
            format!("`{first}` is not stronger than `{second}` by as much as {elo1} Elo.")
        }
        Verdict::NotStronger if elo1 < 0.0 => {
            format!(
                "`{first}` is weaker than `{second}`, by more than {} Elo.",
                -elo1
            )
        }
        Verdict::NotStronger => format!("`{first}` is weaker than `{second}`."),
        Verdict::Undecided => {
            let flag = args.rounds.map_or("--max-rounds", |_| "--rounds");
            format!("undecided between `{first}` and `{second}`; raise {flag}.")
        }
        Verdict::Interrupted => format!("interrupted before a verdict on `{first}`."),
    }
}

fn shots(seen: &Evidence) -> Vec<String> {
    let (boards, shared) = (2 * seen.rounds(), seen.differences.count());
    let mut lines = Vec::new();
    if shared < boards {
        let [first, second] = seen.solved.map(|n| percent(Some(n as f64 / boards as f64)));
        lines.push(format!("  solved      {first} against {second}"));
    }
    let difference = seen.differences.mean_estimate();
    let mean = |total: u64| decimal((shared > 0).then(|| total as f64 / shared as f64), 3);
    let [first, second] = seen.shots.map(mean);
    let shared = counted(shared, "board");
    lines.push(format!(
        "  mean shots  {first} against {second}, on {shared} that both solved"
    ));
    lines.push(format!(
        "  difference  {} shots (95% interval {})",
        decimal(difference.map(|difference| difference.value), 3),
        span(difference, 1.0, 3)
    ));
    lines
}
