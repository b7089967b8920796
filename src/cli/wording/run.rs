//! A game's results as a table for the terminal.

use indicatif::HumanCount;

use crate::report::numbers::{counted, decimal, percent, span};
use crate::report::text;
use crate::report::text::Column::{Left, Right};
use crate::run::Mode;
use crate::store::GameTallies;

/// The standings of a tourney, or the shots of a solo run, under a title.
pub(crate) fn table(game: &GameTallies) -> String {
    let (name, rounds) = (&game.lineup.game, game.tally.rounds);
    let (extent, table) = match game.lineup.mode {
        Mode::Tourney => {
            let games = rounds * game.lineup.pairings().count() as u64;
            let extent = format!("{}, {}", counted(rounds, "round"), counted(games, "game"));
            (extent, standings(game))
        }
        Mode::Solo => (counted(rounds, "round"), shots(game)),
        Mode::GivenBoards | Mode::Exact => (counted(rounds, "board"), shots(game)),
    };
    let absent = Vec::from_iter(game.absentees().map(|row| row.bot)).join(", ");
    let heading = if absent.is_empty() {
        ""
    } else {
        "\n  Absent, and so unranked: "
    };
    format!("{name}: {extent}\n{table}{heading}{absent}\n")
}

fn standings(game: &GameTallies) -> String {
    let columns = [
        Right("#"),
        Left("bot"),
        Right("win rate"),
        Right("95% interval"),
        Right("Elo"),
        Right("95% interval"),
        Right("mean shots"),
        Right("solved"),
        Right("forfeits"),
    ];
    let lines = game.standings();
    let rows = lines.iter().map(|line| {
        let mark = if line.is_tied_with_next { " ~" } else { "" };
        vec![
            line.rank.to_string(),
            format!("{}{mark}", line.label),
            percent(line.win_rate.map(|rate| rate.value)),
            span(line.win_rate, 100.0, 1),
            decimal(line.elo.map(|elo| elo.value), 0),
            span(line.elo, 1.0, 0),
            decimal(line.shots.mean(), 2),
            percent(line.hunts.solved_share()),
            HumanCount(line.forfeits).to_string(),
        ]
    });
    let mut text = text::table(&columns, rows);
    if lines.iter().any(|line| line.is_tied_with_next) {
        text += "\n  ~ cannot be told apart from the next bot in this many rounds";
    }
    if let Some(anchor) = game.lineup.anchor_label() {
        text += &format!("\n  Elo and its intervals are relative to {anchor}.");
    }
    if game.is_lopsided() {
        text += "\n  Some bots won every game against the rest, so that Elo gap may be far wider.";
    }
    text
}

fn shots(game: &GameTallies) -> String {
    let columns = [
        Left("bot"),
        Left("hider"),
        Right("hunts"),
        Right("solved"),
        Right("mean shots"),
        Right("95% interval"),
        Right("sd"),
        Right("median"),
        Right("max"),
    ];
    let is_exact = game.lineup.mode == Mode::Exact;
    let places = if is_exact { 4 } else { 2 };
    let rows = game.matchups().map(|matchup| {
        let shots = &matchup.shots;
        let percentile = |percent| decimal(shots.percentile(percent).map(|n| n as f64), 0);
        vec![
            matchup.bot.to_owned(),
            matchup.hider.to_owned(),
            HumanCount(matchup.hunts.total()).to_string(),
            percent(matchup.hunts.solved_share()),
            decimal(shots.mean(), places),
            span(matchup.interval, 1.0, places),
            decimal(matchup.sd, places),
            percentile(50),
            percentile(100),
        ]
    });
    text::table(&columns, rows)
}
