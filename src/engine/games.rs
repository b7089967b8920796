//! Which games a request plays, and on which seed.

use std::sync::Arc;

use fogbench_games::{ErrorKind, Result, bail, excerpt};

use super::events::Monitor;
use super::listed;
use super::prepare::field::PreparedGame;
use super::registry::Registry;
use super::request::{Request, draw_seed};
use crate::builtin::DEFAULT_GAMES;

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
    let mut games = named_or_default(&names, prepare)?;
    // One game with a bot that may remember makes the whole run fair.
    let is_fair = games.iter().any(|game| game.field.lineup().is_fair);
    for field in games.iter_mut().flat_map(|it| Arc::get_mut(&mut it.field)) {
        field.lineup_mut().is_fair = is_fair;
    }
    // A stored run goes on as it began.
    for game in games.iter().filter(|_| is_fair && request.stored.is_none()) {
        listed::check_forgets(&*game.field, request.keep_going, &registry.monitor)?;
    }
    Ok(games)
}

/// `request` as its prepared `games` settle it. If they are fair, so is it, and it has a drawn seed
/// unless it names one.
pub(super) fn settle(
    request: &Request,
    games: &[PreparedGame],
    monitor: &Monitor,
) -> Result<Request> {
    /// A bot could try all smaller seeds against the one that it is sent.
    const GUESSABLE: u64 = 1 << 40;
    let mut settled = request.clone();
    settled.fair = games.iter().any(|game| game.field.lineup().is_fair);
    let has_strangers = request.is_contest || games.iter().any(|game| game.plan.has_sandbox());
    let is_wary = has_strangers && request.stored.is_none() && request.boards.is_none();
    match request.seed {
        None if settled.fair => settled.seed = Some(draw_seed()?),
        Some(..GUESSABLE) if is_wary => monitor.warn(
            "an entrant could guess so small a seed; leave it out, and a secret one is drawn",
        ),
        _ => {}
    }
    Ok(settled)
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
