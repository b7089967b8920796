//! A board that a person has drawn, on which several ships may have the same mark.

use std::collections::BTreeMap;

use super::cells::bit_of;
use super::ruleset::Rules;
use crate::battleship::{Board, Cells, Touch};
use crate::{Result, bail, excerpt};

const WATER: [&str; 7] = ["", ".", "~", "0", "-", "_", "·"];
/// The most ships that are placed in the search for a way to divide the marks.
const MOST_STEPS: usize = 100_000;

/// The one legal board that has these `cells`, in reading order.
pub(in crate::battleship) fn board(rules: &Rules, cells: &[&str]) -> Result<Board> {
    let marks = marks(rules, cells)?;
    let legal = |ships: Vec<Cells>| {
        let board = Board::new(rules.size, ships);
        rules.check(&board).map(|()| board)
    };
    let apart = legal(marks.clone()).or_else(|_| legal(groups(&marks)));
    let marked = marks.iter().fold(Cells::EMPTY, |all, &mark| all | mark);
    if apart.is_ok()
        || rules.touch != Touch::Any
        || marked.len() != rules.fleet.iter().sum::<usize>()
    {
        return apart;
    }
    let mut search = Search {
        rules,
        marks: &marks,
        ships: Vec::new(),
        found: Vec::new(),
        steps: 0,
    };
    search.divide(marked, &rules.fleet);
    let cause = "under touch=any ships may share an edge, so the marks do not tell them apart";
    let cure = "give each ship a letter of its own";
    match &search.found[..] {
        [one, other, ..] => bail!("{cause}: this could be {one} or {other}; {cure}"),
        _ if search.steps > MOST_STEPS => bail!("{cause}; {cure}"),
        [only] => Ok(only.clone()),
        [] => apart,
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
            *marks
                .entry(text.to_lowercase().replace('#', "x"))
                .or_default() |= Cells::of(cell);
        }
    }
    // An `o` is a ship only if the fleet needs it, and else water or a miss.
    let others = marks.iter().filter(|(mark, _)| *mark != "o");
    if others.map(|(_, cells)| cells.len()).sum::<usize>() >= rules.fleet.iter().sum() {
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

/// Looks for two ways to divide marked cells into ships that may touch.
struct Search<'a> {
    rules: &'a Rules,
    marks: &'a [Cells],
    ships: Vec<Cells>,
    found: Vec<Board>,
    steps: usize,
}

impl Search<'_> {
    fn divide(&mut self, rest: Cells, fleet: &[usize]) {
        self.steps += 1;
        let Some(first) = rest.first() else {
            return self
                .found
                .push(Board::new(self.rules.size, self.ships.clone()));
        };
        for at in (0..fleet.len()).filter(|&at| !fleet[..at].contains(&fleet[at])) {
            let others = [&fleet[..at], &fleet[at + 1..]].concat();
            for ship in self.rules.placements_on(fleet[at], bit_of(first)) {
                let fits = self.marks.iter().any(|&mark| ship.is_within(mark & rest));
                if fits && self.found.len() < 2 && self.steps <= MOST_STEPS {
                    self.ships.push(ship);
                    self.divide(rest - ship, &others);
                    self.ships.pop();
                }
            }
        }
    }
}
