//! `gate --update`: measures bots at length, and writes their rows.

use std::path::Path;
use std::time::Instant;

use cpu_time::ProcessTime;
use indicatif::HumanCount;

use super::measure::Measurement;
use super::verdict::{self, Comparison};
use super::{Args, frozen, subjects};
use crate::cli::Exit;
use crate::cli::games::Roster;
use crate::cli::terminal::{self, counted};
use crate::error::{Error, Result};
use crate::limits;
use crate::run::schedule::{Halt, Schedule};
use crate::store::baseline::{BaselineRow, Figures, MeasuredAs, MeasuredBot};
use crate::store::disk::write_whole;

/// A baseline has this many times the rounds of a check, so its own luck hardly counts.
pub(super) const BASELINE_FACTOR: u64 = 8;
/// Not that of a check, so the two share no board.
const SEED: u64 = 0;

/// A new row's check takes about this many CPU-seconds, up to [`MOST_CHECK_ROUNDS`].
const USUAL_SECONDS: f64 = 2.0;
const MOST_CHECK_ROUNDS: f64 = 100_000.0;
/// It takes longer if it must in order to see a loss of this share of the mean.
const LOSS_TO_SEE: f64 = 0.022;
/// But at most this long for a quick seeker.
const SEEKER_SECONDS: f64 = 60.0;
/// A game tells less than a hunt, so a watcher gets more than the other rows.
const WATCHER_SECONDS: f64 = 15.0;
const OTHER_SECONDS: f64 = 6.0;

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let (path, most) = (&args.baseline, limits::ROUNDS / BASELINE_FACTOR);
    let old = super::read(path)?.unwrap_or_default();
    let mut ready = Vec::new();
    for subject in subjects::wanted(args, roster, &old)? {
        warn_unless_frozen(&subject);
        let arena = roster.load(&subject.game)?.arena();
        let contest = arena.contest(&subject, args.who.allowance)?;
        ready.push(Measurement::new(subject, contest));
    }
    if ready.is_empty() {
        return Err(Error::new(
            "there is no quick bot to measure; name a --bot, or add --slow",
        ));
    }
    check_writable(path)?;
    let schedule = args.how.schedule(args.how.seed.unwrap_or(SEED));
    let (count, mut table, mut exit) = (ready.len(), Vec::new(), Exit::Done);
    for (place, mut measurement) in (1..).zip(ready) {
        measurement.announce(place, count, args.how.quiet);
        let before = old.row(&measurement.subject);
        let fixed = args.rounds.or(before.map(|row| row.check_rounds));
        let fixed = fixed.map(|rounds| rounds.min(most));
        if play(&mut measurement, &schedule, fixed, args.how.quiet)? == Halt::Interrupted {
            exit = Exit::Interrupted;
            break;
        }
        let row = BaselineRow {
            figures: measurement.figures(),
            seed: schedule.seed,
            check_rounds: measurement.tally.rounds / BASELINE_FACTOR,
            is_slow: is_slow(&measurement) || before.is_some_and(|row| row.is_slow),
            subject: measurement.subject,
            notes: Vec::new(),
        };
        table.push(line(before, &row));
        save(path, row)?;
    }
    let headings = [
        "game",
        "bot",
        "measure",
        ">was",
        ">now",
        ">check rounds",
        ">smallest loss seen",
    ];
    let rows = counted(table.len() as u64, "row");
    terminal::print(terminal::table(&headings, table))?;
    terminal::print(format_args!("\nWrote {rows} to {}", path.display()))?;
    Ok(exit)
}

fn warn_unless_frozen(subject: &MeasuredBot) {
    let MeasuredBot {
        role, against, bot, ..
    } = subject;
    if *role != MeasuredAs::Seeker && !against.starts_with(frozen::SEEKER) {
        terminal::tell(format_args!(
            "warning: `{}` is measured against `{against}`, so a change to either moves its row; \
             a seeker called `{}` that is never changed would be a surer yardstick",
            bot.label,
            frozen::SEEKER
        ));
    }
}

/// Finds out now, not after minutes of play, whether the baseline's folder takes a file.
fn check_writable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    let trial = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    trial
        .map(drop)
        .map_err(|error| Error::file("write", path, error))
}

/// Each row is saved at once, into the file as it is now: an interrupt or an edit loses nothing.
fn save(path: &Path, row: BaselineRow) -> Result<()> {
    let mut baseline = super::read(path)?.unwrap_or_default();
    baseline.put(row);
    if baseline.rows.len() > limits::BASELINE_ROWS {
        let cause = format!(
            "it has the most rows, {}; start another",
            limits::BASELINE_ROWS
        );
        return Err(Error::file("add to", path, cause));
    }
    // A link to a shared baseline stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    write_whole(&target, &baseline.to_csv())
}

fn is_slow(measurement: &Measurement) -> bool {
    let lineup = measurement.contest.field.lineup();
    lineup.profiles().any(|profile| profile.is_slow)
}

/// Plays the baseline for a check of `fixed` rounds. Without a number it plays in growing stages,
/// each of which tells better what a round costs and how many are needed.
fn play(
    measurement: &mut Measurement,
    schedule: &Schedule,
    fixed: Option<u64>,
    quiet: bool,
) -> Result<Halt> {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let mut check_rounds = fixed.unwrap_or(1);
    loop {
        let rounds = measurement.tally.rounds..check_rounds * BASELINE_FACTOR;
        let halt = measurement.play(schedule, rounds, quiet)?;
        if halt == Halt::Interrupted || fixed.is_some() {
            return Ok(halt);
        }
        // Another program's CPU time is not on this process's clock.
        let seconds = if measurement.contest.field.lineup().has_outside() {
            wall.elapsed().as_secs_f64() * schedule.threads as f64
        } else {
            cpu.elapsed().as_secs_f64()
        };
        let wanted = suitable_rounds(measurement, seconds / measurement.tally.rounds as f64);
        if wanted <= check_rounds {
            return Ok(halt);
        }
        check_rounds = round_up(wanted.min(4 * check_rounds));
    }
}

/// The rounds that a check should have, if each takes `seconds`.
fn suitable_rounds(measurement: &Measurement, seconds: f64) -> u64 {
    let (role, figures) = (measurement.subject.role, measurement.figures());
    let lineup = measurement.contest.field.lineup();
    let most = match role {
        MeasuredAs::Seeker if !is_slow(measurement) && !lineup.seekers[0].watches_rival => {
            SEEKER_SECONDS
        }
        MeasuredAs::Watcher => WATCHER_SECONDS,
        _ => OTHER_SECONDS,
    };
    let visible = of_next_check(role, &figures)
        .change
        .map(|change| change.visible);
    let excess = visible
        .zip(figures.mean_and_sd)
        .map_or(0.0, |(visible, (mean, _))| visible / (LOSS_TO_SEE * mean));
    let needed = (figures.rounds / BASELINE_FACTOR) as f64 * excess * excess;
    let rounds = needed
        .ceil()
        .max(USUAL_SECONDS / seconds)
        .min(most / seconds);
    rounds.min(MOST_CHECK_ROUNDS) as u64
}

/// Up to two significant digits.
fn round_up(rounds: u64) -> u64 {
    rounds.next_multiple_of(10u64.pow(rounds.ilog10().saturating_sub(1)))
}

/// How the mean will compare in a check that finds it unchanged.
fn of_next_check(role: MeasuredAs, figures: &Figures) -> Comparison {
    let check = Figures {
        rounds: figures.rounds / BASELINE_FACTOR,
        ..*figures
    };
    verdict::compare(role, figures, &check)[0]
}

fn line(before: Option<&BaselineRow>, row: &BaselineRow) -> Vec<String> {
    let mut comparison = of_next_check(row.subject.role, &row.figures);
    comparison.before = before.and_then(|row| Some(row.figures.mean_and_sd?.0));
    let [was, now, _, visible] = comparison.figures(row.subject.role);
    let rounds = HumanCount(row.check_rounds).to_string();
    [
        &comparison.names(&row.subject)[..],
        &[was, now, rounds, visible],
    ]
    .concat()
}
