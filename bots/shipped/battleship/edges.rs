//! Hides along the rim, where a ship has the fewest ways to lie and so density seekers look last.

use std::sync::Arc;

use fogbench::battleship::{Battleship, Board, Cells};
use fogbench::{Cell, Game, Hider, Result, Strategy, Stream};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Puts each ship as far onto the rim of the board as the others allow";
    Strategy::hider("edges", summary, |game: &Battleship, _| {
        let sizes = 0..=game.fleet()[0];
        Ok(Edges {
            tiers: sizes.map(|length| tiers(game, length)).collect(),
            fitting: Vec::new(),
        })
    })
}

/// The placements of a ship, grouped by the number of their cells that lie off the rim.
fn tiers(game: &Battleship, length: usize) -> Vec<Vec<Cells>> {
    let (right, bottom) = (game.size().width() - 1, game.size().height() - 1);
    let is_inland = |cell: &Cell| (1..right).contains(&cell.x()) && (1..bottom).contains(&cell.y());
    let mut tiers = vec![Vec::new(); length + 1];
    for &ship in game.placements(length) {
        tiers[ship.iter().filter(is_inland).count()].push(ship);
    }
    tiers
}

#[derive(Clone)]
struct Edges {
    /// By ship size.
    tiers: Arc<[Vec<Vec<Cells>>]>,
    fitting: Vec<Cells>,
}

impl Hider<Battleship> for Edges {
    /// Starts from a uniform board and moves one ship at a time. A ship can always stay where it
    /// is, so even the tightest fleet never gets stuck.
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        let start = game.draw(stream)?;
        let mut occupied = start.occupied();
        let ships = start.ships().map(|ship| {
            let others = occupied - ship;
            let denied = game.berth(others);
            self.fitting.clear();
            for tier in &self.tiers[ship.len()] {
                let fitting = tier.iter().filter(|place| !place.meets(denied));
                self.fitting.extend(fitting);
                if !self.fitting.is_empty() {
                    break;
                }
            }
            let moved = *stream.pick(&self.fitting).unwrap_or(&ship);
            occupied = others | moved;
            moved
        });
        Ok(Board::new(game.size(), ships))
    }
}
