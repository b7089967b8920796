//! What both studies need: their bots, threads, progress and folder.

use std::path::{Path, PathBuf};

use crate::engine::events::Event;
use crate::engine::prepare::bots::{ConfiguredGame, PreparedBot};
use crate::engine::request::{DEFAULT_SEED, Destination, Request};
use crate::error::Result;
use crate::game::{Game, Profile, View};
use crate::outside;
use crate::report::story::Hunt;
use crate::run::hunters::Hunters;
use crate::run::schedule;
use crate::store::studies::Subject;
use crate::store::{REPORT_FILE, RunFolder, disk};

/// Has a seeker hunt the `board` of `hider`, and returns the hunt with its cost.
pub(super) fn hunt<G: Game>(
    hunters: &Hunters<'_, G>,
    hider: &str,
    board: &G::Board,
    seed: u64,
) -> Result<(Hunt<G>, u32)> {
    let mut view = View::new(hunters.game);
    let finish = hunters.with(|seeker| seeker.hunt(board, &mut view, seed));
    let cost = hunters.cost_of(board, &view, &finish)?;
    let hunt = Hunt {
        seeker: hunters.label.to_owned(),
        hider: hider.to_owned(),
        board: board.clone(),
        turns: view.turns().to_vec(),
        finish: Some(finish),
    };
    Ok((hunt, cost))
}

/// `tables` as files for [`Desk::conclude`].
pub(super) fn owned(tables: Vec<(&str, String)>) -> Vec<(String, String)> {
    tables
        .into_iter()
        .map(|(name, text)| (name.to_owned(), text))
        .collect()
}

/// What a study found, with its page.
#[derive(Clone, Debug)]
pub(crate) struct Studied<T> {
    pub found: T,
    pub page: String,
    pub folder: Option<PathBuf>,
}

pub(crate) struct Desk<'a, G: Game> {
    pub game: ConfiguredGame<G>,
    pub request: &'a Request,
    pub seed: u64,
}

impl<'a, G: Game> Desk<'a, G> {
    pub fn new(game: &ConfiguredGame<G>, request: &'a Request) -> Self {
        let seed = request.seed.unwrap_or(DEFAULT_SEED);
        Self {
            game: game.for_request(request),
            request,
            seed,
        }
    }

    pub(super) fn subject(&self, bot: &PreparedBot<G>) -> Subject {
        Subject {
            game: self.game.name.clone(),
            rules: self.game.spec.to_string(),
            bot: bot.entrant.label.clone(),
            seed: self.seed,
        }
    }

    pub(super) fn hunters<'b>(&'b self, bot: &'b PreparedBot<G>) -> Hunters<'b, G> {
        let game = &self.game;
        Hunters::new(
            &game.game,
            &bot.entrant.label,
            &bot.seeker,
            &game.monitor.cancel,
        )
    }

    /// The rounds that take about half a minute with quick seekers.
    pub(super) fn usual_rounds(&self) -> u64 {
        (self.game.catalogue.default_rounds)(&self.game.game)
    }

    /// Runs `work` on as many threads as the `seekers` leave room for.
    pub(super) fn in_pool<T: Send>(
        &self,
        seekers: &[&Profile],
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        let programs = seekers.iter().filter(|seeker| seeker.is_outside).count();
        let threads = self
            .request
            .thread_count()
            .min(outside::room_for_workers(programs));
        schedule::in_pool(threads, "study", work)?
    }

    /// Announces work of so many `steps`, and returns the way to tell of its progress.
    pub(super) fn begin(&self, status: String, steps: u64) -> impl Fn(u64) -> Result<()> + Sync {
        let (game, monitor) = (&self.game.name, &self.game.monitor);
        monitor.status(status);
        monitor.tell(Event::Began {
            game,
            rounds: steps,
        });
        |rounds| {
            monitor.tell(Event::Played { rounds });
            monitor.cancel.check()
        }
    }

    /// Whether the study is written to a folder.
    pub(super) fn is_kept(&self) -> bool {
        self.request.out != Destination::Nowhere
    }

    /// Writes the `files` and the `page`, which is told their folder, if any folder is wanted.
    pub(super) fn conclude<T>(
        &self,
        command: &str,
        found: T,
        files: Vec<(String, String)>,
        page: impl FnOnce(&T, Option<&Path>) -> String,
    ) -> Result<Studied<T>> {
        let folder = self
            .is_kept()
            .then(|| RunFolder::create(self.request.folder(), command));
        let folder = folder.transpose()?;
        let path = folder.as_ref().map(RunFolder::path);
        let page = page(&found, path);
        if let Some(path) = path {
            self.game.venue.logs.keep_in(path);
            for (name, text) in files
                .iter()
                .chain([&(REPORT_FILE.to_owned(), page.clone())])
            {
                disk::write_whole(&path.join(name), text.as_bytes())?;
            }
        }
        Ok(Studied {
            found,
            page,
            folder: path.map(Path::to_owned),
        })
    }
}
