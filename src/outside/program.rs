//! The pool of an outside bot's processes that the workers draw on.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use fogbench_games::{Error, ErrorKind, Remark, Result, Role, lock};

use super::channel::Channel;
use super::fault::{Cause, Fault};
use super::launch::Launch;
use super::protocol::Greeting;
use crate::limits;

/// The time that a bot has to quit once its input has ended.
const QUIT_TIME: Duration = Duration::from_secs(1);
/// The same after a failure, when another process is needed in its place.
const DISMISSAL_TIME: Duration = Duration::from_millis(100);

/// A bot that has answered `hello`. A worker borrows a process for each hunt or board, so there
/// are never more of them than are at work at once.
pub(crate) struct Program {
    launch: Launch,
    hello: String,
    pub greeting: Greeting,
    idle: Mutex<Vec<Channel>>,
    /// The leases that have drawn on the pool and still live.
    users: AtomicUsize,
    was_used: AtomicBool,
    /// By role, why the bot is no longer asked. It may be sound at one and broken at the other.
    benched: [OnceLock<Error>; 2],
}

impl Program {
    /// Starts the first process, which the first worker then takes over.
    pub fn start(launch: Launch, hello: String) -> Result<Arc<Self>> {
        let (channel, greeting) = launch.start(&hello)?;
        Ok(Arc::new(Self {
            launch,
            hello,
            greeting,
            idle: Mutex::new(vec![channel]),
            users: AtomicUsize::new(0),
            was_used: AtomicBool::new(false),
            benched: Default::default(),
        }))
    }

    /// `remark` as it may be stored: with no secret, and not too long.
    pub(super) fn fit_to_keep(&self, mut remark: Remark) -> Remark {
        let note = self
            .launch
            .log
            .take_discreet(&mut remark.note.into_bytes(), true);
        let (note, most) = (
            String::from_utf8_lossy(&note),
            limits::NOTE_CHARS[usize::from(!self.greeting.costly)],
        );
        let cut = note.chars().nth(most).map(|_| '…');
        remark.note = note.chars().take(most).chain(cut).collect();
        remark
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
    excesses: u32,
}

impl RecentTasks {
    /// Adds a task, and says why if the bot is no longer worth waiting for.
    fn add(&mut self, fault: Option<&Fault>) -> Option<&'static str> {
        self.failures = self.failures << 1 | u32::from(fault.is_some());
        let is_excess =
            fault.is_some_and(|fault| matches!(fault.cause, Cause::Excess | Cause::Delay));
        self.excesses = self.excesses << 1 | u32::from(is_excess);
        if (self.excesses % (1 << 10)).count_ones() >= 3 {
            Some("passing a limit 3 times in 10 tries")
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
    /// In a series, which has a process and a bench of its own, why the bot is no longer asked.
    series: Option<OnceLock<Error>>,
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
            series: None,
        }
    }

    /// From now on it keeps one process, which is a new one, for all its tasks.
    pub fn begin_series(&mut self) {
        self.series.get_or_insert_default();
        self.dismiss(DISMISSAL_TIME);
    }

    pub fn is_in_series(&self) -> bool {
        self.series.is_some()
    }

    fn bench(&self) -> &OnceLock<Error> {
        let shared = &self.program.benched[self.role as usize];
        self.series.as_ref().unwrap_or(shared)
    }

    /// Sends `message`, and returns what `read` makes of the reply.
    pub fn ask<T>(&mut self, message: &str, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        if let Some(reason) = self.bench().get() {
            return Err(reason.clone());
        }
        let channel = match &mut self.channel {
            Some(channel) => channel,
            None => match self.borrow() {
                Ok(channel) => self.channel.insert(channel),
                Err(fault) => return Err(self.fail(fault)),
            },
        };
        let (launch, is_costly) = (&self.program.launch, self.program.greeting.costly);
        let limit = match is_costly {
            true => launch.allowance.for_costly_move,
            false => launch.allowance.for_move,
        };
        let reply = channel.ask(message, limit);
        let (mut fault, is_listening) = match reply.map(read) {
            Ok(Ok(reply)) => return Ok(reply),
            Ok(Err(error)) if error.kind() == ErrorKind::Resigned => {
                return Err(launch.log.discreet(&error));
            }
            Ok(Err(error)) => (launch.fault_of(error), true),
            Err(fault) if is_costly && fault.cause == Cause::Delay => {
                let why = format!(
                    "a costly bot gave no reply in {:?}; see to what it waits for, or raise --move-time",
                    limit.time
                );
                (Cause::Shortage.fault(why), false)
            }
            Err(fault) => (fault, false),
        };
        fault.reason = channel.with_stderr(fault.reason);
        let fault = fault.unless_machine_is_full();
        channel.count_usage();
        if !is_listening {
            self.channel = None;
        }
        Err(self.fail(fault))
    }

    /// Sends the `message` that ends a hunt, if a process is at work.
    pub fn tell_end(&mut self, message: &str) {
        if let Some(channel) = &mut self.channel {
            channel.tell_end(message);
        }
    }

    /// Ends the task. A process that failed at it is ended too. Outside a series, any other goes
    /// back to the pool.
    pub fn release(&mut self) {
        if std::mem::take(&mut self.has_failed) {
            self.dismiss(DISMISSAL_TIME);
        } else if let Some(channel) = &mut self.channel {
            channel.count_usage();
            channel.begin_task();
            self.recent.add(None);
            let done = self.channel.take_if(|_| self.series.is_none());
            lock(&self.program.idle).extend(done);
        }
    }

    fn dismiss(&mut self, patience: Duration) {
        if let Some(mut channel) = self.channel.take() {
            channel.hang_up();
            channel.await_exit(Instant::now() + patience);
        }
    }

    fn borrow(&mut self) -> Result<Channel, Fault> {
        if !std::mem::replace(&mut self.is_user, true) {
            self.program.users.fetch_add(1, Ordering::SeqCst);
        }
        let idle = lock(&self.program.idle).pop();
        let mut channel = match idle {
            Some(channel) => channel,
            None => self.program.launch.start(&self.program.hello)?.0,
        };
        channel.begin_task();
        Ok(channel)
    }

    fn fail(&mut self, fault: Fault) -> Error {
        self.has_failed = true;
        if fault.cause == Cause::Shortage {
            return self.program.launch.log.discreet(&fault.into());
        }
        let error = self.program.launch.log.discreet(&Error::new(&fault.reason));
        if let Some(record) = self.recent.add(Some(&fault)) {
            let reason = error.to_string();
            let last = reason.lines().next().unwrap_or_default();
            let reason = format!("it is benched after {record}; the last time {last}");
            // Another worker may have come to the same verdict first.
            let _ = self.bench().set(Error::new(reason));
        }
        error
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
        self.dismiss(QUIT_TIME);
        // A crowd of processes should not sit out the next game, but one may save another start.
        if self.is_user && self.program.users.fetch_sub(1, Ordering::SeqCst) == 1 {
            let is_first_use = !self.program.was_used.swap(true, Ordering::SeqCst);
            let is_renewed = is_first_use && self.program.launch.is_renewed;
            self.program.close(usize::from(!is_renewed));
        }
    }
}
