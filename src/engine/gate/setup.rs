//! How the bot of a row is run: as its config says today, and in the sandbox if it was.

use std::env;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, Role, bail, excerpt};

use super::game::Gate;
use crate::engine::input::{config, secrets};
use crate::engine::request::Request;
use crate::store::tables::cells;
use crate::store::{Entrant, MeasuredBot};

impl Gate<'_> {
    /// `subject`, as a baseline has it, with all the settings of its bot.
    pub(super) fn set_up(&self, mut subject: MeasuredBot) -> Result<MeasuredBot> {
        if let Some(path) = &subject.config {
            let cure = "Restore that, or name the bot's --config";
            let gone = || Error::file("use", path, "it has no such bot for this game");
            let bot = self.in_config(path, &subject);
            let bot = bot.and_then(|bot| bot.ok_or_else(gone));
            subject.bot = bot.map_err(|error| error.followed_by(cure))?;
        } else {
            check_values(&subject.bot)?;
        }
        for program in subject.bot.programs_mut() {
            program.limits.sandbox |= subject.is_sandboxed;
        }
        Ok(subject)
    }

    /// The config that the row of `subject` must name, so that a check runs the same bot.
    pub(super) fn config_of(&self, subject: &MeasuredBot) -> Result<Option<PathBuf>> {
        let Some(path) = &self.request.config else {
            return Ok(subject.config.clone());
        };
        let (bot, entered) = (&subject.bot, self.in_config(path, subject)?);
        let mut plain = Entrant::labelled(&bot.label, &bot.spec);
        plain.conceal(None);
        if entered.is_some_and(|entered| playing_part(&entered) == playing_part(bot)) {
            Ok(Some(as_stored(path)))
        } else if playing_part(&plain) == playing_part(bot) {
            Ok(None)
        } else {
            bail!(
                "a check could not run `{}` as it is here; enter it under that label in {}",
                excerpt(&bot.label),
                path.display()
            )
        }
    }

    /// The bot or the hider with the label of `subject`, in the config at `path`.
    fn in_config(&self, path: &Path, subject: &MeasuredBot) -> Result<Option<Entrant>> {
        let asked = Request {
            config: Some(path.to_owned()),
            ..Request::default()
        };
        let stored = std::slice::from_ref(&subject.bot);
        let config = config::apply_beside(&asked, None, stored, self.registry)?;
        let named = config.games.iter().find(|game| subject.is_in(game.spec()));
        let game = config.game(named.map_or(&subject.game, |game| &game.name));
        let mut entered = game.bots;
        if subject.role.role() == Role::Hider {
            let programs = entered.iter().flat_map(Entrant::programs).cloned();
            entered = game.hiders.into_iter().chain(programs).collect();
        }
        let found = entered.into_iter().find(|it| subject.is_called(&it.label));
        Ok(found.map(|bot| Entrant {
            hider_program: subject.role.series().and(bot.hider_program),
            ..bot
        }))
    }
}

/// A variable of that name may be in the environment for another reason.
fn check_values(bot: &Entrant) -> Result<()> {
    let now = secrets::restored(bot)?.settings().env_checks;
    let mut then = bot.settings().env_checks.into_iter();
    match then.find(|(name, digits)| now.get(name) != Some(digits)) {
        None => Ok(()),
        Some((name, _)) => bail!(
            "its variable {} has another value than at the update; set that one, or give the bot \
             with today's as --bot",
            excerpt(&name)
        ),
    }
}

/// What decides the moves of `bot`, but for the values that a command has lost.
fn playing_part(bot: &Entrant) -> impl PartialEq {
    let settings = bot.settings();
    let mut names = settings.env_checks;
    names.retain(|name, _| !bot.spec.contains(&format!("{name}=")));
    (bot.spec.clone(), settings.params, settings.cwd, names)
}

/// A baseline is committed, so its paths start from the current folder.
fn as_stored(path: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    match cells::is_formula(&path.to_string_lossy()) {
        true => Path::new(".").join(path),
        false => path.to_owned(),
    }
}
