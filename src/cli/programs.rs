//! From an `exec:` entrant to a running program, with its seeker and its hider.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::entrants::{ReadyBot, ReadyHider};
use super::games::Loaded;
use super::terminal;
use crate::error::{Error, Result, excerpt};
use crate::game::Game;
use crate::game::catalogue::{Prepared, Profile, UNIFORM};
use crate::limits;
use crate::outside::{self, Broken, Forms, Launch, Log, OutsideHider, OutsideSeeker, Program};
use crate::store::entrant::Entrant;

/// How long a start may take before the user is told what we are waiting for.
const PATIENCE: Duration = Duration::from_secs(3);

/// An outside bot that has answered `hello`.
pub(super) struct Started<G: Game> {
    /// With its canonical spec and its version.
    entrant: Entrant,
    pub program: Arc<Program>,
    forms: Arc<Forms<G>>,
}

impl<G: Game> Loaded<G> {
    /// Starts the outside bot `entrant`, with its stderr going to `log`.
    pub fn start(&self, entrant: &Entrant, log: Arc<Log>) -> Result<Started<G>> {
        let mut forms = Forms::new(&self.game, &self.spec.parse()?);
        let launch = Launch {
            words: words(entrant)?,
            cwd: entrant.cwd.clone(),
            env: entrant.env.clone(),
            hello: forms.hello(&json(entrant.params.clone().into())?.to_string()),
            move_time: time(entrant.move_time, outside::MOVE_TIME)?,
            start_time: time(entrant.start_time, outside::START_TIME)?,
            log,
        };
        let program = announcing_a_wait(&entrant.label, || Program::start(launch))?;
        forms.is_for_watcher = program.greeting.watches_rival;
        let entrant = Entrant {
            version: program.greeting.version.clone(),
            ..canonical(entrant)?
        };
        Ok(Started {
            entrant,
            program,
            forms: Arc::new(forms),
        })
    }

    /// The bot that a program makes: it hides as its entrant says, else for itself if it can.
    pub fn outside_bot(&self, started: &Started<G>) -> Result<ReadyBot<G>> {
        let Started { program, forms, .. } = started;
        let entrant = started.entrant.clone();
        let (hider, hider_name) = if entrant.hider.is_none() && program.greeting.hides {
            (started.hider()?.hider, self.own_hider_name(&entrant.label))
        } else {
            let name = entrant.hider.as_deref().unwrap_or(UNIFORM);
            let hider = self.catalogue.hider(&self.game, &name.parse()?)?;
            (hider, name.to_owned())
        };
        let seeker = Prepared {
            profile: Profile {
                watches_rival: program.greeting.watches_rival,
                ..profile(&entrant)
            },
            prototype: Arc::new(OutsideSeeker::new(program, forms)) as _,
        };
        Ok(ReadyBot {
            entrant,
            seeker,
            hider,
            hider_name,
        })
    }

    /// A bot's own hider goes by the bot's `label`, unless that could name a built-in one.
    fn own_hider_name(&self, label: &str) -> String {
        let stem = label.split(':').next().unwrap_or_default();
        let mut hiders = self.catalogue.strategies.iter().filter(|s| !s.is_seeker());
        match hiders.any(|hider| hider.name.eq_ignore_ascii_case(stem)) {
            true => format!("{label} (own)"),
            false => label.to_owned(),
        }
    }

    /// A bot that could not be started, and so forfeits every hunt with that `error`.
    pub fn broken_bot(&self, entrant: &Entrant, error: Error) -> Result<ReadyBot<G>> {
        let entrant = canonical(entrant)?;
        Ok(ReadyBot {
            seeker: Prepared {
                profile: profile(&entrant),
                prototype: Arc::new(Broken(error)),
            },
            hider: self.catalogue.hider(&self.game, &UNIFORM.parse()?)?,
            hider_name: UNIFORM.to_owned(),
            entrant,
        })
    }

    /// The same for a hider.
    pub fn broken_hider(&self, entrant: &Entrant, error: Error) -> Result<ReadyHider<G>> {
        let entrant = canonical(entrant)?;
        let hider = Prepared {
            profile: profile(&entrant),
            prototype: Arc::new(Broken(error)) as _,
        };
        Ok(ReadyHider { entrant, hider })
    }
}

impl<G: Game> Started<G> {
    /// The program as a hider.
    pub fn hider(&self) -> Result<ReadyHider<G>> {
        if !self.program.greeting.hides {
            return Err(Error::unsupported(
                "it does not hide; a hider answers `hello` with \"hides\":true",
            ));
        }
        let hider = Prepared {
            profile: profile(&self.entrant),
            prototype: Arc::new(OutsideHider::new(&self.program, &self.forms)) as _,
        };
        let entrant = self.entrant.clone();
        Ok(ReadyHider { entrant, hider })
    }
}

fn words(entrant: &Entrant) -> Result<Vec<String>> {
    let command = entrant.command().unwrap_or_default();
    match shlex::split(command) {
        Some(words) if !words.is_empty() => Ok(words),
        Some(_) => Err(Error::new(
            "the command is empty; write it as in 'exec:python3 my_bot.py'",
        )),
        None => Err(Error::new(
            "the command has a quote without its partner, or ends in a backslash",
        )),
    }
}

/// `entrant` with one spelling for its command, whatever the spaces and quotes, and for the
/// default time for a move.
fn canonical(entrant: &Entrant) -> Result<Entrant> {
    let command = shlex::try_join(words(entrant)?.iter().map(String::as_str));
    let command = command.map_err(|error| Error::new(format!("the command: {error}")))?;
    Ok(Entrant {
        spec: format!("{}{command}", Entrant::EXEC),
        move_time: entrant
            .move_time
            .filter(|&time| time != outside::MOVE_TIME.as_secs_f64()),
        ..entrant.clone()
    })
}

/// Entrants share their hunts only if all that can change a move is the same.
fn profile(entrant: &Entrant) -> Profile {
    let settings = Entrant {
        cwd: entrant.cwd.clone(),
        env: entrant.env.clone(),
        params: entrant.params.clone(),
        move_time: entrant.move_time,
        ..Entrant::default()
    };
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

fn time(seconds: Option<f64>, default: Duration) -> Result<Duration> {
    match seconds {
        None => Ok(default),
        Some(seconds) if limits::BOT_SECONDS.contains(&seconds) => {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        }
        Some(seconds) => Err(Error::new(format!(
            "a time limit of {seconds} seconds will not do; give one from 1ms to a day"
        ))),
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
            let message = format!("JSON has no {number}; give that one of the `params` as text");
            return Err(Error::new(message));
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

/// Runs `start`, and says what it is waiting for if that takes long.
fn announcing_a_wait<T>(label: &str, start: impl FnOnce() -> T) -> T {
    let (done, waiting) = mpsc::channel::<()>();
    let label = excerpt(label);
    // Without a thread to spare, the wait is merely silent.
    let _ = std::thread::Builder::new().spawn(move || {
        if waiting.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            terminal::tell(format_args!(
                "Waiting for `{label}` to answer `hello`; if it has, it must flush its stdout"
            ));
        }
    });
    let started = start();
    drop(done);
    started
}
