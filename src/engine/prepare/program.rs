//! From an outside bot's entry to a running program.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

use fogbench_games::{Error, ErrorKind, Profile, Result, bail, excerpt};
use tempfile::TempDir;

use super::access;
use super::builds::Builds;
use crate::cancel::CancelHandle;
use crate::engine::events::Monitor;
use crate::engine::input::recipe::{Recipe, filled_in};
use crate::outside::{Launch, Log, Logs, Program, Sandbox};
use crate::store::Entrant;
use crate::store::bots::submission;

/// How long a start may take before the user is told what we are waiting for.
const PATIENCE: Duration = Duration::from_secs(3);

/// What the programs of one game share.
#[derive(Clone, Default)]
pub(crate) struct ProgramHost {
    pub logs: Logs,
    /// Ends their waits, once play has stopped early.
    pub abandoned: CancelHandle,
    /// Whether it is for a fair run, in which programs share no process.
    pub is_fair: bool,
    /// The games of each series, if they play series.
    pub series: Option<u32>,
    /// Whether the entries of a contest may not be costly, nor pause it.
    pub is_wary: bool,
    /// What a sandbox keeps from all bots but their owner.
    pub private_paths: Vec<PathBuf>,
    builds: Arc<Builds>,
}

/// Starts one outside bot.
pub(super) struct Launcher<'a> {
    pub host: &'a ProgramHost,
    pub monitor: &'a Monitor,
    pub entrant: &'a Entrant,
    pub log: Arc<Log>,
}

impl Launcher<'_> {
    /// Starts it, and waits for its greeting. `hello` makes that message from the bot's params.
    pub fn start(&self, hello: &dyn Fn(&str) -> String) -> Result<Arc<Program>> {
        let (entrant, settings) = (self.entrant, self.entrant.settings());
        let hello = hello(&json(settings.params.into())?.to_string());
        let launch = match entrant.submission() {
            Some(entry) => self.for_submission(&entry)?,
            None => self.launch(words(entrant)?, settings.cwd, &[], None)?,
        };
        let notice = format!(
            "Waiting for `{}` to answer `hello`; if it has, it must flush its stdout",
            excerpt(&entrant.label)
        );
        announcing_a_wait(notice, self.monitor, || Program::start(launch, hello))
    }

    /// Unpacks and builds the bot if need be. Whatever is wrong with the entry is the bot's failure.
    fn for_submission(&self, entry: &Path) -> Result<Launch> {
        let builds = &self.host.builds;
        let memory = self.entrant.settings().limits.allowance()?.memory;
        let broke = |message: String| Error::new(message).with_kind(ErrorKind::BotBroke);
        if access::is_refused_link(self.entrant) {
            let link = entry.display();
            return Err(broke(format!(
                "{link} is a link, which could lead to a rival's files; put the entry itself there"
            )));
        }
        let packed = submission::packed(entry).map_err(|error| broke(error.to_string()))?;
        let unpack = |file: &Path| builds.built(file, &|folder| submission::unpack(file, folder));
        let unpacked = packed.as_deref().map(unpack).transpose()?;
        let top = unpacked.as_deref().map_or(entry, TempDir::path);
        let recipe = Recipe::of(top).map_err(|error| {
            // The entrant knows the zip file, and not where it was unpacked.
            let known = packed.as_deref().unwrap_or(entry).to_string_lossy();
            broke(error.to_string().replace(&*top.to_string_lossy(), &known))
        })?;
        recipe.check_tools()?;
        let (mut temporary, mut built) = (Vec::from_iter(unpacked), PathBuf::from("."));
        if !recipe.build.is_empty() {
            let folder = builds.built(&recipe.home, &|folder| {
                let words = filled_in(&recipe.build, folder, memory);
                let cwd = recipe.prepare_build(folder)?;
                let launch = self.launch(words, Some(cwd), &temporary, Some(folder))?;
                let ended = following(&recipe, launch).run();
                ended.map_err(|error| error.within("its build failed"))
            })?;
            built = folder.path().to_owned();
            temporary.push(folder);
        }
        let words = filled_in(&recipe.command, &built, memory);
        let launch = self.launch(words, Some(recipe.home.clone()), &temporary, None)?;
        Ok(following(&recipe, launch))
    }

    /// The command may read the `temporary` folders that the bot was unpacked and built into.
    fn launch(
        &self,
        words: Vec<String>,
        cwd: Option<PathBuf>,
        temporary: &[Arc<TempDir>],
        writable: Option<&Path>,
    ) -> Result<Launch> {
        let (host, mut settings) = (self.host, self.entrant.settings());
        let sandbox = || {
            let mut access = access::of(self.entrant, &host.private_paths)?;
            let readable = temporary.iter().map(|it| it.path().to_owned());
            access.readable.extend(readable);
            access.writable = writable.map(Path::to_owned);
            Sandbox::new(&access, cwd.as_deref().unwrap_or(Path::new(".")))
        };
        settings.env.extend(settings.secrets);
        Ok(Launch {
            sandbox: settings.limits.sandbox.then(sandbox).transpose()?,
            words,
            cwd,
            env: settings.env,
            temporary: temporary.to_vec(),
            main_file: None,
            package_list: None,
            allowance: settings.limits.allowance()?,
            stops: [self.monitor.cancel.clone(), host.abandoned.clone()],
            log: Arc::clone(&self.log),
            is_renewed: host.is_fair,
            is_trusted: !(host.is_wary && self.entrant.submission().is_some()),
        })
    }
}

/// `launch` with what `recipe` adds to it. The organiser's variables outrank the entrant's.
fn following(recipe: &Recipe, mut launch: Launch) -> Launch {
    let tidy = ("PYTHONDONTWRITEBYTECODE".to_owned(), "1".to_owned());
    for (name, value) in recipe.env.iter().cloned().chain([tidy]) {
        launch.env.entry(name).or_insert(value);
    }
    launch.main_file.clone_from(&recipe.main_file);
    launch.package_list.clone_from(&recipe.package_list);
    launch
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
    entrant.programs_mut().for_each(|it| it.secrets.clear());
    if entrant.submission().is_none() {
        let command = shlex::try_join(words(&entrant)?.iter().map(String::as_str));
        let command = command.map_err(|error| Error::new(format!("the command: {error}")))?;
        entrant.spec = format!("{}{command}", Entrant::EXEC);
    }
    if let Some(settings) = &mut entrant.outside {
        (settings.limits, settings.version) = (settings.limits.canonical(), version);
    }
    Ok(entrant)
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
    let mut settings = entrant.settings();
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
        author: spec.clone(),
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
    for settings in program.programs_mut() {
        settings.limits.sandbox = false;
    }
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
        let _until_done = announce_later(scope, notice, monitor);
        start()
    })
}

/// Gives `notice` unless the result is dropped soon. Not generic, so that it is compiled once.
fn announce_later<'a>(
    scope: &'a Scope<'a, '_>,
    notice: String,
    monitor: &'a Monitor,
) -> Sender<()> {
    let (done, waiting) = mpsc::channel();
    // Without a thread to spare, the wait is merely silent.
    let _ = thread::Builder::new().spawn_scoped(scope, move || {
        if waiting.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            monitor.notice(notice);
        }
    });
    done
}
