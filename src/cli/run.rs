//! What `tourney`, `solo` and `merge` share: playing a run, and saying how it went.

use std::path::Path;

use fogbench_games::Result;

use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use super::{data, terminal, wording};
use crate::engine::results::Results;
use crate::engine::tournament::Tournament;
use crate::report::commands::Replays;
use crate::report::numbers::counted;
use crate::store::files::shell::path_word;
use crate::store::runs::layout;
use crate::store::{REPORT_FILE, RunKind};

/// Plays a run. The console prints each game's table as that game ends.
pub(super) fn play_and_report(
    mut tournament: Tournament,
    kind: RunKind,
    json: Json,
    console: &Console,
) -> Result<Exit> {
    json.begin();
    // The command that would resume the run names its kind.
    tournament.request.kind = kind;
    let request = &tournament.request;
    let resumed = request.folder().filter(|_| request.resume);
    let words = match resumed.filter(|out| layout::holds_run(out)) {
        Some(out) => wording::to_go_on(&request.resume_command(out)),
        None => wording::NOTHING_WRITTEN.to_owned(),
    };
    let shard = request.shard;
    let results = console.interruptible(tournament, words).play(kind)?;
    console.clear();
    let folder = results.folder().unwrap_or(Path::new(""));
    match shard {
        None => name_files(folder)?,
        Some(_) if results.stop.is_some() => {}
        Some(shard) => terminal::print(format_args!(
            "Shard {shard} is done. When all are: fogbench merge {}",
            path_word(folder)
        ))?,
    }
    json.print(|| data::run(&results))?;
    let exit = tell_failures(&results, shard.is_none().then_some(folder));
    results.stop.map_or(Ok(exit), Err)
}

pub(super) fn name_files(folder: &Path) -> Result<()> {
    terminal::print(format_args!("The CSV files are in {}", folder.display()))?;
    name_report(folder)
}

pub(super) fn name_report(folder: &Path) -> Result<()> {
    let report = folder.join(REPORT_FILE);
    terminal::print(format_args!("The report is {}", report.display()))
}

/// Warns of each bot's first failure. A shard has no `folder` in which it could be looked up.
pub(super) fn tell_failures(results: &Results, folder: Option<&Path>) -> Exit {
    let part = folder.map_or("this shard of ", |_| "");
    for game in &results.games {
        for row in game.absentees() {
            let (name, game, why) = (row.bot, row.game, row.reason);
            terminal::tell(format!("warning: `{name}` took no part in {game}: {why}"));
        }
        for (name, failures) in &game.tally.failures {
            let (game, Some(first)) = (&game.lineup.game, failures.listed.first()) else {
                continue;
            };
            terminal::tell(format_args!(
                "warning: `{name}` failed {} in {part}{game}, first {}: {}",
                counted(failures.count, "time"),
                first.moment(),
                first.reason
            ));
            if let Some(command) =
                folder.and_then(|run| Replays::new(run, game).failure(name, first))
            {
                terminal::tell(format_args!("To see its moves: {command}"));
            }
        }
    }
    if results.first_failure().is_none() {
        return Exit::Done;
    }
    if let Some(folder) = folder {
        let list = folder.join("failures.csv");
        terminal::tell(format!("The failures are listed in {}", list.display()));
    }
    match results.keep_going {
        true => Exit::Done,
        false => Exit::BotBroke,
    }
}
