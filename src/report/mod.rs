//! Pages that show a run: the report, and the replay of one game. Each is one file that needs no
//! network. Users' text reaches a page only through maud's escaping, and never its script.

pub(crate) mod commands;
mod cost;
mod curves;
mod grid;
mod hunts;
mod maps;
pub(crate) mod numbers;
mod page;
mod plot;
mod replay;
mod run;
pub(crate) mod story;
mod table;
mod trouble;
mod wins;

pub(crate) use replay::replay;
pub(crate) use run::report;
