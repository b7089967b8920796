//! Hunts that were played before, for `analyse`: those of a run, a saved game or a list of moves.

use std::path::Path;

use fogbench_games::{Error, Game, Hunt, PERSON, Result, Seat, Stream, bail, excerpt};

use super::context::{Context, only};
use crate::engine::adviser::{TextAdviser, follow_file};
use crate::engine::replay::choice::place_of;
use crate::engine::replay::rerun::{HuntKey, Rerun};
use crate::engine::request::{GameRequest, Request};
use crate::limits::ANALYSED_ROUNDS;
use crate::report::numbers::counted;
use crate::store::runs::folder;
use crate::store::tables::rows::RowFile;
use crate::store::tables::studies::Place;
use crate::store::{GamePlan, Plan, StoredRound, saved_game};

/// Gives `request` the game of the run or the saved game that it is to analyse, if there is one.
pub(super) fn settle_game(request: &mut Request) -> Result<()> {
    let Some(path) = &request.study.stored else {
        return Ok(());
    };
    let games = if path.is_dir() {
        let label = request
            .every_game
            .bots
            .first()
            .map(|it| it.label.to_lowercase());
        let has_bot = |game: &GamePlan| {
            game.present_bots()
                .any(|it| Some(it.label.to_lowercase()) == label)
        };
        let mut games = Plan::read(path)?.games;
        games.sort_by_key(|game| !has_bot(game));
        Vec::from_iter(games.into_iter().map(|game| (game.name, game.spec)))
    } else if saved_game::is_at(path)? {
        let saved = saved_game::read(path)?;
        vec![(excerpt(&saved.game), saved.rules)]
    } else if request.games.is_empty() {
        bail!("a list of moves does not say its rules; name them with --game");
    } else {
        return Ok(());
    };
    let names = Vec::from_iter(games.iter().map(|game| &game.0));
    let named = request
        .games
        .first()
        .map(|game| place_of("game", &game.name, &names));
    let (name, spec) = games[named.unwrap_or(Ok(0))?].clone();
    request.games = vec![GameRequest {
        name,
        spec: Some(spec),
        ..GameRequest::default()
    }];
    Ok(())
}

/// The hunts at `path` that have a move. Of a run, `most` are taken unless rounds are asked for.
pub(super) fn read<G: Game>(
    context: &Context<'_, G>,
    path: &Path,
    most: u64,
) -> Result<Vec<(Place, Hunt<G>)>> {
    let mut hunts = if path.is_dir() {
        of_run(context, path, most)?
    } else if saved_game::is_at(path)? {
        vec![of_saved_game(context, path)?]
    } else {
        vec![of_list(context, path)?]
    };
    hunts.retain(|(_, hunt)| !hunt.turns.is_empty() || hunt.finish.is_some());
    if hunts.is_empty() {
        let cure = "it has no move of this player yet; a run keeps those of outside and slow bots, \
                    and others' with `solo --each-hunt`";
        return Err(Error::file("analyse", path, cure));
    }
    Ok(hunts)
}

fn of_run<G: Game>(
    context: &Context<'_, G>,
    folder: &Path,
    most: u64,
) -> Result<Vec<(Place, Hunt<G>)>> {
    let (plan, games) = folder::read(folder)?;
    let game = place_of(
        "game",
        &context.game.name,
        &Vec::from_iter(plan.games.iter().map(|it| &it.name)),
    )?;
    let (tallies, asked) = (&games[game], context.asked.rounds);
    let labels = Vec::from_iter(tallies.lineup.bots.iter().map(|bot| &bot.label));
    let bot = match context.asked.bots[..] {
        [] if labels.len() == 1 => 0,
        _ => place_of("bot", &only(&context.asked.bots, "bot")?.label, &labels)?,
    };
    let round = |number| StoredRound {
        folder,
        plan: &plan,
        game,
        tallies,
        number,
    };
    let (end, mut records) = (asked.unwrap_or(most).min(tallies.tally.rounds), Vec::new());
    for file in [RowFile::SeriesRecorded, RowFile::Slow, RowFile::Hunts] {
        records.extend(
            round(0)
                .records(file, end)?
                .into_iter()
                .filter(|it| it.bot == bot),
        );
    }
    // hunts.csv repeats the others.
    records.sort_by_key(|it| (it.round, it.rival, it.number, it.seat, it.hider));
    records.dedup_by_key(|it| (it.round, it.rival, it.number, it.seat, it.hider));
    let most = asked.map_or(most, |_| 2 * ANALYSED_ROUNDS) as usize;
    if records.len() > most || asked.is_none() && end < tallies.tally.rounds {
        records.truncate(most);
        let hunts = counted(records.len() as u64, "hunt");
        context.game.monitor.notice(format!(
            "Only the first {hunts} are analysed; give --rounds to choose"
        ));
    }
    let hunts = records.into_iter().map(|it| {
        let rerun = Rerun {
            game: &context.game,
            round: round(it.round),
        };
        let key = HuntKey {
            bot,
            hider: it.hider,
            seat: it.seat,
            rival: it.rival,
            number: it.number,
        };
        let place = Place {
            round: it.round,
            seat: it.seat,
            hider: rerun.hider_name(key).clone(),
            rival: it
                .rival
                .map_or(String::new(), |rival| labels[rival].clone()),
            number: it.number,
        };
        let hunt = rerun.read(key, &it.hunt);
        Ok((
            place,
            hunt.map_err(|error| Error::file("analyse", folder, error))?,
        ))
    });
    hunts.collect()
}

fn of_saved_game<G: Game>(context: &Context<'_, G>, path: &Path) -> Result<(Place, Hunt<G>)> {
    let hunts = saved_game::read(path)?.hunts(&context.game.game);
    let hunts = hunts.map_err(|error| Error::file("analyse", path, error))?;
    let name = context.asked.bots.first().map_or(PERSON, |bot| &bot.label);
    let at = place_of(
        "player",
        name,
        &Vec::from_iter(hunts.iter().map(|hunt| &hunt.seeker)),
    )?;
    let mut place = Place::first(Seat::BOTH[at], &hunts[at].hider);
    if hunts.len() > 1 {
        place.rival.clone_from(&place.hider);
    }
    Ok((place, hunts[at].clone()))
}

fn of_list<G: Game>(context: &Context<'_, G>, path: &Path) -> Result<(Place, Hunt<G>)> {
    const HIDER: &str = "one that fits";
    let mut list = TextAdviser::new(&context.game, None, 0)?;
    follow_file(&mut list, path, &|echo| {
        context.game.monitor.notice(echo);
        Ok(())
    })?;
    let hunt = Hunt::fitting(&list.adviser.view, &mut Stream::new(context.seed()), |_| {
        true
    });
    let hunt = hunt.map_err(|error| Error::file("analyse", path, error))?;
    let name = context.asked.bots.first().map_or(PERSON, |bot| &bot.label);
    Ok((Place::first(Seat::Starter, HIDER), hunt.named(name, HIDER)))
}
