//! Fires many shots at once: ship by ship, so that a miss costs next to nothing.

use wide::u8x16;

use super::cells::{BITS, STRIDE, bit_of};
use crate::battleship::{Answer, Board, Cells, Notes, Sunk};
use crate::{Cell, Game, Turn, View};

/// The place of a cell that is not among the shots.
const NEVER: u8 = u8::MAX;

/// Does what [`View::fire_each`] does, in a hunt of these `cells` that is not solved yet.
#[inline(always)]
pub(in crate::battleship) fn fire_all<G>(
    view: &mut View<G>,
    board: &Board,
    shots: &[Cell],
    cells: Cells,
    sunk: Sunk,
) where
    G: Game<Board = Board, Shot = Cell, Answer = Answer, Notes = Notes>,
{
    let places = Places::of(shots);
    let mut fired = places.up_to(NEVER - 1);
    let open = cells - view.notes().fired();
    let farthest = shots
        .iter()
        .fold(0, |far, shot| far | shot.x() as u8 | shot.y() as u8);
    if usize::from(farthest) >= STRIDE || fired.count() != shots.len() || !fired.is_within(open) {
        return view.fire_each(board, shots);
    }
    let (turns, notes) = view.parts_mut();
    let (before, answer) = (turns.len(), Answer::Miss);
    turns.extend(shots.iter().map(|&shot| Turn { shot, answer }));
    let (new, mut last_sinking) = (&mut turns[before..], 0);
    for ship in board.ships() {
        let mut last_hit = None;
        for bit in (ship & fired).bits() {
            let place = places.0[bit % BITS];
            new[usize::from(place)].answer = Answer::Hit;
            last_hit = last_hit.max(Some(place));
        }
        if let Some(place) = last_hit.filter(|_| ship.is_within(notes.hits() | fired)) {
            let turn = &mut new[usize::from(place)];
            turn.answer = Answer::sinking(sunk, ship.count());
            notes.add(turn.shot, turn.answer);
            last_sinking = last_sinking.max(place);
        }
    }
    if notes.ships_sunk() == board.ships().len() {
        turns.truncate(before + usize::from(last_sinking) + 1);
        fired = places.up_to(last_sinking);
    }
    notes.add_all(fired, board.occupied());
}

/// By bit, each cell's place among some shots.
struct Places([u8; BITS]);

impl Places {
    #[inline(always)]
    fn of(shots: &[Cell]) -> Self {
        // In a loop of their own, the bits are worked out in vectors.
        let mut bits = [0; BITS];
        for (bit, &shot) in bits.iter_mut().zip(shots) {
            *bit = bit_of(shot) as u8;
        }
        let mut places = [NEVER; BITS];
        for (place, &bit) in bits[..shots.len().min(BITS)].iter().enumerate() {
            places[usize::from(bit)] = place as u8;
        }
        Self(places)
    }

    /// The cells whose place is at most `last`.
    #[inline(always)]
    fn up_to(&self, last: u8) -> Cells {
        let mut words = [0; 4];
        for (y, row) in self.0.as_chunks().0.iter().enumerate() {
            let late = u8x16::new(*row).saturating_sub(u8x16::splat(last));
            words[y / 4] |= u64::from(late.simd_eq(u8x16::ZERO).to_bitmask()) << (STRIDE * (y % 4));
        }
        Cells::from_words(words)
    }
}
