//! Walks a seeker's decision tree over every legal board.
//!
//! All boards that have given the same answers get the same move, so the seeker is asked once for
//! all of them, and its shot sorts them into a pile for each answer.

use std::sync::{Mutex, OnceLock};

use cpu_time::ThreadTime;
use fogbench_games::{
    AnySeeker, Codebook, Ending, Error, ErrorKind, Finish, Game, Move, PreparedSeeker, Profile,
    Result, SeekerInstance, Stream, View, cost, guard, lock, referee, unsolved_cost,
};

use super::batch::Timing;
use super::field::Field;
use super::seeker_pool::OnProgress;
use super::tally::HuntTally;
use crate::cancel::CancelHandle;
use crate::limits::WORST_BOARDS;

/// A pile with more than this share of the boards is a task of its own.
const TASKS: usize = 512;
/// About this many boards are hunted again in the usual way, to catch a seeker that strays.
const SPOT_CHECKS: u64 = 16;

/// Refuses a seeker that is known to have no single decision tree.
pub(crate) fn check_profile(profile: &Profile) -> Result<()> {
    if profile.blunders {
        Err(no_tree("it blunders at random"))
    } else if profile.is_outside && !profile.is_added {
        Err(no_tree(
            "it is an outside bot, whose use of chance cannot be seen",
        ))
    } else {
        Ok(())
    }
}

fn no_tree(why: &str) -> Error {
    Error::unsupported(format!(
        "{why}, so --exact has no single decision tree to walk; sample it with --rounds"
    ))
}

type WalkSeeker<'a> = dyn FnMut(usize, OnProgress<'_>) -> Result<Walked> + Send + 'a;

/// Every legal board of a game, ready for the seekers of a field.
pub(crate) struct Walker<'a> {
    pub boards: u64,
    /// Walks the seeker with this place in the lineup, on the current thread pool.
    pub walk: Box<WalkSeeker<'a>>,
}

pub(super) fn walker<G: Game>(field: &Field<G>) -> Result<Walker<'_>> {
    let mut all = AllBoards::new(&field.game)?;
    Ok(Walker {
        boards: all.codes.len() as u64,
        walk: Box::new(move |seeker, progress| {
            let (walked, ended) = all.walk(&field.seekers[seeker], progress, &field.abandoned);
            ended.map(|()| walked)
        }),
    })
}

/// What the hunts of all boards came to.
#[derive(Default)]
pub(crate) struct Walked {
    pub hunts: HuntTally,
    pub timing: Timing,
    /// The cost, the lot and the code of the worst boards, worst first. Lots spread out the ties.
    pub worst: Vec<(u32, u64, u64)>,
}

impl Walked {
    #[inline]
    fn keep_if_bad(&mut self, board: (u32, u64, u64)) {
        let least = self.worst.get(WORST_BOARDS - 1);
        if least.is_none_or(|least| board > *least) {
            let at = self.worst.partition_point(|worse| *worse > board);
            self.worst.insert(at, board);
            self.worst.truncate(WORST_BOARDS);
        }
    }
}

/// Every legal board of a game.
pub(crate) struct AllBoards<'a, G: Game> {
    game: &'a G,
    pub codebook: Box<dyn Codebook<G>>,
    pub codes: Vec<u64>,
}

impl<'a, G: Game> AllBoards<'a, G> {
    pub fn new(game: &'a G) -> Result<Self> {
        let counting = game.extras().counting;
        let counting =
            counting.ok_or_else(|| Error::unsupported("this game cannot list its boards"))?;
        let (codebook, codes) = counting.codebook(game)?;
        Ok(Self {
            game,
            codebook,
            codes,
        })
    }

    /// Walks `seeker`, on the current thread pool. An error comes with the hunts that had ended.
    /// Once `cancel` is used, `progress` must give one.
    pub fn walk(
        &mut self,
        seeker: &PreparedSeeker<G>,
        progress: OnProgress<'_>,
        cancel: &CancelHandle,
    ) -> (Walked, Result<()>) {
        let walk = Walk {
            game: self.game,
            codebook: &*self.codebook,
            seeker,
            progress,
            cancel,
            boards: self.codes.len(),
            sums: Mutex::default(),
            failure: OnceLock::new(),
        };
        rayon_core::scope(|scope| walk.task(scope, View::new(self.game), &mut self.codes));
        let sums = std::mem::take(&mut *lock(&walk.sums));
        (sums, walk.failure.into_inner().map_or(Ok(()), Err))
    }
}

/// One walk of one seeker's tree, shared by its tasks.
struct Walk<'a, G: Game> {
    game: &'a G,
    codebook: &'a dyn Codebook<G>,
    seeker: &'a PreparedSeeker<G>,
    progress: OnProgress<'a>,
    cancel: &'a CancelHandle,
    boards: usize,
    sums: Mutex<Walked>,
    /// The first, which ends every task.
    failure: OnceLock<Error>,
}

impl<G: Game> Walk<'_, G> {
    /// Hunts all the boards in `codes`, which it shuffles.
    fn task<'s>(&'s self, scope: &rayon_core::Scope<'s>, view: View<G>, codes: &'s mut [u64]) {
        let start = ThreadTime::now();
        let mut task = Task {
            walk: self,
            scope,
            seeker: self.seeker.prototype.copy(),
            view,
            stream: Stream::new(0),
            has_turned_back: true,
            sums: Walked::default(),
            moves: 0,
            at_hand: 0,
        };
        let walked = guard(|| task.descend(codes)).unwrap_or_else(|panic| Err(task.broke(panic)));
        let is_failure = |error: &Error| error.kind() == ErrorKind::BotBroke;
        if walked.as_ref().is_err_and(is_failure) && !self.cancel.is_cancelled() {
            task.sums.keep_if_bad((
                unsolved_cost(self.game.shots().len()),
                u64::MAX,
                task.at_hand,
            ));
        }
        let timing = Timing {
            peak_memory_mb: 0,
            hunts: task.sums.hunts.total(),
            moves: task.moves,
            cpu_micros: start.elapsed().as_micros() as u64,
        };
        if let Err(error) = walked.and((self.progress)(timing.hunts)) {
            self.failure.get_or_init(|| error);
        }
        let sums = &mut *lock(&self.sums);
        sums.hunts.add(&task.sums.hunts);
        sums.timing.add(&timing);
        for board in task.sums.worst {
            sums.keep_if_bad(board);
        }
    }
}

/// The walk of one subtree.
struct Task<'a, 's, G: Game> {
    walk: &'s Walk<'s, G>,
    scope: &'a rayon_core::Scope<'s>,
    seeker: Box<dyn AnySeeker<G>>,
    view: View<G>,
    stream: Stream,
    /// Whether the view has lost turns, which to the seeker is a new hunt.
    has_turned_back: bool,
    sums: Walked,
    moves: u64,
    /// The code of a board that fits the view.
    at_hand: u64,
}

impl<'s, G: Game> Task<'_, 's, G> {
    /// Hunts the boards in `codes`, which are those that fit the view.
    fn descend(&mut self, mut codes: &'s mut [u64]) -> Result<()> {
        if self.walk.failure.get().is_some() || self.walk.cancel.is_cancelled() {
            return Ok(());
        }
        self.at_hand = codes.first().copied().unwrap_or_default();
        let shot = match self.choose()? {
            Move::Shot(shot) => shot,
            claim => return self.judge_claim(&claim, codes),
        };
        let notes = self.view.notes().clone();
        while !codes.is_empty() {
            let (answer, count) = self.walk.codebook.gather(codes, shot, &notes);
            let (pile, rest) = codes.split_at_mut(count);
            codes = rest;
            self.view.record(shot, answer)?;
            if self.walk.game.is_solved(&self.view) {
                pile.iter()
                    .try_for_each(|&code| self.finish(code, Ending::Solved))?;
            } else if self.is_task(count, count + codes.len()) {
                let (walk, view) = (self.walk, self.view.clone());
                self.scope.spawn(move |scope| walk.task(scope, view, pile));
            } else {
                self.descend(pile)?;
            }
            self.view.take_back(&notes);
            self.has_turned_back = true;
        }
        Ok(())
    }

    fn is_task(&self, boards: usize, among: usize) -> bool {
        boards < among && boards > self.walk.boards / TASKS && boards >= TASKS
    }

    fn choose(&mut self) -> Result<Move<G>> {
        if std::mem::take(&mut self.has_turned_back) {
            self.seeker.on_begin();
        }
        self.moves += 1;
        let choice = self.seeker.next_move(&self.view, &mut self.stream);
        if self.stream.was_used() {
            return Err(no_tree("it draws random numbers"));
        }
        let legal = choice.and_then(|choice| self.view.check(&choice).map(|()| choice));
        legal.map_err(|error| self.broke(error))
    }

    fn judge_claim(&mut self, claim: &Move<G>, codes: &[u64]) -> Result<()> {
        for &code in codes {
            let board = self.walk.codebook.board(code);
            let finish = referee::judge(&board, &mut self.view, Ok(claim.clone()));
            self.finish(code, Finish::ending_of(finish.as_ref()))?;
        }
        Ok(())
    }

    #[inline]
    fn finish(&mut self, code: u64, ending: Ending) -> Result<()> {
        self.sums
            .hunts
            .count_ending(ending, self.view.turns().len());
        let lot = code.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        self.sums.keep_if_bad((cost(&self.view, ending), lot, code));
        if lot * (self.walk.boards as u64) < SPOT_CHECKS << 32 {
            self.spot_check(code, ending)?;
        }
        Ok(())
    }

    #[cold]
    fn spot_check(&self, code: u64, ending: Ending) -> Result<()> {
        let (board, mut view) = (self.walk.codebook.board(code), View::new(self.walk.game));
        let mut seeker = SeekerInstance::new(self.walk.seeker);
        let finish = seeker.hunt(&board, &mut view, code.wrapping_add(1));
        if finish.ending() != ending || view.turns() != self.view.turns() {
            return Err(no_tree("its moves depend on more than the answers so far"));
        }
        Ok(())
    }

    #[cold]
    fn broke(&self, error: Error) -> Error {
        let turns: Vec<String> = self.view.turns().iter().map(ToString::to_string).collect();
        let place = match turns.is_empty() {
            true => "it failed at its first move".to_owned(),
            false => format!("it failed after {}", turns.join("; ")),
        };
        error.broke(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::lineup::Mode;
    use fogbench_games::battleship::Battleship;
    use fogbench_games::{Cell, Seeker};

    /// Shoots by a rule of the view and of the moves that it has made in this hunt.
    #[derive(Clone)]
    struct Scripted(fn(&View<Battleship>, usize) -> Option<Cell>, usize);

    impl Seeker<Battleship> for Scripted {
        fn begin(&mut self) {
            self.1 = 0;
        }

        fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
            self.1 += 1;
            Ok(Move::Shot(self.0(view, self.1).expect("no idea")))
        }
    }

    fn walk(script: fn(&View<Battleship>, usize) -> Option<Cell>) -> Result<Vec<u64>> {
        let game = Battleship::from_spec("classic:size=5x1,fleet=1+1")?;
        let seeker = PreparedSeeker {
            profile: Profile::default(),
            prototype: std::sync::Arc::new(Scripted(script, 0)),
        };
        let mut field = Field::new(&game, "", Mode::Exact);
        field.add_bot("", seeker, None);
        (walker(&field)?.walk)(0, &|_| Ok(())).map(|walked| walked.hunts.solved)
    }

    #[test]
    fn a_scan_ends_at_the_later_of_two_ships() {
        assert_eq!(
            walk(|view, _| view.open_shots().next()),
            Ok(vec![0, 0, 1, 2, 3, 4])
        );
    }

    #[test]
    fn a_seeker_with_a_mind_of_its_own_is_refused() {
        let wayward = walk(|view, moves| match moves % 2 {
            0 => view.open_shots().next(),
            _ => view.open_shots().last(),
        });
        assert!(
            wayward
                .unwrap_err()
                .to_string()
                .contains("more than the answers")
        );
    }

    #[test]
    fn a_broken_seeker_is_reported_with_its_position() {
        let repeat = walk(|_, _| Some(Cell::new(0, 0))).unwrap_err();
        let panic = walk(|_, _| None).unwrap_err();
        assert!(
            repeat
                .to_string()
                .contains("after A-1 miss: A-1 was already shot"),
            "{repeat}"
        );
        assert!(
            panic.to_string().contains("first move: panicked"),
            "{panic}"
        );
        assert_eq!([repeat.kind(), panic.kind()], [ErrorKind::BotBroke; 2]);
    }
}
