//! The shots that whole hunts take: each bot's spread, and each seeker against each hider.

use indicatif::HumanCount;
use maud::{Markup, html};

use super::numbers::{decimal, fixed, percent, span};
use super::page::{figure, name};
use super::plot::Axis;
use super::table::{bar, scrolling, shade, shade_key, with_bars};
use crate::run::Lineup;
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
pub(super) fn shots(bots: &[BotMatchups]) -> Markup {
    let means = bots.iter().filter_map(BotMatchups::mean);
    let axis = Axis::whole(0.0, means.fold(0.0, f64::max), 4);
    let figures = ["SD", "Median", "95th pct.", "Most", "Hunts", "Solved"];
    let body = html! {
        @for bot in bots {
            @let matchup = &bot.against[0];
            @let shots = &matchup.shots;
            tr {
                th.label scope="row" { (name(matchup.bot)) }
                td.main { (decimal(shots.mean(), 2)) }
                (bar(&axis, shots.mean(), matchup.interval))
                td.aside { (span(matchup.interval, 1.0, 2)) }
                td { (decimal(matchup.sd, 2)) }
                @for percent in [50, 95, 100] {
                    td { (decimal(shots.percentile(percent).map(|shots| shots as f64), 0)) }
                }
                td { (HumanCount(matchup.hunts.total())) }
                td { (percent(matchup.hunts.solved_share())) }
            }
        }
    };
    let caption = html! {
        "Whole hunts against the hider " i { (name(bots[0].against[0].hider)) } ", never cut "
        "short by a rival's win. Fewer is better, and a claim is no shot. " (UNSOLVED)
    };
    let table = with_bars(false, "Bot", "Mean shots", &axis, &figures, body);
    figure("shots", "Shots needed", caption, table)
}

/// Each bot's mean against each hider, shaded by how far it lies from that against the first.
pub(super) fn against_hiders(bots: &[BotMatchups]) -> Markup {
    let savings = bots.iter().flat_map(BotMatchups::savings);
    let reach = savings.map(f64::abs).fold(1.0, f64::max).ceil();
    let hiders = &bots[0].against;
    let head = html! {
        tr {
            td.label {}
            @for matchup in hiders { th scope="col" { (name(matchup.hider)) } }
        }
    };
    let body = html! {
        @for bot in bots {
            tr {
                th.label scope="row" { (name(bot.against[0].bot)) }
                @for (matchup, saving) in bot.against.iter().zip(bot.savings()) {
                    td style=(shade(saving / reach)) { (mean(matchup)) }
                }
            }
        }
    };
    let caption = html! {
        "The mean shots that the bot of each row needs on the boards of the hider of each column, "
        "with the larger margin of the 95% interval."
        @if hiders.len() == 1 {
            " This run has one hider. To compare hiders, give a bot " code { "hider=NAME" }
            " in a tourney, or repeat " code { "--hider" } " in a solo run."
        }
    };
    let content = html! {
        (scrolling("matrix roomy", head, body))
        @if hiders.len() > 1 {
            @let title = format!("Shots, compared with {}", hiders[0].hider);
            (shade_key(&title, [&format!("{reach} more"), "same", &format!("{reach} fewer")]))
        }
    };
    figure("hiders", "Seekers against hiders", caption, content)
}

fn mean(matchup: &Matchup) -> Markup {
    let solved = matchup.hunts.solved_share();
    html! {
        span.mean { (decimal(matchup.shots.mean(), 2)) }
        @if let Some(interval) = matchup.interval {
            " " small { "±" (margin(interval)) }
        }
        @if solved.is_some_and(|share| share < 1.0) {
            br; small { (percent(solved)) " solved" }
        }
    }
}

/// The share solved, to follow a mean that has unsolved hunts in it.
pub(super) fn if_unsolved(matchup: &Matchup) -> String {
    let share = matchup.hunts.solved_share().filter(|&share| share < 1.0);
    share.map_or(String::new(), |_| format!(", {} solved", percent(share)))
}

/// The larger of the two, so that a skewed interval is never understated.
fn margin(Estimate { value, low, high }: Estimate) -> String {
    fixed((high - value).max(value - low), 2)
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
        assert_eq!([13.67, 12.0].map(around), ["2.15", "3.47"]);
    }
}
