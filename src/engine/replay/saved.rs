//! Tells a saved game of `play`, by having the referee judge its moves again.

use fogbench_games::{Error, Finish, Game, Hunt, Match, Result, Seat, Verdict, bail, excerpt};

use super::story::Output;
use crate::report::discretion::Discretion;
use crate::report::story::{Story, deed, printable};
use crate::store::saved_game::SavedGame;

/// The starter's hunt and the second's.
pub(crate) fn hunts<G: Game>(game: &G, saved: &SavedGame) -> Result<[Hunt<G>; 2]> {
    let players = [&saved.starter, &saved.second];
    let names = players.map(|it| excerpt(&it.name));
    let read = |own: usize| {
        let (player, board) = (players[own], game.parse_board(&players[1 - own].board)?);
        let mut hunt = Hunt::read(game, &board, &player.moves)?;
        if let Some(reason) = &player.forfeit {
            hunt.finish = Some(Finish::Forfeit(Error::new(printable(reason))));
        }
        Ok::<_, Error>(hunt.named(&names[own], &names[1 - own]))
    };
    let hunts = [read(0)?, read(1)?];
    let play = Match::of_hunts(game, &hunts);
    for (seat, hunt) in Seat::BOTH.into_iter().zip(&hunts) {
        if !play.hunt(seat).choices().eq(hunt.choices()) {
            bail!(
                "the moves of `{}` do not fit the boards and the turns, so the file is damaged",
                hunt.seeker
            );
        }
    }
    Ok(hunts)
}

pub(crate) fn show<G: Game>(game: &G, saved: &SavedGame, output: Output) -> Result<String> {
    let hunts = hunts(game, saved)?;
    let names = hunts.each_ref().map(|hunt| hunt.seeker.clone());
    let mut sides = Seat::BOTH.into_iter().zip(&hunts);
    let decider = sides.find(|(_, hunt)| hunt.finish.is_some());
    let result = decider.map(|(seat, hunt)| {
        let winner = &names[Verdict::ended_by(seat, hunt.ending(), [0; 2]).winner as usize];
        format!("{winner} wins: {} {}.", hunt.seeker, deed(hunt))
    });
    let [starter, second] = &names;
    let (name, seed) = (excerpt(&saved.game), saved.seed);
    let mut story = Story {
        title: format!("{starter} against {second}"),
        setting: format!("{name}, seed {seed}; {starter} starts"),
        result: result.unwrap_or_else(|| "The game was left unfinished.".to_owned()),
        hunts: hunts.into(),
        warnings: Vec::new(),
        advice: None,
    };
    if let Output::Page = output {
        story = Discretion::applied_to(story);
    }
    Ok(output.tell(game, &story))
}
