//! Bots and hiders as users name them: `[LABEL=]SPEC`.

use super::sweep;
use crate::error::{Error, Result, bail, excerpt};
use crate::limits;
use crate::store::{Entrant, cells};

/// Adds `entrant` to `list`, once for each value of its sweep.
pub(crate) fn add(list: &mut Vec<Entrant>, entrant: &Entrant) -> Result<()> {
    list.append(&mut sweep::expand(entrant)?);
    check(list)
}

/// The bot that `text` names, for a command that takes only one.
pub(crate) fn single(text: &str) -> Result<Entrant> {
    let mut list = Vec::new();
    add(&mut list, &split_label(text))?;
    let several = "a sweep enters several bots, and this takes one; choose a value";
    let only = list.pop().filter(|_| list.is_empty());
    only.ok_or_else(|| Error::new(several))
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
pub(super) fn check(entrants: &[Entrant]) -> Result<()> {
    if entrants.len() > limits::BOTS {
        let (count, most) = (entrants.len(), limits::BOTS);
        bail!("{count} bots are too many; a game takes at most {most}");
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
/// bot, or all those of its sweep.
pub(super) fn chosen(flags: &[Entrant], known: &[&[Entrant]]) -> Result<Vec<Entrant>> {
    let choose = |flag: &Entrant| {
        let mut found = known.iter().map(|bots| picked(flag, bots));
        let found = found.find(|bots| !bots.is_empty());
        found.unwrap_or_else(|| vec![flag.clone()])
    };
    let bots: Vec<Entrant> = flags.iter().flat_map(choose).collect();
    check(&bots).map(|()| bots)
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
