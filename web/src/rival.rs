//! The bots that play on the page. With the same seed they make the moves of `play` and `tourney`.

use fogbench_games::{
    Error, Match, PERSON, PersonSeeds, Result, RoundSeeds, SavedGame, Seat, Side, Stream, View,
    bail,
};
use serde_json::{Value, json};

use crate::game::{Loaded, damaged};
use crate::offered::Offered;
use crate::pictured::Choice;
use crate::table::Table;

/// The level `name`, once it has learned the games in `memory`.
fn bot<G: Offered>(loaded: &Loaded<G>, name: &str, memory: &[String]) -> Result<Side<G>> {
    let Loaded {
        game, catalogue, ..
    } = loaded;
    if !G::LEVELS.contains(&name) {
        return Err(Error::unknown("level", name, G::LEVELS));
    }
    let (seeker, hider) = catalogue.seeker(game, &name.parse()?)?;
    let mut side = Side::new(
        &seeker,
        &catalogue.hider(game, &hider)?,
        G::REMEMBERED as u32,
    );
    for saved in &memory[memory.len().saturating_sub(G::REMEMBERED)..] {
        let table = Table::open(loaded, &SavedGame::from_toml(saved).map_err(damaged)?)?;
        let seat = Seat::BOTH[usize::from(table.hunts[0].seeker == PERSON)];
        let Some(mut play) = table.play().filter(|play| play.winner().is_some()) else {
            bail!("a bot can remember only whole games");
        };
        play.show_rival(seat);
        side.learn(play.view(seat), play.winner() == Some(seat));
    }
    Ok(side)
}

/// A game against the level `name`. What the person leaves open follows from the seed.
pub(crate) fn start<'a, G: Offered>(
    loaded: &'a Loaded<G>,
    name: &str,
    seed: u64,
    board: Option<&str>,
    starts: Option<bool>,
    memory: &[String],
) -> Result<Table<'a, G>> {
    let (game, seeds) = (&loaded.game, PersonSeeds::of(seed));
    let own = match board {
        Some(board) => game.parse_board(board)?,
        None => game.draw(&mut Stream::new(seeds.board))?,
    };
    let mut targets = [bot(loaded, name, memory)?.hide(game, seeds.bot.hider)?, own];
    let mut names = [PERSON, name];
    if !starts.unwrap_or(seeds.lot == Seat::Starter) {
        targets.reverse();
        names.reverse();
    }
    Ok(Table::of_match(
        loaded,
        seed,
        &Match::with_targets(game, targets),
        names,
    ))
}

/// The move of the bot that has the turn.
pub(crate) fn think<G: Offered>(table: &Table<'_, G>, memory: &[String]) -> Result<Value> {
    let Some(hunt) = table.mover().map(|seat| &table.hunts[seat as usize]) else {
        bail!("the game is over, so no move can be made");
    };
    let (game, mut seeker) = (
        &table.loaded.game,
        bot(table.loaded, &hunt.seeker, memory)?.seeker,
    );
    let mut view = View::new(game);
    seeker.begin(PersonSeeds::of(table.seed).bot.seeker);
    // It is asked for its earlier moves too, which brings its draws to where they stood.
    for turn in &hunt.turns {
        seeker.choose(&view)?;
        view.record(turn.shot, turn.answer)?;
    }
    Ok(json!(Choice::of(game, &seeker.choose(&view)?)))
}

/// The first game of a tournament between two levels.
pub(crate) fn watch<'a, G: Offered>(
    loaded: &'a Loaded<G>,
    [starter, second]: &[String; 2],
    seed: u64,
) -> Result<Table<'a, G>> {
    let sides = [
        &mut bot(loaded, starter, &[])?,
        &mut bot(loaded, second, &[])?,
    ];
    let seeds = Seat::BOTH.map(|seat| RoundSeeds::of(seed, 0).side(seat));
    let play = Side::play(&loaded.game, sides, seeds, || true).map_err(|(_, error)| error)?;
    Ok(Table::of_match(loaded, seed, &play, [starter, second]))
}
