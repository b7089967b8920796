//! The report's tables and charts as files for a paper. They are read from the report's own markup,
//! so that the two cannot differ.

mod dom;
mod ink;
mod latex;
pub(crate) mod markdown;
mod svg;
mod table;

use dom::{all, first, text};
use fogbench_games::{Error, Result, bail};
use table::Table;

use super::discretion::Discretion;
use super::run::{extent, figures};
use crate::outside::file_safe;
use crate::store::{GameTallies, Plan};

/// The name and the text of each file.
pub(crate) fn files(plan: &Plan, games: &[GameTallies]) -> Result<Vec<(String, String)>> {
    let discretion = Discretion::of(plan, games);
    let games = Vec::from_iter(games.iter().map(|game| discretion.tallies(game)));
    let (mut files, mut tables) = (Vec::new(), Vec::new());
    let is_played = |game: &&GameTallies| game.tally.rounds > 0 && !game.lineup.bots.is_empty();
    for game in games.iter().filter(is_played) {
        let (name, xml) = (&game.lineup.game, dom::as_xml(figures(game, 0)));
        let page = roxmltree::Document::parse(&xml);
        let page = page.map_err(|error| Error::new(format!("cannot export {name}: {error}")))?;
        for figure in page.root_element().children() {
            let kind = figure.attribute("class").unwrap_or_default();
            let file = |ending| format!("{}-{kind}.{ending}", file_safe(name));
            let [heading, caption] = ["h3", "p"].map(|tag| first(figure, tag).map(text));
            let heading = format!("{}: {name}, {}", heading.unwrap_or_default(), extent(game));
            let caption = caption.unwrap_or_default();
            if let Some(chart) = svg::chart(figure, &heading, &caption) {
                files.push((file("svg"), chart));
            }
            for table in all(figure, "table") {
                let table = Table::read(table, &heading, &caption);
                files.push((file("md"), markdown::captioned(&table)));
                files.push((file("tex"), latex::tabular(&table)));
                tables.push(table);
            }
        }
    }
    if tables.is_empty() {
        bail!("the run has no results yet, so there is nothing to export; play some rounds first");
    }
    files.push(("tables.tex".to_owned(), latex::document(&tables)));
    Ok(files)
}
