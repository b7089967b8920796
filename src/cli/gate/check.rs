//! The gate proper: measures the baseline's rows again and judges each.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use super::choice::chosen_rows;
use super::measure::Measurement;
use super::verdict::{self, Comparison};
use super::{Arena, Args};
use crate::cli::Exit;
use crate::cli::args::DEFAULT_SEED;
use crate::cli::games::Roster;
use crate::cli::terminal::{self, counted};
use crate::error::{Error, Kind, Result, excerpt};
use crate::run::schedule::Halt;
use crate::stats::Finding;
use crate::store::baseline::{BaselineRow, MeasuredAs, MeasuredBot};

/// What the rows have shown so far.
#[derive(Default)]
struct Outcome {
    table: Vec<Vec<String>>,
    findings: Vec<(MeasuredBot, Finding)>,
    breakages: Vec<Error>,
    skipped: u64,
    /// The rows whose sample is too small to show any loss.
    blind: u64,
    is_interrupted: bool,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let mut outcome = Outcome::default();
    let ready = prepare(args, roster, &mut outcome)?;
    let schedule = args.how.schedule(args.how.seed.unwrap_or(DEFAULT_SEED));
    let count = ready.len();
    for (place, (row, mut measurement, most_shots)) in (1..).zip(ready) {
        measurement.announce(place, count, args.how.quiet);
        // A check on the baseline's own boards would be no independent sample.
        let first = if schedule.seed == row.seed {
            row.figures.rounds
        } else {
            0
        };
        let rounds = first..first + args.rounds.unwrap_or(row.check_rounds);
        match measurement.play(&schedule, rounds, args.how.quiet) {
            Ok(Halt::Interrupted) => {
                outcome.is_interrupted = true;
                break;
            }
            Ok(_) => outcome.judge(&row, &measurement, most_shots),
            Err(error) if error.kind() == Kind::BotBroke => outcome.note_breakage(&row, error),
            Err(error) => return Err(error),
        }
    }
    outcome.tell(args)
}

/// Sets up every chosen row, so that a fault in the last shows before the first is played. Each
/// comes with the most shots that its game allows.
fn prepare(
    args: &Args,
    roster: &Roster,
    outcome: &mut Outcome,
) -> Result<Vec<(BaselineRow, Measurement, usize)>> {
    let path = args.baseline.display();
    let is_named = !(args.who.bots.is_empty() && args.hiders.is_empty());
    let mut ready = Vec::new();
    for row in chosen_rows(args)? {
        let is_skipped = row.is_slow && !args.slow && !is_named;
        let set_up = || {
            let arena = roster.load(&row.subject.game)?.arena();
            arena.check_listed(&row.subject)?;
            check_range(&arena, &row)?;
            let contest = || arena.contest(&row.subject, args.who.allowance);
            let contest = (!is_skipped).then(contest).transpose()?;
            Ok::<_, Error>(contest.map(|contest| (contest, arena.most_shots)))
        };
        let (label, game) = (excerpt(&row.subject.bot.label), excerpt(&row.subject.game));
        let place = format!("{path}, the row of `{label}` in {game}");
        match set_up().map_err(|error| error.within(place))? {
            Some((contest, most_shots)) => ready.push((
                row.clone(),
                Measurement::new(row.subject, contest),
                most_shots,
            )),
            None => outcome.skipped += 1,
        }
    }
    if ready.is_empty() {
        let message =
            format!("every chosen row of {path} is slow, so none was checked; add --slow");
        return Err(Error::new(message));
    }
    Ok(ready)
}

/// A spreadsheet that takes a decimal point for a thousands mark would make any bot look strong.
fn check_range(arena: &Arena, row: &BaselineRow) -> Result<()> {
    let most = arena.most_shots as f64;
    match row.figures.mean_and_sd {
        Some((mean, sd)) if mean.max(sd) > most => Err(Error::new(format!(
            "its mean is {mean} and its sd {sd}, but no hunt takes over {most} shots; \
             restore the decimal point, or write the row again with --update"
        ))),
        _ => Ok(()),
    }
}

impl Outcome {
    fn judge(&mut self, row: &BaselineRow, measurement: &Measurement, most_shots: usize) {
        let subject = &row.subject;
        let comparisons = verdict::compare(subject.role, &row.figures, &measurement.figures());
        let lines = comparisons.iter().map(|c| c.cells(subject, c.word()));
        self.table.extend(lines);
        self.blind += u64::from(comparisons[0].is_blind(subject.role, most_shots));
        self.findings
            .push((subject.clone(), verdict::finding(&comparisons)));
    }

    fn note_breakage(&mut self, row: &BaselineRow, error: Error) {
        let comparison = Comparison::unmeasured(&row.figures);
        self.table.push(comparison.cells(&row.subject, "BROKE"));
        self.breakages.push(error);
    }

    fn with(&self, wanted: Finding) -> impl Iterator<Item = &MeasuredBot> {
        let found = self
            .findings
            .iter()
            .filter(move |(_, finding)| *finding == wanted);
        found.map(|(subject, _)| subject)
    }

    fn tell(&self, args: &Args) -> Result<Exit> {
        let (exit, sentence) = self.conclusion();
        let mut closing = vec![sentence];
        if self.skipped > 0 {
            let rows = counted(self.skipped, "slow row");
            closing.push(format!("Left out {rows}; --slow adds them."));
        }
        if self.blind > 0 {
            let rows = counted(self.blind, "row");
            closing.push(format!(
                "Warning: {rows} had too few rounds to be sure of seeing any loss; raise --rounds."
            ));
        }
        let raises = self
            .with(Finding::Gain)
            .map(|subject| raising_command(args, subject));
        closing.extend(raises.map(|command| format!("A clear gain; keep it with: {command}")));
        terminal::print(terminal::table(&verdict::HEADINGS, self.table.clone()))?;
        terminal::print(format_args!("\n{}", closing.join("\n")))?;
        for error in &self.breakages {
            terminal::tell(format_args!("error: {error}"));
            closing.push(error.to_string());
        }
        if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|p| !p.is_empty()) {
            let text = verdict::markdown(&self.table, &closing);
            // The verdict stands even if its copy cannot be written.
            if let Err(error) = append(Path::new(&path), &text) {
                terminal::tell(format_args!("warning: {error}"));
            }
        }
        Ok(exit)
    }

    fn conclusion(&self) -> (Exit, String) {
        let name = |subject: &MeasuredBot| format!("{} in {}", subject.bot.label, subject.game);
        let weaker = Vec::from_iter(self.with(Finding::Loss).map(name)).join(", ");
        if self.is_interrupted {
            (
                Exit::Interrupted,
                "Interrupted before every row was checked.".into(),
            )
        } else if !self.breakages.is_empty() {
            (Exit::BotBroke, "Failed: a bot broke.".into())
        } else if !weaker.is_empty() {
            (
                Exit::Weaker,
                format!("Failed. Weaker than the baseline: {weaker}."),
            )
        } else {
            let rows = counted(self.findings.len() as u64, "row");
            (
                Exit::Done,
                format!("Passed: {rows} checked, and none is weaker."),
            )
        }
    }
}

fn raising_command(
    args: &Args,
    MeasuredBot {
        game, role, bot, ..
    }: &MeasuredBot,
) -> String {
    let flag = if *role == MeasuredAs::Hider {
        "--hider"
    } else {
        "--bot"
    };
    // A sweep's label holds a colon, so cannot be typed before a spec; alone, it finds its row.
    let who = if bot.label == bot.spec || bot.label.contains(':') {
        bot.label.clone()
    } else {
        format!("{}={}", bot.label, bot.spec)
    };
    let path = args.baseline.to_string_lossy();
    let words = ["--baseline", &path, "--game", game, flag, &who];
    let words = shlex::try_join(words).unwrap_or_default();
    format!("fogbench gate --update {words}")
}

fn append(path: &Path, text: &str) -> Result<()> {
    let file = OpenOptions::new().create(true).append(true).open(path);
    let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Error::file("write the step summary", path, error))
}
