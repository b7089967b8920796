//! Opens with telling windows that leave room for each other. Once it can list the possible boards,
//! it searches decision trees for the window that needs the fewest shots to the end.
//!
//! Greedy entropy leaves small doubts scattered over the board, and pays a shot for each.

use fogbench::lap::{Lap, Solver};
use fogbench::{Move, Result, Seeker, Setting, Strategy, Stream, View};

/// What one unit of `effort` buys.
const SAMPLES: usize = 250;
const LISTED: usize = 1500;
const WORK: u64 = 2_500_000;
/// The same three for `search=deep`.
const DEEP: (usize, usize, u64) = (5000, 60_000, 100_000_000);
/// The bits that an early shot may give up to keep to the spread of `Candidates::lattice_shot`.
const SLACK: f64 = 0.3;

pub fn strategy() -> Strategy<Lap> {
    let summary = "Looks ahead to the end of the hunt once the possible boards can be listed";
    let effort = "How much it samples, lists and searches; time grows in proportion";
    let search = "`deep` takes about a second a hunt, whatever the effort";
    Strategy::seeker("planner", summary, |game, options| {
        let effort: usize = options.get("effort")?;
        let (samples, listed, work) = match options.get::<String>("search")?.as_str() {
            "deep" => DEEP,
            _ => (
                SAMPLES * effort.max(4),
                LISTED * effort,
                WORK * effort as u64,
            ),
        };
        Ok(Planner {
            solver: Solver::with_sizes(game, samples, listed),
            work,
        })
    })
    .setting(Setting::whole("effort", effort, 1..=60, 10))
    .setting(Setting::choice("search", search, &["usual", "deep"]).optional())
    .slow()
}

#[derive(Clone)]
struct Planner {
    solver: Solver,
    work: u64,
}

impl Seeker<Lap> for Planner {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        let candidates = self.solver.candidates(view);
        if let Some(board) = candidates.final_claim() {
            return Ok(Move::claim(board));
        }
        match candidates.plan(self.work) {
            Some(plan) => Ok(Move::Shot(plan.window)),
            None => candidates.lattice_shot(view, SLACK).map(Move::Shot),
        }
    }
}
