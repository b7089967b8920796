//! Looks beyond the next answer. It solves a tiny game outright. In a larger one it shoots likely
//! cells that also corner the smallest ship, and once few layouts remain it plays the best few
//! cells out to the end in every one of them.

use fogbench::battleship::{Battleship, Lookahead, shoot};
use fogbench::{Move, Result, Seeker, Setting, Strategy, Stream, View};

const DEEP_REACH: usize = 200_000;

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Plans for the whole hunt: corners the smallest ship and plays endgames out";
    let effort = "It plays shots out wherever at most this many layouts fit";
    let search = "`deep` takes about a second a hunt, whatever the effort";
    Strategy::seeker("planner", summary, |game, options| {
        let is_deep = options.get::<String>("search")? == "deep";
        let reach = if is_deep {
            DEEP_REACH
        } else {
            options.get("effort")?
        };
        Ok(Planner(Lookahead::new(game, reach)))
    })
    .setting(Setting::whole("effort", effort, 0..=200_000, 2000))
    .setting(Setting::choice("search", search, &["usual", "deep"]).optional())
    .slow()
}

#[derive(Clone)]
struct Planner(Lookahead);

impl Seeker<Battleship> for Planner {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(self.0.best_shot(view, stream))
    }
}
