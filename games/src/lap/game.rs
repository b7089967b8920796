//! The options of LAP, and its refereeing.

use std::sync::Arc;

use super::rules::geometry::Geometry;
use super::rules::text;
use super::{Answer, Board, Window};
use crate::bits::Bits;
use crate::limits::LAP_REGIONS;
use crate::rules::setting::word_option;
use crate::{Cell, Error, Extras, Game, Options, Result, Setting, Size, Stream, bail};

const SIDES: std::ops::RangeInclusive<u8> = 2..=10;

word_option! {
    /// How a claim is judged. Labels never matter.
    Claims {
        /// A claim is right if some labelling of it answers every window as the board does.
        Fair = "fair",
        /// A claim is right only if it has the board's very shapes.
        Exact = "exact",
    }
}

/// The rules of one game of LAP.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::{Game, lap::Lap};
///
/// let game = Lap::from_spec("lap:size=4x4")?;
/// let board = game.board(|cell| cell.y() / 2 * 2 + cell.x() / 2)?;
/// assert_eq!(board.to_string(), "1122/1122/3344/3344");
/// let window = game.parse_shot("BC-1,2")?;
/// assert_eq!(game.answer(&board, window, &()).to_string(), "2,2,0,0");
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lap {
    size: Size,
    regions: usize,
    claims: Claims,
    windows: Arc<[Window]>,
}

impl Lap {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of regions.
    pub fn regions(&self) -> usize {
        self.regions
    }

    /// The number of cells in each region.
    pub fn region_cells(&self) -> usize {
        self.size.area() / self.regions
    }

    /// How a claim is judged.
    pub fn claims(&self) -> Claims {
        self.claims
    }

    /// The board whose cells lie in the regions, counted from 0, that `region_of` gives.
    ///
    /// # Errors
    /// Names the rule that the board breaks, with regions numbered from 1 as in board text.
    pub fn board(&self, mut region_of: impl FnMut(Cell) -> usize) -> Result<Board> {
        let mut masks = [0u128; LAP_REGIONS];
        for (index, cell) in self.size.cells().enumerate() {
            let region = region_of(cell);
            if region >= self.regions {
                let last = self.regions - 1;
                bail!("{cell} is given region {region}, but in code they run from 0 to {last}");
            }
            masks[region] |= 1 << index;
        }
        let board = self.board_of(&masks);
        self.check_board(&board).map(|()| board)
    }

    /// The board with these regions, unchecked.
    pub(super) fn board_of<B: Bits>(&self, regions: &[B]) -> Board {
        let mask = |region| regions.get(region).map_or(0, |cells: &B| cells.to_u128());
        Board {
            size: self.size,
            masks: std::array::from_fn(mask),
        }
    }

    pub(super) fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index % self.size.width(), index / self.size.width())
    }
}

impl Game for Lap {
    const NAME: &'static str = "lap";
    const SUMMARY: &'static str = "Reconstruct a division into equal regions from 2x2 windows";
    const IS_BUILT_IN: bool = true;

    type Board = Board;
    type Shot = Window;
    type Answer = Answer;
    type Notes = ();

    fn settings() -> Vec<Setting> {
        let sizes = "WxH, sides 2 to 10";
        let regions = "The number of equal regions; it must divide the number of cells";
        let claims = "With `fair`, a claim is also right if no window can tell it from the board";
        let size = "The board's width and height";
        vec![
            Setting::custom("size", size, sizes, "8x8", |text| Size::parse(text, SIDES)),
            Setting::whole("regions", regions, 2..=LAP_REGIONS as u64, 4),
            Setting::choice("claims", claims, Claims::WORDS),
        ]
    }

    fn from_options(options: &Options) -> Result<Self> {
        let size = Size::parse(&options.get::<String>("size")?, SIDES)?;
        let regions: usize = options.get("regions")?;
        if !size.area().is_multiple_of(regions) {
            return Err(impossible_division(size, regions));
        }
        let windows = size.cells().map(Window::new);
        Ok(Self {
            size,
            regions,
            claims: options.get("claims")?,
            windows: windows.filter(|window| window.is_on(size)).collect(),
        })
    }

    fn draw(&self, stream: &mut Stream) -> Result<Board> {
        Ok(self.draw_biased(0, stream))
    }

    fn check_board(&self, board: &Board) -> Result<()> {
        if board.size != self.size || board.masks[self.regions..].iter().any(|&mask| mask != 0) {
            bail!(
                "the board is {} in {} regions, but the game is {} in {}",
                board.size,
                board.regions(),
                self.size,
                self.regions
            );
        }
        let numbered = || (1..).zip(&board.masks[..self.regions]);
        let cells = self.region_cells();
        if let Some((label, mask)) = numbered().find(|(_, mask)| mask.len() != cells) {
            let has = mask.count();
            let fault =
                format!("every region must have {cells} cells, but region {label} has {has}");
            return Err(Error::new(fault).with_flaw("unequal", &[]));
        }
        let geometry = Geometry::<u128>::new(self.size);
        for (label, &mask) in numbered() {
            let apart = mask & !geometry.flood(mask.first_alone(), mask);
            if apart != 0 {
                let [cut, rest] = [apart, mask].map(|cells| self.cell_at(cells.first_index()));
                let fault = format!(
                    "every region must be connected by edges, but in region {label} \
                     {cut} is cut off from {rest}"
                );
                return Err(Error::new(fault).with_flaw("cut", &[cut, rest]));
            }
        }
        Ok(())
    }

    fn shots(&self) -> &[Window] {
        &self.windows
    }

    fn shot_index(&self, shot: Window) -> Option<usize> {
        let (cell, across) = (shot.top_left(), self.size.width() - 1);
        shot.is_on(self.size).then(|| cell.y() * across + cell.x())
    }

    fn answer(&self, board: &Board, shot: Window, _: &()) -> Answer {
        board.look(shot)
    }

    fn judge_claim(&self, board: &Board, claim: &Board) -> Option<bool> {
        Some(match self.claims {
            Claims::Fair => claim.signature() == board.signature(),
            Claims::Exact => claim.shapes() == board.shapes(),
        })
    }

    fn parse_board(&self, text: &str) -> Result<Board> {
        let rows = text::rows(self.size, self.regions, text)?;
        self.board(|cell| rows[cell.y()][cell.x()])
    }

    fn parse_shot(&self, text: &str) -> Result<Window> {
        text::window(self.size, text)
    }

    fn parse_answer(&self, text: &str) -> Result<Answer> {
        text::answer(self.regions, text)
    }

    fn extras(&self) -> Extras<'_, Self> {
        Extras {
            order: crate::Order::Alternate,
            counting: Some(self),
            picture: Some(self),
            study: Some(self),
            wire: Some(self),
        }
    }
}

fn impossible_division(size: Size, regions: usize) -> Error {
    let cells = size.area();
    let fitting = (2..=LAP_REGIONS).filter(|&regions| cells.is_multiple_of(regions));
    let fitting: Vec<String> = fitting.map(|n| format!("regions={n}")).collect();
    let cure = match fitting.join(" or ") {
        none if none.is_empty() => "choose another size".to_owned(),
        some => format!("choose another size, or {some}"),
    };
    Error::new(format!(
        "the {cells} cells of {size} do not divide into {regions} equal regions; {cure}"
    ))
}
