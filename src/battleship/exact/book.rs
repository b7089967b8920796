//! An opening book: the moves of a seeker without chance, remembered and shared between workers.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::battleship::{Answer, Battleship};
use crate::game::{Cell, Turn};

/// A position is worth a page if at least one hunt in this many reaches it.
const RAREST: u64 = 1 << 17;
/// The most pages in a book, which keeps it under 70 MB.
const MOST_PAGES: usize = 800_000;

/// The top of a decision tree. It only ever holds what the seeker would work out again.
#[derive(Default)]
pub(super) struct Book {
    first: Slot,
    /// The layouts of the empty board.
    layouts: OnceLock<u64>,
    pages: AtomicUsize,
}

type Slot = OnceLock<Box<Page>>;

struct Page {
    shot: Cell,
    /// The answer that leads here.
    after: Answer,
    /// The position after a miss, and the first of those after other answers.
    next: [Slot; 2],
    /// A position after another answer to the same shot.
    other: Slot,
}

impl Book {
    /// The shot after `turns`: the one in the book, or else what `work_out` gives. That returns
    /// with it the position's layouts, or `None` if the shot owes anything to chance.
    #[inline]
    pub fn shot(
        &self,
        turns: &[Turn<Battleship>],
        work_out: impl FnOnce() -> Option<(Cell, Option<u64>)>,
    ) -> Option<Cell> {
        let slot = self.slot(turns);
        if let Some(page) = slot.and_then(Slot::get) {
            // Another worker may just have filled the slot with another answer's page.
            if turns.last().is_none_or(|turn| turn.answer == page.after) {
                return Some(page.shot);
            }
        }
        let (shot, layouts) = work_out()?;
        if let (Some(slot), Some(layouts)) = (slot, layouts)
            && layouts >= self.layouts.get_or_init(|| layouts) / RAREST
            && self.pages.fetch_add(1, Ordering::Relaxed) < MOST_PAGES
        {
            slot.get_or_init(|| {
                Box::new(Page {
                    shot,
                    after: turns.last().map_or(Answer::Miss, |turn| turn.answer),
                    next: Default::default(),
                    other: Slot::new(),
                })
            });
        }
        Some(shot)
    }

    /// Where the position after `turns` belongs, if the book has the one before.
    #[inline]
    fn slot(&self, turns: &[Turn<Battleship>]) -> Option<&Slot> {
        let mut slot = &self.first;
        let mut answer = Answer::Miss;
        for turn in turns {
            let is_ours = |page: &&Page| page.shot == turn.shot && page.after == answer;
            let page = slot.get().map(Box::as_ref).filter(is_ours)?;
            answer = turn.answer;
            slot = &page.next[usize::from(answer != Answer::Miss)];
            while let Some(page) = slot.get().filter(|page| page.after != answer) {
                slot = &page.other;
            }
        }
        Some(slot)
    }
}
