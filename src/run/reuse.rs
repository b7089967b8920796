//! Takes hunts and boards from an earlier run's records, in place of playing them.
//!
//! A record serves only on the very board that is now to be hunted, and the referee judges its
//! moves again. Whatever does not fit is played, so a lost record costs only time.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use fogbench_games::{Ending, Game, Hunt, Match, Profile, Seat};

use super::batch::{Record, Timing};

/// Whether reading a strategy's play is quicker than asking it again.
pub(crate) fn is_worth_reading(profile: &Profile) -> bool {
    profile.is_outside || profile.is_slow
}

/// Gives the earlier run's records of some rounds, by places in its own lineup.
pub(crate) type Archive = Box<dyn Fn(Range<u64>) -> Vec<Record> + Send + Sync>;

/// What one game of an earlier run has to offer. Each list leads from a place in this run's lineup
/// to one in that run's.
pub(crate) struct Reuse {
    pub archive: Archive,
    /// By bot, one with the same seeker, unchanged.
    pub bots: Vec<Option<usize>>,
    /// By bot, what that seeker's whole hunts cost.
    pub costs: Vec<Timing>,
    /// By hider, the one with the same spec.
    pub hiders: Vec<Option<usize>>,
    /// By hider, whether that one's boards are taken too.
    pub takes_boards: Vec<bool>,
    /// The hunts that have been taken so far.
    pub taken: AtomicU64,
}

/// A round, a seat, a bot, and the hider of a whole hunt or the rival in a game.
#[derive(PartialEq, Eq, Hash)]
struct Key(u64, Seat, usize, Against);

#[derive(PartialEq, Eq, Hash)]
enum Against {
    Hider(usize),
    Rival(usize),
}

/// The records of a batch of rounds.
pub(super) struct Recall<'a> {
    reuse: &'a Reuse,
    records: HashMap<Key, Record>,
    /// By round, seat and hider.
    boards: HashMap<(u64, Seat, usize), String>,
}

impl<'a> Recall<'a> {
    pub fn new(reuse: &'a Reuse, rounds: Range<u64>) -> Self {
        let (mut records, mut boards) = (HashMap::new(), HashMap::new());
        for record in (reuse.archive)(rounds) {
            let (round, seat, hider) = (record.round, record.seat, record.hider);
            if record.rival.is_none() {
                boards.insert((round, seat, hider), record.hunt.board.clone());
            }
            let against = record.rival.map_or(Against::Hider(hider), Against::Rival);
            records.insert(Key(round, seat, record.bot, against), record);
        }
        Self {
            reuse,
            records,
            boards,
        }
    }

    /// The board of `hider` that `seat` shot at.
    pub fn board<G: Game>(&self, game: &G, at: (u64, Seat), hider: usize) -> Option<G::Board> {
        let hider = self.reuse.hiders[hider].filter(|_| self.reuse.takes_boards[hider])?;
        let text = self.boards.get(&(at.0, at.1, hider))?;
        game.parse_board(text).ok()
    }

    /// The whole hunt of `bot` on this `board` of `hider`.
    pub fn hunt<G: Game>(
        &self,
        game: &G,
        (round, seat): (u64, Seat),
        [bot, hider]: [usize; 2],
        board: &G::Board,
    ) -> Option<Hunt<G>> {
        let (bot, hider) = (self.reuse.bots[bot]?, self.reuse.hiders[hider]?);
        let hunt = self.read(game, Key(round, seat, bot, Against::Hider(hider)), board)?;
        hunt.finish.as_ref()?;
        self.reuse.taken.fetch_add(1, Ordering::Relaxed);
        Some(hunt)
    }

    /// The time and memory that `count` hunts of `bot` took then, so that it does not look cheap.
    pub fn cost(&self, bot: usize, count: usize) -> Timing {
        let then = self.reuse.costs[bot];
        let mean = then.cpu_micros as f64 / then.hunts.max(1) as f64;
        Timing {
            cpu_micros: (mean * count as f64) as u64,
            peak_memory_mb: then.peak_memory_mb,
            ..Timing::default()
        }
    }

    /// The game that `bots`, the starter first, played turn by turn against these `targets`.
    pub fn game<G: Game>(
        &self,
        game: &G,
        round: u64,
        bots: [usize; 2],
        targets: &[G::Board; 2],
    ) -> Option<Match<G>> {
        let bots = [self.reuse.bots[bots[0]]?, self.reuse.bots[bots[1]]?];
        let side = |seat: Seat| {
            let (at, rival) = (seat as usize, Against::Rival(bots[seat.other() as usize]));
            self.read(game, Key(round, seat, bots[at], rival), &targets[at])
        };
        let play = Match::of_hunts(game, &[side(Seat::Starter)?, side(Seat::Second)?]);
        play.winner()?;
        self.reuse.taken.fetch_add(2, Ordering::Relaxed);
        Some(play)
    }

    fn read<G: Game>(&self, game: &G, key: Key, board: &G::Board) -> Option<Hunt<G>> {
        let stored = &self.records.get(&key)?.hunt;
        // A forfeit may have been the machine's doing, and its reason is not always kept.
        if stored.ending == Ending::Forfeit || stored.board != board.to_string() {
            return None;
        }
        Some(
            Hunt::read(game, board, &stored.moves)
                .ok()?
                .with_remarks(stored.remarks.clone()),
        )
    }
}
