//! Seekers and hiders, and the declaration that enters one in a game's list.

use std::fmt;
use std::sync::Arc;

use super::player::{AnyHider, AnySeeker};
use super::{Ending, Game, Move, Options, Setting, Stream, View};
use crate::error::Result;

/// A strategy that finds a hidden board.
///
/// The value that a [`Strategy`] prepares is cloned for each worker, so tables that take long to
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

    /// Called when a hunt is over, with its last turn in the view.
    fn end(&mut self, _view: &View<G>, _ending: Ending) {}
}

/// A strategy that makes a board. Like a [`Seeker`], it is cloned for each worker.
///
/// ```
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
}

type Prepare<G, T> = Arc<dyn Fn(&G, &Options) -> Result<Arc<T>> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Role<G: Game> {
    Seeker(Prepare<G, dyn AnySeeker<G>>),
    Hider(Prepare<G, dyn AnyHider<G>>),
}

/// A seeker or a hider with its name, summary and options. Help, `fogbench bots` and the checks
/// on a user's input all follow from this one declaration.
#[derive(Clone)]
pub struct Strategy<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) settings: Vec<Setting>,
    pub(crate) is_slow: bool,
    pub(crate) is_watcher: bool,
    pub(crate) role: Role<G>,
}

impl<G: Game> Strategy<G> {
    /// Declares a seeker under a lower-case `name`. `prepare` runs once for each set of rules and
    /// options, and may refuse the rules with [`Error::unsupported`](crate::Error::unsupported).
    pub fn seeker<S: Seeker<G>>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&G, &Options) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        let prepare: Prepare<G, dyn AnySeeker<G>> =
            Arc::new(move |game, options| Ok(Arc::new(prepare(game, options)?)));
        Self::new(name, summary, Role::Seeker(prepare))
    }

    /// Declares a hider, as [`seeker`](Self::seeker) does a seeker.
    pub fn hider<H: Hider<G>>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&G, &Options) -> Result<H> + Send + Sync + 'static,
    ) -> Self {
        let prepare: Prepare<G, dyn AnyHider<G>> =
            Arc::new(move |game, options| Ok(Arc::new(prepare(game, options)?)));
        Self::new(name, summary, Role::Hider(prepare))
    }

    fn new(name: &'static str, summary: &'static str, role: Role<G>) -> Self {
        Self {
            name,
            summary,
            settings: Vec::new(),
            is_slow: false,
            is_watcher: false,
            role,
        }
    }

    /// Adds an option, whose value `prepare` reads with [`Options::get`].
    #[must_use]
    pub fn setting(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    /// Marks the strategy as too slow for default runs: it plays only when it is asked for.
    #[must_use]
    pub fn slow(mut self) -> Self {
        self.is_slow = true;
        self
    }

    /// Lets the seeker see [`View::rival`]. Its hunts then cannot be shared between pairings, so
    /// it costs a hunt for every game.
    #[must_use]
    pub fn watches_rival(mut self) -> Self {
        self.is_watcher = true;
        self
    }

    pub(crate) fn is_seeker(&self) -> bool {
        matches!(self.role, Role::Seeker(_))
    }
}

impl<G: Game> fmt::Debug for Strategy<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strategy({})", self.name)
    }
}
