//! Which rows a check plays.

use std::collections::BTreeSet;

use fogbench_games::{Error, Result, Role, Spec, UNIFORM, bail, excerpt};

use super::game::Gate;
use crate::store::{Baseline, BaselineRow, Entrant, MeasuredAs, MeasuredBot};

/// Gives the command that would write the rows that are asked for, in some games.
pub(super) type Cure<'a> = &'a dyn Fn(&[&str]) -> String;

/// The rows that --game, --bot and --hider pick. Each of those must pick at least one.
pub(super) fn chosen_rows(gate: &Gate<'_>, update_command: Cure<'_>) -> Result<Vec<BaselineRow>> {
    let (path, games) = (gate.baseline.display(), &gate.request.game_names());
    let absent = |what: &str, games: &[&str]| {
        Error::new(format!(
            "the baseline {path} {what}; name another --baseline, or write the rows with\n  {}",
            update_command(games)
        ))
    };
    let baseline = Baseline::read(gate.baseline)?;
    let baseline = baseline.ok_or_else(|| absent("does not exist", games))?;
    let mut rows = baseline.rows;
    if rows.is_empty() {
        return Err(absent("has no rows", games));
    }
    if let Some(series) = gate.request.series {
        rows.retain(|row| row.subject.role == MeasuredAs::Series(series));
        if rows.is_empty() {
            return Err(absent(&format!("has no row for series of {series}"), games));
        }
    }
    rows.retain(|row| is_in_any(row, games));
    let mut picked = Vec::new();
    for (entrant, role, games) in gate.entrants() {
        let rows = Vec::from_iter(rows.iter().filter(|row| is_in_any(row, &games)));
        match rows_of(gate, &entrant, role, &rows).map_err(|e| e.within(&path)) {
            // An entry that was broken at the update has none.
            Err(error) if gate.request.is_contest => gate.registry.monitor.warn(error),
            found => picked.append(&mut found?),
        }
    }
    if picked.is_empty() && gate.request.is_contest {
        return Err(absent("has no row for these entries", games));
    }
    let rows = if picked.is_empty() { rows } else { picked };
    let has_row = |game: &&&str| rows.iter().any(|row| row.subject.is_in(game));
    match games.iter().find(|game| !has_row(game)) {
        Some(game) => {
            let what = format!("has no such row for `{}`", excerpt(game));
            // The rows of the other games must stay as they are.
            Err(absent(&what, std::slice::from_ref(game)))
        }
        None => Ok(rows),
    }
}

fn is_in_any(row: &BaselineRow, games: &[&str]) -> bool {
    games.is_empty() || games.iter().any(|game| row.subject.is_in(game))
}

/// The rows with the label of `entrant`, and with its spec if it gives one of its own. A bot brings
/// the row of its own hider along, or half of it would pass unseen.
fn rows_of(
    gate: &Gate<'_>,
    entrant: &Entrant,
    role: Role,
    rows: &[&BaselineRow],
) -> Result<Vec<BaselineRow>> {
    let in_role = |role: Role| {
        let rows = rows.iter().copied();
        rows.filter(move |row| row.subject.role.role() == role)
    };
    let played_by = |row: &BaselineRow, bot: Entrant| {
        let mut row = row.clone();
        let is_spelled_out = entrant.spec != entrant.label || entrant.outside.is_some();
        // The row's own spec still means the bot of the row's config.
        let is_other = gate.request.config.is_some() || bot.spec != row.subject.bot.spec;
        if is_spelled_out && (is_other || row.subject.config.is_none()) {
            row.subject.config = None;
            row.subject.bot = Entrant {
                label: row.subject.bot.label,
                hider_program: row.subject.role.series().and(bot.hider_program),
                ..bot
            };
        }
        row
    };
    let mut picked = Vec::new();
    for row in in_role(role).filter(|row| row.subject.is_called(&entrant.label)) {
        picked.push(played_by(row, entrant.clone()));
        if row.subject.role == MeasuredAs::Seeker {
            let name = match entrant.hider_program {
                Some(_) => hider_of(entrant).label,
                None => hider_of(&row.subject.bot).label,
            };
            let is_its = |s: &MeasuredBot| s.is_in(&row.subject.game) && s.is_called(&name);
            let hider = in_role(Role::Hider).find(|row| is_its(&row.subject));
            picked.extend(hider.map(|row| played_by(row, hider_of(entrant))));
        }
    }
    if picked.is_empty() {
        let labels = BTreeSet::from_iter(in_role(role).map(|row| &row.subject.bot.label));
        let unknown = Error::unknown("row", &entrant.label, labels);
        let cure = "Add it with --update, or hold it to another's row as NAME=SPEC";
        bail!("{unknown}. {cure}");
    }
    Ok(picked)
}

/// Who makes the boards of `bot`, under the name that an update gives its row.
fn hider_of(bot: &Entrant) -> Entrant {
    if let Some(program) = &bot.hider_program {
        return *program.clone();
    } else if bot.outside.is_some() {
        return bot.clone();
    }
    // A malformed spec is reported when its seeker is prepared.
    let named = || {
        let hider = bot.spec.parse::<Spec>().ok()?.take("hider")?;
        hider.parse::<Spec>().ok()
    };
    Entrant::unlabelled(&named().map_or(UNIFORM.to_owned(), |spec| spec.to_string()))
}
