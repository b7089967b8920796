//! The referee: judges each move of a hunt.

use crate::rules::ending::{Ending, Finish};
use crate::{ErrorKind, Game, Move, Result, Seeker, Stream, View};

/// Plays one move against `board`, and says so if that ends the hunt.
#[inline(always)]
pub fn judge<G: Game>(
    board: &G::Board,
    view: &mut View<G>,
    choice: Result<Move<G>>,
) -> Option<Finish<G>> {
    match choice {
        Ok(Move::Shot(shot)) => match view.fire(board, shot) {
            // Not `then_some`, which would make and drop a `Finish` at every shot.
            Ok(()) if view.game().is_solved(view) => Some(Finish::LastShot),
            Ok(()) => None,
            Err(error) => Some(Finish::Forfeit(error)),
        },
        Ok(Move::Claim(claim)) => Some(judge_claim(view, board, claim)),
        Err(error) if error.kind() == ErrorKind::Resigned => Some(Finish::Resigned),
        Err(error) => Some(Finish::Forfeit(error)),
    }
}

fn judge_claim<G: Game>(view: &View<G>, board: &G::Board, claim: Box<G::Board>) -> Finish<G> {
    match view.check_claim(&claim) {
        Ok(()) => Finish::Claim {
            right: view.game().judge_claim(board, &claim) == Some(true),
            board: claim,
        },
        Err(error) => Finish::Forfeit(error),
    }
}

/// Plays a whole hunt from an empty `view`. It ends, because no shot can be repeated.
#[inline(always)]
pub(crate) fn play_out<G: Game>(
    seeker: &mut impl Seeker<G>,
    board: &G::Board,
    view: &mut View<G>,
    stream: &mut Stream,
) -> Finish<G> {
    seeker.begin();
    loop {
        let choice = seeker.choose(view, stream);
        let mut finish = judge(board, view, choice);
        if finish.is_none() && !seeker.queued().is_empty() {
            G::fire_all(view, board, seeker.queued());
            finish = view.game().is_solved(view).then_some(Finish::LastShot);
        }
        if let Some(finish) = finish {
            seeker.end(view, finish.ending());
            return finish;
        }
    }
}

/// Plays `seeker` against `board` to the end, as a test of a bot would, and returns how the hunt
/// ended with the seeker's last view.
///
/// # Errors
/// The reason, if the seeker forfeits.
pub fn hunt<G: Game>(
    game: &G,
    seeker: &mut impl Seeker<G>,
    board: &G::Board,
    stream: &mut Stream,
) -> Result<(Ending, View<G>)> {
    let mut view = View::new(game);
    match play_out(seeker, board, &mut view, stream) {
        Finish::Forfeit(error) => Err(error),
        finish => Ok((finish.ending(), view)),
    }
}
