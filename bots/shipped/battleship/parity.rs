//! Hunt and target, but the hunt keeps to diagonals that the smallest ship afloat must cross.

use fogbench::battleship::{Battleship, Cells, Chart, Shape, shoot};
use fogbench::{Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Hunts on a lattice as wide as the smallest ship afloat, then follows each hit";
    Strategy::seeker("parity", summary, |game: &Battleship, _| {
        let sizes = 0..=game.fleet()[0];
        Ok(Parity {
            chart: Chart::new(game),
            lattices: sizes.map(|length| lattices(game, length)).collect(),
        })
    })
}

/// Sets of evenly spaced diagonals. Any ship of `length` cells or more has a cell in each set.
fn lattices(game: &Battleship, length: usize) -> Vec<Cells> {
    // A ship that bends can stay within two diagonals.
    let spacing = match game.shape() {
        Shape::Straight => length,
        _ => length.min(2),
    };
    let lattice = |offset| {
        let cells = game.size().cells();
        cells
            .filter(|cell| (cell.x() + cell.y()) % spacing == offset)
            .collect()
    };
    (0..spacing).map(lattice).collect()
}

#[derive(Clone)]
struct Parity {
    chart: Chart,
    /// By the size of the smallest ship afloat.
    lattices: Vec<Vec<Cells>>,
}

impl Parity {
    /// What is left of the lattice that is nearest to done.
    fn hunting_ground(&self) -> Cells {
        let roomy = self.chart.roomy();
        let smallest = self.chart.afloat().next().unwrap_or(1);
        let (mut ground, mut fewest) = (roomy, usize::MAX);
        for &lattice in &self.lattices[smallest] {
            let left = (lattice & roomy).len();
            if (1..fewest).contains(&left) {
                (ground, fewest) = (lattice & roomy, left);
            }
        }
        ground
    }
}

impl Seeker<Battleship> for Parity {
    fn begin(&mut self) {
        self.chart.reset();
    }

    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        self.chart.update(view);
        let mut cells = self.chart.leads();
        if cells.is_empty() {
            cells = self.hunting_ground();
        }
        shoot(cells.pick(stream))
    }
}
