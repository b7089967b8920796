//! Tells a saved game of `play`, by having the referee judge its moves again.

use fogbench_games::written::moves::{self, Transcript};
use fogbench_games::{Error, Finish, Game, Match, Move, Result, Seat, Verdict, bail, excerpt};

use super::story::Form;
use crate::report::discretion::Discretion;
use crate::report::story::{Hunt, Story};
use crate::store::saved_game::{SavedGame, SavedPlayer};

pub(in crate::engine) fn show<G: Game>(game: &G, saved: &SavedGame, form: Form) -> Result<String> {
    let players = [&saved.starter, &saved.second];
    let (play, names) = (rematch(game, players)?, players.map(|it| excerpt(&it.name)));
    let hunts = Seat::BOTH.map(|seat| {
        let forfeit = players[seat as usize].forfeit.as_deref().map(printable);
        let forfeit = forfeit.map(|reason| Finish::Forfeit(Error::new(reason)));
        Hunt {
            seeker: names[seat as usize].clone(),
            hider: names[seat.other() as usize].clone(),
            board: play.target(seat).clone(),
            turns: play.view(seat).turns().to_vec(),
            finish: forfeit.or_else(|| play.finish(seat).cloned()),
        }
    });
    let mut sides = Seat::BOTH.into_iter().zip(&hunts);
    let result = sides
        .find(|(_, hunt)| hunt.finish.is_some())
        .map(|(seat, hunt)| {
            let winner = &names[Verdict::ended_by(seat, hunt.ending(), [0; 2]).winner as usize];
            format!("{winner} wins: {} {}.", hunt.seeker, hunt.deed())
        });
    let [starter, second] = &names;
    let mut story = Story {
        title: format!("{starter} against {second}"),
        setting: format!(
            "{}, seed {}; {starter} starts",
            excerpt(&saved.game),
            saved.seed
        ),
        result: result.unwrap_or_else(|| "The game was left unfinished.".to_owned()),
        hunts: hunts.into(),
        warnings: Vec::new(),
        advice: None,
    };
    if let Form::Page = form {
        story = Discretion::applied_to(story);
    }
    Ok(form.tell(game, &story))
}

/// The match after every move of the `players`, the starter first.
fn rematch<G: Game>(game: &G, players: [&SavedPlayer; 2]) -> Result<Match<G>> {
    let [starter, second] = players.map(|player| game.parse_board(&player.board));
    let mut play = Match::new(game, starter?, second?)?;
    let [starter, second] = players.map(|player| moves::read(game, &player.moves));
    let hunts = [starter?, second?];
    while let Some(seat) = play.mover() {
        let Transcript { turns, claim } = &hunts[seat as usize];
        match (turns.get(play.view(seat).turns().len()), claim) {
            (Some(turn), _) => play.play(Move::Shot(turn.shot))?,
            (None, Some(board)) => play.play(Move::claim(board.clone()))?,
            (None, None) => break,
        }
    }
    for (seat, hunt) in Seat::BOTH.into_iter().zip(&hunts) {
        let claim = play.finish(seat).and_then(Finish::claim);
        if play.view(seat).turns() != hunt.turns || claim != hunt.claim.as_ref() {
            let name = excerpt(&players[seat as usize].name);
            bail!(
                "the moves of `{name}` do not fit the boards and the turns, so the file is damaged"
            );
        }
    }
    Ok(play)
}

/// A file from elsewhere must not send control codes to the terminal.
fn printable(reason: &str) -> String {
    reason.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
