//! The rules again, slowly and on coordinates, sharing no code with the game.

use std::collections::BTreeSet;

use fogbench::battleship::{Battleship, Board, Cells};
use fogbench::{Cell, Game, Stream};

pub type Ship = BTreeSet<Cell>;

#[derive(Debug)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    pub fleet: Vec<usize>,
    pub touch: &'static str,
    pub shape: &'static str,
    pub sunk: &'static str,
    pub named: &'static str,
}

impl Rules {
    /// Rules with sides of up to `side` and up to `ships` ships. The fleet may not fit.
    pub fn random(stream: &mut Stream, side: usize, ships: usize) -> Self {
        let (width, height) = (1 + stream.below(side), 1 + stream.below(side));
        let shape = ["straight", "bent"][stream.below(2)];
        let longest = width.max(height).min(if shape == "bent" { 5 } else { 16 });
        let longest = 1 + stream.below(longest).max(stream.below(longest));
        let fleet = (0..=stream.below(ships)).map(|_| 1 + stream.below(longest));
        let mut fleet: Vec<usize> = fleet.collect();
        fleet.sort_unstable();
        Self {
            width,
            height,
            fleet,
            touch: ["any", "any", "corners", "none"][stream.below(4)],
            shape,
            sunk: ["plain", "length", "none", "cells"][stream.below(4)],
            named: ["no", "no", "yes"][stream.below(3)],
        }
    }

    /// Random rules whose fleet leaves most of the board free, with their game.
    pub fn playable(stream: &mut Stream, side: usize, ships: usize) -> (Self, Battleship) {
        loop {
            let rules = Self::random(stream, side, ships);
            let share = if rules.touch == "any" { 2 } else { 4 };
            if share * rules.fleet.iter().sum::<usize>() <= rules.width * rules.height
                && let Ok(game) = Battleship::from_spec(&rules.spec())
            {
                return (rules, game);
            }
        }
    }

    pub fn spec(&self) -> String {
        let Self {
            width,
            height,
            touch,
            shape,
            sunk,
            named,
            ..
        } = self;
        let fleet = Vec::from_iter(self.fleet.iter().map(usize::to_string)).join("+");
        format!(
            "battleship:size={width}x{height},fleet={fleet},touch={touch},shape={shape},\
             sunk={sunk},named={named}"
        )
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    fn is_ship(&self, ship: &Ship) -> bool {
        let mut joined = Vec::from_iter(ship.first().copied());
        while let Some(&next) = ship.iter().find(|&&cell| {
            !joined.contains(&cell) && joined.iter().any(|&other| steps(cell, other) == (1, 1))
        }) {
            joined.push(next);
        }
        let all_share = |axis: fn(Cell) -> usize| ship.iter().all(|&c| axis(c) == axis(joined[0]));
        joined.len() == ship.len()
            && ship
                .iter()
                .all(|c| c.x() < self.width && c.y() < self.height)
            && (self.shape == "bent" || all_share(Cell::x) || all_share(Cell::y))
    }

    pub fn may_lie_together(&self, one: &Ship, other: &Ship) -> bool {
        let is_far_enough = |(rook, king)| match self.touch {
            "any" => rook > 0,
            "corners" => rook > 1,
            _ => king > 1,
        };
        one.iter()
            .all(|&a| other.iter().all(|&b| is_far_enough(steps(a, b))))
    }

    pub fn is_legal(&self, ships: &[Ship]) -> bool {
        let mut sizes = Vec::from_iter(ships.iter().map(Ship::len));
        sizes.sort_unstable();
        sizes == self.fleet
            && ships.iter().enumerate().all(|(at, ship)| {
                self.is_ship(ship)
                    && ships[..at]
                        .iter()
                        .all(|other| self.may_lie_together(ship, other))
            })
    }

    pub fn placements(&self, length: usize) -> BTreeSet<Ship> {
        let mut ships = BTreeSet::from_iter(self.cells().map(|cell| Ship::from([cell])));
        for _ in 1..length {
            let grown = ships.iter().flat_map(|ship| {
                let is_beside = |&cell: &Cell| {
                    !ship.contains(&cell) && ship.iter().any(|&own| steps(cell, own).0 == 1)
                };
                self.cells()
                    .filter(is_beside)
                    .map(move |cell| ship | &Ship::from([cell]))
            });
            ships = grown.filter(|ship| self.is_ship(ship)).collect();
        }
        ships
    }

    /// Every legal layout once, or `None` if more than `most` turn up on the way.
    pub fn layouts(&self, most: usize) -> Option<Vec<Vec<Ship>>> {
        let mut layouts: Vec<Vec<Ship>> = vec![Vec::new()];
        for &length in self.fleet.iter().rev() {
            let placements = self.placements(length);
            let mut longer = Vec::new();
            for layout in &layouts {
                let fits = |ship: &&Ship| {
                    let is_in_order = |other: &Ship| other.len() > length || other < *ship;
                    layout
                        .iter()
                        .all(|other| is_in_order(other) && self.may_lie_together(ship, other))
                };
                let extended = |ship: &Ship| [layout, std::slice::from_ref(ship)].concat();
                longer.extend(placements.iter().filter(fits).map(extended));
                if longer.len() > most {
                    return None;
                }
            }
            layouts = longer;
        }
        Some(layouts)
    }

    /// The answer to the last of `shots`.
    pub fn answer(&self, ships: &[Ship], shots: &[Cell]) -> String {
        let struck = ships.iter().find(|it| it.contains(shots.last().unwrap()));
        let Some(ship) = struck else {
            return "miss".to_owned();
        };
        let answer = match (ship.iter().all(|cell| shots.contains(cell)), self.sunk) {
            (false, _) | (_, "none") => "hit".to_owned(),
            (_, "plain") => "sunk".to_owned(),
            (_, "length") => format!("sunk {}", ship.len()),
            _ => format!(
                "sunk {}",
                Vec::from_iter(ship.iter().map(Cell::to_string)).join("+")
            ),
        };
        if self.named == "no" {
            return answer;
        }
        let first_hit = |ship: &Ship| shots.iter().position(|shot| ship.contains(shot));
        let goes_before = |other: &&Ship| {
            let was_earlier = first_hit(other).is_some_and(|at| Some(at) < first_hit(ship));
            other.len() > ship.len() || other.len() == ship.len() && was_earlier
        };
        format!("{answer} ship {}", ships.iter().filter(goes_before).count())
    }
}

/// The distance along edges, and with diagonal steps too.
pub fn steps(a: Cell, b: Cell) -> (usize, usize) {
    let (across, down) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    (across + down, across.max(down))
}

pub fn ships_of(board: &Board) -> Vec<Ship> {
    board.ships().map(|ship| ship.iter().collect()).collect()
}

pub fn board_of(game: &Battleship, ships: &[Ship]) -> Board {
    let ships = ships
        .iter()
        .map(|ship| ship.iter().copied().collect::<Cells>());
    Board::new(game.size(), ships)
}
