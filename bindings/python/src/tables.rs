//! The engine's records as Python takes them.

use fogbench::{Records, Values};
use pyo3::prelude::*;

/// A table's name, and each column under its heading.
pub type Table = (&'static str, Vec<(String, Column)>);

/// Each has the name of its type in pandas.
#[derive(IntoPyObject, Clone)]
pub enum Column {
    Text(&'static str, Vec<Option<String>>),
    Whole(&'static str, Vec<Option<u64>>),
    Number(&'static str, Vec<Option<f64>>),
}

pub fn tables(all: Vec<Records>) -> Vec<Table> {
    let column = |(heading, values)| {
        let column = match values {
            Values::Text(texts) => Column::Text("string", texts),
            Values::Whole(counts) => Column::Whole("Int64", counts),
            Values::Seed(seeds) => Column::Whole("Int64", seeds.into_iter().map(Some).collect()),
            Values::Number(figures) => Column::Number("float64", figures),
        };
        (heading, column)
    };
    let table = |it: Records| (it.name, it.columns.into_iter().map(column).collect());
    all.into_iter().map(table).collect()
}
