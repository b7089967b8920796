//! A seeker's next move and the chances per cell, for a hunt that somebody else plays.

use crate::{
    Analyst, Effort, Game, Move, Outlook, PreparedSeeker, Result, SeekerInstance, Turn, View, bail,
};

/// What can be said of one position.
pub struct Advice<G: Game> {
    /// `None` in a game that has no chances to show.
    pub outlook: Option<Outlook<G>>,
    /// The claim of a board that is certain, or else the seeker's move or its failure. There is
    /// none once the board is solved.
    pub next: Result<Option<Move<G>>>,
}

pub struct Adviser<G: Game> {
    /// The hunt so far, which never holds a contradiction that the analyst can see.
    pub view: View<G>,
    seeker: SeekerInstance<G>,
    seed: u64,
    analyst: Option<Box<dyn Analyst<G>>>,
}

impl<G: Game> Adviser<G> {
    pub fn new(game: &G, seeker: &PreparedSeeker<G>, seed: u64) -> Self {
        Self {
            view: View::new(game),
            seeker: SeekerInstance::new(seeker),
            seed,
            analyst: game.extras().picture.map(|picture| picture.analyst()),
        }
    }

    /// Adds all the `turns`, or refuses one and adds none.
    pub fn add(&mut self, turns: &[Turn<G>]) -> Result<()> {
        let mut view = self.view.clone();
        for turn in turns {
            if view.game().is_solved(&view) {
                bail!("the board was solved before `{turn}`; undo a move if that is wrong");
            }
            view.record(turn.shot, turn.answer)?;
            let analyst = self.analyst.as_mut();
            if analyst.is_some_and(|analyst| analyst.is_impossible(&view)) {
                let cause = match view.turns().len() {
                    1 => "the rules: no board gives this answer",
                    _ => "the earlier answers: no board gives them all",
                };
                let hint = laxer_rules(&view).map_or(String::new(), |cure| format!("; {cure}"));
                bail!("`{turn}` contradicts {cause}; correct it, or an earlier move{hint}");
            }
        }
        self.view = view;
        Ok(())
    }

    /// Takes back the last turn, and returns it.
    pub fn undo(&mut self) -> Result<Turn<G>> {
        let Some((&last, kept)) = self.view.turns().split_last() else {
            bail!("there is no move to undo");
        };
        self.view = View::after(self.view.game(), kept)?;
        Ok(last)
    }

    pub fn outlook(&mut self) -> Option<Outlook<G>> {
        let analyst = self.analyst.as_mut()?;
        analyst.outlook(&self.view, &Effort::times(1.0))
    }

    pub fn advise(&mut self) -> Advice<G> {
        let outlook = self.outlook();
        let next = match outlook.as_ref().and_then(|seen| seen.certain.clone()) {
            _ if self.view.game().is_solved(&self.view) => Ok(None),
            Some(board) => Ok(Some(Move::claim(board))),
            None => self.seeker.advise(&self.view, self.seed).map(Some),
        };
        Advice { outlook, next }
    }
}

/// How to ask for rules under which the answers in `view` may all be true.
fn laxer_rules<G: Game>(view: &View<G>) -> Option<&'static str> {
    let (game, cure) = view.game().extras().picture?.laxer()?;
    let view = View::after(&game, view.turns()).ok()?;
    let is_impossible = game.extras().picture?.analyst().is_impossible(&view);
    (!is_impossible).then_some(cure)
}
