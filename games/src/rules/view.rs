//! Everything that a seeker may know, and the moves that it can make.

use std::fmt;

use crate::{Error, Game, Result, Stream};

/// A shot with its answer.
#[non_exhaustive]
pub struct Turn<G: Game> {
    /// What was asked.
    pub shot: G::Shot,
    /// What the referee said.
    pub answer: G::Answer,
}

impl<G: Game> Turn<G> {
    #[doc(hidden)]
    pub fn new(shot: G::Shot, answer: G::Answer) -> Self {
        Self { shot, answer }
    }
}

impl<G: Game> Clone for Turn<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Turn<G> {}

impl<G: Game> PartialEq for Turn<G> {
    fn eq(&self, other: &Self) -> bool {
        self.shot == other.shot && self.answer == other.answer
    }
}

impl<G: Game> Eq for Turn<G> {}

impl<G: Game> fmt::Display for Turn<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.shot, self.answer)
    }
}

impl<G: Game> fmt::Debug for Turn<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a seeker does with its turn.
#[derive(Clone)]
#[non_exhaustive]
pub enum Move<G: Game> {
    /// Asks a question that has not been asked in this hunt.
    Shot(G::Shot),
    /// Names the whole hidden board, which ends the game either way. See [`Move::claim`].
    Claim(Box<G::Board>),
}

impl<G: Game> Move<G> {
    /// A claim that the hidden board is `board`.
    pub fn claim(board: G::Board) -> Self {
        Self::Claim(Box::new(board))
    }
}

impl<G: Game> PartialEq for Move<G> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shot(one), Self::Shot(other)) => one == other,
            (Self::Claim(one), Self::Claim(other)) => one == other,
            _ => false,
        }
    }
}

impl<G: Game> Eq for Move<G> {}

impl<G: Game> fmt::Display for Move<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shot(shot) => write!(f, "{shot}"),
            Self::Claim(board) => write!(f, "claim {board}"),
        }
    }
}

impl<G: Game> fmt::Debug for Move<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A hunt as the seeker sees it: the rules, and its own shots with their answers. The hidden
/// board is not in it, so no seeker can cheat.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::battleship::{Answer, Battleship};
/// use fogbench::{Game, View};
///
/// let mut view = View::new(&Battleship::from_spec("torpedo")?);
/// view.record("B-2".parse()?, Answer::Hit)?;
/// assert_eq!(view.turns()[0].to_string(), "B-2 hit");
/// assert_eq!(view.open_shots().count(), 35);
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone)]
pub struct View<G: Game> {
    game: G,
    turns: Vec<Turn<G>>,
    /// By shot index. It is empty if the game's notes [tell](Game::was_fired).
    fired: Vec<bool>,
    notes: G::Notes,
    rival: Option<Box<Rival<G>>>,
}

impl<G: Game> View<G> {
    /// The view before the first shot. With [`record`](Self::record) it sets up any position, for
    /// a test or a look ahead.
    pub fn new(game: &G) -> Self {
        let (shots, notes) = (game.shots(), G::Notes::default());
        let is_noted = shots
            .first()
            .is_some_and(|&shot| game.was_fired(&notes, shot).is_some());
        Self {
            game: game.clone(),
            turns: Vec::new(),
            fired: vec![false; if is_noted { 0 } else { shots.len() }],
            notes,
            rival: None,
        }
    }

    /// The view after these `turns`.
    #[doc(hidden)]
    pub fn after(game: &G, turns: &[Turn<G>]) -> Result<Self> {
        let mut view = Self::new(game);
        for turn in turns {
            view.record(turn.shot, turn.answer)?;
        }
        Ok(view)
    }

    /// The rules.
    #[inline(always)]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The shots so far with their answers, oldest first.
    #[inline(always)]
    pub fn turns(&self) -> &[Turn<G>] {
        &self.turns
    }

    /// The game's digest of the turns, such as Battleship's sets of hits and misses.
    #[inline(always)]
    pub fn notes(&self) -> &G::Notes {
        &self.notes
    }

    /// Whether `shot` is legal and has not been fired.
    #[inline(always)]
    pub fn is_open(&self, shot: G::Shot) -> bool {
        self.open_index(shot).is_some()
    }

    /// The shots that may still be fired, in the game's order.
    pub fn open_shots(&self) -> impl Iterator<Item = G::Shot> + '_ {
        let shots = self.game.shots().iter().enumerate();
        let open = shots.filter(|&(index, &shot)| !self.was_fired(index, shot));
        open.map(|(_, &shot)| shot)
    }

    /// One of the [`open_shots`](Self::open_shots) at random, while any remain.
    pub fn random_shot(&self, stream: &mut Stream) -> Option<G::Shot> {
        let open = self.game.shots().len() - self.turns.len();
        (open > 0).then(|| self.open_shots().nth(stream.below(open)))?
    }

    /// The other side of a two-player game. Only a seeker that
    /// [watches the rival](crate::Strategy::watches_rival) gets it, and never in a solo hunt.
    pub fn rival(&self) -> Option<&Rival<G>> {
        self.rival.as_deref()
    }

    /// Adds a turn.
    ///
    /// # Errors
    /// If the shot is not legal or has been fired.
    pub fn record(&mut self, shot: G::Shot, answer: G::Answer) -> Result<()> {
        let index = self.open_index(shot).ok_or_else(|| self.refusal(shot))?;
        self.game.note(&mut self.notes, shot, answer);
        self.push(index, shot, answer);
        Ok(())
    }

    /// Fires `shot` at `board` and records the true answer.
    #[inline(always)]
    #[doc(hidden)]
    pub fn fire(&mut self, board: &G::Board, shot: G::Shot) -> Result<()> {
        let Some(index) = self.open_index(shot) else {
            return Err(self.refusal(shot));
        };
        let answer = self.game.answer_and_note(board, shot, &mut self.notes);
        self.push(index, shot, answer);
        Ok(())
    }

    /// Fires those of `shots` that are open, in turn, until the board is solved.
    pub(crate) fn fire_each(&mut self, board: &G::Board, shots: &[G::Shot]) {
        for &shot in shots {
            if self.is_open(shot) && self.fire(board, shot).is_ok() && self.game.is_solved(self) {
                return;
            }
        }
    }

    /// For a game that [fires in bulk](Game::fire_all), and whose notes tell what was fired.
    #[inline(always)]
    pub(crate) fn parts_mut(&mut self) -> (&mut Vec<Turn<G>>, &mut G::Notes) {
        (&mut self.turns, &mut self.notes)
    }

    /// Refuses a move that may not be made now.
    #[inline]
    #[doc(hidden)]
    pub fn check(&self, choice: &Move<G>) -> Result<()> {
        match choice {
            Move::Shot(shot) if self.is_open(*shot) => Ok(()),
            Move::Shot(shot) => Err(self.refusal(*shot)),
            Move::Claim(claim) => self.check_claim(claim),
        }
    }

    #[doc(hidden)]
    pub fn check_claim(&self, claim: &G::Board) -> Result<()> {
        let legal = self.game.check_board(claim);
        legal.map_err(|error| error.within("its claim is not a legal board"))?;
        // A game says that it has no claims only by declining to judge one.
        let judged = self.game.judge_claim(claim, claim).map(drop);
        judged.ok_or_else(|| Error::new("it made a claim, but this game has none"))
    }

    /// Removes the last turn, before which the notes were `notes`.
    #[inline]
    #[doc(hidden)]
    pub fn take_back(&mut self, notes: &G::Notes) {
        let last = self.turns.pop();
        let index = last.and_then(|turn| self.game.shot_index(turn.shot));
        if let Some(fired) = index.and_then(|index| self.fired.get_mut(index)) {
            *fired = false;
        }
        self.notes.clone_from(notes);
    }

    /// Goes back to before the first shot of a solo hunt, and keeps the memory.
    #[inline]
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.turns.clear();
        self.fired.fill(false);
        self.notes = G::Notes::default();
        self.rival = None;
    }

    /// Opens the rival's side, as the referee does for a seeker that watches it. With
    /// [`record_rival`](Self::record_rival) it sets up a position for a test of such a seeker.
    pub fn meet_rival(&mut self, own_board: G::Board, i_start: bool) {
        self.show_rival(own_board, i_start, Self::new(&self.game));
    }

    /// The same, where the rival's hunt has come as far as `view`.
    pub(crate) fn show_rival(&mut self, own_board: G::Board, i_start: bool, mut view: Self) {
        view.rival = None;
        self.rival = Some(Box::new(Rival {
            own_board,
            i_start,
            view,
        }));
    }

    /// Adds one of the rival's turns, if this view shows the rival.
    ///
    /// # Errors
    /// If the shot is not legal or the rival has fired it.
    pub fn record_rival(&mut self, shot: G::Shot, answer: G::Answer) -> Result<()> {
        let rival = self.rival.as_mut();
        rival.map_or(Ok(()), |rival| rival.view.record(shot, answer))
    }

    #[inline(always)]
    fn open_index(&self, shot: G::Shot) -> Option<usize> {
        let index = self.game.shot_index(shot)?;
        (!self.was_fired(index, shot)).then_some(index)
    }

    #[inline(always)]
    fn was_fired(&self, index: usize, shot: G::Shot) -> bool {
        let noted = self.game.was_fired(&self.notes, shot);
        noted.unwrap_or_else(|| self.fired.get(index) != Some(&false))
    }

    #[inline(always)]
    fn push(&mut self, index: usize, shot: G::Shot, answer: G::Answer) {
        if self.game.was_fired(&self.notes, shot).is_none() {
            self.fired[index] = true;
        }
        self.turns.push(Turn { shot, answer });
    }

    #[cold]
    fn refusal(&self, shot: G::Shot) -> Error {
        Error::new(match self.turns.iter().position(|turn| turn.shot == shot) {
            Some(at) => format!("{shot} was already shot, at turn {}", at + 1),
            None => format!("{shot} is not a legal shot in this game"),
        })
    }
}

impl<G: Game> fmt::Debug for View<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(&self.turns).finish()
    }
}

/// What a watching seeker knows of the other side of the game.
#[derive(Clone)]
pub struct Rival<G: Game> {
    own_board: G::Board,
    i_start: bool,
    view: View<G>,
}

impl<G: Game> Rival<G> {
    /// The watcher's own board, at which the rival shoots.
    pub fn own_board(&self) -> &G::Board {
        &self.own_board
    }

    /// Whether the watcher moved first.
    pub fn i_start(&self) -> bool {
        self.i_start
    }

    /// The rival's hunt so far, as the rival sees it.
    pub fn view(&self) -> &View<G> {
        &self.view
    }
}
