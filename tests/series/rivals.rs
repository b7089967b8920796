//! Rivals that try `learner`: some have a habit, and some only feign one.

use fogbench::battleship::{Battleship, Board, shoot};
use fogbench::{Game, Hider, Move, Player, Result, Seeker, Strategy, Stream, View};

/// The hider `few`, and the players `parrot` and `turncoat`. These two play as the `plain` bot while
/// they feign, and otherwise as the `sharp` one, which has been learning all along.
pub fn of_any_game<G: Game, P: Seeker<G>, S: Player<G>>(
    plain: fn(&G) -> P,
    sharp: fn(&G) -> Result<S>,
) -> [Strategy<G>; 3] {
    let feint = |name, summary, [feigned, cycle]: [u64; 2], repeats_board| {
        Strategy::player(name, summary, move |game, _| {
            Ok(Feint {
                plain: plain(game),
                sharp: sharp(game)?,
                feigned,
                cycle,
                repeats_board,
                games: 0,
            })
        })
    };
    [
        Strategy::hider("few", "Repeats four boards", |_, _| Ok(Few)),
        feint("parrot", "Repeats its shots in 3 games of 4", [3, 4], false),
        feint(
            "turncoat",
            "Repeats its board too, in 3 games of 10",
            [3, 10],
            true,
        ),
    ]
}

#[derive(Clone)]
struct Few;

impl<G: Game> Hider<G> for Few {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        game.draw(&mut Stream::new(stream.below(4) as u64))
    }
}

#[derive(Clone)]
struct Feint<P, S> {
    plain: P,
    sharp: S,
    /// It feigns in the first so many games of each cycle.
    feigned: u64,
    cycle: u64,
    repeats_board: bool,
    games: u64,
}

impl<P, S> Feint<P, S> {
    /// While it feigns, a stream that is the same for a `turn` in each game of the cycle.
    fn habit(&self, turn: usize) -> Option<Stream> {
        let seed = self.games / self.cycle * 1000 + turn as u64;
        (self.games % self.cycle < self.feigned).then(|| Stream::new(seed))
    }
}

impl<G: Game, P: Seeker<G>, S: Player<G>> Seeker<G> for Feint<P, S> {
    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        match self.habit(view.turns().len()) {
            Some(mut habit) => self.plain.choose(view, &mut habit),
            None => self.sharp.choose(view, stream),
        }
    }
}

impl<G: Game, P: Seeker<G>, S: Player<G>> Hider<G> for Feint<P, S> {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        match self.habit(0).filter(|_| self.repeats_board) {
            Some(mut habit) => game.draw(&mut habit),
            None => self.sharp.hide(game, stream),
        }
    }
}

impl<G: Game, P: Seeker<G>, S: Player<G>> Player<G> for Feint<P, S> {
    fn learn(&mut self, view: &View<G>, won: bool) {
        self.sharp.learn(view, won);
        self.games += 1;
    }
}

/// It is meant as another seeker's hider.
pub fn dodger() -> Strategy<Battleship> {
    let summary = "Hides where its rival has seldom shot early";
    Strategy::player("dodger", summary, |_, _| Ok(Dodger([[0; 16]; 16])))
}

#[derive(Clone)]
struct Dodger([[u32; 16]; 16]);

impl Seeker<Battleship> for Dodger {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(view.random_shot(stream))
    }
}

impl Hider<Battleship> for Dodger {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        let shots = |board: &Board| -> u32 {
            let cells = board.occupied().iter();
            cells.map(|cell| self.0[cell.y()][cell.x()]).sum()
        };
        let first = game.draw(stream)?;
        (0..100).try_fold(first, |best, _| {
            Ok(std::cmp::min_by_key(best, game.draw(stream)?, shots))
        })
    }
}

impl Player<Battleship> for Dodger {
    fn learn(&mut self, view: &View<Battleship>, _: bool) {
        for turn in view.rival().unwrap().view().turns().iter().take(25) {
            self.0[turn.shot.y()][turn.shot.x()] += 1;
        }
    }
}
