//! Draws a few uniform boards, has strong seekers hunt each, and keeps the one that they find last.
//! No board is more than `effort` times as likely as under `uniform`, so a rival who knows all this
//! still has little to go on.

use fogbench::battleship::{Battleship, Board, Chart, Lookahead, Posterior};
use fogbench::{Cell, Game, Hider, Result, Setting, Strategy, Stream, View};

/// On a larger board, hunts by the posterior take too long for a hider.
const LARGEST_AREA: usize = 100;

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Keeps the one of a few random boards that strong seekers find last";
    let effort = "The boards that it chooses among";
    Strategy::hider("evasive", summary, |game: &Battleship, options| {
        Ok(Evasive {
            boards: options.get("effort")?,
            seekers: sparring_partners(game),
        })
    })
    .setting(Setting::whole("effort", effort, 1..=1000, 8))
    .slow()
}

#[derive(Clone)]
struct Evasive {
    boards: usize,
    seekers: Vec<Partner>,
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
        for seeker in &mut self.seekers {
            let mut view = View::new(game);
            while !game.is_solved(&view)
                && let Some(shot) = seeker.shot(&view, stream)
            {
                view.record(shot, game.answer(&board, shot, view.notes()))?;
            }
            shots += view.turns().len();
        }
        Ok((board, shots))
    }
}

#[derive(Clone)]
enum Partner {
    Posterior(Box<Posterior>),
    Planner(Box<Lookahead>),
    Density(Box<Chart>),
}

/// The strongest seekers that are quick under these rules.
fn sparring_partners(game: &Battleship) -> Vec<Partner> {
    let mut posterior = Box::new(Posterior::new(game));
    let mut is_exact = || {
        let chances = posterior.chances(&View::new(game), &mut Stream::new(0));
        chances.is_some_and(|chances| chances.layouts().is_some())
    };
    if game.size().area() <= LARGEST_AREA && is_exact() {
        let planner = Box::new(Lookahead::new(game, 0));
        vec![Partner::Posterior(posterior), Partner::Planner(planner)]
    } else {
        vec![Partner::Density(Box::new(Chart::new(game)))]
    }
}

impl Partner {
    fn shot(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        match self {
            Self::Posterior(posterior) => posterior.likeliest(view, stream),
            Self::Planner(lookahead) => lookahead.best_shot(view, stream),
            Self::Density(chart) => {
                if view.turns().is_empty() {
                    chart.reset();
                }
                chart.update(view);
                let lead = chart.densest_leads().pick(stream);
                lead.or_else(|| chart.densest(chart.open()).pick(stream))
            }
        }
    }
}
