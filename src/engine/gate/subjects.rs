//! Which rows an update writes.

use super::game::{Gate, GateGame};
use crate::builtin::GATED_GAMES;
use crate::engine::games;
use crate::engine::request::Request;
use crate::error::Result;
use crate::game::{Role, UNIFORM};
use crate::store::{Baseline, Entrant, MeasuredAs, MeasuredBot};

/// The subjects that are asked for, each once.
pub(super) fn wanted(gate: &Gate<'_>, baseline: &Baseline) -> Result<Vec<MeasuredBot>> {
    let (mut names, mut all) = (gate.request.game_names(), Vec::new());
    for (entrant, role, games) in gate.entrants() {
        all.append(&mut of_named(gate, baseline, &entrant, role, games)?);
    }
    if all.is_empty() {
        if names.is_empty() {
            names.extend(GATED_GAMES);
        }
        for name in names {
            all.append(&mut built_in(gate, name)?);
        }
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
pub(super) fn built_in(gate: &Gate<'_>, name: &str) -> Result<Vec<MeasuredBot>> {
    let (game, mut subjects, monitor) = (gate.game(name)?, Vec::new(), &gate.registry.monitor);
    for info in game.measurable().filter(|s| gate.with_slow || !s.is_slow) {
        let entrant = Entrant::unlabelled(info.name);
        let found = of_entrant(gate, &game, name, &entrant, info.role);
        subjects.extend(monitor.unless_refused(true, found)?.unwrap_or_default());
    }
    Ok(subjects)
}

/// In the games asked for, or else those in which it has rows, or else the default ones it can play.
fn of_named<'a>(
    gate: &Gate<'_>,
    baseline: &'a Baseline,
    entrant: &Entrant,
    role: Role,
    mut names: Vec<&'a str>,
) -> Result<Vec<MeasuredBot>> {
    let known = baseline.rows.iter().map(|row| &row.subject);
    let known = known.filter(|s| s.is_called(&entrant.label) && s.role.role() == role);
    let in_game = |name: &str| {
        // A label alone stands for the bot in its row.
        let row = known.clone().find(|subject| subject.is_in(name));
        let row = row.filter(|_| entrant.label == entrant.spec && entrant.outside.is_none());
        let in_row = row.map(|subject| Entrant::labelled(&entrant.label, &subject.bot.spec));
        let entrant = in_row.as_ref().unwrap_or(entrant);
        of_entrant(gate, &gate.game(name)?, name, entrant, role)
    };
    if names.is_empty() {
        names.extend(known.clone().map(|subject| subject.game.as_str()));
    }
    Ok(games::named_or_default(&names, in_game)?.concat())
}

/// A hider has one row. A bot has one as a seeker, one if it watches, and one if it hides.
fn of_entrant(
    gate: &Gate<'_>,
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
        gate.prepare(game, &subject)?;
        return Ok(vec![subject]);
    }
    // Only a prepared bot can say what it does: an outside one tells in its greeting.
    let alone = Request::between(vec![entrant.clone()], Vec::new());
    let field = gate.enter(game, alone)?;
    // A row holds one spec, so a program that hides for the bot has a row of its own.
    let mut bot = entrant.clone();
    let hider_program = bot.hider_program.take();
    let mut subjects = vec![subject(MeasuredAs::Seeker, &bot)?];
    if field.lineup().seekers[0].watches_rival {
        subjects.push(subject(MeasuredAs::Watcher, &bot)?);
    }
    let hider = &field.lineup().hiders[field.lineup().hider_of(0)];
    if hider.profile.is_outside {
        subjects.push(subject(
            MeasuredAs::Hider,
            hider_program.as_deref().unwrap_or(&bot),
        )?);
    } else if hider.profile.spec != UNIFORM {
        let hider = Entrant::unlabelled(&hider.name);
        subjects.push(subject(MeasuredAs::Hider, &hider)?);
    }
    Ok(subjects)
}
