//! A game's results as a table for the terminal.

use indicatif::HumanCount;

use super::terminal::{counted, table};
use crate::run::lineup::Mode;
use crate::stats::Estimate;
use crate::store::results::GameResults;

/// The standings of a tourney, or the shots of a solo run, under a title.
pub(super) fn of_game(game: &GameResults) -> String {
    let (name, rounds) = (&game.lineup.game, game.tally.rounds);
    let (extent, table) = match game.lineup.mode {
        Mode::Tourney => {
            let games = rounds * game.lineup.pairings().count() as u64;
            let extent = format!("{}, {}", counted(rounds, "round"), counted(games, "game"));
            (extent, standings(game))
        }
        Mode::Solo => (counted(rounds, "round"), shots(game)),
        Mode::GivenBoards => (counted(rounds, "board"), shots(game)),
    };
    format!("{name}: {extent}\n{table}\n")
}

fn standings(game: &GameResults) -> String {
    let headings = [
        ">#",
        "bot",
        ">win rate",
        ">95% interval",
        ">mean shots",
        ">solved",
        ">forfeits",
    ];
    let rows = game.standings().into_iter().map(|line| {
        vec![
            line.rank.to_string(),
            line.label.to_owned(),
            percent(line.win_rate.map(|rate| rate.value)),
            span(line.win_rate, 100.0, 1),
            decimal(line.hunts.shots().mean(), 2),
            percent(line.hunts.solved_share()),
            HumanCount(line.forfeits).to_string(),
        ]
    });
    table(&headings, rows)
}

fn shots(game: &GameResults) -> String {
    let headings = [
        "bot",
        "hider",
        ">hunts",
        ">solved",
        ">mean shots",
        ">95% interval",
        ">sd",
        ">median",
        ">max",
    ];
    let rows = game.matchups().map(|matchup| {
        let shots = matchup.hunts.shots();
        let percentile = |percent| decimal(shots.percentile(percent).map(|n| n as f64), 0);
        vec![
            matchup.bot.to_owned(),
            matchup.hider.to_owned(),
            HumanCount(matchup.hunts.total()).to_string(),
            percent(matchup.hunts.solved_share()),
            decimal(shots.mean(), 2),
            span(matchup.interval, 1.0, 2),
            decimal(shots.sd(), 2),
            percentile(50),
            percentile(100),
        ]
    });
    table(&headings, rows)
}

const UNDEFINED: &str = "-";

pub(super) fn decimal(value: Option<f64>, places: usize) -> String {
    value.map_or(UNDEFINED.to_owned(), |value| format!("{value:.places$}"))
}

/// A share in percent, which reads 0 or 100 only if it is exactly that.
pub(super) fn percent(share: Option<f64>) -> String {
    match share {
        None => UNDEFINED.to_owned(),
        Some(share) if share > 0.0 && share < 0.0005 => "<0.1%".to_owned(),
        Some(share) if (0.9995..1.0).contains(&share) => ">99.9%".to_owned(),
        Some(share) => format!("{:.1}%", 100.0 * share),
    }
}

/// An interval's bounds, times `scale`.
pub(super) fn span(estimate: Option<Estimate>, scale: f64, places: usize) -> String {
    estimate.map_or(UNDEFINED.to_owned(), |Estimate { low, high, .. }| {
        format!("{:.places$} to {:.places$}", low * scale, high * scale)
    })
}
