//! Who won a tourney: the standings, and each bot against each rival.

use indicatif::HumanCount;

use super::figure::{Figure, key};
use super::hunts::UNSOLVED;
use super::numbers::{counted, decimal, percent, span};
use super::plot::Axis;
use super::series;
use super::table::Column::{Left, Right};
use super::table::{Cell, Table, shade};
use crate::store::{GameTallies, Pairing, Standing};

pub(crate) fn standings_table(game: &GameTallies, lines: &[Standing]) -> Table {
    let is_series = game.lineup.series.is_some();
    let [first, second] = match is_series {
        true => [Right("series won"), Right("worst pairing")],
        false => [Right("mean shots"), Right("solved")],
    };
    let mut table = Table::new(&[
        Right("#"),
        Left("bot"),
        Right("win rate"),
        Right("95% interval"),
        Right("Elo"),
        Right("95% interval"),
        first,
        second,
        Right("forfeits"),
    ]);
    for line in lines {
        let mark = if line.is_tied_with_next { " ~" } else { "" };
        let [first, second] = match is_series {
            true => series::record(game, line.bot),
            false => [
                decimal(line.shots.mean(), 2),
                percent(line.hunts.solved_share()),
            ],
        };
        table.add([
            line.rank.to_string(),
            format!("{}{mark}", line.label),
            percent(line.win_rate.map(|rate| rate.value)),
            span(line.win_rate, 100.0, 1),
            decimal(line.elo.map(|elo| elo.value), 0),
            span(line.elo, 1.0, 0),
            first,
            second,
            HumanCount(line.forfeits).to_string(),
        ]);
    }
    let notes = &mut table.notes;
    if lines.iter().any(|line| line.is_tied_with_next) {
        notes.push("~ cannot be told apart from the next bot in this many rounds".into());
    }
    if let Some(anchor) = game.lineup.anchor_label() {
        notes.push(format!("Elo and its intervals are relative to {anchor}."));
    }
    if game.is_lopsided() {
        let note = "Some bots won every game against the rest, so that Elo gap may be far wider.";
        notes.push(note.into());
    }
    let win_rates = lines.iter().map(|line| line.win_rate).collect();
    table.bars = Some((2, Axis::shares(2), win_rates));
    table
}

pub(super) fn standings(game: &GameTallies, lines: &[Standing]) -> Figure {
    let more = match game.lineup.series {
        Some(_) => "A bot's worst pairing is its lowest win rate against one rival.".into(),
        None => format!("Shots are those of whole hunts on uniform boards. {UNSOLVED}"),
    };
    let caption = format!(
        "The share of its games that each bot won. Whiskers bound the 95% interval, which counts \
         rounds as independent, not games. {more}"
    );
    Figure::new("standings", "Standings", caption).with_table(standings_table(game, lines))
}

pub(super) fn matrix(game: &GameTallies, lines: &[Standing]) -> Figure {
    let rivals = lines.iter().map(|rival| Right(rival.label));
    let mut table = Table::new(&Vec::from_iter([Left("")].into_iter().chain(rivals)));
    for line in lines {
        let against = |rival: &Standing| match rival.bot == line.bot {
            true => Cell::default(),
            false => cell(&game.pairing(line.bot, rival.bot)),
        };
        let cells = lines.iter().map(against);
        table.add([line.label.into()].into_iter().chain(cells));
    }
    let caption = format!(
        "The percentage of games that the bot of each row won against the bot of each column, in \
         {} a pair, with the 95% interval. A figure is in italics if that includes 50%.",
        counted(game.lineup.pair_games() * game.tally.rounds, "game")
    );
    let style = |share: f64| shade(2.0 * share - 1.0);
    Figure {
        key: Some(key("Games won by the row", &style, ["0%", "50%", "100%"])),
        ..Figure::new("pairs", "Head to head", caption).with_table(table)
    }
}

fn cell(pair: &Pairing) -> Cell {
    pair.win_rate.map_or_else(Cell::default, |rate| Cell {
        text: percent(Some(rate.value)).replace('%', ""),
        aside: span(Some(rate), 100.0, 1),
        is_italic: (rate.low..=rate.high).contains(&0.5),
        shade: Some(2.0 * rate.value - 1.0),
    })
}
