//! Shoots where the ships afloat have the most ways to lie. It draws no random numbers.

use fogbench::battleship::{Battleship, Chart};
use fogbench::{Error, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots the cell that the most placements of the ships afloat cover";
    Strategy::seeker("density", summary, |game, _| Ok(Density(Chart::new(game))))
}

#[derive(Clone)]
struct Density(Chart);

impl Seeker<Battleship> for Density {
    #[inline(always)]
    fn begin(&mut self) {
        self.0.reset();
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        let chart = &mut self.0;
        chart.update(view);
        let mut cells = chart.densest_leads();
        if cells.is_empty() {
            cells = chart.densest();
        }
        let shot = cells.first().map(Move::Shot);
        shot.ok_or_else(|| Error::new("no legal fleet gives these answers"))
    }
}
