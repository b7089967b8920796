//! A seeker with a fixed order of windows, and a greedy rival. Never change how they play.

use fogbench::lap::{Lap, Prover, Solver, Window};

use fogbench::{Error, Move, Result, Seeker, Strategy, Stream, View};

pub fn seeker() -> Strategy<Lap> {
    let prepare = |_: &Lap, _: &_| Ok(Frozen(Prover::default()));
    Strategy::seeker("frozen", "Never changes", prepare)
}

pub fn rival() -> Strategy<Lap> {
    let prepare = |game: &Lap, _: &_| Ok(GreedyRival(Solver::with_sizes(game, 300, 500)));
    Strategy::seeker("frozen-rival", "Never changes", prepare)
}

/// Shoots the window that has been looked at least, and claims once the board is proved. A
/// prover with a smaller budget would claim later, and so flatter every hider.
#[derive(Clone)]
struct Frozen(Prover);

impl Seeker<Lap> for Frozen {
    fn begin(&mut self) {
        self.0 = Prover::default();
    }

    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        if let Some(board) = self.0.final_claim(view)? {
            return Ok(Move::claim(board));
        }
        let looks_and_place = |window: &Window| {
            let cells = window.cells();
            let seen = view.turns().iter().flat_map(|turn| turn.shot.cells());
            let looks = seen.filter(|cell| cells.contains(cell)).count();
            (looks, cells[0].y(), cells[0].x())
        };
        let window = view.open_shots().min_by_key(looks_and_place);
        window
            .map(Move::Shot)
            .ok_or_else(|| Error::new("every window has been shot"))
    }
}

/// Greedy entropy over a fixed number of boards: strong enough that a watcher must take risks.
/// It shares the solver with `entropy`, whose own row shows any loss in it.
#[derive(Clone)]
struct GreedyRival(Solver);

impl Seeker<Lap> for GreedyRival {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        let candidates = self.0.candidates(view);
        let claim = candidates.final_claim().map(Move::claim);
        claim.map_or_else(|| candidates.greedy_shot(view).map(Move::Shot), Ok)
    }
}
