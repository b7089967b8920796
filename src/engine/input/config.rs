//! A request from a file: a config that a person wrote, or the run.toml of an earlier run.

use std::path::Path;

use super::source::Source;
use super::{config_keys, entrants, values};
use crate::engine::request::Request;
use crate::error::{Error, Result, bail};
use crate::game::Role;
use crate::store::{Plan, RunKind, text_file};

/// `request` over its config, if it names one. With a `kind`, that must be of such a run.
pub(crate) fn apply(request: &Request, kind: Option<RunKind>) -> Result<Request> {
    let Some(path) = &request.config else {
        return Ok(request.clone());
    };
    let (mut request, mut config) = (request.clone(), read(path, kind)?);
    // A bot of the request may be no more than a label that picks from the config.
    let picks = std::mem::take(&mut request.every_game.bots);
    if !picks.is_empty() {
        let shared = &mut config.every_game.bots;
        for game in &mut config.games {
            game.bots = entrants::chosen(&picks, &[&game.bots, shared])?;
        }
        *shared = entrants::chosen(&picks, &[shared])?;
    }
    Ok(request.over(&config))
}

fn read(path: &Path, kind: Option<RunKind>) -> Result<Request> {
    let source = Source {
        text: &text_file::read(path)?,
        path,
    };
    let keys: toml::Table = source.parse()?;
    if keys.is_empty() {
        let cure = "it holds no setting; write some, or leave out --config";
        Err(Error::file("use", path, cure))
    } else if let Some(format) = keys.get("format") {
        let known = format
            .as_integer()
            .map_or(Ok(()), crate::store::check_format);
        known.map_err(|error| Error::file("read", path, error))?;
        let plan: Plan = source.parse()?;
        match plan.unknown_key(&keys.into())? {
            Some(key) => Err(source.refuse_in_plan(&key)),
            None => repeat(plan, path, kind),
        }
    } else {
        config_keys::read(&source, kind.unwrap_or(RunKind::Tourney))
    }
}

/// The request that plays `plan` again.
fn repeat(plan: Plan, path: &Path, kind: Option<RunKind>) -> Result<Request> {
    if kind.is_some_and(|kind| kind != plan.command) {
        let (path, command) = (path.display(), plan.command.word());
        bail!("{path} is from `fogbench {command}`; give it to that command");
    }
    let mut request = Request::of_plan(&plan, path.parent().unwrap_or(Path::new("")));
    for (game, earlier) in request.games.iter_mut().zip(plan.games) {
        let rounds = values::check("`rounds`", earlier.rounds, values::rounds);
        rounds.map_err(|error| Error::file("read", path, error))?;
        entrants::check(&game.bots, Role::Seeker)?;
        entrants::check(&game.hiders, Role::Hider)?;
        game.earlier = Some(earlier);
    }
    Ok(request)
}
