//! The commands that a page or a warning offers, quoted for a POSIX shell.

use std::path::Path;

use fogbench_games::{Seat, Setting, Spec, common_settings};

use crate::run::{Failure, Mode};
use crate::store::files::shell::{path_word, quoted};
use crate::store::runs::layout::PLAN_FILE;
use crate::store::{BOARDS_FILE, Entrant, GamePlan, GameTallies, Plan};

/// Writes the `replay` commands for one game of a run.
pub(crate) struct Replays(String);

impl Replays {
    pub fn new(folder: &Path, game: &str) -> Self {
        let (folder, game) = (path_word(folder), quoted(game));
        Self(format!("fogbench replay {folder} --game {game}"))
    }

    /// The command that shows one whole hunt.
    pub fn hunt(&self, round: u64, bot: &str, hider: &str, seat: Seat) -> String {
        let (replay, bot, hider, seat) = (&self.0, quoted(bot), quoted(hider), seat as u8);
        format!("{replay} --round {round} --bot {bot} --hider {hider} --seat {seat}")
    }

    /// The command that shows the moves up to a failure of `bot`. A failed board has none.
    pub fn failure(&self, bot: &str, failure: &Failure) -> Option<String> {
        let (round, hider) = (failure.round, failure.hider.as_ref()?);
        let Some(rival) = &failure.rival else {
            return Some(self.hunt(round, bot, hider, failure.seat));
        };
        let mut bots = [bot, rival].map(quoted);
        bots.rotate_left(failure.seat as usize);
        let (replay, bots) = (&self.0, bots.join(" --bot "));
        let number = failure
            .number
            .map_or(String::new(), |it| format!(" --number {it}"));
        Some(format!("{replay} --round {round}{number} --bot {bots}"))
    }
}

/// The command that plays `game` again: spelled out if flags can say it all, else from run.toml.
/// `rules` is the `--game` that gives its rules and its name, if there is one.
pub(super) fn repeat(
    plan: &Plan,
    game: &GamePlan,
    tallies: &GameTallies,
    rules: Option<&str>,
    folder: &Path,
) -> String {
    let mut words = vec![format!("fogbench {}", plan.command.word())];
    if let Some((rules, entrants)) = rules.zip(entrant_flags(game)) {
        words.push(format!("--game {}", quoted(rules)));
        words.extend(entrants);
        words.push(match tallies.lineup.mode {
            Mode::Exact => "--exact".to_owned(),
            Mode::GivenBoards => format!("--boards {}", path_word(&folder.join(BOARDS_FILE))),
            _ => format!("--rounds {}", game.rounds),
        });
        words.extend(plan.series.map(|games| format!("--series {games}")));
        words.push(format!("--seed {}", plan.seed));
        words.extend(plan.fair.then(|| "--fair".to_owned()));
        let anchor = tallies.lineup.anchor_label();
        words.extend(anchor.map(|label| format!("--anchor {}", quoted(label))));
        words.extend(plan.summary_only.then(|| "--summary-only".to_owned()));
        words.extend(plan.each_hunt.then(|| "--each-hunt".to_owned()));
    } else {
        words.push(format!("--config {}", path_word(&folder.join(PLAN_FILE))));
    }
    let has_failures = !tallies.tally.failures.is_empty() || !game.absent.is_empty();
    words.extend(has_failures.then(|| "--keep-going".to_owned()));
    words.join(" ")
}

/// A flag for each bot and hider, unless one of them has settings that no flag gives.
fn entrant_flags(game: &GamePlan) -> Option<Vec<String>> {
    let flag = |name, entrant| Some(format!("{name} {}", quoted(&argument(entrant)?)));
    let bots = game.bots.iter().map(|bot| flag("--bot", bot));
    let hiders = game.hiders.iter().map(|hider| flag("--hider", hider));
    bots.chain(hiders).collect()
}

/// The `[LABEL=]SPEC` that enters `entrant`, if there is one.
fn argument(entrant: &Entrant) -> Option<String> {
    let (label, spec) = (&entrant.label, brief(entrant));
    let mut plain = Entrant::labelled(label, &entrant.spec);
    if let Some(outside) = &mut plain.outside {
        outside.version = entrant.version().map(str::to_owned);
    }
    if *entrant != plain {
        None
    } else if *label == spec {
        Some(spec)
    } else if !label.contains(':') {
        Some(format!("{label}={spec}"))
    } else {
        // No label with a colon can be put in front, so it will do only as the spec itself.
        is_typed_form(label, &entrant.spec, &spec).then(|| label.clone())
    }
}

/// Whether `label` is a way to type the `canonical` spec, which is `brief` without usual options.
fn is_typed_form(label: &str, canonical: &str, brief: &str) -> bool {
    let [Ok(typed), Ok(canonical), Ok(brief)] = [label, canonical, brief].map(str::parse::<Spec>)
    else {
        return false;
    };
    let is_kept = |(key, value): &(String, String)| {
        // A nested spec has its defaults filled in too.
        let fits = |kept: &str| kept == value || kept.split(':').next() == Some(value);
        let mut kept = canonical.pairs.iter();
        kept.any(|pair| pair.0 == *key && fits(&pair.1))
    };
    let has = |spec: &Spec, key| spec.pairs.iter().any(|pair| pair.0 == key);
    let is_named = |common: &Setting| has(&typed, common.key) || !has(&brief, common.key);
    typed.name == canonical.name
        && typed.pairs.iter().all(is_kept)
        && common_settings().iter().all(is_named)
}

/// A canonical spec without the options that all bots share, where these are as usual.
fn brief(entrant: &Entrant) -> String {
    match entrant.spec.parse::<Spec>() {
        Ok(mut spec) if entrant.outside.is_none() => {
            let usual = common_settings().map(|common| (common.key.to_owned(), common.default));
            spec.pairs.retain(|pair| !usual.contains(pair));
            spec.to_string()
        }
        _ => entrant.spec.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entrant_is_written_as_briefly_as_gives_the_same_bot() {
        let written = |label, spec| argument(&Entrant::labelled(label, spec));
        assert_eq!(written("a", "a:blunder=0,hider=uniform").unwrap(), "a");
        assert_eq!(
            written("a", "a:blunder=0.5,hider=uniform").unwrap(),
            "a=a:blunder=0.5"
        );
        assert_eq!(
            written("A:hider=e", "a:blunder=0,hider=e").unwrap(),
            "A:hider=e"
        );
        assert!(written("a:hider=e", "a:blunder=0,hider=(e:x=1)").is_some());
        assert_eq!(written("a:blunder=0", "a:blunder=0,hider=e"), None);
        assert_eq!(written("v2: fast", "a:blunder=0,hider=e"), None);
    }
}
