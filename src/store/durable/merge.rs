//! Streams the shards of a run into the files of one that was never split.

use std::collections::BTreeMap;
use std::path::Path;

use fogbench_games::{Error, Result, bail};

use super::extent::{Extent, ExtentReader, RowsFault};
use super::progress::{GameExtents, Progress};
use super::shard::{self, Shard};
use crate::store::bots::fingerprint::Fingerprint;
use crate::store::files::disk::{self, Draft};
use crate::store::files::shell::path_word;
use crate::store::runs::difference;
use crate::store::runs::folder::RunFolder;
use crate::store::runs::layout::{self, PLAN_FILE, SUMS_FILE, UNFINISHED};
use crate::store::runs::plan::Plan;
use crate::store::tables::rows::RowFile;

/// How many faulty shards get a line of their own.
const FAULTS_SHOWN: usize = 20;
/// How many lacking shards get their command spelt out.
const COMMANDS_SHOWN: usize = 5;
/// How many different plans among the shards can stand for election as the run's.
const CANDIDATES: usize = 20;

/// Joins the shards in `run`. Unless all are there and sound, it names them and writes nothing.
pub(crate) fn merge(run: &Path, on_wait: &dyn Fn()) -> Result<(Plan, Progress)> {
    let mut present = Vec::new();
    if layout::has_shards(run) {
        present.extend(shard::present(run)?);
    }
    present.sort_unstable();
    let plan = plan_of(run, &present)?;
    check_not_extended(run, &plan, &present)?;
    let mut merger = Merger::new(run, &plan, &present)?;
    present.iter().for_each(|&shard| merger.add_sums(shard));
    if merger.is_sound() {
        let root = RunFolder::wait_for(run, on_wait)?;
        if run.join(UNFINISHED).exists() || plan_of(run, &present)? != plan {
            bail!(
                "the run in {} is merged already, and is being extended; go on with --resume",
                run.display()
            );
        }
        let drafts = merger.join_rows(true)?;
        if let Some(whole) = merger.whole.clone().filter(|_| merger.is_sound()) {
            drafts.into_iter().try_for_each(Draft::publish)?;
            if !layout::holds_run(run) {
                root.write_plan(&plan)?;
            }
            root.conclude(&plan, &whole)?;
            return Ok((plan, whole));
        }
    } else {
        // So that one attempt names every shard that must be played again.
        merger.join_rows(false)?;
    }
    Err(merger.refusal())
}

/// The run's own plan, or, where only the shards were copied, the one that most of them have.
fn plan_of(run: &Path, present: &[Shard]) -> Result<Plan> {
    let stand_in = (!layout::holds_run(run)).then(|| commonest_plan(run, present));
    stand_in
        .flatten()
        .unwrap_or_else(|| Plan::read_to_continue(run))
}

/// The plan of the most shards, the earliest winning a tie. If none can be read, the first's fault.
fn commonest_plan(run: &Path, present: &[Shard]) -> Option<Result<Plan>> {
    let (mut votes, mut fault) = (Vec::<(Plan, u64)>::new(), None);
    let folders = present.iter().map(|shard| shard.folder(run));
    for folder in folders.filter(|folder| layout::holds_run(folder)) {
        match Plan::read_to_continue(&folder) {
            Ok(plan) => match votes.iter().position(|(known, _)| agree(known, &plan)) {
                Some(at) => votes[at].1 += 1,
                None if votes.len() < CANDIDATES => votes.push((plan, 1)),
                None => {}
            },
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    let winner = votes.into_iter().rev().max_by_key(|vote| vote.1);
    winner.map(|vote| Ok(vote.0)).or(fault.map(Err))
}

fn agree(one: &Plan, other: &Plan) -> bool {
    one == other || difference::between(one, other).is_ok_and(|lines| lines.is_empty())
}

/// Refuses a merged run that has outgrown its shards, all of which would else look foreign.
fn check_not_extended(run: &Path, plan: &Plan, present: &[Shard]) -> Result<()> {
    let merged = (!layout::awaits_merge(run)).then(|| commonest_plan(run, present));
    let Some(Ok(merged)) = merged.flatten() else {
        return Ok(());
    };
    let mut grown = merged.clone();
    for (game, now) in grown.games.iter_mut().zip(&plan.games) {
        game.rounds = game.rounds.max(now.rounds);
    }
    if grown == merged || !agree(plan, &grown) {
        return Ok(());
    }
    bail!(
        "the run in {} is merged already, and was extended since; its shards/ may be deleted, \
         and --resume plays any rounds that are left",
        run.display()
    )
}

struct Merger<'a> {
    run: &'a Path,
    plan: &'a Plan,
    /// The number of shards.
    count: u64,
    missing: Vec<u64>,
    faults: BTreeMap<Shard, String>,
    /// The plan of the first shard whose probes all passed. The run's own may lack some.
    probed: Option<Plan>,
    /// The sums of the sound shards.
    whole: Option<Progress>,
    /// The sound shards, in order, with their rows by game.
    parts: Vec<(Shard, Vec<GameExtents>)>,
}

impl<'a> Merger<'a> {
    fn new(run: &'a Path, plan: &'a Plan, present: &[Shard]) -> Result<Self> {
        let splits = present.chunk_by(|a, b| a.count == b.count);
        let Some(&[Shard { count, .. }, ..]) = splits.max_by_key(|split| split.len()) else {
            bail!(
                "{} holds no shards; play them with `fogbench tourney --shard I/N`",
                run.display()
            );
        };
        let is_missing = |&index: &u64| present.binary_search(&Shard { count, index }).is_err();
        Ok(Self {
            run,
            plan,
            count,
            missing: (0..count).filter(is_missing).collect(),
            faults: BTreeMap::new(),
            probed: None,
            whole: None,
            parts: Vec::new(),
        })
    }

    fn is_sound(&self) -> bool {
        self.missing.is_empty() && self.faults.is_empty()
    }

    fn add_sums(&mut self, shard: Shard) {
        match self.sums_of(shard) {
            Ok(part) => {
                let lineups = part.games.iter().map(|game| &game.lineup);
                let start = || Progress::new(self.plan, None, lineups);
                let whole = self.whole.get_or_insert_with(start);
                for file in RowFile::OPTIONAL.into_iter().filter(|&it| !part.keeps(it)) {
                    whole.give_up(file);
                }
                for (total, game) in whole.games.iter_mut().zip(&part.games) {
                    total.add(&game.tally, &game.timing);
                }
                self.parts.push((shard, part.rows));
            }
            Err(fault) => drop(self.faults.insert(shard, fault)),
        }
    }

    fn sums_of(&mut self, shard: Shard) -> Result<Progress, String> {
        let folder = shard.folder(self.run);
        let foreign = |why: &str| format!("is foreign: {why}; move {} away", folder.display());
        let damaged = |error: Error| format!("is damaged: {error}");
        if shard.count != self.count {
            return Err(foreign(&format!("the run has {} shards", self.count)));
        }
        let sums = folder.join(SUMS_FILE);
        if layout::holds_run(&folder) || sums.exists() {
            let plan = Plan::read_to_continue(&folder);
            let plan = plan.map_err(|error| damaged(error) + "; delete the shard's folder")?;
            for known in [self.plan].into_iter().chain(&self.probed) {
                let differences = difference::between(known, &plan).map_err(damaged)?;
                if let Some(first) = differences.first() {
                    return Err(foreign(first));
                }
            }
            let mut prints = plan.games.iter().flat_map(|game| &game.fingerprints);
            if self.probed.is_none() && !prints.any(Fingerprint::has_failed) {
                self.probed = Some(plan);
            }
        }
        let parse = |text: &str| Progress::from_checkpoint(text, self.plan, Some(shard));
        let part = sums.exists().then(|| disk::read(&sums, parse));
        let part = part.transpose().map_err(damaged)?;
        let part = part.filter(|part| part.next_game(self.plan).is_none());
        let part = part.ok_or("is unfinished")?;
        if self.whole.iter().any(|whole| !whole.has_lineups_of(&part)) {
            return Err(foreign("it has other seekers or hiders"));
        }
        Ok(part)
    }

    /// Checks every shard's rows. If they are `wanted`, copies them game by game into drafts.
    fn join_rows(&mut self, wanted: bool) -> Result<Vec<Draft>> {
        let mut drafts = Vec::new();
        let Some(whole) = &mut self.whole else {
            return Ok(drafts);
        };
        for file in whole.row_files(self.plan) {
            let mut draft =
                (wanted.then(|| Draft::new(&self.run.join(file.name())))).transpose()?;
            let mut write = |chunk: &[u8]| draft.iter_mut().try_for_each(|to| to.write(chunk));
            write(file.header().as_bytes())?;
            for (game, total) in whole.rows.iter_mut().enumerate() {
                for (shard, rows) in &self.parts {
                    match copy_rows(&shard.folder(self.run), file, rows, game, &mut write) {
                        Ok(()) => total.extend(file, rows[game].of(file)),
                        Err(RowsFault::Sink(error)) => return Err(error),
                        Err(fault) => {
                            let fault = format!("is damaged: {}", Error::from(fault));
                            self.faults.entry(*shard).or_insert(fault);
                        }
                    }
                }
            }
            drafts.extend(draft);
        }
        Ok(drafts)
    }

    fn refusal(&self) -> Error {
        let (run, count) = (self.run.display(), self.count);
        let mut lines = vec![format!("cannot merge {run}, so nothing was written")];
        if !self.missing.is_empty() {
            let missing = as_list(&self.missing);
            lines.push(format!("missing shards, of {count}: {missing}"));
        }
        let mut faults = self.faults.iter();
        let shown = faults.by_ref().take(FAULTS_SHOWN);
        lines.extend(shown.map(|(shard, fault)| format!("shard {shard} {fault}")));
        let others = as_list(&Vec::from_iter(faults.map(|(shard, _)| shard.index)));
        if !others.is_empty() {
            lines.push(format!("also unfinished, damaged or foreign: {others}"));
        }
        lines.extend(self.cure());
        Error::new(lines.join("\n  "))
    }

    /// The commands that play the first few shards that are lacking.
    fn cure(&self) -> Vec<String> {
        let count = self.count;
        let faulty = self.faults.keys().filter(|shard| shard.count == count);
        let missing = self.missing.iter().copied();
        let mut lacking = missing.chain(faulty.map(|shard| shard.index));
        // Where only the shards were copied, a sound one has the settings.
        let sound = self.parts.first().filter(|_| !layout::holds_run(self.run));
        let config = sound.map(|(shard, _)| path_word(&shard.folder(self.run).join(PLAN_FILE)));
        let config = config.map_or(String::new(), |path| format!(" --config {path}"));
        let out = path_word(self.run);
        let command = |index| {
            format!("  fogbench tourney{config} --resume --shard {index}/{count} --out {out}")
        };
        let mut lines: Vec<String> = lacking.by_ref().take(COMMANDS_SHOWN).map(command).collect();
        if !lines.is_empty() {
            lines.insert(0, "Play each that is lacking, then merge again:".to_owned());
        }
        lines.extend(lacking.next().map(|_| "and likewise the others".to_owned()));
        lines
    }
}

/// Hands the rows of `game` in a shard's `folder` to `sink`.
fn copy_rows(
    folder: &Path,
    file: RowFile,
    rows: &[GameExtents],
    game: usize,
    sink: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<(), RowsFault> {
    let mut reader = ExtentReader::open(&folder.join(file.name()))?;
    reader.check(Extent::of(file.header().as_bytes()))?;
    for earlier in &rows[..game] {
        reader.skip(earlier.of(file).bytes)?;
    }
    reader.copy(rows[game].of(file), sink)
}

/// `1,4-7`, as Slurm's `--array` takes it.
fn as_list(indexes: &[u64]) -> String {
    let text = |stretch: &[u64]| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    };
    Vec::from_iter(indexes.chunk_by(|a, b| a + 1 == *b).map(text)).join(",")
}
