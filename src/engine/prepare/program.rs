//! From an outside bot's entry to a running program.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fogbench_games::{Error, ErrorKind, Game, Profile, Result, bail, excerpt};
use tempfile::TempDir;

use super::access;
use super::workshop::Workshop;
use crate::cancel::CancelHandle;
use crate::engine::events::Monitor;
use crate::engine::input::recipe::Recipe;
use crate::outside::{Codec, Launch, Log, Logs, Program, Sandbox};
use crate::store::submission::{self, Submission};
use crate::store::{Entrant, OutsideSettings};

/// How long a start may take before the user is told what we are waiting for.
const PATIENCE: Duration = Duration::from_secs(3);

/// What the programs of one game share.
#[derive(Clone, Default)]
pub(crate) struct Venue {
    pub logs: Logs,
    /// Ends their waits, once play has stopped early.
    pub abandoned: CancelHandle,
    /// Whether it is for a fair run, in which programs share no process.
    pub is_fair: bool,
    /// What a sandbox keeps from all bots but their owner.
    pub private_paths: Vec<PathBuf>,
    workshop: Arc<Workshop>,
}

/// Starts one outside bot.
pub(super) struct Starter<'a> {
    pub venue: &'a Venue,
    pub monitor: &'a Monitor,
    pub entrant: &'a Entrant,
    pub settings: &'a OutsideSettings,
    pub log: Arc<Log>,
}

impl Starter<'_> {
    /// Starts it, and waits for its greeting.
    pub fn start<G: Game>(&self, codec: &Codec<G>) -> Result<Arc<Program>> {
        let (entrant, settings) = (self.entrant, self.settings);
        let hello = codec.hello(&json(settings.params.clone().into())?.to_string());
        let launch = match entrant.submission() {
            Some(submission) => self.for_submission(&submission)?,
            None => self.launch(words(entrant)?, settings.cwd.clone(), Temporary::default())?,
        };
        let notice = format!(
            "Waiting for `{}` to answer `hello`; if it has, it must flush its stdout",
            excerpt(&entrant.label)
        );
        announcing_a_wait(notice, self.monitor, || Program::start(launch, hello))
    }

    /// Unpacks and builds the bot if need be. Whatever is wrong with the entry is the bot's failure.
    fn for_submission(&self, entry: &Submission) -> Result<Launch> {
        let (workshop, memory) = (
            &self.venue.workshop,
            self.settings.limits.allowance()?.memory,
        );
        let broke = |message: String| Error::new(message).with_kind(ErrorKind::BotBroke);
        if access::is_refused_link(self.entrant) {
            let link = entry.folder.display();
            return Err(broke(format!(
                "{link} is a link, which could lead to a rival's files; put the entry itself there"
            )));
        }
        let packed = entry.packed().map_err(|error| broke(error.to_string()))?;
        let unpack = |file: &Path| workshop.built(file, |folder| submission::unpack(file, folder));
        let unpacked = packed.as_deref().map(unpack).transpose()?;
        let top = unpacked.as_deref().map_or(&*entry.folder, TempDir::path);
        let recipe = Recipe::of(&Submission::new(top.to_owned())).map_err(|error| {
            // The entrant knows the zip file, and not where it was unpacked.
            let known = packed.as_ref().unwrap_or(&entry.folder).to_string_lossy();
            broke(error.to_string().replace(&*top.to_string_lossy(), &known))
        })?;
        recipe.check_tools()?;
        let mut temporary = Vec::from_iter(unpacked);
        let build = |folder: &Path| {
            let (words, cwd) = (recipe.build(folder, memory), recipe.prepare_build(folder)?);
            let folders = Temporary {
                readable: &temporary,
                writable: Some(folder),
            };
            let built = self.in_home(&recipe, words, &cwd, folders)?.run();
            built.map_err(|error| error.within("its build failed"))
        };
        let built = recipe
            .has_build()
            .then(|| workshop.built(&recipe.home, build));
        let built = built.transpose()?;
        let words = recipe.command(
            built.as_deref().map_or(Path::new("."), TempDir::path),
            memory,
        );
        temporary.extend(built);
        let folders = Temporary {
            readable: &temporary,
            writable: None,
        };
        self.in_home(&recipe, words, &recipe.home, folders)
    }

    fn in_home(
        &self,
        recipe: &Recipe,
        words: Vec<String>,
        home: &Path,
        folders: Temporary<'_>,
    ) -> Result<Launch> {
        let mut launch = self.launch(words, Some(home.to_owned()), folders)?;
        let tidy = [("PYTHONDONTWRITEBYTECODE".to_owned(), "1".to_owned())];
        launch.env = tidy
            .into_iter()
            .chain(recipe.env.clone())
            .chain(launch.env)
            .collect();
        launch.main_file.clone_from(&recipe.main_file);
        launch.package_list.clone_from(&recipe.package_list);
        Ok(launch)
    }

    fn launch(
        &self,
        words: Vec<String>,
        cwd: Option<PathBuf>,
        folders: Temporary<'_>,
    ) -> Result<Launch> {
        let (venue, limits) = (self.venue, &self.settings.limits);
        let sandbox = || {
            let mut access = access::of(self.entrant, &venue.private_paths)?;
            let readable = folders.readable.iter().map(|it| it.path().to_owned());
            access.readable.extend(readable);
            access.writable = folders.writable.map(Path::to_owned);
            Sandbox::new(&access, cwd.as_deref().unwrap_or(Path::new(".")))
        };
        Ok(Launch {
            sandbox: limits.sandbox.then(sandbox).transpose()?,
            words,
            cwd,
            env: [&self.settings.env, &self.settings.secrets]
                .into_iter()
                .flat_map(Clone::clone)
                .collect(),
            temporary: folders.readable.to_vec(),
            main_file: None,
            package_list: None,
            allowance: limits.allowance()?,
            stops: [self.monitor.cancel.clone(), venue.abandoned.clone()],
            log: Arc::clone(&self.log),
            is_renewed: venue.is_fair,
        })
    }
}

/// The folders that a bot was unpacked and built into, as a command may use them.
#[derive(Clone, Copy, Default)]
struct Temporary<'a> {
    readable: &'a [Arc<TempDir>],
    writable: Option<&'a Path>,
}

fn words(entrant: &Entrant) -> Result<Vec<String>> {
    match entrant.words() {
        Some(words) if !words.is_empty() => Ok(words),
        Some(_) => bail!("the command is empty; write it as in 'exec:python3 my_bot.py'"),
        None => bail!("the command has a quote without its partner, or ends in a backslash"),
    }
}

/// `entrant` with its declared `version`, and with one spelling for its command, whatever the
/// spaces and quotes, and for the default limits.
pub(super) fn canonical(entrant: &Entrant, version: Option<String>) -> Result<Entrant> {
    let mut entrant = entrant.clone();
    entrant
        .programs_mut()
        .for_each(|program| program.secrets.clear());
    let entrant = &entrant;
    let spec = match entrant.submission() {
        Some(_) => entrant.spec.clone(),
        None => shlex::try_join(words(entrant)?.iter().map(String::as_str))
            .map(|command| format!("{}{command}", Entrant::EXEC))
            .map_err(|error| Error::new(format!("the command: {error}")))?,
    };
    Ok(Entrant {
        spec,
        outside: entrant.outside.clone().map(|settings| OutsideSettings {
            limits: settings.limits.canonical(),
            version,
            ..settings
        }),
        ..entrant.clone()
    })
}

/// A bot that did not start, as a plan stores it.
pub(super) fn unstarted(entrant: &Entrant) -> Result<Entrant> {
    match entrant.outside {
        Some(_) => canonical(entrant, entrant.version().map(str::to_owned)),
        None => Ok(entrant.clone()),
    }
}

/// Entrants share their hunts only if all that can change a move is the same. In a fair run they
/// share none, since one pool of processes would then hide for one and seek for the other.
pub(super) fn profile(entrant: &Entrant, is_fair: bool) -> Profile {
    let mut settings = entrant.outside.clone().unwrap_or_default();
    (settings.version, settings.hider, settings.limits.start_time) = (None, None, None);
    // Check digits can be alike by chance.
    let is_apart = is_fair || !settings.env_checks.is_empty();
    settings.env_from = None;
    let mut settings = toml::Table::try_from(settings).unwrap_or_default();
    settings.retain(|_, value| value.as_str() != Some(""));
    settings.extend(is_apart.then(|| ("label".to_owned(), entrant.label.as_str().into())));
    let spec = match settings.is_empty() {
        true => entrant.spec.clone(),
        false => format!("{} # {}", entrant.spec, toml::Value::from(settings)),
    };
    Profile {
        spec,
        is_outside: true,
        ..Profile::default()
    }
}

/// What must be alike in two runs for `program` to be the same one. The sandbox changes no move.
pub(in crate::engine) fn settings_key(program: &Entrant) -> String {
    let mut program = program.clone();
    program.conceal(None);
    program.label.clear();
    program
        .programs_mut()
        .for_each(|it| it.limits.sandbox = false);
    profile(&unstarted(&program).unwrap_or(program), false).spec
}

/// One of the `params` as JSON, in which a date is text.
fn json(value: toml::Value) -> Result<serde_json::Value> {
    use toml::Value;
    Ok(match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => number.into(),
        Value::Float(number) if number.is_finite() => number.into(),
        Value::Float(number) => {
            bail!("JSON has no {number}; give that one of the `params` as text");
        }
        Value::Boolean(truth) => truth.into(),
        Value::Datetime(moment) => moment.to_string().into(),
        Value::Array(items) => items.into_iter().map(json).collect::<Result<_>>()?,
        Value::Table(table) => {
            let pairs = table.into_iter().map(|(key, v)| Ok((key, json(v)?)));
            pairs.collect::<Result<serde_json::Map<_, _>>>()?.into()
        }
    })
}

/// Starts a bot, and gives `notice` if that takes long.
pub(super) fn announcing_a_wait<T>(
    notice: String,
    monitor: &Monitor,
    start: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        let (_done, waiting) = mpsc::channel::<()>();
        // Without a thread to spare, the wait is merely silent.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if waiting.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                monitor.notice(notice);
            }
        });
        start()
    })
}
