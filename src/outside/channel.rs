//! Lines to and from one bot process, within its limits of time and length.

use std::io;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::log::{Log, printable};
use super::platform::{Process, Traffic};
use super::stopwatch::Stopwatch;
use crate::error::excerpt;
use crate::game::{CancelHandle, clock};
use crate::limits;

/// The bytes of stderr that go with a failure. A run stores a thousand failures for each bot.
const TAIL_BYTES: usize = 600;
/// How long a bot that has closed its stdout is given to exit.
const EXIT_TIME: Duration = Duration::from_secs(1);
/// The system counts CPU time in steps of this size, so more frequent readings show nothing.
const CPU_STEP: Duration = Duration::from_millis(10);

/// Why no reply came.
pub(super) struct NoReply {
    pub reason: String,
    /// Whether we had to wait for it.
    pub is_timeout: bool,
}

impl From<String> for NoReply {
    fn from(reason: String) -> Self {
        let is_timeout = false;
        Self { reason, is_timeout }
    }
}

pub(super) struct Channel {
    process: Process,
    traffic: Traffic,
    /// The bytes at the front of stdout that are known to hold no line end.
    searched: usize,
    reply: Vec<u8>,
    /// The end of what the bot has written to stderr during this task.
    tail: Vec<u8>,
    log: Arc<Log>,
    stops: [CancelHandle; 2],
    /// The bot's CPU time that has been accounted for, and when.
    cpu: (Duration, Instant),
}

impl Channel {
    pub fn open(
        mut command: Command,
        log: &Arc<Log>,
        stops: &[CancelHandle; 2],
    ) -> io::Result<Self> {
        Ok(Self {
            process: Process::spawn(&mut command)?,
            traffic: Traffic::default(),
            searched: 0,
            reply: Vec::new(),
            tail: Vec::new(),
            log: Arc::clone(log),
            stops: stops.clone(),
            cpu: (Duration::ZERO, Instant::now()),
        })
    }

    /// Sends a line that has no reply. What the bot has no room for goes with the next.
    pub fn tell(&mut self, message: &str) {
        self.log.trace('>', message.as_bytes());
        self.traffic.unsent.extend_from_slice(message.as_bytes());
        self.traffic.unsent.push(b'\n');
        self.process.pipes.send(&mut self.traffic.unsent);
    }

    /// Sends a line, and returns the next one from the bot that is not blank. `flag` is what sets
    /// the time `limit`.
    pub fn ask(&mut self, message: &str, limit: Duration, flag: &str) -> Result<&[u8], NoReply> {
        self.tell(message);
        let mut now = Instant::now();
        let mut stopwatch = Stopwatch::start(limit, now);
        let mut next_search = now;
        let mut is_over = false;
        loop {
            let wait = match is_over {
                true => Duration::ZERO,
                false => stopwatch.until_next_look(now),
            };
            let was_logging = !self.has_line() && self.pump(wait);
            if self.traffic.unsent.is_empty() && self.take_line() {
                return Ok(&self.reply);
            }
            if let Some(fault) = self.fault(is_over, limit, flag) {
                return Err(fault);
            }
            let goes_on = self.stops.iter().try_for_each(CancelHandle::check);
            goes_on.map_err(|error| error.to_string())?;
            now = Instant::now();
            if stopwatch.until_next_look(now).is_zero() {
                let mut activity = self.process.group.activity();
                if !activity.is_busy && now >= next_search {
                    // It may be waiting for a process of its own that we have not seen yet.
                    self.process.group.find_members();
                    activity = self.process.group.activity();
                    next_search = now + Duration::from_secs(1);
                }
                // A bot with a flood for stderr may have been waiting for us to read it.
                activity.is_busy |= was_logging;
                stopwatch.charge(activity, now);
                // One more pass follows, for a reply that came while we looked.
                is_over = stopwatch.has_run_out() || self.process.exit_status().is_some();
            }
        }
    }

    /// Moves what the pipes allow, and says if that was a flood of stderr.
    fn pump(&mut self, timeout: Duration) -> bool {
        const FLOOD_BYTES: usize = 4096;
        self.process.pipes.pump(&mut self.traffic, timeout);
        let logged = self.traffic.stderr.len();
        if logged > 0 {
            self.log.write(&self.traffic.stderr);
            let latest = &self.traffic.stderr[logged.saturating_sub(TAIL_BYTES)..];
            self.tail.extend_from_slice(latest);
            let excess = self.tail.len().saturating_sub(TAIL_BYTES);
            self.tail.drain(..excess);
            self.traffic.stderr.clear();
        }
        logged >= FLOOD_BYTES
    }

    /// Whether a reply can be taken without a read.
    fn has_line(&self) -> bool {
        self.traffic.unsent.is_empty() && self.traffic.stdout[self.searched..].contains(&b'\n')
    }

    /// Moves the next line that is not blank to `reply`, if a whole one has come.
    fn take_line(&mut self) -> bool {
        let stdout = &mut self.traffic.stdout;
        if self.searched == 0 && stdout.first().is_some_and(u8::is_ascii_whitespace) {
            stdout.drain(..stdout.len() - stdout.trim_ascii_start().len());
        }
        let fresh = &stdout[self.searched..stdout.len().min(limits::LINE_BYTES + 1)];
        let Some(end) = fresh.iter().position(|&byte| byte == b'\n') else {
            self.searched += fresh.len();
            return false;
        };
        self.reply.clear();
        if self.searched + end + 1 == stdout.len() {
            std::mem::swap(&mut self.reply, stdout);
        } else {
            self.reply.extend(stdout.drain(..=self.searched + end));
        }
        self.searched = 0;
        self.log.trace('<', &self.reply);
        true
    }

    /// Why no reply is to be expected any more, if that is so.
    fn fault(&mut self, is_over: bool, limit: Duration, flag: &str) -> Option<NoReply> {
        let is_flooded = self.traffic.stdout.len() > limits::LINE_BYTES;
        if !(is_over || is_flooded || self.traffic.is_stdout_closed) {
            return None;
        }
        let begun = excerpt(&String::from_utf8_lossy(&self.traffic.stdout));
        if self.traffic.is_stdout_closed {
            self.await_exit(Instant::now() + EXIT_TIME);
        }
        let status = self.process.exit_status();
        let reason = if self.searched > limits::LINE_BYTES {
            let most = limits::LINE_BYTES;
            format!("it sent a line of over {most} bytes: `{begun}`; a reply is one short line")
        } else if let Some(status) = status {
            let ended = match status.code() {
                Some(code) => format!("exited with code {code}"),
                None => format!("was ended by {status}"),
            };
            format!("it {ended} before it replied; it must go on until its input ends")
        } else if self.traffic.is_stdout_closed {
            "it closed its stdout; it must go on replying until its input ends".to_owned()
        } else if !self.traffic.unsent.is_empty() {
            "it does not read its input; it must read one line for each reply".to_owned()
        } else if !begun.is_empty() {
            format!("it sent `{begun}` with no line end; end each reply with a newline")
        } else {
            format!(
                "it timed out, with no reply in {limit:?}; flush stdout after each reply, or raise {flag}"
            )
        };
        let is_timeout = status.is_none() && !is_flooded;
        Some(NoReply { reason, is_timeout })
    }

    /// `reason` with the end of what the bot has written to stderr during this task.
    pub fn with_stderr(&mut self, mut reason: String) -> String {
        // Stderr that was written before the failure may still be in its pipe.
        self.pump(Duration::ZERO);
        let lines = self.tail.split(|&byte| byte == b'\n');
        let mut lines: Vec<&[u8]> = lines.filter(|line| !line.trim_ascii().is_empty()).collect();
        if self.tail.len() == TAIL_BYTES && lines.len() > 1 {
            lines.remove(0);
        }
        for line in &lines[lines.len().saturating_sub(10)..] {
            reason += "\n  stderr: ";
            reason += printable(line).replace('\u{fffd}', "?").trim_end();
        }
        reason
    }

    /// Forgets the stderr of earlier tasks, which has no part in this one's failure.
    pub fn begin_task(&mut self) {
        self.tail.clear();
    }

    /// Leaves the CPU time of the bot's start out of the count.
    pub fn start_counting_cpu(&mut self) {
        self.process.group.find_members();
        self.cpu = (self.process.group.cpu(), Instant::now());
    }

    /// Adds the CPU time that the bot has used since the last count to this thread's clock.
    pub fn count_cpu(&mut self) {
        let (counted, when) = self.cpu;
        if when.elapsed() >= CPU_STEP {
            let total = self.process.group.cpu().max(counted);
            clock::charge(total - counted);
            self.cpu = (total, Instant::now());
        }
    }

    /// Ends the bot's input, which tells it to quit.
    pub fn hang_up(&mut self) {
        self.process.pipes.close_stdin();
    }

    /// Goes on logging until the bot has exited, or `deadline` has come.
    pub fn await_exit(&mut self, deadline: Instant) {
        while self.process.exit_status().is_none() && Instant::now() < deadline {
            self.pump(Duration::from_millis(2));
            self.traffic.stdout.truncate(self.searched);
        }
        self.pump(Duration::ZERO);
    }
}
