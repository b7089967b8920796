//! The CSV files that are written whole from the tallies.

use super::cells::{self, number};
use super::layout::TIMING_FILE;
use super::plan::RunKind;
use super::tallies::GameTallies;
use crate::stats::Estimate;

/// Takes the cells of a row that follow the game's name.
type AddRow<'a> = &'a mut dyn FnMut(Vec<String>);

const STANDINGS: &str = "rank,bot,games,wins,forfeits,win_rate,win_low,win_high,\
                         elo,elo_low,elo_high,mean_shots,solved_rate";
const PAIRS: &str = "bot,rival,games,wins,wins_as_starter,win_rate,win_low,win_high";
const SOLO: &str = "bot,hider,hunts,solved,mean_shots,shots_low,shots_high,sd,median,p95,max";
const SHOTS: &str = "bot,hider,shots,hunts";
const FAILURES: &str = "bot,round,turn,reason,seat,hider,rival";
const TIMING: &str = "bot,hunts,moves,cpu_seconds,peak_memory_mb";

/// The name and the bytes of each summary file of a run.
pub(crate) fn render(kind: RunKind, games: &[GameTallies]) -> Vec<(&'static str, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |file, columns: &str, rows: fn(&GameTallies, AddRow)| {
        let mut bytes = format!("game,{columns}\n").into_bytes();
        for game in games {
            let name = [text(&game.lineup.game)];
            rows(game, &mut |row| {
                bytes.extend(cells::record(name.iter().chain(&row)))
            });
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

pub(super) fn text(text: &str) -> String {
    cells::text(text).into_owned()
}

pub(super) fn estimate(estimate: Option<Estimate>) -> [String; 3] {
    let parts: [fn(Estimate) -> f64; 3] = [|e| e.value, |e| e.low, |e| e.high];
    parts.map(|part| number(estimate.map(part)))
}

fn standings(game: &GameTallies, add: AddRow) {
    for line in game.standings() {
        let mut row = vec![line.rank.to_string(), text(line.label)];
        row.extend([line.games, line.wins, line.forfeits].map(|n| n.to_string()));
        row.extend(estimate(line.win_rate));
        row.extend(estimate(line.elo));
        row.extend([line.shots.mean(), line.hunts.solved_share()].map(number));
        add(row);
    }
}

fn pairs(game: &GameTallies, add: AddRow) {
    for pair in game.pairings() {
        let mut row = vec![text(pair.bot), text(pair.rival)];
        row.extend([pair.games, pair.wins, pair.wins_as_starter].map(|n| n.to_string()));
        row.extend(estimate(pair.win_rate));
        add(row);
    }
}

fn solo(game: &GameTallies, add: AddRow) {
    for matchup in game.matchups() {
        let shots = &matchup.shots;
        let [_, low, high] = estimate(matchup.interval);
        let percentile = |percent| shots.percentile(percent).map(|n| n.to_string());
        let mut row = vec![text(matchup.bot), text(matchup.hider)];
        row.extend([matchup.hunts.total(), matchup.hunts.solved_count()].map(|n| n.to_string()));
        row.extend([number(shots.mean()), low, high, number(matchup.sd)]);
        row.extend([50, 95, 100].map(|percent| percentile(percent).unwrap_or_default()));
        add(row);
    }
}

fn shots(game: &GameTallies, add: AddRow) {
    for matchup in game.matchups() {
        let bars = matchup.hunts.solved.iter().enumerate();
        for (shots, hunts) in bars.filter(|bar| *bar.1 > 0) {
            let names = [matchup.bot, matchup.hider].map(text);
            add([names, [shots.to_string(), hunts.to_string()]].concat());
        }
    }
}

fn failures(game: &GameTallies, add: AddRow) {
    for (label, why) in &game.lineup.absent {
        let reason = format!("it took no part: {why}");
        add([label, "0", "0", &reason, "0", "", ""].map(text).to_vec());
    }
    for (name, failures) in &game.tally.failures {
        for failure in &failures.listed {
            add(vec![
                text(name),
                failure.round.to_string(),
                failure.turn.to_string(),
                text(&failure.reason),
                (failure.seat as u8).to_string(),
                text(failure.hider.as_deref().unwrap_or_default()),
                text(failure.rival.as_deref().unwrap_or_default()),
            ]);
        }
    }
}

fn timing(game: &GameTallies, add: AddRow) {
    for bot in &game.lineup.bots {
        if let Some(timing) = game.timing.get(bot.seeker) {
            let mut row = vec![text(&bot.label)];
            row.extend([timing.hunts, timing.moves].map(|n| n.to_string()));
            row.push(number(Some(timing.cpu_micros as f64 / 1e6)));
            let peak = Some(timing.peak_memory_mb).filter(|&peak| peak > 0);
            row.push(peak.map(|peak| peak.to_string()).unwrap_or_default());
            add(row);
        }
    }
}
