//! Prepares the bots of a new, resumed or sharded run, and takes its folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, ErrorKind, Result, bail};

use super::{resume, reuse};
use crate::engine::events::Monitor;
use crate::engine::games;
use crate::engine::prepare::field::{PreparedGame, too_costly};
use crate::engine::prepare::fingerprints::{self, SeenFiles};
use crate::engine::registry::Registry;
use crate::engine::request::{Destination, Request};
use crate::run::Mode;
use crate::store::durable::progress::Progress;
use crate::store::durable::recovery;
use crate::store::files::disk;
use crate::store::runs::{difference, layout, shown};
use crate::store::{BOARDS_FILE, Plan, RunFolder, RunKind};

/// A run, or a shard of one, that is ready to be played.
pub(super) struct OpenRun {
    pub plan: Plan,
    pub games: Vec<PreparedGame>,
    /// What had been played before.
    pub start: Progress,
    pub seen: SeenFiles,
    /// Whether its seed has just been drawn, and is no secret.
    pub shows_seed: bool,
    /// The run whose boards it plays on.
    reused: Option<PathBuf>,
    /// `None` if nothing is to be written.
    pub folder: Option<RunFolder>,
}

/// Each case looks at the folder before it prepares the bots, which may take long.
pub(super) fn open(request: &Request, registry: &Registry) -> Result<OpenRun> {
    if request.mode() == Mode::GivenBoards && request.games.len() != 1 && !request.resume {
        bail!("--boards needs exactly one --game, to say whose boards they are");
    }
    let monitor = &registry.monitor;
    let prepare_as =
        |stored: &Plan, out| prepare(&resume::filled_in(request, stored, out), registry);
    let Some(out) = request.folder() else {
        let mut run = prepare(request, registry)?;
        if request.out == Destination::Dated {
            run.store_in(RunFolder::create(None, request.kind.word())?, registry)?;
        }
        return Ok(run);
    };
    let (mut run, folder);
    match (request.shard, resume::is_resumed(request, out, monitor)?) {
        (None, false) => {
            RunFolder::check_free(out)?;
            run = prepare(request, registry)?;
            folder = RunFolder::create(Some(out), request.kind.word())?;
        }
        (None, true) => {
            resume::stored_plan(request, out)?;
            folder = RunFolder::take(out)?;
            // Until the lock was taken, another process could still extend the run.
            let stored = resume::stored_plan(request, out)?;
            run = prepare_as(&stored, out)?;
            if request.keep_going || stored.contest {
                resume::excuse_failures(&mut run.plan, &stored, monitor);
            }
            run.plan = resume::extended(out, &stored, &run.plan)?;
        }
        (Some(shard), is_resumed) => {
            RunFolder::check_open_to_shards(out)?;
            run = match is_resumed {
                true => prepare_as(&resume::stored_plan(request, out)?, out)?,
                false => prepare_shard(request, out, registry)?,
            };
            let busy = format!("Another process is playing shard {shard}; waiting for it to end");
            folder = RunFolder::join(out, shard, &run.plan, &|| monitor.notice(&busy))?;
        }
    }
    run.store_in(folder, registry).map(|()| run)
}

/// The first shard settles what no setting does: a drawn seed, and which bots are absent.
fn prepare_shard(request: &Request, out: &Path, registry: &Registry) -> Result<OpenRun> {
    if !layout::holds_run(out) {
        let run = prepare(request, registry)?;
        RunFolder::begin_shards(out, &run.plan)?;
        if Plan::read(out)? == run.plan {
            return Ok(run);
        }
    }
    let (mut request, root) = (request.clone(), Plan::read_to_continue(out)?);
    request.seed = request.seed.or(root.fair.then_some(root.seed));
    request.shares_boards = !root.fair;
    request.stored = Some(root);
    prepare(&request, registry)
}

/// Prepares the bots, and makes the plan.
fn prepare(asked: &Request, registry: &Registry) -> Result<OpenRun> {
    let mut request = asked.clone();
    let reused = reuse::open(&mut request)?;
    let is_printed =
        request.out != Destination::Nowhere || reused.is_some() || request.config.is_some();
    let seen = match is_printed {
        true => SeenFiles::of(&request),
        false => SeenFiles::default(),
    };
    let monitor = &registry.monitor;
    let mut games = games::prepare(&request, registry).map_err(offer_to_keep_going)?;
    if let Some(run) = &reused
        && reuse::would_spoil(run, &request, &games)
    {
        let notice = "Nothing is reused, since a bot could then learn a board before it hunts it";
        monitor.notice(notice);
        drop(games);
        let mut afresh = asked.clone();
        afresh.reuse = None;
        return prepare(&afresh, registry);
    }
    let is_drawn = request.seed.is_none();
    let request = &games::settle(&request, &games, monitor)?;
    check_anchors(&request.anchors, &games, monitor)?;
    for game in &mut games {
        if request.kind == RunKind::Tourney && game.plan.bots.len() < 2 {
            bail!(
                "a tourney takes at least two bots; add a --bot, or measure one with `fogbench solo`"
            );
        }
        if game.plan.rounds == 0 {
            return Err(too_costly("--rounds"));
        }
        if is_printed {
            fingerprints::probe_all(game, request.thread_count())?;
        }
        // A probe that was cut short is no fingerprint.
        monitor.cancel.check()?;
    }
    for game in &mut games {
        let earlier = request.game(&game.plan.name).earlier;
        let counterpart = |run| reuse::counterpart(run, &game.plan).map(|at| &run.plan.games[at]);
        let reused = reused.as_deref().and_then(counterpart);
        let stored = request.stored_game(&game.plan.name);
        let stored = stored.or(reused).or(earlier.as_ref());
        fingerprints::add_files(game, &seen, stored);
        let changes = earlier.map(|then| difference::changed_bots(&then, &game.plan));
        for change in changes.unwrap_or_default() {
            monitor.warn(format_args!("{change}; the results may not repeat"));
        }
    }
    if let Some(reused) = &reused {
        reuse::attach(reused, &games, monitor)?;
    }
    let plan = request.plan(games.iter().map(|game| game.plan.clone()).collect());
    let lineups = games.iter().map(|game| game.field.lineup());
    Ok(OpenRun {
        start: Progress::new(&plan, request.shard, lineups),
        shows_seed: is_drawn && plan.fair && !(asked.fair || plan.contest || plan.has_sandbox()),
        plan,
        games,
        seen,
        reused: request.reuse.clone(),
        folder: None,
    })
}

/// Refuses an anchor that is entered in no game, and warns of each game in which none plays.
fn check_anchors(anchors: &[String], games: &[PreparedGame], monitor: &Monitor) -> Result<()> {
    let bots = games.iter().flat_map(|game| &game.plan.bots);
    let labels = BTreeSet::from_iter(bots.map(|bot| &bot.label));
    for anchor in anchors {
        let is_named = |label: &&String| label.to_lowercase() == anchor.to_lowercase();
        if !labels.iter().any(is_named) {
            return Err(Error::unknown("anchor", anchor, &labels));
        }
    }
    for lineup in games.iter().map(|game| game.field.lineup()) {
        if !anchors.is_empty() && lineup.anchor.is_none() {
            monitor.warn(format_args!(
                "no anchor plays in {}, so its ratings have a mean of 0; add an --anchor that does",
                lineup.game
            ));
        }
    }
    Ok(())
}

fn offer_to_keep_going(error: Error) -> Error {
    let offer = "With --keep-going it would be left out, and the rest play";
    match error.kind() {
        ErrorKind::BotBroke => error.followed_by(offer),
        _ => error,
    }
}

impl OpenRun {
    /// Takes over what `folder` holds of this run, and writes the files that come before any round.
    fn store_in(&mut self, folder: RunFolder, registry: &Registry) -> Result<()> {
        let (path, is_shard) = (folder.path(), self.start.shard.is_some());
        let recovered = recovery::recover(path, &self.plan, self.start.clone())?;
        if let Some(setback) = &recovered.setback {
            let warning = format!("{setback}; some rounds will be played again");
            registry.monitor.warn(warning);
        }
        let is_first = self.start.shard.is_none_or(|shard| shard.index == 0);
        if is_first && recovered.progress.rounds() == 0 {
            registry.monitor.warn_of_names(&self.plan);
        }
        if !is_shard && Plan::read(path).ok().as_ref() != Some(&self.plan) {
            folder.write_plan(&self.plan)?;
        }
        if let Some(reused) = &self.reused {
            let run = path.ancestors().nth(2 * usize::from(is_shard));
            shown::note_reuse(run.unwrap_or(path), reused)?;
        }
        let copy = path.join(BOARDS_FILE);
        let boards = self.games.iter().find_map(|g| g.given_boards.as_ref());
        if let Some(boards) = boards.filter(|_| !copy.exists()) {
            disk::write_whole(&copy, boards.as_bytes())?;
        }
        self.games.iter().for_each(|game| game.logs.keep_in(path));
        self.start = recovered.progress;
        self.folder = Some(folder).filter(|_| !(is_shard && recovered.is_finished));
        Ok(())
    }
}
