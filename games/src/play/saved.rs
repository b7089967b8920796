//! A saved game: the rules, the boards and every move, so that no bot is needed to show it again.

use serde::{Deserialize, Serialize};

use crate::{
    Error, FORMAT, Finish, Game, Hunt, Match, Result, Seat, bail, check_format, excerpt, printable,
};

/// The person's name in a saved game.
pub const PERSON: &str = "player";

/// Readers ignore keys that they do not know, so a later release can add some.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedGame {
    format: u32,
    /// As typed.
    pub game: String,
    /// The game's canonical spec.
    pub rules: String,
    pub seed: u64,
    starter: SavedPlayer,
    second: SavedPlayer,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct SavedPlayer {
    name: String,
    /// The one that this player hid. A starter who hunts alone has none.
    board: Option<String>,
    /// As in hunts.csv. The rules say how the two players' moves interleave.
    moves: String,
    /// Why the player forfeited after those moves.
    forfeit: Option<String>,
}

impl SavedGame {
    /// The game of these named `hunts`: the starter's and the second's, or a single one.
    pub fn new<G: Game>(game: &str, rules: &str, seed: u64, hunts: &[Hunt<G>]) -> Self {
        let mut players = [SavedPlayer::default(), SavedPlayer::default()];
        for (own, hunt) in hunts.iter().enumerate() {
            let text = hunt.text();
            players[own].name.clone_from(&hunt.seeker);
            players[own].moves = text.moves;
            players[own].forfeit = text.failure.as_ref().map(Error::to_string);
            players[1 - own].name.clone_from(&hunt.hider);
            players[1 - own].board = Some(text.board);
        }
        let [starter, second] = players;
        Self {
            format: FORMAT,
            game: game.to_owned(),
            rules: rules.to_owned(),
            seed,
            starter,
            second,
        }
    }

    pub fn to_toml(&self) -> Result<String> {
        toml::to_string(self).map_err(|error| Error::new(error.to_string()))
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: i64,
        }

        let damaged = |error: toml::de::Error| {
            let cure = "give a file of `play --save` or of the page";
            Error::new(format!(
                "it is no saved game ({}); {cure}",
                excerpt(error.message())
            ))
        };
        // First, because all else may look different in a later format.
        let Head { format } = toml::from_str(text).map_err(damaged)?;
        check_format(format)?;
        toml::from_str(text).map_err(damaged)
    }

    /// Its hunts, the starter's first, once the referee has judged their moves again.
    pub fn hunts<G: Game>(&self, game: &G) -> Result<Vec<Hunt<G>>> {
        let read = |player: &SavedPlayer, rival: &SavedPlayer| {
            let [name, hider] = [player, rival].map(|it| excerpt(&it.name));
            let Some(board) = &rival.board else {
                bail!("`{hider}` has no board, so the file is damaged");
            };
            let mut hunt = Hunt::read(game, &game.parse_board(board)?, &player.moves)?;
            if let Some(reason) = &player.forfeit {
                if hunt
                    .finish
                    .as_ref()
                    .is_some_and(|it| it.failure().is_none())
                {
                    bail!("`{name}` forfeits after its last move, so the file is damaged");
                }
                hunt.finish = Some(Finish::Forfeit(Error::new(printable(reason))));
            }
            Ok(hunt.named(&name, &hider))
        };
        let (starter, second) = (&self.starter, &self.second);
        if starter.board.is_none() && second.moves.is_empty() && second.forfeit.is_none() {
            return Ok(vec![read(starter, second)?]);
        }
        let hunts = [read(starter, second)?, read(second, starter)?];
        let play = Match::of_hunts(game, &hunts);
        for (seat, hunt) in Seat::BOTH.into_iter().zip(&hunts) {
            if !play.hunt(seat).choices().eq(hunt.choices()) {
                bail!(
                    "the moves of `{}` do not fit the boards and the turns, so the file is damaged",
                    hunt.seeker
                );
            }
        }
        if hunts.iter().all(|hunt| hunt.finish.is_some()) {
            bail!("both players end the game, so the file is damaged");
        }
        Ok(hunts.into())
    }
}
