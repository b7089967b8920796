//! What a history of answers says about the fleet.
//!
//! A layout fits a history exactly when no ship lies on a miss, every hit is on a ship, each
//! sinking shot is on a ship that lies within the hits made up to then, and every other ship still
//! has a cell that was not shot. Whatever else the rules tell or hide enters here, as [`Ties`].

use super::tables::{Placement, ShipCounts, Tables};
use super::ties::Ties;
use crate::Turn;
use crate::battleship::{Answer, Battleship};
use crate::bits::Bits;

/// The most explanations of the sinkings that are followed up.
const MOST_EXPLANATIONS: usize = 4096;

/// Part of a fleet has been placed; this is what remains to be done.
#[derive(Clone, Copy)]
pub(crate) struct Remainder<'a, B> {
    /// The cells on which a further ship may lie.
    pub free: B,
    /// The hits that no ship covers yet.
    pub wounds: B,
    /// With those that may have sunk without a word.
    pub afloat: ShipCounts,
    ties: Option<&'a Ties<B>>,
}

impl<B: Bits> Remainder<'_, B> {
    /// The whole fleet, on the empty board.
    pub fn start(tables: &Tables<B>) -> Self {
        Self {
            free: tables.board,
            wounds: B::NONE,
            afloat: tables.fleet,
            ties: None,
        }
    }

    /// The whole fleet, with these `wounds` to cover and the same knowledge of them.
    pub fn anew(&self, tables: &Tables<B>, wounds: B) -> Self {
        Self {
            wounds,
            ties: self.ties,
            ..Self::start(tables)
        }
    }

    /// Whether `ship` may be added, leaving room to cover the other wounds.
    fn has_room_for(&self, ship: &Placement<B>) -> bool {
        ship.cells.is_within(self.free) && !self.wounds.meets(ship.berth & !ship.cells)
    }

    /// Whether `ship` may be added as one whose sinking has not been told.
    #[inline(always)]
    pub fn admits(&self, ship: &Placement<B>) -> bool {
        let is_afloat = || !ship.cells.is_within(self.wounds);
        self.has_room_for(ship)
            && match self.ties {
                None => is_afloat(),
                Some(ties) => (ties.hides_sinkings || is_afloat()) && ties.allow(ship.cells),
            }
    }

    /// Gives `visit` each ship, with its class, that a sinking at `cell` may have been.
    #[inline(always)]
    pub fn each_wreck(
        &self,
        tables: &Tables<B>,
        cell: usize,
        size: Option<u8>,
        mut visit: impl FnMut(usize, &Placement<B>),
    ) {
        for class in self.afloat.classes() {
            let ships = &tables.classes[class];
            let is_told = size.is_none_or(|size| usize::from(size) == ships.size);
            if !is_told || ships.size > self.wounds.len() {
                continue;
            }
            for ship in &ships.through[cell] {
                let is_allowed = || self.ties.is_none_or(|ties| ties.allow(ship.cells));
                if ship.cells.is_within(self.wounds) && self.has_room_for(ship) && is_allowed() {
                    visit(class, ship);
                }
            }
        }
    }

    #[inline(always)]
    pub fn with(&self, class: usize, ship: &Placement<B>) -> Self {
        Self {
            free: self.free & !ship.berth,
            wounds: self.wounds & !ship.cells,
            afloat: self.afloat.without(class),
            ties: self.ties,
        }
    }
}

/// One way to read the sinkings: where the sunk ships lie.
#[derive(Clone, Copy)]
struct Explanation<B> {
    /// Before the misses and the later hits are taken into account.
    free: B,
    wrecks: B,
    afloat: ShipCounts,
    /// The number of ways to divide the wrecks into ships.
    ways: u64,
}

impl<B: Bits> Explanation<B> {
    #[inline(always)]
    fn remainder<'a>(&self, stage: &Stage<B>, ties: &'a Option<Ties<B>>) -> Remainder<'a, B> {
        Remainder {
            free: self.free & (stage.hits | !stage.fired),
            wounds: stage.hits & !self.wrecks,
            afloat: self.afloat,
            ties: ties.as_ref(),
        }
    }
}

/// The state after some turns.
#[derive(Clone, Copy)]
pub(crate) struct Stage<B> {
    pub fired: B,
    pub hits: B,
    /// Its explanations run from here to `end`.
    start: usize,
    end: usize,
    /// Whether those are all, and not just a selection.
    pub is_complete: bool,
}

/// Follows a history turn by turn, and keeps what it shares with the history before.
#[derive(Clone)]
pub(crate) struct Clues<B> {
    pub turns: Vec<Turn<Battleship>>,
    /// The state before each turn.
    pub earlier: Vec<Stage<B>>,
    pub now: Stage<B>,
    explanations: Vec<Explanation<B>>,
    ties: Option<Ties<B>>,
}

impl<B: Bits> Clues<B> {
    pub fn new(tables: &Tables<B>) -> Self {
        Self {
            turns: Vec::new(),
            earlier: Vec::new(),
            now: Stage {
                fired: B::NONE,
                hits: B::NONE,
                start: 0,
                end: 1,
                is_complete: true,
            },
            explanations: vec![Explanation {
                free: tables.board,
                wrecks: B::NONE,
                afloat: tables.fleet,
                ways: 1,
            }],
            ties: Ties::needed(tables),
        }
    }

    /// Moves to the position after `turns`.
    pub fn follow(&mut self, tables: &Tables<B>, turns: &[Turn<Battleship>]) {
        let pairs = self.turns.iter().zip(turns);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        if let Some(&stage) = self.earlier.get(shared) {
            self.now = stage;
            self.turns.truncate(shared);
            self.earlier.truncate(shared);
            self.explanations.truncate(stage.end);
            if let Some(ties) = &mut self.ties {
                *ties = Ties::new(tables);
                self.turns
                    .iter()
                    .for_each(|turn| _ = ties.add(tables, turn));
            }
        }
        for &turn in &turns[shared..] {
            self.turns.push(turn);
            self.earlier.push(self.now);
            let cell = tables.index(turn.shot);
            self.now.fired = self.now.fired | B::at(cell);
            if turn.answer != Answer::Miss {
                self.now.hits = self.now.hits | B::at(cell);
            }
            if let Some(ties) = &mut self.ties {
                ties.add(tables, &turn);
            }
            if let Answer::Sunk(size) = turn.answer.plain() {
                self.sink(tables, cell, size);
            }
        }
    }

    fn sink(&mut self, tables: &Tables<B>, cell: usize, size: Option<u8>) {
        let Stage { start, end, .. } = self.now;
        for at in start..end {
            let explanation = self.explanations[at];
            let before = explanation.remainder(&self.now, &self.ties);
            before.each_wreck(tables, cell, size, |class, ship| {
                self.explanations.push(Explanation {
                    free: explanation.free & !ship.berth,
                    wrecks: explanation.wrecks | ship.cells,
                    afloat: explanation.afloat.without(class),
                    ways: explanation.ways,
                });
            });
        }
        if self.explanations.len() > end + 1 {
            self.merge_from(end);
        }
        (self.now.start, self.now.end) = (end, self.explanations.len());
    }

    /// Joins the explanations that leave the same remainder.
    fn merge_from(&mut self, start: usize) {
        let mut new = self.explanations.split_off(start);
        new.sort_unstable_by_key(|explanation| (explanation.wrecks, explanation.afloat));
        new.dedup_by(|other, kept| {
            let is_same = (other.wrecks, other.afloat) == (kept.wrecks, kept.afloat);
            if is_same {
                kept.ways = kept.ways.saturating_add(other.ways);
            }
            is_same
        });
        let step = new.len().div_ceil(MOST_EXPLANATIONS);
        self.now.is_complete &= step == 1;
        self.explanations.extend(new.into_iter().step_by(step));
    }

    /// What each explanation of the sinkings leaves, with the number of ways that it comes about.
    pub fn remainders(&self) -> impl ExactSizeIterator<Item = (Remainder<'_, B>, u64)> {
        let explanations = self.explanations[self.now.start..].iter();
        explanations.map(|it| (it.remainder(&self.now, &self.ties), it.ways))
    }
}
