//! Which rows an update writes.

use super::game::GateGame;
use crate::builtin::GATED_GAMES;
use crate::engine::games;
use crate::engine::registry::Registry;
use crate::engine::request::{Request, TimeLimits};
use crate::error::{ErrorKind, Result};
use crate::game::catalogue::UNIFORM;
use crate::game::roles::Role;
use crate::store::baseline::{Baseline, MeasuredAs, MeasuredBot};
use crate::store::entrant::Entrant;
use crate::store::plan::RunKind;

/// The subjects that `request` asks for, each once.
pub(super) fn wanted(
    request: &Request,
    with_slow: bool,
    baseline: &Baseline,
    registry: &Registry,
) -> Result<Vec<MeasuredBot>> {
    let (games, mut all) = (request.game_names(), Vec::new());
    if request.every_game.entrants().next().is_none() {
        for game in if games.is_empty() {
            &GATED_GAMES
        } else {
            &games[..]
        } {
            all.append(&mut built_in(registry, game, with_slow)?);
        }
    }
    for (entrant, role) in request.every_game.entrants() {
        all.append(&mut of_named(request, registry, baseline, entrant, role)?);
    }
    let mut distinct: Vec<MeasuredBot> = Vec::new();
    for mut subject in all {
        // A user's choice of the other side outlives an update.
        if let Some(row) = baseline.row(&subject) {
            subject.against.clone_from(&row.subject.against);
        }
        if !distinct.iter().any(|known| known.is_same(&subject)) {
            distinct.push(subject);
        }
    }
    Ok(distinct)
}

/// The subjects of every strategy in the list of the game called `name` that plays these rules.
pub(super) fn built_in(
    registry: &Registry,
    name: &str,
    with_slow: bool,
) -> Result<Vec<MeasuredBot>> {
    let (game, mut subjects) = (GateGame::load(name, registry)?, Vec::new());
    for info in game.measurable().filter(|info| with_slow || !info.is_slow) {
        match of_entrant(&game, name, &Entrant::unlabelled(info.name), info.role) {
            Err(refusal) if refusal.kind() == ErrorKind::Unsupported => {
                registry.monitor.warn(format_args!("leaving out {refusal}"));
            }
            found => subjects.append(&mut found?),
        }
    }
    Ok(subjects)
}

/// In the games of `request`, or else those in which it has rows, or else the default ones it can play.
fn of_named(
    request: &Request,
    registry: &Registry,
    baseline: &Baseline,
    entrant: &Entrant,
    role: Role,
) -> Result<Vec<MeasuredBot>> {
    let known = baseline.rows.iter().map(|row| &row.subject);
    let known = known.filter(|s| s.is_called(&entrant.label) && s.role.role() == role);
    let in_game = |name: &str| {
        // A label alone stands for the bot in its row.
        let row = known.clone().find(|subject| subject.is_in(name));
        let row = row.filter(|_| entrant.label == entrant.spec);
        let in_row = row.map(|subject| Entrant::labelled(&entrant.label, &subject.bot.spec));
        let entrant = request
            .time_limits
            .imposed_on(in_row.unwrap_or(entrant.clone()));
        of_entrant(&GateGame::load(name, registry)?, name, &entrant, role)
    };
    let mut names = request.game_names();
    if names.is_empty() {
        names.extend(known.clone().map(|subject| subject.game.as_str()));
    }
    Ok(games::named_or_default(&names, in_game)?.concat())
}

/// A hider has one row. A bot has one as a seeker, one if it watches, and one if it hides.
fn of_entrant(
    game: &GateGame,
    name: &str,
    entrant: &Entrant,
    role: Role,
) -> Result<Vec<MeasuredBot>> {
    let subject = |role, bot: &Entrant| -> Result<MeasuredBot> {
        Ok(MeasuredBot {
            game: name.to_owned(),
            role,
            bot: bot.clone(),
            against: game.opponent(role)?.to_owned(),
        })
    };
    if role == Role::Hider {
        let subject = subject(MeasuredAs::Hider, entrant)?;
        game.prepare(&subject, TimeLimits::default())?;
        return Ok(vec![subject]);
    }
    // Only a prepared bot can say what it does: an outside one tells in its greeting.
    let field = game
        .field(RunKind::Tourney, vec![entrant.clone()], Vec::new())?
        .field;
    let mut subjects = vec![subject(MeasuredAs::Seeker, entrant)?];
    if field.lineup().seekers[0].watches_rival {
        subjects.push(subject(MeasuredAs::Watcher, entrant)?);
    }
    let hider = &field.lineup().hiders[field.lineup().hider_of(0)];
    if hider.profile.is_outside {
        subjects.push(subject(MeasuredAs::Hider, entrant)?);
    } else if hider.profile.spec != UNIFORM {
        subjects.push(subject(
            MeasuredAs::Hider,
            &Entrant::unlabelled(&hider.name),
        )?);
    }
    Ok(subjects)
}
