//! What a bot writes to stderr, kept within bounds.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use fogbench_games::{Error, lock};
use sha2::{Digest, Sha256};

use crate::limits;

/// The lines of the exchange that a traced log remembers.
const TRACED_LINES: usize = 8;
/// A shorter value, such as a depth, is no secret, and would match all over a log.
const SECRET_BYTES: usize = 6;

/// The logs of the outside bots in one game.
#[derive(Clone, Default)]
pub(crate) struct Logs {
    logs: Arc<Mutex<Vec<Arc<Log>>>>,
    exchange: Option<Exchange>,
}

/// The latest lines to (`>`) and from (`<`) the bots.
type Exchange = Arc<Mutex<VecDeque<String>>>;

impl Logs {
    /// Logs that also remember the end of the exchange.
    pub fn traced() -> Self {
        Self {
            exchange: Some(Exchange::default()),
            ..Self::default()
        }
    }

    pub fn exchange(&self) -> Vec<String> {
        let lines = |exchange: &Exchange| lock(exchange).clone().into();
        self.exchange.as_ref().map(lines).unwrap_or_default()
    }

    /// A new log, for the bot called `label` in `game`, which has these `secrets` by name.
    pub fn open(&self, game: &str, label: &str, mut secrets: BTreeMap<String, String>) -> Arc<Log> {
        secrets.retain(|_, value| value.len() >= SECRET_BYTES);
        let log = Arc::new(Log {
            secrets,
            file_name: log_name(game, label),
            sink: Mutex::default(),
            exchange: self.exchange.clone(),
        });
        lock(&self.logs).push(Arc::clone(&log));
        log
    }

    /// Writes the logs, from their start, to the folder `logs` in `run_folder`.
    pub fn keep_in(&self, run_folder: &Path) {
        for log in lock(&self.logs).iter() {
            let mut sink = lock(&log.sink);
            sink.path = Some(run_folder.join("logs").join(&log.file_name));
            sink.flush();
        }
    }
}

/// The stderr of all of one bot's processes.
pub(crate) struct Log {
    file_name: String,
    secrets: BTreeMap<String, String>,
    sink: Mutex<Sink>,
    exchange: Option<Exchange>,
}

impl Log {
    /// `error`, should the bot have spoken of a secret, with the variable's name in its place.
    pub fn discreet(&self, error: &Error) -> Error {
        let shown = self.take_discreet(&mut error.to_string().into_bytes(), true);
        Error::new(String::from_utf8_lossy(&shown)).with_kind(error.kind())
    }

    /// Takes what can be shown of a `stream`, without secrets. Unless it has `ended`, what may be the
    /// start of one stays in it.
    pub(super) fn take_discreet(&self, stream: &mut Vec<u8>, has_ended: bool) -> Vec<u8> {
        let (mut shown, mut rest) = (Vec::with_capacity(stream.len()), &stream[..]);
        let secrets = self.secrets.iter().map(|(name, it)| (name, it.as_bytes()));
        while let Some(&byte) = rest.first() {
            if let Some((name, value)) = secrets.clone().find(|(_, it)| rest.starts_with(it)) {
                shown.extend(format!("${name}").bytes());
                rest = &rest[value.len()..];
            } else if !has_ended && secrets.clone().any(|(_, value)| value.starts_with(rest)) {
                break;
            } else {
                shown.push(byte);
                rest = &rest[1..];
            }
        }
        *stream = rest.to_vec();
        shown
    }

    pub(super) fn trace(&self, direction: char, line: &[u8]) {
        const LONGEST: usize = 400;
        if let Some(exchange) = &self.exchange {
            let line = line.trim_ascii_end();
            let cut = if line.len() > LONGEST { "…" } else { "" };
            let line = printable(&line[..line.len().min(LONGEST)]);
            let mut exchange = lock(exchange);
            if exchange.len() == TRACED_LINES {
                exchange.pop_front();
            }
            exchange.push_back(format!("{direction} {line}{cut}"));
        }
    }

    pub(super) fn write(&self, bytes: &[u8]) {
        let mut sink = lock(&self.sink);
        let room = limits::LOG_BYTES.saturating_sub(sink.taken) as usize;
        sink.unwritten.extend(&bytes[..bytes.len().min(room)]);
        sink.taken += bytes.len() as u64;
        sink.flush();
    }
}

#[derive(Default)]
struct Sink {
    /// `None` until there is a run folder.
    path: Option<PathBuf>,
    unwritten: Vec<u8>,
    taken: u64,
}

impl Sink {
    fn flush(&mut self) {
        if let Some(path) = self.path.as_ref().filter(|_| !self.unwritten.is_empty()) {
            // A log is not worth a run, and a full disk is reported when the results are written.
            let _ = append(path, &std::mem::take(&mut self.unwritten));
        }
    }
}

/// Adds to a log file, which shards and resumed runs may share, until it is full.
fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let open = || File::options().create(true).append(true).open(path);
    let mut file = open().or_else(|_| {
        path.parent().map(fs::create_dir_all).transpose()?;
        open()
    })?;
    let room = limits::LOG_BYTES.saturating_sub(file.metadata()?.len()) as usize;
    file.write_all(&bytes[..bytes.len().min(room)])?;
    if (1..=bytes.len()).contains(&room) {
        file.write_all(b"\n[The log is full; the rest is left out.]\n")?;
    }
    Ok(())
}

/// The file, in a run's `logs`, of the bot called `label` in `game`.
pub(crate) fn log_name(game: &str, label: &str) -> String {
    format!("{}.{}.log", file_safe(label), file_safe(game))
}

/// `name` as it is if any file system takes it, and else made safe, with a hash to keep it apart.
pub(crate) fn file_safe(name: &str) -> String {
    const LONGEST_BYTES: usize = 60;
    let is_unsafe = |letter: char| !letter.is_alphanumeric() && letter != '-';
    let mut made_safe = name.replace(is_unsafe, "_");
    while made_safe.len() > LONGEST_BYTES {
        made_safe.pop();
    }
    if made_safe == name {
        return made_safe;
    }
    let hash = Sha256::digest(name);
    format!("{made_safe}-{:02x}{:02x}{:02x}", hash[0], hash[1], hash[2])
}

/// A bot's bytes as text that cannot steer a terminal.
pub(super) fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(char::is_control, " ")
}
