//! A board that a person has drawn, on which several ships may have the same mark.

use std::collections::BTreeMap;

use super::ruleset::Rules;
use crate::battleship::draw::listing::Listing;
use crate::battleship::{Board, Cells, Touch};
use crate::{Result, bail, excerpt};

const WATER: [&str; 7] = ["", ".", "~", "0", "-", "_", "·"];

/// The one legal board that has these `cells`, in reading order.
pub(in crate::battleship) fn board(rules: &Rules, cells: &[&str]) -> Result<Board> {
    let marks = marks(rules, cells)?;
    let legal = |ships: Vec<Cells>| {
        let board = Board::new(rules.size, ships);
        rules.check(&board).map(|()| board)
    };
    let apart = legal(marks.clone()).or_else(|_| legal(groups(&marks)));
    let fills_fleet = Cells::union_of(&marks).len() == rules.fleet.iter().sum::<usize>();
    if apart.is_ok() || rules.touch != Touch::Any || !fills_fleet {
        return apart;
    }
    // A second layout is enough to leave it in doubt.
    let found = Listing::new(rules, &marks, rules.fleet.len());
    let nth = |number| found.board(rules, number);
    let cause = "under touch=any ships may share an edge, so the marks do not tell them apart";
    let cure = "give each ship a letter of its own";
    match found.len() {
        2.. => bail!("{cause}: this could be {} or {}; {cure}", nth(0), nth(1)),
        _ if !found.is_complete => bail!("{cause}; {cure}"),
        1 => Ok(nth(0)),
        0 => apart,
    }
}

/// The cells of each mark that is not water.
fn marks(rules: &Rules, cells: &[&str]) -> Result<Vec<Cells>> {
    let mut marks = BTreeMap::<String, Cells>::new();
    for (cell, &text) in rules.size.cells().zip(cells) {
        if text.chars().count() > 1 && text.parse::<u8>().is_err() {
            let text = excerpt(text);
            bail!(
                "{cell} has `{text}`; write `.` or 0 for water, and one sign or letter for a ship"
            );
        } else if !WATER.contains(&text) {
            // `play` draws a ship as `#`, and as `x` where it is hit.
            let mark = text.to_lowercase().replace('#', "x");
            *marks.entry(mark).or_default() |= Cells::of(cell);
        }
    }
    let ship_cells: usize = rules.fleet.iter().sum();
    // With none of the usual signs, water is the one that fills more cells than the ships can, or
    // as many as they leave.
    let is_water = |(mark, cells): &(&String, &Cells)| {
        *mark != "x" && (cells.len() > ship_cells || cells.len() + ship_cells == rules.size.area())
    };
    let fillers = Vec::from_iter(marks.iter().filter(is_water).map(|it| it.0.clone()));
    let has_usual_water = cells.iter().any(|text| WATER.contains(text));
    let water = match &fillers[..] {
        [only] => Some(only),
        several => several.iter().find(|mark| *mark == "w"),
    };
    if let Some(water) = water.filter(|_| !has_usual_water) {
        marks.remove(water);
        return Ok(marks.into_values().collect());
    }
    // An `o` is a ship only if the fleet needs it, and else water or a miss.
    let others = marks.iter().filter(|(mark, _)| *mark != "o");
    if others.map(|(_, cells)| cells.len()).sum::<usize>() >= ship_cells {
        marks.remove("o");
    }
    Ok(marks.into_values().collect())
}

/// The groups of cells that have the same mark and are joined by edges.
fn groups(marks: &[Cells]) -> Vec<Cells> {
    let mut groups = Vec::new();
    for mut rest in marks.iter().copied() {
        while let Some(first) = rest.first() {
            let group = rest.joined_to(Cells::of(first));
            groups.push(group);
            rest -= group;
        }
    }
    groups
}
