//! Takes the fingerprint of every seeker and hider of a run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use super::setup::{Contest, Request};
use crate::error::Result;
use crate::run::probe::Subject;
use crate::run::schedule;
use crate::store::entrant::Entrant;
use crate::store::fingerprint::{Fingerprint, ProbedAs, digest, file_digest, probe_digest};
use crate::store::plan::GamePlan;

/// The size and date of each file that a command names, from before any bot was started. A file
/// that differs after the probes is one that the bot writes, such as its log, and no part of it.
pub(super) struct Stamps(BTreeMap<PathBuf, (u64, SystemTime)>);

impl Stamps {
    pub fn take(request: &Request) -> Self {
        let games = request.particulars.iter();
        let lists = games.flat_map(|game| [&game.bots, &game.hiders]);
        let entrants = lists.chain([&request.bots, &request.hiders]).flatten();
        let stamped = |file: PathBuf| stamp(&file).map(|stamp| (file, stamp));
        Self(
            entrants
                .flat_map(Entrant::files)
                .filter_map(stamped)
                .collect(),
        )
    }

    fn is_unchanged(&self, file: &Path) -> bool {
        self.0.get(file).copied() == stamp(file)
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// The plan of each of `contests`, with its fingerprints.
pub(super) fn plans(
    contests: &[Contest],
    stamps: &Stamps,
    threads: usize,
) -> Result<Vec<GamePlan>> {
    let plan = |contest: &Contest| {
        let lineup = contest.field.lineup();
        let seekers = (0..lineup.seekers.len()).map(Subject::Seeker);
        let hiders = (0..lineup.hiders.len()).map(Subject::Hider);
        let subjects: Vec<Subject> = seekers.chain(hiders).collect();
        let take_all = || {
            subjects
                .par_iter()
                .map(|&s| take(contest, s, stamps))
                .collect()
        };
        Ok(GamePlan {
            fingerprints: schedule::pool(threads.min(subjects.len()), "probe")?.install(take_all),
            boards: contest.given_boards.as_deref().map(digest),
            ..contest.plan.clone()
        })
    };
    contests.iter().map(plan).collect()
}

fn take(contest: &Contest, subject: Subject, stamps: &Stamps) -> Fingerprint {
    let (lineup, plan) = (contest.field.lineup(), &contest.plan);
    let (role, name, entrant) = match subject {
        Subject::Seeker(at) => {
            let first = lineup.bots.iter().position(|bot| bot.seeker == at);
            let entrant = &plan.bots[first.unwrap_or_default()];
            (ProbedAs::Seeker, &entrant.label, Some(entrant))
        }
        // In a tourney an outside hider's files are those of its bot's seeker.
        Subject::Hider(at) => (
            ProbedAs::Hider,
            &lineup.hiders[at].name,
            plan.hiders.get(at),
        ),
    };
    let probe = probe_digest(contest.field.probe(subject));
    let files = entrant.into_iter().flat_map(Entrant::files);
    let entry = |file: PathBuf| Some((file.display().to_string(), file_digest(&file).ok()?));
    Fingerprint {
        role,
        name: name.clone(),
        probe,
        files: files
            .filter(|file| stamps.is_unchanged(file))
            .filter_map(entry)
            .collect(),
    }
}
