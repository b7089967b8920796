//! Which rows an update writes.

use std::collections::HashSet;

use fogbench_games::{Result, Role, StrategyInfo, UNIFORM, bail, excerpt};

use super::game::{Gate, GateGame};
use crate::builtin::GATED_GAMES;
use crate::engine::games;
use crate::engine::request::Request;
use crate::store::{Baseline, Entrant, MeasuredAs, MeasuredBot};

/// The subjects that are asked for, each once.
pub(super) fn wanted(gate: &Gate<'_>, baseline: &Baseline) -> Result<Vec<MeasuredBot>> {
    let (mut names, mut all) = (gate.request.game_names(), Vec::new());
    for (entrant, role, games) in gate.entrants() {
        let subjects = of_named(gate, baseline, &entrant, role, games);
        all.extend(gate.unless_broken(subjects)?.unwrap_or_default());
    }
    if gate.entrants().is_empty() {
        if names.is_empty() {
            names.extend(GATED_GAMES);
        }
        for name in names {
            all.append(&mut built_in(gate, name)?);
        }
    }
    let (old, mut keys, mut distinct) = (baseline.by_key(), HashSet::new(), Vec::new());
    for mut subject in all {
        // A user's choice of the other side outlives an update.
        if let Some(row) = old.get(&subject.key()) {
            subject.against.clone_from(&row.subject.against);
        }
        subject.config = gate.config_of(&subject)?;
        let rows = baseline.rows.iter().map(|row| &row.subject);
        check_told_apart(&subject, rows.chain(&distinct))?;
        if keys.insert(subject.key()) {
            distinct.push(subject);
        }
    }
    Ok(distinct)
}

/// A row keeps no values of variables, so it could not say which of two such bots it is.
fn check_told_apart<'a>(
    subject: &MeasuredBot,
    mut others: impl Iterator<Item = &'a MeasuredBot>,
) -> Result<()> {
    if subject.config.is_some() || subject.bot.settings().env_checks.is_empty() {
        return Ok(());
    }
    let is_twin = |other: &&MeasuredBot| {
        let is_alike = other.bot.spec == subject.bot.spec && other.config.is_none();
        is_alike && !other.is_called(&subject.bot.label)
    };
    match others.find(is_twin) {
        Some(twin) => bail!(
            "`{}` and `{}` differ only in variables, whose values no baseline stores; \
             enter both in a --config",
            excerpt(&twin.bot.label),
            excerpt(&subject.bot.label)
        ),
        None => Ok(()),
    }
}

/// The subjects of every strategy in the list of the game called `name` that plays these rules.
pub(super) fn built_in(gate: &Gate<'_>, name: &str) -> Result<Vec<MeasuredBot>> {
    let (game, mut subjects, monitor) = (gate.game(name)?, Vec::new(), &gate.registry.monitor);
    let is_wanted = |info: &&StrategyInfo| match gate.request.series {
        Some(_) => info.learns,
        None => gate.with_slow || !info.is_slow,
    };
    for info in game.measurable().filter(is_wanted) {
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
    let known = known.filter(|s| s.role.role() == role && s.is_called(&entrant.label));
    let known = Vec::from_iter(known);
    let in_game = |name: &str| {
        // A label alone stands for the bot in its row, and so does that row's own spec.
        let is_label = entrant.label == entrant.spec && entrant.outside.is_none();
        let is_meant = |row: &&MeasuredBot| {
            let is_same = row.config.is_some() && row.bot.spec == entrant.spec;
            is_label || is_same && gate.request.config.is_none()
        };
        let row = known.iter().copied().find(|subject| subject.is_in(name));
        let row = row.filter(is_meant).map(|row| gate.set_up(row.clone()));
        let row = row.transpose()?;
        let entrant = row.as_ref().map_or(entrant, |row| &row.bot);
        let mut subjects = of_entrant(gate, &gate.game(name)?, name, entrant, role)?;
        for subject in subjects.iter_mut().filter(|it| it.bot == *entrant) {
            subject.config = row.as_ref().and_then(|row| row.config.clone());
        }
        Ok(subjects)
    };
    if names.is_empty() {
        names.extend(known.iter().map(|subject| subject.game.as_str()));
    }
    Ok(games::named_or_default(&names, in_game)?.concat())
}

/// A hider has one row, as has a bot in series. A bot has one as a seeker, one if it watches, and one if it hides.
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
            config: None,
            is_sandboxed: false,
        })
    };
    let in_series = gate.request.series.map(MeasuredAs::Series);
    if let Some(only) = (role == Role::Hider)
        .then_some(MeasuredAs::Hider)
        .or(in_series)
    {
        if entrant.hider_program.is_some() {
            bail!("a row holds one command; to guard series, let one program both hide and seek");
        }
        let subject = subject(only, entrant)?;
        gate.prepare(game, &subject)?;
        return Ok(vec![subject]);
    }
    // Only a prepared bot can say what it does: an outside one tells in its greeting.
    let alone = Request::between(vec![entrant.clone()], Vec::new());
    let field = gate.enter(game, alone)?.field;
    // A row holds one spec, so a program that hides for the bot has a row of its own.
    let mut bot = entrant.clone();
    let hider_program = bot.hider_program.take();
    let mut subjects = vec![subject(MeasuredAs::Seeker, &bot)?];
    if field.lineup().seekers[0].watches_rival {
        subjects.push(subject(MeasuredAs::Watcher, &bot)?);
    }
    let hider = &field.lineup().hiders[field.lineup().hider_of(0)];
    if hider.profile.is_outside {
        let program = hider_program.as_deref().unwrap_or(&bot);
        subjects.push(subject(MeasuredAs::Hider, program)?);
    } else if hider.profile.spec != UNIFORM {
        let hider = Entrant::unlabelled(&hider.name);
        subjects.push(subject(MeasuredAs::Hider, &hider)?);
    }
    Ok(subjects)
}
