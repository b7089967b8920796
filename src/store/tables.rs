//! The CSV files that are written whole from the tallies.

use super::cells::{self, number};
use super::layout::TIMING_FILE;
use super::plan::RunKind;
use super::tallies::GameTallies;
use crate::stats::Estimate;

/// The cells of a row, after the game's name.
type Cells = Vec<String>;

const STANDINGS: &str = "rank,bot,games,wins,forfeits,win_rate,win_low,win_high,\
                         elo,elo_low,elo_high,mean_shots,solved_rate";
const PAIRS: &str = "bot,rival,games,wins,wins_as_starter,win_rate,win_low,win_high";
const SOLO: &str = "bot,hider,hunts,solved,mean_shots,shots_low,shots_high,sd,median,p95,max";
const SHOTS: &str = "bot,hider,shots,hunts";
const FAILURES: &str = "bot,round,turn,reason,seat,hider,rival";
const TIMING: &str = "bot,hunts,moves,cpu_seconds";

/// The name and the bytes of each summary file of a run.
pub(super) fn render(kind: RunKind, games: &[GameTallies]) -> Vec<(&'static str, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |file, columns: &str, rows: fn(&GameTallies) -> Vec<Cells>| {
        let mut bytes = format!("game,{columns}\n").into_bytes();
        for game in games {
            for row in rows(game) {
                let name = text(&game.lineup.game);
                bytes.extend(cells::record([name].into_iter().chain(row)));
            }
        }
        files.push((file, bytes));
    };
    if kind == RunKind::Tourney {
        add("standings.csv", STANDINGS, standings);
        add("pairs.csv", PAIRS, pairs);
    }
    add("solo.csv", SOLO, solo);
    add("shots.csv", SHOTS, shots);
    add("failures.csv", FAILURES, failures);
    add(TIMING_FILE, TIMING, timing);
    files
}

fn text(text: &str) -> String {
    cells::text(text).into_owned()
}

fn estimate(estimate: Option<Estimate>) -> [String; 3] {
    let parts: [fn(Estimate) -> f64; 3] = [|e| e.value, |e| e.low, |e| e.high];
    parts.map(|part| number(estimate.map(part)))
}

fn standings(game: &GameTallies) -> Vec<Cells> {
    let rows = game.standings().into_iter().map(|line| {
        let mut row = vec![line.rank.to_string(), text(line.label)];
        row.extend([line.games, line.wins, line.forfeits].map(|n| n.to_string()));
        row.extend(estimate(line.win_rate));
        row.extend(estimate(line.elo));
        row.extend([line.hunts.shots().mean(), line.hunts.solved_share()].map(number));
        row
    });
    rows.collect()
}

fn pairs(game: &GameTallies) -> Vec<Cells> {
    let rows = game.pairings().map(|pair| {
        let mut row = vec![text(pair.bot), text(pair.rival)];
        row.extend([pair.games, pair.wins, pair.wins_as_starter].map(|n| n.to_string()));
        row.extend(estimate(pair.win_rate));
        row
    });
    rows.collect()
}

fn solo(game: &GameTallies) -> Vec<Cells> {
    let rows = game.matchups().map(|matchup| {
        let shots = matchup.hunts.shots();
        let [_, low, high] = estimate(matchup.interval);
        let percentile = |percent| shots.percentile(percent).map(|n| n.to_string());
        let mut row = vec![text(matchup.bot), text(matchup.hider)];
        row.extend([matchup.hunts.total(), shots.count()].map(|n| n.to_string()));
        row.extend([number(shots.mean()), low, high, number(matchup.sd)]);
        row.extend([50, 95, 100].map(|percent| percentile(percent).unwrap_or_default()));
        row
    });
    rows.collect()
}

fn shots(game: &GameTallies) -> Vec<Cells> {
    let rows = game.matchups().flat_map(|matchup| {
        let bars = matchup.hunts.solved.iter().enumerate();
        bars.filter(|bar| *bar.1 > 0).map(move |(shots, hunts)| {
            let names = [matchup.bot, matchup.hider].map(text);
            [names, [shots.to_string(), hunts.to_string()]].concat()
        })
    });
    rows.collect()
}

fn failures(game: &GameTallies) -> Vec<Cells> {
    let rows = game.tally.failures.iter().flat_map(|(name, failures)| {
        failures.listed.iter().map(|failure| {
            vec![
                text(name),
                failure.round.to_string(),
                failure.turn.to_string(),
                text(&failure.reason),
                (failure.seat as u8).to_string(),
                text(failure.hider.as_deref().unwrap_or_default()),
                text(failure.rival.as_deref().unwrap_or_default()),
            ]
        })
    });
    rows.collect()
}

fn timing(game: &GameTallies) -> Vec<Cells> {
    let rows = game.lineup.bots.iter().filter_map(|bot| {
        let timing = game.timing.get(bot.seeker)?;
        Some(vec![
            text(&bot.label),
            timing.hunts.to_string(),
            timing.moves.to_string(),
            number(Some(timing.cpu_micros as f64 / 1e6)),
        ])
    });
    rows.collect()
}
