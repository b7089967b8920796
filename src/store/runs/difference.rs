//! Names the settings in which two plans differ. It walks them as TOML, so it misses none.

use std::collections::BTreeSet;
use std::path::Path;

use fogbench_games::{Result, bail, excerpt};
use toml::Value;

use super::plan::{GamePlan, Plan};
use crate::store::bots::entrant::Entrant;

const MOST_SHOWN: usize = 10;

/// Refuses to add rounds of `other` to those of the run `stored` in `folder`, if the two differ.
pub(crate) fn refuse_any(folder: &Path, stored: &Plan, other: &Plan) -> Result<()> {
    let mut differences = between(stored, other)?;
    if differences.is_empty() {
        return Ok(());
    }
    differences.truncate(MOST_SHOWN);
    bail!(
        "cannot go on with the run in {}; undo these changes, or choose another --out\n  {}",
        folder.display(),
        differences.join("\n  ")
    )
}

/// A line for each setting that differs, or, if none does, for each bot that has changed.
pub(in crate::store) fn between(stored: &Plan, other: &Plan) -> Result<Vec<String>> {
    let (then, now) = (settings(stored, other)?, settings(other, stored)?);
    let mut lines = walk("", "", Some(&then), Some(&now));
    if lines.is_empty() {
        let games = stored.games.iter().zip(&other.games);
        lines.extend(games.flat_map(|(then, now)| changed_bots(then, now)));
    }
    Ok(lines)
}

/// What must be the same in `plan` as in its `peer`.
fn settings(plan: &Plan, peer: &Plan) -> Result<Value> {
    let mut plan = plan.clone();
    plan.commit = None;
    plan.assume_versions_of(peer);
    for game in &mut plan.games {
        game.fingerprints.clear();
        game.absent.values_mut().for_each(String::clear);
        let entrants = game.bots.iter_mut().chain(&mut game.hiders);
        for outside in entrants.flat_map(Entrant::programs_mut) {
            (outside.limits, outside.env_from) = (outside.limits.decisive(), None);
        }
    }
    plan.to_value()
}

/// A line for each seeker or hider of both whose fingerprint or declared version has changed.
pub(crate) fn changed_bots(then: &GamePlan, now: &GamePlan) -> Vec<String> {
    let prints = then.fingerprints.iter();
    let prints = prints.flat_map(|then| now.fingerprints.iter().filter_map(|now| then.change(now)));
    let versions = now.entrants().filter_map(|entrant| {
        let (old, new) = (then.version_of(entrant)?, entrant.version()?);
        let [label, was, is] = [&entrant.label, old, new].map(excerpt);
        (old != new).then(|| format!("`{label}` has changed: its version is {is}, but was {was}"))
    });
    let game = excerpt(&then.name);
    let line = |change| format!("in game `{game}`, {change}");
    prints.chain(versions).map(line).collect()
}

/// A line for each difference between the values of `key`, which `place` leads to.
fn walk(place: &str, key: &str, stored: Option<&Value>, other: Option<&Value>) -> Vec<String> {
    let mut lines = Vec::new();
    match (stored, other) {
        _ if stored == other => {}
        (Some(Value::Table(stored)), Some(Value::Table(other))) => {
            let keys: BTreeSet<&String> = stored.keys().chain(other.keys()).collect();
            let dot = if key.is_empty() { "" } else { "." };
            for inner in keys {
                let path = format!("{key}{dot}{}", excerpt(inner));
                lines.extend(walk(place, &path, stored.get(inner), other.get(inner)));
            }
        }
        (Some(Value::Array(stored)), Some(Value::Array(other)))
            if names(stored).is_some() && names(stored) == names(other) =>
        {
            for (stored, other) in stored.iter().zip(other) {
                let start = if place.is_empty() { "in " } else { place };
                let name = excerpt(name_of(stored).unwrap_or_default());
                let place = format!("{start}{key} `{name}`, ");
                lines.extend(walk(&place, "", Some(stored), Some(other)));
            }
        }
        _ => {
            let (was, is) = (shown(stored), shown(other));
            lines.push(format!("{place}`{key}` is {is}, but the run has {was}"));
        }
    }
    lines
}

/// The name of a game, a bot or a hider.
fn name_of(value: &Value) -> Option<&str> {
    value.get("label").or_else(|| value.get("name"))?.as_str()
}

fn names(values: &[Value]) -> Option<Vec<&str>> {
    values.iter().map(name_of).collect()
}

fn shown(value: Option<&Value>) -> String {
    let Some(value) = value else {
        return "no value".to_owned();
    };
    match value.as_array().and_then(|values| names(values)) {
        Some(names) => format!("[{}]", excerpt(&names.join(", "))),
        None => excerpt(&value.to_string()),
    }
}
