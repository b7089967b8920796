//! Bots and hiders as users name them: `[LABEL=]SPEC`.

use fogbench_games::{Error, Result, Role, Spec, bail, excerpt, split_outside_parentheses};

use super::{sweep, values};
use crate::limits;
use crate::store::Entrant;
use crate::store::tables::cells;

/// Adds `entrant` to a `list` of bots or of hiders, once for each value of its sweep.
pub(crate) fn add(list: &mut Vec<Entrant>, entrant: &Entrant, role: Role) -> Result<()> {
    list.append(&mut sweep::expand(&with_hider_apart(entrant.clone()))?);
    check(list, role)
}

/// Sets some of an outside bot's `params`, or of a built-in one's options.
pub(super) fn set_params(mut bot: Entrant, params: toml::Table) -> Result<Entrant> {
    if let Some(outside) = &mut bot.outside {
        outside.params.extend(params);
    } else if !params.is_empty() {
        let mut spec: Spec = bot.spec.parse()?;
        for (key, value) in params {
            let key = key.to_lowercase();
            spec.take(&key);
            spec.pairs.push((key, values::plain(&value)));
        }
        bot.spec = spec.to_string();
    }
    Ok(bot)
}

/// Makes a `hider=exec:...` an entrant of its own, since it has settings that no spec can hold.
pub(super) fn with_hider_apart(mut bot: Entrant) -> Entrant {
    let program = |spec: &str| {
        let hider = Entrant::unlabelled(sweep::in_parentheses(spec).unwrap_or(spec));
        hider.outside.is_some().then(|| Box::new(hider))
    };
    if let Some(outside) = &mut bot.outside {
        if let Some(hider) = outside.hider.as_deref().and_then(program) {
            (outside.hider, bot.hider_program) = (None, Some(hider));
        }
    } else if let Some((name, options)) = bot.spec.split_once(':') {
        let mut options = split_outside_parentheses(options, ',').unwrap_or_default();
        let found = options.iter().enumerate().find_map(|(at, option)| {
            let (key, value) = option.split_once('=')?;
            let hider = program(value).filter(|_| key.trim().eq_ignore_ascii_case("hider"))?;
            Some((at, hider))
        });
        if let Some((at, hider)) = found {
            options.remove(at);
            let colon = if options.is_empty() { "" } else { ":" };
            bot.spec = format!("{name}{colon}{}", options.join(","));
            bot.hider_program = Some(hider);
        }
    }
    bot
}

/// The bot that `text` names, for a command that takes only one.
pub(crate) fn single(text: &str) -> Result<Entrant> {
    let mut list = Vec::new();
    add(&mut list, &split_label(text), Role::Seeker)?;
    let several = "a sweep enters several bots, and this takes one; choose a value";
    let only = list.pop().filter(|_| list.is_empty());
    let mut only = only.ok_or_else(|| Error::new(several))?;
    only.conceal(None);
    Ok(only)
}

/// A label ends at the last `=` before the first `:`; without one, the spec is its own label.
pub(crate) fn split_label(text: &str) -> Entrant {
    let head = text.split(':').next().unwrap_or_default();
    match head.rfind('=') {
        Some(end) => Entrant::labelled(&text[..end], &text[end + 1..]),
        None => Entrant::unlabelled(text),
    }
}

/// Checks that there are not too many `entrants`, and that their labels are distinct and safe.
pub(super) fn check(entrants: &[Entrant], role: Role) -> Result<()> {
    if entrants.len() > limits::BOTS {
        let (count, most) = (entrants.len(), limits::BOTS);
        let noun = match role {
            Role::Seeker => "bots",
            Role::Hider => "hiders",
        };
        bail!("{count} {noun} are too many; a game takes at most {most}");
    }
    for (at, Entrant { label, .. }) in entrants.iter().enumerate() {
        let is_same = |other: &Entrant| other.label.to_lowercase() == label.to_lowercase();
        let is_taken = entrants[..at].iter().any(is_same);
        let Some(fault) = label_fault(label).or(is_taken.then(|| "is used twice".into())) else {
            continue;
        };
        bail!(
            "the label `{}` {fault}; put another in front, as in mine=density",
            excerpt(label)
        );
    }
    Ok(())
}

/// What makes `label` unfit to stand in the output, if anything.
pub(super) fn label_fault(label: &str) -> Option<String> {
    Some(if label.is_empty() {
        "is empty".to_owned()
    } else if label.chars().count() > limits::LABEL_CHARS {
        format!("is over {} characters long", limits::LABEL_CHARS)
    } else if label.contains(char::is_control) {
        "holds a control character".to_owned()
    } else if cells::is_formula(label) {
        "would be a formula in a spreadsheet".to_owned()
    } else {
        return None;
    })
}

/// The bots that `flags` name. A flag whose spec is a label in one of the `known` lists means that
/// bot, or all those of its sweep. Options after the label change that bot.
pub(super) fn chosen(
    flags: &[Entrant],
    known: &[&[Entrant]],
    built_in: &[&str],
) -> Result<Vec<Entrant>> {
    let choose = |flag: &Entrant| {
        let mut found = known.iter().map(|bots| picked(flag, bots));
        let found = found.find(|bots| !bots.is_empty());
        let found = found.or_else(|| known.iter().find_map(|bots| adjusted(flag, bots, built_in)));
        found.unwrap_or_else(|| vec![flag.clone()])
    };
    let bots: Vec<Entrant> = flags.iter().flat_map(choose).collect();
    check(&bots, Role::Seeker).map(|()| bots)
}

/// Those of `bots` that `flag` names, under its label.
fn picked(flag: &Entrant, bots: &[Entrant]) -> Vec<Entrant> {
    let is_named = |label: &str| label.to_lowercase() == flag.spec.to_lowercase();
    let relabel = |bot: &Entrant, marks: &str| Entrant {
        label: format!("{}{marks}", flag.label),
        ..bot.clone()
    };
    if let Some(bot) = bots.iter().find(|bot| is_named(&bot.label)) {
        return vec![relabel(bot, "")];
    }
    // Beside `density:blunder=0.1`, a plain `density` is still the built-in bot.
    let labelled = bots
        .iter()
        .filter(|bot| !bot.spec.split(':').take(1).any(is_named));
    let swept = labelled.filter_map(|bot| {
        let colons = bot.label.match_indices(':');
        let mut cuts = colons.map(|(at, _)| bot.label.split_at(at));
        let (_, marks) = cuts.find(|(stem, marks)| is_named(stem) && marks.contains('='))?;
        Some(relabel(bot, marks))
    });
    swept.collect()
}

/// The one of `bots` that `flag` names as `LABEL:key=value,...`, with those options set. A
/// built-in bot of that name comes first.
fn adjusted(flag: &Entrant, bots: &[Entrant], built_in: &[&str]) -> Option<Vec<Entrant>> {
    let parts = flag.spec.split_once(':');
    let (stem, options) = parts.filter(|_| flag.outside.is_none())?;
    let is_stem = |name: &str| name.trim().to_lowercase() == stem.trim().to_lowercase();
    let is_label = !built_in.iter().any(|name| is_stem(name));
    let bot = bots.iter().find(|bot| is_label && is_stem(&bot.label))?;
    let param = |option: &str| {
        let (key, value) = option.split_once('=')?;
        let value = sweep::in_parentheses(value).unwrap_or(value.trim());
        Some((key.trim().to_owned(), sweep::typed(value)))
    };
    let options = split_outside_parentheses(options, ',')?;
    let params = options.into_iter().map(param).collect::<Option<_>>()?;
    let mut bot = set_params(bot.clone(), params).ok()?;
    bot.label.clone_from(&flag.label);
    bot.hider_program = flag.hider_program.clone().or(bot.hider_program);
    Some(vec![bot])
}
