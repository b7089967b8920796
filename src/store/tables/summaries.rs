//! The CSV files that are written whole from the tallies.

use super::records::{Columns, Records};
use super::summary::Matchup;
use super::tallies::GameTallies;
use crate::store::runs::plan::RunKind;

/// Those of a run of this `kind`.
pub(crate) fn all(kind: RunKind, games: &[GameTallies]) -> Vec<Records> {
    let mut all = match kind {
        RunKind::Tourney => vec![standings(games), pairs(games)],
        RunKind::Solo => Vec::new(),
    };
    let matchups = Vec::from_iter(games.iter().flat_map(GameTallies::matchups));
    all.extend([
        solo(&matchups),
        shots(&matchups),
        failures(games),
        timing(games),
    ]);
    all.extend(are_series(games).then(|| learning(games)));
    all.extend(
        games
            .iter()
            .any(|game| !game.tally.usage.is_empty())
            .then(|| usage(games)),
    );
    all
}

fn are_series(games: &[GameTallies]) -> bool {
    games.iter().any(|game| game.lineup.series.is_some())
}

fn standings(games: &[GameTallies]) -> Records {
    let rows = Vec::from_iter(games.iter().flat_map(GameTallies::standings));
    Columns::of("standings", &rows)
        .text("game", &|row| row.game)
        .whole("rank", &|row| row.rank as u64)
        .text("bot", &|row| row.label)
        .whole("games", &|row| row.games)
        .whole("wins", &|row| row.wins)
        .whole("forfeits", &|row| row.forfeits)
        .estimate("win_rate", "win", &|row| row.win_rate)
        .estimate("elo", "elo", &|row| row.elo)
        .number("mean_shots", &|row| row.shots.mean())
        .number("solved_rate", &|row| row.hunts.solved_share())
        .done()
}

fn pairs(games: &[GameTallies]) -> Records {
    let rows = Vec::from_iter(games.iter().flat_map(GameTallies::pairings));
    Columns::of("pairs", &rows)
        .text("game", &|row| row.game)
        .text("bot", &|row| row.bot)
        .text("rival", &|row| row.rival)
        .whole("games", &|row| row.games)
        .whole("wins", &|row| row.wins)
        .whole("wins_as_starter", &|row| row.wins_as_starter)
        .estimate("win_rate", "win", &|row| row.win_rate)
        .only_if(are_series(games))
        .whole("series_won", &|row| row.lost_split_won[2])
        .whole("series_lost", &|row| row.lost_split_won[0])
        .done()
}

fn learning(games: &[GameTallies]) -> Records {
    let (pairs, mut rows) = (
        Vec::from_iter(games.iter().flat_map(GameTallies::pairings)),
        Vec::new(),
    );
    for pair in &pairs {
        let wins = pair.series.iter().flat_map(|series| &series.by_number);
        rows.extend((0..).zip(wins).map(|(number, &wins)| (pair, number, wins)));
    }
    Columns::of("learning", &rows)
        .text("game", &|row| row.0.game)
        .text("bot", &|row| row.0.bot)
        .text("rival", &|row| row.0.rival)
        .whole("number", &|row| row.1)
        .whole("games", &|row| row.0.rounds())
        .whole("wins", &|row| row.2)
        .number("win_rate", &|row| {
            (row.0.rounds() > 0).then(|| row.2 as f64 / row.0.rounds() as f64)
        })
        .done()
}

fn solo(rows: &[Matchup<'_>]) -> Records {
    Columns::of("solo", rows)
        .text("game", &|row| row.game)
        .text("bot", &|row| row.bot)
        .text("hider", &|row| row.hider)
        .whole("hunts", &|row| row.hunts.total())
        .whole("solved", &|row| row.hunts.solved_count())
        .number("mean_shots", &|row| row.shots.mean())
        .bounds("shots", &|row| row.interval)
        .number("sd", &|row| row.sd)
        .optional("median", &|row| row.percentile(50))
        .optional("p95", &|row| row.percentile(95))
        .optional("max", &|row| row.percentile(100))
        .done()
}

fn shots(matchups: &[Matchup<'_>]) -> Records {
    let mut rows = Vec::new();
    for matchup in matchups {
        let bars = (0..).zip(&matchup.hunts.solved).filter(|bar| *bar.1 > 0);
        rows.extend(bars.map(|(shots, &hunts)| (matchup, shots, hunts)));
    }
    Columns::of("shots", &rows)
        .text("game", &|row| row.0.game)
        .text("bot", &|row| row.0.bot)
        .text("hider", &|row| row.0.hider)
        .whole("shots", &|row| row.1)
        .whole("hunts", &|row| row.2)
        .done()
}

fn failures(games: &[GameTallies]) -> Records {
    let mut rows = Vec::new();
    for GameTallies { lineup, tally, .. } in games {
        for (bot, why) in &lineup.absent {
            rows.push((&lineup.game, bot, format!("it took no part: {why}"), None));
        }
        for (bot, failures) in &tally.failures {
            rows.extend(
                failures
                    .listed
                    .iter()
                    .map(|it| (&lineup.game, bot, it.reason.clone(), Some(it))),
            );
        }
    }
    Columns::of("failures", &rows)
        .text("game", &|row| row.0)
        .text("bot", &|row| row.1)
        .whole("round", &|row| row.3.map_or(0, |it| it.round))
        .whole("turn", &|row| row.3.map_or(0, |it| it.turn.into()))
        .text("reason", &|row| &row.2)
        .whole("seat", &|row| row.3.map_or(0, |it| it.seat as u64))
        .text("hider", &|row| {
            row.3.and_then(|it| it.hider.as_deref()).unwrap_or("")
        })
        .text("rival", &|row| {
            row.3.and_then(|it| it.rival.as_deref()).unwrap_or("")
        })
        .only_if(are_series(games))
        .optional("number", &|row| Some(row.3?.number?.into()))
        .done()
}

fn usage(games: &[GameTallies]) -> Records {
    let mut rows = Vec::new();
    for GameTallies { lineup, tally, .. } in games {
        for (bot, usage) in &tally.usage {
            rows.extend(
                usage
                    .amounts()
                    .map(|(name, total)| (&lineup.game, bot, name, total)),
            );
        }
    }
    Columns::of("usage", &rows)
        .text("game", &|row| row.0)
        .text("bot", &|row| row.1)
        .text("name", &|row| row.2)
        .number("total", &|row| Some(row.3))
        .done()
}

fn timing(games: &[GameTallies]) -> Records {
    let mut rows = Vec::new();
    for GameTallies { lineup, timing, .. } in games {
        let bots = lineup.bots.iter();
        rows.extend(bots.filter_map(|bot| Some((&lineup.game, bot, timing.get(bot.seeker)?))));
    }
    Columns::of("timing", &rows)
        .text("game", &|row| row.0)
        .text("bot", &|row| &row.1.label)
        .whole("hunts", &|row| row.2.hunts)
        .whole("moves", &|row| row.2.moves)
        .number("cpu_seconds", &|row| Some(row.2.cpu_micros as f64 / 1e6))
        .optional("peak_memory_mb", &|row| {
            Some(row.2.peak_memory_mb).filter(|&peak| peak > 0)
        })
        .done()
}
