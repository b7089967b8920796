//! The figures that derive from a game's tally, shared by the CSV files, the terminal and the report.

use std::cmp::Reverse;
use std::ops::Range;

use fogbench_games::unsolved_cost;

use super::tallies::GameTallies;
use crate::run::series_tally::SeriesTally;
use crate::run::tally::PairTally;
use crate::run::{HuntTally, Lineup, Mode};
use crate::stats::{Estimate, Histogram, RoundRobin, Scores, share_over_rounds};

/// One bot's line in the standings.
#[derive(Clone, Debug)]
pub struct Standing<'a> {
    pub(crate) game: &'a str,
    /// Its place in the lineup.
    pub(crate) bot: usize,
    pub(crate) label: &'a str,
    /// From 1; bots with equal wins share a rank.
    pub(crate) rank: usize,
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) forfeits: u64,
    pub(crate) win_rate: Option<Estimate>,
    /// From the anchor, or else about a mean of 0 over the bots of this game.
    pub(crate) elo: Option<Estimate>,
    /// Whether these rounds cannot tell it from the bot on the next line.
    pub(crate) is_tied_with_next: bool,
    /// Its whole hunts on uniform boards.
    pub(crate) hunts: &'a HuntTally,
    pub(crate) shots: Histogram,
}

/// One bot's games against one rival.
#[derive(Clone, Debug)]
pub struct Pairing<'a> {
    pub(crate) game: &'a str,
    pub(crate) bot: &'a str,
    pub(crate) rival: &'a str,
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) wins_as_starter: u64,
    pub(crate) win_rate: Option<Estimate>,
    /// The rounds in which it won fewer games than the rival, as many, and more.
    pub(crate) lost_split_won: [u64; 3],
    pub(crate) series: Option<&'a SeriesTally>,
}

impl Pairing<'_> {
    pub(crate) fn rounds(&self) -> u64 {
        self.lost_split_won.iter().sum()
    }

    /// Its win rate in each stretch of a series, with the numbers of those games.
    pub(crate) fn learning_curve(&self) -> Vec<(Range<usize>, Estimate)> {
        let Some(series) = self.series else {
            return Vec::new();
        };
        let point = |(games, &squares): (Range<usize>, &u64)| {
            let wins = series.by_number[games.clone()].iter().sum();
            let rate = share_over_rounds(self.rounds(), [1, games.len() as u64], wins, squares);
            Some(games).zip(rate)
        };
        series
            .stretches()
            .zip(&series.squares)
            .filter_map(point)
            .collect()
    }
}

/// One bot's whole hunts against one hider.
#[derive(Clone, Debug)]
pub struct Matchup<'a> {
    pub(crate) game: &'a str,
    pub(crate) bot: &'a str,
    pub(crate) hider: &'a str,
    pub(crate) hunts: &'a HuntTally,
    pub(crate) shots: Histogram,
    /// The 95% interval of the mean shots.
    pub(crate) interval: Option<Estimate>,
    pub(crate) sd: Option<f64>,
}

impl Matchup<'_> {
    pub(crate) fn percentile(&self, percent: u8) -> Option<u64> {
        self.shots.percentile(percent).map(|shots| shots as u64)
    }
}

/// A bot that was entered in a game, but took no part in it.
#[derive(Clone, Debug)]
pub struct Absentee<'a> {
    pub(crate) game: &'a str,
    pub(crate) bot: &'a str,
    pub(crate) reason: &'a str,
}

impl HuntTally {
    /// The shots of all hunts, where an unsolved one has those that it is charged.
    fn shots(&self, lineup: &Lineup) -> Histogram {
        let (mut counts, unsolved) = (self.solved.clone(), self.total() - self.solved_count());
        if unsolved > 0 {
            let charge = counts.len().max(unsolved_cost(lineup.most_shots) as usize);
            counts.resize(charge, 0);
            counts.push(unsolved);
        }
        Histogram(counts)
    }

    pub fn solved_share(&self) -> Option<f64> {
        (self.total() > 0).then(|| self.solved_count() as f64 / self.total() as f64)
    }
}

impl GameTallies {
    /// The bots of a tourney, the best first.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let (tally, rivals) = (&self.tally, self.lineup.rivals());
        let others = rivals.saturating_sub(1) as u64;
        let per_round = self.lineup.pair_games() * others;
        let shared = if self.lineup.series.is_some() {
            1
        } else {
            others
        };
        let wins: Vec<u64> = (0..rivals).map(|bot| tally.wins(bot)).collect();
        let squares = |bot: usize| tally.win_products[bot][bot];
        let round_robin = self.round_robin();
        let ratings = round_robin.ratings(self.lineup.anchor);
        let hunts = |bot: usize| &tally.hunts[self.lineup.bots[bot].seeker][0];
        let standing = |bot: usize| Standing {
            game: &self.lineup.game,
            bot,
            label: &self.lineup.bots[bot].label,
            rank: 1 + wins.iter().filter(|&&other| other > wins[bot]).count(),
            games: tally.rounds * per_round,
            wins: wins[bot],
            forfeits: tally.forfeits[bot],
            win_rate: share_over_rounds(tally.rounds, [shared, per_round], wins[bot], squares(bot)),
            elo: ratings.as_ref().map(|ratings| ratings[bot]),
            is_tied_with_next: false,
            hunts: hunts(bot),
            shots: hunts(bot).shots(&self.lineup),
        };
        let mut standings: Vec<_> = (0..rivals).map(standing).collect();
        standings.sort_by_key(|standing| Reverse(standing.wins));
        for next in 1..standings.len() {
            let is_apart = round_robin.tells_apart(standings[next - 1].bot, standings[next].bot);
            standings[next - 1].is_tied_with_next = !is_apart;
        }
        standings
    }

    pub fn absentees(&self) -> impl Iterator<Item = Absentee<'_>> {
        self.lineup.absent.iter().map(|(bot, reason)| Absentee {
            game: &self.lineup.game,
            bot,
            reason,
        })
    }

    /// Whether some bots won every game against the rest. The Elo gap between the two groups is
    /// then only the least that these rounds suggest.
    pub fn is_lopsided(&self) -> bool {
        self.round_robin().is_lopsided()
    }

    fn round_robin(&self) -> RoundRobin<'_> {
        let wins = |pairs: &Vec<PairTally>| pairs.iter().map(|pair| pair.wins).collect();
        RoundRobin {
            rounds: self.tally.rounds,
            games: self.lineup.pair_games(),
            wins: self.tally.pairs.iter().map(wins).collect(),
            products: &self.tally.win_products,
        }
    }

    /// The games of `bot` against `rival`.
    pub fn pairing(&self, bot: usize, rival: usize) -> Pairing<'_> {
        let (rounds, pair) = (self.tally.rounds, self.tally.pairs[bot][rival]);
        let scores = Scores(&self.tally.scores(bot, rival));
        Pairing {
            game: &self.lineup.game,
            bot: &self.lineup.bots[bot].label,
            rival: &self.lineup.bots[rival].label,
            games: self.lineup.pair_games() * rounds,
            wins: pair.wins,
            wins_as_starter: pair.wins_as_starter,
            win_rate: scores.win_rate(),
            lost_split_won: scores.lost_split_won(),
            series: self.tally.series.get(bot).map(|series| &series[rival]),
        }
    }

    /// Every bot against every other, from both sides.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        let bots = 0..self.lineup.rivals();
        bots.clone().flat_map(move |bot| {
            let rivals = bots.clone().filter(move |&rival| rival != bot);
            rivals.map(move |rival| self.pairing(bot, rival))
        })
    }

    /// Every bot against every hider. Series have no such hunts.
    pub fn matchups(&self) -> impl Iterator<Item = Matchup<'_>> {
        let bots = self
            .lineup
            .bots
            .iter()
            .filter(|_| self.lineup.series.is_none());
        bots.flat_map(|bot| {
            let hiders = self.lineup.hiders.iter().zip(&self.tally.hunts[bot.seeker]);
            hiders.map(|(hider, hunts)| {
                let shots = hunts.shots(&self.lineup);
                let (interval, sd) = match self.lineup.mode {
                    Mode::Exact => shots.as_population().unzip(),
                    _ => (shots.mean_estimate(), shots.sd()),
                };
                Matchup {
                    game: &self.lineup.game,
                    bot: &bot.label,
                    hider: &hider.name,
                    hunts,
                    shots,
                    interval,
                    sd,
                }
            })
        })
    }
}
