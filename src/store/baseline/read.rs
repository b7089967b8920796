//! Reading a baseline, as it was written or as a spreadsheet saved it again.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use csv::{ReaderBuilder, StringRecord};
use fogbench_games::{Error, Result, bail, excerpt};

use super::{Baseline, BaselineRow, Figures, HEADER, MeasuredAs, MeasuredBot, SETUP_COLUMNS};
use crate::limits;
use crate::store::bots::entrant::Entrant;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is sought in this many lines, since a title may stand above it.
const TITLE_LINES: usize = 20;

impl Baseline {
    /// Reads `text`, which has `\n` line ends and no BOM. Blank text has no rows.
    pub fn parse(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        if text.matches('"').count() % 2 == 1 {
            bail!("a quotation mark has no partner; close it or remove it");
        }
        let Some((header, records)) = find_header(text) else {
            bail!("it has no header; the first line should be {HEADER}");
        };
        let columns = Columns::of(&header)?;
        let (mut rows, mut keys) = (Vec::new(), HashSet::new());
        for record in records.filter(|record| record.iter().any(|cell| !cell.is_empty())) {
            let line = record.position().map_or(0, csv::Position::line);
            let row = columns.row(&record).and_then(|row| admit(row, &mut keys));
            rows.push(row.map_err(|error| error.within(format_args!("line {line}")))?);
        }
        let note_columns = columns.notes.iter().map(|&at| header[at].to_owned());
        Ok(Self {
            rows,
            note_columns: note_columns.collect(),
        })
    }
}

/// Refuses a `row` for which there is no room beside those with these `keys`, and adds its own.
fn admit(row: BaselineRow, keys: &mut HashSet<String>) -> Result<BaselineRow> {
    if keys.len() == limits::BASELINE_ROWS {
        let most = limits::BASELINE_ROWS;
        bail!("a baseline takes at most {most} rows; split it");
    }
    if !keys.insert(row.subject.key()) {
        let (role, label) = (row.subject.role.word(), excerpt(&row.subject.bot.label));
        bail!("the {role} `{label}` already has a row for this game; keep one");
    }
    Ok(row)
}

/// The header and the records below it, under the first separator that gives a header.
fn find_header(text: &str) -> Option<(StringRecord, impl Iterator<Item = StringRecord>)> {
    SEPARATORS.into_iter().find_map(|separator| {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        builder.delimiter(separator).trim(csv::Trim::All);
        // Valid UTF-8 in memory, with records of any length, cannot fail to read.
        let reader = builder.from_reader(text.as_bytes());
        let mut records = reader.into_records().flatten();
        let is_known = |cell: &&str| is_column(&column_name(cell));
        let is_header = |record: &StringRecord| record.iter().filter(is_known).count() >= 3;
        let header = records.by_ref().take(TITLE_LINES).find(is_header)?;
        Some((header, records))
    })
}

fn is_column(name: &str) -> bool {
    HEADER.split(',').any(|column| column == name) || SETUP_COLUMNS.contains(&name)
}

fn column_name(heading: &str) -> String {
    heading.to_lowercase().replace([' ', '-'], "_")
}

/// Where each column stands.
struct Columns {
    /// By place in the file; empty for a column without a heading.
    names: Vec<String>,
    notes: Vec<usize>,
    has_setup: bool,
}

impl Columns {
    fn of(header: &StringRecord) -> Result<Self> {
        let names: Vec<String> = header.iter().map(column_name).collect();
        let has_setup = names.iter().any(|name| SETUP_COLUMNS.contains(&&**name));
        let setup = SETUP_COLUMNS.into_iter().filter(|_| has_setup);
        for column in HEADER.split(',').chain(setup) {
            let fault = match names.iter().filter(|name| *name == column).count() {
                0 => "is missing; restore it, or write a new baseline",
                1 => continue,
                _ => "appears twice; keep one",
            };
            bail!("the column `{column}` {fault}");
        }
        let is_note = |&at: &usize| !names[at].is_empty() && !is_column(&names[at]);
        let notes = (0..names.len()).filter(is_note).collect();
        Ok(Self {
            names,
            notes,
            has_setup,
        })
    }

    fn row(&self, record: &StringRecord) -> Result<BaselineRow> {
        let is_headed = |at: usize| self.names.get(at).is_some_and(|name| !name.is_empty());
        let mut cells = record.iter().enumerate();
        if let Some((_, stray)) = cells.find(|&(at, cell)| !cell.is_empty() && !is_headed(at)) {
            bail!(
                "`{}` stands under no heading; quote any cell that holds the separator",
                excerpt(stray)
            );
        }
        let cell = |column: &'static str| {
            let at = self.names.iter().position(|name| name == column);
            let Some(text) = at.and_then(|at| record.get(at)) else {
                let start = excerpt(record.get(0).unwrap_or_default());
                bail!(
                    "the row ends before its `{column}`; it starts `{start}`; restore or delete it"
                );
            };
            Ok(CsvCell { column, text })
        };
        let role = cell("role")?.role()?;
        let spec = cell("bot")?.words()?;
        let label = Some(cell("label")?).filter(|label| !label.text.is_empty());
        let config = self.has_setup.then(|| cell("bot_config")).transpose()?;
        let config = config.filter(|config| !config.text.is_empty());
        let mut bot = Entrant::labelled(label.map_or(Ok(spec), CsvCell::words)?, spec);
        if let Some(settings) = bot.outside.as_mut().filter(|_| self.has_setup) {
            settings.env_checks = cell("env_checks")?.assignments()?;
        }
        let subject = MeasuredBot {
            game: cell("game")?.words()?.to_owned(),
            role,
            bot,
            against: cell("against")?.words()?.to_owned(),
            config: config.map(CsvCell::words).transpose()?.map(Into::into),
            is_sandboxed: self.has_setup && cell("sandboxed")?.yes_or_no()?,
        };
        let (solved_rate, most) = match role.games() {
            Some(_) => (None, 1.0),
            None => (Some(cell("solved_rate")?.number(1.0)?), f64::MAX),
        };
        let mean_and_sd = match solved_rate {
            Some(0.0) if cell("mean")?.text.is_empty() => None,
            _ => Some((cell("mean")?.number(most)?, cell("sd")?.number(most)?)),
        };
        let note = |&at: &usize| record.get(at).unwrap_or_default().to_owned();
        Ok(BaselineRow {
            subject,
            figures: Figures {
                rounds: cell("rounds")?.whole(1..=limits::ROUNDS)?,
                mean_and_sd,
                solved_rate,
            },
            seed: cell("seed")?.whole(0..=limits::SEED)?,
            check_rounds: cell("check_rounds")?.whole(1..=limits::ROUNDS)?,
            is_slow: cell("slow")?.yes_or_no()?,
            notes: self.notes.iter().map(note).collect(),
        })
    }
}

#[derive(Clone, Copy)]
struct CsvCell<'a> {
    column: &'static str,
    text: &'a str,
}

impl<'a> CsvCell<'a> {
    fn refusal(self, wanted: impl std::fmt::Display) -> Error {
        let found = match self.text {
            "" => "empty".to_owned(),
            text => format!("`{}`", excerpt(text)),
        };
        Error::new(format!("`{}` is {found}; write {wanted}", self.column))
    }

    fn words(self) -> Result<&'a str> {
        let is_sound = !self.text.is_empty() && !self.text.contains(char::is_control);
        let words = is_sound.then_some(self.text);
        words.ok_or_else(|| self.refusal("a name, on one line"))
    }

    fn role(self) -> Result<MeasuredAs> {
        let is_meant = |role: &MeasuredAs| role.word().eq_ignore_ascii_case(self.text);
        let games = self.text.rsplit(' ').next().and_then(|it| it.parse().ok());
        let series = games.filter(|games| (1..=limits::SERIES).contains(games));
        let roles = [MeasuredAs::Seeker, MeasuredAs::Hider, MeasuredAs::Watcher];
        let role = roles
            .into_iter()
            .chain(series.map(MeasuredAs::Series))
            .find(is_meant);
        role.ok_or_else(|| self.refusal("seeker, hider or watcher, or as in `series of 100`"))
    }

    fn assignments(self) -> Result<BTreeMap<String, String>> {
        let mut pairs = BTreeMap::new();
        for word in self.text.split_whitespace() {
            let refusal = || self.refusal("nothing, or what an update wrote");
            let (name, value) = word.split_once('=').ok_or_else(refusal)?;
            pairs.insert(name.to_owned(), value.to_owned());
        }
        Ok(pairs)
    }

    fn yes_or_no(self) -> Result<bool> {
        match self.text.to_lowercase().as_str() {
            "yes" | "true" | "1" => Ok(true),
            "no" | "false" | "0" => Ok(false),
            _ => Err(self.refusal("yes or no")),
        }
    }

    /// These figures always have decimals, so a lone comma is a decimal one.
    fn number(self, most: f64) -> Result<f64> {
        let number = self.text.replace(',', ".").parse().ok();
        let number = number.filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| match most {
            f64::MAX => self.refusal("a plain number, such as 44.712"),
            _ => self.refusal(format_args!("a plain number from 0 to {most}")),
        })
    }

    /// `500.00` is 500, but `500.000` may be half a million.
    fn whole(self, range: RangeInclusive<u64>) -> Result<u64> {
        let digits = match self.text.split_once(['.', ',']) {
            Some((digits, "0" | "00")) => digits,
            _ => self.text,
        };
        let number = digits.parse().ok().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        let wanted = || format!("a whole number from {least} to {most}, in digits alone");
        number.ok_or_else(|| self.refusal(wanted()))
    }
}
