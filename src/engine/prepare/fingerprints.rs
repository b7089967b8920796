//! Takes the fingerprint of every seeker and hider of a run.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fogbench_games::{ErrorKind, Result, Role};

use super::access::{is_common_ground, is_installed};
use super::field::PreparedGame;
use crate::engine::input::secrets::restored;
use crate::engine::request::Request;
use crate::outside;
use crate::run::probe::probe;
use crate::run::{AnyField, Lineup, schedule};
use crate::store::bots::bot_files::{self, Listing, Sources, Stamp};
use crate::store::bots::fingerprint::{
    BUILD, Coverage, Fingerprint, ProbeDigest, digest, file_digest,
};
use crate::store::bots::secrets::check_digits;
use crate::store::bots::submission::is_source;
use crate::store::files::disk::folder_of;
use crate::store::{Entrant, GamePlan};

/// The files of a run's programs as they were last seen. One that changes while a bot is at work is
/// one that the bot writes, and no part of it.
#[derive(Default)]
pub(crate) struct SeenFiles {
    /// The run's folders and its config, which belong to no bot.
    skipped: Vec<PathBuf>,
    stamps: BTreeMap<String, Stamp>,
    /// The values of the programs' variables, by name and check digits, which is all that a plan has.
    values: BTreeMap<(String, String), String>,
}

impl SeenFiles {
    /// Those of `request`, before any of its bots is started.
    pub fn of(request: &Request) -> Self {
        let (reuse, config) = (request.reuse.as_deref(), request.config.as_deref());
        let own = [request.folder(), reuse, config];
        let real = |path: &Path| path.canonicalize().ok();
        let mut seen = Self {
            skipped: own.into_iter().flatten().filter_map(real).collect(),
            ..Self::default()
        };
        let mut listed = Vec::new();
        for program in request.entrants().flat_map(|(bot, _)| bot.programs()) {
            let program = restored(program).unwrap_or_else(|_| program.clone());
            for (name, value) in program.settings().secrets {
                let check = check_digits(&name, &value);
                seen.values.insert((name, check), value);
            }
            let sources = seen.sources(&program);
            if !listed.contains(&sources) {
                seen.stamps.extend(sources.list(&seen.skipped).files);
                listed.push(sources);
            }
        }
        // Where a shell puts our own output, which so counts as written.
        let outputs = ["/dev/stdout", "/dev/stderr"].map(Path::new);
        for output in outputs.into_iter().filter_map(real) {
            let is_output = |file: &Path| {
                file.file_name() == output.file_name() && real(file).as_ref() == Some(&output)
            };
            seen.stamps.retain(|file, _| !is_output(Path::new(file)));
        }
        seen
    }

    /// Where the files of `program` are.
    pub fn sources(&self, program: &Entrant) -> Sources {
        let mut masked = program.clone();
        masked.programs_mut().for_each(|it| it.secrets.clear());
        let mut sources = named_sources(&masked);
        for (name, check) in program.settings().env_checks {
            if program.spec.contains(&format!("{name}="))
                && let Some(value) = self.values.get(&(name.clone(), check))
                && let path = program.cwd().join(value)
                && path.exists()
                && !is_common_ground(&path)
            {
                sources.variables.insert(format!("${name}"), path);
            }
        }
        sources
    }

    /// The size that `file` had when it was last seen.
    pub fn size_of(&self, file: &str) -> u64 {
        self.stamps.get(file).map_or(0, |stamp| stamp.0)
    }

    /// The files of `sources`, and apart from them those that have been written since they were seen.
    pub fn look(&self, sources: &Sources) -> (Listing, BTreeMap<String, Stamp>) {
        let mut listing = sources.list(&self.skipped);
        let is_unchanged = |(file, stamp): &(String, Stamp)| {
            sources.is_confined || self.stamps.get(file) == Some(stamp)
        };
        let written;
        (listing.files, written) = listing.files.into_iter().partition(is_unchanged);
        (listing, written)
    }

    /// Takes note of files that have been `written`.
    pub fn note(&mut self, written: BTreeMap<String, Stamp>) {
        self.stamps.extend(written);
    }
}

/// The folder of an entry. For a command, the paths that it names, and the folder of its script or
/// else the one in which it runs.
fn named_sources(program: &Entrant) -> Sources {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    let entry = program.submission();
    let mut has_home = entry.is_some();
    for (at, path) in program.named_paths().chain(entry).enumerate() {
        if path.is_file() {
            let is_code = is_source(&path);
            if program.submission().is_none() && (is_code || at < 2) && !is_installed(&path) {
                has_home = true;
                let is_built = !is_code && bot_files::is_in_cache(&path);
                folders.extend((!is_built).then(|| folder_of(&path)));
            }
            files.push(path);
        } else if path.is_dir() {
            folders.push(path);
        }
    }
    folders.extend((!has_home).then(|| Path::new(".").join(program.cwd())));
    let (crowded, folders) = folders.into_iter().partition(|it| is_common_ground(it));
    Sources {
        files,
        folders,
        crowded,
        variables: BTreeMap::new(),
        is_confined: program.settings().limits.sandbox,
        is_guessed: !has_home,
    }
}

/// The role and the place of each seeker and hider, in the order of their fingerprints.
pub(crate) fn places(lineup: &Lineup) -> impl Iterator<Item = (Role, usize)> + use<> {
    let seekers = (0..lineup.seekers.len()).map(|at| (Role::Seeker, at));
    seekers.chain((0..lineup.hiders.len()).map(|at| (Role::Hider, at)))
}

/// Gives `game` its fingerprints, as yet without the files of its programs.
pub(crate) fn probe_all(game: &mut PreparedGame, threads: usize) -> Result<()> {
    let (field, lineup) = (&*game.field, game.field.lineup());
    let (seekers, hiders) = (lineup.seekers.len(), lineup.hiders.len());
    let take = |role, count| -> Result<Vec<Fingerprint>> {
        let name = |at| game.plan.strategy(lineup, role, at).0;
        let prints = schedule::map_in_pool(count, |at| probed(field, role, at, name(at)));
        prints.into_iter().collect()
    };
    let threads = threads
        .min(seekers.max(hiders))
        .min(outside::room_for_workers(1));
    // One role after the other, so that no process hunts a board whose seed it was sent.
    let take_all = || Ok([take(Role::Seeker, seekers)?, take(Role::Hider, hiders)?].concat());
    let taken: Result<_> = schedule::in_pool(threads, "probe", take_all)?;
    taken.map(|prints| game.plan.fingerprints = prints)
}

/// The fingerprint of one strategy, which is whole unless that is a program. It fails only if the
/// machine does.
pub(crate) fn probed(
    field: &dyn AnyField,
    role: Role,
    at: usize,
    name: &str,
) -> Result<Fingerprint> {
    let probe = match probe(field, role, at) {
        Err(error) if error.kind() != ErrorKind::Shortage => Some(ProbeDigest::Failed),
        played => played?.map(|text| ProbeDigest::Played(digest(&text))),
    };
    let profile = field.lineup().profile(role, at);
    let mut print = Fingerprint {
        role,
        name: name.to_owned(),
        probe,
        version: profile.version.clone(),
        covers: None,
        ignores: BTreeSet::new(),
        files: BTreeMap::new(),
    };
    if profile.is_added && profile.version.is_none() {
        print.covers = Some(Coverage::All);
        print.files.extend(THIS_BUILD.iter().cloned());
    }
    Ok(print)
}

/// The running program, as the one file of a Rust bot.
static THIS_BUILD: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let program = env::current_exe().unwrap_or_default();
    let mut listing = Listing::default();
    listing.add_as(BUILD.to_owned(), &program);
    listing.marks(&BTreeMap::new(), &mut |_| file_digest(&program, u64::MAX))
});

/// Adds the files of each program of `game`, once all probes are done, in a form that compares
/// with the fingerprints of the `stored` game.
pub(crate) fn add_files(game: &mut PreparedGame, seen: &SeenFiles, stored: Option<&GamePlan>) {
    let lineup = game.field.lineup();
    let mut prints = std::mem::take(&mut game.plan.fingerprints);
    // Many bots may share one folder.
    let (mut listings, mut digests) = (BTreeMap::new(), BTreeMap::new());
    for ((role, at), print) in places(lineup).zip(&mut prints) {
        let then = stored.and_then(|game| game.fingerprint(role, &print.name));
        let then = then.unwrap_or(print).strict();
        let program = game.plan.strategy(lineup, role, at).1;
        let mut sources = program.map(|it| seen.sources(it)).unwrap_or_default();
        // A stray file in the user's folder must not stop a run that has been paid for.
        let is_costly = role == Role::Seeker && lineup.seekers[at].is_costly;
        if is_costly && sources.is_guessed && program.and_then(Entrant::version).is_some() {
            (sources.folders, sources.crowded) = Default::default();
        }
        let looked = listings.entry(sources.clone());
        let (mut listing, written) = looked.or_insert_with(|| seen.look(&sources)).clone();
        for file in then.files.keys() {
            if then.covers.is_none() && !written.contains_key(file) {
                listing.add_as(file.clone(), Path::new(file));
            }
        }
        listing.files.retain(|file, _| !then.ignores.contains(file));
        print.files.extend(listing.marks(&then.files, &mut |file| {
            let digest = digests.entry(sources.path_of(file));
            let digest = digest.or_insert_with_key(|path| file_digest(path, u64::MAX));
            digest.clone()
        }));
        print.covers = program.map(|_| listing.covers).or(print.covers);
        print.ignores = then.ignores;
        for file in written.keys() {
            print.ignore(file, String::new);
        }
    }
    game.plan.fingerprints = prints;
}
