//! Every legal board of a game at once, each as a 64-bit code.

use super::Game;
use super::extras::Counting;
use crate::error::{Error, Result};

/// What the codes of a game's boards stand for.
pub(crate) trait Census<G: Game>: Sync {
    fn board(&self, code: u64) -> G::Board;

    /// Moves to the front of `codes`, which is not empty, all the boards that give one of the
    /// answers to `shot`. Returns that answer and their number.
    fn gather(&self, codes: &mut [u64], shot: G::Shot, notes: &G::Notes) -> (G::Answer, usize);
}

/// A [`Census`] with the code of each board.
pub(crate) type Coded<G> = (Box<dyn Census<G>>, Vec<u64>);

/// The census of any game that can list its boards: a code is a place in the list.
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

impl<G: Game> Census<G> for Listed<G> {
    fn board(&self, code: u64) -> G::Board {
        self.boards[code as usize].clone()
    }

    fn gather(&self, codes: &mut [u64], shot: G::Shot, notes: &G::Notes) -> (G::Answer, usize) {
        let answer = |&code: &u64| self.game.answer(&self.boards[code as usize], shot, notes);
        let first = answer(&codes[0]);
        (first, partition(codes, |code| answer(code) == first))
    }
}
