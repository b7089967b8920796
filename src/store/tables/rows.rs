//! The CSV files that grow with the rounds. Workers format their rows, a block at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fogbench_games::Verdict;
use serde_json::json;

use super::cells;
use crate::limits;
use crate::run::batch::Record;
use crate::run::{Batch, Extract, Lineup};
use crate::store::runs::layout::UNFINISHED;

/// A file with rows for every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowFile {
    Games,
    Hunts,
    /// The hunts and games of outside bots, which reading a folder must never start again.
    Recorded,
    /// The other hunts and games of slow bots, for a later run to reuse.
    Slow,
    /// What outside bots said beside their moves.
    Notes,
    /// In a tourney of series, these two have the column `number`.
    SeriesGames,
    SeriesRecorded,
}

impl RowFile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Games | Self::SeriesGames => "games.csv",
            Self::Hunts => "hunts.csv",
            Self::Recorded | Self::SeriesRecorded => "recorded.csv",
            Self::Slow => "slow.csv",
            Self::Notes => "notes.csv",
        }
    }

    /// A run that an earlier release began may go on without these.
    pub const OPTIONAL: [Self; 2] = [Self::Slow, Self::Notes];

    pub fn header(self) -> &'static str {
        match self {
            Self::Games => "game,round,starter,second,winner,ending,starter_shots,second_shots\n",
            Self::Hunts => "game,round,seat,bot,hider,shots,ending,board,moves\n",
            Self::Notes => "game,round,seat,bot,hider,rival,number,turn,said\n",
            Self::Recorded | Self::Slow => {
                "game,round,seat,bot,hider,shots,ending,board,moves,rival\n"
            }
            Self::SeriesGames => {
                "game,round,starter,second,winner,ending,starter_shots,second_shots,number\n"
            }
            Self::SeriesRecorded => {
                "game,round,seat,bot,hider,shots,ending,board,moves,rival,number\n"
            }
        }
    }

    /// Where the rows of `game` wait while they are set aside.
    pub(in crate::store) fn aside_path(self, folder: &Path, game: usize) -> PathBuf {
        let name = format!("game-{game}-{}", self.name());
        folder.join(UNFINISHED).join(name)
    }
}

/// The rows of one block, for each file that is kept.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub files: Vec<(RowFile, Vec<u8>)>,
}

impl Rows {
    pub fn new(files: &[RowFile]) -> Self {
        let files = files.iter().map(|&file| (file, Vec::new())).collect();
        Self { files }
    }
}

impl Extract for Rows {
    fn bytes(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    fn absorb(&mut self, lineup: &Lineup, batch: &Batch) {
        for (file, bytes) in &mut self.files {
            if matches!(file, RowFile::Games | RowFile::SeriesGames) {
                write_games(bytes, lineup, batch);
            } else if *file == RowFile::Notes {
                for record in &batch.records {
                    write_remarks(bytes, lineup, record);
                }
            } else {
                for record in &batch.records {
                    write_record(bytes, *file, lineup, record);
                }
            }
        }
    }
}

fn write_games(bytes: &mut Vec<u8>, lineup: &Lineup, batch: &Batch) {
    // Names are quoted once, each with the comma after it, because the rows repeat them endlessly.
    let quoted = |name: &str| {
        let mut cell = cells::record([&*cells::text(name)]);
        cell.pop();
        cell.push(b',');
        cell
    };
    let game = quoted(&lineup.game);
    let bots: Vec<_> = lineup.bots.iter().map(|bot| quoted(&bot.label)).collect();
    let mut write = |prefix: &[u8], seated: [usize; 2], verdict: &Verdict, number: Option<u32>| {
        bytes.extend_from_slice(prefix);
        for bot in [seated[0], seated[1], seated[verdict.winner as usize]] {
            bytes.extend_from_slice(&bots[bot]);
        }
        bytes.extend_from_slice(verdict.ending.word().as_bytes());
        for count in verdict.shots.into_iter().chain(number) {
            bytes.push(b',');
            bytes.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        }
        bytes.push(b'\n');
    };
    let mut prefix = Vec::new();
    let begin_round = |prefix: &mut Vec<u8>, round: u64| {
        prefix.clone_from(&game);
        prefix.extend_from_slice(itoa::Buffer::new().format(round).as_bytes());
        prefix.push(b',');
    };
    for (series, verdicts) in &batch.series {
        begin_round(&mut prefix, series.round);
        for (number, verdict) in (0..).zip(verdicts) {
            write(
                &prefix,
                series.seated(series.bots, number),
                verdict,
                Some(number),
            );
        }
    }
    let pairings = Vec::from_iter(lineup.pairings().filter(|_| lineup.series.is_none()));
    for (offset, round) in batch.rounds.clone().enumerate() {
        begin_round(&mut prefix, round);
        for &(starter, second) in &pairings {
            write(
                &prefix,
                [starter, second],
                &batch.verdicts[starter][second][offset],
                None,
            );
        }
    }
}

/// The file that keeps `record`, if it is slow to play again. Both sides of a game go to one.
fn keeper(lineup: &Lineup, record: &Record) -> Option<RowFile> {
    if record.number.is_some() {
        return Some(RowFile::SeriesRecorded);
    }
    let other = record
        .rival
        .map(|rival| (rival, lineup.hider_of(record.bot)));
    let sides = [(record.bot, record.hider)].into_iter().chain(other);
    let mut sides = sides.map(|(bot, hider)| (lineup.bots[bot].seeker, hider));
    if sides
        .clone()
        .any(|(seeker, hider)| lineup.is_outside(seeker, hider))
    {
        return Some(RowFile::Recorded);
    }
    let is_slow = sides.any(|(seeker, _)| lineup.seekers[seeker].is_slow);
    (is_slow && record.round < limits::SLOW_HUNT_ROUNDS).then_some(RowFile::Slow)
}

fn write_record(bytes: &mut Vec<u8>, file: RowFile, lineup: &Lineup, record: &Record) {
    let bot = &lineup.bots[record.bot];
    let rival = record.rival.map(|rival| lineup.bots[rival].label.as_str());
    let rival = match file {
        RowFile::Hunts if rival.is_none() => None,
        _ if keeper(lineup, record) == Some(file) => Some(rival.unwrap_or_default()),
        _ => return,
    };
    let row: [&str; 9] = [
        &lineup.game,
        &record.round.to_string(),
        &(record.seat as u8).to_string(),
        &bot.label,
        &lineup.hiders[record.hider].name,
        &record.hunt.shots.to_string(),
        record.hunt.ending.word(),
        &record.hunt.board,
        &record.hunt.moves,
    ];
    let number = record.number.map(|number| number.to_string());
    let row: Vec<_> = row
        .into_iter()
        .chain(rival)
        .chain(number.as_deref())
        .map(cells::text)
        .collect();
    bytes.extend(cells::record(row.iter().map(|cell| cell.as_bytes())));
}

/// As JSON, in which a note has no line end. So each row is one line, and can be sought.
fn write_remarks(bytes: &mut Vec<u8>, lineup: &Lineup, record: &Record) {
    let label = |bot: usize| lineup.bots[bot].label.as_str();
    for remark in record.hunt.remarks.iter().filter(|remark| remark.turn > 0) {
        let usage = BTreeMap::from_iter(remark.usage.amounts());
        let row: [&str; 9] = [
            &lineup.game,
            &record.round.to_string(),
            &(record.seat as u8).to_string(),
            label(record.bot),
            &lineup.hiders[record.hider].name,
            record.rival.map_or("", label),
            &record.number.map_or(String::new(), |it| it.to_string()),
            &remark.turn.to_string(),
            &json!({ "note": remark.note, "usage": usage }).to_string(),
        ];
        bytes.extend(cells::record(
            row.map(cells::text).iter().map(|cell| cell.as_bytes()),
        ));
    }
}
