//! The pages of a stored run that leave the organiser's hands.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};

use crate::engine::registry::Registry;
use crate::engine::replay::rerun::HuntKey;
use crate::engine::replay::story::{Output, Part};
use crate::outside::file_safe;
use crate::report::discretion::Discretion;
use crate::report::feedback::{Feedback, feedback};
use crate::report::{self, trouble};
use crate::run::tally::WorstHunt;
use crate::store::files::disk;
use crate::store::runs::layout::{FEEDBACK_FOLDER, PUBLIC_FILE};
use crate::store::runs::{logs, shown};
use crate::store::{self, GameTallies, Plan, StoredRound};

/// A run that has been read back.
pub(crate) struct Handouts<'a> {
    folder: &'a Path,
    plan: Plan,
    games: Vec<GameTallies>,
    discretion: Discretion,
    registry: &'a Registry,
}

impl<'a> Handouts<'a> {
    pub fn of(folder: &'a Path, registry: &'a Registry) -> Result<Self> {
        let (plan, games) = store::runs::folder::read(folder)?;
        Ok(Self {
            discretion: Discretion::of(&plan, &games),
            folder,
            plan,
            games,
            registry,
        })
    }

    /// Writes again each page that the run in `folder` has, so that none has old results.
    pub fn refresh(folder: &'a Path, registry: &'a Registry) -> Result<()> {
        let has_public = folder.join(PUBLIC_FILE).exists();
        if !has_public && !folder.join(FEEDBACK_FOLDER).exists() {
            return Ok(());
        }
        let handouts = Self::of(folder, registry)?;
        has_public.then(|| handouts.write_public()).transpose()?;
        for label in handouts.labels() {
            let mut names = vec![label.to_owned(), handouts.discretion.name(label)];
            names.dedup();
            for page in names.iter().map(|name| handouts.feedback_file(name)) {
                // A page that is called after a command gives way to one that is not.
                if page.exists() && handouts.write_feedback(label)? != page {
                    fs::remove_file(&page).map_err(|error| Error::file("remove", &page, error))?;
                }
            }
        }
        Ok(())
    }

    fn feedback_file(&self, name: &str) -> PathBuf {
        let file = format!("{}.html", file_safe(name));
        self.folder.join(FEEDBACK_FOLDER).join(file)
    }

    /// Every bot that was entered in any game.
    pub fn labels(&self) -> Vec<&str> {
        let bots = self.plan.games.iter().flat_map(|game| &game.bots);
        let labels = BTreeSet::from_iter(bots.map(|bot| &bot.label));
        labels.into_iter().map(String::as_str).collect()
    }

    pub fn write_public(&self) -> Result<PathBuf> {
        let path = self.folder.join(PUBLIC_FILE);
        let page = report::public(&self.plan, &self.games);
        disk::write_whole(&path, page.as_bytes()).map(|()| path)
    }

    /// Writes the page of the bot called `name`.
    pub fn write_feedback(&self, name: &str) -> Result<PathBuf> {
        let labels = self.labels();
        let wanted = name.trim().to_lowercase();
        let label = labels.iter().find(|label| label.to_lowercase() == wanted);
        let label = label.ok_or_else(|| Error::unknown("bot", name, &labels))?;
        let is_entered = |&at: &usize| self.plan.games[at].bots.iter().any(|it| it.label == *label);
        let games = (0..self.games.len()).filter(is_entered).map(|at| Feedback {
            game: &self.games[at],
            worst: self.worst_hunts(at, label),
            log: logs::read(self.folder, &self.plan.games[at].name, label),
        });
        let page = feedback(label, &Vec::from_iter(games), &self.discretion);
        shown::note_shown(self.folder)?;
        disk::create_folder(&self.folder.join(FEEDBACK_FOLDER))?;
        let path = self.feedback_file(&self.discretion.name(label));
        disk::write_whole(&path, page.as_bytes()).map(|()| path)
    }

    /// Those on the first hider's boards, which in a tourney are no rival's.
    fn worst_hunts(&self, game: usize, label: &str) -> Vec<(String, String)> {
        let (tallies, planned) = (&self.games[game], &self.plan.games[game]);
        let mut bots = tallies.lineup.bots.iter();
        let Some(bot) = bots.position(|bot| bot.label == label) else {
            return Vec::new();
        };
        let loaded = self.registry.load_as(&planned.name, &planned.spec);
        let replay = |hunt: &WorstHunt| {
            let round = StoredRound {
                folder: self.folder,
                plan: &self.plan,
                game,
                tallies,
                number: hunt.round,
            };
            let key = HuntKey {
                bot,
                hider: 0,
                seat: hunt.seat,
                rival: None,
                number: None,
            };
            let loaded = loaded.as_ref().map_err(Error::clone);
            let shown =
                loaded.and_then(|loaded| loaded.show(round, Part::Hunt(key), Output::Discreet));
            // One hunt that cannot be shown is no reason to withhold the rest of the page.
            let shown = shown.inspect_err(|error| self.registry.monitor.warn(error));
            (trouble::result(hunt), shown.unwrap_or_default())
        };
        let worst = &tallies.tally.hunts[tallies.lineup.bots[bot].seeker][0].worst;
        let begun = worst.iter().filter(|hunt| hunt.shots > 0);
        begun.map(replay).collect()
    }
}
