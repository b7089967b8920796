//! Shoots where the ships afloat have the most ways to lie. It draws no random numbers.

use fogbench::battleship::{Battleship, Chart, OpeningBook, shoot};
use fogbench::{Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots the cell that the most placements of the ships afloat cover";
    Strategy::seeker("density", summary, |game, _| {
        Ok(OpeningBook::new(Density(Chart::new(game))))
    })
}

#[derive(Clone)]
struct Density(Chart);

impl Seeker<Battleship> for Density {
    fn begin(&mut self) {
        self.0.reset();
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        let chart = &mut self.0;
        chart.update(view);
        let mut cells = chart.densest_leads();
        if cells.is_empty() {
            // No ship is wounded. A one-cell ship fits everywhere once, so counting says nothing of
            // it; it is likeliest where few open cells surround it.
            cells = chart.densest(match chart.afloat().next() {
                Some(1) => chart.sheltered(),
                _ => chart.open(),
            });
        }
        shoot(cells.first())
    }
}
