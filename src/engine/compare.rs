//! Plays two bots against each other until the evidence decides between them.

use std::ops::ControlFlow;

use fogbench_games::{DEFAULT_SEED, ErrorKind, Result, bail, excerpt};

use super::comparison::{Comparison, Criterion, Evidence};
use super::events::Event;
use super::games;
use super::input::values;
use super::prepare::field::{PreparedGame, too_costly};
use super::registry::Registry;
use super::request::Request;
use super::runner::Runner;
use crate::run::Batch;
use crate::stats::{SequentialTest, expected_score};
use crate::store::Entrant;

pub(super) fn run(
    request: &Request,
    criterion: &Criterion,
    fixed_rounds: Option<u64>,
    registry: &Registry,
) -> Result<Vec<Comparison>> {
    check_criterion(criterion)?;
    if request.games.is_empty() {
        check_pair(&request.every_game.bots)?;
    }
    for name in request.game_names() {
        check_pair(&request.game(name).bots)?;
    }
    let (games, monitor) = (games::prepare(request, registry)?, &registry.monitor);
    let settled = games::settle(request, &games, monitor)?;
    let mut runner = Runner::new(&settled, DEFAULT_SEED, monitor);
    let compare = |game| play(&game, criterion, fixed_rounds, &mut runner);
    let comparisons = games.into_iter().map(compare).collect();
    // Only now, so that even a contest's seed is spent.
    if let (None, Some(seed)) = (request.seed, settled.seed) {
        monitor.drew(seed);
    }
    comparisons
}

fn check_criterion(criterion: &Criterion) -> Result<()> {
    let Criterion { elo0, elo1, .. } = *criterion;
    values::check("elo0", elo0, values::lead)?;
    values::check("elo1", elo1, values::lead)?;
    values::check("alpha", criterion.alpha, values::risk)?;
    values::check("beta", criterion.beta, values::risk)?;
    values::check("max_rounds", criterion.max_rounds, values::rounds)?;
    if elo0 >= elo1 {
        bail!("--elo1 ({elo1}) must be above --elo0 ({elo0}); raise it");
    }
    Ok(())
}

fn check_pair(bots: &[Entrant]) -> Result<()> {
    let labels: Vec<String> = bots.iter().map(|bot| excerpt(&bot.label)).collect();
    let choices = match labels.len() {
        2 => return Ok(()),
        0 | 1 => String::new(),
        _ => format!(", with two of: {}", labels.join(", ")),
    };
    let count = bots.len();
    bail!("compare takes exactly two bots, not {count}; write --bot NEW --bot OLD{choices}")
}

/// Takes the rounds one by one and in order, so that where blocks end never shows. Whatever other
/// threads played past the deciding round is dropped, failures included.
fn play(
    PreparedGame { field, .. }: &PreparedGame,
    criterion: &Criterion,
    fixed_rounds: Option<u64>,
    runner: &mut Runner<'_>,
) -> Result<Comparison> {
    let (lineup, is_usual) = (
        field.lineup(),
        criterion.max_rounds == Criterion::default().max_rounds,
    );
    let affordable = lineup.affordable_rounds().filter(|_| is_usual);
    let rounds = fixed_rounds.or(affordable).unwrap_or(criterion.max_rounds);
    if rounds == 0 {
        return Err(too_costly("--rounds or --max-rounds"));
    }
    let (leads, monitor) = ([criterion.elo0, criterion.elo1], runner.monitor);
    let test = SequentialTest::new(leads, criterion.alpha, criterion.beta);
    let test = fixed_rounds.is_none().then_some(test);
    let mut seen = Comparison {
        game: lineup.game.clone(),
        bots: [0, 1].map(|bot| lineup.bots[bot].label.clone()),
        criterion: *criterion,
        seed: runner.schedule.seed,
        test,
        is_stronger: None,
        is_cancelled: false,
        evidence: Evidence::new(lineup),
    };
    let played = runner.play_rounds(field, 0..rounds, Vec::<Batch>::new(), &mut (), |block| {
        let mut failure = block.tally.first_failure(lineup);
        let batches = block.extract.iter();
        let rounds = batches.flat_map(|batch| (0..batch.len()).map(move |at| (batch, at)));
        for (number, (batch, at)) in block.rounds.clone().zip(rounds) {
            if let Some((_, error)) = failure.take_if(|(at, _)| *at == number) {
                return Err(error);
            }
            seen.evidence.add(lineup, batch, at);
            seen.is_stronger = test.and_then(|test| test.decide(test.llr(&seen.evidence.scores)));
            if seen.is_stronger.is_some() {
                return Ok(ControlFlow::Break(()));
            }
            // The doublings are the same in every run, so a log of them repeats.
            if seen.rounds().is_power_of_two() || number + 1 == block.rounds.end {
                monitor.tell(Event::Comparing(&seen));
            }
        }
        Ok(ControlFlow::Continue(()))
    });
    match &played {
        Ok(()) if test.is_none() => seen.is_stronger = judge_once(criterion, &seen.evidence),
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::Cancelled => seen.is_cancelled = true,
        Err(error) => return Err(error.clone()),
    }
    monitor.tell(Event::Compared(&seen));
    played.map(|()| seen)
}

/// The verdict on a fixed number of rounds: which lead the win rate's interval rules out.
fn judge_once(criterion: &Criterion, evidence: &Evidence) -> Option<bool> {
    let rate = evidence.win_rate()?;
    let is_stronger = rate.low > expected_score(criterion.elo0);
    (is_stronger || rate.high < expected_score(criterion.elo1)).then_some(is_stronger)
}
