//! baseline.csv: how strong each bot was when it was last measured.
//! docs/reference/gate.md has the columns.

mod read;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, Role};

use super::bots::entrant::Entrant;
use super::files::text_file;
use super::tables::cells;

/// The last column takes only fixed words, so a file cut short in a row is noticed.
const HEADER: &str =
    "game,role,bot,label,against,mean,sd,solved_rate,rounds,seed,check_rounds,slow";
/// These follow only if some row needs them.
const SETUP_COLUMNS: [&str; 3] = ["bot_config", "env_checks", "sandboxed"];

/// What a row measures of its bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MeasuredAs {
    /// Its shots on a hider's boards.
    Seeker,
    /// The shots that a seeker needs on its boards.
    Hider,
    /// Its share of the games against a rival.
    Watcher,
    /// The same in series of so many games, in which it hides for itself.
    Series(u32),
}

impl MeasuredAs {
    /// A watcher is a seeker too, and so is a bot in series.
    pub fn role(self) -> Role {
        match self {
            Self::Hider => Role::Hider,
            _ => Role::Seeker,
        }
    }

    pub fn series(self) -> Option<u32> {
        match self {
            Self::Series(games) => Some(games),
            _ => None,
        }
    }

    /// The games of a round, if it is measured by games and not by hunts.
    pub fn games(self) -> Option<u32> {
        self.series().or((self == Self::Watcher).then_some(2))
    }

    pub fn word(self) -> String {
        match self {
            Self::Seeker | Self::Hider => self.role().word().to_owned(),
            Self::Watcher => "watcher".to_owned(),
            Self::Series(games) => format!("series of {games}"),
        }
    }
}

/// Who is measured, and how. Specs stay as typed, so that a changed default is measured too.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MeasuredBot {
    pub game: String,
    pub role: MeasuredAs,
    pub bot: Entrant,
    /// The spec of the hider, seeker or rival on the other side.
    pub against: String,
    /// The config that says how the bot is run, under its label.
    pub config: Option<PathBuf>,
    pub is_sandboxed: bool,
}

impl MeasuredBot {
    pub fn is_in(&self, game: &str) -> bool {
        self.game.eq_ignore_ascii_case(game.trim())
    }

    pub fn is_called(&self, label: &str) -> bool {
        self.bot.label.to_lowercase() == label.to_lowercase()
    }

    /// `NAME=DIGITS` for each variable that a check must take from its own environment.
    fn env_checks(&self) -> String {
        let settings = self.bot.outside.iter().filter(|_| self.config.is_none());
        let checks = settings.flat_map(|settings| &settings.env_checks);
        Vec::from_iter(checks.map(|(name, digits)| format!("{name}={digits}"))).join(" ")
    }

    /// Subjects with the same key would share one row.
    pub fn key(&self) -> String {
        let (role, game) = (self.role.word(), self.game.trim().to_ascii_lowercase());
        format!("{role}\n{game}\n{}", self.bot.label.to_lowercase())
    }
}

/// What some rounds showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figures {
    pub rounds: u64,
    /// The mean and the standard deviation: of the shots of solved hunts, if there were any, or of
    /// its share of the games of a round.
    pub mean_and_sd: Option<(f64, f64)>,
    /// The share of the hunts that were solved; a row of games has none.
    pub solved_rate: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BaselineRow {
    pub subject: MeasuredBot,
    pub figures: Figures,
    pub seed: u64,
    pub check_rounds: u64,
    pub is_slow: bool,
    /// The cells of the columns that a user added.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Baseline {
    pub rows: Vec<BaselineRow>,
    /// The headings of the columns that a user added, which an update keeps.
    note_columns: Vec<String>,
}

impl Baseline {
    /// The baseline at `path`, or `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(None);
        }
        let baseline = Self::parse(&text_file::read(path)?).map(Some);
        baseline.map_err(|error| Error::file("read the baseline", path, error))
    }

    /// The rows by the [keys](MeasuredBot::key) of their subjects.
    pub fn by_key(&self) -> HashMap<String, &BaselineRow> {
        HashMap::from_iter(self.rows.iter().map(|row| (row.subject.key(), row)))
    }

    /// Puts `row` in the place of the one for its subject, or else after the last of its game.
    pub fn put(&mut self, mut row: BaselineRow) {
        let (rows, subject, key) = (&mut self.rows, &row.subject, row.subject.key());
        if let Some(old) = rows.iter_mut().find(|old| old.subject.key() == key) {
            row.notes = std::mem::take(&mut old.notes);
            *old = row;
        } else {
            let is_alike = |old: &BaselineRow| old.subject.is_in(&subject.game);
            let last = rows.iter().rposition(is_alike);
            row.notes = vec![String::new(); self.note_columns.len()];
            rows.insert(last.map_or(rows.len(), |at| at + 1), row);
        }
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let record = |fixed: &[String], notes: &[String]| {
            let all = fixed.iter().chain(notes);
            cells::record(all.map(|cell| cells::text(cell).into_owned()))
        };
        let mut header = Vec::from_iter(HEADER.split(',').map(str::to_owned));
        let mut subjects = self.rows.iter().map(|row| &row.subject);
        if subjects.any(|subject| {
            subject.config.is_some() || subject.is_sandboxed || !subject.env_checks().is_empty()
        }) {
            header.extend(SETUP_COLUMNS.map(str::to_owned));
        }
        let mut bytes = record(&header, &self.note_columns);
        for row in &self.rows {
            bytes.extend(record(&row.cells()[..header.len()], &row.notes));
        }
        bytes
    }
}

impl BaselineRow {
    fn cells(&self) -> [String; 15] {
        let (MeasuredBot { bot, .. }, figures) = (&self.subject, &self.figures);
        let label = Some(&bot.label).filter(|label| **label != bot.spec);
        // With all its digits, so that it gives back the very count of a rare wrong claim.
        let solved_rate = figures.solved_rate.map(|rate| rate.to_string());
        let config = self.subject.config.as_deref().map(Path::to_string_lossy);
        let yes_or_no = |yes| if yes { "yes" } else { "no" }.to_owned();
        [
            self.subject.game.clone(),
            self.subject.role.word(),
            bot.spec.clone(),
            label.cloned().unwrap_or_default(),
            self.subject.against.clone(),
            cells::number(figures.mean_and_sd.map(|(mean, _)| mean)),
            cells::number(figures.mean_and_sd.map(|(_, sd)| sd)),
            solved_rate.unwrap_or_default(),
            figures.rounds.to_string(),
            self.seed.to_string(),
            self.check_rounds.to_string(),
            yes_or_no(self.is_slow),
            config.unwrap_or_default().into_owned(),
            self.subject.env_checks(),
            yes_or_no(self.subject.is_sandboxed),
        ]
    }
}

#[cfg(test)]
mod tests;
