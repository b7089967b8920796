//! The gate proper: measures the baseline's rows again and judges each.

use fogbench_games::{DEFAULT_SEED, Error, ErrorKind, Result, bail, excerpt};

use super::choice::{Cure, chosen_rows};
use super::difference::{self, Difference};
use super::game::{Gate, GateGame};
use super::measure::seed_all;
use crate::engine::runner::Runner;
use crate::stats::Finding;
use crate::store::{BaselineRow, MeasuredBot};

/// What the rows have shown.
#[derive(Default)]
pub(crate) struct Checked {
    pub rows: Vec<CheckedRow>,
    /// The slow rows that were left out.
    pub skipped: u64,
    /// The rows whose sample is too small to show any loss.
    pub blind: u64,
    /// For the bots that may remember boards, unless a seed was given.
    pub drawn_seed: Option<u64>,
}

pub(crate) struct CheckedRow {
    pub subject: MeasuredBot,
    pub differences: Vec<Difference>,
    /// Why it could not be measured, if a bot broke.
    pub failure: Option<Error>,
}

impl CheckedRow {
    /// The word for one of its differences, if that can be judged.
    pub fn verdict(&self, difference: &Difference) -> Option<&'static str> {
        match difference.change.map(|change| change.finding) {
            _ if self.failure.is_some() => Some("broke"),
            Some(Finding::Same) => Some("ok"),
            Some(Finding::Gain) => Some("stronger"),
            Some(Finding::Loss) => Some("weaker"),
            None => None,
        }
    }
}

/// Checks the chosen rows, or as many as come before a cancel.
pub(crate) fn run(gate: &Gate<'_>, update_command: Cure<'_>) -> Result<Checked> {
    let (path, request) = (gate.baseline.display(), gate.request);
    // All are set up first, so that a fault in the last shows before the first is played.
    let (mut checked, mut ready) = (Checked::default(), Vec::new());
    for row in chosen_rows(gate, update_command)? {
        let (label, game) = (excerpt(&row.subject.bot.label), excerpt(&row.subject.game));
        let place = |error: Error| error.within(format!("{path}, the row of `{label}` in {game}"));
        let game = game_of(&row, gate).map_err(place)?;
        if row.is_slow && !gate.with_slow {
            checked.skipped += 1;
            continue;
        }
        let subject = gate.set_up(row.subject.clone()).map_err(place)?;
        match gate.prepare(&game, &subject).map_err(place) {
            Err(error) if error.kind() == ErrorKind::BotBroke => checked.rows.push(CheckedRow {
                subject,
                differences: vec![Difference::unmeasured(&row.figures)],
                failure: Some(error),
            }),
            prepared => ready.push((prepared?, row, game.0.most_shots())),
        }
    }
    if ready.is_empty() && checked.rows.is_empty() {
        bail!("every chosen row of {path} is slow, so none was checked; leave out --quick");
    }
    let measurements = ready.iter_mut().map(|row| &mut row.0);
    checked.drawn_seed = seed_all(measurements, request.seed, [DEFAULT_SEED, u64::MAX])?;
    let mut runner = Runner::new(request, DEFAULT_SEED, &gate.registry.monitor);
    let count = ready.len();
    for (place, (mut measurement, row, most_shots)) in (1..).zip(ready) {
        measurement.announce(place, count, runner.monitor);
        // A check on the baseline's own boards would be no independent sample.
        let (subject, then, is_same_seed) =
            (row.subject, row.figures, measurement.seed == row.seed);
        let first = if is_same_seed { then.rounds } else { 0 };
        let rounds = first..first + request.every_game.rounds.unwrap_or(row.check_rounds);
        let failure = measurement.play(&mut runner, rounds).err();
        let differences = match failure.as_ref().map(|error| (error.kind(), error)) {
            None => difference::compare(subject.role, &then, &measurement.figures()),
            Some((ErrorKind::BotBroke, _)) => vec![Difference::unmeasured(&then)],
            Some((ErrorKind::Cancelled, _)) => break,
            Some((_, error)) => return Err(error.clone()),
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
fn game_of(row: &BaselineRow, gate: &Gate<'_>) -> Result<GateGame> {
    let game = gate.game(&row.subject.game)?;
    game.check_listed(&row.subject)?;
    // A spreadsheet that takes a decimal point for a thousands mark would make any bot look strong.
    let most = game.0.most_shots() as f64;
    match row.figures.mean_and_sd {
        Some((mean, sd)) if mean.max(sd) > most => bail!(
            "its mean is {mean} and its sd {sd}, but no hunt takes over {most} shots; \
             restore the decimal point, or write the row again with --update"
        ),
        _ => Ok(game),
    }
}
