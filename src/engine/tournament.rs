//! How a program asks the engine to play.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use fogbench_games::{Error, Game, Result, Strategy};

use super::comparison::{Comparison, Criterion};
use super::events::Event;
use super::input::config;
use super::input::settings::Reader;
use super::registry::Registry;
use super::request::{BoardSource, Destination, Request};
use super::results::Results;
use super::{compare, runs};
use crate::cancel::CancelHandle;
use crate::store::{Baseline, RunKind};

/// Games, bots and settings, to be played as a [round robin](Self::run), a [solo run](Self::solo)
/// or a [comparison](Self::compare).
///
/// Each setting is the command line's flag of the same name, with the same default, and the same
/// settings give the same figures. But nothing is printed, and nothing is written unless
/// [`out`](Self::out) names a folder. A setting that will not do is reported when play is to begin.
///
/// ```
/// let results = fogbench::Tournament::new()
///     .game("torpedo").bot("density").bot("parity").rounds(1000).seed(7).run()?;
/// for row in results.standings() {
///     println!("{} {}", row.bot(), row.win_rate());
/// }
/// # Ok::<(), fogbench::Error>(())
/// ```
#[must_use]
pub struct Tournament {
    pub(crate) request: Request,
    pub(crate) registry: Registry,
    /// The first setting that would not do.
    fault: Option<Error>,
}

impl Tournament {
    /// The default games with all the quick shipped bots.
    // Inlined, so that the commit's text is in the caller's code. An edit to a bot changes it, and
    // would otherwise compile much of this crate again.
    #[inline]
    pub fn new() -> Self {
        Self::built_from(option_env!("FOGBENCH_COMMIT"))
    }

    fn built_from(commit: Option<&'static str>) -> Self {
        Self {
            request: Request {
                commit,
                ..Request::default()
            },
            registry: Registry::built_in(),
            fault: None,
        }
    }

    /// Makes a seeker or a hider of your own known by its name, and with it its game if that is
    /// new. It replaces any of the same name and role.
    pub fn with<G: Game>(mut self, strategy: Strategy<G>) -> Self {
        self.registry.add(strategy);
        self
    }

    /// Adds a game, as `NAME[:key=value,...]`.
    pub fn game(self, spec: impl AsRef<str>) -> Self {
        self.set("game", vec![spec.as_ref()])
    }

    /// Adds a bot, as `[LABEL=]NAME[:key=value,...]`, `[LABEL=]exec:COMMAND` or
    /// `[LABEL=]dir:FOLDER`, or a sweep of them.
    pub fn bot(self, spec: impl AsRef<str>) -> Self {
        self.set("bot", vec![spec.as_ref()])
    }

    /// Adds each entry in `folder` as a bot, under its name. That makes it a contest: bots run in
    /// the sandbox, and a broken one stops nothing.
    pub fn bots_from(mut self, folder: impl Into<PathBuf>) -> Self {
        self.request.bots_from.push(folder.into());
        self
    }

    /// Adds a hider whose boards a solo run hunts, written like a bot.
    pub fn hider(self, spec: impl AsRef<str>) -> Self {
        self.set("hider", vec![spec.as_ref()])
    }

    /// Sets the rounds of each game. A comparison then plays them all, and judges once.
    pub fn rounds(self, rounds: u64) -> Self {
        self.set("rounds", rounds.to_string())
    }

    /// Makes each round a series of so many `games` for each pair, in which a
    /// [`Player`](crate::Player) or a program may learn its rival.
    pub fn series(self, games: u32) -> Self {
        self.set("series", games)
    }

    /// Sets the seed from which all boards and choices follow. Without it, the seed is 1 if all
    /// bots and hiders are shipped ones, and else it is drawn.
    pub fn seed(self, seed: u64) -> Self {
        self.set("seed", seed.to_string())
    }

    /// Sets the number of worker threads. No result depends on it.
    pub fn threads(self, threads: usize) -> Self {
        self.set("threads", threads.to_string())
    }

    /// Sets an outside bot's time for each move or board.
    pub fn move_time(self, time: Duration) -> Self {
        self.set("move_time", time.as_secs_f64())
    }

    /// Sets an outside bot's time to start and answer `hello`.
    pub fn start_time(self, time: Duration) -> Self {
        self.set("start_time", time.as_secs_f64())
    }

    /// Sets an outside bot's time to deal with the `end` of a hunt.
    pub fn end_time(self, time: Duration) -> Self {
        self.set("end_time", time.as_secs_f64())
    }

    /// Sets the resident memory of an outside bot's processes together, in units of 2^20 bytes.
    pub fn memory(self, megabytes: u64) -> Self {
        self.set("memory", format!("{megabytes}MB"))
    }

    /// Whether outside bots run under bubblewrap, with no network and no files but their own.
    /// Unless it is set, they do in a contest.
    pub fn sandbox(self, yes: bool) -> Self {
        self.set("sandbox", yes)
    }

    /// Adds a file or folder that bots may also read in the sandbox.
    pub fn sandbox_read(mut self, path: impl Into<PathBuf>) -> Self {
        self.request.limits.sandbox_read.insert(path.into());
        self
    }

    /// Whether a broken bot merely forfeits, or is left out if it cannot start. If not, it is an error.
    pub fn keep_going(self, yes: bool) -> Self {
        self.set("keep_going", yes)
    }

    /// Whether even shipped bots meet no board twice, as all others never do. The seed is then
    /// drawn in secret, unless one is set.
    pub fn fair(self, yes: bool) -> Self {
        self.set("fair", yes)
    }

    /// Has a round robin give the bot with this `label` an Elo of 0, so that ratings can be compared
    /// between fields. Call it again for games with other bots: each takes the first that plays.
    pub fn anchor(self, label: impl AsRef<str>) -> Self {
        self.set("anchor", label.as_ref())
    }

    /// Takes whatever is not set here from a config file, or from an earlier run's run.toml.
    pub fn config(mut self, file: impl Into<PathBuf>) -> Self {
        self.request.config = Some(file.into());
        self
    }

    /// Has a solo run hunt the boards in `file`, one a line, once each, in place of `exact`.
    pub fn boards(mut self, file: impl Into<PathBuf>) -> Self {
        self.request.boards = Some(BoardSource::File(file.into()));
        self
    }

    /// Has a solo run hunt every legal board, which takes seekers that use no chance. It
    /// takes the place of `boards`.
    pub fn exact(self) -> Self {
        self.set("exact", true)
    }

    /// Writes the run, with its CSV files and its report, to a new or empty `folder`.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.request.out = Destination::Folder(folder.into());
        self
    }

    /// Whether to go on with the run in that folder. Its settings fill in those not set here.
    pub fn resume(self, yes: bool) -> Self {
        self.set("resume", yes)
    }

    /// Takes the hunts that unchanged outside or slow bots played in the finished run in `folder`,
    /// in place of playing them again. The results are those of a fresh run.
    pub fn reuse(mut self, folder: impl Into<PathBuf>) -> Self {
        self.request.reuse = Some(folder.into());
        self
    }

    /// Whether a round robin leaves games.csv out of that folder.
    pub fn summary_only(self, yes: bool) -> Self {
        self.set("summary_only", yes)
    }

    /// Whether a solo run adds hunts.csv to that folder.
    pub fn each_hunt(self, yes: bool) -> Self {
        self.set("each_hunt", yes)
    }

    /// Takes the settings in a JSON object, whose keys are those of a config or name a method here.
    #[doc(hidden)]
    pub fn settings(self, json: &str) -> Self {
        match serde_json::from_str::<toml::Table>(json) {
            Ok(keys) => keys
                .into_iter()
                .fold(self, |it, (key, value)| it.set(&key, value)),
            Err(error) => self.note(Err(Error::new(format!(
                "settings and params must be plain data with no null in it: {error}"
            )))),
        }
    }

    /// Has `observer` told of progress and warnings. It may be called from several threads.
    pub fn observe(mut self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.registry.monitor.observer = Some(Arc::new(observer));
        self
    }

    /// Lets `handle` stop the play. The call then returns once the moves in hand are made, and a
    /// run with a folder can be resumed.
    pub fn cancel_with(mut self, handle: &CancelHandle) -> Self {
        self.registry.monitor.cancel = handle.clone();
        self
    }

    /// Plays a round robin, as `fogbench tourney` does.
    ///
    /// # Errors
    /// Its [`kind`](Error::kind) tells bad input, a broken bot and a cancel apart. What was played
    /// until then has gone to the observer and the folder.
    pub fn run(&self) -> Result<Results> {
        self.play(RunKind::Tourney).and_then(whole)
    }

    /// Measures the shots that each bot needs with no rival, as `fogbench solo` does.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn solo(&self) -> Result<Results> {
        self.play(RunKind::Solo).and_then(whole)
    }

    /// Tests in each game whether the first of two bots is stronger than the second, as
    /// `fogbench compare` does. It writes nothing, and ignores the settings of a solo run.
    ///
    /// # Errors
    /// As for [`run`](Self::run), but a broken bot is always one.
    pub fn compare(&self, criterion: &Criterion) -> Result<Vec<Comparison>> {
        let fixed_rounds = self.request.every_game.rounds;
        compare::run(&self.pairings()?, criterion, fixed_rounds, &self.registry)
    }

    /// Plays a run. One that is stopped short still gives what it has played.
    pub(crate) fn play(&self, kind: RunKind) -> Result<Results> {
        let mut request = self.checked()?.clone();
        request.kind = kind;
        request.check_for_run()?;
        request.stored = runs::resume::begun(&request)?;
        let request = config::apply(&request, Some(kind), &self.registry)?;
        runs::rounds::play_run(&request, &self.registry)
    }

    /// The request without its config, unless a setting would not do.
    pub(super) fn checked(&self) -> Result<&Request> {
        self.fault.clone().map_or(Ok(&self.request), Err)
    }

    /// Who plays what, for a test that is no run: each bot hides for itself, and none is forgiven.
    pub(crate) fn pairings(&self) -> Result<Request> {
        let mut request = config::apply(self.checked()?, None, &self.registry)?;
        for game in request.games.iter_mut().chain([&mut request.every_game]) {
            (game.hiders, game.earlier) = (Vec::new(), None);
        }
        (request.boards, request.each_hunt, request.keep_going) = (None, false, false);
        request.shares_boards = self.request.shares_boards;
        Ok(request)
    }

    /// The same for the gate, whose rows name a game by its rules. It has its own seeds and rounds.
    pub(crate) fn for_gate(&self, baseline: &Path) -> Result<Request> {
        let (flags, baseline) = (self.checked()?, Baseline::read(baseline)?);
        let rows = baseline.unwrap_or_default().rows.into_iter();
        let stored = Vec::from_iter(rows.map(|row| row.subject.bot));
        let mut request = config::apply_beside(flags, None, &stored, &self.registry)?;
        for game in &mut request.games {
            game.name = game.spec().to_owned();
        }
        (request.seed, request.every_game.rounds) = (flags.seed, flags.every_game.rounds);
        Ok(request)
    }

    pub(super) fn set(mut self, key: &str, value: impl Into<toml::Value>) -> Self {
        let outcome = Reader::default().set(&mut self.request, key, &value.into());
        // What is wrong with a game or a bot names it.
        let is_named = ["game", "bot", "hider", "against"].contains(&key.trim_end_matches('s'));
        self.note(outcome.map_err(|error| if is_named { error } else { error.within(key) }))
    }

    fn note(mut self, outcome: Result<()>) -> Self {
        self.fault = self.fault.or(outcome.err());
        self
    }
}

/// The results of a run that the command would end with exit code 0.
fn whole(mut results: Results) -> Result<Results> {
    let failure = results.first_failure().filter(|_| !results.keep_going);
    results.stop.take().or(failure).map_or(Ok(results), Err)
}

impl Default for Tournament {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tournament").field(&self.request).finish()
    }
}
