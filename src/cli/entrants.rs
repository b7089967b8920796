//! From `--bot` and `--hider` arguments to prepared strategies.

use super::allowance::Allowance;
use super::games::Loaded;
use super::programs::Started;
use super::sweep;
use crate::error::{Error, Result, excerpt};
use crate::game::Game;
use crate::game::catalogue::{PreparedHider, PreparedSeeker};
use crate::game::spec::Spec;
use crate::limits;
use crate::store::cells;
use crate::store::entrant::Entrant;

/// Reads arguments of the form `[LABEL=]SPEC`, and expands their sweeps.
pub(super) fn parse(arguments: &[String], allowance: Allowance) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for text in arguments {
        entrants.append(&mut sweep::expand(&split_label(text))?);
    }
    check(&entrants)?;
    allowance.impose(&mut entrants);
    Ok(entrants)
}

/// A label ends at the last `=` before the first `:`; without one, the spec is its own label.
pub(super) fn split_label(text: &str) -> Entrant {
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
        let message = format!("{count} bots are too many; a game takes at most {most}");
        return Err(Error::new(message));
    }
    for (at, Entrant { label, .. }) in entrants.iter().enumerate() {
        let is_same = |other: &Entrant| other.label.to_lowercase() == label.to_lowercase();
        let is_taken = entrants[..at].iter().any(is_same);
        let Some(fault) = label_fault(label).or(is_taken.then(|| "is used twice".into())) else {
            continue;
        };
        return Err(Error::new(format!(
            "the label `{}` {fault}; put another in front, as in mine=density",
            excerpt(label)
        )));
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

/// A bot made ready for one game.
pub(super) struct ReadyBot<G: Game> {
    /// With its canonical spec.
    pub entrant: Entrant,
    pub seeker: PreparedSeeker<G>,
    pub hider: PreparedHider<G>,
    /// The hider's name in the output.
    pub hider_name: String,
}

/// A hider made ready for one game.
pub(super) struct ReadyHider<G: Game> {
    /// With its canonical spec.
    pub entrant: Entrant,
    pub hider: PreparedHider<G>,
}

impl<G: Game> Loaded<G> {
    /// Every seeker that is quick enough to play unasked.
    pub fn default_bots(&self) -> Vec<Entrant> {
        let strategies = self.catalogue.strategies.iter();
        let quick = strategies.filter(|strategy| strategy.is_seeker() && !strategy.is_slow);
        quick
            .map(|strategy| Entrant::unlabelled(strategy.name))
            .collect()
    }

    /// Prepares a bot's seeker and hider. An outside bot is started, and answers `hello`.
    pub fn bot(&self, entrant: &Entrant) -> Result<ReadyBot<G>> {
        let bot = match entrant.command() {
            Some(_) => self
                .start_logged(entrant)
                .and_then(|s| self.outside_bot(&s)),
            None => self.built_in_bot(entrant),
        };
        bot.map_err(|error| self.blame(entrant, error))
    }

    /// Prepares a hider on its own.
    pub fn hider(&self, entrant: &Entrant) -> Result<PreparedHider<G>> {
        self.ready_hider(entrant).map(|ready| ready.hider)
    }

    /// The same, with the entrant as a plan stores it.
    pub fn ready_hider(&self, entrant: &Entrant) -> Result<ReadyHider<G>> {
        let hider = match entrant.command() {
            Some(_) => self.start_logged(entrant).and_then(|s| s.hider()),
            None => self.built_in_hider(entrant),
        };
        hider.map_err(|error| self.blame(entrant, error))
    }

    fn start_logged(&self, entrant: &Entrant) -> Result<Started<G>> {
        self.start(entrant, self.logs.open(&self.name, &entrant.label))
    }

    fn built_in_hider(&self, entrant: &Entrant) -> Result<ReadyHider<G>> {
        let hider = self.catalogue.hider(&self.game, &entrant.spec.parse()?)?;
        let entrant = Entrant {
            spec: hider.profile.spec.clone(),
            ..entrant.clone()
        };
        Ok(ReadyHider { entrant, hider })
    }

    fn built_in_bot(&self, entrant: &Entrant) -> Result<ReadyBot<G>> {
        let (seeker, hider_spec) = self.catalogue.seeker(&self.game, &entrant.spec.parse()?)?;
        let hider = self.catalogue.hider(&self.game, &hider_spec)?;
        let mut spec: Spec = seeker.profile.spec.parse()?;
        spec.pairs
            .push(("hider".into(), hider.profile.spec.clone()));
        spec.pairs.sort();
        Ok(ReadyBot {
            entrant: Entrant {
                spec: spec.to_string(),
                ..entrant.clone()
            },
            seeker,
            hider,
            hider_name: hider_spec.to_string(),
        })
    }

    fn blame(&self, entrant: &Entrant, error: Error) -> Error {
        let (label, game) = (excerpt(&entrant.label), excerpt(&self.name));
        error.within(format_args!("`{label}` in {game}"))
    }
}
