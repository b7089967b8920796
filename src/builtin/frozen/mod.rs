//! The seekers that hiders and watchers are measured against.
//!
//! **Never change how they play**: every stored baseline, ours and our users', rests on it. A better
//! one needs a new name. LAP's two also rest on the library's prover and solver; see their file.

pub mod battleship;
pub mod lap;

/// The seeker that measures hiders. Another crate's game may declare its own under this name.
pub const SEEKER: &str = "frozen";
/// The rival of watchers, where [`SEEKER`] is too weak to put one under pressure.
pub const RIVAL: &str = "frozen-rival";

#[cfg(test)]
mod tests {
    use super::battleship::Frozen as Ships;
    use crate::battleship::Battleship;
    use crate::{Ending, Game, Seeker, Stream, hunt};

    /// The `frozen` seeker's shots on `board`, once for each of four seeds.
    fn shots<G: Game>(mut frozen: impl Seeker<G>, game: &str, board: &str) -> [usize; 4] {
        let game = G::from_spec(game).unwrap();
        let board = game.parse_board(board).unwrap();
        [1, 2, 3, 4].map(|seed| {
            let (ending, view) = hunt(&game, &mut frozen, &board, &mut Stream::new(seed)).unwrap();
            assert_eq!(ending, Ending::Solved);
            view.turns().len()
        })
    }

    /// These counts are a record of the first release, and are never to be brought up to date.
    #[test]
    fn the_frozen_seekers_play_as_they_always_have() {
        let torpedo = "aa.b../a...c./..dd../e....f/....../..g...";
        let classic = "aaaaa...../b........./b..ccc..../b..d....../b..d....../\
                       ...d....../........../........../........../........ee";
        let lap = "44331111/43333111/43313311/43311312/43221112/43222222/43242222/44444442";
        assert_eq!(shots(Ships, "torpedo", torpedo), [23, 21, 22, 24]);
        assert_eq!(shots(Ships, "classic", classic), [55, 62, 59, 60]);
        assert_eq!(
            shots(super::lap::Frozen(Default::default()), "lap", lap),
            [34; 4]
        );
    }

    #[test]
    fn the_frozen_battleship_seeker_finishes_where_sinkings_are_ambiguous() {
        let spec = "battleship:size=4x4,fleet=4+3+2+2+1,touch=any,shape=bent,sunk=plain";
        let (game, mut stream) = (Battleship::from_spec(spec).unwrap(), Stream::new(1));
        for _ in 0..20 {
            let board = game.draw(&mut stream).unwrap().to_string();
            assert!(shots(Ships, spec, &board).iter().all(|&n| n >= 12));
        }
    }
}
