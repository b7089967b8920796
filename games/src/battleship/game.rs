//! The game as the harness sees it.

use std::fmt;
use std::sync::Arc;

use super::draw::dealer::Dealer;
use super::rules::cells::bit_of;
use super::rules::options::{self, Fleet};
use super::rules::ruleset::Rules;
use super::rules::{bulk_fire, spoken};
use super::{Answer, Board, Cells, Hit, Notes, Shape, Sunk, Touch};
use crate::rules::memo::Memo;
use crate::{Cell, Error, Extras, Game, Move, Options, Order, Result, Setting, Size, Stream, View};

/// Battleship under one choice of options. [`Game::from_spec`] makes one from a name such as
/// `torpedo` or `classic:size=8x8`.
#[derive(Clone)]
pub struct Battleship {
    pub(super) rules: Arc<Rules>,
    pub(super) memo: Memo,
    dealer: Arc<Dealer>,
    shots: Arc<[Cell]>,
    // Copies of what the referee reads at every shot.
    size: Size,
    ships: usize,
    is_plain: bool,
}

impl Battleship {
    /// The size of the board.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of cells in each ship, largest first.
    #[inline(always)]
    pub fn fleet(&self) -> &[usize] {
        &self.rules.fleet
    }

    /// How close two ships may lie.
    #[inline(always)]
    pub fn touch(&self) -> Touch {
        self.rules.touch
    }

    /// The forms that a ship may take.
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.rules.shape
    }

    /// What the answer to a sinking shot tells.
    #[inline(always)]
    pub fn sunk(&self) -> Sunk {
        self.rules.sunk
    }

    /// Who shoots after a hit or a sinking.
    #[inline(always)]
    pub fn hit(&self) -> Hit {
        self.rules.hit
    }

    /// Whether a hit tells [which ship](Answer::ship) it struck.
    #[inline(always)]
    pub fn is_named(&self) -> bool {
        self.rules.is_named
    }

    /// Whether a turn has a shot for each of the shooter's ships afloat.
    #[inline(always)]
    pub fn is_salvo(&self) -> bool {
        self.rules.is_salvo
    }

    /// Every cell of the board.
    #[inline(always)]
    pub fn cells(&self) -> Cells {
        self.rules.cells
    }

    /// Every way to put a ship of `length` cells on the empty board, once each; none if the fleet
    /// has no such ship.
    #[inline]
    pub fn placements(&self, length: usize) -> &[Cells] {
        self.rules.placements.get(length).map_or(&[], Vec::as_slice)
    }

    /// `ship` with the cells around it that the touch rule denies to other ships.
    #[inline(always)]
    pub fn berth(&self, ship: Cells) -> Cells {
        self.rules.berth(ship)
    }

    /// The answer to a `shot` that strikes `ship`.
    #[inline(always)]
    pub(super) fn answer_on(&self, ship: &Cells, shot: Cell, notes: &Notes) -> Answer {
        if self.is_plain {
            return self.plain_answer(ship, shot, notes);
        }
        let name = self.is_named().then(|| notes.name_of(self.fleet(), *ship));
        let is_sunk = ship.is_within(notes.hits() | Cells::of(shot));
        self.rules.answer_on(*ship, is_sunk, name.flatten())
    }

    #[inline(always)]
    fn plain_answer(&self, ship: &Cells, shot: Cell, notes: &Notes) -> Answer {
        match ship.is_within(notes.hits() | Cells::at(bit_of(shot))) {
            true => Answer::sinking(self.sunk(), ship.count()),
            false => Answer::Hit,
        }
    }

    /// Out of line, so that the usual rules keep their registers.
    #[cold]
    #[inline(never)]
    fn note_in_detail(&self, ship: &Cells, shot: Cell, notes: &mut Notes) -> Answer {
        let answer = self.answer_on(ship, shot, notes);
        notes.add_any(&self.rules, shot, answer);
        answer
    }

    /// The options that are left out of a spec and of `hello` unless they are chosen.
    pub(super) fn customs(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let all = [
            (self.hit() == Hit::Again).then_some(("hit", "again")),
            self.is_named().then_some(("named", "yes")),
            self.is_salvo().then_some(("shots", "salvo")),
        ];
        all.into_iter().flatten()
    }
}

/// The move that shoots `cell`, for a seeker whose reasoning finds none only after false answers.
///
/// # Errors
/// If there is no cell.
#[inline]
pub fn shoot(cell: Option<Cell>) -> Result<Move<Battleship>> {
    let shot = cell.map(Move::Shot);
    shot.ok_or_else(|| Error::new("no layout fits the answers"))
}

impl Game for Battleship {
    const NAME: &'static str = "battleship";
    const SUMMARY: &'static str = "Sink a hidden fleet, one cell at a time";
    const IS_BUILT_IN: bool = true;

    type Board = Board;
    type Shot = Cell;
    type Answer = Answer;
    type Notes = Notes;

    fn settings() -> Vec<Setting> {
        options::settings()
    }

    fn presets() -> Vec<(&'static str, &'static str)> {
        options::presets()
    }

    fn from_options(options: &Options) -> Result<Self> {
        let rules = Rules::new(options)?;
        Ok(Self {
            dealer: Arc::new(Dealer::new(&rules)?),
            memo: Memo::default(),
            shots: rules.size.cells().collect(),
            size: rules.size,
            ships: rules.fleet.len(),
            is_plain: rules.is_plain(),
            rules: Arc::new(rules),
        })
    }

    #[inline]
    fn draw(&self, stream: &mut Stream) -> Result<Board> {
        self.dealer.draw(&self.rules, stream)
    }

    fn check_board(&self, board: &Board) -> Result<()> {
        self.rules.check(board)
    }

    #[inline(always)]
    fn shots(&self) -> &[Cell] {
        &self.shots
    }

    #[inline(always)]
    fn shot_index(&self, shot: Cell) -> Option<usize> {
        self.size.index_of(shot)
    }

    #[inline(always)]
    fn answer(&self, board: &Board, shot: Cell, notes: &Notes) -> Answer {
        match board.ship_on(shot) {
            None => Answer::Miss,
            Some(ship) => self.answer_on(ship, shot, notes),
        }
    }

    #[inline(always)]
    fn note(&self, notes: &mut Notes, shot: Cell, answer: Answer) {
        notes.add_any(&self.rules, shot, answer);
    }

    #[inline(always)]
    fn answer_and_note(&self, board: &Board, shot: Cell, notes: &mut Notes) -> Answer {
        let answer = match board.ship_on(shot) {
            None => Answer::Miss,
            Some(ship) if self.is_plain => self.plain_answer(ship, shot, notes),
            Some(ship) => return self.note_in_detail(ship, shot, notes),
        };
        notes.add(shot, answer);
        answer
    }

    #[inline(always)]
    fn was_fired(&self, notes: &Notes, shot: Cell) -> Option<bool> {
        Some(notes.was_fired(shot))
    }

    #[inline(always)]
    fn fire_all(view: &mut View<Self>, board: &Board, shots: &[Cell]) {
        let game = view.game();
        match game.is_plain {
            true => bulk_fire::fire_all(view, board, shots, game.cells(), game.sunk()),
            false => view.fire_each(board, shots),
        }
    }

    #[inline(always)]
    fn is_solved(&self, view: &View<Self>) -> bool {
        view.notes().ships_sunk() >= self.ships
    }

    fn parse_board(&self, text: &str) -> Result<Board> {
        let board = Board::parse(text, self.size)?;
        self.check_board(&board)?;
        Ok(board)
    }

    fn parse_shot(&self, text: &str) -> Result<Cell> {
        let shot = text.parse()?;
        self.size.index_of(shot).map(|_| shot).ok_or_else(|| {
            let last = Cell::new(self.size.width() - 1, self.size.height() - 1);
            Error::new(format!(
                "{shot} is off the board, which runs from A-1 to {last}"
            ))
        })
    }

    fn parse_answer(&self, text: &str) -> Result<Answer> {
        spoken::answer(text, &self.rules)
    }

    fn extras(&self) -> Extras<'_, Self> {
        Extras {
            order: match self.hit() {
                Hit::Again => Order::Again,
                Hit::Pass if self.is_salvo() => Order::Salvo(self.ships as u32),
                Hit::Pass => Order::Alternate,
            },
            counting: Some(self),
            picture: Some(self),
            study: Some(self),
            wire: Some(self),
        }
    }
}

impl fmt::Debug for Battleship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fleet = Fleet(self.fleet().to_vec());
        let (size, touch, shape, sunk) = (self.size, self.touch(), self.shape(), self.sunk());
        write!(f, "battleship:fleet={fleet},")?;
        for (key, value) in self.customs() {
            write!(f, "{key}={value},")?;
        }
        write!(f, "shape={shape},size={size},sunk={sunk},touch={touch}")
    }
}
