//! Puts every shipped strategy through the contract, under many rules. A new bot is tested here
//! as soon as it is in its game's list.

use std::collections::HashSet;

use fogbench_bots::{battleship, lap};
use fogbench_games::{Catalogue, Ending, ErrorKind, Game, contract};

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
    check_all(battleship::catalogue(), &BATTLESHIP_RULES);
}

#[test]
fn every_lap_strategy_keeps_the_contract() {
    check_all(lap::catalogue(), &LAP_RULES);
}

fn check_all<G: Game>(catalogue: Catalogue<G>, rules: &[&str]) {
    let mut names = HashSet::new();
    // Once for all, so that a tiny game is solved only once.
    let games = Vec::from_iter(rules.iter().map(|rules| G::from_spec(rules).unwrap()));
    for strategy in catalogue.strategies {
        let name = strategy.info.name;
        assert!(
            names.insert((name, strategy.info.role.word())),
            "{name} is listed twice"
        );
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        assert!(name.chars().all(is_plain), "{name} is hard to type");
        assert!(!strategy.info.summary.is_empty(), "{name} has no summary");
        for (number, (rules, game)) in (0..).zip(rules.iter().zip(&games)) {
            // Under `claims=exact` a bot may have to guess between twins.
            let is_fine = |ending: &Ending| *ending == Ending::Solved || rules.contains("exact");
            match contract::check(game, &strategy, 100 * number) {
                Ok(endings) => assert!(endings.iter().all(is_fine), "{name} errs in {rules}"),
                Err(error) if error.kind() == ErrorKind::Unsupported && number > 0 => {}
                Err(error) => panic!("{name} in {rules}: {error}"),
            }
        }
    }
}
