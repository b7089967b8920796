//! What all studies need: their game, seed, runner and folder.

use std::path::PathBuf;

use fogbench_games::{
    DEFAULT_SEED, Error, ErrorKind, Game, HiderInstance, Hunt, Result, UNIFORM, View, bail,
    excerpt, unsolved_cost,
};

use crate::engine::prepare::bots::{ConfiguredGame, PreparedBot};
use crate::engine::request::{Destination, GameRequest, Request, draw_seed};
use crate::engine::runner::Runner;
use crate::run::memory;
use crate::run::seeker_pool::{SeekerPool, Stop};
use crate::store::files::disk;
use crate::store::tables::studies::Subject;
use crate::store::{Entrant, REPORT_FILE, RunFolder};

/// Has a seeker hunt the `board` of `hider`, and returns the hunt with its cost.
pub(super) fn hunt<G: Game>(
    seekers: &SeekerPool<'_, G>,
    hider: &str,
    board: &G::Board,
    seed: u64,
) -> Result<(Hunt<G>, u32)> {
    let mut view = View::new(seekers.game);
    let (finish, remarks) = seekers.with(|it| {
        (
            seekers.play_one(it, board, &mut view, seed),
            it.take_remarks(),
        )
    });
    let finish = finish?;
    let cost = seekers.charge(board, &view, &finish)?;
    let hunt = Hunt::new(board, &view, Some(&finish)).named(seekers.label, hider);
    Ok((hunt.with_remarks(remarks), cost))
}

/// The one bot or hider that a study takes.
pub(crate) fn only(entrants: &[Entrant], noun: &str) -> Result<Entrant> {
    match entrants {
        [one] => Ok(one.clone()),
        _ => bail!(
            "a study takes exactly one {noun}, not {}; name it with --{noun}",
            entrants.len()
        ),
    }
}

/// What a study found, with its page.
#[derive(Clone, Debug)]
pub(crate) struct Studied<T> {
    pub found: T,
    pub page: String,
    /// Where all of it is stored, if anywhere.
    pub folder: Option<PathBuf>,
    /// What stopped it, or kept it from being stored.
    pub error: Option<Error>,
}

pub(crate) struct Context<'a, G: Game> {
    pub game: ConfiguredGame<G>,
    pub request: &'a Request,
    /// What that asks of this game.
    pub asked: GameRequest,
    pub runner: Runner<'a>,
    pub stop: Stop,
}

impl<'a, G: Game> Context<'a, G> {
    pub fn new(game: &'a ConfiguredGame<G>, request: &'a Request) -> Self {
        Self {
            game: game.for_request(request),
            request,
            asked: request.game(&game.name),
            runner: Runner::new(request, DEFAULT_SEED, &game.monitor),
            stop: Stop::default(),
        }
    }

    /// Refuses `bot` if it does better on a board of `hider`, or a uniform one, that it has seen.
    pub fn check_forgets(&self, bot: &PreparedBot<G>, hider: Option<&Entrant>) -> Result<()> {
        if !bot.seeker.profile.may_remember() {
            return Ok(());
        }
        let (seekers, label) = (self.seekers(bot), excerpt(&bot.entrant.label));
        if bot.seeker.profile.is_costly {
            bail!(
                "`{label}` is costly, and here it would hunt boards again and again; play it with `solo`, and `analyse` that run"
            );
        }
        let (game, monitor) = (seekers.game, &self.game.monitor);
        monitor.status(format_args!("Testing whether `{label}` remembers boards"));
        let uniform = Entrant::unlabelled(UNIFORM);
        let mut hider = HiderInstance::new(&self.game.hider(hider.unwrap_or(&uniform))?.1);
        let shots = |board_seed, seed| {
            let board = hider.hide(game, board_seed)?;
            let (view, finish) = seekers.hunt(&board, seed)?;
            seekers.cost_of(&board, &view, &finish)
        };
        match memory::gain(
            draw_seed()?,
            unsolved_cost(game.shots().len()),
            shots,
            || false,
        )? {
            None => Ok(()),
            Some(gain) => bail!(
                "`{label}` remembers boards: {gain}. Here it would meet boards again, which would \
                 flatter it; have it forget each board when the hunt ends, or measure it with `solo`"
            ),
        }
    }

    /// Draws the seed, unless one is given, if any of the `bots` could know the usual seed's boards
    /// from an earlier command.
    pub(super) fn settle_seed(&mut self, bots: &[&PreparedBot<G>]) -> Result<()> {
        let may_remember = bots.iter().any(|bot| bot.seeker.profile.may_remember());
        if may_remember && self.request.seed.is_none() {
            self.runner.schedule.seed = draw_seed()?;
            self.game.monitor.drew(self.seed());
        }
        Ok(())
    }

    pub(super) fn subject(&self, label: &str) -> Subject {
        Subject {
            game: self.game.name.clone(),
            rules: self.game.spec.to_string(),
            bot: label.to_owned(),
            seed: self.seed(),
            is_partial: self.stop.is_set(),
        }
    }

    pub(super) fn seekers<'b>(&'b self, bot: &'b PreparedBot<G>) -> SeekerPool<'b, G> {
        SeekerPool {
            game: &self.game.game,
            label: &bot.entrant.label,
            seeker: &bot.seeker,
            cancel: &self.game.monitor.cancel,
            stop: &self.stop,
            failed_board: Default::default(),
            idle: Default::default(),
        }
    }

    /// The rounds that take about half a minute with quick seekers.
    pub(super) fn usual_rounds(&self) -> u64 {
        (self.game.catalogue.default_rounds)(&self.game.game)
    }

    pub(super) fn seed(&self) -> u64 {
        self.runner.schedule.seed
    }

    /// As [`Runner::begin`], after a line of `status`.
    pub(super) fn begin(&self, status: String, steps: u64) -> impl Fn(u64) -> Result<()> + Sync {
        self.game.monitor.status(status);
        self.runner.begin(&self.game.name, steps)
    }

    /// Whether the study is written to a folder.
    pub(super) fn is_kept(&self) -> bool {
        self.request.out != Destination::Nowhere
    }

    /// Writes the `files` and the `page`, if a folder is wanted. The page is told whether the files
    /// lie beside it. What was `found` is kept even if that fails.
    pub(super) fn conclude<T>(
        &self,
        command: &str,
        found: T,
        mut files: Vec<(String, String)>,
        page: impl Fn(&T, bool) -> String,
    ) -> Studied<T> {
        let store = || {
            files.push((REPORT_FILE.to_owned(), page(&found, true)));
            self.store(command, &files)
        };
        let stored = self.is_kept().then(store).transpose();
        let folder = stored.clone().unwrap_or_default();
        let error = match (self.stop.check().err(), stored.err()) {
            (Some(stop), Some(unstored)) if stop.kind() != ErrorKind::Cancelled => {
                Some(stop.followed_by(unstored))
            }
            (stop, unstored) => unstored.or(stop),
        };
        Studied {
            page: page(&found, folder.is_some()),
            found,
            folder,
            error,
        }
    }

    fn store(&self, command: &str, files: &[(String, String)]) -> Result<PathBuf> {
        let folder = RunFolder::create(self.request.folder(), command)?;
        self.game.host.logs.keep_in(folder.path());
        for (name, text) in files {
            disk::write_whole(&folder.path().join(name), text.as_bytes())?;
        }
        Ok(folder.path().to_owned())
    }
}
