//! The two things that a bot does: seek and hide.

use serde::{Deserialize, Serialize};

use crate::{Ending, Game, Memory, Move, Result, Stream, View};

/// Whether a strategy seeks or hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[doc(hidden)]
pub enum Role {
    Seeker,
    Hider,
}

impl Role {
    pub fn word(self) -> &'static str {
        match self {
            Self::Seeker => "seeker",
            Self::Hider => "hider",
        }
    }
}

/// A strategy that finds a hidden board.
///
/// The value that a [`Strategy`](crate::Strategy) prepares is cloned for each worker, so tables that take long to
/// build belong behind an `Arc`. Its fields are caches and scratch space: a move must depend on
/// nothing but this hunt's view and stream. The [crate's front page](crate) has an example.
pub trait Seeker<G: Game>: Clone + Send + Sync + 'static {
    /// Called before the first [`choose`](Self::choose) of each hunt: the place to forget the last.
    fn begin(&mut self) {}

    /// The next move. Within a hunt the view only grows, but it may have grown by any number of
    /// turns, and by shots that this seeker did not choose.
    ///
    /// # Errors
    /// An error forfeits the hunt, as does an illegal move or a panic.
    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>>;

    /// The shots that it will choose next, in order, whatever their answers and without drawing from
    /// the stream. After a shot the referee may fire those that are open without asking, which is
    /// much quicker. So `choose` must pass over any that are no longer open, as
    /// [`Deck`](crate::battleship::Deck) does.
    fn queued(&self) -> &[G::Shot] {
        &[]
    }

    /// The next move in each of many hunts, for a seeker that is declared
    /// [`batched`](crate::Strategy::batched), such as a neural network. Those hunts get no `begin`
    /// or `end`, so it must keep nothing between calls. Games that are played turn by turn still
    /// go through [`choose`](Self::choose).
    ///
    /// An error forfeits its own hunt. A panic, or a wrong number of moves, forfeits them all.
    fn choose_all(&mut self, hunts: &mut [(&View<G>, &mut Stream)]) -> Vec<Result<Move<G>>> {
        let choose = |(view, stream): &mut (&View<G>, &mut Stream)| self.choose(view, stream);
        hunts.iter_mut().map(choose).collect()
    }

    /// Called when a hunt is over, with its last turn in the view.
    fn end(&mut self, _view: &View<G>, _ending: Ending) {}

    /// Only a [`Player`](crate::Player) has one.
    #[doc(hidden)]
    fn seeker_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        None
    }
}

/// A strategy that makes a board. Like a [`Seeker`], it is cloned for each worker.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::lap::{Board, Lap};
/// use fogbench::{Game, Hider, Result, Strategy, Stream};
///
/// /// Keeps the more winding of two uniform boards.
/// #[derive(Clone)]
/// struct Picky;
///
/// impl Hider<Lap> for Picky {
///     fn hide(&mut self, game: &Lap, stream: &mut Stream) -> Result<Board> {
///         let (first, second) = (game.draw(stream)?, game.draw(stream)?);
///         Ok(std::cmp::max_by_key(first, second, Board::cut_edges))
///     }
/// }
///
/// let game = Lap::from_spec("lap:size=4x4")?;
/// game.check_board(&Picky.hide(&game, &mut Stream::new(1))?)?;
/// let entry = Strategy::hider("picky", "Prefers long borders", |_, _| Ok(Picky));
/// # Ok::<(), fogbench::Error>(())
/// ```
pub trait Hider<G: Game>: Clone + Send + Sync + 'static {
    /// A legal board that depends on nothing but the rules and the stream.
    ///
    /// # Errors
    /// An error forfeits the game, as does an illegal board or a panic.
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board>;

    /// Only a [`Player`](crate::Player) has one.
    #[doc(hidden)]
    fn hider_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        None
    }
}
