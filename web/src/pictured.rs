//! Boards, hunts and chances as the page's board draws them. Replay pages take them from here too.
//!
//! A cell is its place in reading order.

use fogbench_games::{Cell, Game, Hunt, Mark, Move, Outlook, Picture, whole_percent};
use serde::Serialize;

/// An empty board.
#[derive(Serialize)]
pub struct Frame {
    width: usize,
    height: usize,
    /// The symbol of each thing that a cell can hold.
    kinds: Vec<&'static str>,
}

impl Frame {
    pub fn of<G: Game>(picture: &dyn Picture<G>) -> Self {
        Self {
            width: picture.size().width(),
            height: picture.size().height(),
            kinds: picture.kinds().iter().map(|kind| kind.symbol).collect(),
        }
    }
}

/// By cell, its region, or its ship's place in the fleet.
type Pieces = Vec<Option<usize>>;

pub(crate) fn pieces<G: Game>(picture: &dyn Picture<G>, board: &G::Board) -> Pieces {
    let piece = |cell| Some(picture.tile(board, cell)?.piece);
    let pieces = Vec::from_iter(picture.size().cells().map(piece));
    // The sort is stable, so regions, which are all of one size, keep their numbers.
    let mut order = Vec::from_iter(0..=pieces.iter().flatten().max().copied().unwrap_or(0));
    order.sort_by_key(|&piece| pieces.iter().filter(|&&it| it != Some(piece)).count());
    let place = |piece: &Option<usize>| order.iter().position(|&it| Some(it) == *piece);
    pieces.iter().map(place).collect()
}

fn places<G: Game>(picture: &dyn Picture<G>, cells: Vec<Cell>) -> Vec<usize> {
    let place = |cell| picture.size().index_of(cell);
    cells.into_iter().filter_map(place).collect()
}

/// The cells that `shot` asks about.
pub fn shot_cells<G: Game>(picture: &dyn Picture<G>, shot: G::Shot) -> Vec<usize> {
    places(picture, picture.shot_cells(shot))
}

/// A move. A shot has cells, and a claim has pieces.
#[derive(Serialize)]
pub(crate) struct Choice {
    text: String,
    cells: Vec<usize>,
    pieces: Option<Pieces>,
}

impl Choice {
    pub fn of<G: Game>(picture: &dyn Picture<G>, choice: &Move<G>) -> Self {
        let (mut cells, mut claim) = (Vec::new(), None);
        match choice {
            Move::Shot(shot) => cells = shot_cells(picture, *shot),
            Move::Claim(board) => claim = Some(pieces(picture, board)),
            _ => {}
        }
        Self {
            text: choice.to_string(),
            cells,
            pieces: claim,
        }
    }
}

/// A shot with its answer.
#[derive(Serialize)]
pub(crate) struct Turn {
    #[serde(flatten)]
    shot: Choice,
    answer: String,
    mark: &'static str,
    /// The cells that are known after it to belong to sunk ships.
    wrecks: Vec<usize>,
}

pub(crate) fn turns<G: Game>(
    picture: &dyn Picture<G>,
    turns: &[fogbench_games::Turn<G>],
) -> Vec<Turn> {
    let pictured = |(at, turn): (usize, &fogbench_games::Turn<G>)| Turn {
        shot: Choice::of(picture, &Move::Shot(turn.shot)),
        answer: turn.answer.to_string(),
        mark: match picture.mark(turn.answer) {
            Mark::Miss => "miss",
            Mark::Hit => "hit",
            Mark::Sunk => "sunk",
            Mark::Reading => "reading",
        },
        wrecks: places(picture, picture.wrecks(&turns[..=at])),
    };
    turns.iter().enumerate().map(pictured).collect()
}

/// One seeker's hunt.
#[derive(Serialize)]
pub struct Side {
    name: String,
    /// The board that it shoots at.
    board: Pieces,
    turns: Vec<Turn>,
    claim: Option<Pieces>,
    ending: &'static str,
}

impl Side {
    pub fn of<G: Game>(picture: &dyn Picture<G>, hunt: &Hunt<G>) -> Self {
        Self {
            name: hunt.seeker.clone(),
            board: pieces(picture, &hunt.board),
            turns: turns(picture, &hunt.turns),
            claim: hunt.claim().map(|claim| pieces(picture, claim)),
            ending: hunt.ending().word(),
        }
    }
}

/// What can be known of a hidden board.
#[derive(Serialize)]
pub struct Chances {
    /// By kind and cell. It is empty if no board that fits has turned up.
    percents: Vec<Vec<u8>>,
    /// The number that fit, if the chances are exact. JavaScript's numbers have too few digits.
    boards: Option<String>,
    /// How far an estimate may be out.
    margin: u8,
}

impl Chances {
    pub fn of<G: Game>(outlook: &Outlook<G>) -> Self {
        let percents = |cells: &Vec<f64>| cells.iter().copied().map(whole_percent).collect();
        Self {
            percents: outlook.chances().iter().map(percents).collect(),
            boards: outlook.boards().map(|boards| boards.to_string()),
            margin: outlook.widest_margin(),
        }
    }
}
