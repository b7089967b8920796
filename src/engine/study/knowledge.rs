//! Judges a hider by what a seeker gains from knowing it.

use super::desk::{self, Desk, Studied};
use crate::error::{Error, Result, bail, excerpt};
use crate::game::{Game, HiderInstance, Stream};
use crate::limits;
use crate::report;
use crate::report::numbers::counted;
use crate::run::RoundSeeds;
use crate::run::hunters::Hunters;
use crate::stats::Moments;
use crate::store::Entrant;
use crate::store::studies::Knowledge;

/// The boards that are hidden, and then hunted, at a time.
const BATCH: u64 = 64;

pub(in crate::engine) fn run<G: Game>(
    desk: &Desk<'_, G>,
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
    let hunters = [&blind.seeker, &informed]
        .map(|seeker| Hunters::new(&game.game, &bot.label, seeker, &game.monitor.cancel));
    let mut hiding = HiderInstance::new(&hider);
    let mut sums = [Moments::default(); 4];
    desk.in_pool(&[], || {
        for first in (0..hunts).step_by(BATCH as usize) {
            let seeds = Vec::from_iter(
                (first..hunts.min(first + BATCH)).map(|hunt| RoundSeeds::of_hunt(desk.seed, hunt)),
            );
            let uniform: Result<Vec<_>> = seeds
                .iter()
                .map(|seeds| game.game.draw(&mut Stream::new(seeds.0)))
                .collect();
            let own: Result<Vec<_>> = seeds
                .iter()
                .map(|seeds| hiding.hide(&game.game, seeds.0))
                .collect();
            let own = game
                .monitor
                .cancel
                .check()
                .and(own.map_err(|error| error.broke(format_args!("`{}`", excerpt(label)))))?;
            let costs = |at: usize, boards: &[G::Board]| {
                hunters[at].costs(&Vec::from_iter(
                    boards.iter().zip(seeds.iter().map(|seeds| seeds.1)),
                ))
            };
            let [uniform, blind, informed] =
                [costs(0, &uniform?)?, costs(0, &own)?, costs(1, &own)?];
            for at in 0..seeds.len() {
                let [uniform, blind, informed] =
                    [uniform[at], blind[at], informed[at]].map(i64::from);
                sums.iter_mut()
                    .zip([uniform, blind, informed, blind - informed])
                    .for_each(|(sum, shots)| sum.add(shots));
            }
            progress(seeds.len() as u64)?;
        }
        Ok(())
    })?;
    let [uniform, blind_shots, informed, worth] = sums.map(|sum| sum.mean_estimate());
    let found = Knowledge {
        subject: desk.subject(&blind),
        hider: label.clone(),
        hunts,
        uniform,
        blind: blind_shots,
        informed,
        worth,
    };
    let files = desk::owned(found.tables());
    desk.conclude("exploit", found, files, |found, _| report::knowledge(found))
}
