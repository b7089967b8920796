//! From an outside bot's entry to a running program.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::engine::events::Monitor;
use crate::error::{Error, Result, bail, excerpt};
use crate::game::{CancelHandle, Game, Profile};
use crate::outside::{Codec, Launch, Log, Program};
use crate::store::{Entrant, OutsideSettings};

/// How long a start may take before the user is told what we are waiting for.
const PATIENCE: Duration = Duration::from_secs(3);

/// Starts the outside bot `entrant`, with its stderr going to `log`, and waits for its greeting.
pub(super) fn start<G: Game>(
    entrant: &Entrant,
    settings: &OutsideSettings,
    codec: &Codec<G>,
    log: Arc<Log>,
    monitor: &Monitor,
    abandoned: &CancelHandle,
) -> Result<Arc<Program>> {
    let launch = Launch {
        words: words(entrant)?,
        cwd: settings.cwd.clone(),
        env: settings.env.clone(),
        hello: codec.hello(&json(settings.params.clone().into())?.to_string()),
        allowance: settings.limits.allowance()?,
        stops: [monitor.cancel.clone(), abandoned.clone()],
        log,
    };
    announcing_a_wait(&entrant.label, monitor, launch)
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
    let command = shlex::try_join(words(entrant)?.iter().map(String::as_str));
    let command = command.map_err(|error| Error::new(format!("the command: {error}")))?;
    Ok(Entrant {
        spec: format!("{}{command}", Entrant::EXEC),
        outside: entrant.outside.clone().map(|settings| OutsideSettings {
            limits: settings.limits.canonical(),
            version,
            ..settings
        }),
        ..entrant.clone()
    })
}

/// Entrants share their hunts only if all that can change a move is the same.
pub(super) fn profile(entrant: &Entrant) -> Profile {
    let mut settings = entrant.outside.clone().unwrap_or_default();
    (settings.version, settings.hider, settings.limits.start_time) = (None, None, None);
    let mut settings = toml::Table::try_from(settings).unwrap_or_default();
    settings.retain(|_, value| value.as_str() != Some(""));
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

/// Starts a program, and says what it is waiting for if that takes long.
fn announcing_a_wait(label: &str, monitor: &Monitor, launch: Launch) -> Result<Arc<Program>> {
    thread::scope(|scope| {
        let (_done, waiting) = mpsc::channel::<()>();
        // Without a thread to spare, the wait is merely silent.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if waiting.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                monitor.notice(format_args!(
                    "Waiting for `{}` to answer `hello`; if it has, it must flush its stdout",
                    excerpt(label)
                ));
            }
        });
        Program::start(launch)
    })
}
