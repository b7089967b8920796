//! Finds the game that a request is about, and passes the request on.

use std::sync::LazyLock;

use fogbench_games::battleship::Battleship;
use fogbench_games::lap::Lap;
use fogbench_games::{
    Catalogue, Error, Flaw, GameInfo, Options, PersonSeeds, Result, SavedGame, Spec, Stream, bail,
    excerpt,
};
use serde_json::{Value, json};

use crate::offered::Offered;
use crate::request::Request;
use crate::table::Table;
use crate::{advice, flawed, pictured, review, rival};

/// The games on offer: every preset, and a shorter LAP. They are kept only for their tables.
static MENU: LazyLock<Result<Vec<Box<dyn AnyGame>>>> = LazyLock::new(|| {
    let presets = GameInfo::of::<Battleship>()
        .presets
        .into_iter()
        .map(|preset| preset.0);
    presets
        .chain(["lap", "lap:size=6x6"])
        .map(|name| load(name, name))
        .collect()
});

pub(crate) fn answer(request: Request) -> Result<Value> {
    use Request::*;
    let menu = MENU.as_ref().map_err(Error::clone)?;
    let (spec, saved) = match &request {
        Menu {} => return Ok(menu.iter().map(|game| game.rules()).collect()),
        Draw { game, .. }
        | Check { game, .. }
        | Start { game, .. }
        | Alone { game, .. }
        | Watch { game, .. }
        | Advise { game, .. }
        | Transcribe { game, .. } => (game.clone(), None),
        Open { saved }
        | Play { saved, .. }
        | Think { saved, .. }
        | Tell { saved, .. }
        | Review { saved, .. }
        | Retry { saved, .. } => {
            let saved = SavedGame::from_toml(saved).map_err(damaged)?;
            (saved.rules.clone(), Some(saved))
        }
    };
    match menu.iter().find(|game| game.is(&spec)) {
        Some(game) => game.answer(request, saved),
        // In an odd game, to learn may take many seconds.
        None if matches!(&request, Start { memory, .. } | Think { memory, .. } if !memory.is_empty()) =>
        {
            bail!("a bot remembers only games that are on the menu")
        }
        None => {
            let name = saved.as_ref().map_or(&spec, |saved| &saved.game);
            load(&excerpt(name), &spec)
                .map_err(damaged)?
                .answer(request, saved)
        }
    }
}

/// Calls the cause of an error damage, unless it is that the page cannot take a sound file.
pub(crate) fn damaged(error: Error) -> Error {
    match error.findings::<Flaw>().map(|flaw| flaw.kind) {
        Some("later" | "large") => error,
        _ => flawed("damaged")(error),
    }
}

fn load(name: &str, spec: &str) -> Result<Box<dyn AnyGame>> {
    let (spec, lap): (Spec, _) = (spec.parse()?, GameInfo::of::<Lap>());
    Ok(match lap.names().any(|name| spec.is_named(name)) {
        true => Box::new(Loaded::<Lap>::new(name, &lap.options(&spec)?)?),
        false => Box::new(Loaded::<Battleship>::new(
            name,
            &GameInfo::of::<Battleship>().options(&spec)?,
        )?),
    })
}

/// A [`Loaded`] game of any type.
trait AnyGame: Send + Sync {
    fn is(&self, spec: &str) -> bool;
    fn rules(&self) -> Value;
    fn answer(&self, request: Request, saved: Option<SavedGame>) -> Result<Value>;
}

pub(crate) struct Loaded<G: Offered> {
    pub game: G,
    pub name: String,
    /// The canonical one.
    pub spec: String,
    pub catalogue: Catalogue<G>,
}

impl<G: Offered> Loaded<G> {
    fn new(name: &str, options: &Options) -> Result<Self> {
        /// The catalogue gives fewer to a game in which reasoning takes seconds.
        const LEAST_ROUNDS: u64 = 200;
        let (game, catalogue) = (G::from_options(options)?, G::catalogue());
        if (catalogue.default_rounds)(&game) < LEAST_ROUNDS {
            let fault = format!(
                "`{}` is too large for the page; use the commands",
                excerpt(name)
            );
            return Err(flawed("large")(Error::new(fault)));
        }
        Ok(Self {
            game,
            name: name.to_owned(),
            spec: options.spec(G::NAME).to_string(),
            catalogue,
        })
    }

    /// The legal board that has these `pieces` on its cells.
    fn painted(&self, pieces: &[Option<u8>]) -> Result<G::Board> {
        let sign = |piece: &Option<u8>| {
            let place = piece.map_or(0, |piece| usize::from(piece) + 1);
            G::SIGNS.chars().nth(place).unwrap_or('?')
        };
        let rows = pieces.chunks(self.game.size().width());
        let rows = Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(sign))));
        self.game.parse_board(&rows.join("/"))
    }
}

impl<G: Offered> AnyGame for Loaded<G> {
    fn is(&self, spec: &str) -> bool {
        self.name == spec || self.spec == spec
    }

    fn rules(&self) -> Value {
        let mut rules = self.game.rules();
        rules["game"] = json!(G::NAME);
        rules["name"] = json!(self.name);
        rules["spec"] = json!(self.spec);
        rules["levels"] = json!(G::LEVELS);
        rules["remembered"] = json!(G::REMEMBERED);
        rules["frame"] = json!(pictured::Frame::of(&self.game));
        rules
    }

    fn answer(&self, request: Request, saved: Option<SavedGame>) -> Result<Value> {
        let game = &self.game;
        let table = || {
            Table::open(
                self,
                saved
                    .as_ref()
                    .ok_or_else(|| Error::new("no game is given"))?,
            )
        };
        let shown = match request {
            Request::Menu {} => return Ok(self.rules()),
            Request::Draw { seed, .. } => {
                let board = game.draw(&mut Stream::new(PersonSeeds::of(seed.0).board))?;
                return Ok(json!(pictured::pieces(game, &board)));
            }
            Request::Check { pieces, .. } => return Ok(json!(self.painted(&pieces)?.to_string())),
            Request::Advise { turns, hint, .. } => return advice::advise(self, &turns, hint),
            Request::Think { memory, .. } => return rival::think(&table()?, &memory),
            Request::Review { side, review, .. } => {
                return review::advance(&table()?, side, review);
            }
            Request::Retry {
                side, turn, choice, ..
            } => return review::retry(&table()?, side, turn, &choice),
            Request::Start {
                bot,
                seed,
                board,
                starts,
                memory,
                ..
            } => rival::start(self, &bot, seed.0, board.as_deref(), starts, &memory)?,
            Request::Alone { seed, .. } => Table::alone(self, seed.0)?,
            Request::Watch { bots, seed, .. } => rival::watch(self, &bots, seed.0)?,
            Request::Transcribe { turns, .. } => Table::transcribed(self, &turns)?,
            Request::Open { .. } => table()?,
            Request::Play { choice, .. } => table()?.after(&choice)?,
            Request::Tell { turns, claim, .. } => table()?.told(&turns, claim)?,
        };
        let mut shown = shown.show()?;
        shown["rules"] = self.rules();
        Ok(shown)
    }
}
