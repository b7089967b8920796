//! Counts divisions without listing them, by moving a [frontier] over the board.
//!
//! A backward pass finds the fewest cells that each region of a frontier still needs. The forward
//! pass carries, for each frontier, the ways to reach it with each feasible set of sizes.

use std::ops::ControlFlow;

use super::frontier::{self, Column, FINISHED, Step};
use crate::lap::search::exhaustive::BoardSearch;
use crate::lap::{Board, Lap};
use crate::limits::{self, LAP_REGIONS};
use crate::{Counting, Game, Result, bail};

/// Exact figures about all divisions of a board. Labels play no part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// The number of divisions.
    pub divisions: u128,
    /// Their mean number of [cut edges](Board::cut_edges): a sharp test of a uniform draw.
    pub mean_cut_edges: f64,
}

impl Lap {
    /// Counts the divisions exactly. The default game takes a few seconds.
    ///
    /// # Errors
    /// At once, if the board is too large to count.
    pub fn census(&self) -> Result<Census> {
        let (size, regions) = (self.size(), self.regions());
        let width = size.width().min(size.height());
        let widest = limits::LAP_COUNTED_SIDE[regions - 2];
        if width > widest {
            bail!(
                "{size} in {regions} regions is too large to count; \
                 with {regions} regions the shorter side can be at most {widest}"
            );
        }
        let total = count_by_frontiers(self, &frontier::columns(width, regions));
        Ok(Census {
            divisions: total.ways.into(),
            mean_cut_edges: total.cut_edges as f64 / total.ways as f64,
        })
    }
}

impl Counting<Self> for Lap {
    fn count(&self) -> Result<u128> {
        Ok(self.census()?.divisions)
    }

    fn for_each_board(&self, visit: &mut dyn FnMut(&Board)) -> Result<()> {
        let labellings = (1..=self.regions() as u128).product::<u128>();
        // Boards with more windows are far past the limit, and counting them would take a while.
        let is_small = self.shots().len() <= 36;
        if !is_small || self.count()? * labellings > limits::LAP_LISTED_BOARDS {
            bail!(
                "{} in {} regions has over {} labelled boards, too many to visit; \
                 choose a smaller size",
                self.size(),
                self.regions(),
                limits::LAP_LISTED_BOARDS
            );
        }
        let labels = Vec::from_iter(0..self.regions());
        BoardSearch::new(self, &[]).run(u64::MAX, None, &mut |mut board| {
            board.relabellings(&labels, visit);
            ControlFlow::Continue(())
        });
        Ok(())
    }
}

/// The number of labelled boards, to within a small factor: a fit to the exact counts.
pub(crate) fn rough_count(game: &Lap) -> f64 {
    let growth = [1.59, 1.64, 1.67, 1.68, 1.68][game.regions() - 2];
    let labellings = (1..=game.regions()).product::<usize>() as f64;
    (0..game.shots().len()).fold(labellings, |count, _| count * growth)
}

/// A number for each region of a frontier.
type Sizes = [u8; LAP_REGIONS];
/// The need of a frontier from which no division can be finished.
const DOOMED: Sizes = [u8::MAX; LAP_REGIONS];

/// The partial boards with one frontier and one set of sizes. Sums may wrap: the final ones fit.
#[derive(Clone, Copy, Default)]
struct PartialBoards {
    sizes: Sizes,
    ways: u64,
    cut_edges: u64,
}

impl PartialBoards {
    fn add(&mut self, other: &Self, new_cuts: u8) {
        let new = other.ways.wrapping_mul(new_cuts.into());
        let cuts = other.cut_edges.wrapping_add(new);
        self.cut_edges = self.cut_edges.wrapping_add(cuts);
        self.ways = self.ways.wrapping_add(other.ways);
    }
}

/// The partial boards of all frontiers after some number of cells.
struct Layer {
    partials: Vec<PartialBoards>,
    /// By frontier, where its partial boards begin and end.
    spans: Vec<(u32, u32)>,
}

fn count_by_frontiers(game: &Lap, columns: &[Column]) -> PartialBoards {
    let mut layer = Layer {
        partials: vec![PartialBoards::default()],
        spans: vec![(0, 0); columns[0].is_whole.len()],
    };
    (layer.partials[0].ways, layer.spans[0]) = (1, (0, 1));
    let needs = needs(game, columns).into_iter().rev();
    for (column, needs) in columns.iter().cycle().zip(needs) {
        layer = fill_cell(game, &layer, &column.steps, &needs);
    }
    let mut total = PartialBoards::default();
    for partial in &layer.partials {
        total.add(partial, 0);
    }
    total
}

/// After each cell, the last first: by frontier, the fewest cells that each region must still get.
fn needs(game: &Lap, columns: &[Column]) -> Vec<Vec<Sizes>> {
    let at_the_end = |&is_whole: &bool| if is_whole { Sizes::default() } else { DOOMED };
    let mut needs: Vec<Vec<Sizes>> = vec![columns[0].is_whole.iter().map(at_the_end).collect()];
    for filled in (1..game.size().area()).rev() {
        let (column, later) = (&columns[filled % columns.len()], &needs[needs.len() - 1]);
        let mut now = vec![DOOMED; column.is_whole.len()];
        let is_viable = |step: &&Step| later[step.to as usize] != DOOMED;
        for step in column.steps.iter().filter(is_viable) {
            let need = need_before(step, &later[step.to as usize]);
            for (least, need) in now[step.from as usize].iter_mut().zip(need) {
                *least = need.min(*least);
            }
        }
        needs.push(now);
    }
    needs
}

fn need_before(step: &Step, after: &Sizes) -> Sizes {
    let later = |new: u8| after.get(usize::from(new)).copied().unwrap_or(0);
    let mut need = step.renumbered.map(later);
    need[usize::from(step.grown)] += 1;
    need
}

fn fill_cell(game: &Lap, before: &Layer, steps: &[Step], needs: &[Sizes]) -> Layer {
    let full = game.region_cells() as u8;
    // The last region's size follows from the others', so it needs no digit of its own.
    let (radix, digits) = (usize::from(full) + 1, game.regions() - 1);
    let append = |number: usize, &digit: &u8| number * radix + usize::from(digit);
    let number = |sizes: &Sizes| sizes[..digits].iter().fold(0, append);
    // By set of sizes, the end of the list when its latest entry was added.
    let mut ends = vec![0u32; radix.pow(digits as u32)];
    let mut after = Layer {
        partials: Vec::new(),
        spans: vec![(0, 0); needs.len()],
    };
    for steps in steps.chunk_by(|one, next| one.to == next.to) {
        let (to, first) = (steps[0].to as usize, after.partials.len() as u32);
        if needs[to] == DOOMED {
            continue;
        }
        for step in steps {
            let (start, end) = before.spans[step.from as usize];
            let need = need_before(step, &needs[to]);
            let finished = step.renumbered.iter().position(|&new| new == FINISHED);
            for partial in &before.partials[start as usize..end as usize] {
                let mut sizes = partial.sizes;
                let is_overfull = sizes.iter().zip(need).any(|(has, need)| has + need > full);
                if is_overfull || finished.is_some_and(|region| sizes[region] != full) {
                    continue;
                }
                sizes[usize::from(step.grown)] += 1;
                let mut moved = Sizes::default();
                for (size, new) in sizes.into_iter().zip(step.renumbered) {
                    if let Some(moved) = moved.get_mut(usize::from(new)) {
                        *moved = size;
                    }
                }
                let end = &mut ends[number(&moved)];
                if *end <= first {
                    after.partials.push(PartialBoards {
                        sizes: moved,
                        ..PartialBoards::default()
                    });
                    *end = after.partials.len() as u32;
                }
                after.partials[*end as usize - 1].add(partial, step.cut_edges);
            }
        }
        after.spans[to] = (first, after.partials.len() as u32);
    }
    after
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_labelled_board_is_visited_once() {
        for (spec, boards) in [
            ("lap:size=4x4,regions=2", 70 * 2),
            ("lap:size=4x4", 117 * 24),
        ] {
            let (game, mut seen) = (Lap::from_spec(spec).unwrap(), HashSet::new());
            let mut visit = |board: &Board| {
                assert_eq!(game.check_board(board), Ok(()));
                assert!(seen.insert(board.clone()), "{board} came twice");
            };
            game.for_each_board(&mut visit).unwrap();
            assert_eq!(seen.len(), boards);
        }
    }

    #[test]
    fn too_many_boards_are_refused_before_any_visit() {
        for spec in ["lap", "lap:size=6x6", "lap:size=10x10,regions=5"] {
            let game = Lap::from_spec(spec).unwrap();
            let refusal = game.for_each_board(&mut |_| panic!("visited")).unwrap_err();
            assert!(refusal.to_string().contains("too many"), "{refusal}");
        }
    }
}
