//! The phases of a Battleship hunt, and small changes to a layout.

use super::{Battleship, Board, Cells};
use crate::{Phase, Stream, Study, View};

const PHASES: [Phase; 3] = [
    Phase {
        name: "opening",
        meaning: "while several ships are afloat and none is wounded",
    },
    Phase {
        name: "finishing",
        meaning: "while a ship is wounded",
    },
    Phase {
        name: "last_ship",
        meaning: "in search of the last ship",
    },
];

impl Study<Self> for Battleship {
    fn phases(&self) -> &'static [Phase] {
        &PHASES
    }

    fn phase(&self, view: &View<Self>, board: &Board) -> usize {
        let hits = view.notes().hits();
        let mut afloat = board.ships().filter(|ship| !ship.is_within(hits));
        match afloat.clone().any(|ship| ship.meets(hits)) {
            true => 1,
            false if afloat.nth(1).is_some() => 0,
            false => 2,
        }
    }

    /// Moves a ship, close by or anywhere, and now and then more than one.
    fn nudge(&self, board: &Board, stream: &mut Stream) -> Board {
        let mut ships = Vec::from_iter(board.ships());
        loop {
            let at = stream.below(ships.len());
            let ship = std::mem::take(&mut ships[at]);
            let denied = self.berth(Cells::union_of(&ships));
            let reach = [ship.with_surroundings(), self.cells()][stream.below(2)];
            let places = self.placements(ship.len()).iter();
            let free = places.filter(|&&new| new != ship && new.meets(reach) && !new.meets(denied));
            ships[at] = **stream.pick(&Vec::from_iter(free)).unwrap_or(&&ship);
            if stream.below(4) > 0 {
                return Board::new(self.size(), ships);
            }
        }
    }
}
