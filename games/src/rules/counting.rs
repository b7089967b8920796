//! The extra that counts and lists a game's boards, or holds them all at once as 64-bit codes.

use crate::{Error, Game, Result};

/// Exact answers about all legal boards. Rules past the limits are refused quickly.
pub trait Counting<G: Game> {
    /// The number of legal boards.
    fn count(&self) -> Result<u128>;

    /// Visits each board that [`Game::draw`] can give, exactly once.
    fn for_each_board(&self, visit: &mut dyn FnMut(&G::Board)) -> Result<()>;

    /// All those boards at once. A game whose boards fit in 64 bits can offer far more of them.
    fn codebook(&self, game: &G) -> Result<Coded<G>> {
        by_listing(game, self)
    }
}

/// What the codes of a game's boards stand for.
#[doc(hidden)]
pub trait Codebook<G: Game>: Send + Sync {
    fn board(&self, code: u64) -> G::Board;

    /// Moves to the front of `codes`, which is not empty, all the boards that give one of the
    /// answers to `shot`. Returns that answer and their number.
    fn gather(&self, codes: &mut [u64], shot: G::Shot, notes: &G::Notes) -> (G::Answer, usize);
}

/// A [`Codebook`] with the code of each board.
pub type Coded<G> = (Box<dyn Codebook<G>>, Vec<u64>);

/// The codebook of any game that can list its boards: a code is a place in the list.
pub(crate) fn by_listing<G: Game>(
    game: &G,
    counting: &(impl Counting<G> + ?Sized),
) -> Result<Coded<G>> {
    let mut boards = Vec::new();
    let listed = counting.for_each_board(&mut |board| boards.push(board.clone()));
    listed.map_err(|refusal| Error::unsupported(refusal.to_string()))?;
    let codes = (0..boards.len() as u64).collect();
    let game = game.clone();
    Ok((Box::new(Listed { game, boards }), codes))
}

/// Moves the items that are `wanted` to the front, and returns their number. No branch depends on
/// an item, since it could not be predicted.
#[inline(always)]
pub(crate) fn partition<T: Copy>(items: &mut [T], mut wanted: impl FnMut(&T) -> bool) -> usize {
    let mut count = 0;
    for at in 0..items.len() {
        let is_wanted = wanted(&items[at]);
        items.swap(at, count);
        count += usize::from(is_wanted);
    }
    count
}

struct Listed<G: Game> {
    game: G,
    boards: Vec<G::Board>,
}

impl<G: Game> Codebook<G> for Listed<G> {
    fn board(&self, code: u64) -> G::Board {
        self.boards[code as usize].clone()
    }

    fn gather(&self, codes: &mut [u64], shot: G::Shot, notes: &G::Notes) -> (G::Answer, usize) {
        let answer = |&code: &u64| self.game.answer(&self.boards[code as usize], shot, notes);
        let first = answer(&codes[0]);
        (first, partition(codes, |code| answer(code) == first))
    }
}
