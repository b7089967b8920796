//! What to play. Flags, a config and a stored run each make one [`Request`], and the layers are
//! laid over each other in that order.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use fogbench_games::{DEFAULT_SEED, Error, Result, Role};

use crate::limits;
use crate::outside::BotLimits;
use crate::run::{Absent, Mode};
use crate::store::durable::shard::Shard;
use crate::store::files::shell::path_word;
use crate::store::{BOARDS_FILE, Entrant, GamePlan, Plan, RunKind};

/// Whatever is empty, `None` or false is left to a lower layer, and in the end to a default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub kind: RunKind,
    pub games: Vec<GameRequest>,
    /// What holds in each game that does not say otherwise.
    pub every_game: GameRequest,
    /// Folders of entrants, until they have been added to the bots.
    pub bots_from: Vec<PathBuf>,
    /// Whether it has had such a folder.
    pub is_contest: bool,
    /// Whether its entries may be costly, and pause it.
    pub allow_costly: bool,
    pub boards: Option<BoardSource>,
    pub seed: Option<u64>,
    /// The games of each series, if bots are to meet in series.
    pub series: Option<u32>,
    pub threads: Option<usize>,
    /// For every outside bot, in place of its own.
    pub limits: BotLimits,
    /// For the outside bots that have none of their own.
    pub default_limits: BotLimits,
    /// Whether no bot is confined, whatever a contest or a lower layer says.
    pub no_sandbox: bool,
    /// Whether a broken bot plays on and forfeits, or stops the run.
    pub keep_going: bool,
    /// Whether no bot meets a board twice, even if all are shipped ones.
    pub fair: bool,
    /// Whether the games of a round share their boards, even if a bot may remember them.
    pub shares_boards: bool,
    /// In each game, the first of these bots that plays has an Elo of 0.
    pub anchors: Vec<String>,
    pub summary_only: bool,
    pub each_hunt: bool,
    pub config: Option<PathBuf>,
    pub out: Destination,
    pub resume: bool,
    /// A finished run whose hunts need not be played again. It changes no result.
    pub reuse: Option<PathBuf>,
    /// The run that this resumes, or that another shard has begun.
    pub stored: Option<Plan>,
    pub shard: Option<Shard>,
    pub study: StudyRequest,
    /// The commit that fogbench was built from, where that is known.
    pub commit: Option<&'static str>,
}

/// The settings that only `exploit` and `analyse` read.
#[derive(Clone, Debug, Default)]
pub(crate) struct StudyRequest {
    pub hunts: Option<u64>,
    pub samples: Option<u64>,
    pub against: Option<Entrant>,
    /// A run, a saved game or a list of moves, whose hunts are judged in place of new ones.
    pub stored: Option<PathBuf>,
}

/// What to play in one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameRequest {
    /// Its name in the output, which is also its spec unless it has one.
    pub name: String,
    pub spec: Option<String>,
    pub rounds: Option<u64>,
    pub bots: Vec<Entrant>,
    /// For a solo run.
    pub hiders: Vec<Entrant>,
    /// The game as it was in the run whose run.toml is the config.
    pub earlier: Option<GamePlan>,
    /// The bots that take no part, once a stored run has settled that.
    pub absent: Option<Absent>,
}

/// What a solo run hunts in place of hiders' boards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardSource {
    File(PathBuf),
    EveryLegalBoard,
}

/// Where a run is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Destination {
    #[default]
    Nowhere,
    /// A new folder under results/.
    Dated,
    Folder(PathBuf),
}

impl Request {
    /// A solo run if there are `hiders`, and else a tourney, on shared boards.
    pub fn between(bots: Vec<Entrant>, hiders: Vec<Entrant>) -> Self {
        let mut request = Self {
            shares_boards: true,
            ..Self::default()
        };
        if !hiders.is_empty() {
            request.kind = RunKind::Solo;
        }
        (request.every_game.bots, request.every_game.hiders) = (bots, hiders);
        request
    }

    /// The request for the run of `plan`, which is stored in `folder`.
    pub fn of_plan(plan: &Plan, folder: &Path) -> Self {
        let game = |game: &GamePlan| GameRequest {
            name: game.name.clone(),
            spec: Some(game.spec.clone()),
            rounds: Some(game.rounds),
            bots: game.bots.clone(),
            hiders: game.hiders.clone(),
            earlier: None,
            absent: Some(game.absent.clone()),
        };
        let has_file = plan.has_given_boards();
        let file = has_file.then(|| BoardSource::File(folder.join(BOARDS_FILE)));
        Self {
            games: plan.games.iter().map(game).collect(),
            boards: plan.exact.then_some(BoardSource::EveryLegalBoard).or(file),
            seed: Some(plan.seed),
            series: plan.series,
            fair: plan.fair,
            shares_boards: !plan.fair,
            is_contest: plan.contest,
            allow_costly: plan.allow_costly,
            keep_going: plan.contest,
            anchors: plan.anchors.clone(),
            summary_only: plan.summary_only,
            each_hunt: plan.each_hunt,
            ..Self::default()
        }
    }

    /// This request, with all that it leaves open as in `lower`.
    pub fn over(&self, lower: &Self) -> Self {
        let layer = |own: GameRequest, mut lower: GameRequest| {
            if self.boards.is_some() {
                lower.hiders.clear();
            }
            own.over(lower)
        };
        let named = if self.games.is_empty() { lower } else { self };
        let games = named.games.iter().map(|game| &game.name);
        let games = games.map(|name| layer(self.game(name), lower.game(name)));
        let anchored = if self.anchors.is_empty() { lower } else { self };
        let draws_boards = !self.every_game.hiders.is_empty() || self.every_game.rounds.is_some();
        let lower_boards = lower.boards.clone().filter(|_| !draws_boards);
        Self {
            games: games.collect(),
            every_game: layer(self.every_game.clone(), lower.every_game.clone()),
            boards: self.boards.clone().or(lower_boards),
            seed: self.seed.or(lower.seed),
            series: self.series.or(lower.series),
            threads: self.threads.or(lower.threads),
            default_limits: self.default_limits.over(&lower.default_limits),
            keep_going: self.keep_going || lower.keep_going,
            fair: self.fair || lower.fair,
            shares_boards: self.shares_boards || lower.shares_boards,
            is_contest: self.is_contest || lower.is_contest,
            allow_costly: self.allow_costly || lower.allow_costly,
            no_sandbox: self.no_sandbox || lower.no_sandbox && !self.limits.sandbox,
            anchors: anchored.anchors.clone(),
            summary_only: self.summary_only || lower.summary_only,
            each_hunt: self.each_hunt || lower.each_hunt && self.mode() != Mode::Exact,
            ..self.clone()
        }
    }

    /// Refuses settings of one layer that do not go together in a run.
    pub fn check_for_run(&self) -> Result<()> {
        let (has_hiders, has_boards) = (!self.every_game.hiders.is_empty(), self.boards.is_some());
        let fault = if self.kind == RunKind::Tourney && (has_hiders || has_boards || self.each_hunt)
        {
            "`hider`, `boards`, `exact` and `each_hunt` are for a solo run; leave them out"
        } else if self.kind == RunKind::Solo && !self.anchors.is_empty() {
            "a solo run has no ratings; leave out `anchor`"
        } else if self.kind == RunKind::Solo && self.series.is_some() {
            "a solo run has no rival to learn from; leave out `series`"
        } else if has_boards && (has_hiders || self.every_game.rounds.is_some()) {
            "`boards` and `exact` say which boards are hunted; leave out `hider` and `rounds`"
        } else if self.study.hunts.or(self.study.samples).is_some()
            || self.study.against.is_some()
            || self.study.stored.is_some()
        {
            "`stored`, `hunts`, `samples` and `against` are for `exploit` and `analyse`; the size of a run is its `rounds`"
        } else if self.resume && self.folder().is_none() {
            "`resume` needs the run's folder; name it with `out`"
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
    }

    /// Whether it has entries that could gain by saying that they are costly, or by a pause.
    pub fn is_wary(&self) -> bool {
        self.is_contest && !self.allow_costly
    }

    /// Whether a bot that may remember is to meet no board twice.
    pub fn keeps_boards_apart(&self) -> bool {
        self.fair || !self.shares_boards && self.boards.is_none()
    }

    /// The game called `name` in the stored run that this goes on with.
    pub fn stored_game(&self, name: &str) -> Option<&GamePlan> {
        let mut games = self.stored.iter().flat_map(|plan| &plan.games);
        games.find(|game| game.name == name)
    }

    /// All that is asked of the game called `name`.
    pub fn game(&self, name: &str) -> GameRequest {
        let is_named = |game: &&GameRequest| game.name.eq_ignore_ascii_case(name.trim());
        let own = self.games.iter().find(is_named).cloned();
        let mut game = own.unwrap_or_default().over(self.every_game.clone());
        name.trim().clone_into(&mut game.name);
        if let Some(stored) = self.stored_game(&game.name) {
            game.absent = Some(stored.absent.clone());
        }
        for entrant in game.bots.iter_mut().chain(&mut game.hiders) {
            *entrant = entrant.clone().between(&self.limits, &self.default_limits);
            for program in entrant.programs_mut() {
                program.limits.sandbox &= !self.no_sandbox;
            }
        }
        game
    }

    /// Every bot and hider, in whichever game.
    pub fn entrants(&self) -> impl Iterator<Item = (&Entrant, Role)> {
        let games = [&self.every_game].into_iter().chain(&self.games);
        games.flat_map(GameRequest::entrants)
    }

    pub fn game_names(&self) -> Vec<&str> {
        self.games.iter().map(|game| game.name.as_str()).collect()
    }

    pub fn mode(&self) -> Mode {
        match (self.kind, &self.boards) {
            (RunKind::Tourney, _) => Mode::Tourney,
            (RunKind::Solo, None) => Mode::Solo,
            (RunKind::Solo, Some(BoardSource::File(_))) => Mode::GivenBoards,
            (RunKind::Solo, Some(BoardSource::EveryLegalBoard)) => Mode::Exact,
        }
    }

    /// The folder that the user has named.
    pub fn folder(&self) -> Option<&Path> {
        match &self.out {
            Destination::Folder(path) => Some(path),
            _ => None,
        }
    }

    /// The threads asked for, or else the CPUs that affinity, quotas and Slurm allot this process.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| {
            let usable = std::thread::available_parallelism().map_or(1, NonZero::get);
            // Not every cluster confines a job to its share of the node.
            let share = std::env::var("SLURM_CPUS_ON_NODE").unwrap_or_default();
            let share = share.parse().map_or(limits::THREADS, NonZero::get);
            usable.min(share)
        })
    }

    /// The plan of a run of these `games`.
    pub fn plan(&self, games: Vec<GamePlan>) -> Plan {
        Plan {
            format: fogbench_games::FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: self.commit.map(str::to_owned),
            command: self.kind,
            seed: self.seed.unwrap_or(DEFAULT_SEED),
            series: self.series,
            summary_only: self.summary_only && self.kind == RunKind::Tourney,
            each_hunt: self.each_hunt,
            exact: self.mode() == Mode::Exact,
            fair: self.fair,
            contest: self.is_contest,
            allow_costly: self.allow_costly,
            anchors: self.anchors.clone(),
            games,
        }
    }

    /// The command that goes on with this run in `folder`.
    pub fn resume_command(&self, folder: &Path) -> String {
        let mut command = format!("fogbench {} --resume", self.kind.word());
        if let Some(shard) = self.shard {
            command += &format!(" --shard {shard}");
        }
        if self.keep_going && !self.is_contest {
            command += " --keep-going";
        }
        if let Some(earlier) = &self.reuse {
            command += &format!(" --reuse {}", path_word(earlier));
        }
        format!("{command} --out {}", path_word(folder))
    }
}

impl GameRequest {
    pub fn spec(&self) -> &str {
        self.spec.as_ref().unwrap_or(&self.name)
    }

    pub fn entrants(&self) -> impl Iterator<Item = (&Entrant, Role)> {
        let bots = self.bots.iter().map(|bot| (bot, Role::Seeker));
        bots.chain(self.hiders.iter().map(|hider| (hider, Role::Hider)))
    }

    fn over(self, lower: Self) -> Self {
        let either = |own: Vec<Entrant>, lower| if own.is_empty() { lower } else { own };
        Self {
            name: self.name,
            spec: self.spec.or(lower.spec),
            rounds: self.rounds.or(lower.rounds),
            bots: either(self.bots, lower.bots),
            hiders: either(self.hiders, lower.hiders),
            earlier: self.earlier.or(lower.earlier),
            absent: self.absent.or(lower.absent),
        }
    }
}

/// A seed that nobody can guess, and that no earlier run has had.
pub(crate) fn draw_seed() -> Result<u64> {
    let failed = |error| Error::new(format!("cannot draw a seed: {error}; give a --seed"));
    Ok(getrandom::u64().map_err(failed)? & limits::SEED)
}
