//! Plays like `entropy`, but guesses rather than wait for a rival who is about to win.
//!
//! It sees the rival's shots and answers, so it knows all that the rival knows. A shot never makes
//! a guess worse, so it guesses at the last moment: when the rival is ready to claim.

use fogbench::lap::{Candidates, Lap, Solver};
use fogbench::{Move, Result, Rival, Seeker, Strategy, Stream, View};

/// The chance that a rival who can claim does so at once.
const ALERTNESS: f64 = 0.99;
/// The same, for one who has already let such a turn go by.
const DROWSY_ALERTNESS: f64 = 0.4;
/// The rival is not near certainty while more boards than this are left.
const NEAR: usize = 48;
/// With more boards than this, no guess is worth the look at the rival.
const HOPELESS: usize = 1000;

pub fn strategy() -> Strategy<Lap> {
    let summary = "Plays like entropy, but guesses when the rival is about to win";
    Strategy::seeker("gambler", summary, |game, _| Ok(Gambler(Solver::new(game))))
        .watches_rival()
        .slow()
}

#[derive(Clone)]
struct Gambler(Solver);

impl Seeker<Lap> for Gambler {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        let mine = self.0.candidates(view);
        if let Some(board) = mine.final_claim() {
            return Ok(Move::claim(board));
        }
        let has_hope = mine.is_complete() && mine.boards().len() <= HOPELESS;
        if let Some(rival) = view.rival().filter(|_| has_hope)
            && let Some(theirs) = Candidates::list(rival.view(), NEAR)
        {
            if let Some((board, chance)) = mine.best_claim()
                && chance > 1.0 - threat(rival, &theirs)?
            {
                return Ok(Move::claim(board));
            }
            // Before a forced guess, each possible answer is one more board to be right about.
            if is_one_shot_away(rival, &theirs)
                && let Some(split) = mine.splits().iter().rev().max_by_key(|split| split.answers)
            {
                return Ok(Move::Shot(split.window));
            }
        }
        mine.greedy_shot(view).map(Move::Shot)
    }
}

/// The chance that the rival wins at its next turn.
fn threat(rival: &Rival<Lap>, theirs: &Candidates) -> Result<f64> {
    let Some((_, chance)) = theirs.final_claim().and_then(|_| theirs.best_claim()) else {
        return Ok(0.0);
    };
    let Some((_, earlier)) = rival.view().turns().split_last() else {
        return Ok(chance * ALERTNESS);
    };
    let mut before = View::new(rival.view().game());
    for turn in earlier {
        before.record(turn.shot, turn.answer)?;
    }
    let missed = Candidates::list(&before, NEAR).and_then(|boards| boards.final_claim());
    Ok(match missed {
        Some(_) => chance * DROWSY_ALERTNESS,
        None => chance * ALERTNESS,
    })
}

/// Whether the rival's most telling window would leave it ready to claim.
fn is_one_shot_away(rival: &Rival<Lap>, theirs: &Candidates) -> bool {
    let claim = || {
        let window = theirs.splits().first()?.window;
        let answer = rival.own_board().answer(window)?;
        theirs.after(window, answer).final_claim()
    };
    claim().is_some()
}
