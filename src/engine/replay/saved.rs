//! Tells a saved game, by having the referee judge its moves again.

use fogbench_games::{Ending, Game, Hunt, Result, SavedGame, excerpt};

use super::story::Output;
use crate::report::discretion::Discretion;
use crate::report::story::{Story, deed};

pub(crate) fn show<G: Game>(game: &G, saved: &SavedGame, output: Output) -> Result<String> {
    let hunts = saved.hunts(game)?;
    let (starter, second) = (hunts[0].seeker.clone(), hunts[0].hider.clone());
    let setting = format!("{}, seed {}", excerpt(&saved.game), saved.seed);
    let mut story = match &hunts[..] {
        [alone] => Story::of_hunt(format!("{starter} hunts alone"), setting, alone.clone()),
        _ => Story {
            title: format!("{starter} against {second}"),
            setting: format!("{setting}; {starter} starts"),
            result: result(&hunts),
            hunts,
            warnings: Vec::new(),
            advice: None,
        },
    };
    if let Output::Page = output {
        story = Discretion::applied_to(story);
    }
    Ok(output.tell(game, &story))
}

fn result<G: Game>(hunts: &[Hunt<G>]) -> String {
    let Some(hunt) = hunts.iter().find(|hunt| hunt.finish.is_some()) else {
        return "The game was left unfinished.".to_owned();
    };
    let is_solved = hunt.ending() == Ending::Solved;
    let winner = if is_solved { &hunt.seeker } else { &hunt.hider };
    format!("{winner} wins: {} {}.", hunt.seeker, deed(hunt))
}
