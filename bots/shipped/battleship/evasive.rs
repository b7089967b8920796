//! Draws a few uniform boards, has strong seekers hunt each, and keeps the one that they find last.
//! No board is more than `effort` times as likely as under `uniform`, so a rival who knows all this
//! still has little to go on.

use fogbench::battleship::{Battleship, Board, Chart, Lookahead, Posterior, shoot};
use fogbench::{Game, Hider, Move, Result, Seeker, Setting, Strategy, Stream, View, hunt};

use super::planner::Planner;
use super::posterior::Greedy;

/// On a larger board, hunts by the posterior take too long for a hider.
const LARGEST_AREA: usize = 100;

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Keeps the one of a few random boards that strong seekers find last";
    let effort = "The boards that it chooses among";
    Strategy::hider("evasive", summary, |game: &Battleship, options| {
        Ok(Evasive {
            boards: options.get("effort")?,
            strong: strong_seekers(game),
            quick: Densest(Chart::new(game)),
        })
    })
    .setting(Setting::whole("effort", effort, 1..=1000, 8))
    .slow()
}

#[derive(Clone)]
struct Evasive {
    boards: usize,
    strong: Option<(Greedy, Planner)>,
    quick: Densest,
}

impl Hider<Battleship> for Evasive {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        let mut hardest = self.try_a_board(game, stream)?;
        for _ in 1..self.boards {
            let (board, shots) = self.try_a_board(game, stream)?;
            if shots > hardest.1 {
                hardest = (board, shots);
            }
        }
        Ok(hardest.0)
    }
}

impl Evasive {
    /// A uniform board, and the shots that the seekers need for it together.
    fn try_a_board(&mut self, game: &Battleship, stream: &mut Stream) -> Result<(Board, usize)> {
        let board = game.draw(stream)?;
        let shots = |(_, view): (_, View<_>)| view.turns().len();
        let shots = match &mut self.strong {
            Some((greedy, planner)) => {
                shots(hunt(game, greedy, &board, stream)?)
                    + shots(hunt(game, planner, &board, stream)?)
            }
            None => shots(hunt(game, &mut self.quick, &board, stream)?),
        };
        Ok((board, shots))
    }
}

/// `posterior` and `planner:effort=0`, where they are quick.
fn strong_seekers(game: &Battleship) -> Option<(Greedy, Planner)> {
    let mut posterior = (game.size().area() <= LARGEST_AREA).then(|| Posterior::new(game))?;
    let chances = posterior.chances(&View::new(game), &mut Stream::new(0))?;
    let is_exact = chances.layouts().is_some();
    is_exact.then(|| (Greedy(posterior), Planner(Lookahead::new(game, 0))))
}

/// Like `density`, but it breaks ties by chance, so that no part of the board is always last.
#[derive(Clone)]
struct Densest(Chart);

impl Seeker<Battleship> for Densest {
    fn begin(&mut self) {
        self.0.reset();
    }

    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        self.0.update(view);
        let lead = self.0.densest_leads().pick(stream);
        shoot(lead.or_else(|| self.0.densest(self.0.open()).pick(stream)))
    }
}
