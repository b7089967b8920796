//! `fogbench compare`

mod evidence;
mod wording;

use std::ops::ControlFlow;
use std::path::PathBuf;

use self::evidence::{Evidence, Rounds};
use self::wording::Gauge;
use super::args::{self, DEFAULT_SEED, How, Who};
use super::games::Roster;
use super::setup::{self, Contest};
use super::{Exit, broken, config, terminal};
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::run::schedule::Halt;
use crate::stats::{SequentialTest, expected_score};
use crate::store::entrant::Entrant;

/// Test whether the first bot is stronger than the second
///
/// It plays rounds until the evidence favours a lead of --elo1 or one of --elo0. The exit code is
/// 0 for stronger, 1 for not stronger, 3 for undecided and 4 if a bot broke. With several games,
/// 0 means stronger in all of them.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench compare --game classic --bot density --bot parity
  fogbench compare --game torpedo --bot density --bot parity --rounds 5000
  fogbench compare --config examples/tournament.toml --bot hunter:stride=2 --bot hunter:stride=1")]
pub(super) struct Args {
    #[command(flatten)]
    who: Who,
    /// A TOML file with the games and bots; two --bot labels pick from it, unless it has just two
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A lead in Elo that counts as not stronger
    #[arg(long, value_name = "ELO", default_value_t = 0.0)]
    #[arg(value_parser = lead, allow_hyphen_values = true)]
    elo0: f64,
    /// A lead in Elo that counts as stronger
    #[arg(long, value_name = "ELO", default_value_t = 10.0)]
    #[arg(value_parser = lead, allow_hyphen_values = true)]
    elo1: f64,
    /// The chance of "stronger" when the lead is only --elo0
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = risk)]
    alpha: f64,
    /// The chance of "not stronger" when the lead is --elo1
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = risk)]
    beta: f64,
    /// Give up, undecided, after this many rounds
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = args::rounds)]
    max_rounds: u64,
    /// Play exactly this many rounds and judge once, for figures that are fit to publish
    #[arg(long, value_name = "N", value_parser = args::rounds)]
    #[arg(conflicts_with_all = ["alpha", "beta", "max_rounds"])]
    rounds: Option<u64>,
    #[command(flatten)]
    how: How,
}

fn lead(text: &str) -> Result<f64, String> {
    let most = limits::ELO_LEAD;
    let lead = text.parse().ok().filter(|lead: &f64| lead.abs() <= most);
    lead.ok_or_else(|| format!("give a number from -{most} to {most}"))
}

fn risk(text: &str) -> Result<f64, String> {
    let risk = text.parse().ok().filter(|&risk| 0.0 < risk && risk < 0.5);
    risk.ok_or_else(|| "give a chance above 0 and below 0.5, such as 0.05".to_owned())
}

/// How the test of one game ended. The last of these among the games sets the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Stronger,
    Undecided,
    NotStronger,
    Interrupted,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    if args.elo0 >= args.elo1 {
        return Err(Error::new(format!(
            "--elo1 ({}) must be above --elo0 ({}); raise it",
            args.elo1, args.elo0
        )));
    }
    let (rounds, mut how) = (args.rounds.unwrap_or(args.max_rounds), args.how.clone());
    let (games, request) = config::for_test(args.config.as_deref(), &args.who, &mut how, rounds)?;
    if games.is_empty() {
        check_pair(&request.bots)?;
    }
    for game in &games {
        check_pair(&request.for_game(game).1.bots)?;
    }
    let mut worst = Verdict::Stronger;
    for contest in setup::contests(roster, &games, &request)? {
        let (verdict, evidence) = play(args, &how, &contest)?;
        let lineup = contest.field.lineup();
        terminal::print(wording::report(args, lineup, verdict, &evidence))?;
        worst = worst.max(verdict);
        if worst == Verdict::Interrupted {
            break;
        }
    }
    Ok(match worst {
        Verdict::Stronger => Exit::Done,
        Verdict::Undecided => Exit::Undecided,
        Verdict::NotStronger => Exit::Weaker,
        Verdict::Interrupted => Exit::Interrupted,
    })
}

fn check_pair(bots: &[Entrant]) -> Result<()> {
    let labels: Vec<String> = bots.iter().map(|bot| excerpt(&bot.label)).collect();
    let choices = match labels.len() {
        2 => return Ok(()),
        0 | 1 => String::new(),
        _ => format!(", with two of: {}", labels.join(", ")),
    };
    Err(Error::new(format!(
        "compare takes exactly two bots, not {}; write --bot NEW --bot OLD{choices}",
        bots.len()
    )))
}

impl Args {
    /// The sequential test, unless the number of rounds is fixed.
    fn test(&self) -> Option<SequentialTest> {
        let test = || SequentialTest::new([self.elo0, self.elo1], self.alpha, self.beta);
        self.rounds.is_none().then(test)
    }

    /// The verdict on a fixed number of rounds: which lead the win rate's interval rules out.
    fn judge_once(&self, evidence: &Evidence) -> Verdict {
        match evidence.win_rate() {
            Some(rate) if rate.low > expected_score(self.elo0) => Verdict::Stronger,
            Some(rate) if rate.high < expected_score(self.elo1) => Verdict::NotStronger,
            _ => Verdict::Undecided,
        }
    }
}

/// Takes the rounds one by one and in order, so that where blocks end never shows. Whatever other
/// threads played past the deciding round is dropped, failures included.
fn play(args: &Args, how: &How, contest: &Contest) -> Result<(Verdict, Evidence)> {
    let (lineup, rounds) = (contest.field.lineup(), contest.plan.rounds);
    let (test, mut evidence, mut is_stronger) = (args.test(), Evidence::default(), None);
    let schedule = how.schedule(how.seed.unwrap_or(DEFAULT_SEED));
    let gauge = Gauge::new(&lineup.game, rounds, test, how.quiet);
    let halt = schedule.play(&contest.field, 0..rounds, Rounds::default(), |block| {
        let mut failure = broken::first_failure(lineup, &block.tally);
        for (number, round) in block.rounds.zip(&block.digest.0) {
            if let Some((_, error)) = failure.take_if(|(at, _)| *at == number) {
                return Err(error);
            }
            evidence.add(round);
            is_stronger = test.and_then(|test| test.decide(test.llr(evidence.scores)));
            if is_stronger.is_some() {
                return Ok(ControlFlow::Break(()));
            }
            gauge.log(&evidence);
        }
        gauge.draw(&evidence);
        Ok(ControlFlow::Continue(()))
    })?;
    let verdict = match (halt, is_stronger) {
        (Halt::Interrupted, _) => Verdict::Interrupted,
        (_, Some(true)) => Verdict::Stronger,
        (_, Some(false)) => Verdict::NotStronger,
        (_, None) if test.is_some() => Verdict::Undecided,
        (_, None) => args.judge_once(&evidence),
    };
    Ok((verdict, evidence))
}
