//! Which rows an update writes.

use super::{Arena, Args};
use crate::cli::games::Roster;
use crate::cli::{entrants, setup, terminal};
use crate::error::{Kind, Result};
use crate::store::baseline::{Baseline, MeasuredAs, MeasuredBot};
use crate::store::entrant::Entrant;

/// The games in which the built-in strategies are measured, unless others are named.
pub(super) const BUILT_IN_GAMES: [&str; 3] = ["torpedo", "classic", "lap"];

/// The subjects that `args` asks for, each once.
pub(super) fn wanted(
    args: &Args,
    roster: &Roster,
    baseline: &Baseline,
) -> Result<Vec<MeasuredBot>> {
    let hiders = entrants::parse(&args.hiders, args.who.allowance)?;
    let bots = args.who.entrants()?.into_iter().map(|bot| (bot, false));
    let named = Vec::from_iter(bots.chain(hiders.into_iter().map(|hider| (hider, true))));
    let games = Vec::from_iter(args.who.games.iter().map(|game| game.trim()));
    let mut all = Vec::new();
    if named.is_empty() {
        for game in if games.is_empty() {
            &BUILT_IN_GAMES
        } else {
            &games[..]
        } {
            all.append(&mut built_in(roster, game, args.slow)?);
        }
    }
    for (entrant, hides) in &named {
        all.append(&mut of_named(roster, &games, baseline, entrant, *hides)?);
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

/// The subjects of every strategy in the list of `game` that plays these rules.
pub(super) fn built_in(roster: &Roster, game: &str, with_slow: bool) -> Result<Vec<MeasuredBot>> {
    let (arena, mut subjects) = (roster.load(game)?.arena(), Vec::new());
    for listed in arena
        .measurable()
        .filter(|listed| with_slow || !listed.is_slow)
    {
        let entrant = Entrant::unlabelled(listed.name);
        match of_entrant(&arena, game, &entrant, !listed.is_seeker) {
            Err(refusal) if refusal.kind() == Kind::Unsupported => {
                terminal::tell(format_args!("warning: leaving out {refusal}"));
            }
            found => subjects.append(&mut found?),
        }
    }
    Ok(subjects)
}

/// In the named `games`, or else those in which it has rows, or else the default ones it can play.
fn of_named(
    roster: &Roster,
    games: &[&str],
    baseline: &Baseline,
    entrant: &Entrant,
    hides: bool,
) -> Result<Vec<MeasuredBot>> {
    let known = baseline.rows.iter().map(|row| &row.subject);
    let known =
        known.filter(|s| s.is_called(&entrant.label) && (s.role == MeasuredAs::Hider) == hides);
    let in_game = |game: &str| {
        let mut entrant = entrant.clone();
        // A label alone stands for the bot in its row.
        let row = known.clone().find(|subject| subject.is_in(game));
        if let Some(subject) = row.filter(|_| entrant.label == entrant.spec) {
            entrant.spec.clone_from(&subject.bot.spec);
        }
        of_entrant(&roster.load(game)?.arena(), game, &entrant, hides)
    };
    let mut games = games.to_vec();
    if games.is_empty() {
        games.extend(known.clone().map(|subject| subject.game.as_str()));
    }
    let by_game = if games.is_empty() {
        setup::default_games(in_game)?
    } else {
        games.into_iter().map(in_game).collect::<Result<_>>()?
    };
    Ok(by_game.concat())
}

/// A hider has one row. A bot has one as a seeker, one if it watches, and one if it hides.
fn of_entrant(
    arena: &Arena,
    game: &str,
    entrant: &Entrant,
    hides: bool,
) -> Result<Vec<MeasuredBot>> {
    let subject = |role, bot: &Entrant| -> Result<MeasuredBot> {
        Ok(MeasuredBot {
            game: game.to_owned(),
            role,
            bot: bot.clone(),
            against: arena.opponent(role)?.to_owned(),
        })
    };
    if hides {
        let subject = subject(MeasuredAs::Hider, entrant)?;
        arena.contest(&subject, Default::default())?;
        return Ok(vec![subject]);
    }
    // Only a prepared bot can say what it does: an outside one tells in its greeting.
    let probe = arena.duel([entrant.clone(), entrant.clone()])?;
    let lineup = probe.field.lineup();
    let mut subjects = vec![subject(MeasuredAs::Seeker, entrant)?];
    if lineup.needs_duel([0, 1]) {
        subjects.push(subject(MeasuredAs::Watcher, entrant)?);
    }
    let place = lineup.hider_of(0);
    let hider = &lineup.hiders[place];
    if hider.profile.is_outside {
        subjects.push(subject(MeasuredAs::Hider, entrant)?);
    } else if place != 0 {
        subjects.push(subject(
            MeasuredAs::Hider,
            &Entrant::unlabelled(&hider.name),
        )?);
    }
    Ok(subjects)
}
