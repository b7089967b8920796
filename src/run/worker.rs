//! Plays a batch of rounds: draws the boards, hunts each once, and derives the games from that.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fogbench_games::{
    Cell, Ending, Error, Game, HeadStart, HiderInstance, Hunt, HuntText, Mark, Match, Order,
    Picture, Seat, Seeds, SeekerInstance, Verdict, View, mark_of,
};

use super::batch::{Batch, Failure, HeatMap, MAPPED_ROUNDS, MAPPED_SHOTS, Record};
use super::field::Field;
use super::lineup::Mode;
use super::reuse::{Recall, is_worth_reading};
use super::seeds::Purpose;
use crate::{clock, limits};

/// One thread's player of rounds.
pub(crate) trait AnyWorker {
    /// Plays `rounds`, or gives up soon after `stop` is set.
    fn play_batch(&mut self, rounds: Range<u64>, stop: &AtomicBool) -> Option<Batch>;
}

/// One seat of one round.
#[derive(Clone, Copy)]
struct Slot {
    round: u64,
    seat: Seat,
    seeker_seed: u64,
    target_seed: u64,
}

impl Slot {
    fn record(&self, [bot, hider]: [usize; 2], rival: Option<usize>, hunt: HuntText) -> Record {
        Record {
            round: self.round,
            seat: self.seat,
            bot,
            hider,
            rival,
            number: None,
            hunt,
        }
    }

    /// The failure of the other seat to make this one's target.
    fn failed_board(&self, error: &Error, rival: Option<String>) -> Failure {
        Failure {
            rival,
            ..Failure::of_board(self.round, self.seat.other(), error)
        }
    }
}

pub(super) struct Worker<G: Game> {
    field: Arc<Field<G>>,
    seed: u64,
    hiders: Vec<HiderInstance<G>>,
    seekers: Vec<SeekerInstance<G>>,
    /// Second copies, for when a seeker meets itself turn by turn.
    doubles: Vec<Option<SeekerInstance<G>>>,
    view: View<G>,
    slots: Vec<Slot>,
    starts: Vec<HeadStart>,
    /// By hider, the board that each slot shoots at.
    targets: Vec<Vec<Option<G::Board>>>,
    /// By seeker, hider and slot. Only a tourney whose turns can have several shots keeps them.
    marks: Option<Vec<Vec<Vec<Vec<Mark>>>>>,
}

impl<G: Game> AnyWorker for Worker<G> {
    fn play_batch(&mut self, rounds: Range<u64>, stop: &AtomicBool) -> Option<Batch> {
        let mut batch = Batch::new(&self.field.lineup, rounds);
        let played = self.play(&mut batch, stop);
        batch.unless_stopped(played)
    }
}

impl<G: Game> Worker<G> {
    fn play(&mut self, batch: &mut Batch, stop: &AtomicBool) -> Option<()> {
        let (field, rounds) = (Arc::clone(&self.field), batch.rounds.clone());
        let lineup = &field.lineup;
        let reuse = field.reuse.get();
        let recall = reuse.map(|reuse| Recall::new(reuse, rounds.clone()));
        let recall = recall.as_ref();
        self.slots = self.deal(Purpose::Hunts, rounds);
        for hider in 0..lineup.hiders.len() {
            self.hide(hider, recall, batch, stop)?;
        }
        for seeker in 0..lineup.seekers.len() {
            let hiders = (0..lineup.hiders.len()).filter(|&hider| lineup.meets(seeker, hider));
            // Before the clock starts, since reading them is no cost of the seeker's.
            let recalled = |hider| (hider, self.recalled(seeker, hider, recall));
            let hunts = Vec::from_iter(hiders.map(recalled));
            let count = hunts.iter().flat_map(|(_, hunts)| hunts).flatten().count();
            let before = clock::cpu_time();
            clock::take_peak_memory();
            for (hider, recalled) in hunts {
                self.hunt(seeker, hider, recalled, batch, stop)?;
            }
            let timing = &mut batch.timing[seeker];
            timing.cpu_micros = (clock::cpu_time() - before).as_micros() as u64;
            timing.peak_memory_mb = clock::take_peak_memory().div_ceil(1 << 20);
            if let Some(recall) = recall.filter(|_| count > 0) {
                timing.add(&recall.cost(lineup.first_bot_with(seeker), count));
            }
        }
        for (starter, second) in lineup.pairings() {
            batch.verdicts[starter][second] = self.games([starter, second], recall, batch, stop)?;
        }
        for (at, hider) in self.hiders.iter_mut().enumerate() {
            batch.count_usage(lineup.answerable_for(at)[0], &hider.take_remarks());
        }
        let order = |r: &Record| (r.round, r.seat, r.bot, r.hider, r.rival);
        batch.records.sort_unstable_by_key(order);
        Some(())
    }

    pub fn new(field: Arc<Field<G>>, seed: u64) -> Self {
        let (lineup, order) = (&field.lineup, field.game.extras().order);
        let keeps_marks = order != Order::Alternate && lineup.mode == Mode::Tourney;
        let no_marks = || vec![vec![Vec::new(); lineup.hiders.len()]; lineup.seekers.len()];
        Self {
            marks: keeps_marks.then(no_marks),
            seed,
            hiders: field.hiders.iter().map(HiderInstance::new).collect(),
            seekers: field.seekers.iter().map(SeekerInstance::new).collect(),
            doubles: field.seekers.iter().map(|_| None).collect(),
            view: View::new(&field.game),
            slots: Vec::new(),
            starts: Vec::new(),
            targets: vec![Vec::new(); field.lineup.hiders.len()],
            field,
        }
    }

    fn deal(&self, purpose: Purpose, rounds: Range<u64>) -> Vec<Slot> {
        let key = purpose.key(self.seed, &self.field.lineup);
        let mut seeds = Seeds::from_round(key, rounds.start);
        let mut slots = Vec::with_capacity(2 * (rounds.end - rounds.start) as usize);
        for round in rounds {
            let seeds = seeds.next_round();
            for &seat in self.field.lineup.seats() {
                slots.push(Slot {
                    round,
                    seat,
                    seeker_seed: seeds.seeker(seat),
                    target_seed: seeds.target(seat),
                });
            }
        }
        slots
    }

    /// The slots of `batch` for `purpose`, if they are not those of its hunts.
    fn deal_apart(&self, purpose: Purpose, batch: &Batch) -> Option<Vec<Slot>> {
        let deal = || self.deal(purpose, batch.rounds.clone());
        self.field.lineup.is_fair.then(deal)
    }

    fn hide(
        &mut self,
        hider: usize,
        recall: Option<&Recall>,
        batch: &mut Batch,
        stop: &AtomicBool,
    ) -> Option<()> {
        let field = &*self.field;
        let grid = field.game.extras().picture;
        let own_slots = self.deal_apart(Purpose::Boards(hider), batch);
        let targets = &mut self.targets[hider];
        let slots = own_slots.as_ref().unwrap_or(&self.slots);
        // The old boards go one by one, so that each new one can have the memory of the last.
        targets.resize(slots.len(), None);
        let seeds = Vec::from_iter(slots.iter().map(|slot| slot.target_seed));
        HeadStart::for_each(&seeds, &mut self.starts);
        for ((slot, start), target) in slots.iter().zip(&self.starts).zip(targets) {
            batch.go_on(stop)?;
            let at = (slot.round, slot.seat);
            let recalled = recall.and_then(|recall| recall.board(&field.game, at, hider));
            let board = match (field.lineup.mode, recalled) {
                (Mode::GivenBoards, _) => Ok(field.given_boards[slot.round as usize].clone()),
                (_, Some(board)) => Ok(board),
                _ => self.hiders[hider].hide_from(&field.game, start),
            };
            match (&board, grid) {
                (Ok(board), Some(grid)) if slot.round < MAPPED_ROUNDS => {
                    heat(&mut batch.marks[hider], grid, grid.marked_cells(board));
                }
                (Ok(_), _) => {}
                (Err(error), _) => field.blame_hider(hider, slot, error, batch),
            }
            *target = board.ok();
        }
        Some(())
    }

    /// By slot, the hunts that need not be played. It is empty if there can be none.
    fn recalled(
        &self,
        seeker: usize,
        hider: usize,
        recall: Option<&Recall>,
    ) -> Vec<Option<Hunt<G>>> {
        let (game, lineup) = (&self.field.game, &self.field.lineup);
        let Some(recall) = recall.filter(|_| is_worth_reading(&lineup.seekers[seeker])) else {
            return Vec::new();
        };
        let who = [lineup.first_bot_with(seeker), hider];
        let hunt = |(slot, board): (&Slot, &Option<G::Board>)| {
            recall.hunt(game, (slot.round, slot.seat), who, board.as_ref()?)
        };
        let targets = self.slots.iter().zip(&self.targets[hider]);
        targets.map(hunt).collect()
    }

    fn hunt(
        &mut self,
        seeker: usize,
        hider: usize,
        mut ready: Vec<Option<Hunt<G>>>,
        batch: &mut Batch,
        stop: &AtomicBool,
    ) -> Option<()> {
        let (field, instance, view) = (&*self.field, &mut self.seekers[seeker], &mut self.view);
        // Batches are sized by time, so a single round means hunts that are too long to wait for.
        let is_slow = batch.len() == 1;
        let grid = field.game.extras().picture.filter(|_| hider == 0);
        let is_recorded = field.records_each_hunt || field.records(seeker, hider, batch);
        let mut outcomes = Vec::with_capacity(self.slots.len());
        let targets = || self.slots.iter().zip(&self.targets[hider]);
        if field.lineup.seekers[seeker].is_batched {
            ready.resize_with(self.slots.len(), || None);
            let open = targets().zip(&mut ready).filter(|(_, hunt)| hunt.is_none());
            let (boards, hunts): (Vec<_>, Vec<_>) = open
                .filter_map(|((slot, board), hunt)| {
                    Some(((board.as_ref()?, slot.seeker_seed), hunt))
                })
                .unzip();
            let played = instance.hunt_all(&field.game, &boards, || go_on(stop).is_some())?;
            for ((hunt, (board, _)), (view, finish)) in hunts.into_iter().zip(boards).zip(played) {
                *hunt = Some(Hunt::new(board, &view, Some(&finish)));
            }
        }
        let mut marks = self.marks.as_mut().map(|all| &mut all[seeker][hider]);
        if let Some(marks) = &mut marks {
            marks.resize_with(self.slots.len(), Vec::new);
        }
        let mut ready = ready.into_iter();
        // A costly bot takes the seed for the id of its hunt, so no two hunts may share one.
        let names = [
            &field.lineup.bots[field.lineup.first_bot_with(seeker)].label,
            &field.lineup.hiders[hider].name,
        ];
        let is_costly = field.lineup.seekers[seeker].is_costly;
        let salt = if is_costly {
            crc32fast::hash(format!("{names:?}").as_bytes()).into()
        } else {
            0
        };
        for (slot, board) in targets() {
            batch.go_on(stop)?;
            let ready = ready.next().flatten();
            let Some(board) = board else {
                outcomes.push(None);
                continue;
            };
            let (seed, mut remarks) = (slot.seeker_seed ^ salt, None);
            let finish = if let Some(hunt) = ready {
                *view = View::after(&field.game, &hunt.turns).ok()?;
                remarks = Some(hunt.remarks);
                hunt.finish?
            } else if is_slow {
                instance.hunt_while(board, view, seed, &mut || go_on(stop).is_some())?
            } else {
                instance.hunt(board, view, seed)
            };
            let turns = view.turns();
            let outcome = finish.outcome(turns.len());
            if let Some(marks) = &mut marks {
                marks[outcomes.len()] = turns.iter().map(|it| mark_of(&field.game, it)).collect();
            }
            outcomes.push(Some(outcome));
            batch.timing[seeker].hunts += 1;
            batch.timing[seeker].moves += u64::from(outcome.turn);
            if let Some(grid) = grid.filter(|_| slot.round < MAPPED_ROUNDS) {
                let opening = turns.iter().take(MAPPED_SHOTS);
                let cells = opening.flat_map(|turn| grid.shot_cells(turn.shot));
                heat(&mut batch.first_shots[seeker], grid, cells.collect());
            }
            if is_recorded || outcome.ending == Ending::Forfeit {
                let remarks = remarks.unwrap_or_else(|| instance.take_remarks());
                let hunt = Hunt::new(board, view, Some(&finish))
                    .with_remarks(remarks)
                    .text();
                let bots = field.lineup.bots.iter().enumerate();
                for (bot, _) in bots.filter(|(_, bot)| bot.seeker == seeker) {
                    let record = slot.record([bot, hider], None, hunt.clone());
                    field.write_up(record, is_recorded, batch);
                }
            }
        }
        batch.outcomes[seeker][hider] = outcomes;
        Some(())
    }

    /// The game of each round between `bots`, the starter first.
    fn games(
        &mut self,
        bots: [usize; 2],
        recall: Option<&Recall>,
        batch: &mut Batch,
        stop: &AtomicBool,
    ) -> Option<Vec<Verdict>> {
        let lineup = &self.field.lineup;
        let sides = [0, 1].map(|at| (lineup.bots[bots[at]].seeker, lineup.hider_of(bots[1 - at])));
        let hunts = sides.map(|(seeker, hider)| &batch.outcomes[seeker][hider]);
        let rounds = hunts[0].chunks_exact(2).zip(hunts[1].chunks_exact(2));
        // A missing hunt means that the rival made no board, and the starter's is judged first.
        let verdicts = rounds.map(|(starter, second)| match (starter[0], second[1]) {
            (Some(starter), Some(second)) => Verdict::between(starter, second),
            (_, None) => Verdict::failed_board(Seat::Starter),
            (None, _) => Verdict::failed_board(Seat::Second),
        });
        let mut verdicts: Vec<Verdict> = verdicts.collect();
        // In a pass of its own, so that the loop above stays tight for the usual rules.
        if let Some(all) = &self.marks {
            let order = self.field.game.extras().order;
            for (offset, verdict) in verdicts.iter_mut().enumerate() {
                let side = |at: usize| {
                    let ((seeker, hider), slot) = (sides[at], 2 * offset + at);
                    Some((hunts[at][slot]?, &all[seeker][hider][slot][..]))
                };
                if let [Some(starter), Some(second)] = [0, 1].map(side) {
                    *verdict = Verdict::between_turns(order, [starter, second]);
                }
            }
        }
        if lineup.needs_match(bots) {
            let own_slots = self.deal_apart(Purpose::Match(bots), batch);
            for (offset, verdict) in verdicts.iter_mut().enumerate() {
                let slots = own_slots.as_ref().unwrap_or(&self.slots);
                let slots = [slots[2 * offset], slots[2 * offset + 1]];
                *verdict = match self.match_targets(bots, offset, slots, batch) {
                    Ok(targets) => self.play_match(bots, slots, targets, recall, batch, stop)?,
                    Err(hider) => Verdict::failed_board(hider),
                };
                batch.go_on(stop)?;
            }
        }
        Some(verdicts)
    }

    /// The boards of the game between `bots` in the batch's round `offset`, or the seat that made
    /// none. A fair game has boards that nobody has hunted.
    fn match_targets(
        &mut self,
        bots: [usize; 2],
        offset: usize,
        slots: [Slot; 2],
        batch: &mut Batch,
    ) -> Result<[G::Board; 2], Seat> {
        let (game, lineup) = (&self.field.game, &self.field.lineup);
        let mut board_of = |seat: Seat| {
            let (owner, at) = (bots[seat as usize], seat.other() as usize);
            let hider = lineup.hider_of(owner);
            if !lineup.is_fair {
                return self.targets[hider][2 * offset + at].clone().ok_or(seat);
            }
            let board = self.hiders[hider].hide(game, slots[at].target_seed);
            board.map_err(|error| {
                let rival = Some(lineup.bots[bots[at]].label.clone());
                let failure = slots[at].failed_board(&error, rival);
                batch.blame(&lineup.bots[owner].label, &error, failure);
                seat
            })
        };
        let of_starter = board_of(Seat::Starter)?;
        Ok([board_of(Seat::Second)?, of_starter])
    }

    /// Plays a game turn by turn, unless it is stopped.
    fn play_match(
        &mut self,
        bots: [usize; 2],
        slots: [Slot; 2],
        targets: [G::Board; 2],
        recall: Option<&Recall>,
        batch: &mut Batch,
        stop: &AtomicBool,
    ) -> Option<Verdict> {
        let (field, lineup) = (&*self.field, &self.field.lineup);
        let seekers = bots.map(|bot| lineup.bots[bot].seeker);
        let hiders = [lineup.hider_of(bots[1]), lineup.hider_of(bots[0])];
        let recalled = recall.and_then(|r| r.game(&field.game, slots[0].round, bots, &targets));
        let mut play = recalled.unwrap_or_else(|| Match::with_targets(&field.game, targets));
        let mut instances = if seekers[0] == seekers[1] {
            let double = || SeekerInstance::new(&field.seekers[seekers[1]]);
            let double = self.doubles[seekers[1]].get_or_insert_with(double);
            [&mut self.seekers[seekers[0]], double]
        } else {
            self.seekers.get_disjoint_mut(seekers).ok()?
        };
        let seeds = slots.map(|slot| slot.seeker_seed);
        if play.mover().is_some() {
            play.play_out(instances.each_mut().map(|it| &mut **it), seeds, || {
                go_on(stop).is_some()
            });
        }
        let is_recorded = (0..2).any(|at| field.records(seekers[at], hiders[at], batch));
        for (at, seat) in Seat::BOTH.into_iter().enumerate() {
            if is_recorded || play.ending(seat) == Ending::Forfeit {
                let hunt = play.hunt(seat).with_remarks(instances[at].take_remarks());
                let (rival, hunt) = (Some(bots[1 - at]), hunt.text());
                let record = slots[at].record([bots[at], hiders[at]], rival, hunt);
                field.write_up(record, is_recorded, batch);
            }
        }
        play.verdict()
    }
}

impl<G: Game> Field<G> {
    /// Whether these hunts of `batch` are written down because they are slow to play again.
    fn records(&self, seeker: usize, hider: usize, batch: &Batch) -> bool {
        let keeps_slow = self.records_slow_hunts && batch.rounds.start < limits::SLOW_HUNT_ROUNDS;
        self.lineup.is_outside(seeker, hider) || keeps_slow && self.lineup.seekers[seeker].is_slow
    }

    /// Notes the hunt's failure, if it has one, and its moves, if it `is_recorded`.
    pub(super) fn write_up(&self, record: Record, is_recorded: bool, batch: &mut Batch) {
        let label = |bot: usize| self.lineup.bots[bot].label.clone();
        if let Some(error) = &record.hunt.failure {
            let failure = Failure {
                round: record.round,
                seat: record.seat,
                turn: record.hunt.shots + 1,
                hider: Some(self.lineup.hiders[record.hider].name.clone()),
                rival: record.rival.map(label),
                number: record.number,
                reason: error.to_string(),
            };
            batch.blame(&label(record.bot), error, failure);
        }
        batch.count_usage(&self.lineup.bots[record.bot].label, &record.hunt.remarks);
        batch.records.extend(is_recorded.then_some(record));
    }

    /// Notes a failed board against each bot that hides this way, or else the hider itself.
    fn blame_hider(&self, hider: usize, slot: &Slot, error: &Error, batch: &mut Batch) {
        for name in self.lineup.answerable_for(hider) {
            batch.blame(name, error, slot.failed_board(error, None));
        }
    }
}

#[inline]
fn go_on(stop: &AtomicBool) -> Option<()> {
    (!stop.load(Ordering::Relaxed)).then_some(())
}

/// Adds one sample to `map`, in which each of `cells` counts once.
fn heat<G: Game>(map: &mut HeatMap, grid: &dyn Picture<G>, mut cells: Vec<Cell>) {
    let size = grid.size();
    cells.sort_unstable();
    cells.dedup();
    map.samples += 1;
    map.cells.resize(size.area(), 0);
    for index in cells.into_iter().filter_map(|cell| size.index_of(cell)) {
        map.cells[index] += 1;
    }
}
