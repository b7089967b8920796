//! Measures bots at length, and writes their rows of a baseline.

use std::path::Path;
use std::time::Instant;

use cpu_time::ProcessTime;
use fogbench_bots::{FROZEN, FROZEN_RIVAL};
use fogbench_games::{Error, ErrorKind, Result, bail};

use super::difference::{self, Difference};
use super::game::Gate;
use super::measure::{Measurement, seed_all};
use super::subjects;
use crate::engine::events::Monitor;
use crate::engine::prepare::field::{SERIES_ROUNDS, too_costly};
use crate::engine::runner::Runner;
use crate::limits;
use crate::stats::Finding;
use crate::store::files::disk::{folder_of, write_whole};
use crate::store::{Baseline, BaselineRow, Figures, MeasuredAs, MeasuredBot};

/// A baseline has this many times the rounds of a check, so its own luck hardly counts.
const BASELINE_FACTOR: u64 = 8;
/// Not that of a check, so the two share no board.
const SEED: u64 = 0;
/// A spreadsheet would round a drawn seed of more than eleven digits.
const SEED_BITS: u64 = (1 << 36) - 1;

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

pub(crate) struct UpdatedRow {
    pub row: BaselineRow,
    /// Its change, with what its checks will be able to see.
    pub difference: Difference,
    /// Whether the old row stays, since the bot has become weaker.
    pub is_refused: bool,
}

/// Writes the rows that are asked for, or as many as come before a cancel.
pub(crate) fn run(gate: &Gate<'_>) -> Result<Vec<UpdatedRow>> {
    let (path, monitor) = (gate.baseline, &gate.registry.monitor);
    let (old, mut ready) = (Baseline::read(path)?.unwrap_or_default(), Vec::new());
    for subject in subjects::wanted(gate, &old)? {
        warn_unless_frozen(&subject, monitor);
        ready.push(gate.prepare(&gate.game(&subject.game)?, &subject)?);
    }
    if ready.is_empty() && gate.request.is_contest {
        return Err(Error::new("every entry is broken").with_kind(ErrorKind::BotBroke));
    } else if ready.is_empty() {
        bail!("there is no quick bot to measure; name a --bot, or add --slow");
    }
    check_writable(path)?;
    if let Some(seed) = seed_all(ready.iter_mut(), gate.request.seed, [SEED, SEED_BITS])? {
        monitor.drew(seed);
    }
    let mut runner = Runner::new(gate.request, SEED, monitor);
    let (asked, count, mut updated) = (gate.request.every_game.rounds, ready.len(), Vec::new());
    let old = old.by_key();
    for (place, mut measurement) in (1..).zip(ready) {
        measurement.announce(place, count, monitor);
        let before = old.get(&measurement.subject.key()).copied();
        let fixed = asked.or(before.map(|row| row.check_rounds));
        let fixed = fixed.map(|rounds| rounds.min(limits::ROUNDS / BASELINE_FACTOR));
        let guarded = before.filter(|_| !gate.may_lower);
        let played = play(&mut measurement, &mut runner, fixed);
        let figures = measurement.figures();
        let check_rounds = measurement.tally.rounds / BASELINE_FACTOR;
        let judge = |()| match guarded {
            Some(old) => is_weaker(&mut measurement, &mut runner, old),
            None => Ok(false),
        };
        let is_refused = match played.and_then(judge) {
            Err(error) if error.kind() == ErrorKind::Cancelled => break,
            judged => gate.unless_broken(judged)?,
        };
        let Some(is_refused) = is_refused else {
            continue;
        };
        let row = BaselineRow {
            figures,
            seed: measurement.seed,
            check_rounds,
            is_slow: is_slow(&measurement) || before.is_some_and(|row| row.is_slow),
            subject: measurement.subject,
            notes: Vec::new(),
        };
        if !is_refused {
            save(path, row.clone())?;
        }
        let mut difference = of_next_check(row.subject.role, &row.figures);
        difference.before = before.and_then(|row| Some(row.figures.mean_and_sd?.0));
        updated.push(UpdatedRow {
            row,
            difference,
            is_refused,
        });
    }
    Ok(updated)
}

/// Whether a check of the `old` row would fail. A short update plays on until it can tell.
fn is_weaker(
    measurement: &mut Measurement,
    runner: &mut Runner<'_>,
    old: &BaselineRow,
) -> Result<bool> {
    if measurement.tally.rounds < old.check_rounds {
        measurement.play(runner, measurement.tally.rounds..old.check_rounds)?;
    }
    let differences = difference::compare(old.subject.role, &old.figures, &measurement.figures());
    Ok(difference::finding(&differences) == Finding::Loss)
}

fn warn_unless_frozen(subject: &MeasuredBot, monitor: &Monitor) {
    let against = subject.against.as_str();
    if subject.role != MeasuredAs::Seeker && ![FROZEN, FROZEN_RIVAL].contains(&against) {
        monitor.warn(format_args!(
            "`{}` is measured against `{against}`, so a change to either moves its row; \
             a seeker called `{}` that is never changed would be a surer yardstick",
            subject.bot.label, FROZEN
        ));
    }
}

/// Finds out now, not after minutes of play, whether the baseline's folder takes a file.
fn check_writable(path: &Path) -> Result<()> {
    let folder = &folder_of(path);
    let trial = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    trial.map_err(|error| Error::file("write", path, error))?;
    Ok(())
}

/// Each row is saved at once, into the file as it is now: an interrupt or an edit loses nothing.
fn save(path: &Path, row: BaselineRow) -> Result<()> {
    let mut baseline = Baseline::read(path)?.unwrap_or_default();
    baseline.put(row);
    if baseline.rows.len() > limits::BASELINE_ROWS {
        let most = limits::BASELINE_ROWS;
        let cause = format!("it has the most rows, {most}; start another");
        return Err(Error::file("add to", path, cause));
    }
    // A link to a shared baseline stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    write_whole(&target, &baseline.to_csv())
}

fn is_slow(measurement: &Measurement) -> bool {
    let lineup = measurement.field.lineup();
    lineup.profiles().any(|profile| profile.is_slow)
}

/// Plays the baseline for a check of `fixed` rounds. Without a number it plays in growing stages,
/// each of which tells better what a round costs and how many are needed.
fn play(measurement: &mut Measurement, runner: &mut Runner<'_>, fixed: Option<u64>) -> Result<()> {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    if fixed.is_none() && measurement.field.lineup().affordable_rounds().is_some() {
        return Err(too_costly(
            "--rounds, of which an update plays 8 times as many",
        ));
    }
    let is_series = measurement.subject.role.series().is_some();
    let mut check_rounds = fixed.unwrap_or(if is_series { SERIES_ROUNDS } else { 1 });
    loop {
        let rounds = measurement.tally.rounds..check_rounds * BASELINE_FACTOR;
        measurement.play(runner, rounds)?;
        if fixed.is_some() {
            return Ok(());
        }
        // Another program's CPU time is not on this process's clock.
        let seconds = if measurement.field.lineup().has_outside() {
            wall.elapsed().as_secs_f64() * runner.schedule.threads as f64
        } else {
            cpu.elapsed().as_secs_f64()
        };
        let wanted = suitable_rounds(measurement, seconds / measurement.tally.rounds as f64);
        if wanted <= check_rounds {
            return Ok(());
        }
        check_rounds = round_up(wanted.min(4 * check_rounds));
    }
}

/// The rounds that a check should have, if each takes `seconds`.
fn suitable_rounds(measurement: &Measurement, seconds: f64) -> u64 {
    let (role, figures) = (measurement.subject.role, measurement.figures());
    let lineup = measurement.field.lineup();
    let most = match role {
        MeasuredAs::Seeker if !is_slow(measurement) && !lineup.seekers[0].watches_rival => {
            SEEKER_SECONDS
        }
        MeasuredAs::Watcher | MeasuredAs::Series(_) => WATCHER_SECONDS,
        _ => OTHER_SECONDS,
    };
    let change = of_next_check(role, &figures).change;
    let seen = change.zip(figures.mean_and_sd);
    let excess = seen.map_or(0.0, |(seen, (mean, _))| seen.visible / (LOSS_TO_SEE * mean));
    let needed = (figures.rounds / BASELINE_FACTOR) as f64 * excess * excess;
    let rounds = needed.ceil().max(USUAL_SECONDS / seconds);
    rounds.min(most / seconds).min(MOST_CHECK_ROUNDS) as u64
}

/// Up to two significant digits.
fn round_up(rounds: u64) -> u64 {
    rounds.next_multiple_of(10u64.pow(rounds.ilog10().saturating_sub(1)))
}

/// How the mean will compare in a check that finds it unchanged.
fn of_next_check(role: MeasuredAs, figures: &Figures) -> Difference {
    let check = Figures {
        rounds: figures.rounds / BASELINE_FACTOR,
        ..*figures
    };
    difference::compare(role, figures, &check)[0]
}
