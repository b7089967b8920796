//! Plays as most people do: hunts at random, and after a hit follows the ship until it sinks.

use fogbench::battleship::{Battleship, Cells, Chart, shoot};
use fogbench::{Cell, Game, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots at random, then follows each hit until its ship sinks";
    Strategy::seeker("hunt-target", summary, |game, _| {
        Ok(HuntTarget {
            chart: Chart::new(game),
            followed: None,
            deck: Vec::new(),
            roomy: Cells::EMPTY,
            ships_sunk: None,
        })
    })
}

#[derive(Clone)]
struct HuntTarget {
    chart: Chart,
    /// The hits when the leads last ran out. Until there is another, the chart can wait.
    followed: Option<Cells>,
    /// The cells that the hunt has not tried yet.
    deck: Vec<Cell>,
    /// The cells that had room for a ship just after `ships_sunk` ships had sunk.
    roomy: Cells,
    ships_sunk: Option<usize>,
}

impl HuntTarget {
    /// A cell next to a wounded ship, if there is one.
    #[inline(always)]
    fn target(&mut self, view: &View<Battleship>) -> Option<Cell> {
        let hits = view.notes().hits();
        if self
            .followed
            .is_some_and(|followed| hits.is_within(followed))
        {
            return None;
        }
        self.chart.update(view);
        let leads = self.chart.leads();
        if leads.is_empty() {
            self.followed = Some(hits);
            return None;
        }
        leads.first()
    }

    /// A random cell that had room for a ship at the last sinking.
    #[inline(always)]
    fn hunt(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        let ships_sunk = Some(view.notes().ships_sunk());
        if self.ships_sunk != ships_sunk {
            if self.ships_sunk.is_none() {
                view.game().shots().clone_into(&mut self.deck);
            }
            // A sinking is a new hit, so the chart is up to date.
            (self.roomy, self.ships_sunk) = (self.chart.roomy(), ships_sunk);
        }
        while !self.deck.is_empty() {
            let cell = self.deck.swap_remove(stream.below(self.deck.len()));
            if self.roomy.contains(cell) && view.is_open(cell) {
                return Some(cell);
            }
        }
        // The deck runs out only if some of this seeker's shots were not taken.
        self.chart.update(view);
        self.chart.roomy().pick(stream)
    }
}

impl Seeker<Battleship> for HuntTarget {
    fn begin(&mut self) {
        self.chart.reset();
        (self.followed, self.ships_sunk) = (None, None);
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        match self.target(view) {
            Some(cell) => Ok(Move::Shot(cell)),
            None => shoot(self.hunt(view, stream)),
        }
    }
}
