//! The integer sums from which every table and chart derives. They add up in any order, so how a
//! run is cut into blocks never shows in a result.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fogbench_games::{Ending, Error, Outcome, Seat, Usage, excerpt};
use serde::{Deserialize, Serialize};

use super::batch::{Batch, Failure, HeatMap, StoredSeat};
use super::lineup::Lineup;
use super::series_tally::SeriesTally;
use crate::limits;

/// How many of its worst hunts are kept for each seeker and hider.
const WORST_HUNTS: usize = 5;

/// The sums over some rounds of one game, indexed as its [`Lineup`] is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub rounds: u64,
    /// By seeker and hider.
    pub hunts: Vec<Vec<HuntTally>>,
    /// By bot and rival; empty outside a tourney, as are the next two.
    pub pairs: Vec<Vec<PairTally>>,
    /// By bot, the games that it lost by a failure.
    pub forfeits: Vec<u64>,
    /// By bot and bot, the sum over rounds of the product of their wins in that round.
    pub win_products: Vec<Vec<u64>>,
    /// By bot and rival; empty outside a tourney of series.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<Vec<SeriesTally>>,
    /// By seeker.
    pub first_shots: Vec<HeatMap>,
    /// By hider.
    pub marks: Vec<HeatMap>,
    /// By the name of the bot or hider at fault.
    pub failures: BTreeMap<String, Failures>,
    /// By the name of a bot or a hider.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub usage: BTreeMap<String, Usage>,
}

/// One seeker's whole hunts against one hider.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HuntTally {
    /// By number of shots, the hunts that were solved with that many.
    pub solved: Vec<u64>,
    pub wrong_claims: u64,
    pub forfeits: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub resigned: u64,
    /// The worst first.
    pub worst: Vec<WorstHunt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorstHunt {
    pub round: u64,
    #[serde(with = "StoredSeat")]
    pub seat: Seat,
    pub solved: bool,
    pub shots: u32,
}

/// One bot's games against one rival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PairTally {
    pub wins: u64,
    pub wins_as_starter: u64,
    /// The rounds of two games in which it won both. Series leave it at 0.
    #[serde(rename = "sweeps")]
    pub won_both: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failures {
    pub count: u64,
    /// The earliest, up to a limit.
    pub listed: Vec<Failure>,
}

impl Tally {
    /// The sums over no rounds.
    pub fn new(lineup: &Lineup) -> Self {
        let (seekers, hiders) = (lineup.seekers.len(), lineup.hiders.len());
        let rivals = lineup.rivals();
        Self {
            rounds: 0,
            hunts: vec![vec![HuntTally::default(); hiders]; seekers],
            pairs: vec![vec![PairTally::default(); rivals]; rivals],
            forfeits: vec![0; rivals],
            win_products: vec![vec![0; rivals]; rivals],
            series: lineup.series.map_or(Vec::new(), |games| {
                vec![vec![SeriesTally::new(games); rivals]; rivals]
            }),
            first_shots: vec![HeatMap::default(); seekers],
            marks: vec![HeatMap::default(); hiders],
            failures: BTreeMap::new(),
            usage: BTreeMap::new(),
        }
    }

    /// Adds the rounds of `batch`.
    pub fn absorb(&mut self, lineup: &Lineup, batch: &Batch) {
        self.rounds += batch.len() as u64;
        let tallies = self.hunts.iter_mut().flatten();
        for (tally, outcomes) in tallies.zip(batch.outcomes.iter().flatten()) {
            let seats = lineup.seats();
            for (round, outcomes) in batch.rounds.clone().zip(outcomes.chunks(seats.len())) {
                for (&seat, outcome) in seats.iter().zip(outcomes) {
                    outcome.inspect(|&outcome| tally.count(round, seat, outcome));
                }
            }
        }
        let mut wins = vec![vec![0u32; batch.len()]; self.pairs.len()];
        self.absorb_games(batch, &mut wins);
        self.absorb_series(batch, &mut wins);
        for (products, mine) in self.win_products.iter_mut().zip(&wins) {
            for (product, theirs) in products.iter_mut().zip(&wins) {
                let rounds = mine.iter().zip(theirs);
                *product += rounds
                    .map(|(&a, &b)| u64::from(a) * u64::from(b))
                    .sum::<u64>();
            }
        }
        add_maps(&mut self.first_shots, &batch.first_shots);
        add_maps(&mut self.marks, &batch.marks);
        self.add_usage(&batch.usage);
        for (name, failure) in &batch.failures {
            let failures = self.failures.entry(name.clone()).or_default();
            failures.count += 1;
            failures.listed.push(failure.clone());
        }
        self.failures.values_mut().for_each(Failures::trim);
    }

    /// Also counts them in `wins`, by bot and round, as does the next.
    fn absorb_games(&mut self, batch: &Batch, wins: &mut [Vec<u32>]) {
        let bots = self.pairs.len();
        for (bot, wins) in wins.iter_mut().enumerate() {
            for rival in (0..bots).filter(|&rival| rival != bot) {
                let (pair, forfeits) = (&mut self.pairs[bot][rival], &mut self.forfeits[bot]);
                let games = batch.verdicts[bot][rival].iter();
                let games = games.zip(&batch.verdicts[rival][bot]);
                for (wins, (first, second)) in wins.iter_mut().zip(games) {
                    let won = [first.winner == Seat::Starter, second.winner == Seat::Second];
                    let score = u32::from(won[0]) + u32::from(won[1]);
                    *wins += score;
                    pair.wins += u64::from(score);
                    pair.wins_as_starter += u64::from(won[0]);
                    pair.won_both += u64::from(score / 2);
                    *forfeits += u64::from(!won[0] & (first.ending == Ending::Forfeit))
                        + u64::from(!won[1] & (second.ending == Ending::Forfeit));
                }
            }
        }
    }

    fn absorb_series(&mut self, batch: &Batch, wins: &mut [Vec<u32>]) {
        for (series, verdicts) in &batch.series {
            let mut winners = Vec::new();
            for (number, verdict) in (0..).zip(verdicts) {
                let mut bots = series.seated(series.bots, number);
                bots.rotate_left(verdict.winner as usize);
                let [winner, loser] = bots;
                self.pairs[winner][loser].wins += 1;
                self.pairs[winner][loser].wins_as_starter +=
                    u64::from(verdict.winner == Seat::Starter);
                self.forfeits[loser] += u64::from(verdict.ending == Ending::Forfeit);
                wins[winner][(series.round - batch.rounds.start) as usize] += 1;
                winners.push(winner);
            }
            let [one, other] = series.bots;
            for (bot, rival) in [(one, other), (other, one)] {
                self.series[bot][rival].count(&Vec::from_iter(winners.iter().map(|&it| it == bot)));
            }
        }
    }

    /// Adds the sums over other rounds of the same lineup.
    pub fn add(&mut self, other: &Self) {
        self.rounds += other.rounds;
        let hunts = self.hunts.iter_mut().flatten();
        for (mine, theirs) in hunts.zip(other.hunts.iter().flatten()) {
            mine.add(theirs);
        }
        let pairs = self.pairs.iter_mut().flatten();
        for (mine, theirs) in pairs.zip(other.pairs.iter().flatten()) {
            mine.wins += theirs.wins;
            mine.wins_as_starter += theirs.wins_as_starter;
            mine.won_both += theirs.won_both;
        }
        let series = self.series.iter_mut().flatten();
        for (mine, theirs) in series.zip(other.series.iter().flatten()) {
            mine.add(theirs);
        }
        add_counts(&mut self.forfeits, &other.forfeits);
        for (mine, theirs) in self.win_products.iter_mut().zip(&other.win_products) {
            add_counts(mine, theirs);
        }
        add_maps(&mut self.first_shots, &other.first_shots);
        add_maps(&mut self.marks, &other.marks);
        self.add_usage(&other.usage);
        for (name, theirs) in &other.failures {
            let mine = self.failures.entry(name.clone()).or_default();
            mine.count += theirs.count;
            mine.listed.extend_from_slice(&theirs.listed);
            mine.trim();
        }
    }

    fn add_usage(&mut self, more: &BTreeMap<String, Usage>) {
        for (name, usage) in more {
            self.usage
                .entry(name.clone())
                .or_default()
                .add(usage.amounts());
        }
    }

    /// The round of the earliest failure, and the error that reports it.
    pub fn first_failure(&self, lineup: &Lineup) -> Option<(u64, Error)> {
        let firsts = self.failures.iter();
        let firsts = firsts.filter_map(|(name, all)| Some((all.listed.first()?, name)));
        let (failure, name) = firsts.min()?;
        let (name, game) = (excerpt(name), excerpt(&lineup.game));
        let place = format!("`{name}` broke in {game}, {}", failure.moment());
        Some((failure.round, Error::new(&failure.reason).broke(place)))
    }

    /// By the games that `bot` won of those against `rival`, the rounds in which it did.
    pub fn scores(&self, bot: usize, rival: usize) -> Vec<u64> {
        if let Some(series) = self.series.get(bot) {
            return series[rival].by_score.clone();
        }
        let PairTally { wins, won_both, .. } = self.pairs[bot][rival];
        vec![self.rounds + won_both - wins, wins - 2 * won_both, won_both]
    }

    /// All the games that `bot` won.
    pub fn wins(&self, bot: usize) -> u64 {
        self.pairs[bot].iter().map(|pair| pair.wins).sum()
    }
}

impl HuntTally {
    /// Counts a hunt, but not among the worst.
    #[inline]
    pub fn count_ending(&mut self, ending: Ending, shots: usize) {
        if ending == Ending::Solved {
            if self.solved.len() <= shots {
                self.solved.resize(shots + 1, 0);
            }
            self.solved[shots] += 1;
        } else if ending == Ending::WrongClaim {
            self.wrong_claims += 1;
        } else if ending == Ending::Resigned {
            self.resigned += 1;
        } else {
            self.forfeits += 1;
        }
    }

    #[inline]
    fn count(&mut self, round: u64, seat: Seat, outcome: Outcome) {
        self.count_ending(outcome.ending, outcome.shots as usize);
        self.consider(WorstHunt {
            round,
            seat,
            solved: outcome.ending == Ending::Solved,
            shots: outcome.shots,
        });
    }

    #[inline]
    fn consider(&mut self, hunt: WorstHunt) {
        let rank = |h: &WorstHunt| (h.solved, Reverse(h.shots), h.round, h.seat);
        let last = self.worst.get(WORST_HUNTS - 1);
        if last.is_none_or(|last| rank(&hunt) < rank(last)) {
            let at = self.worst.partition_point(|it| rank(it) < rank(&hunt));
            self.worst.insert(at, hunt);
            self.worst.truncate(WORST_HUNTS);
        }
    }

    pub fn add(&mut self, other: &Self) {
        add_counts(&mut self.solved, &other.solved);
        self.wrong_claims += other.wrong_claims;
        self.forfeits += other.forfeits;
        self.resigned += other.resigned;
        other.worst.iter().for_each(|&hunt| self.consider(hunt));
    }

    /// The number of solved hunts.
    pub fn solved_count(&self) -> u64 {
        self.solved.iter().sum()
    }

    /// The number of hunts, however they ended.
    pub fn total(&self) -> u64 {
        self.solved_count() + self.wrong_claims + self.forfeits + self.resigned
    }
}

impl Failures {
    fn trim(&mut self) {
        self.listed.sort();
        self.listed.truncate(limits::LISTED_FAILURES);
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

pub(super) fn add_counts(mine: &mut Vec<u64>, theirs: &[u64]) {
    mine.resize(mine.len().max(theirs.len()), 0);
    mine.iter_mut().zip(theirs).for_each(|(a, b)| *a += b);
}

fn add_maps(mine: &mut [HeatMap], theirs: &[HeatMap]) {
    for (mine, theirs) in mine.iter_mut().zip(theirs) {
        mine.samples += theirs.samples;
        add_counts(&mut mine.cells, &theirs.cells);
    }
}
