//! The contract that every shipped strategy keeps, under many rules. A new bot is tested here
//! as soon as it is in its game's list.

use std::collections::HashSet;

use crate::bots;
use crate::error::{Kind, Result};
use crate::game::catalogue::Catalogue;
use crate::game::player::{Concealer, Hunter};
use crate::game::referee::Finish;
use crate::game::{Ending, Game, Strategy};
use crate::run::transcript;

const BATTLESHIP_RULES: [&str; 8] = [
    "torpedo",
    "classic",
    "russian:size=6x5,fleet=3+2+1+1",
    "classic:size=4x4,fleet=3+2+2,sunk=plain",
    "torpedo:size=5x4,fleet=4+2+1,touch=any,sunk=length",
    "torpedo:size=5x5,fleet=5+3,touch=none",
    "classic:size=1x16,fleet=3+1,touch=corners",
    "classic:size=1x1,fleet=1",
];

const LAP_RULES: [&str; 6] = [
    "lap:size=6x6",
    "lap:size=4x4,regions=2",
    "lap:size=6x4,regions=6",
    "lap:size=5x3,regions=3",
    "lap:size=2x10,regions=5",
    "lap:size=2x2,regions=2,claims=exact",
];

#[test]
fn every_battleship_strategy_keeps_the_contract() {
    check_all(bots::battleship::strategies(), &BATTLESHIP_RULES);
}

#[test]
fn every_lap_strategy_keeps_the_contract() {
    check_all(bots::lap::strategies(), &LAP_RULES);
}

fn check_all<G: Game>(strategies: Vec<Strategy<G>>, rules: &[&str]) {
    let catalogue = Catalogue::new(strategies);
    let mut names = HashSet::new();
    for strategy in &catalogue.strategies {
        let name = strategy.name;
        assert!(names.insert(name), "{name} is listed twice");
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        assert!(name.chars().all(is_plain), "{name} is hard to type");
        assert!(!strategy.summary.is_empty(), "{name} has no summary");
    }
    for (number, rules) in (0..).zip(rules) {
        let game = G::from_spec(rules).unwrap();
        for strategy in &catalogue.strategies {
            let trial = Trial {
                game: &game,
                catalogue: &catalogue,
                name: strategy.name,
                place: format!("{} in {rules}", strategy.name),
                first_seed: 100 * number,
                // Under `claims=exact` a bot may have to guess between twins.
                may_guess: rules.contains("exact"),
            };
            let result = match (strategy.is_seeker(), strategy.is_slow) {
                (true, true) => trial.seeker(1),
                (true, false) => trial.seeker(3),
                (false, _) => trial.hider(),
            };
            if let Err(error) = result {
                let is_refusal = error.kind() == Kind::Unsupported && number > 0;
                assert!(is_refusal, "{}: {error}", trial.place);
            }
        }
    }
}

struct Trial<'a, G: Game> {
    game: &'a G,
    catalogue: &'a Catalogue<G>,
    name: &'a str,
    place: String,
    first_seed: u64,
    may_guess: bool,
}

impl<G: Game> Trial<'_, G> {
    /// Its boards are legal, follow from the seed alone, and can be read back from their text.
    fn hider(&self) -> Result<()> {
        let hider = self.catalogue.hider(self.game, &self.name.parse()?)?;
        let mut used = Concealer::new(&hider.prototype);
        for seed in self.first_seed..self.first_seed + 3 {
            let board = used.hide(self.game, seed)?;
            self.game.check_board(&board)?;
            let text = board.to_string();
            let again = Concealer::new(&hider.prototype).hide(self.game, seed)?;
            assert_eq!(again.to_string(), text, "{}", self.place);
            assert_eq!(self.game.parse_board(&text)?.to_string(), text);
        }
        Ok(())
    }

    /// It solves boards, remembers nothing, and copes with shots that it did not choose.
    fn seeker(&self, hunts: u64) -> Result<()> {
        let (mut used, mut blundering) = (self.hunter("")?, self.hunter(":blunder=0.4")?);
        let uniform = self.catalogue.hider(self.game, &"uniform".parse()?)?;
        let mut hider = Concealer::new(&uniform.prototype);
        for seed in self.first_seed..self.first_seed + hunts {
            let board = hider.hide(self.game, !seed)?;
            self.solve(&mut blundering, &board, seed);

            // Handed half of another's hunt at once, as `advise` does.
            used.begin(seed)?;
            let turns = blundering.view.turns();
            for turn in &turns[..turns.len() / 2] {
                used.view.record(turn.shot, turn.answer)?;
            }
            let finish = std::iter::repeat_with(|| used.step(&board))
                .flatten()
                .next();
            self.accept(&finish.unwrap());

            // Prepared anew, so that it shares no cache with the one that has played.
            let fresh = self.solve(&mut self.hunter("")?, &board, seed);
            assert_eq!(self.solve(&mut used, &board, seed), fresh, "{}", self.place);
        }
        Ok(())
    }

    fn hunter(&self, options: &str) -> Result<Hunter<G>> {
        let spec = format!("{}{options}", self.name).parse()?;
        let (seeker, _) = self.catalogue.seeker(self.game, &spec)?;
        Ok(Hunter::new(self.game, &seeker.prototype))
    }

    fn solve(&self, hunter: &mut Hunter<G>, board: &G::Board, seed: u64) -> String {
        self.accept(&hunter.hunt(board, seed));
        transcript::write(hunter.view.turns(), None)
    }

    fn accept(&self, finish: &Finish<G>) {
        if let Finish::Forfeit(error) = finish {
            panic!("{} forfeits: {error}", self.place);
        }
        let is_fine = finish.ending() == Ending::Solved || self.may_guess;
        assert!(is_fine, "{} claims wrongly", self.place);
    }
}
