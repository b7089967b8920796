//! Reads timing.csv, the one file that holds what a finished run's bots cost.

use std::path::Path;

use serde::Deserialize;

use super::cells;
use super::tallies::GameTallies;
use crate::run::Timing;
use crate::store::files::disk;
use crate::store::runs::layout::TIMING_FILE;

#[derive(Deserialize)]
struct TimingRow {
    game: String,
    bot: String,
    hunts: u64,
    moves: u64,
    cpu_seconds: f64,
    #[serde(default)]
    peak_memory_mb: Option<u64>,
}

/// Fills in the timing of `games`. No result depends on it, so what cannot be read stays zero.
pub(in crate::store) fn read_back(folder: &Path, games: &mut [GameTallies]) {
    let text = disk::read(&folder.join(TIMING_FILE), |text| Ok(text.to_owned()));
    let text = text.unwrap_or_default();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    for row in reader.deserialize::<TimingRow>().flatten() {
        let named = |game: &&mut GameTallies| cells::text(&game.lineup.game) == row.game;
        let Some(game) = games.iter_mut().find(named) else {
            continue;
        };
        let mut bots = game.lineup.bots.iter();
        if let Some(bot) = bots.find(|bot| cells::text(&bot.label) == row.bot) {
            game.timing[bot.seeker] = Timing {
                hunts: row.hunts,
                moves: row.moves,
                cpu_micros: (row.cpu_seconds * 1e6).round() as u64,
                peak_memory_mb: row.peak_memory_mb.unwrap_or(0),
            };
        }
    }
}
