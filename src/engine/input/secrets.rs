//! Conceals the variables of a request's bots, and finds their values again for a stored one.

use std::env;

use fogbench_games::{Error, Result, excerpt};

use super::config::entrants_in;
use crate::engine::request::Request;
use crate::store::Entrant;
use crate::store::bots::secrets::check_digits;

/// Conceals those of every bot, unless it is among the `stored` ones with its values, and so must
/// go on under that name and command.
pub(super) fn conceal(request: &mut Request, stored: &[Entrant]) {
    let config = request.config.clone();
    // Commands that differed only in their values must still have different names.
    let mut renamed: Vec<(String, String)> = Vec::new();
    let mut keep_apart = |typed: String, label: &mut String| {
        let pair = (label.clone(), typed);
        if !renamed.contains(&pair) {
            renamed.push(pair.clone());
        }
        let mut alike = renamed.iter().filter(|known| known.0 == pair.0);
        if let Some(place @ 1..) = alike.position(|known| *known == pair) {
            *label += &format!(" ({})", place + 1);
        }
    };
    for game in request.games.iter_mut().chain([&mut request.every_game]) {
        for entrant in game.bots.iter_mut().chain(&mut game.hiders) {
            let is_kept = |old: &Entrant| old.label == entrant.label && old.shows_values();
            if stored.iter().any(is_kept) {
                continue;
            }
            let typed = entrant.clone();
            entrant.conceal(config.as_deref());
            keep_apart(typed.label, &mut entrant.label);
            if let Some((typed, hider)) = typed.hider_program.zip(entrant.hider_program.as_mut()) {
                keep_apart(typed.label, &mut hider.label);
            }
        }
    }
}

/// `program` with the value of each concealed variable, from its config or else the environment.
pub(crate) fn restored(program: &Entrant) -> Result<Entrant> {
    let (mut restored, names) = (program.clone(), program.unknown_secrets());
    let Some(settings) = restored.outside.as_mut().filter(|_| !names.is_empty()) else {
        return Ok(restored);
    };
    // The environment still serves if the config is gone.
    let config = settings.env_from.as_deref().map(entrants_in);
    let mut entered = config.and_then(Result::ok).unwrap_or_default();
    entered.iter_mut().for_each(|bot| bot.conceal(None));
    let entered = Vec::from_iter(entered.iter().flat_map(Entrant::programs));
    for name in names {
        let value_of = |bot: &&Entrant| bot.outside.as_ref()?.secrets.get(&name).cloned();
        let own = entered.iter().find(|bot| bot.label == program.label);
        let (own, inherited) = (own.and_then(value_of), env::var(&name).ok());
        let mut values = entered.iter().filter_map(value_of).chain(inherited.clone());
        let check = settings.env_checks.get(&name);
        let unchanged = values.find(|value| check == Some(&check_digits(&name, value)));
        let value = unchanged.or(own).or(inherited).ok_or_else(|| {
            Error::new(format!(
                "the value of its variable {} is not stored; set it in the environment, or give \
                 the bot or its --config again",
                excerpt(&name)
            ))
        })?;
        let check = check_digits(&name, &value);
        settings.env_checks.insert(name.clone(), check);
        settings.secrets.insert(name, value);
    }
    Ok(restored)
}
