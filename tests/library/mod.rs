//! fogbench as another crate uses it.

mod batched;
mod bots;
mod reasoner;
mod reuse;
mod stopping;
mod tournament;

use std::sync::{Arc, Mutex};

use fogbench::battleship::Battleship;
use fogbench::{Error, Event, Move, Result, Seeker, Strategy, Stream, Tournament, View};

const TINY: &str = "classic:size=4x4,fleet=3+2";

type Rule = dyn Fn(&View<Battleship>) -> Option<fogbench::Cell> + Send + Sync;

/// A seeker that shoots by a rule of the view.
#[derive(Clone)]
struct Ruled(Arc<Rule>);

impl Seeker<Battleship> for Ruled {
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        let shot = self.0(view).map(Move::Shot);
        shot.ok_or_else(|| Error::new("no idea"))
    }
}

fn ruled(
    name: &'static str,
    rule: impl Fn(&View<Battleship>) -> Option<fogbench::Cell> + Send + Sync + 'static,
) -> Strategy<Battleship> {
    let seeker = Ruled(Arc::new(rule));
    Strategy::seeker(name, "Follows a rule", move |_, _| Ok(seeker.clone()))
}

fn pair() -> Tournament {
    Tournament::new().game(TINY).bot("density").bot("random")
}

/// `tournament` with an observer that keeps what `pick` takes from each event.
fn observed<T: Send + 'static>(
    tournament: Tournament,
    pick: impl Fn(Event<'_>) -> Option<T> + Send + Sync + 'static,
) -> (Tournament, Arc<Mutex<Vec<T>>>) {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let kept = Arc::clone(&seen);
    let observer = move |event: Event<'_>| kept.lock().unwrap().extend(pick(event));
    (tournament.observe(observer), seen)
}
