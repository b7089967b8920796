//! The report's tables and charts as files for a paper.

mod latex;
pub(crate) mod markdown;
mod svg;

use fogbench_games::{Result, bail};

use super::discretion::Discretion;
use super::run::{extent, figures, has_results};
use crate::outside::file_safe;
use crate::store::{GameTallies, Plan};

/// The name and the text of each file.
pub(crate) fn files(plan: &Plan, games: &[GameTallies]) -> Result<Vec<(String, String)>> {
    let discretion = Discretion::of(plan, games);
    let (mut files, mut sections) = (Vec::new(), String::new());
    for game in games.iter().filter(|game| has_results(game)) {
        let game = discretion.tallies(game);
        for figure in figures(&game, 0) {
            let (name, caption) = (&game.lineup.game, &figure.caption);
            let file = |ending| format!("{}-{}.{ending}", file_safe(name), figure.class);
            let heading = format!("{}: {name}, {}", figure.heading, extent(&game));
            files.extend(svg::file(&figure, &heading).map(|text| (file("svg"), text)));
            if let Some(table) = &figure.table {
                let tabular = latex::tabular(table, &heading, caption);
                sections += &latex::section(&tabular, &heading, caption);
                files.push((file("md"), markdown::captioned(table, &heading, caption)));
                files.push((file("tex"), tabular));
            }
        }
    }
    if files.is_empty() {
        bail!("the run has no results yet, so there is nothing to export; play some rounds first");
    }
    files.push(("tables.tex".to_owned(), latex::document(&sections)));
    Ok(files)
}
