//! Seekers that take many hunts at once, and strategies whose play is recorded.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fogbench::battleship::{Battleship, shoot};
use fogbench::{Move, Result, Seeker, Strategy, Stream, Tournament, View};

use crate::common::Scratch;

/// Shoots at random, notes the most hunts that it was given at once, and may drop one move.
#[derive(Clone, Default)]
struct Crowd(Arc<AtomicUsize>, bool);

impl Seeker<Battleship> for Crowd {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(view.random_shot(stream))
    }

    fn choose_all(
        &mut self,
        hunts: &mut [(&View<Battleship>, &mut Stream)],
    ) -> Vec<Result<Move<Battleship>>> {
        self.0.fetch_max(hunts.len(), Ordering::Relaxed);
        let hunts = hunts.iter_mut().skip(usize::from(self.1));
        hunts
            .map(|(view, stream)| self.choose(view, stream))
            .collect()
    }
}

fn tournament(
    crowd: &Crowd,
    declare: fn(Strategy<Battleship>) -> Strategy<Battleship>,
) -> Tournament {
    let crowd = crowd.clone();
    let strategy = Strategy::seeker("crowd", "", move |_, _| Ok(crowd.clone()));
    let tournament = Tournament::new().with(declare(strategy)).game("torpedo");
    tournament
        .settings(r#"{"bots": [{"label": "c:1", "spec": "crowd"}]}"#)
        .bot("parity:hider=edges")
        .seed(1)
        .rounds(300)
}

#[test]
fn a_batched_seeker_gets_many_hunts_at_once_and_plays_the_same_games() {
    let crowd = Crowd::default();
    let results = |declare| {
        let mut tables = tournament(&crowd, declare).run().unwrap().records();
        tables.retain(|table| table.name != "timing");
        (tables, crowd.0.load(Ordering::Relaxed))
    };
    let (alone, together) = (results(|strategy| strategy), results(Strategy::batched));
    assert_eq!(alone.0, together.0);
    assert_eq!((alone.1, together.1), (0, 256));
    let error = tournament(&Crowd(Arc::default(), true), Strategy::batched).run();
    assert!(error.unwrap_err().to_string().contains("moves for"));
}

#[test]
fn a_recorded_seeker_replays_in_a_program_that_lacks_it() {
    let scratch = Scratch::new();
    let recorded = tournament(&Crowd::default(), Strategy::recorded).rounds(3);
    let results = recorded.out(scratch.path("o")).run().unwrap();
    assert!(
        scratch
            .ok("replay o --round 2 --bot c:1")
            .contains("solved the board")
    );
    for (name, text) in results.records().iter().map(fogbench::Records::to_csv) {
        assert_eq!(text, scratch.read(&format!("o/{name}")));
    }
    assert!(results.report().contains("Worst hunts"));
    let unstored = tournament(&Crowd::default(), Strategy::recorded)
        .run()
        .unwrap()
        .report();
    assert!(unstored.contains("Standings") && !unstored.contains("Worst hunts"));
}
