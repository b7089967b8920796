//! An outside bot's command, and the pool of its processes that the workers draw on.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::channel::{Channel, NoReply};
use super::log::Log;
use super::protocol::{self, Greeting};
use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::game::{CancelHandle, Role};
use crate::limits;
use crate::sync::lock;

/// The default time for a move or a board.
pub(crate) const MOVE_TIME: Duration = Duration::from_secs(limits::USUAL_MOVE_SECONDS);
/// The default time to start and answer `hello`.
pub(crate) const START_TIME: Duration = Duration::from_secs(30);
/// The time that a bot has to quit once its input has ended.
const QUIT_TIME: Duration = Duration::from_secs(1);
/// The same after a failure, when another process is needed in its place.
const DISMISSAL_TIME: Duration = Duration::from_millis(100);

/// All that it takes to start a bot.
pub(crate) struct Launch {
    /// The program and its arguments.
    pub words: Vec<String>,
    pub cwd: Option<PathBuf>,
    pub env: BTreeMap<String, String>,
    pub hello: String,
    pub move_time: Duration,
    pub start_time: Duration,
    pub log: Arc<Log>,
    /// Ends any wait for the bot.
    pub stops: [CancelHandle; 2],
}

impl Launch {
    /// Starts a process and shakes hands with it.
    fn start(&self) -> Result<(Channel, Greeting), (ErrorKind, NoReply)> {
        let broke = |fault: NoReply| (ErrorKind::BotBroke, fault);
        let open = |command| Channel::open(command, &self.log, &self.stops);
        let channel = self.command().and_then(open);
        let mut channel = channel.map_err(|error| broke(self.explain(&error).into()))?;
        let reply = channel.ask(&self.hello, self.start_time, "--start-time");
        let mut fault = match reply.map(protocol::greeting) {
            Ok(Ok(greeting)) => {
                channel.start_counting_cpu();
                return Ok((channel, greeting));
            }
            Ok(Err(refusal)) if refusal.kind() == ErrorKind::Unsupported => {
                return Err((ErrorKind::Unsupported, refusal.to_string().into()));
            }
            Ok(Err(error)) => error.to_string().into(),
            Err(fault) => fault,
        };
        fault.reason = channel.with_stderr(format!("at `hello` {}", fault.reason));
        Err(broke(fault))
    }

    fn command(&self) -> io::Result<Command> {
        let words = self.words.split_first();
        let (program, arguments) = words.ok_or(io::ErrorKind::InvalidInput)?;
        let mut program = PathBuf::from(program);
        // Systems differ in whether a relative path starts from the old folder or the new.
        let is_path = program.components().count() > 1;
        if let Some(cwd) = self.cwd.as_ref().filter(|_| is_path) {
            program = std::path::absolute(cwd.join(program))?;
        }
        let mut command = Command::new(program);
        command.args(arguments).envs(&self.env);
        if let Some(cwd) = &self.cwd {
            command.current_dir(cwd);
        }
        Ok(command)
    }

    fn explain(&self, error: &io::Error) -> String {
        let program = self.words.first().map_or("", String::as_str);
        let folder = self.cwd.as_deref().unwrap_or(Path::new("."));
        let (shown, is_file) = (excerpt(program), folder.join(program).is_file());
        let cure = if !folder.is_dir() {
            let folder = excerpt(&folder.to_string_lossy());
            format!("its `cwd`, {folder}, is no folder")
        } else if is_file {
            "give the path of an executable, as in ./my_bot, or put its interpreter in front, \
             as in python3 my_bot.py"
                .to_owned()
        } else if error.kind() == io::ErrorKind::NotFound {
            "check its name and the PATH, and quote a path with spaces or backslashes".to_owned()
        } else {
            "check the command, or lower --threads if processes or files have run out".to_owned()
        };
        format!("cannot start `{shown}`: {error}; {cure}")
    }
}

/// A bot that has answered `hello`. A worker borrows a process for each hunt or board, so there
/// are never more of them than are at work at once.
pub(crate) struct Program {
    launch: Launch,
    pub greeting: Greeting,
    idle: Mutex<Vec<Channel>>,
    /// The leases that have drawn on the pool and still live.
    users: AtomicUsize,
    /// By role, why the bot is no longer asked. It may be sound at one and broken at the other.
    benched: [OnceLock<Error>; 2],
}

impl Program {
    /// Starts the first process, which the first worker then takes over.
    pub fn start(launch: Launch) -> Result<Arc<Self>> {
        let failed = |(kind, fault): (ErrorKind, NoReply)| Error::new(fault.reason).with_kind(kind);
        let (channel, greeting) = launch.start().map_err(failed)?;
        Ok(Arc::new(Self {
            launch,
            greeting,
            idle: Mutex::new(vec![channel]),
            users: AtomicUsize::new(0),
            benched: Default::default(),
        }))
    }

    /// Lets all but `kept` of the idle processes quit, and ends those that do not.
    fn close(&self, kept: usize) {
        let mut pool = lock(&self.idle);
        let kept = kept.min(pool.len());
        let mut idle = pool.split_off(kept);
        drop(pool);
        idle.iter_mut().for_each(Channel::hang_up);
        let deadline = Instant::now() + QUIT_TIME;
        for channel in &mut idle {
            channel.await_exit(deadline);
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.close(0);
    }
}

/// How one worker's latest tasks went: a bit for each, the newest lowest.
#[derive(Default)]
struct RecentTasks {
    failures: u32,
    timeouts: u32,
}

impl RecentTasks {
    /// Adds a task, and says why if the bot is no longer worth waiting for.
    fn add(&mut self, fault: Option<&NoReply>) -> Option<&'static str> {
        self.failures = self.failures << 1 | u32::from(fault.is_some());
        self.timeouts = self.timeouts << 1 | u32::from(fault.is_some_and(|f| f.is_timeout));
        if (self.timeouts % (1 << 10)).count_ones() >= 3 {
            Some("3 time-outs in 10 tries")
        } else {
            (self.failures.trailing_ones() >= 20).then_some("20 failures in a row")
        }
    }
}

/// One worker's use of a program. A clone starts with no process.
pub(super) struct Lease {
    pub program: Arc<Program>,
    role: Role,
    /// The process at work on the present task.
    channel: Option<Channel>,
    has_failed: bool,
    is_user: bool,
    recent: RecentTasks,
}

impl Lease {
    pub fn new(program: &Arc<Program>, role: Role) -> Self {
        Self {
            program: Arc::clone(program),
            role,
            channel: None,
            has_failed: false,
            is_user: false,
            recent: RecentTasks::default(),
        }
    }

    /// Sends `message`, and returns what `read` makes of the reply.
    pub fn ask<T>(&mut self, message: &str, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        if let Some(reason) = self.program.benched[self.role as usize].get() {
            return Err(reason.clone());
        }
        let channel = match &mut self.channel {
            Some(channel) => channel,
            None => match self.borrow() {
                Ok(channel) => self.channel.insert(channel),
                Err(fault) => return Err(self.fail(fault)),
            },
        };
        let reply = channel.ask(message, self.program.launch.move_time, "--move-time");
        let (mut fault, is_listening) = match reply.map(read) {
            Ok(Ok(reply)) => return Ok(reply),
            Ok(Err(error)) => (NoReply::from(error.to_string()), true),
            Err(fault) => (fault, false),
        };
        fault.reason = channel.with_stderr(fault.reason);
        channel.count_cpu();
        if !is_listening {
            self.channel = None;
        }
        Err(self.fail(fault))
    }

    /// Sends a `message` that has no reply, if a process is at work.
    pub fn tell(&mut self, message: &str) {
        if let Some(channel) = &mut self.channel {
            channel.tell(message);
        }
    }

    /// Ends the task. A process that failed at it is ended too, and any other goes back to the pool.
    pub fn release(&mut self) {
        let has_failed = std::mem::take(&mut self.has_failed);
        let Some(mut channel) = self.channel.take() else {
            return;
        };
        if has_failed {
            channel.hang_up();
            channel.await_exit(Instant::now() + DISMISSAL_TIME);
        } else {
            channel.count_cpu();
            self.recent.add(None);
            lock(&self.program.idle).push(channel);
        }
    }

    fn borrow(&mut self) -> Result<Channel, NoReply> {
        if !std::mem::replace(&mut self.is_user, true) {
            self.program.users.fetch_add(1, Ordering::SeqCst);
        }
        let idle = lock(&self.program.idle).pop();
        let mut channel = match idle {
            Some(channel) => channel,
            None => self.program.launch.start().map_err(|(_, fault)| fault)?.0,
        };
        channel.begin_task();
        Ok(channel)
    }

    fn fail(&mut self, fault: NoReply) -> Error {
        self.has_failed = true;
        if let Some(record) = self.recent.add(Some(&fault)) {
            let last = fault.reason.lines().next().unwrap_or_default();
            let reason = format!("it is benched after {record}; the last time {last}");
            // Another worker may have come to the same verdict first.
            let _ = self.program.benched[self.role as usize].set(Error::new(reason));
        }
        Error::new(fault.reason)
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        Self::new(&self.program, self.role)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release();
        // A crowd of processes should not sit out the next game, but one may save another start.
        if self.is_user && self.program.users.fetch_sub(1, Ordering::SeqCst) == 1 {
            self.program.close(1);
        }
    }
}
