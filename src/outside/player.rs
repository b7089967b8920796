//! An outside program as a seeker and as a hider.

use std::sync::Arc;

use super::program::{Lease, Program, Role};
use super::protocol::Forms;
use crate::error::{Error, Result};
use crate::game::{Ending, Game, Hider, Move, Seeker, Stream, View};

#[derive(Clone)]
pub(crate) struct OutsideSeeker<G: Game> {
    forms: Arc<Forms<G>>,
    lease: Lease,
    /// The moves that the bot has been asked for in this hunt.
    asked: usize,
    message: String,
}

impl<G: Game> OutsideSeeker<G> {
    pub fn new(program: &Arc<Program>, forms: &Arc<Forms<G>>) -> Self {
        Self {
            forms: Arc::clone(forms),
            lease: Lease::new(program, Role::Seeker),
            asked: 0,
            message: String::new(),
        }
    }

    fn write_next_move(&mut self, view: &View<G>, stream: &Stream) {
        self.message.clear();
        let forms = &self.forms;
        forms.write_move(&mut self.message, view, self.asked, stream.seed());
        self.asked += 1;
    }
}

impl<G: Game> Seeker<G> for OutsideSeeker<G> {
    fn begin(&mut self) {
        self.lease.release();
        self.asked = 0;
    }

    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        if self.asked > view.turns().len() {
            self.begin();
        }
        // A bot that joins a hunt under way, as for `advise`, hears of it turn by turn.
        while self.asked < view.turns().len() {
            self.write_next_move(view, stream);
            let read = |line: &[u8]| self.forms.read_move(line);
            self.lease.ask(&self.message, read)?;
        }
        self.write_next_move(view, stream);
        let read = |line: &[u8]| self.forms.read_move(line).and_then(|m| legal(m, view));
        self.lease.ask(&self.message, read)
    }

    fn end(&mut self, view: &View<G>, ending: Ending) {
        if self.lease.program.greeting.wants_end {
            self.message.clear();
            let forms = &self.forms;
            forms.write_end(&mut self.message, view, self.asked, ending);
            self.lease.tell(&self.message);
        }
        self.lease.release();
    }
}

/// Refuses what the referee would, so that the failure comes with the bot's stderr and a restart.
fn legal<G: Game>(choice: Move<G>, view: &View<G>) -> Result<Move<G>> {
    match &choice {
        Move::Shot(shot) if !view.is_open(*shot) => {
            let at = view.turns().iter().take_while(|turn| turn.shot != *shot);
            Err(Error::new(format!(
                "{shot} was already shot, at turn {}; keep track of the shots in \"last\", and \
                 send one reply for each message",
                at.count() + 1
            )))
        }
        Move::Claim(board) if view.game().judge_claim(board, board).is_none() => {
            Err(Error::new("it made a claim, but this game has none"))
        }
        _ => Ok(choice),
    }
}

#[derive(Clone)]
pub(crate) struct OutsideHider<G: Game> {
    forms: Arc<Forms<G>>,
    lease: Lease,
}

impl<G: Game> OutsideHider<G> {
    pub fn new(program: &Arc<Program>, forms: &Arc<Forms<G>>) -> Self {
        Self {
            forms: Arc::clone(forms),
            lease: Lease::new(program, Role::Hider),
        }
    }
}

impl<G: Game> Hider<G> for OutsideHider<G> {
    fn hide(&mut self, _: &G, stream: &mut Stream) -> Result<G::Board> {
        let message = format!(r#"{{"type":"hide","seed":{}}}"#, stream.seed());
        let board = self.lease.ask(&message, |line| self.forms.read_board(line));
        self.lease.release();
        board
    }
}

/// Stands in for a program that could not be started, and fails at once for that reason.
#[derive(Clone)]
pub(crate) struct Broken(pub Error);

impl<G: Game> Seeker<G> for Broken {
    fn choose(&mut self, _: &View<G>, _: &mut Stream) -> Result<Move<G>> {
        Err(self.0.clone())
    }
}

impl<G: Game> Hider<G> for Broken {
    fn hide(&mut self, _: &G, _: &mut Stream) -> Result<G::Board> {
        Err(self.0.clone())
    }
}
