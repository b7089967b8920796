//! The exhaustive search for boards that fit a hunt's answers.
//!
//! It settles one cell at a time and deduces all it can in between. The next cell is the one that
//! has led to most dead ends, which keeps the tree near a few nodes for each board found.

use std::ops::ControlFlow;

use super::deduce::{Bounds, Deducer};
use super::lanes::{Lanes, in_lanes};
use crate::Turn;
use crate::bits::Bits;
use crate::lap::{Board, Lap};

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Every board that fits was visited.
    Exhausted,
    /// The visitor had seen enough.
    Satisfied,
    OutOfWork,
}

/// A search of one position. It can be run again, and then profits from the dead ends it has met.
pub(crate) struct BoardSearch<'a> {
    game: &'a Lap,
    turns: &'a [Turn<Lap>],
    /// By cell, how soon it should be settled.
    urgency: [u32; 128],
}

type Visit<'a> = &'a mut dyn FnMut(Board) -> ControlFlow<()>;

impl<'a> BoardSearch<'a> {
    pub fn new(game: &'a Lap, turns: &'a [Turn<Lap>]) -> Self {
        let mut urgency = [1; 128];
        for turn in turns {
            // The fewer regions a window shows, the fewer ways there are to arrange them.
            let shown = turn.answer.counts().iter().filter(|&&count| count > 0);
            let weight = 8 - shown.count() as u32;
            let cells = turn.shot.cells().into_iter();
            for index in cells.filter_map(|cell| game.size().index_of(cell)) {
                urgency[index] += weight;
            }
        }
        Self {
            game,
            turns,
            urgency,
        }
    }

    /// Visits the boards that fit, within `nodes` nodes, starting with those that resemble `guide`.
    /// Of boards that differ only in the labels of [unseen](unseen_regions) regions it visits one.
    pub fn run(&mut self, nodes: u64, guide: Option<&Board>, visit: Visit) -> Stop {
        in_lanes!(self.game, explore(self, nodes, guide, visit))
    }
}

/// The regions that no answer has shown. Their labels are interchangeable.
pub(crate) fn unseen_regions(game: &Lap, turns: &[Turn<Lap>]) -> Vec<usize> {
    let shows = |turn: &Turn<Lap>, region| turn.answer.counts().get(region) > Some(&0);
    let is_unseen = |&region: &usize| !turns.iter().any(|turn| shows(turn, region));
    (0..game.regions()).filter(is_unseen).collect()
}

#[inline(always)]
fn explore<B: Bits, const R: usize>(
    search: &mut BoardSearch,
    nodes: u64,
    guide: Option<&Board>,
    visit: Visit,
) -> Stop {
    let Some(deducer) = Deducer::<B, R>::new(search.game, search.turns) else {
        return Stop::Exhausted;
    };
    let sightings = deducer.clues.sightings();
    let guide = guide.map_or(Lanes::NONE, Lanes::of);
    let root = Bounds {
        must: Lanes::NONE,
        can: deducer.clues.each.all,
    };
    // Each entry has the place of the cell whose choice led to it.
    let mut stack = vec![(root, 127)];
    for _ in 0..nodes {
        let Some((bounds, last)) = stack.pop() else {
            break;
        };
        let Some(Bounds { must, can }) = deducer.narrow(bounds) else {
            search.urgency[last] = search.urgency[last].saturating_add(1);
            continue;
        };
        let Some(place) = most_urgent(&search.urgency, can) else {
            if visit(search.game.board_of(&must.0)).is_break() {
                return Stop::Satisfied;
            }
            continue;
        };
        let cell = B::at(place);
        let guided = can & guide;
        let is_guided = guided.union().meets(cell);
        let region = if is_guided { guided } else { can }.holder(cell);
        let is_blank = |r: usize| (sightings[r] | must[r]).is_empty();
        let is_alike = |r: usize| r == region || is_blank(r) && is_blank(region);
        let denied = can & !Lanes::from_fn(|r| cell.only_if(is_alike(r)));
        let given = must | Lanes::only(region, cell);
        stack.push((Bounds { must, can: denied }, place));
        stack.push((Bounds { must: given, can }, place));
    }
    stack.last().map_or(Stop::Exhausted, |_| Stop::OutOfWork)
}

/// The place of the unsettled cell with the most urgency for each region that it can have.
#[inline(always)]
fn most_urgent<B: Bits, const R: usize>(urgency: &[u32; 128], can: Lanes<B, R>) -> Option<usize> {
    let [_, two, three, four] = can.overlaps();
    let mut best = 0;
    for (mut cells, weight) in [(two ^ three, 6), (three ^ four, 4), (four, 3)] {
        while !cells.is_empty() {
            let place = cells.first_index() % 128;
            cells = cells.without_first();
            best = best.max((u64::from(urgency[place]) * weight) << 8 | (127 - place) as u64);
        }
    }
    (best > 0).then(|| 127 - (best & 127) as usize)
}
