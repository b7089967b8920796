//! Shoots beside its latest hit while it can, and else anywhere.

use fogbench::battleship::{Answer, Battleship};
use fogbench::{Cell, Error, Move, Result, Seeker, Setting, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let reach = Setting::whole("reach", "How many steps from a hit to look", 1..=4, 1);
    Strategy::seeker("neighbour", "Shoots beside its latest hit", |_, options| {
        let reach = options.get("reach")?;
        Ok(Neighbour { reach })
    })
    .setting(reach)
}

#[derive(Clone)]
struct Neighbour {
    reach: usize,
}

impl Seeker<Battleship> for Neighbour {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let latest = view
            .turns()
            .iter()
            .rfind(|turn| turn.answer != Answer::Miss);
        let wound = latest.filter(|turn| turn.answer.plain() == Answer::Hit);
        let is_near = |cell: &Cell| wound.is_some_and(|hit| steps(hit.shot, *cell) <= self.reach);
        let near: Vec<Cell> = view.open_shots().filter(is_near).collect();
        let shot = stream.pick(&near).copied();
        let shot = shot.or_else(|| view.random_shot(stream));
        shot.map(Move::Shot)
            .ok_or_else(|| Error::new("no cell is left"))
    }
}

fn steps(from: Cell, to: Cell) -> usize {
    from.x().abs_diff(to.x()) + from.y().abs_diff(to.y())
}
