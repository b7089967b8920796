//! Judges a hider by what a seeker gains from knowing it.

use fogbench_games::{Error, Game, HiderInstance, Result, Stream, bail, excerpt};

use super::desk::{Desk, Studied};
use crate::report::numbers::counted;
use crate::run::RoundSeeds;
use crate::run::hunters::{Hunters, unsolved_cost};
use crate::stats::Moments;
use crate::store::Entrant;
use crate::store::records::Records;
use crate::store::studies::{Knowledge, Shots};
use crate::{limits, report};

/// The boards that are hidden, and then hunted, at a time.
const BATCH: u64 = 64;

pub(in crate::engine) fn run<G: Game>(
    mut desk: Desk<'_, G>,
    hider: &Entrant,
    bot: Option<&Entrant>,
) -> Result<Studied<Knowledge>> {
    let (game, label) = (&desk.game, &hider.label);
    let none = || {
        Error::new(format!(
            "{} has no seeker that can expect a hider; name one with --bot",
            excerpt(&game.name)
        ))
    };
    let bot = bot
        .cloned()
        .or_else(|| game.catalogue.expecting().map(Entrant::unlabelled))
        .ok_or_else(none)?;
    if bot.outside.is_some() {
        bail!("an outside bot cannot be told of a hider; leave out --bot");
    }
    let ((_, hider), blind) = (game.hider(hider)?, game.bot(&bot)?);
    desk.check_forgets(&blind, None)?;
    desk.settle_seed(&[&blind])?;
    let (game, stop) = (&desk.game, &desk.stop);
    game.monitor
        .status(format_args!("Learning the habits of {label}"));
    let informed = game
        .catalogue
        .seeker_for(&game.game, &bot.spec.parse()?, Some(&hider));
    let informed = informed.map_err(|error| game.blame(&bot, error))?.0;
    let hunts = desk
        .request
        .study
        .hunts
        .unwrap_or((desk.usual_rounds() / 2).clamp(*limits::SEARCH_HUNTS.start(), 4000));
    let progress = desk.begin(
        format!(
            "Hunting {label} in {}: {}",
            game.name,
            counted(hunts, "board")
        ),
        hunts,
    );
    let cancel = &game.monitor.cancel;
    let hunters = [&blind.seeker, &informed]
        .map(|seeker| Hunters::new(&game.game, &bot.label, seeker, cancel, stop));
    let cost = |at: usize, board: &G::Board, seed| {
        let (view, finish) = hunters[at].hunt(board, seed)?;
        hunters[at].charge(board, &view, &finish)
    };
    // On a uniform board, and on the hider's `own` before and after it knows that.
    let costs = |own: &G::Board, (board_seed, seed)| {
        let uniform = game.game.draw(&mut Stream::new(board_seed))?;
        let costs = [
            cost(0, &uniform, seed)?,
            cost(0, own, seed)?,
            cost(1, own, seed)?,
        ];
        stop.note(progress(1));
        Ok(costs)
    };
    let mut hiding = HiderInstance::new(&hider);
    let (mut sums, mut solved) = ([Moments::default(); 3], [0_u64; 3]);
    let mut worth = Moments::default();
    desk.in_pool(&[], || {
        for first in (0..hunts)
            .step_by(BATCH as usize)
            .take_while(|_| !stop.is_set())
        {
            let seeds =
                (first..hunts.min(first + BATCH)).map(|n| RoundSeeds::of_hunt(desk.seed, n));
            let mut own = Vec::new();
            let hidden = seeds.into_iter().try_for_each(|seeds| {
                let board = hiding.hide(&game.game, seeds.0);
                let board =
                    board.map_err(|error| error.broke(format_args!("`{}`", excerpt(label))));
                cancel
                    .check()
                    .and(board)
                    .map(|board| own.push((board, seeds)))
            });
            for costs in stop.each(own.len(), |at| costs(&own[at].0, own[at].1)) {
                for (at, cost) in costs.into_iter().enumerate() {
                    sums[at].add(cost.into());
                    solved[at] += u64::from(cost < unsolved_cost(&game.game));
                }
                worth.add(i64::from(costs[1]) - i64::from(costs[2]));
            }
            stop.note(hidden);
        }
        Ok(())
    })?;
    let hunts = worth.count();
    if hunts == 0 {
        stop.check()?;
    }
    let shots = |at: usize| Shots {
        mean: sums[at].mean_estimate(),
        solve_rate: Some(solved[at] as f64 / hunts as f64),
    };
    let found = Knowledge {
        subject: desk.subject(&blind),
        hider: label.clone(),
        hunts,
        uniform: shots(0),
        blind: shots(1),
        informed: shots(2),
        worth: worth.mean_estimate(),
    };
    let files = found.records().iter().map(Records::to_csv).collect();
    Ok(desk.conclude("exploit", found, files, |found, _| {
        report::studies::knowledge(found)
    }))
}
