//! One game or one hunt as it was played, ready to be shown in the terminal or on a page.

use fogbench_games::{Finish, Game, Hunt, Initiative, Move, Outlook, Turn, order_of_moves};
use indicatif::HumanCount;

use super::numbers::counted;
use crate::stats::Estimate;

/// Each move of `hunt` as text: the shots, and the claim or forfeit that followed them.
fn steps<G: Game>(hunt: &Hunt<G>) -> impl Iterator<Item = String> {
    let last = match hunt.finish {
        Some(Finish::Claim { right: true, .. }) => Some("claim, right"),
        Some(Finish::Claim { right: false, .. }) => Some("claim, wrong"),
        Some(Finish::Forfeit(_)) => Some("forfeit"),
        Some(Finish::Resigned) => Some("resign"),
        Some(Finish::LastShot) | None => None,
    };
    let shots = hunt.turns.iter().map(Turn::to_string);
    shots.chain(last.map(str::to_owned))
}

/// How `hunt` ended, to follow its seeker's name.
pub(crate) fn deed<G: Game>(hunt: &Hunt<G>) -> String {
    let shots = counted(hunt.turns.len() as u64, "shot");
    match &hunt.finish {
        Some(Finish::Forfeit(reason)) => format!("forfeited after {shots}: {reason}"),
        Some(Finish::Resigned) => format!("resigned after {shots}"),
        Some(Finish::Claim { right: false, .. }) => format!("made a wrong claim after {shots}"),
        Some(_) => format!("solved the board in {shots}"),
        None => format!("stopped after {shots}"),
    }
}

#[derive(Clone)]
pub(crate) struct Story<G: Game> {
    pub title: String,
    /// The game, the round and the seed.
    pub setting: String,
    /// The starter's and the second's, or a single one, or none if a board failed.
    pub hunts: Vec<Hunt<G>>,
    /// How it ended, in a sentence.
    pub result: String,
    /// Why it may not be what was played at the time.
    pub warnings: Vec<String>,
    /// A move of the first hunt at which the page opens.
    pub advice: Option<BetterMove<G>>,
}

impl<G: Game> Story<G> {
    pub fn of_hunt(title: String, setting: String, hunt: Hunt<G>) -> Self {
        Self {
            title,
            setting,
            result: format!("{} {}.", hunt.seeker, deed(&hunt)),
            hunts: vec![hunt],
            warnings: Vec::new(),
            advice: None,
        }
    }

    /// The moves as a table with a column for each hunt, which reads in the order of play.
    pub fn rows(&self, game: &G) -> Vec<MoveRow> {
        let mut steps = Vec::from_iter(self.hunts.iter().map(steps));
        let (mut rows, mut last) = (Vec::new(), (0, 0));
        for Initiative { turn, seat, .. } in order_of_moves(game, &self.hunts) {
            let side = seat as usize;
            if turn > last.0 || side == last.1 {
                rows.push(MoveRow {
                    turn: (turn > last.0).then_some(turn),
                    moves: vec![None; self.hunts.len()],
                });
            }
            let row = rows.len() - 1;
            rows[row].moves[side] = steps[side].next();
            last = (turn, side);
        }
        rows
    }
}

/// One line in the list of a story's moves.
pub(crate) struct MoveRow {
    /// The number of the turn that begins here, if one does.
    pub turn: Option<u32>,
    /// By hunt.
    pub moves: Vec<Option<String>>,
}

/// A better move than the one that was made.
#[derive(Clone)]
pub(crate) struct BetterMove<G: Game> {
    /// From 0.
    pub turn: usize,
    pub adviser: String,
    pub better: Move<G>,
    pub lost: Estimate,
}

/// Says what the chances of `outlook` rest on.
pub(crate) fn basis<G: Game>(outlook: &Outlook<G>) -> String {
    let widest = outlook.widest_margin();
    match outlook.boards.map(u64::try_from) {
        None => format!("estimated from sampled boards, to ±{widest}%"),
        Some(Ok(1)) => "exact: one board fits".to_owned(),
        Some(Ok(boards)) => format!("exact: {} boards fit", HumanCount(boards)),
        Some(Err(_)) => "exact".to_owned(),
    }
}
