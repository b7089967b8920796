//! One game or one hunt as it was played, ready to be shown in the terminal or on a page.

use indicatif::HumanCount;

use crate::game::{Ending, Finish, Game, Outlook, Turn};

/// One seeker's moves against one board.
pub(crate) struct Hunt<G: Game> {
    pub seeker: String,
    /// Whose board it is: the rival in a game, else the hider.
    pub hider: String,
    pub board: G::Board,
    pub turns: Vec<Turn<G>>,
    /// `None` if the rival ended the game first.
    pub finish: Option<Finish<G>>,
}

impl<G: Game> Hunt<G> {
    /// Each move as text: the shots, and the claim or forfeit that followed them.
    pub fn moves(&self) -> Vec<String> {
        let last = match self.finish {
            Some(Finish::Claim { right: true, .. }) => Some("claim, right"),
            Some(Finish::Claim { right: false, .. }) => Some("claim, wrong"),
            Some(Finish::Forfeit(_)) => Some("forfeit"),
            Some(Finish::LastShot) | None => None,
        };
        let shots = self.turns.iter().map(Turn::to_string);
        shots.chain(last.map(str::to_owned)).collect()
    }

    pub fn ending(&self) -> Ending {
        Finish::ending_of(self.finish.as_ref())
    }

    pub fn claim(&self) -> Option<&G::Board> {
        self.finish.as_ref()?.claim()
    }
}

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
}

/// Says what the chances of `outlook` rest on.
pub(crate) fn basis<G: Game>(outlook: &Outlook<G>) -> String {
    let widest = outlook
        .margins
        .iter()
        .flatten()
        .copied()
        .fold(0.0, f64::max);
    match outlook.boards.map(u64::try_from) {
        None => format!(
            "estimated from sampled boards, to ±{:.0}%",
            (100.0 * widest).ceil()
        ),
        Some(Ok(1)) => "exact: one board fits".to_owned(),
        Some(Ok(boards)) => format!("exact: {} boards fit", HumanCount(boards)),
        Some(Err(_)) => "exact".to_owned(),
    }
}
