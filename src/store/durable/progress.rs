//! How far a run or a shard has come, in its two stored forms: tallies.json and a checkpoint.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::{Not, Range};
use std::path::Path;

use fogbench_games::{Error, FORMAT, Result, bail, check_format, excerpt};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::extent::Extent;
use super::shard::Shard;
use super::soundness;
use crate::run::{Lineup, Timing};
use crate::store::files::disk;
use crate::store::runs::plan::{Plan, RunKind};
use crate::store::tables::rows::RowFile;
use crate::store::tables::tallies::GameTallies;
use crate::{builtin, limits};

/// The sums over the rounds played so far, and the rows that go with them. Readers ignore fields
/// that they do not know, so a later release can add some.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    format: u32,
    /// As text, because many JSON readers round large numbers.
    seed: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub games: Vec<GameTallies>,
    /// By game.
    pub(in crate::store) rows: Vec<GameExtents>,
}

/// One game's part of each file of rows. In a file the games follow each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::store) struct GameExtents {
    /// Whether they wait in files of their own while an earlier game is extended.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub set_aside: bool,
    /// By file name.
    files: BTreeMap<String, Extent>,
}

impl GameExtents {
    pub fn of(&self, file: RowFile) -> Extent {
        self.files.get(file.name()).copied().unwrap_or_default()
    }

    /// Counts `more` rows at the end of those in `file`.
    pub fn extend(&mut self, file: RowFile, more: Extent) {
        let extent = self.files.entry(file.name().to_owned()).or_default();
        *extent = extent.then(more);
    }
}

#[derive(Deserialize)]
struct FormatOnly {
    format: i64,
}

#[derive(Serialize)]
struct Tallies<'a> {
    #[serde(flatten)]
    progress: &'a Progress,
    checksum: String,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<P> {
    progress: P,
    /// By game and seeker.
    timing: Vec<Vec<Timing>>,
}

impl Progress {
    /// Before the first round of `plan`, or of one shard of it.
    pub fn new<'a>(
        plan: &Plan,
        shard: Option<Shard>,
        lineups: impl IntoIterator<Item = &'a Lineup>,
    ) -> Self {
        let games = lineups.into_iter().map(GameTallies::new).collect();
        let mut progress = Self {
            shard,
            ..Self::without_rows(plan, games)
        };
        let mut seekers = progress.games.iter().flat_map(|game| &game.lineup.seekers);
        let has_slow =
            !plan.summary_only && plan.series.is_none() && seekers.any(|seeker| seeker.is_slow);
        let slow = has_slow.then_some(RowFile::Slow);
        let has_outside = progress.games.iter().any(|game| game.lineup.has_outside());
        let notes = has_outside.then_some(RowFile::Notes);
        for file in progress
            .row_files(plan)
            .into_iter()
            .chain(slow)
            .chain(notes)
        {
            for rows in &mut progress.rows {
                rows.extend(file, Extent::default());
            }
        }
        progress
    }

    /// A run of `plan` that was played by other means than rounds, and so has no rows.
    pub fn without_rows(plan: &Plan, games: Vec<GameTallies>) -> Self {
        Self {
            format: FORMAT,
            seed: plan.seed.to_string(),
            shard: None,
            rows: vec![GameExtents::default(); games.len()],
            games,
        }
    }

    /// The files of rows that this run keeps.
    pub fn row_files(&self, plan: &Plan) -> Vec<RowFile> {
        let has_games = plan.command == RunKind::Tourney && !plan.summary_only;
        let has_outside = self.games.iter().any(|game| game.lineup.has_outside());
        let [games, recorded] = match plan.series {
            Some(_) => [RowFile::SeriesGames, RowFile::SeriesRecorded],
            None => [RowFile::Games, RowFile::Recorded],
        };
        let kept = [
            has_games.then_some(games),
            plan.each_hunt.then_some(RowFile::Hunts),
            has_outside.then_some(recorded),
        ];
        let optional = RowFile::OPTIONAL
            .into_iter()
            .filter(|&file| self.keeps(file));
        kept.into_iter().flatten().chain(optional).collect()
    }

    /// Whether it counts the rows of `file`.
    pub(in crate::store) fn keeps(&self, file: RowFile) -> bool {
        self.rows
            .iter()
            .all(|rows| rows.files.contains_key(file.name()))
    }

    /// Does without `file` from now on.
    pub(in crate::store) fn give_up(&mut self, file: RowFile) {
        for rows in &mut self.rows {
            rows.files.remove(file.name());
        }
    }

    /// All the rounds of `game` that fall to this run or shard.
    pub fn share(&self, plan: &Plan, game: usize) -> Range<u64> {
        let rounds = plan.games[game].rounds;
        self.shard.map_or(0..rounds, |shard| shard.share(rounds))
    }

    /// The rounds of `game` that are still to play.
    pub fn left(&self, plan: &Plan, game: usize) -> Range<u64> {
        let share = self.share(plan, game);
        share.start + self.games[game].tally.rounds..share.end
    }

    /// The first game with rounds left.
    pub fn next_game(&self, plan: &Plan) -> Option<usize> {
        (0..self.games.len()).find(|&game| !self.left(plan, game).is_empty())
    }

    /// The rounds played, in all games.
    pub fn rounds(&self) -> u64 {
        self.games.iter().map(|game| game.tally.rounds).sum()
    }

    /// Where the rows of `game` begin in `file`.
    pub(in crate::store) fn offset(&self, file: RowFile, game: usize) -> u64 {
        let before = self.rows[..game].iter().filter(|rows| !rows.set_aside);
        let lengths = before.map(|rows| rows.of(file).bytes);
        lengths.fold(file.header().len() as u64, u64::saturating_add)
    }

    /// Whether the sums of `other` are indexed as these are, and so can be added to them.
    pub(in crate::store) fn has_lineups_of(&self, other: &Self) -> bool {
        let shape = |GameTallies { lineup, .. }: &GameTallies| {
            let map = lineup.map.as_ref().map(|map| (map.width, map.height));
            (lineup.mode, lineup.bots.clone(), lineup.hiders.len(), map)
        };
        let shapes = self.games.iter().map(shape);
        shapes.eq(other.games.iter().map(shape))
    }

    /// As tallies.json, which leaves out the timing, so that it repeats byte for byte.
    pub(in crate::store) fn to_tallies(&self) -> Result<String> {
        let tallies = Tallies {
            progress: self,
            checksum: content_checksum(parse(&json(self)?)?),
        };
        Ok(json(&tallies)? + "\n")
    }

    pub(in crate::store) fn to_checkpoint(&self) -> Result<String> {
        to_sealed(&Checkpoint {
            progress: self,
            timing: self.games.iter().map(|game| game.timing.clone()).collect(),
        })
    }

    /// Whether the file at `path` can be read, but is neither a whole checkpoint nor whole JSON.
    pub(in crate::store) fn is_torn(path: &Path) -> bool {
        let mut bytes = Vec::new();
        let read = |file: File| file.take(limits::STORED_BYTES).read_to_end(&mut bytes);
        let is_readable = disk::open_plain(path).and_then(read).is_ok();
        let text = String::from_utf8_lossy(&bytes);
        is_readable && checked_line(&text).is_err() && parse::<FormatOnly>(&text).is_err()
    }

    /// Reads the tallies.json of a run of `plan`. All timing is zero.
    pub(in crate::store) fn from_tallies(text: &str, plan: &Plan) -> Result<Self> {
        check_format(parse::<FormatOnly>(text)?.format)?;
        let mut content: serde_json::Map<String, Value> = parse(text)?;
        // Those of the first release have none.
        let stored = content.remove("checksum");
        if stored.is_some_and(|stored| stored != content_checksum(content.into())) {
            bail!("it is damaged: its checksum is wrong");
        }
        parse::<Self>(text)?.checked(plan, None)
    }

    /// Reads a checkpoint of `plan`, or of that one `shard` of it.
    pub(in crate::store) fn from_checkpoint(
        text: &str,
        plan: &Plan,
        shard: Option<Shard>,
    ) -> Result<Self> {
        let Checkpoint { progress, timing } = from_sealed::<Checkpoint<Self>>(text)?;
        check_format(progress.format.into())?;
        let mut progress = progress.checked(plan, shard)?;
        for (game, timing) in progress.games.iter_mut().zip(timing) {
            for (zero, timing) in game.timing.iter_mut().zip(timing) {
                *zero = timing;
            }
        }
        Ok(progress)
    }

    fn checked(mut self, plan: &Plan, shard: Option<Shard>) -> Result<Self> {
        if self.shard != shard {
            let whose = self.shard.map(|shard| format!("shard {shard}"));
            let whose = whose.as_deref().unwrap_or("a run without shards");
            bail!("it belongs to {whose}");
        }
        let counts = [self.games.len(), self.rows.len()];
        if self.seed != plan.seed.to_string() || counts != [plan.games.len(); 2] {
            bail!("it has another seed or other games than run.toml");
        }
        for at in 0..self.games.len() {
            let (share, planned) = (self.share(plan, at), &plan.games[at]);
            let game = &mut self.games[at];
            soundness::check(game, plan, planned, share).map_err(|fault| {
                let name = excerpt(&planned.name);
                Error::new(format!("it is damaged: in {name}, {fault}"))
            })?;
            game.timing = vec![Timing::default(); game.lineup.seekers.len()];
            game.lineup.set_anchor(&plan.anchors);
            let known = game
                .lineup
                .shots
                .or_else(|| builtin::most_shots(&planned.spec));
            game.lineup.most_shots = known.unwrap_or_default();
        }
        Ok(self)
    }
}

/// `value` as a line of JSON, and a line with its checksum.
pub(in crate::store) fn to_sealed(value: &impl Serialize) -> Result<String> {
    let line = json(value)?;
    Ok(format!("{line}\n{}\n", checksum(&line)))
}

pub(in crate::store) fn from_sealed<T: DeserializeOwned>(text: &str) -> Result<T> {
    parse(checked_line(text)?)
}

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let damaged = |error: serde_json::Error| {
        Error::new(format!("it is damaged: {}", excerpt(&error.to_string())))
    };
    serde_json::from_str(text).map_err(damaged)
}

/// The JSON of a checkpoint, if the checksum below it is right.
fn checked_line(text: &str) -> Result<&str> {
    let (line, sum) = text.split_once('\n').unwrap_or_default();
    let is_whole = sum.trim_end() == checksum(line);
    is_whole
        .then_some(line)
        .ok_or_else(|| Error::new("it is damaged: its checksum is wrong"))
}

/// Of what a JSON text says, however it is laid out, and with the fields of any later release.
fn content_checksum(mut content: Value) -> String {
    content.sort_all_objects();
    checksum(&content.to_string())
}

fn checksum(line: &str) -> String {
    format!("{:08x}", crc32fast::hash(line.as_bytes()))
}
