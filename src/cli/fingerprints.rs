//! Takes the fingerprint of every seeker and hider of a run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use super::setup::Contest;
use crate::error::Result;
use crate::run::probe::Subject;
use crate::run::schedule;
use crate::store::fingerprint::{Fingerprint, digest, file_digest};
use crate::store::plan::{Entrant, GamePlan};

/// The plan of each of `contests`, with its fingerprints.
pub(super) fn plans(contests: &[Contest], threads: usize) -> Result<Vec<GamePlan>> {
    let plan = |contest: &Contest| {
        let lineup = contest.field.lineup();
        let seekers = (0..lineup.seekers.len()).map(Subject::Seeker);
        let hiders = (0..lineup.hiders.len()).map(Subject::Hider);
        let subjects: Vec<Subject> = seekers.chain(hiders).collect();
        let take_all = || subjects.par_iter().map(|&s| take(contest, s)).collect();
        Ok(GamePlan {
            fingerprints: schedule::pool(threads.min(subjects.len()), "probe")?.install(take_all),
            boards: contest.given_boards.as_deref().map(digest),
            ..contest.plan.clone()
        })
    };
    contests.iter().map(plan).collect()
}

fn take(contest: &Contest, subject: Subject) -> Fingerprint {
    let (lineup, plan) = (contest.field.lineup(), &contest.plan);
    let (role, name, entrant) = match subject {
        Subject::Seeker(at) => {
            let first = lineup.bots.iter().position(|bot| bot.seeker == at);
            let entrant = &plan.bots[first.unwrap_or_default()];
            ("seeker", &entrant.label, Some(entrant))
        }
        // In a tourney an outside hider's files are those of its bot's seeker.
        Subject::Hider(at) => ("hider", &lineup.hiders[at].name, plan.hiders.get(at)),
    };
    let files = entrant.map(Entrant::files).unwrap_or_default();
    let stamps: Vec<_> = files.iter().map(|file| stamp(file)).collect();
    let probe = contest.field.probe(subject);
    // A file that the probe has changed is one that the bot writes, such as its log.
    let unchanged = files
        .iter()
        .zip(stamps)
        .filter(|(file, then)| stamp(file) == *then);
    Fingerprint {
        role: role.to_owned(),
        name: name.clone(),
        probe: probe.as_deref().map(digest),
        files: digests(unchanged.map(|(file, _)| file)),
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn digests<'a>(files: impl Iterator<Item = &'a PathBuf>) -> BTreeMap<String, String> {
    let entry = |file: &PathBuf| Some((file.display().to_string(), file_digest(file).ok()?));
    files.filter_map(entry).collect()
}
