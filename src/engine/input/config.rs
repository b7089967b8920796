//! A request from a file: a config that a person wrote, or the run.toml of an earlier run.

use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, Role, bail};

use super::settings::Reader;
use super::source::Source;
use super::{class, entrants, secrets, values};
use crate::engine::registry::Registry;
use crate::engine::request::Request;
use crate::store::files::text_file;
use crate::store::{Entrant, GamePlan, Plan, RunKind};

/// `request` with all that it names in files: its config, which with a `kind` must be of such a
/// run, and its folders of entrants. The values of its bots' variables are concealed.
pub(crate) fn apply(
    request: &Request,
    kind: Option<RunKind>,
    registry: &Registry,
) -> Result<Request> {
    let games = request.stored.iter().flat_map(|plan| &plan.games);
    let stored = Vec::from_iter(games.flat_map(GamePlan::entrants).cloned());
    apply_beside(request, kind, &stored, registry)
}

/// The same, for bots that go on from these `stored` ones.
pub(crate) fn apply_beside(
    request: &Request,
    kind: Option<RunKind>,
    stored: &[Entrant],
    registry: &Registry,
) -> Result<Request> {
    let (mut request, built_in) = (request.clone(), &registry.seeker_names());
    let config = request.config.as_ref().map(|path| read(path, kind));
    let mut config = config.transpose()?.unwrap_or_default();
    let has_entries = !request.bots_from.is_empty() || !config.bots_from.is_empty();
    let repeated = Vec::from_iter(config.entrants().map(|(bot, _)| bot.label.clone()));
    let class = |folders: Vec<PathBuf>| -> Result<Vec<Entrant>> {
        let bots = folders.iter().map(|folder| class::all_in(folder));
        Ok(bots.collect::<Result<Vec<_>>>()?.concat())
    };
    let mut added = class(std::mem::take(&mut request.bots_from))?;
    let picks = &mut request.every_game.bots;
    let is_added = |pick: &Entrant| added.iter().any(|bot| bot.label == pick.spec);
    if added.is_empty() {
        let own = class(std::mem::take(&mut config.bots_from))?;
        enter(&mut config, &own)?;
    } else if picks.iter().any(is_added) {
        // Then only those of the class that are named play.
        *picks = entrants::chosen(picks, &[&std::mem::take(&mut added)], built_in)?;
    }
    if request.config.is_some() {
        request = over_config(request, config, built_in)?;
    }
    enter(&mut request, &added)?;
    // The shared boards of an earlier run are for those who played in it.
    let is_new = |(bot, _): (&Entrant, _)| !repeated.contains(&bot.label);
    let has_newcomer = request.entrants().any(is_new);
    request.shares_boards &= request.config.is_none() || !has_newcomer;
    if has_entries {
        hold_contest(&mut request);
    }
    // Seeds follow from the labels of a repeated run, so even one with a value in it must stay.
    let earlier = request.games.iter().flat_map(|game| &game.earlier);
    let earlier = earlier.flat_map(GamePlan::entrants);
    let kept = earlier.filter(|bot| Entrant::unlabelled(&bot.label).shows_values());
    let stored = Vec::from_iter(kept.chain(stored).cloned());
    secrets::conceal(&mut request, &stored);
    Ok(request)
}

/// Gives `request` the defaults for strangers' bots, unless its run has begun under others.
fn hold_contest(request: &mut Request) {
    let stored = request.stored.as_ref();
    request.is_contest = stored.is_none_or(|plan| plan.contest);
    request.limits.sandbox |= stored.is_none_or(Plan::has_sandbox);
    request.keep_going = true;
}

/// Whether the config at `path` forgives broken bots.
pub(crate) fn keeps_going(path: &Path) -> Result<bool> {
    read(path, None).map(|config| config.keep_going)
}

/// Adds a `class` to each list of bots in `request`.
fn enter(request: &mut Request, class: &[Entrant]) -> Result<()> {
    let own_lists = request.games.iter_mut().filter(|it| !it.bots.is_empty());
    for game in own_lists.chain([&mut request.every_game]) {
        // A run.toml has them already.
        let is_new = |bot: &&Entrant| !game.bots.iter().any(|old| old.is_same_bot(bot));
        let newcomers = Vec::from_iter(class.iter().filter(is_new).cloned());
        game.bots.extend(newcomers);
        entrants::check(&game.bots, Role::Seeker)?;
    }
    Ok(())
}

fn over_config(mut request: Request, mut config: Request, built_in: &[&str]) -> Result<Request> {
    // A bot of the request may be no more than a label that picks from the config.
    let picks = std::mem::take(&mut request.every_game.bots);
    if !picks.is_empty() {
        let shared = &mut config.every_game.bots;
        for game in &mut config.games {
            game.bots = entrants::chosen(&picks, &[&game.bots, shared], built_in)?;
        }
        *shared = entrants::chosen(&picks, &[shared], built_in)?;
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
            .map_or(Ok(()), fogbench_games::check_format);
        known.map_err(|error| Error::file("read", path, error))?;
        let plan: Plan = source.parse()?;
        match plan.unknown_key(&keys.into())? {
            Some(key) => Err(source.refuse_in_plan(&key)),
            None => repeat(plan, path, kind),
        }
    } else {
        written(&source, &keys, kind.unwrap_or(RunKind::Tourney))
    }
}

/// The request in the `keys` of a config that a person wrote. One config can serve both kinds of run.
fn written(source: &Source<'_>, keys: &toml::Table, kind: RunKind) -> Result<Request> {
    let (file, at) = (Some(source.path), Vec::new());
    let (mut request, mut reader) = (Request::default(), Reader { file, at });
    let read = reader.read(&mut request, keys);
    read.map_err(|error| source.locate_key(&reader.at, error))?;
    request.default_limits = std::mem::take(&mut request.limits);
    if kind == RunKind::Solo {
        (request.anchors, request.summary_only, request.series) = (Vec::new(), false, None);
    } else {
        request.each_hunt = false;
        let games = request.games.iter_mut().chain([&mut request.every_game]);
        games.for_each(|game| game.hiders.clear());
    }
    Ok(request)
}

/// Every bot and hider of the config at `path`.
pub(super) fn entrants_in(path: &Path) -> Result<Vec<Entrant>> {
    let request = read(path, Some(RunKind::Solo))?;
    Ok(request.entrants().map(|(bot, _)| bot.clone()).collect())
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
        // A bot that was absent may have been mended since.
        (game.earlier, game.absent) = (Some(earlier), None);
    }
    Ok(request)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fogbench_games::Stream;

    #[test]
    fn a_damaged_config_is_read_or_refused_with_its_line() {
        let sound = include_str!("../../../examples/tournament.toml");
        let pieces = [
            "", "|", "(", ")", "=", ":", "\"", "[", "]", "\n", "é", "-", "\\",
        ];
        let (mut stream, mut refused) = (Stream::new(1), 0);
        for _ in 0..1000 {
            let mut letters: Vec<String> = sound.chars().map(String::from).collect();
            for _ in 0..=stream.below(3) {
                let at = stream.below(letters.len());
                letters[at] = pieces[stream.below(pieces.len())].to_owned();
            }
            let (text, path) = (&letters.concat(), Path::new("c.toml"));
            let source = Source { text, path };
            let keys = source.parse();
            if let Err(error) = keys.and_then(|keys| written(&source, &keys, RunKind::Tourney)) {
                assert!(error.to_string().starts_with("c.toml, line "), "{error}");
                refused += 1;
            }
        }
        assert!((100..950).contains(&refused), "{refused}");
    }
}
