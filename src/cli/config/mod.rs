//! `--config`: a tournament from a TOML file, which the flags override.

mod file;

use std::path::Path;

use super::allowance::Allowance;
use super::args::{How, RunArgs, Who};
use super::setup::{Particulars, Request};
use crate::error::{Error, Result};
use crate::store::entrant::Entrant;
use crate::store::layout::BOARDS_FILE;
use crate::store::plan::{GamePlan, Plan, RunKind};
use crate::store::text_file;

/// What a config says, with its paths made relative to the current folder.
#[derive(Debug, Default)]
struct Config {
    seed: Option<u64>,
    rounds: Option<u64>,
    threads: Option<usize>,
    keep_going: bool,
    summary_only: bool,
    each_hunt: bool,
    exact: bool,
    boards: Option<std::path::PathBuf>,
    games: Vec<Particulars>,
    bots: Vec<Entrant>,
    hiders: Vec<Entrant>,
    /// The games of a run.toml, as they stand there.
    repeated: Vec<GamePlan>,
}

/// The `args`, `request` and `summary_only` of a command line, with what they leave open filled
/// in from its `--config`, if it has one.
pub(super) fn apply(
    args: &RunArgs,
    request: &Request,
    summary_only: bool,
) -> Result<(RunArgs, Request, bool)> {
    let (mut args, mut request) = (args.clone(), request.clone());
    let mut config = match &args.config {
        Some(path) => read(path, Some(request.kind))?,
        None => Config::default(),
    };
    config.yield_to(&request, args.who.allowance)?;
    config.enter(&mut args.who.games, &mut request);
    args.how.seed = args.how.seed.or(config.seed);
    args.how.threads = args.how.threads.or(config.threads);
    args.keep_going |= config.keep_going;
    request.rounds = request.rounds.or(config.rounds);
    request.boards = request.boards.or(config.boards);
    request.each_hunt |= config.each_hunt;
    request.exact |= config.exact;
    request.repeated = config.repeated;
    request.keep_going = args.keep_going;
    if request.boards.is_some() && args.who.games.len() != 1 && !args.resume {
        return Err(Error::new(
            "--boards needs exactly one --game, to say whose boards they are",
        ));
    }
    Ok((args, request, summary_only || config.summary_only))
}

/// The games and bots of `who` and of the config at `path`, for a command that plays no run.
pub(super) fn entrants(path: Option<&Path>, who: &Who) -> Result<(Vec<String>, Request)> {
    read_if_named(path)?.pairings(who, None)
}

/// The same for a test of `rounds` rounds, with what `how` leaves open filled in as well.
pub(super) fn for_test(
    path: Option<&Path>,
    who: &Who,
    how: &mut How,
    rounds: u64,
) -> Result<(Vec<String>, Request)> {
    let config = read_if_named(path)?;
    how.seed = how.seed.or(config.seed);
    how.threads = how.threads.or(config.threads);
    config.pairings(who, Some(rounds))
}

fn read_if_named(path: Option<&Path>) -> Result<Config> {
    path.map_or(Ok(Config::default()), |path| read(path, None))
}

/// The bots that `flags` name. A flag whose spec is a label in one of the `known` lists means that
/// bot, or all those of its sweep.
fn chosen(flags: &[Entrant], known: &[&[Entrant]]) -> Result<Vec<Entrant>> {
    let choose = |flag: &Entrant| {
        let mut found = known.iter().map(|bots| picked(flag, bots));
        let found = found.find(|bots| !bots.is_empty());
        found.unwrap_or_else(|| vec![flag.clone()])
    };
    let bots: Vec<Entrant> = flags.iter().flat_map(choose).collect();
    super::entrants::check(&bots).map(|()| bots)
}

/// Those of `bots` that `flag` names, under its label.
fn picked(flag: &Entrant, bots: &[Entrant]) -> Vec<Entrant> {
    let is_named = |label: &str| label.to_lowercase() == flag.spec.to_lowercase();
    let relabel = |bot: &Entrant, marks: &str| Entrant {
        label: format!("{}{marks}", flag.label),
        ..bot.clone()
    };
    if let Some(bot) = bots.iter().find(|bot| is_named(&bot.label)) {
        return vec![relabel(bot, "")];
    }
    // Beside `density:blunder=0.1`, a plain `density` is still the built-in bot.
    let labelled = bots
        .iter()
        .filter(|bot| !bot.spec.split(':').take(1).any(is_named));
    let swept = labelled.filter_map(|bot| {
        let colons = bot.label.match_indices(':');
        let mut cuts = colons.map(|(at, _)| bot.label.split_at(at));
        let (_, marks) = cuts.find(|(stem, marks)| is_named(stem) && marks.contains('='))?;
        Some(relabel(bot, marks))
    });
    swept.collect()
}

impl Config {
    /// The games and the request of a round robin, in which each bot hides for itself.
    fn pairings(mut self, who: &Who, rounds: Option<u64>) -> Result<(Vec<String>, Request)> {
        let mut request = Request::new(RunKind::Tourney, who.entrants()?, rounds);
        let mut games = who.games.clone();
        // The run.toml of a solo run lists some.
        self.games.iter_mut().for_each(|game| game.hiders.clear());
        self.yield_to(&request, who.allowance)?;
        self.enter(&mut games, &mut request);
        Ok((games, request))
    }

    /// Moves the games and the entrants into `games` and `request`.
    fn enter(&mut self, games: &mut Vec<String>, request: &mut Request) {
        if games.is_empty() {
            games.extend(self.games.iter().map(|game| game.name.clone()));
        }
        request.bots = std::mem::take(&mut self.bots);
        request.hiders.append(&mut self.hiders);
        request.particulars = std::mem::take(&mut self.games);
    }

    /// Drops whatever the flags in `request` replace, and takes on their time limits.
    fn yield_to(&mut self, request: &Request, allowance: Allowance) -> Result<()> {
        let draws_boards = !request.hiders.is_empty() || request.rounds.is_some();
        if draws_boards || request.exact {
            self.boards = None;
        }
        self.exact &= !draws_boards && request.boards.is_none();
        self.each_hunt &= !request.exact;
        if !request.bots.is_empty() {
            for game in &mut self.games {
                game.bots = chosen(&request.bots, &[&game.bots, &self.bots])?;
            }
            self.bots = chosen(&request.bots, &[&self.bots])?;
        }
        let games = self.games.iter_mut();
        let games = games.map(|game| (&mut game.bots, &mut game.hiders, &mut game.rounds));
        let shared = (&mut self.bots, &mut self.hiders, &mut self.rounds);
        for (bots, hiders, rounds) in games.chain([shared]) {
            if !request.hiders.is_empty() || request.boards.is_some() || request.exact {
                hiders.clear();
            }
            if request.rounds.is_some() || request.exact {
                *rounds = None;
            }
            allowance.impose(bots);
            allowance.impose(hiders);
        }
        Ok(())
    }
}

/// Reads a config that a person wrote, or the run.toml of an earlier run, for the command `kind`.
fn read(path: &Path, kind: Option<RunKind>) -> Result<Config> {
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
        file::read(&source, kind.unwrap_or(RunKind::Tourney))
    }
}

/// The config that plays `plan` again.
fn repeat(plan: Plan, path: &Path, kind: Option<RunKind>) -> Result<Config> {
    if kind.is_some_and(|kind| kind != plan.command) {
        let (path, command) = (path.display(), plan.command.word());
        return Err(Error::new(format!(
            "{path} is from `fogbench {command}`; give it to that command"
        )));
    }
    let has_boards = plan.games.iter().any(|game| game.boards.is_some());
    let games = plan.games.iter().cloned().map(|game| {
        super::args::rounds(&game.rounds.to_string())
            .map_err(|cure| Error::file("read", path, format!("`rounds`: {cure}")))?;
        super::entrants::check(&game.bots).and(super::entrants::check(&game.hiders))?;
        Ok(Particulars {
            name: game.name,
            spec: game.spec,
            rounds: Some(game.rounds),
            bots: game.bots,
            hiders: game.hiders,
        })
    });
    let games = games.collect::<Result<Vec<_>>>()?;
    Ok(Config {
        seed: Some(plan.seed),
        summary_only: plan.summary_only,
        each_hunt: plan.each_hunt,
        exact: plan.exact,
        boards: has_boards.then(|| path.with_file_name(BOARDS_FILE)),
        games,
        repeated: plan.games,
        ..Config::default()
    })
}

/// The text of a config, for errors that name their line.
struct Source<'a> {
    text: &'a str,
    path: &'a Path,
}

impl Source<'_> {
    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.locate(offset, file::explain(error.message()))
        })
    }

    /// The error for a `key` that a run.toml does not have, at the first line that sets it.
    fn refuse_in_plan(&self, key: &str) -> Error {
        let is_other = |line: &&str| line.split('=').next().map(str::trim) != Some(key);
        let before = self.text.split_inclusive('\n').take_while(is_other);
        let offset = before.map(str::len).sum::<usize>() % self.text.len();
        let message = format!("unknown key `{key}`; change a stored run's settings with flags");
        self.locate(offset, Error::new(message))
    }

    /// Puts the file and the line of the byte at `offset` in front of `error`.
    fn locate(&self, offset: usize, error: Error) -> Error {
        let line = text_file::line_at(self.text, offset);
        error.within(format_args!("{}, line {line}", self.path.display()))
    }
}
