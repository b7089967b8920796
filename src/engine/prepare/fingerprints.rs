//! Takes the fingerprint of every seeker and hider of a run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use super::field::PreparedGame;
use crate::engine::request::Request;
use crate::error::Result;
use crate::game::Role;
use crate::outside;
use crate::run::probe::probe;
use crate::run::schedule;
use crate::store::Entrant;
use crate::store::fingerprint::{Fingerprint, file_digest, probe_digest};

/// The size and date of each file that a command names, from before any bot was started. A file
/// that differs after the probes is one that the bot writes, such as its log, and no part of it.
pub(crate) struct Stamps(BTreeMap<PathBuf, (u64, SystemTime)>);

impl Stamps {
    pub fn take(request: &Request) -> Self {
        let stamped = |file: PathBuf| stamp(&file).map(|stamp| (file, stamp));
        let files = request.entrants().flat_map(|(entrant, _)| entrant.files());
        Self(files.filter_map(stamped).collect())
    }

    fn is_unchanged(&self, file: &Path) -> bool {
        self.0.get(file).copied() == stamp(file)
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// The fingerprints of the seekers and the hiders of `game`.
pub(crate) fn take(
    game: &PreparedGame,
    stamps: &Stamps,
    threads: usize,
) -> Result<Vec<Fingerprint>> {
    let lineup = game.field.lineup();
    let (seekers, hiders) = (lineup.seekers.len(), lineup.hiders.len());
    let take = |role, count| -> Result<Vec<Fingerprint>> {
        let places = (0..count).into_par_iter();
        places.map(|at| take_one(game, role, at, stamps)).collect()
    };
    let threads = threads
        .min(seekers.max(hiders))
        .min(outside::room_for_workers(1));
    // One role after the other, so that no process hunts a board whose seed it was sent.
    let take_all = || Ok([take(Role::Seeker, seekers)?, take(Role::Hider, hiders)?].concat());
    schedule::in_pool(threads, "probe", take_all)?
}

fn take_one(game: &PreparedGame, role: Role, at: usize, stamps: &Stamps) -> Result<Fingerprint> {
    let (lineup, plan) = (game.field.lineup(), &game.plan);
    let (name, entrant) = match role {
        Role::Seeker => {
            let first = lineup.first_bot_with(at);
            (&lineup.bots[first].label, plan.present_bots().nth(first))
        }
        // In a tourney an outside hider's files are those of its bot's seeker.
        Role::Hider => (&lineup.hiders[at].name, plan.hiders.get(at)),
    };
    let probe = probe_digest(probe(&*game.field, role, at)?);
    let files = entrant.into_iter().flat_map(Entrant::files);
    let files = files.filter(|file| stamps.is_unchanged(file));
    let entry = |file: PathBuf| Some((file.display().to_string(), file_digest(&file).ok()?));
    Ok(Fingerprint {
        role,
        name: name.clone(),
        probe,
        files: files.filter_map(entry).collect(),
    })
}
