//! A game in progress, which travels between the page and the function as a saved game.

use fogbench_games::{
    Finish, Hunt, Match, Move, PERSON, PersonSeeds, Result, SavedGame, Seat, Stream, Verdict, View,
    bail, order_of_moves, referee,
};
use serde_json::{Value, json};

use crate::game::{Loaded, damaged};
use crate::offered::Offered;
use crate::{advice, flawed, pictured};

pub(crate) struct Table<'a, G: Offered> {
    pub loaded: &'a Loaded<G>,
    pub seed: u64,
    /// The starter's and the second's, or a single one.
    pub hunts: Vec<Hunt<G>>,
}

impl<'a, G: Offered> Table<'a, G> {
    pub fn open(loaded: &'a Loaded<G>, saved: &SavedGame) -> Result<Self> {
        let (seed, hunts) = (saved.seed, saved.hunts(&loaded.game).map_err(damaged)?);
        Ok(Self {
            loaded,
            seed,
            hunts,
        })
    }

    /// The `play` of two players with these `names`.
    pub fn of_match(loaded: &'a Loaded<G>, seed: u64, play: &Match<G>, names: [&str; 2]) -> Self {
        let hunt = |seat: Seat| {
            play.hunt(seat)
                .named(names[seat as usize], names[seat.other() as usize])
        };
        let hunts = Seat::BOTH.map(hunt).into();
        Self {
            loaded,
            seed,
            hunts,
        }
    }

    /// A hunt of the board that a bot with no habits would hide.
    pub fn alone(loaded: &'a Loaded<G>, seed: u64) -> Result<Self> {
        let board = loaded
            .game
            .draw(&mut Stream::new(PersonSeeds::of(seed).bot.hider))?;
        let hunt = Hunt::new(&board, &View::new(&loaded.game), None);
        let hunts = vec![hunt.named(PERSON, "uniform")];
        Ok(Self {
            loaded,
            seed,
            hunts,
        })
    }

    /// A hunt that was played on paper.
    pub fn transcribed(loaded: &'a Loaded<G>, turns: &[String]) -> Result<Self> {
        let hunts = vec![on_paper(loaded, turns, |_| true)?.named(PERSON, "one that fits")];
        Ok(Self {
            loaded,
            seed: 0,
            hunts,
        })
    }

    /// The match, unless it is a single hunt.
    pub fn play(&self) -> Option<Match<G>> {
        let pair = self.hunts.first_chunk()?;
        Some(Match::of_hunts(&self.loaded.game, pair))
    }

    /// A single hunt that fails is won by the hider, in the second seat.
    pub fn winner(&self) -> Option<Seat> {
        let mut sides = Seat::BOTH.into_iter().zip(&self.hunts);
        let (seat, hunt) = sides.find(|(_, hunt)| hunt.finish.is_some())?;
        Some(Verdict::ended_by(seat, hunt.ending(), [0; 2]).winner)
    }

    pub fn mover(&self) -> Option<Seat> {
        let mover = self.play().map_or(Some(Seat::Starter), |play| play.mover());
        mover.filter(|_| self.winner().is_none())
    }

    /// After this `choice` of the mover: a shot, a claim or `resign`.
    pub fn after(mut self, choice: &str) -> Result<Self> {
        let Some(mover) = self.mover() else {
            bail!("the game is over, so no move can be made");
        };
        let (game, hunt) = (&self.loaded.game, &mut self.hunts[mover as usize]);
        let mut view = View::after(game, &hunt.turns)?;
        hunt.finish = match choice {
            "resign" => Some(Finish::Resigned),
            _ => {
                let choice = legal_move(&view, choice)?;
                referee::judge(&hunt.board, &mut view, Ok(choice))
            }
        };
        hunt.turns = view.turns().to_vec();
        Ok(self)
    }

    /// With these `turns` and perhaps a `claim` as all the bot's moves, at a board that fits them.
    /// If they are fewer than before, the person's moves after them are taken back too.
    pub fn told(mut self, turns: &[String], claim: Option<(String, bool)>) -> Result<Self> {
        let (loaded, game) = (self.loaded, &self.loaded.game);
        let Some(bot) = self.hunts.iter().position(|hunt| hunt.seeker != PERSON) else {
            bail!("no bot plays this game");
        };
        let told = match &claim {
            None => on_paper(loaded, turns, |_| true)?,
            Some((claim, is_right)) => {
                let board = game.parse_board(claim.trim_start_matches("claim "))?;
                let is_wrong = |other: &G::Board| game.judge_claim(other, &board) == Some(false);
                let mut hunt = on_paper(loaded, turns, |other| *is_right || is_wrong(other))?;
                if *is_right {
                    hunt = Hunt::read(game, &board, &hunt.text().moves)
                        .map_err(flawed("contradiction"))?;
                }
                hunt
            }
        };
        self.hunts[bot] = told.named(&self.hunts[bot].seeker, PERSON);
        let names = Vec::from_iter(self.hunts.iter().map(|hunt| &*hunt.seeker));
        let (Some(play), Some(&names)) = (self.play(), names.first_chunk()) else {
            bail!("a single hunt has no rival to answer");
        };
        let table = Self::of_match(loaded, self.seed, &play, names);
        match claim {
            Some((claim, _)) => table.after(&claim),
            None => Ok(table),
        }
    }

    pub fn show(&self) -> Result<Value> {
        let (
            Loaded {
                game, name, spec, ..
            },
            play,
        ) = (self.loaded, self.play());
        let afloat = |hunt: &Hunt<G>| View::after(game, &hunt.turns).map(|view| G::afloat(&view));
        let order = order_of_moves(game, &self.hunts);
        Ok(json!({
            "saved": SavedGame::new(name, spec, self.seed, &self.hunts).to_toml()?,
            "seed": self.seed.to_string(),
            "sides": Vec::from_iter(self.hunts.iter().map(|hunt| pictured::Side::of(game, hunt))),
            "afloat": self.hunts.iter().map(afloat).collect::<Result<Vec<_>>>()?,
            "order": Vec::from_iter(order.iter().map(|it| it.seat as u8)),
            "mover": self.mover().map(|seat| seat as u8),
            "winner": self.winner().map(|seat| seat as u8),
            "salvo": play.and_then(|play| play.place_in_salvo()),
        }))
    }
}

/// Reads a shot or a claim that may be made in `view`.
pub(crate) fn legal_move<G: Offered>(view: &View<G>, text: &str) -> Result<Move<G>> {
    let choice = match text.strip_prefix("claim ") {
        Some(board) => Move::claim(view.game().parse_board(board)?),
        None => Move::Shot(view.game().parse_shot(text)?),
    };
    view.check(&choice).map(|()| choice)
}

/// The hunt with these `turns`, of a `wanted` board that stands for the one on paper.
fn on_paper<G: Offered>(
    loaded: &Loaded<G>,
    turns: &[String],
    wanted: impl Fn(&G::Board) -> bool,
) -> Result<Hunt<G>> {
    let view = advice::follow(loaded, turns)?.view;
    Hunt::fitting(&view, &mut Stream::new(0), wanted).map_err(flawed("contradiction"))
}
