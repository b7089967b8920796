//! What a game must provide.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::spec::Spec;
use crate::{Error, Extras, Options, Result, Setting, Stream, View, excerpt};

/// The rules of a hidden-board game: legal boards, shots, truthful answers and their text forms.
///
/// A value of the type is one choice of the game's options. It is cloned for each worker, so
/// large tables belong behind an `Arc`. `examples/mastermind.rs` is a whole game in one file.
pub trait Game: Clone + Send + Sync + 'static {
    /// The lower-case name that `--game` and the bot protocol use.
    const NAME: &'static str;
    /// One line for `fogbench bots`.
    const SUMMARY: &'static str;
    /// Raised whenever [`draw`](Self::draw) turns a stream into another board than before, so
    /// that a stored run is never continued or replayed on the wrong boards.
    const DRAW_VERSION: u32 = 1;
    /// Whether fogbench holds the engine for this game already, so that a crate which adds a bot
    /// need not compile it again.
    #[doc(hidden)]
    const IS_BUILT_IN: bool = false;

    /// What a player hides. It prints as one line that [`parse_board`](Self::parse_board) reads.
    type Board: Clone + Eq + Hash + Debug + Display + Send + Sync;
    /// A question about the rival's board.
    type Shot: Copy + Eq + Hash + Debug + Display + Send + Sync;
    /// The referee's reply to a shot.
    type Answer: Copy + Eq + Hash + Debug + Display + Send + Sync;
    /// A running digest of the shots and answers so far, open to seekers and the referee alike;
    /// `()` if the game needs none.
    type Notes: Clone + Default + Send + Sync;

    /// The game's options.
    fn settings() -> Vec<Setting> {
        Vec::new()
    }

    /// Other names for the game, each with the options that it stands for, such as
    /// `("small", "size=4x4,regions=2")`.
    fn presets() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// The rules with these values of the [`settings`](Self::settings).
    ///
    /// # Errors
    /// If the values allow no board.
    fn from_options(options: &Options) -> Result<Self>;

    /// The rules that a `--game` argument names, such as `classic:size=8x8`.
    ///
    /// # Errors
    /// If the name or an option is unknown, or the options allow no board.
    fn from_spec(spec: &str) -> Result<Self> {
        Self::from_options(&GameInfo::of::<Self>().options(&spec.parse()?)?)
    }

    /// A board drawn so that every legal one is equally likely.
    ///
    /// # Errors
    /// If no board turns up within a fixed amount of work.
    fn draw(&self, stream: &mut Stream) -> Result<Self::Board>;

    /// Checks a board that a hider made or a seeker claims.
    ///
    /// # Errors
    /// Names the rule that the board breaks.
    fn check_board(&self, board: &Self::Board) -> Result<()>;

    /// Every legal shot, in a fixed order. None may be fired twice in a hunt.
    fn shots(&self) -> &[Self::Shot];

    /// The place of `shot` in [`shots`](Self::shots), or `None` if it is not legal. The provided
    /// method searches the list; a formula is faster.
    fn shot_index(&self, shot: Self::Shot) -> Option<usize> {
        self.shots().iter().position(|&legal| legal == shot)
    }

    /// The true answer to a legal, new `shot`, after the turns that `notes` digests.
    fn answer(&self, board: &Self::Board, shot: Self::Shot, notes: &Self::Notes) -> Self::Answer;

    /// Adds a turn to `notes`.
    fn note(&self, _notes: &mut Self::Notes, _shot: Self::Shot, _answer: Self::Answer) {}

    /// [`answer`](Self::answer) and then [`note`](Self::note), which may be quicker as one.
    #[doc(hidden)]
    #[inline(always)]
    fn answer_and_note(
        &self,
        board: &Self::Board,
        shot: Self::Shot,
        notes: &mut Self::Notes,
    ) -> Self::Answer {
        let answer = self.answer(board, shot, notes);
        self.note(notes, shot, answer);
        answer
    }

    /// Whether a legal `shot` has been fired, if the notes tell. The view then keeps no list.
    #[doc(hidden)]
    #[inline(always)]
    fn was_fired(&self, _notes: &Self::Notes, _shot: Self::Shot) -> Option<bool> {
        None
    }

    /// Fires a seeker's [queued](crate::Seeker::queued) shots, which a game may do in bulk.
    #[doc(hidden)]
    fn fire_all(view: &mut View<Self>, board: &Self::Board, shots: &[Self::Shot]) {
        view.fire_each(board, shots);
    }

    /// Whether the shots so far have won. It stays false in a game that only a claim can win.
    fn is_solved(&self, _view: &View<Self>) -> bool {
        false
    }

    /// Whether a legal `claim` is right about `board`, or `None` if the game has no claims.
    fn judge_claim(&self, _board: &Self::Board, _claim: &Self::Board) -> Option<bool> {
        None
    }

    /// Reads a legal board.
    ///
    /// # Errors
    /// Names the fault in the text, or the rule that the board breaks.
    fn parse_board(&self, text: &str) -> Result<Self::Board>;

    /// Reads a legal shot. The provided method takes a shot as it prints, in either letter case.
    ///
    /// # Errors
    /// If the text is no legal shot.
    fn parse_shot(&self, text: &str) -> Result<Self::Shot> {
        let text = text.trim();
        let mut shots = self.shots().iter().copied();
        shots
            .find(|shot| shot.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| Error::new(format!("`{}` is no legal shot", excerpt(text))))
    }

    /// Reads an answer.
    ///
    /// # Errors
    /// If the text is no answer under these rules.
    fn parse_answer(&self, text: &str) -> Result<Self::Answer>;

    /// What the game offers beyond its rules. Only the built-in games have any.
    #[doc(hidden)]
    fn extras(&self) -> Extras<'_, Self> {
        Extras::default()
    }
}

/// What a game declares of itself, whatever its type.
#[doc(hidden)]
pub struct GameInfo {
    pub name: &'static str,
    pub summary: &'static str,
    pub presets: Vec<(&'static str, &'static str)>,
    pub settings: Vec<Setting>,
}

impl GameInfo {
    pub fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            summary: G::SUMMARY,
            presets: G::presets(),
            settings: G::settings(),
        }
    }

    /// Every name that `--game` takes for it.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let presets = self.presets.iter().map(|preset| preset.0);
        presets.chain([self.name])
    }

    /// The options that `spec` stands for, with its preset and the defaults filled in.
    pub fn options(&self, spec: &Spec) -> Result<Options> {
        let mut pairs = match self.presets.iter().find(|it| spec.is_named(it.0)) {
            Some((name, options)) => format!("{name}:{options}").parse::<Spec>()?.pairs,
            None if spec.is_named(self.name) => Vec::new(),
            None => return Err(Error::unknown("game", &spec.name, self.names())),
        };
        pairs.extend_from_slice(&spec.pairs);
        Options::resolve(&self.settings, &pairs)
    }
}
