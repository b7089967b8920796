//! Plays rounds in which each pair of bots meets for a series.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fogbench_games::{Ending, Error, Game, Match, Seat, Side, Verdict};

use super::batch::{Batch, Failure, Record};
use super::field::Field;
use super::lineup::Lineup;
use super::seeds::Purpose;
use super::worker::AnyWorker;

/// One pair's series in one round. Nothing in it follows from the rest of the field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Series {
    pub round: u64,
    /// In the order of their labels.
    pub bots: [usize; 2],
}

impl Series {
    pub fn new(lineup: &Lineup, round: u64, mut bots: [usize; 2]) -> Self {
        bots.sort_by_key(|&bot| &lineup.bots[bot].label);
        Self { round, bots }
    }

    /// `pair`, which is in the order of [`bots`](Self::bots), with the starter of a game first.
    pub fn seated<T>(&self, mut pair: [T; 2], number: u32) -> [T; 2] {
        pair.rotate_left(((self.round + u64::from(number)) % 2) as usize);
        pair
    }

    /// Has `sides`, who have played the earlier games, play the one with this `number`.
    pub fn play<G: Game>(
        &self,
        (game, lineup, seed): (&G, &Lineup, u64),
        sides: &mut [Side<G>; 2],
        number: u32,
        goes_on: impl Fn() -> bool,
    ) -> Result<Match<G>, (Seat, Error)> {
        let key = Purpose::Series(self.bots).key(seed, lineup);
        let seeds = key.round(self.round * lineup.pair_games() + u64::from(number));
        let seeds = Seat::BOTH.map(|seat| seeds.side(seat));
        Side::play(game, self.seated(sides.each_mut(), number), seeds, goes_on)
    }
}

pub(super) struct SeriesWorker<G: Game> {
    pub field: Arc<Field<G>>,
    pub seed: u64,
}

impl<G: Game> AnyWorker for SeriesWorker<G> {
    fn play_batch(&mut self, rounds: Range<u64>, stop: &AtomicBool) -> Option<Batch> {
        let lineup = &self.field.lineup;
        let mut batch = Batch::new(lineup, rounds.clone());
        let pairs = || lineup.pairings().filter(|(one, other)| one < other);
        let mut all = rounds
            .flat_map(|round| pairs().map(move |pair| Series::new(lineup, round, pair.into())));
        let played = all.try_for_each(|series| self.play(series, &mut batch, stop));
        batch.unless_stopped(played)
    }
}

impl<G: Game> SeriesWorker<G> {
    /// Adds `series` to `batch`, unless it is stopped.
    fn play(&self, series: Series, batch: &mut Batch, stop: &AtomicBool) -> Option<()> {
        let (field, lineup) = (&*self.field, &self.field.lineup);
        let (games, goes_on) = (lineup.series?, || !stop.load(Ordering::Relaxed));
        let mut sides = series.bots.map(|bot| {
            let (seeker, hider) = (lineup.bots[bot].seeker, lineup.hider_of(bot));
            Side::new(&field.seekers[seeker], &field.hiders[hider], games)
        });
        let (is_recorded, mut verdicts) = (lineup.is_outside_game(series.bots), Vec::new());
        for number in 0..games {
            batch.go_on(stop)?;
            let played = series.play(
                (&field.game, lineup, self.seed),
                &mut sides,
                number,
                goes_on,
            );
            // A bot that was cut short has not failed.
            batch.go_on(stop)?;
            let mut remarks = series
                .seated(sides.each_mut(), number)
                .map(Side::take_remarks);
            let seated = series.seated(series.bots, number);
            let bot_and_rival = |seat: Seat| [seat, seat.other()].map(|it| seated[it as usize]);
            let play = match played {
                Ok(play) => play,
                Err((seat, error)) => {
                    let [bot, rival] = bot_and_rival(seat).map(|bot| &lineup.bots[bot].label);
                    let failure = Failure {
                        rival: Some(rival.clone()),
                        number: Some(number),
                        ..Failure::of_board(series.round, seat, &error)
                    };
                    batch.blame(bot, &error, failure);
                    verdicts.push(Verdict::failed_board(seat));
                    for (bot, remarks) in seated.into_iter().zip(&remarks) {
                        batch.count_usage(&lineup.bots[bot].label, remarks);
                    }
                    continue;
                }
            };
            let is_noted = |&seat: &Seat| is_recorded || play.ending(seat) == Ending::Forfeit;
            for seat in Seat::BOTH.into_iter().filter(is_noted) {
                let [bot, rival] = bot_and_rival(seat);
                let record = Record {
                    round: series.round,
                    seat,
                    bot,
                    hider: lineup.hider_of(rival),
                    rival: Some(rival),
                    number: Some(number),
                    hunt: play
                        .hunt(seat)
                        .with_remarks(std::mem::take(&mut remarks[seat as usize]))
                        .text(),
                };
                field.write_up(record, is_recorded, batch);
            }
            verdicts.push(play.verdict()?);
        }
        batch.series.push((series, verdicts));
        Some(())
    }
}
