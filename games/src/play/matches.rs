//! A game between two players: whose turn it is, and who has won.

use std::fmt;

use super::order::{Initiative, Order, mark_of};
use super::referee;
use crate::rules::ending::{Ending, Finish, Outcome};
use crate::strategy::instance::SeekerInstance;
use crate::{Game, Hunt, Mark, Move, Result, View};

/// One game between two players, stepped a move at a time.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::battleship::Battleship;
/// use fogbench::{Game, Match, Move, Seat};
///
/// let game = Battleship::from_spec("classic:size=3x1,fleet=1")?;
/// let mut play = Match::new(&game, game.parse_board("a..")?, game.parse_board("..a")?)?;
/// play.play(Move::Shot("B-1".parse()?))?;
/// assert_eq!(play.mover(), Some(Seat::Second));
/// assert!(play.play(Move::Shot("D-1".parse()?)).is_err());
/// play.play(Move::Shot("A-1".parse()?))?;
/// assert_eq!(play.winner(), Some(Seat::Second));
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone)]
pub struct Match<G: Game> {
    /// By seat, the board that it shoots at.
    targets: [G::Board; 2],
    views: [View<G>; 2],
    /// The seat to move, or the one whose move ended the match.
    now: Initiative,
    finish: Option<Finish<G>>,
}

impl<G: Game> Match<G> {
    /// A match in which the starter hides the board `starter`, and its rival the board `second`.
    ///
    /// # Errors
    /// If a board is not legal.
    pub fn new(game: &G, starter: G::Board, second: G::Board) -> Result<Self> {
        game.check_board(&starter)?;
        game.check_board(&second)?;
        Ok(Self::with_targets(game, [second, starter]))
    }

    /// Lets `seat` see [`View::rival`], as a seeker that watches the rival must.
    pub fn show_rival(&mut self, seat: Seat) {
        let (own_board, rival) = (self.target(seat.other()), self.view(seat.other()));
        let (own_board, rival) = (own_board.clone(), rival.clone());
        self.views[seat as usize].show_rival(own_board, seat == Seat::Starter, rival);
    }

    /// The seat whose turn it is, or `None` once the match is over. Some rules give a seat several
    /// moves in a row.
    pub fn mover(&self) -> Option<Seat> {
        self.finish.is_none().then_some(self.now.seat)
    }

    /// All that `seat` may know.
    pub fn view(&self, seat: Seat) -> &View<G> {
        &self.views[seat as usize]
    }

    /// Makes the move of the seat whose turn it is.
    ///
    /// # Errors
    /// If the move is not legal, or the match is over. Nothing has changed then.
    pub fn play(&mut self, choice: Move<G>) -> Result<()> {
        let over = || crate::Error::new("the match is over, so no move can be made");
        self.view(self.mover().ok_or_else(over)?).check(&choice)?;
        self.judge(Ok(choice));
        Ok(())
    }

    /// The seat that has won, once the match is over.
    pub fn winner(&self) -> Option<Seat> {
        self.verdict().map(|verdict| verdict.winner)
    }

    /// How the hunt of `seat` ended. It is unfinished unless a move of its own ended the match.
    pub fn ending(&self, seat: Seat) -> Ending {
        Finish::ending_of(self.finish(seat))
    }

    fn judge(&mut self, choice: Result<Move<G>>) {
        let (mover, waiter) = (self.now.seat as usize, self.now.seat.other() as usize);
        let fired = self.views[mover].turns().len();
        self.finish = referee::judge(&self.targets[mover], &mut self.views[mover], choice);
        if self.finish.is_none() {
            let turn = self.views[mover].turns()[fired];
            let shown = self.views[waiter].record_rival(turn.shot, turn.answer);
            assert!(shown.is_ok(), "the referee has accepted this shot");
            self.now.after(mark_of(self.views[mover].game(), &turn));
        }
    }
}

// For fogbench's other crates alone.
#[doc(hidden)]
impl<G: Game> Match<G> {
    /// A match in which each seat shoots at its legal board among `targets`.
    pub fn with_targets(game: &G, targets: [G::Board; 2]) -> Self {
        Self {
            targets,
            views: [View::new(game), View::new(game)],
            now: Initiative::new(game.extras().order),
            finish: None,
        }
    }

    /// The record of the hunt of `seat` so far.
    pub fn hunt(&self, seat: Seat) -> Hunt<G> {
        Hunt::new(self.target(seat), self.view(seat), self.finish(seat))
    }

    /// The match that these recorded hunts make, the starter's first, as far as they go.
    pub fn of_hunts(game: &G, hunts: &[Hunt<G>; 2]) -> Self {
        let mut play = Self::with_targets(game, hunts.each_ref().map(|it| it.board.clone()));
        let mut moves = hunts.each_ref().map(Hunt::choices);
        while let Some(choice) = play.mover().and_then(|seat| moves[seat as usize].next()) {
            play.judge(Ok(choice));
        }
        if play.finish.is_none() && hunts[play.now.seat as usize].ending() == Ending::Resigned {
            play.finish = Some(Finish::Resigned);
        }
        play
    }

    /// The board that `seat` shoots at.
    pub fn target(&self, seat: Seat) -> &G::Board {
        &self.targets[seat as usize]
    }

    /// The move or failure by which `seat` ended the match, if it did.
    pub fn finish(&self, seat: Seat) -> Option<&Finish<G>> {
        self.finish.as_ref().filter(|_| seat == self.now.seat)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let shots = self.views.each_ref().map(|view| view.turns().len() as u32);
        let ending = self.finish.as_ref()?.ending();
        Some(Verdict::ended_by(self.now.seat, ending, shots))
    }

    /// Starts the hunt of the `seeker` that takes `seat`.
    pub fn seat(&mut self, seat: Seat, seeker: &mut SeekerInstance<G>, seed: u64) {
        seeker.begin(seed);
        if seeker.watches_rival() {
            self.show_rival(seat);
        }
    }

    /// Has `seeker` make the next move. Unlike a person, it forfeits by an illegal one.
    pub fn step(&mut self, seeker: &mut SeekerInstance<G>) {
        self.judge(seeker.choose(self.view(self.now.seat)));
    }

    /// Tells the `seeker` in `seat` that its hunt is over.
    pub fn unseat(&mut self, seat: Seat, seeker: &mut SeekerInstance<G>) {
        let ended = seeker.end(self.view(seat), self.ending(seat));
        // If the rival has decided the match, a panic here changes nothing.
        if let (Err(panic), Some(_)) = (ended, self.finish(seat)) {
            self.finish = Some(Finish::Forfeit(panic));
        }
    }

    /// Has two seekers with their `seeds` play to the end, or for as long as `goes_on` says.
    pub fn play_out(
        &mut self,
        seekers: [&mut SeekerInstance<G>; 2],
        seeds: [u64; 2],
        goes_on: impl Fn() -> bool,
    ) {
        for seat in Seat::BOTH {
            self.seat(seat, seekers[seat as usize], seeds[seat as usize]);
        }
        while let Some(seat) = self.mover().filter(|_| goes_on()) {
            self.step(seekers[seat as usize]);
        }
        for seat in [self.now.seat, self.now.seat.other()] {
            self.unseat(seat, seekers[seat as usize]);
        }
    }
}

impl<G: Game> fmt::Debug for Match<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Match").field(&self.views).finish()
    }
}

/// One of the two places in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Seat {
    /// Moves first.
    Starter = 0,
    /// Moves second.
    Second = 1,
}

impl Seat {
    /// The starter first.
    pub const BOTH: [Self; 2] = [Self::Starter, Self::Second];

    /// The rival's seat.
    #[inline]
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The result of one two-player game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Verdict {
    pub winner: Seat,
    /// How the deciding hunt ended: the winner's if solved, else the loser's.
    pub ending: Ending,
    /// The shots that each seat had fired by then.
    pub shots: [u32; 2],
}

impl Verdict {
    /// The game that ends because `seat` failed to make a legal board.
    pub fn failed_board(seat: Seat) -> Self {
        Self {
            winner: seat.other(),
            ending: Ending::Forfeit,
            shots: [0, 0],
        }
    }

    /// The seat whose hunt decided the game.
    pub fn decider(&self) -> Seat {
        match self.ending {
            Ending::Solved => self.winner,
            _ => self.winner.other(),
        }
    }

    /// The game that `seat` ends with `ending`.
    #[inline]
    pub fn ended_by(seat: Seat, ending: Ending, shots: [u32; 2]) -> Self {
        let solved = ending == Ending::Solved;
        Self {
            winner: if solved { seat } else { seat.other() },
            ending,
            shots,
        }
    }

    /// What a [`Match`] between two whole hunts comes to, without stepping through it: the one
    /// that ends at the earlier turn decides, the starter's on a tie. Each turn must be one move.
    #[inline]
    pub fn between(starter: Outcome, second: Outcome) -> Self {
        if starter.turn <= second.turn {
            let shots = [starter.shots, starter.turn - 1];
            Self::ended_by(Seat::Starter, starter.ending, shots)
        } else {
            Self::ended_by(Seat::Second, second.ending, [second.turn, second.shots])
        }
    }

    /// The same under any `order`, from the marks of each hunt's shots, the starter's first.
    pub fn between_turns(order: Order, hunts: [(Outcome, &[Mark]); 2]) -> Self {
        let (mut now, mut shots) = (Initiative::new(order), [0; 2]);
        loop {
            let at = now.seat as usize;
            let (outcome, marks) = hunts[at];
            if shots[at] + 1 >= outcome.turn {
                shots[at] = outcome.shots;
                return Self::ended_by(now.seat, outcome.ending, shots);
            }
            now.after(marks[shots[at] as usize]);
            shots[at] += 1;
        }
    }
}
