//! Leads a rival that meets the same position with the same shot down its longest path.
//!
//! Its hunts show how it would begin on any board. A stand-in plays on from where they end.

use crate::play::referee::judge;
use crate::{Game, Rival, Seeker, Stream, Turn, View};

const MOST_HUNTS: usize = 32;
/// A rival has strayed if it kept to less than this share of the shots that were foreseen. One that
/// changes only its last shots is still worth leading.
const KEPT: f64 = 0.7;
/// The latest boards that it tries to better.
const PARENTS: usize = 4;
/// The most of a path that a new board may leave.
const CUT: f64 = 0.6;

/// A sound seeker, which takes the rival's place where its shots are not known.
pub(crate) trait StandIn<G: Game>: Seeker<G> {
    /// The new boards that it can afford to play out before a game.
    const TRIES: usize;

    /// A random board that fits `view`.
    fn fitting(&mut self, view: &View<G>, stream: &mut Stream) -> Option<G::Board>;
}

#[derive(Clone)]
pub(crate) struct Trails<G: Game> {
    /// The rival's hunts since it last strayed, the latest first.
    hunts: Vec<Vec<Turn<G>>>,
    /// The hunts that must agree before it is led. They double each time that it then strays, so
    /// each feint costs it more.
    proof: usize,
    parents: Vec<G::Board>,
    last_lost: Option<G::Board>,
}

impl<G: Game> Trails<G> {
    pub fn new() -> Self {
        Self {
            hunts: Vec::new(),
            proof: 2,
            parents: Vec::new(),
            last_lost: None,
        }
    }

    pub fn learn(&mut self, rival: &Rival<G>, won: bool) {
        let (board, turns) = (rival.own_board(), rival.view().turns());
        let foreseen = self.foresee(rival.view().game(), board);
        let pairs = foreseen.turns().iter().zip(turns);
        let kept = pairs.clone().take_while(|(old, new)| old == new).count();
        if (kept as f64) < KEPT * pairs.len() as f64 {
            if self.hunts.len() >= self.proof {
                self.proof = MOST_HUNTS.min(2 * self.proof);
            }
            self.hunts.clear();
            self.parents.clear();
        }
        self.hunts.insert(0, turns.to_vec());
        self.hunts.truncate(MOST_HUNTS);
        self.parents.retain(|parent| parent != board);
        self.parents.insert(0, board.clone());
        self.parents.truncate(PARENTS);
        // A board that loses twice is a dead end, so the search begins again.
        if !won && self.last_lost.replace(board.clone()).as_ref() == Some(board) {
            self.parents.clear();
        }
    }

    /// A board that should take the rival long, if it has proved to repeat itself.
    pub fn lure<S: StandIn<G>>(
        &self,
        game: &G,
        stand_in: &mut S,
        stream: &mut Stream,
    ) -> Option<G::Board> {
        (self.hunts.len() >= self.proof).then_some(())?;
        let parent = self.longest(game, self.parents.clone(), stand_in, stream)?;
        // The others answer as it does for much of the way, so much of their hunt is known too.
        let (path, mut boards) = (self.foresee(game, &parent), vec![parent]);
        for at in 1..=S::TRIES {
            let share = 1.0 - CUT * (1.0 - at as f64 / S::TRIES as f64);
            let kept = &path.turns()[..(share * path.turns().len() as f64) as usize];
            boards.extend(stand_in.fitting(&View::after(game, kept).ok()?, stream));
        }
        self.longest(game, boards, stand_in, stream)
    }

    /// The rival's hunt of `board`, as far as it is known.
    fn foresee(&self, game: &G, board: &G::Board) -> View<G> {
        let mut view = View::new(game);
        loop {
            let mut rests = self.hunts.iter();
            let next = rests.find_map(|hunt| hunt.strip_prefix(view.turns())?.first());
            if next.is_none_or(|next| view.fire(board, next.shot).is_err()) {
                return view;
            }
        }
    }

    /// The board with the longest hunt. Each round plays all out again, and drops the shorter half.
    fn longest(
        &self,
        game: &G,
        boards: Vec<G::Board>,
        stand_in: &impl Seeker<G>,
        stream: &mut Stream,
    ) -> Option<G::Board> {
        let begun = |board| (0, self.foresee(game, &board), board);
        let mut field = Vec::from_iter(boards.into_iter().map(begun));
        while field.len() > 1 {
            for (shots, known, board) in &mut field {
                *shots += play_on(known.clone(), board, stand_in.clone(), stream);
            }
            field.sort_by_key(|entry| std::cmp::Reverse(entry.0));
            field.truncate(field.len().div_ceil(2));
        }
        Some(field.pop()?.2)
    }
}

/// The shots of the whole hunt.
fn play_on<G: Game>(
    mut view: View<G>,
    board: &G::Board,
    mut seeker: impl Seeker<G>,
    stream: &mut Stream,
) -> usize {
    let mut is_over = view.game().is_solved(&view);
    while !is_over {
        let choice = seeker.choose(&view, stream);
        is_over = judge(board, &mut view, choice).is_some();
    }
    view.turns().len()
}
