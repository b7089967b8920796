//! One choice of the options, and which layouts it allows.

use super::cells::BITS;
use super::options::{self, Fleet, LARGEST_BENT, LONGEST_SIDE};
use super::shapes::{self, Form};
use super::spokes::Spokes;
use crate::battleship::{Answer, Board, Cells, Hit, Shape, Sunk, Touch};
use crate::{Error, Options, Result, Size, bail};

/// A table with an entry for each ship size, which is empty for a size that the fleet lacks.
type BySize<T> = [T; LONGEST_SIDE + 1];

/// The options, with the tables that follow from them.
pub(crate) struct Rules {
    pub size: Size,
    /// Largest first.
    pub fleet: Vec<usize>,
    pub touch: Touch,
    pub shape: Shape,
    pub sunk: Sunk,
    pub hit: Hit,
    pub is_named: bool,
    pub is_salvo: bool,
    /// The whole board.
    pub cells: Cells,
    pub forms: BySize<Vec<Form>>,
    pub placements: BySize<Vec<Cells>>,
    /// By ship size and bit: the places in `placements` of those that cover the cell.
    covering: BySize<Vec<Vec<u16>>>,
    /// No cell is covered by more placements, summed over the fleet.
    pub most_cover: usize,
    pub spokes: Option<Spokes>,
}

impl Rules {
    pub fn new(options: &Options) -> Result<Self> {
        let size = options::parse_size(&options.get::<String>("size")?)?;
        let Fleet(fleet) = options.get("fleet")?;
        let shape = options.get("shape")?;
        if shape == Shape::Bent && fleet[0] > LARGEST_BENT {
            bail!(
                "a bent ship has at most {LARGEST_BENT} cells, not {}; use smaller ships or \
                 shape=straight",
                fleet[0]
            );
        }
        let (sunk, hit) = (options.get("sunk")?, options.get("hit")?);
        let is_salvo = options.get::<String>("shots")? == "salvo";
        if is_salvo && hit == Hit::Again {
            bail!("shots=salvo and hit=again each set the order of turns; leave one of them out");
        } else if is_salvo && sunk == Sunk::None {
            bail!(
                "a salvo's length would tell the sinkings that sunk=none hides; use sunk=plain, \
                 or leave shots=salvo out"
            );
        }
        let forms: BySize<Vec<Form>> =
            std::array::from_fn(|length| match fleet.contains(&length) {
                true => shapes::forms(length, shape, size),
                false => Vec::new(),
            });
        let place_all = |forms: &Vec<Form>| forms.iter().flat_map(Form::placements).collect();
        let placements: BySize<Vec<Cells>> = forms.each_ref().map(place_all);
        let most_cover = fleet.iter().map(|&n| n * forms[n].len().max(2)).sum();
        Ok(Self {
            spokes: Spokes::new(&fleet, &forms),
            size,
            fleet,
            touch: options.get("touch")?,
            shape,
            sunk,
            hit,
            is_named: options.get::<String>("named")? == "yes",
            is_salvo,
            cells: size.cells().collect(),
            covering: placements.each_ref().map(|all| by_covered_cell(all)),
            placements,
            forms,
            most_cover,
        })
    }

    /// Whether each sinking is told, and every answer is [plain](Answer::plain).
    pub fn is_plain(&self) -> bool {
        !self.is_named && matches!(self.sunk, Sunk::Plain | Sunk::Length)
    }

    /// The answer to a shot on `ship`, with the `name` that is told.
    pub fn answer_on(&self, ship: Cells, is_sunk: bool, name: Option<usize>) -> Answer {
        match is_sunk && self.sunk != Sunk::None {
            true => Answer::sinking(self.sunk, ship.len())
                .telling(name, (self.sunk == Sunk::Cells).then_some(ship)),
            false => Answer::Hit.telling(name, None),
        }
    }

    /// The places in `placements[length]` of those that cover `bit`.
    #[inline(always)]
    pub fn covering(&self, length: usize, bit: usize) -> &[u16] {
        self.covering[length].get(bit).map_or(&[], Vec::as_slice)
    }

    /// The placements of a ship of `length` cells that cover `bit`.
    #[inline(always)]
    pub fn placements_on(&self, length: usize, bit: usize) -> impl Iterator<Item = Cells> {
        let all = &self.placements[length];
        let places = self.covering(length, bit).iter();
        places.map(|&place| all[usize::from(place)])
    }

    /// Whether every ship of `length` cells lies in one row or column.
    #[inline(always)]
    pub fn is_straight(&self, length: usize) -> bool {
        self.shape == Shape::Straight || length < 3
    }

    /// `ship` with the cells around it that the touch rule denies to other ships.
    #[inline(always)]
    pub fn berth(&self, ship: Cells) -> Cells {
        match self.touch {
            Touch::Any => ship,
            Touch::Corners => (ship | ship.sides()) & self.cells,
            Touch::None => ship.with_surroundings() & self.cells,
        }
    }

    /// Names the first rule that `board` breaks.
    pub fn check(&self, board: &Board) -> Result<()> {
        if board.size != self.size {
            bail!(
                "the board is {}, but the rules say size={}",
                board.size,
                self.size
            );
        }
        let mut taken = Cells::EMPTY;
        let mut counts = [0isize; LONGEST_SIDE + 2];
        for ship in board.ships() {
            self.check_ship(ship, taken)?;
            taken |= ship;
            counts[ship.len().min(LONGEST_SIDE + 1)] += 1;
        }
        self.fleet.iter().for_each(|&length| counts[length] -= 1);
        if counts.iter().all(|&count| count == 0) {
            return Ok(());
        }
        let mut found: Vec<usize> = board.ships().map(Cells::len).collect();
        found.sort_unstable_by(|a, b| b.cmp(a));
        let found = match found.is_empty() {
            true => "no ships".to_owned(),
            false => format!("the ships {}", Fleet(found)),
        };
        let fleet = Fleet(self.fleet.clone());
        let fault = format!("the board has {found}, but the rules say fleet={fleet}");
        Err(Error::new(fault).with_flaw("fleet", &[]))
    }

    fn check_ship(&self, ship: Cells, others: Cells) -> Result<()> {
        let Some(first) = ship.first() else {
            bail!("a ship has no cells");
        };
        let is_bent = ship.meets(ship.right()) && ship.meets(ship.down());
        let (kind, cell, fault) = if let Some(cell) = (ship - self.cells).first() {
            (
                "off",
                cell,
                format!("leaves the {} board at {cell}", self.size),
            )
        } else if let Some(cell) = (ship - ship.joined_to(Cells::of(first))).first() {
            let cure = "each ship needs a letter of its own";
            (
                "apart",
                cell,
                format!("is not joined to its cell {cell}; {cure}"),
            )
        } else if is_bent && self.shape == Shape::Straight {
            (
                "bent",
                first,
                "is bent, but the rules say shape=straight".to_owned(),
            )
        } else if let Some(cell) = (ship & others).first() {
            ("overlapping", cell, format!("overlaps another at {cell}"))
        } else if let Some(cell) = (self.berth(ship) & others).first() {
            let rule = format!("the rules say touch={}", self.touch);
            (
                "touching",
                cell,
                format!("touches the one at {cell}, but {rule}"),
            )
        } else {
            return Ok(());
        };
        Err(Error::new(format!("the ship at {first} {fault}")).with_flaw(kind, &[first, cell]))
    }
}

fn by_covered_cell(placements: &[Cells]) -> Vec<Vec<u16>> {
    let mut lists = vec![Vec::new(); if placements.is_empty() { 0 } else { BITS }];
    for (place, ship) in (0..).zip(placements) {
        ship.bits().for_each(|bit| lists[bit].push(place));
    }
    lists
}
