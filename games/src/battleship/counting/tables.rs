//! The rules as tables of packed cell sets.

use super::ties::Telling;
use crate::battleship::{Battleship, Board, Cells, Shape, Touch};
use crate::bits::Bits;
use crate::{Cell, Size};

/// How many ships there are of each [`ShipClass`], by its place in [`Tables::classes`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShipCounts(u128);

impl ShipCounts {
    pub fn count(self, class: usize) -> usize {
        usize::from(self.0.byte(class))
    }

    pub fn without(self, class: usize) -> Self {
        Self(self.0 - (1 << (8 * class)))
    }

    /// The class of the largest ship.
    pub fn largest(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.first_index() / 8)
    }

    /// The number of ships.
    pub fn len(self) -> usize {
        let halves = self.0 as u64 + (self.0 >> 64) as u64;
        (halves.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// The classes that have a ship, largest first.
    #[inline(always)]
    pub fn classes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let class = self.largest()?;
            self.0 &= !(0xff << (8 * class));
            Some(class)
        })
    }
}

/// A ship on the board.
#[derive(Clone, Copy)]
pub(crate) struct Placement<B> {
    pub cells: B,
    /// Its cells with those that the touch rule denies to other ships.
    pub berth: B,
    /// Its place in [`Battleship::placements`].
    pub number: u16,
}

/// One outline of a ship. A placement's anchor is its first cell in reading order.
pub(crate) struct AnchoredForm<B> {
    /// The steps from the anchor to each other cell.
    pub offsets: Vec<usize>,
    /// The anchors at which the form lies on the board.
    anchors: B,
    /// By anchor.
    pub placements: Vec<Placement<B>>,
}

impl<B: Bits> AnchoredForm<B> {
    /// The anchors at which the form lies within `free`.
    #[inline(always)]
    pub fn anchors_in(&self, free: B) -> B {
        let mut anchors = self.anchors & free;
        for &offset in &self.offsets {
            anchors = anchors & (free >> offset);
        }
        anchors
    }
}

/// The ships of one size.
pub(crate) struct ShipClass<B> {
    pub size: usize,
    pub forms: Vec<AnchoredForm<B>>,
    /// By cell, the placements that cover it.
    pub through: Vec<Vec<Placement<B>>>,
}

impl<B: Bits> ShipClass<B> {
    /// The number of placements within `free` that are anchored in `starts`.
    #[inline(always)]
    pub fn count_in(&self, free: B, starts: B) -> usize {
        let mut count = 0;
        for form in &self.forms {
            count += (form.anchors_in(free) & starts).len();
        }
        count
    }
}

/// What counting needs to know of the rules. A cell's index is its place in reading order.
pub(crate) struct Tables<B> {
    pub size: Size,
    pub board: B,
    pub touch: Touch,
    pub shape: Shape,
    pub telling: Telling,
    pub is_plain: bool,
    /// Of each ship, by its place in the fleet.
    pub sizes: Vec<usize>,
    /// The cells that have another to their right.
    inner: B,
    /// Largest first.
    pub classes: Vec<ShipClass<B>>,
    pub fleet: ShipCounts,
    /// By cell, the berth of a one-cell ship.
    pub berths: Vec<B>,
    /// By cell, those that share an edge with it.
    pub sides: Vec<B>,
    /// Each step from a cell to a later one in its berth, with the cells that have such a step.
    pub contacts: Vec<(usize, B)>,
    /// By index.
    pub cells: Vec<Cell>,
}

impl<B: Bits> Tables<B> {
    pub fn new(game: &Battleship) -> Self {
        let size = game.size();
        let pack = |cells: Cells| B::of(cells.iter().filter_map(|cell| size.index_of(cell)));
        let mut classes = Vec::new();
        let mut fleet = ShipCounts::default();
        for equals in game.fleet().chunk_by(|a, b| a == b) {
            fleet.0 |= (equals.len() as u128) << (8 * classes.len());
            let numbered = (0..).zip(game.placements(equals[0]));
            let placements = numbered.map(|(number, &ship)| Placement {
                number,
                cells: pack(ship),
                berth: pack(game.berth(ship)),
            });
            classes.push(class_of(equals[0], size.area(), placements));
        }
        let berth = |cell| pack(game.berth(Cells::of(cell)));
        let berths: Vec<B> = size.cells().map(berth).collect();
        let sides = |cell| pack(Cells::of(cell).sides());
        let contact = |step| {
            let starts = 0..size.area().saturating_sub(step);
            (step, B::of(starts.filter(|&at| berths[at].has(at + step))))
        };
        let contacts = (1..=size.width() + 1).map(contact);
        Self {
            size,
            board: pack(game.cells()),
            touch: game.touch(),
            shape: game.shape(),
            telling: Telling {
                sunk: game.sunk(),
                is_named: game.is_named(),
            },
            is_plain: game.rules.is_plain(),
            sizes: game.fleet().to_vec(),
            inner: B::of((0..size.area()).filter(|at| (at + 1) % size.width() > 0)),
            classes,
            fleet,
            contacts: contacts.filter(|(_, from)| !from.is_empty()).collect(),
            berths,
            sides: size.cells().map(sides).collect(),
            cells: size.cells().collect(),
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.y() * self.size.width() + cell.x()
    }

    pub fn board_of(&self, ships: impl Iterator<Item = B>) -> Board {
        let unpack = |ship: B| ship.iter().map(|index| self.cells[index]).collect();
        Board::new(self.size, ships.map(unpack))
    }

    /// The cells that share an edge with one of `set`.
    pub fn beside(&self, set: B) -> B {
        let across = ((set & self.inner) << 1) | ((set >> 1) & self.inner);
        (across | (set << self.size.width()) | (set >> self.size.width())) & self.board
    }

    /// The number of edges that two cells of `set` share.
    pub fn links(&self, set: B) -> usize {
        (set & self.inner & (set >> 1)).len() + (set & (set >> self.size.width())).len()
    }

    /// The number of one-cell ships in `fleet`.
    pub fn singles(&self, fleet: ShipCounts) -> usize {
        let last = self.classes.len() - 1;
        fleet.count(last) * usize::from(self.classes[last].size == 1)
    }
}

fn class_of<B: Bits>(
    size: usize,
    area: usize,
    placements: impl Iterator<Item = Placement<B>>,
) -> ShipClass<B> {
    let mut forms: Vec<AnchoredForm<B>> = Vec::new();
    let mut through = vec![Vec::new(); area];
    for ship in placements {
        let anchor = ship.cells.first_index();
        let offsets: Vec<usize> = (ship.cells >> anchor).iter().skip(1).collect();
        let known = forms.iter().rposition(|form| form.offsets == offsets);
        let at = known.unwrap_or(forms.len());
        if known.is_none() {
            forms.push(AnchoredForm {
                offsets,
                anchors: B::NONE,
                placements: vec![ship; area],
            });
        }
        forms[at].anchors = forms[at].anchors | B::at(anchor);
        forms[at].placements[anchor] = ship;
        ship.cells.iter().for_each(|cell| through[cell].push(ship));
    }
    ShipClass {
        size,
        forms,
        through,
    }
}
