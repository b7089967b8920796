//! Ways to show a run or one of its games: pages, and drawings and tables as text. A page is one
//! file that needs no network. Users' text reaches it only through maud's escaping, and never its
//! script.

pub(crate) mod commands;
mod cost;
mod curves;
pub(crate) mod discretion;
pub mod drawing;
pub(crate) mod export;
pub(crate) mod feedback;
mod figure;
mod grid;
mod hunts;
mod maps;
pub(crate) mod numbers;
mod page;
mod pieces;
mod plot;
mod public;
mod replay;
mod run;
mod series;
pub(crate) mod story;
pub(crate) mod studies;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod trouble;
mod wins;

pub(crate) use public::public;
pub(crate) use replay::replay;
pub(crate) use run::{report, summary};
