//! An outside program as a seeker and as a hider.

use std::sync::Arc;

use fogbench_games::{
    Ending, Error, Game, Hider, Memory, Move, Remark, Result, Role, Seeker, Stream, View, bail,
};

use super::program::{Lease, Program};
use super::protocol::{Codec, Sent};

/// A program in one role.
#[derive(Clone)]
pub(crate) struct OutsidePlayer<G: Game> {
    codec: Arc<Codec<G>>,
    lease: Lease,
    sent: Sent,
    message: String,
    /// How its last hunt ended. In a series that is told once the winner is known.
    ending: Ending,
    remarks: Vec<Remark>,
    /// The usage of its boards. A note on one is not kept.
    of_boards: Remark,
}

impl<G: Game> OutsidePlayer<G> {
    pub fn new(program: &Arc<Program>, codec: &Arc<Codec<G>>, role: Role) -> Self {
        Self {
            codec: Arc::clone(codec),
            lease: Lease::new(program, role),
            sent: Sent::default(),
            message: String::new(),
            ending: Ending::Unfinished,
            remarks: Vec::new(),
            of_boards: Remark::default(),
        }
    }

    fn write_next_move(&mut self, view: &View<G>, stream: &Stream) {
        self.message.clear();
        let codec = &self.codec;
        codec.write_move(&mut self.message, view, &mut self.sent, stream.seed());
    }

    fn tell_end(&mut self, view: &View<G>, won: Option<bool>) {
        if self.lease.program.greeting.wants_end && self.sent.moves > 0 {
            self.message.clear();
            let codec = &self.codec;
            codec.write_end(&mut self.message, view, &mut self.sent, (self.ending, won));
            self.lease.tell_end(&self.message);
        }
        self.lease.release();
    }
}

impl<G: Game> Seeker<G> for OutsidePlayer<G> {
    fn begin(&mut self) {
        self.lease.release();
        self.sent = Sent::default();
        self.remarks.clear();
    }

    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        if self.sent.moves > view.turns().len() {
            self.begin();
        }
        // A bot that joins a hunt under way, as for `advise`, hears of it turn by turn.
        while self.sent.moves < view.turns().len() && !self.codec.is_for_costly {
            self.write_next_move(view, stream);
            let read = |line: &[u8]| self.codec.read_move(line, &mut Remark::default());
            self.lease.ask(&self.message, read)?;
        }
        self.write_next_move(view, stream);
        let mut remark = Remark::default();
        let read = |line: &[u8]| legal(self.codec.read_move(line, &mut remark)?, view);
        let choice = self.lease.ask(&self.message, read);
        if remark != Remark::default() {
            remark.turn = self.sent.moves as u32;
            self.remarks.push(self.lease.program.fit_to_keep(remark));
        }
        choice
    }

    fn end(&mut self, view: &View<G>, ending: Ending) {
        self.ending = ending;
        if !self.lease.is_in_series() {
            self.tell_end(view, None);
        } else if ending == Ending::Forfeit {
            self.tell_end(view, Some(false));
        }
    }

    fn seeker_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        Some(self)
    }
}

/// A program's memory is its process.
impl<G: Game> Memory<G> for OutsidePlayer<G> {
    fn open(&mut self, _: u32) {
        self.lease.begin_series();
    }

    fn own_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        self.hide(game, stream)
    }

    fn hear(&mut self, view: &View<G>, won: bool) {
        self.tell_end(view, Some(won));
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        let of_boards =
            Some(std::mem::take(&mut self.of_boards)).filter(|it| *it != Remark::default());
        self.remarks.drain(..).chain(of_boards).collect()
    }
}

/// Refuses what the referee would, so that the failure comes with the bot's stderr and a restart.
fn legal<G: Game>(choice: Move<G>, view: &View<G>) -> Result<Move<G>> {
    match (view.check(&choice), &choice) {
        (Err(error), Move::Shot(_)) => bail!(
            "{error}; keep track of the shots in \"last\", and send one reply for each message"
        ),
        (checked, _) => checked.map(|()| choice),
    }
}

impl<G: Game> Hider<G> for OutsidePlayer<G> {
    fn hide(&mut self, _: &G, stream: &mut Stream) -> Result<G::Board> {
        let message = format!(r#"{{"type":"hide","seed":{}}}"#, stream.seed());
        let read = |line: &[u8]| self.codec.read_board(line, &mut self.of_boards);
        let board = self.lease.ask(&message, read);
        self.of_boards.note.clear();
        self.lease.release();
        board
    }

    fn hider_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        Some(self)
    }
}

/// Stands in for a program that could not be started, and fails at once for that reason.
#[derive(Clone)]
pub(crate) struct Unstarted(pub Error);

impl<G: Game> Seeker<G> for Unstarted {
    fn choose(&mut self, _: &View<G>, _: &mut Stream) -> Result<Move<G>> {
        Err(self.0.clone())
    }
}

impl<G: Game> Hider<G> for Unstarted {
    fn hide(&mut self, _: &G, _: &mut Stream) -> Result<G::Board> {
        Err(self.0.clone())
    }
}
