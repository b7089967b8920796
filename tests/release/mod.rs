//! Holds every later version to release 0.1.0. A version may add to what is pinned here, but a
//! test that fails means a broken promise: the expected values are the release's, and stay.

mod commands;
mod moves;
mod runs;

use std::path::{Path, PathBuf};
use std::{env, iter};

use crate::common::{Said, Scratch};

/// The columns of each CSV file. Later versions may add more at the end.
const COLUMNS: [(&str, &str); 9] = [
    (
        "games.csv",
        "game,round,starter,second,winner,ending,starter_shots,second_shots",
    ),
    (
        "hunts.csv",
        "game,round,seat,bot,hider,shots,ending,board,moves",
    ),
    (
        "recorded.csv",
        "game,round,seat,bot,hider,shots,ending,board,moves,rival",
    ),
    (
        "standings.csv",
        "game,rank,bot,games,wins,forfeits,win_rate,win_low,win_high,elo,elo_low,elo_high,\
         mean_shots,solved_rate",
    ),
    (
        "pairs.csv",
        "game,bot,rival,games,wins,wins_as_starter,win_rate,win_low,win_high",
    ),
    (
        "solo.csv",
        "game,bot,hider,hunts,solved,mean_shots,shots_low,shots_high,sd,median,p95,max",
    ),
    ("shots.csv", "game,bot,hider,shots,hunts"),
    (
        "failures.csv",
        "game,bot,round,turn,reason,seat,hider,rival",
    ),
    ("timing.csv", "game,bot,hunts,moves,cpu_seconds"),
];

fn fixture(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0");
    folder.join(name)
}

/// The lines of a run's CSV file, cut to the release's columns and with tabs between the cells.
#[track_caller]
fn released_rows(path: &Path) -> Vec<String> {
    let (_, columns) = COLUMNS
        .iter()
        .find(|(file, _)| path.ends_with(file))
        .unwrap();
    let width = columns.split(',').count();
    let mut reader = csv::ReaderBuilder::new();
    let rows = reader.has_headers(false).from_path(path).unwrap();
    let rows: Vec<_> = (rows.into_records())
        .map(|row| Vec::from_iter(row.unwrap().iter().take(width)).join("\t"))
        .collect();
    assert_eq!(rows[0], columns.replace(',', "\t"), "{path:?}");
    rows
}

/// Runs a command with this build first on the PATH, where `exec:fogbench serve` looks for it.
fn run(scratch: &Scratch, line: &str) -> Said {
    let folder = Path::new(env!("CARGO_BIN_EXE_fogbench")).parent().unwrap();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(folder.into()).chain(env::split_paths(&path)));
    let mut command = scratch.command(line);
    command.env("PATH", path.unwrap());
    Said::by(command, "")
}
