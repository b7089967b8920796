//! Which games a request plays.

use super::events::Monitor;
use super::prepare::field::PreparedGame;
use super::registry::Registry;
use super::request::Request;
use crate::builtin::DEFAULT_GAMES;
use crate::error::{ErrorKind, Result, bail, excerpt};

/// Prepares each game of `request`, or, if it names none, each default game that all its bots play.
pub(super) fn prepare(request: &Request, registry: &Registry) -> Result<Vec<PreparedGame>> {
    let prepare = |name: &str| {
        let game = registry.load_as(name, request.game(name).spec())?;
        game.prepare(request)
    };
    let names = request.game_names();
    for (at, name) in names.iter().enumerate() {
        if names[..at].iter().any(|old| old.eq_ignore_ascii_case(name)) {
            bail!("the game `{}` is named twice; keep one", excerpt(name));
        }
    }
    let games = named_or_default(&names, prepare)?;
    if request.fair {
        warn_of_leaks(request, &games, &registry.monitor);
    }
    Ok(games)
}

/// Says how a program could still learn the seed of a fair run.
fn warn_of_leaks(request: &Request, games: &[PreparedGame], monitor: &Monitor) {
    /// A bot could try all smaller seeds against the one that it is sent.
    const GUESSABLE: u64 = 1 << 40;
    let entrants = games.iter().flat_map(|game| game.plan.entrants());
    let programs = Vec::from_iter(entrants.filter_map(|entrant| entrant.outside.as_ref()));
    if programs.iter().any(|program| !program.limits.sandbox) {
        monitor.warn("without --sandbox a bot can read the seed and its rivals' files");
    }
    if !programs.is_empty() && request.seed.is_some_and(|seed| seed < GUESSABLE) {
        monitor.warn("a bot could guess so small a seed; leave it out, and a secret one is drawn");
    }
}

/// Calls `set_up` for each of `names`. If there are none it takes the default games, and leaves out
/// those that a bot does not play.
pub(super) fn named_or_default<T>(
    names: &[&str],
    set_up: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    if !names.is_empty() {
        return names.iter().map(|name| set_up(name)).collect();
    }
    let (mut ready, mut refusals) = (Vec::new(), Vec::new());
    for game in DEFAULT_GAMES {
        match set_up(game) {
            Ok(game) => ready.push(game),
            Err(why) if why.kind() == ErrorKind::Unsupported => refusals.push(why.to_string()),
            Err(error) => return Err(error),
        }
    }
    if ready.is_empty() {
        bail!(
            "no default game suits all these bots; see `fogbench bots`, or name a --game\n  {}",
            refusals.join("\n  ")
        );
    }
    Ok(ready)
}
