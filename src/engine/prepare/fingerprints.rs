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
        let games = request.games.iter().chain([&request.every_game]);
        let entrants = games.flat_map(|game| game.bots.iter().chain(&game.hiders));
        let stamped = |file: PathBuf| stamp(&file).map(|stamp| (file, stamp));
        let files = entrants.flat_map(Entrant::files);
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
    let seekers = (0..lineup.seekers.len()).map(|at| (Role::Seeker, at));
    let all = Vec::from_iter(seekers.chain((0..lineup.hiders.len()).map(|at| (Role::Hider, at))));
    let take = |&(role, at): &_| take_one(game, role, at, stamps);
    let threads = threads.min(all.len()).min(outside::room_for_workers(1));
    schedule::in_pool(threads, "probe", || all.par_iter().map(take).collect())?
}

fn take_one(game: &PreparedGame, role: Role, at: usize, stamps: &Stamps) -> Result<Fingerprint> {
    let (lineup, plan) = (game.field.lineup(), &game.plan);
    let (name, entrant) = match role {
        Role::Seeker => {
            let first = lineup.bots.iter().position(|bot| bot.seeker == at);
            let entrant = &plan.bots[first.unwrap_or_default()];
            (&entrant.label, Some(entrant))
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
