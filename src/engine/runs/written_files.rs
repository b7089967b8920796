//! Notes in a run's plan the files that its bots write as they play, so that it can still be
//! resumed and reused.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fogbench_games::Result;

use crate::engine::prepare::field::PreparedGame;
use crate::engine::prepare::fingerprints::{self, SeenFiles};
use crate::limits;
use crate::store::bots::bot_files::Sources;
use crate::store::bots::fingerprint::file_digest;
use crate::store::bots::submission::is_source;
use crate::store::{Plan, RunFolder};

/// Looking may take one part in this many of a run's time.
const TIME_SHARE: u32 = 100;

pub(super) struct WrittenFiles<'a> {
    seen: SeenFiles,
    /// For each program that can write, the places of its games and of its fingerprints there.
    programs: BTreeMap<Sources, Vec<[usize; 2]>>,
    folder: Option<&'a RunFolder>,
    /// The run that `folder` is a shard of.
    root: Option<&'a Path>,
    next_look: Instant,
}

impl<'a> WrittenFiles<'a> {
    pub fn new(
        seen: SeenFiles,
        games: &[PreparedGame],
        folder: Option<&'a RunFolder>,
        root: Option<&'a Path>,
    ) -> Self {
        let mut programs = BTreeMap::<_, Vec<_>>::new();
        for (place, game) in games.iter().enumerate().filter(|_| folder.is_some()) {
            let lineup = game.field.lineup();
            for (print, (role, at)) in fingerprints::places(lineup).enumerate() {
                let program = game.plan.strategy(lineup, role, at).1;
                let sources = program.map(|program| seen.sources(program));
                if let Some(sources) = sources.filter(|sources| !sources.is_confined) {
                    programs.entry(sources).or_default().push([place, print]);
                }
            }
        }
        Self {
            seen,
            programs,
            folder,
            root,
            next_look: Instant::now(),
        }
    }

    pub fn look_if_due(&mut self) -> Result<()> {
        match !self.programs.is_empty() && Instant::now() >= self.next_look {
            true => self.look(),
            false => Ok(()),
        }
    }

    pub fn look(&mut self) -> Result<()> {
        let (clock, mut news, mut all) = (Instant::now(), Vec::new(), BTreeMap::new());
        for (sources, places) in &self.programs {
            let written = self.seen.look(sources).1;
            // A change to code is a person's.
            for file in written.keys().filter(|file| !is_source(file)) {
                news.extend(places.iter().map(|&place| Written {
                    place,
                    file: file.clone(),
                    path: sources.path_of(file),
                    old_size: self.seen.size_of(file),
                }));
            }
            all.extend(written);
        }
        self.seen.note(all);
        if let Some(folder) = self.folder.filter(|_| !news.is_empty()) {
            record(folder, &news)?;
            if let Some(root) = self.root {
                record(&RunFolder::wait_for(root, &|| ())?, &news)?;
            }
        }
        let pause = (clock.elapsed() * TIME_SHARE).min(Duration::from_secs(60));
        self.next_look = Instant::now() + pause;
        Ok(())
    }
}

/// A file of the fingerprint at `place` that has changed.
struct Written {
    place: [usize; 2],
    file: String,
    path: PathBuf,
    old_size: u64,
}

fn record(folder: &RunFolder, written: &[Written]) -> Result<()> {
    let (mut plan, mut has_news) = (Plan::read(folder.path())?, false);
    for written in written {
        let [game, print] = written.place;
        let game = plan.games.get_mut(game);
        let print = game.and_then(|game| game.fingerprints.get_mut(print));
        let start = || file_digest(&written.path, written.old_size.min(limits::BOT_BYTES_READ));
        has_news |= print.is_some_and(|print| print.ignore(&written.file, start));
    }
    if has_news {
        folder.write_plan(&plan)?;
    }
    Ok(())
}
