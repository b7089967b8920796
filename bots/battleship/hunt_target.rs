//! Plays as most people do: hunts at random, and after a hit follows the ship until it sinks.

use fogbench::battleship::{Battleship, Cells, Chart, Deck};
use fogbench::{Error, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots at random, then follows each hit until its ship sinks";
    Strategy::seeker("hunt-target", summary, |game, _| {
        Ok(HuntTarget {
            chart: Chart::new(game),
            deck: Deck::new(game),
        })
    })
}

#[derive(Clone)]
struct HuntTarget {
    chart: Chart,
    deck: Deck,
}

impl Seeker<Battleship> for HuntTarget {
    #[inline(always)]
    fn begin(&mut self) {
        self.chart.reset();
        self.deck.reset();
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        self.chart.update(view);
        let shot = match self.chart.leads().first() {
            Some(lead) => Some(lead),
            None => {
                let roomy: Cells = self.chart.roomy();
                self.deck.deal(stream, |cell| roomy.contains(cell))
            }
        };
        shot.map(Move::Shot)
            .ok_or_else(|| Error::new("no legal fleet gives these answers"))
    }
}
