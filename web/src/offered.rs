//! What the page needs of each game beyond its [`Picture`](fogbench_games::Picture).

use fogbench_games::battleship::{Battleship, Chart, Sunk};
use fogbench_games::lap::{Lap, Solver};
use fogbench_games::{Catalogue, Game, Picture, Reasoner, Result, View};
use serde_json::{Value, json};

pub(crate) trait Offered: Game + Picture<Self> {
    /// The rivals, from the weakest. Stored games name them, so none may be taken away.
    const LEVELS: [&str; 5];
    /// The latest games that `learner` is told of. It learns them again for each move.
    const REMEMBERED: usize;
    /// The signs of board text: for an empty cell, and then for each piece.
    const SIGNS: &str;

    fn catalogue() -> Catalogue<Self>;

    /// Those of the rules that the page explains. `pieces` has the cells of each ship or region.
    fn rules(&self) -> Value;

    /// The sizes of the ships that may be afloat.
    fn afloat(_view: &View<Self>) -> Vec<usize> {
        Vec::new()
    }

    /// What two `shots` promise at once: the chance of a hit, or the bits that the answer tells.
    fn promise(view: &View<Self>, shots: [Self::Shot; 2]) -> Result<[f64; 2]>;
}

impl Offered for Battleship {
    const LEVELS: [&str; 5] = [
        "hunt-target:blunder=0.3",
        "parity",
        "density",
        "planner",
        "learner",
    ];
    const REMEMBERED: usize = 20;
    const SIGNS: &str = ".abcdefghijklmnopqrstuvwxyz";

    fn catalogue() -> Catalogue<Self> {
        fogbench_bots::battleship::catalogue()
    }

    fn rules(&self) -> Value {
        // Each way to write an answer, of which the rules keep those that differ.
        let ships = self.fleet().iter().enumerate();
        let of_ship = |(ship, size): (usize, &usize)| {
            let name = if self.is_named() {
                format!(" ship {ship}")
            } else {
                String::new()
            };
            [format!("hit{name}"), format!("sunk {size}{name}")]
        };
        let mut answers = vec!["miss".to_owned()];
        for text in ships.flat_map(of_ship) {
            let answer = self.parse_answer(&text).map(|answer| answer.to_string());
            answers.extend(answer.ok().filter(|answer| !answers.contains(answer)));
        }
        json!({
            "pieces": self.fleet(),
            "touch": self.touch().to_string(),
            "shape": self.shape().to_string(),
            "sunk": self.sunk().to_string(),
            "hit": self.hit().to_string(),
            "isNamed": self.is_named(),
            "isSalvo": self.is_salvo(),
            "answers": answers,
        })
    }

    fn afloat(view: &View<Self>) -> Vec<usize> {
        let game = view.game();
        if game.is_solved(view) {
            return Vec::new();
        } else if game.sunk() == Sunk::None {
            return game.fleet().to_vec();
        }
        let mut chart = Chart::new(game);
        chart.update(view);
        chart.afloat().collect()
    }

    fn promise(view: &View<Self>, shots: [Self::Shot; 2]) -> Result<[f64; 2]> {
        let (outlook, size) = (
            Reasoner::new(view.game())?.outlook(view)?,
            view.game().size(),
        );
        Ok(shots.map(|cell| {
            size.index_of(cell)
                .map_or(0.0, |at| outlook.chances()[0][at])
        }))
    }
}

impl Offered for Lap {
    const LEVELS: [&str; 5] = [
        "random:blunder=0.8",
        "sweep",
        "entropy",
        "planner",
        "learner",
    ];
    const REMEMBERED: usize = 12;
    const SIGNS: &str = ".123456";

    fn catalogue() -> Catalogue<Self> {
        fogbench_bots::lap::catalogue()
    }

    fn rules(&self) -> Value {
        json!({ "pieces": vec![self.region_cells(); self.regions()] })
    }

    fn promise(view: &View<Self>, shots: [Self::Shot; 2]) -> Result<[f64; 2]> {
        let mut solver = Solver::thorough(view.game());
        let splits = solver.candidates(view).splits();
        let split = |shot| splits.iter().find(|split| split.window == shot);
        Ok(shots.map(|shot| split(shot).map_or(0.0, |split| split.entropy)))
    }
}
