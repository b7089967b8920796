//! What follows from a hunt's answers by simple deduction.

use std::fmt;
use std::sync::Arc;

use super::wrecks::Explanations;
use crate::battleship::rules::cells::bit_of;
use crate::battleship::rules::ruleset::Rules;
use crate::battleship::{Answer, Battleship, Cells, Shape, Touch};
use crate::cpu::tuned;
use crate::{Turn, View};

/// What the answers of one hunt show: which hits are surely sunk, which cells are surely water and
/// which ships may be afloat. It is quick rather than complete, and never rules out the truth.
///
/// A seeker keeps one, and calls [`reset`](Self::reset) as a hunt begins and
/// [`update`](Self::update) at each turn, always with a view of the rules that it was made for.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::battleship::{Answer, Battleship, Chart};
/// use fogbench::{Game, View};
///
/// let game = Battleship::from_spec("classic")?;
/// let (mut chart, mut view) = (Chart::new(&game), View::new(&game));
/// view.record("A-1".parse()?, Answer::Hit)?;
/// view.record("B-1".parse()?, Answer::Hit)?;
/// chart.update(&view);
/// assert_eq!(chart.leads().first(), Some("C-1".parse()?));
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone)]
pub struct Chart {
    pub(super) rules: Arc<Rules>,
    pub(super) explanations: Explanations,
    pub(super) hits: Cells,
    open: Cells,
    wounded: Cells,
    /// The hits on each ship, once one has been named.
    pub(super) named: Vec<Cells>,
    turns_seen: usize,
}

impl Chart {
    /// The chart before the first shot.
    pub fn new(game: &Battleship) -> Self {
        Self {
            rules: Arc::clone(&game.rules),
            explanations: Explanations::new(&game.rules),
            hits: Cells::EMPTY,
            open: game.cells(),
            wounded: Cells::EMPTY,
            named: Vec::new(),
            turns_seen: 0,
        }
    }

    /// Goes back to before the first shot.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.explanations.reset();
        self.hits = Cells::EMPTY;
        self.open = self.rules.cells;
        self.wounded = Cells::EMPTY;
        self.named.clear();
        self.turns_seen = 0;
    }

    /// Takes in the turns that `view` has gained since the last update.
    #[inline(always)]
    pub fn update(&mut self, view: &View<Battleship>) {
        match view.turns() {
            [before @ .., last] if before.len() == self.turns_seen => self.add(last),
            _ => self.catch_up(view),
        }
        self.turns_seen = view.turns().len();
    }

    /// Out of line, since a loop slows the usual update by one turn.
    #[inline(never)]
    fn catch_up(&mut self, view: &View<Battleship>) {
        let notes = view.notes();
        let new = view.turns().get(self.turns_seen..).unwrap_or(&[]);
        self.open -= notes.misses();
        match new {
            // The usual case, for a seeker that leaves the chart alone while its shots miss.
            [.., last] if (notes.hits() - self.hits).is_within(Cells::at(bit_of(last.shot))) => {
                self.add(last)
            }
            _ => new.iter().for_each(|turn| self.add(turn)),
        }
    }

    #[inline(always)]
    fn add(&mut self, turn: &Turn<Battleship>) {
        let bit = bit_of(turn.shot);
        self.open -= Cells::at(bit);
        if matches!(turn.answer, Answer::Miss) {
            return;
        }
        self.hits |= Cells::at(bit);
        match turn.answer {
            Answer::Sunk(length) => self.sink(bit, length),
            Answer::Told(_) => self.add_told(bit, turn.answer),
            _ => {}
        }
        self.wounded = self.hits - self.wrecks();
        if self.rules.touch != Touch::Any && self.rules.shape == Shape::Straight {
            self.open -= self.flanks();
        }
    }

    /// Such an answer leaves no doubt about the cells of a sunk ship.
    #[cold]
    fn add_told(&mut self, bit: usize, answer: Answer) {
        let (fleet, mut wreck) = (&self.rules.fleet, answer.wreck());
        if let Some(ship) = answer.ship().filter(|&ship| ship < fleet.len()) {
            self.named.resize(fleet.len(), Cells::EMPTY);
            self.named[ship] |= Cells::at(bit);
            wreck = Some(self.named[ship]).filter(|hits| hits.len() == fleet[ship]);
        }
        if let Some(wreck) = wreck {
            self.explanations
                .sink(&self.rules, bit, Some(wreck.len() as u8), wreck);
            self.open -= self.rules.berth(self.wrecks());
        }
    }

    fn sink(&mut self, bit: usize, length: Option<u8>) {
        tuned!(move || {
            self.explanations.sink(&self.rules, bit, length, self.hits);
            self.open -= self.rules.berth(self.wrecks());
        });
    }

    /// The cells near wounded ships that must be water, if ships are straight and lie apart.
    #[inline(always)]
    fn flanks(&self) -> Cells {
        let beside = |cells: Cells| cells.left() | cells.right();
        let over = |cells: Cells| cells.up() | cells.down();
        let hits = self.wounded;
        match self.rules.touch {
            Touch::None => over(beside(hits)),
            _ => over(hits & beside(hits)) | beside(hits & over(hits)),
        }
    }

    /// The cells that have not been shot, less those that the touch rule shows to be water.
    #[inline(always)]
    pub fn open(&self) -> Cells {
        self.open
    }

    /// The hits that surely belong to sunk ships.
    #[inline(always)]
    pub fn wrecks(&self) -> Cells {
        self.explanations.common.wrecks
    }

    /// The hits that may belong to ships afloat.
    #[inline(always)]
    pub fn wounded(&self) -> Cells {
        self.wounded
    }

    /// The size of each ship that may be afloat, smallest first.
    #[inline(always)]
    pub fn afloat(&self) -> impl Iterator<Item = usize> + '_ {
        let common = &self.explanations.common;
        let ships = |length: usize| std::iter::repeat_n(length, common.afloat[length].into());
        common.sizes().flat_map(ships)
    }

    /// The open cells that have room for the smallest ship afloat, and so the only ones that are
    /// worth a shot.
    #[inline(always)]
    pub fn roomy(&self) -> Cells {
        let smallest = self.explanations.common.sizes().next().unwrap_or(1);
        let free = self.open | self.wounded;
        if smallest == 2 {
            return free.sides() & self.open;
        } else if self.rules.is_straight(smallest) {
            return free.in_runs(smallest) & self.open;
        }
        let ships = self.rules.placements[smallest].iter();
        let fitting = ships.filter(|ship| ship.is_within(free));
        fitting.fold(Cells::EMPTY, |all, &ship| all | ship) & self.open
    }

    /// The open cells that would carry on a line of wounded hits or, if there are none, those that
    /// share an edge with a wounded hit.
    #[inline(always)]
    pub fn leads(&self) -> Cells {
        let hits = self.wounded;
        if hits.is_empty() {
            return Cells::EMPTY;
        }
        let (left, right, up, down) = (hits.left(), hits.right(), hits.up(), hits.down());
        let across = (left & hits).left() | (right & hits).right();
        let along = (up & hits).up() | (down & hits).down();
        let line_ends = (across | along) & self.open;
        match line_ends.is_empty() {
            true => (left | right | up | down) & self.open,
            false => line_ends,
        }
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chart")
            .field("wrecks", &self.wrecks())
            .field("wounded", &self.wounded)
            .field("open", &self.open)
            .finish()
    }
}
