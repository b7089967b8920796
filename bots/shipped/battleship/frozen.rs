//! Plain placement density, from nothing but the rules. Never change how it plays.

use fogbench::battleship::{Answer, Battleship, Cells};

use fogbench::{Cell, Error, Move, Result, Seeker, Strategy, Stream, View};

/// Each unexplained hit that a placement covers multiplies its weight by this.
const HIT_WEIGHT: u64 = 32;
/// More hits than this count no more, which keeps the sums within 64 bits.
const MOST_HITS: usize = 8;

pub fn seeker() -> Strategy<Battleship> {
    Strategy::seeker("frozen", "Never changes", |_, _| Ok(Frozen))
}

#[derive(Clone)]
struct Frozen;

/// One reading of the answers so far. Where ships may touch, it can be the wrong one.
struct Guess {
    afloat: Vec<usize>,
    /// Hits on ships that are afloat.
    wounds: Cells,
    /// Cells that no ship afloat can cover.
    closed: Cells,
}

impl Guess {
    fn of(view: &View<Battleship>) -> Self {
        let mut guess = Self {
            afloat: view.game().fleet().to_vec(),
            wounds: Cells::default(),
            closed: view.notes().misses(),
        };
        for turn in view.turns().iter().filter(|t| t.answer != Answer::Miss) {
            guess.wounds |= Cells::of(turn.shot);
            if let Answer::Sunk(length) = turn.answer.plain() {
                guess.sink(view.game(), turn.shot, length.map(usize::from));
            }
        }
        guess
    }

    /// Takes the largest ship that fits the wounds, and of those the first in reading order.
    fn sink(&mut self, game: &Battleship, last: Cell, told: Option<usize>) {
        let fitting = |&length: &usize| {
            let ships = game.placements(length).iter().copied();
            let ships = ships.filter(|ship| ship.is_within(self.wounds) && ship.contains(last));
            ships.min_by_key(|ship| Vec::from_iter(ship.iter().map(|cell| (cell.y(), cell.x()))))
        };
        let is_possible = |length: &&usize| told.is_none_or(|told| told == **length);
        let lengths = self.afloat.iter().filter(is_possible);
        let lengths = lengths.filter(|&&length| length <= self.wounds.len());
        let ship = lengths
            .filter_map(fitting)
            .next()
            .unwrap_or(Cells::of(last));
        if let Some(at) = self
            .afloat
            .iter()
            .position(|&n| n == told.unwrap_or(ship.len()))
        {
            self.afloat.remove(at);
        }
        self.wounds -= ship;
        self.closed |= game.berth(ship);
    }
}

impl Seeker<Battleship> for Frozen {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let (game, guess) = (view.game(), Guess::of(view));
        let place = |cell: Cell| cell.y() * game.size().width() + cell.x();
        let mut weights = vec![0; game.size().area()];
        for alike in guess.afloat.chunk_by(|a, b| a == b) {
            let ships = game.placements(alike[0]).iter();
            for &ship in ships.filter(|ship| !ship.meets(guess.closed)) {
                let hits = (ship & guess.wounds).len().min(MOST_HITS);
                let weight = alike.len() as u64 * HIT_WEIGHT.pow(hits as u32);
                ship.iter().for_each(|cell| weights[place(cell)] += weight);
            }
        }
        let open = (game.cells() - view.notes().fired()).iter();
        let most = open.clone().map(|cell| weights[place(cell)]).max();
        let best = Vec::from_iter(open.filter(|&cell| Some(weights[place(cell)]) == most));
        let shot = stream.pick(&best).copied().map(Move::Shot);
        shot.ok_or_else(|| Error::new("every cell has been shot"))
    }
}
