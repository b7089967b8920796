//! Rows of typed values. CSV files, `--json` and the Python package are all written from these.

use serde_json::{Map, Value};

use super::cells;
use crate::stats::Estimate;

/// The rows of one CSV file, column by column.
#[derive(Clone, Debug, PartialEq)]
pub struct Records {
    /// The name of the file, without `.csv`.
    pub name: &'static str,
    /// Each under its heading.
    pub columns: Vec<(String, Values)>,
}

/// One column of [`Records`]. What is empty or undefined is `None`.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Names and other text.
    Text(Vec<Option<String>>),
    /// Counts.
    Whole(Vec<Option<u64>>),
    /// Figures, rounded to six decimals.
    Number(Vec<Option<f64>>),
    /// Whole numbers that JSON must have as text, since many of its readers would round them.
    Seed(Vec<u64>),
}

impl Records {
    /// The name of its file, and the text.
    pub fn to_csv(&self) -> (String, String) {
        let mut bytes = cells::record(self.columns.iter().map(|(heading, _)| heading.clone()));
        for row in 0..self.len() {
            let cell = |(_, values): &(String, Values)| match values {
                Values::Text(texts) => cells::text(texts[row].as_deref().unwrap_or("")).into(),
                Values::Whole(counts) => counts[row].map_or(String::new(), |n| n.to_string()),
                Values::Number(figures) => cells::number(figures[row]),
                Values::Seed(seeds) => seeds[row].to_string(),
            };
            bytes.extend(cells::record(self.columns.iter().map(cell)));
        }
        (
            format!("{}.csv", self.name),
            String::from_utf8_lossy(&bytes).into_owned(),
        )
    }

    /// Its name, and an object for each row.
    pub(crate) fn to_json(&self) -> (String, Value) {
        let mut rows = vec![Map::new(); self.len()];
        for (heading, values) in &self.columns {
            for (at, row) in rows.iter_mut().enumerate() {
                let value = match values {
                    Values::Text(texts) => texts[at].clone().into(),
                    Values::Whole(counts) => counts[at].into(),
                    Values::Number(figures) => figures[at].into(),
                    Values::Seed(seeds) => seeds[at].to_string().into(),
                };
                row.insert(heading.clone(), value);
            }
        }
        (self.name.to_owned(), rows.into())
    }

    fn len(&self) -> usize {
        self.columns.first().map_or(0, |(_, values)| match values {
            Values::Text(texts) => texts.len(),
            Values::Whole(counts) => counts.len(),
            Values::Number(figures) => figures.len(),
            Values::Seed(seeds) => seeds.len(),
        })
    }
}

/// Makes [`Records`] of some rows, a column at a time.
pub(in crate::store) struct Columns<'a, R>(&'a [R], Records, bool);

impl<'a, R> Columns<'a, R> {
    pub fn of(name: &'static str, rows: &'a [R]) -> Self {
        let columns = Vec::new();
        Self(rows, Records { name, columns }, true)
    }

    /// Leaves out the columns that follow, unless they `are_wanted`.
    pub fn only_if(self, are_wanted: bool) -> Self {
        Self(self.0, self.1, are_wanted)
    }

    pub fn text(self, heading: &str, text: &dyn Fn(&'a R) -> &'a str) -> Self {
        let cell = |row| Some(text(row).to_owned()).filter(|text| !text.is_empty());
        let texts = self.0.iter().map(cell).collect();
        self.with(heading, Values::Text(texts))
    }

    pub fn whole(self, heading: &str, count: &dyn Fn(&R) -> u64) -> Self {
        self.optional(heading, &|row| Some(count(row)))
    }

    pub fn optional(self, heading: &str, count: &dyn Fn(&R) -> Option<u64>) -> Self {
        let counts = self.0.iter().map(count).collect();
        self.with(heading, Values::Whole(counts))
    }

    pub fn number(self, heading: &str, figure: &dyn Fn(&R) -> Option<f64>) -> Self {
        let rounded = |row| cells::number(figure(row)).parse().ok();
        let figures = self.0.iter().map(rounded).collect();
        self.with(heading, Values::Number(figures))
    }

    /// The value under `heading`, and its bounds as `STEM_low` and `STEM_high`.
    pub fn estimate(self, heading: &str, stem: &str, of: &dyn Fn(&R) -> Option<Estimate>) -> Self {
        self.number(heading, &|row| Some(of(row)?.value))
            .bounds(stem, of)
    }

    pub fn bounds(self, stem: &str, of: &dyn Fn(&R) -> Option<Estimate>) -> Self {
        self.number(&format!("{stem}_low"), &|row| Some(of(row)?.low))
            .number(&format!("{stem}_high"), &|row| Some(of(row)?.high))
    }

    pub fn seed(self, seed: u64) -> Self {
        let seeds = vec![seed; self.0.len()];
        self.with("seed", Values::Seed(seeds))
    }

    fn with(mut self, heading: &str, values: Values) -> Self {
        self.1
            .columns
            .extend(self.2.then(|| (heading.to_owned(), values)));
        self
    }

    pub fn done(self) -> Records {
        self.1
    }
}
