//! Draws a few uniform boards, has strong seekers hunt each, and keeps the one that they find last.
//! No board is more than `effort` times as likely as under `uniform`, so a rival who knows all this
//! still has little to go on.

use fogbench::battleship::{Battleship, Board, Chart, Lookahead, Posterior, shoot};
use fogbench::{Game, Hider, Move, Result, Seeker, Setting, Strategy, Stream, View, hunt};

/// On a larger board, hunts by the posterior take too long for a hider.
const LARGEST_AREA: usize = 100;

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Keeps the one of a few random boards that strong seekers find last";
    let effort = "The boards that it chooses among";
    Strategy::hider("evasive", summary, |game: &Battleship, options| {
        Ok(Evasive {
            boards: options.get("effort")?,
            hunters: strong_hunters(game).unwrap_or_else(|| vec![Hunter::Quick(Chart::new(game))]),
        })
    })
    .setting(Setting::whole("effort", effort, 1..=1000, 8))
    .slow()
}

#[derive(Clone)]
struct Evasive {
    boards: usize,
    hunters: Vec<Hunter>,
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
        let mut shots = 0;
        for hunter in &mut self.hunters {
            let (_, view) = hunt(game, hunter, &board, stream)?;
            shots += view.turns().len();
        }
        Ok((board, shots))
    }
}

/// `posterior` and `planner:effort=0`, where they are quick.
fn strong_hunters(game: &Battleship) -> Option<Vec<Hunter>> {
    let mut posterior = (game.size().area() <= LARGEST_AREA).then(|| Posterior::new(game))?;
    let chances = posterior.chances(&View::new(game), &mut Stream::new(0))?;
    let is_exact = chances.layouts().is_some();
    let planner = is_exact.then(|| Lookahead::new(game, 0))?;
    Some(vec![Hunter::Greedy(posterior), Hunter::Planner(planner)])
}

#[derive(Clone)]
enum Hunter {
    Greedy(Posterior),
    Planner(Lookahead),
    /// Like `density`, but it breaks ties by chance, so that no part of the board is always last.
    Quick(Chart),
}

impl Seeker<Battleship> for Hunter {
    fn begin(&mut self) {
        if let Self::Quick(chart) = self {
            chart.reset();
        }
    }

    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(match self {
            Self::Greedy(posterior) => posterior.likeliest(view, stream),
            Self::Planner(lookahead) => lookahead.best_shot(view, stream),
            Self::Quick(chart) => {
                chart.update(view);
                let lead = chart.densest_leads().pick(stream);
                lead.or_else(|| chart.densest(chart.open()).pick(stream))
            }
        })
    }
}
