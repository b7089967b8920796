//! What a Rust `Player` is told, and when it forgets.

use std::sync::{Arc, Mutex};

use fogbench::battleship::{Battleship, Board};
use fogbench::{Game, Hider, Move, Player, Result, Seeker, Strategy, Stream, Tournament, View};

/// It panics in the move or in the lesson that follows so many games.
#[derive(Clone, Default)]
struct Diarist {
    games: u32,
    board: Option<Board>,
    lapses: [Option<u32>; 2],
    /// At each board that it made, the games that it remembered.
    diary: Arc<Mutex<Vec<u32>>>,
}

impl Hider<Battleship> for Diarist {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        self.diary.lock().unwrap().push(self.games);
        Ok(self.board.insert(game.draw(stream)?).clone())
    }
}

impl Seeker<Battleship> for Diarist {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        assert!(view.rival().is_none() && self.lapses[0] != Some(self.games));
        Ok(Move::Shot(view.random_shot(stream).unwrap()))
    }
}

impl Player<Battleship> for Diarist {
    fn learn(&mut self, view: &View<Battleship>, won: bool) {
        assert_eq!(Some(view.rival().unwrap().own_board()), self.board.as_ref());
        assert_eq!(won, view.game().is_solved(view));
        assert_ne!(self.lapses[1], Some(self.games));
        self.games += 1;
    }
}

/// Its diary and its forfeits after a round against two rivals.
fn play(lapses: [Option<u32>; 2], series: Option<u32>) -> (Vec<u32>, u64) {
    let diarist = Diarist {
        lapses,
        ..Diarist::default()
    };
    let diary = Arc::clone(&diarist.diary);
    let strategy = Strategy::player("diarist", "", move |_, _| Ok(diarist.clone()));
    let field = Tournament::new()
        .with(strategy)
        .game("torpedo")
        .rounds(1)
        .threads(1);
    let field = field
        .bot("diarist")
        .bot("random")
        .bot("parity")
        .keep_going(true);
    let results = series
        .into_iter()
        .fold(field, Tournament::series)
        .run()
        .unwrap();
    let forfeits = results.standings().iter().map(|row| row.forfeits()).sum();
    (diary.lock().unwrap().clone(), forfeits)
}

#[test]
fn one_memory_hides_and_seeks_and_lasts_for_one_series() {
    assert_eq!(play([None; 2], Some(4)), ([0, 1, 2, 3].repeat(2), 0));
    assert_eq!(play([None; 2], None), (vec![0, 0], 0));
}

#[test]
fn a_panic_costs_one_game_and_the_memory() {
    assert_eq!(
        play([Some(2), None], Some(5)),
        ([0, 1, 2, 0, 1].repeat(2), 2)
    );
    assert_eq!(play([None, Some(1)], Some(4)), ([0, 1, 0].repeat(2), 2));
}
