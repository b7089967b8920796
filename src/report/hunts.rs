//! The shots that whole hunts take: each bot's spread, and each seeker against each hider.

use indicatif::HumanCount;

use super::figure::{Figure, key};
use super::numbers::{decimal, fixed, percent, span};
use super::table::Column::{Left, Right};
use super::table::{Cell, Table, shade};
use crate::run::{Lineup, Mode};
use crate::stats::Estimate;
use crate::store::{GameTallies, Matchup};

/// What every table of mean shots says of them.
pub(super) const UNSOLVED: &str =
    "An unsolved hunt counts as one more than all the shots there are.";

/// A bot's matchups, one for each hider.
pub(super) struct BotMatchups<'a> {
    /// Its place in the lineup.
    pub bot: usize,
    pub against: Vec<Matchup<'a>>,
}

impl BotMatchups<'_> {
    /// The mean shots against the first hider, by which bots are compared.
    pub fn mean(&self) -> Option<f64> {
        self.against[0].shots.mean()
    }

    /// By hider, how many shots fewer it needs than against the first; 0 where that is unknown.
    fn savings(&self) -> impl Iterator<Item = f64> {
        let saving = |matchup: &Matchup| Some(self.mean()? - matchup.shots.mean()?);
        self.against.iter().map(move |m| saving(m).unwrap_or(0.0))
    }
}

/// Every bot, those that need the fewest shots first.
pub(super) fn by_shots(game: &GameTallies) -> Vec<BotMatchups<'_>> {
    let mut matchups = game.matchups();
    let of_bot = |bot| BotMatchups {
        bot,
        against: matchups.by_ref().take(game.lineup.hiders.len()).collect(),
    };
    let mut bots: Vec<BotMatchups> = (0..game.lineup.bots.len()).map(of_bot).collect();
    let mean = |bot: &BotMatchups| bot.mean().unwrap_or(f64::INFINITY);
    bots.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
    bots
}

/// One of `bots` for each seeker, under the labels of all that share it and so hunt alike.
pub(super) fn distinct<'a, 'b>(
    lineup: &Lineup,
    bots: &'b [BotMatchups<'a>],
) -> Vec<(String, &'b BotMatchups<'a>)> {
    let named = bots.iter().filter_map(|bot| {
        let own = &lineup.bots[bot.bot];
        let sharers = lineup.bots_with_seeker(own.seeker);
        let label = match sharers.map(|bot| bot.label.as_str()).collect::<Vec<_>>()[..] {
            [first, ..] if first != own.label => return None,
            [first, _, _, _, ref rest @ ..] => format!("{first} and {} alike", rest.len() + 3),
            ref few => few.join(", "),
        };
        Some((label, bot))
    });
    named.collect()
}

/// Each bot against the first hider.
pub(super) fn shots(bots: &[BotMatchups]) -> Figure {
    let mut table = Table::new(&[
        Left("bot"),
        Right("mean shots"),
        Right("95% interval"),
        Right("SD"),
        Right("median"),
        Right("95th pct."),
        Right("most"),
        Right("hunts"),
        Right("solved"),
    ]);
    let (mut means, hider) = (Vec::new(), bots[0].against[0].hider);
    for matchup in bots.iter().map(|bot| &bot.against[0]) {
        table.add([
            matchup.bot.to_owned(),
            decimal(matchup.shots.mean(), 2),
            span(matchup.interval, 1.0, 2),
            decimal(matchup.sd, 2),
            percentile(matchup, 50),
            percentile(matchup, 95),
            percentile(matchup, 100),
            HumanCount(matchup.hunts.total()).to_string(),
            percent(matchup.hunts.solved_share()),
        ]);
        let lone = matchup.shots.mean().map(|mean| Estimate::around(mean, 0.0));
        means.push(matchup.interval.or(lone));
    }
    let caption = format!(
        "Whole hunts against the hider {hider}, never cut short by a rival's win. Fewer is better, \
         and a claim is no shot. {UNSOLVED}"
    );
    Figure::new("shots", "Shots needed", caption).with_table(table.with_bars(1, means))
}

/// Each bot against each hider, a line each.
pub(crate) fn solo_table(game: &GameTallies) -> Table {
    let mut table = Table::new(&[
        Left("bot"),
        Left("hider"),
        Right("hunts"),
        Right("solved"),
        Right("mean shots"),
        Right("95% interval"),
        Right("sd"),
        Right("median"),
        Right("max"),
    ]);
    let is_exact = game.lineup.mode == Mode::Exact;
    let places = if is_exact { 4 } else { 2 };
    for matchup in game.matchups() {
        table.add([
            matchup.bot.to_owned(),
            matchup.hider.to_owned(),
            HumanCount(matchup.hunts.total()).to_string(),
            percent(matchup.hunts.solved_share()),
            decimal(matchup.shots.mean(), places),
            span(matchup.interval, 1.0, places),
            decimal(matchup.sd, places),
            percentile(&matchup, 50),
            percentile(&matchup, 100),
        ]);
    }
    table
}

fn percentile(matchup: &Matchup, percent: u8) -> String {
    decimal(matchup.percentile(percent).map(|shots| shots as f64), 0)
}

/// Each bot's mean against each hider, shaded by how far it lies from that against the first.
pub(super) fn against_hiders(bots: &[BotMatchups]) -> Figure {
    let savings = bots.iter().flat_map(BotMatchups::savings);
    let reach = savings.map(f64::abs).fold(1.0, f64::max).ceil();
    let hiders = &bots[0].against;
    let columns = hiders.iter().map(|matchup| Right(matchup.hider));
    let mut table = Table::new(&Vec::from_iter([Left("")].into_iter().chain(columns)));
    for bot in bots {
        let cell = |(matchup, saving): (&Matchup, f64)| Cell {
            aside: matchup.interval.map_or(String::new(), margin) + &if_unsolved(matchup),
            shade: Some(saving / reach),
            ..decimal(matchup.shots.mean(), 2).into()
        };
        let cells = bot.against.iter().zip(bot.savings()).map(cell);
        table.add([bot.against[0].bot.into()].into_iter().chain(cells));
    }
    let caption = "The mean shots that the bot of each row needs on the boards of the hider of each \
                   column, with the larger margin of the 95% interval.";
    let mut figure = Figure::new("hiders", "Seekers against hiders", caption.to_owned());
    if hiders.len() == 1 {
        figure.caption += " This run has one hider. To compare hiders, give a bot hider=NAME in a \
                           tourney, or repeat --hider in a solo run.";
    } else {
        let title = format!("Shots, compared with {}", hiders[0].hider);
        let labels = [&format!("{reach} more"), "same", &format!("{reach} fewer")];
        figure.key = Some(key(&title, &|share| shade(2.0 * share - 1.0), labels));
    }
    figure.with_table(table)
}

/// The share solved, to follow a mean that has unsolved hunts in it.
pub(super) fn if_unsolved(matchup: &Matchup) -> String {
    let share = matchup.hunts.solved_share().filter(|&share| share < 1.0);
    share.map_or(String::new(), |_| format!(", {} solved", percent(share)))
}

/// The larger of the two, so that a skewed interval is never understated.
fn margin(Estimate { value, low, high }: Estimate) -> String {
    format!("±{}", fixed((high - value).max(value - low), 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_covers_both_sides_of_a_skewed_interval() {
        let around = |value| {
            margin(Estimate {
                value,
                low: 11.52,
                high: 15.47,
            })
        };
        assert_eq!([13.67, 12.0].map(around), ["±2.15", "±3.47"]);
    }
}
