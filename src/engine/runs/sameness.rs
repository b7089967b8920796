//! Whether a seeker or a hider is the same in two runs, by their fingerprints.

use std::collections::BTreeMap;

use crate::game::Role;
use crate::run::Lineup;
use crate::store::fingerprint::ProbeDigest;
use crate::store::{Entrant, GamePlan};

/// One game in one run.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub plan: &'a GamePlan,
    pub lineup: &'a Lineup,
}

/// All by which a change to a strategy is known.
pub(super) struct Traits<'a> {
    probe: Option<&'a ProbeDigest>,
    files: &'a BTreeMap<String, String>,
    version: Option<&'a str>,
}

impl<'a> Side<'a> {
    /// The first bot with the seeker of `bot`, under whose label the fingerprint stands.
    pub fn first_sharer(self, bot: usize) -> Option<&'a Entrant> {
        let first = self.lineup.first_bot_with(self.lineup.bots[bot].seeker);
        self.plan.present_bots().nth(first)
    }

    fn traits(self, role: Role, entrant: &'a Entrant) -> Option<Traits<'a>> {
        let print = self.plan.fingerprint(role, &entrant.label)?;
        Some(Traits {
            probe: print.probe.as_ref(),
            files: &print.files,
            version: entrant.version(),
        })
    }

    pub fn seeker_traits(self, bot: usize) -> Option<Traits<'a>> {
        self.traits(Role::Seeker, self.first_sharer(bot)?)
    }

    pub fn hider_traits(self, hider: usize) -> Option<Traits<'a>> {
        if let Some(entrant) = self.plan.hiders.get(hider) {
            return self.traits(Role::Hider, entrant);
        }
        // In a tourney a hider's files are in the fingerprint of its bot.
        let owner = self
            .lineup
            .bots
            .iter()
            .position(|bot| bot.hider == Some(hider))?;
        let owner = self.plan.present_bots().nth(owner)?;
        let print = self
            .plan
            .fingerprint(Role::Hider, &self.lineup.hiders[hider].name)?;
        let program = owner.hider_program.as_deref().unwrap_or(owner);
        let files = match program.outside {
            Some(_) => self.traits(Role::Seeker, owner)?.files,
            None => &print.files,
        };
        Some(Traits {
            probe: print.probe.as_ref(),
            files,
            version: program.version(),
        })
    }
}

/// Why a strategy cannot be taken for the one that it was, if it cannot.
pub(super) fn check_same(
    then: Option<Traits<'_>>,
    now: Option<Traits<'_>>,
) -> Result<(), &'static str> {
    let (then, now) = then.zip(now).ok_or("it has no fingerprint")?;
    Err(match (then.probe, now.probe) {
        _ if then.files != now.files => "its files have changed",
        _ if then.version != now.version => "its version has changed",
        (Some(ProbeDigest::Failed), _) | (_, Some(ProbeDigest::Failed)) => "it failed a probe",
        (Some(then), Some(now)) if then == now => return Ok(()),
        (None, None) if now.version.is_some() || !now.files.is_empty() => return Ok(()),
        (None, None) => "it does not repeat from its seed, and declares no version",
        _ => PLAYS_DIFFERENTLY,
    })
}

pub(super) const PLAYS_DIFFERENTLY: &str = "it plays differently";
