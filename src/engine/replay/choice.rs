//! Finds the game or the hunt that a replay asks for by names.

use std::path::Path;

use fogbench_games::{Error, Result, Seat, bail, excerpt};

use super::rerun::HuntKey;
use super::story::{Output, Part};
use crate::engine::registry::Registry;
use crate::report::numbers::counted;
use crate::run::series::Series;
use crate::run::{Lineup, Mode};
use crate::store::runs::folder;
use crate::store::saved_game;
use crate::store::{GameTallies, StoredRound};

/// A game of two bots, or a hunt of one. What is `None` is the first that fits.
#[doc(hidden)]
pub struct Wanted<'a> {
    pub folder: &'a Path,
    pub game: Option<&'a str>,
    pub round: u64,
    /// Which game of a series.
    pub number: Option<u32>,
    pub bots: &'a [String],
    pub hider: Option<&'a str>,
    pub seat: Option<Seat>,
}

impl Wanted<'_> {
    /// It move by move, as `fogbench replay` prints it.
    pub fn text(&self) -> Result<String> {
        replay(self, Output::Text, &Registry::built_in())
    }
}

pub(crate) fn replay(wanted: &Wanted<'_>, output: Output, registry: &Registry) -> Result<String> {
    if wanted.folder.is_file() {
        return replay_saved(wanted, output, registry);
    }
    let (plan, games) = folder::read(wanted.folder)?;
    if wanted.bots.is_empty() {
        return Err(no_bot_named(&games));
    }
    let game = game_of(wanted, &games)?;
    let loaded = registry.load_as(&plan.games[game].name, &plan.games[game].spec)?;
    let round = StoredRound {
        folder: wanted.folder,
        plan: &plan,
        game,
        tallies: &games[game],
        number: wanted.round,
    };
    loaded.show(round, part_of(wanted, round.tallies)?, output)
}

fn replay_saved(wanted: &Wanted<'_>, output: Output, registry: &Registry) -> Result<String> {
    let saved = saved_game::read(wanted.folder)?;
    let names_part = wanted.game.or(wanted.hider).is_some() || wanted.seat.is_some();
    if names_part || wanted.number.is_some() || wanted.round > 0 || !wanted.bots.is_empty() {
        bail!("a saved game is a single game; leave out all options but --html and --json");
    }
    let game = registry.load_as(&saved.game, &saved.rules);
    let shown = game.and_then(|game| game.show_saved(&saved, output));
    shown.map_err(|error| Error::file("replay", wanted.folder, error))
}

fn no_bot_named(games: &[GameTallies]) -> Error {
    let lines = games.iter().map(|GameTallies { lineup, .. }| {
        let labels: Vec<String> = lineup.bots.iter().map(|bot| excerpt(&bot.label)).collect();
        format!("\n  in {}: {}", excerpt(&lineup.game), labels.join(", "))
    });
    Error::new(format!(
        "name one --bot for a hunt, or two for a game of a tourney; the run's bots are{}",
        lines.collect::<String>()
    ))
}

fn game_of(wanted: &Wanted<'_>, games: &[GameTallies]) -> Result<usize> {
    let mut lineups = games.iter().map(|game| &game.lineup);
    match wanted.game {
        Some(name) => place_of("game", name, &Vec::from_iter(lineups.map(|it| &it.game))),
        None => Ok(lineups
            .position(|lineup| bots_of(wanted, lineup).is_ok())
            .unwrap_or(0)),
    }
}

fn bots_of(wanted: &Wanted<'_>, lineup: &Lineup) -> Result<Vec<usize>> {
    let labels = Vec::from_iter(lineup.bots.iter().map(|bot| &bot.label));
    let place = |label: &String| place_of("bot", label, &labels);
    wanted.bots.iter().map(place).collect()
}

pub(crate) fn place_of(noun: &str, name: &str, names: &[&String]) -> Result<usize> {
    let lower = name.trim().to_lowercase();
    let found = names.iter().position(|known| known.to_lowercase() == lower);
    found.ok_or_else(|| Error::unknown(noun, name, names.iter().map(|known| excerpt(known))))
}

fn part_of(wanted: &Wanted<'_>, tallies: &GameTallies) -> Result<Part> {
    let (lineup, rounds) = (&tallies.lineup, tallies.tally.rounds);
    if lineup.mode == Mode::Exact {
        bail!(
            "a run with --exact keeps no single hunts; sample some with `fogbench solo --rounds`"
        );
    } else if wanted.round >= rounds {
        let (round, game) = (wanted.round, excerpt(&lineup.game));
        let rounds = counted(rounds, "round");
        bail!("there is no round {round}: {game} has {rounds}, counted from 0");
    }
    let number = wanted.number.or(lineup.series.map(|_| 0));
    if let Some(number) = number.filter(|&number| Some(number) >= lineup.series) {
        let Some(games) = lineup.series else {
            bail!("this run has no series; leave out --number");
        };
        let games = counted(games.into(), "game");
        bail!("there is no game {number}: a series has {games}, counted from 0");
    }
    match bots_of(wanted, lineup)?[..] {
        [_] if number.is_some() => {
            bail!("a series has games but no whole hunts; name a second --bot")
        }
        [bot] => {
            let seat = wanted.seat.unwrap_or(Seat::Starter);
            if !lineup.seats().contains(&seat) {
                bail!("each of your own boards is hunted once; leave out --seat");
            }
            let hiders = Vec::from_iter(lineup.hiders.iter().map(|hider| &hider.name));
            let hider = wanted.hider.map(|name| place_of("hider", name, &hiders));
            let hider = hider.unwrap_or(Ok(0))?;
            Ok(Part::Hunt(HuntKey {
                bot,
                hider,
                seat,
                rival: None,
                number,
            }))
        }
        [_, _] if lineup.mode != Mode::Tourney => {
            bail!("a solo run has hunts but no games; name one --bot")
        }
        [_, _] if wanted.hider.is_some() || wanted.seat.is_some() => {
            bail!("--hider and --seat choose a hunt of one --bot; in a game the first --bot starts")
        }
        [starter, second] if starter != second => {
            let series = Series::new(lineup, wanted.round, [starter, second]);
            let seated = number.map(|number| series.seated(series.bots, number));
            Ok(Part::Game(seated.unwrap_or([starter, second]), number))
        }
        _ => bail!("name one --bot for a hunt, or two different ones for a game"),
    }
}
