//! The gate proper: measures the baseline's rows again and judges each.

use std::path::Path;

use super::choice::chosen_rows;
use super::difference::{self, Difference};
use super::game::GateGame;
use super::measure::Measurement;
use crate::engine::registry::Registry;
use crate::engine::request::{DEFAULT_SEED, Request};
use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::run::schedule::Schedule;
use crate::store::baseline::{BaselineRow, MeasuredBot};

/// What the rows have shown.
#[derive(Default)]
pub(crate) struct Checked {
    pub rows: Vec<CheckedRow>,
    /// The slow rows that were left out.
    pub skipped: u64,
    /// The rows whose sample is too small to show any loss.
    pub blind: u64,
    pub is_cancelled: bool,
}

pub(crate) struct CheckedRow {
    pub subject: MeasuredBot,
    pub differences: Vec<Difference>,
    /// Why it could not be measured, if a bot broke.
    pub failure: Option<Error>,
}

/// Checks the rows of `baseline` that `request` picks. Slow ones need to be named, or `with_slow`.
pub(crate) fn run(
    baseline: &Path,
    request: &Request,
    with_slow: bool,
    update_command: &dyn Fn(&[&str]) -> String,
    registry: &Registry,
) -> Result<Checked> {
    let (path, monitor) = (baseline.display(), &registry.monitor);
    let with_slow = with_slow || request.every_game.entrants().next().is_some();
    // All are set up first, so that a fault in the last shows before the first is played.
    let (mut checked, mut ready) = (Checked::default(), Vec::new());
    for row in chosen_rows(baseline, request, update_command)? {
        let (label, game) = (excerpt(&row.subject.bot.label), excerpt(&row.subject.game));
        let place = |error: Error| error.within(format!("{path}, the row of `{label}` in {game}"));
        let game = game_of(&row, registry).map_err(place)?;
        if row.is_slow && !with_slow {
            checked.skipped += 1;
            continue;
        }
        let prepared = game
            .prepare(&row.subject, request.time_limits)
            .map_err(place)?;
        ready.push((
            Measurement::new(row.subject.clone(), prepared),
            row,
            game.0.most_shots(),
        ));
    }
    if ready.is_empty() {
        let message =
            format!("every chosen row of {path} is slow, so none was checked; add --slow");
        return Err(Error::new(message));
    }
    let (seed, count) = (request.seed.unwrap_or(DEFAULT_SEED), ready.len());
    let mut schedule = Schedule::new(seed, request.thread_count(), &monitor.cancel);
    for (place, (mut measurement, row, most_shots)) in (1..).zip(ready) {
        measurement.announce(place, count, monitor);
        // A check on the baseline's own boards would be no independent sample.
        let first = if seed == row.seed {
            row.figures.rounds
        } else {
            0
        };
        let rounds = first..first + request.every_game.rounds.unwrap_or(row.check_rounds);
        let (subject, failure) = (
            row.subject,
            measurement.play(&mut schedule, rounds, monitor).err(),
        );
        let differences = match &failure {
            None => difference::compare(subject.role, &row.figures, &measurement.figures()),
            Some(error) if error.kind() == ErrorKind::BotBroke => {
                vec![Difference::unmeasured(&row.figures)]
            }
            Some(error) if error.kind() == ErrorKind::Cancelled => {
                checked.is_cancelled = true;
                break;
            }
            Some(error) => return Err(error.clone()),
        };
        checked.blind += u64::from(differences[0].is_blind(subject.role, most_shots));
        checked.rows.push(CheckedRow {
            subject,
            differences,
            failure,
        });
    }
    Ok(checked)
}

/// The game of `row`, unless the row cannot be of it.
fn game_of(row: &BaselineRow, registry: &Registry) -> Result<GateGame> {
    let game = GateGame::load(&row.subject.game, registry)?;
    game.check_listed(&row.subject)?;
    // A spreadsheet that takes a decimal point for a thousands mark would make any bot look strong.
    let most = game.0.most_shots() as f64;
    match row.figures.mean_and_sd {
        Some((mean, sd)) if mean.max(sd) > most => Err(Error::new(format!(
            "its mean is {mean} and its sd {sd}, but no hunt takes over {most} shots; \
             restore the decimal point, or write the row again with --update"
        ))),
        _ => Ok(game),
    }
}
