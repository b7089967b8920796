//! Which rows a check plays.

use super::Args;
use crate::cli::entrants;
use crate::cli::resume::path_word;
use crate::error::{Error, Result, excerpt};
use crate::game::catalogue::UNIFORM;
use crate::game::spec::Spec;
use crate::store::baseline::{BaselineRow, MeasuredAs, MeasuredBot};
use crate::store::entrant::Entrant;

/// The rows that --game, --bot and --hider pick. Each of those must pick at least one.
pub(super) fn chosen_rows(args: &Args) -> Result<Vec<BaselineRow>> {
    let path = args.baseline.display();
    let absent = |what: &str, games: &[String]| {
        Error::new(format!(
            "the baseline {path} {what}; name another --baseline, or write the rows with\n  {}",
            update_command(args, games)
        ))
    };
    let games = &args.who.games;
    let baseline = super::read(&args.baseline)?;
    let mut rows = baseline
        .ok_or_else(|| absent("does not exist", games))?
        .rows;
    if rows.is_empty() {
        return Err(absent("has no rows", games));
    }
    rows.retain(|row| games.is_empty() || games.iter().any(|game| row.subject.is_in(game)));
    let hiders = entrants::parse(&args.hiders, args.who.allowance)?;
    let named = [(args.who.entrants()?, false), (hiders, true)];
    let mut picked = Vec::new();
    for (entrants, hides) in &named {
        for entrant in entrants {
            picked.append(&mut rows_of(entrant, *hides, &rows).map_err(|e| e.within(&path))?);
        }
    }
    let rows = if picked.is_empty() { rows } else { picked };
    let has_row = |game: &&String| rows.iter().any(|row| row.subject.is_in(game));
    match games.iter().find(|game| !has_row(game)) {
        Some(game) => {
            let what = format!("has no such row for `{}`", excerpt(game));
            // The rows of the other games must stay as they are.
            Err(absent(&what, std::slice::from_ref(game)))
        }
        None => Ok(rows),
    }
}

/// The command that writes the rows that `args` asks for in `games`.
fn update_command(args: &Args, games: &[String]) -> String {
    let mut line = format!(
        "fogbench gate --update --baseline {}",
        path_word(&args.baseline)
    );
    let rounds = args.rounds.map(|rounds| rounds.to_string());
    for (flag, values) in [
        ("--game", games),
        ("--bot", &args.who.bots),
        ("--hider", &args.hiders),
        ("--rounds", rounds.as_slice()),
    ] {
        for value in values {
            line += &format!(" {flag} {}", shlex::try_quote(value).unwrap_or_default());
        }
    }
    line + if args.slow { " --slow" } else { "" }
}

/// The rows with the label of `entrant`, and with its spec if it gives one of its own. A bot brings
/// the row of its own hider along, or half of it would pass unseen.
fn rows_of(entrant: &Entrant, hides: bool, rows: &[BaselineRow]) -> Result<Vec<BaselineRow>> {
    let in_role = |hides: bool| {
        let rows = rows.iter();
        rows.filter(move |row| (row.subject.role == MeasuredAs::Hider) == hides)
    };
    let played_by = |row: &BaselineRow, bot: Entrant| {
        let mut row = row.clone();
        if entrant.spec != entrant.label {
            row.subject.bot = Entrant {
                label: row.subject.bot.label,
                ..bot
            };
        }
        row
    };
    let mut picked = Vec::new();
    for row in in_role(hides).filter(|row| row.subject.is_called(&entrant.label)) {
        picked.push(played_by(row, entrant.clone()));
        if row.subject.role == MeasuredAs::Seeker {
            let name = hider_of(&row.subject.bot).label;
            let is_its = |s: &MeasuredBot| s.is_in(&row.subject.game) && s.is_called(&name);
            let hider = in_role(true).find(|row| is_its(&row.subject));
            picked.extend(hider.map(|row| played_by(row, hider_of(entrant))));
        }
    }
    if picked.is_empty() {
        let mut labels = Vec::from_iter(in_role(hides).map(|row| &row.subject.bot.label));
        labels.sort_unstable();
        labels.dedup();
        let unknown = Error::unknown("row", &entrant.label, labels);
        let cure = "Add it with --update, or hold it to another's row as NAME=SPEC";
        return Err(Error::new(format!("{unknown}. {cure}")));
    }
    Ok(picked)
}

/// Who makes the boards of `bot`, under the name that an update gives its row.
fn hider_of(bot: &Entrant) -> Entrant {
    if bot.command().is_some() {
        return bot.clone();
    }
    // A malformed spec is reported when its seeker is prepared.
    let named = || {
        bot.spec
            .parse::<Spec>()
            .ok()?
            .take("hider")?
            .parse::<Spec>()
            .ok()
    };
    Entrant::unlabelled(&named().map_or(UNIFORM.to_owned(), |spec| spec.to_string()))
}
