//! The seekers that hiders and watchers are measured against.
//!
//! **Never change how they play**: every stored baseline, ours and our users', rests on it. That is
//! why they are not among the shipped bots, which are free to improve. A better yardstick needs a
//! new name. LAP's two also rest on the library's prover and solver; see their file.

mod battleship;
mod lap;

use std::any::Any;

use crate::battleship::Battleship;
use crate::game::catalogue::Catalogue;
use crate::game::{Game, Strategy};
use crate::lap::Lap;

/// The seeker that measures hiders. Another crate's game may declare its own under this name.
pub(super) const SEEKER: &str = "frozen";
/// The rival of watchers, where [`SEEKER`] is too weak to put one under pressure.
pub(super) const RIVAL: &str = "frozen-rival";

/// Adds the game's frozen seekers, if it is a built-in game.
pub(super) fn add<G: Game>(catalogue: &mut Catalogue<G>) {
    let strategies: &mut dyn Any = &mut catalogue.strategies;
    if let Some(list) = strategies.downcast_mut::<Vec<Strategy<Battleship>>>() {
        list.push(battleship::seeker());
    } else if let Some(list) = strategies.downcast_mut::<Vec<Strategy<Lap>>>() {
        list.extend([lap::seeker(), lap::rival()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::player::Hunter;
    use crate::game::{Ending, Stream};

    /// The frozen seeker's shots on `board`, once for each of four seeds.
    fn shots<G: Game>(game: &str, board: &str) -> [usize; 4] {
        let (game, mut catalogue) = (G::from_spec(game).unwrap(), Catalogue::new([]));
        add(&mut catalogue);
        let (seeker, _) = catalogue.seeker(&game, &SEEKER.parse().unwrap()).unwrap();
        let mut hunter = Hunter::new(&game, &seeker.prototype);
        let board = game.parse_board(board).unwrap();
        [1, 2, 3, 4].map(|seed| {
            assert_eq!(hunter.hunt(&board, seed).ending(), Ending::Solved);
            hunter.view.turns().len()
        })
    }

    /// These counts are a record of the first release, and are never to be brought up to date.
    #[test]
    fn the_frozen_seekers_play_as_they_always_have() {
        let torpedo = "aa.b../a...c./..dd../e....f/....../..g...";
        let classic = "aaaaa...../b........./b..ccc..../b..d....../b..d....../\
                       ...d....../........../........../........../........ee";
        let lap = "44331111/43333111/43313311/43311312/43221112/43222222/43242222/44444442";
        assert_eq!(shots::<Battleship>("torpedo", torpedo), [23, 21, 22, 24]);
        assert_eq!(shots::<Battleship>("classic", classic), [55, 62, 59, 60]);
        assert_eq!(shots::<Lap>("lap", lap), [34; 4]);
    }

    #[test]
    fn the_frozen_battleship_seeker_finishes_where_sinkings_are_ambiguous() {
        let spec = "battleship:size=4x4,fleet=4+3+2+2+1,touch=any,shape=bent,sunk=plain";
        let (game, mut stream) = (Battleship::from_spec(spec).unwrap(), Stream::new(1));
        for _ in 0..20 {
            let board = game.draw(&mut stream).unwrap().to_string();
            assert!(shots::<Battleship>(spec, &board).iter().all(|&n| n >= 12));
        }
    }
}
