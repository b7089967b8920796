//! Finds one round's rows in a file of any size. Rows are in the order of games and rounds, so a
//! few dozen reads find the place.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use csv::StringRecord;
use fogbench_games::{Ending, Error, HuntText, Remark, Result, Seat};

use serde::Deserialize;

use super::plan::{GamePlan, Plan};
use crate::run::batch::Record;
use crate::store::files::disk;
use crate::store::tables::cells;
use crate::store::tables::rows::RowFile;
use crate::store::tables::tallies::GameTallies;

/// A longer line is damage, and is not read into memory whole.
const LINE_BYTES: u64 = 1 << 20;

/// A row that was read back from a [`RowFile`].
pub(crate) struct StoredRow {
    file: RowFile,
    cells: StringRecord,
    /// What goes with its hunt in notes.csv.
    remarks: Vec<Remark>,
}

impl StoredRow {
    /// The text in `column`, which is empty if the row has no such cell.
    pub fn get(&self, column: &str) -> &str {
        let mut columns = self.file.header().trim_end().split(',');
        let cell = columns.position(|name| name == column);
        cells::unguarded(cell.and_then(|at| self.cells.get(at)).unwrap_or_default())
    }

    /// The hunt in a row of any file but games.csv.
    pub fn hunt(&self) -> Result<HuntText> {
        Ok(HuntText {
            board: self.get("board").to_owned(),
            moves: self.get("moves").to_owned(),
            shots: self.get("shots").parse().unwrap_or_default(),
            ending: Ending::from_word(self.get("ending"))?,
            failure: None,
            remarks: self.remarks.clone(),
        })
    }

    /// The cells that tell its hunt from all others of its game.
    fn place(&self) -> [String; 6] {
        ["round", "seat", "bot", "hider", "rival", "number"].map(|it| self.get(it).to_owned())
    }

    /// The remark in a row of notes.csv.
    fn remark(&self) -> Option<Remark> {
        #[derive(Deserialize)]
        struct Said {
            note: String,
            usage: BTreeMap<String, f64>,
        }

        let Said { note, usage } = serde_json::from_str(self.get("said")).ok()?;
        let mut remark = Remark {
            turn: self.get("turn").parse().ok()?,
            note,
            ..Remark::default()
        };
        remark
            .usage
            .add(usage.iter().map(|(name, &amount)| (name.as_str(), amount)));
        Some(remark)
    }
}

/// One round of one game of a stored run.
#[derive(Clone, Copy)]
pub(crate) struct StoredRound<'a> {
    pub folder: &'a Path,
    pub plan: &'a Plan,
    /// The game's place in the plan.
    pub game: usize,
    /// That game's tallies.
    pub tallies: &'a GameTallies,
    pub number: u64,
}

impl StoredRound<'_> {
    /// This round's first row in `file` with the `wanted` cells, each given with its column.
    /// `None` if there is no such row, or no such file.
    pub fn find(&self, file: RowFile, wanted: &[(&str, &str)]) -> Result<Option<StoredRow>> {
        let is_wanted =
            |row: &StoredRow| wanted.iter().all(|&(column, text)| row.get(column) == text);
        Ok(self
            .rows(file, self.number + 1)?
            .into_iter()
            .find(is_wanted))
    }

    /// The hunts in `file`, if there is one, from this round up to the round `end`.
    pub fn records(&self, file: RowFile, end: u64) -> Result<Vec<Record>> {
        let lineup = &self.tallies.lineup;
        let bot = |label: &str| lineup.bots.iter().position(|bot| bot.label == label);
        let record = |row: &StoredRow| {
            Some(Record {
                round: row.get("round").parse().ok()?,
                seat: *Seat::BOTH.get(row.get("seat").parse::<usize>().ok()?)?,
                bot: bot(row.get("bot"))?,
                hider: lineup
                    .hiders
                    .iter()
                    .position(|it| it.name == row.get("hider"))?,
                rival: bot(row.get("rival")),
                number: row.get("number").parse().ok(),
                hunt: row.hunt().ok()?,
            })
        };
        let records: Option<_> = self.rows(file, end)?.iter().map(record).collect();
        records.ok_or_else(|| self.damaged(file))
    }

    fn damaged(&self, file: RowFile) -> Error {
        Error::file(
            "read",
            &self.folder.join(file.name()),
            "it is damaged; restore it",
        )
    }

    fn rows(&self, file: RowFile, end: u64) -> Result<Vec<StoredRow>> {
        let path = self.folder.join(file.name());
        let mut rows = match disk::open_plain(&path).and_then(|it| self.search(file, it, end)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            found => found.map_err(|error| Error::file("read", &path, error))?,
        };
        if file.name() == RowFile::Recorded.name() {
            let mut remarks = HashMap::<_, Vec<_>>::new();
            for row in self.rows(RowFile::Notes, end)? {
                let remark = row.remark().ok_or_else(|| self.damaged(row.file))?;
                remarks.entry(row.place()).or_default().push(remark);
            }
            for row in &mut rows {
                row.remarks = remarks.remove(&row.place()).unwrap_or_default();
            }
        }
        Ok(rows)
    }

    fn search(&self, file: RowFile, handle: File, end: u64) -> io::Result<Vec<StoredRow>> {
        let here = (self.game, self.number);
        let (mut low, mut high) = (0, handle.metadata()?.len());
        let mut lines = BufReader::new(handle);
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            skip_to_line_after(&mut lines, middle)?;
            match self.next_row(file, &mut lines)? {
                Some((place, _)) if place < here => low = middle,
                _ => high = middle,
            }
        }
        skip_to_line_after(&mut lines, low)?;
        let mut rows = Vec::new();
        while let Some((place, row)) = self.next_row(file, &mut lines)? {
            if place >= (self.game, end) {
                break;
            } else if place >= here {
                rows.push(row);
            }
        }
        Ok(rows)
    }

    /// The next row with its game and round. A line that is no row ends the search like the end of
    /// the file, so that a large damaged file is not read through.
    fn next_row(
        &self,
        file: RowFile,
        lines: &mut impl BufRead,
    ) -> io::Result<Option<((usize, u64), StoredRow)>> {
        let mut line = Vec::new();
        lines.take(LINE_BYTES).read_until(b'\n', &mut line)?;
        // A last line without its end was torn by a crash.
        let line = line.strip_suffix(b"\n").unwrap_or_default();
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(line);
        let cells = reader.records().next().and_then(Result::ok);
        Ok(cells.and_then(|cells| {
            let row = StoredRow {
                file,
                cells,
                remarks: Vec::new(),
            };
            let is_named = |game: &GamePlan| game.name == row.get("game");
            let game = self.plan.games.iter().position(is_named)?;
            Some(((game, row.get("round").parse().ok()?), row))
        }))
    }
}

fn skip_to_line_after(lines: &mut BufReader<File>, offset: u64) -> io::Result<()> {
    lines.seek(SeekFrom::Start(offset))?;
    lines.take(LINE_BYTES).skip_until(b'\n').map(drop)
}
