//! Lines to and from one bot process, within its limits of time, memory and length.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fogbench_games::excerpt;

use super::bot_limits::{Allowance, Megabytes, TimeLimit};
use super::fault::{Cause, Fault};
use super::log::{Log, printable};
use super::platform::{self, Process, Traffic, Usage};
use super::stopwatch::{LONGEST_SLICE, Savings, Stopwatch};
use crate::cancel::CancelHandle;
use crate::{clock, limits};

/// The bytes of stderr that go with a failure. A run stores a thousand failures for each bot.
const TAIL_BYTES: usize = 600;
/// The most lines of them.
const TAIL_LINES: usize = 10;
/// How long a bot that has closed its stdout is given to exit.
const EXIT_TIME: Duration = Duration::from_secs(1);

/// The most time that a bot saves up for being stopped, or for waiting for the disk.
const GRACE: Duration = Duration::from_secs(5);

/// What a wait is for.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    /// That the bot reads an `end`, to which it says nothing.
    EndRead,
    /// That it begins to read the next message, of so many bytes, and so is done with the `end`.
    NextRead(usize),
    Reply,
    /// The end of a command that is no bot. All that it prints is its log.
    Exit,
}

pub(super) struct Channel {
    process: Process,
    traffic: Traffic,
    /// The bytes at the front of stdout that are known to hold no line end.
    searched: usize,
    reply: Vec<u8>,
    /// The end of what the bot has written to stderr during this task.
    tail: Vec<u8>,
    /// All that a command that is no bot has printed, as far as a log would hold it.
    printed: Option<Vec<u8>>,
    log: Arc<Log>,
    stops: [CancelHandle; 2],
    allowance: Allowance,
    savings: Savings,
    /// How much longer it may be held up for free. A bot could stop itself, so there is an end.
    grace: Duration,
    /// The bot's CPU time that has been paid for, and when.
    paid: (Duration, Instant),
    /// What it has been seen to use, and how much of that CPU time is on a worker's clock.
    usage: (Usage, Duration),
    /// Whether the last message was an `end`.
    is_ending: bool,
    replies: u64,
}

impl Channel {
    pub fn new(
        process: Process,
        allowance: Allowance,
        log: Arc<Log>,
        stops: [CancelHandle; 2],
    ) -> Self {
        Self {
            process,
            traffic: Traffic::default(),
            searched: 0,
            reply: Vec::new(),
            tail: Vec::new(),
            printed: None,
            log,
            stops,
            allowance,
            savings: Savings::new(allowance.for_move.time),
            grace: GRACE,
            paid: (Duration::ZERO, Instant::now()),
            usage: Default::default(),
            is_ending: false,
            replies: 0,
        }
    }

    /// Sends a line. What the bot has no room for goes with the next.
    fn send(&mut self, message: &str) {
        self.log.trace('>', message.as_bytes());
        self.traffic.unsent.extend_from_slice(message.as_bytes());
        self.traffic.unsent.push(b'\n');
        self.process.pipes.send(&mut self.traffic.unsent);
    }

    /// Sends an `end`. It has no reply, so it is timed when the next message is due.
    pub fn tell_end(&mut self, message: &str) {
        self.send(message);
        self.is_ending = true;
    }

    /// Sends a line, and returns the next one from the bot that is not blank.
    pub fn ask(&mut self, message: &str, mut limit: TimeLimit) -> Result<&[u8], Fault> {
        let for_end = self.allowance.for_end;
        let is_ending = std::mem::take(&mut self.is_ending);
        self.savings
            .grant(limit.time + for_end.time * u32::from(is_ending));
        self.grace = self.grace.min(GRACE) + limit.time;
        if is_ending && self.process.pipes.unread().is_some() {
            // Sent any sooner, the message could be read along with the `end`.
            let mut stopwatch = Stopwatch::start(for_end.time, Instant::now());
            self.wait(Awaited::EndRead, for_end, &mut stopwatch)?;
            self.send(message);
            let next_read = Awaited::NextRead(message.len() + 1);
            self.wait(next_read, for_end, &mut stopwatch)?;
        } else {
            limit.time += for_end.time * u32::from(is_ending);
            self.send(message);
        }
        let mut stopwatch = Stopwatch::start(limit.time, Instant::now());
        self.wait(Awaited::Reply, limit, &mut stopwatch)?;
        self.replies += 1;
        if self.replies == 1 || self.paid.1.elapsed() >= LONGEST_SLICE {
            self.settle()?;
        }
        Ok(&self.reply)
    }

    /// Waits for a command that is no bot to end well.
    pub fn finish(&mut self, limit: TimeLimit) -> Result<(), Fault> {
        self.hang_up();
        self.printed = Some(Vec::new());
        let mut stopwatch = Stopwatch::start(limit.time, Instant::now());
        self.wait(Awaited::Exit, limit, &mut stopwatch)?;
        match self.process.exit_status() {
            Some(status) if !status.success() => Err(self.death(status)),
            _ => Ok(()),
        }
    }

    fn wait(
        &mut self,
        awaited: Awaited,
        limit: TimeLimit,
        stopwatch: &mut Stopwatch,
    ) -> Result<(), Fault> {
        let began = Instant::now();
        let (mut now, mut is_over) = (began, false);
        loop {
            let wait = match awaited {
                _ if is_over => Duration::ZERO,
                // Nothing wakes us for a read, so we ask again, less and less often.
                Awaited::EndRead => stopwatch.until_next_look(now).min(now - began),
                _ => stopwatch.until_next_look(now),
            };
            let was_logging = !self.has_line() && self.pump(wait);
            if self.has_come(awaited) {
                return Ok(());
            }
            if let Some(fault) = self.breakdown(is_over) {
                return Err(fault);
            } else if is_over {
                return Err(self.time_out(awaited, limit, stopwatch.was_computing()));
            }
            let goes_on = self.stops.iter().try_for_each(CancelHandle::check);
            goes_on.map_err(|error| Cause::Misdeed.fault(error))?;
            now = Instant::now();
            if stopwatch.until_next_look(now).is_zero() {
                let mut usage = self.look(true)?;
                // A bot with a flood for stderr may have been waiting for us to read it.
                usage.is_busy |= was_logging;
                if usage.is_held && !usage.is_busy && !self.grace.is_zero() {
                    self.grace = self.grace.saturating_sub(stopwatch.slice);
                    usage.is_busy = true;
                }
                stopwatch.charge(usage, now);
                // One more pass follows, for a reply that came while we looked.
                is_over = stopwatch.has_run_out() || self.process.exit_status().is_some();
            }
        }
    }

    fn has_come(&mut self, awaited: Awaited) -> bool {
        match awaited {
            _ if !self.traffic.unsent.is_empty() => false,
            Awaited::Reply => self.take_line(),
            Awaited::Exit => {
                self.traffic.stderr.append(&mut self.traffic.stdout);
                self.traffic.is_stdout_closed = false;
                self.process.exit_status().is_some()
            }
            Awaited::EndRead => self.has_read_any_of(1),
            Awaited::NextRead(bytes) => self.has_read_any_of(bytes),
        }
    }

    /// Whether the bot has come to the last so many `bytes` that it was sent.
    fn has_read_any_of(&self, bytes: usize) -> bool {
        let unread = || self.process.pipes.unread();
        self.has_line() || unread().is_none_or(|unread| unread < bytes)
    }

    /// Measures the bot, and holds it to its memory.
    fn look(&mut self, is_due: bool) -> Result<Usage, Fault> {
        self.usage.0 = self.process.meter.look(is_due);
        let most = self.allowance.memory;
        if Megabytes::holding(self.usage.0.peak_memory) > most {
            return Err(Cause::Excess.fault(format_args!(
                "it took more than {most} of memory; look for a leak, or raise --memory"
            )));
        }
        Ok(self.usage.0)
    }

    /// Has the bot pay for all its work since it last did.
    fn settle(&mut self) -> Result<(), Fault> {
        let cpu = self.look(false)?.cpu;
        let (paid, _) = std::mem::replace(&mut self.paid, (cpu, Instant::now()));
        match self.savings.pay(cpu - paid) {
            true => Ok(()),
            false => Err(Cause::Excess.fault(
                "it timed out, by working between its moves for longer than it had saved; stop \
                 its threads and children before each reply, or raise --move-time",
            )),
        }
    }

    /// Moves what the pipes allow, and says if that was a flood of stderr.
    fn pump(&mut self, timeout: Duration) -> bool {
        const FLOOD_BYTES: usize = 4096;
        self.process.pipes.pump(&mut self.traffic, timeout);
        self.log_stderr(false) >= FLOOD_BYTES
    }

    /// Passes on what has come of stderr, and returns how many bytes that is.
    fn log_stderr(&mut self, has_ended: bool) -> usize {
        if self.traffic.stderr.is_empty() {
            return 0;
        }
        let logged = self.log.take_discreet(&mut self.traffic.stderr, has_ended);
        self.log.write(&logged);
        if let Some(printed) = &mut self.printed {
            let room = limits::LOG_BYTES as usize - printed.len();
            printed.extend(logged.iter().take(room));
        }
        self.tail
            .extend(&logged[logged.len().saturating_sub(TAIL_BYTES)..]);
        let excess = self.tail.len().saturating_sub(TAIL_BYTES);
        self.tail.drain(..excess);
        logged.len()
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

    /// What has gone wrong with the process or its output, if anything has.
    fn breakdown(&mut self, is_over: bool) -> Option<Fault> {
        if self.traffic.stdout.len() > limits::LINE_BYTES {
            let (most, begun) = (limits::LINE_BYTES, self.begun_line());
            return Some(Cause::Misdeed.fault(format_args!(
                "it sent a line of over {most} bytes: `{begun}`; a reply is one short line"
            )));
        } else if self.traffic.is_stdout_closed {
            self.await_exit(Instant::now() + EXIT_TIME);
        } else if !is_over {
            return None;
        }
        let closed = "it closed its stdout; it must go on replying until its input ends";
        match self.process.exit_status() {
            Some(status) => Some(self.death(status)),
            None => (self.traffic.is_stdout_closed).then(|| Cause::Misdeed.fault(closed)),
        }
    }

    fn death(&self, status: ExitStatus) -> Fault {
        if platform::was_killed(status) && self.process.meter.has_machine_run_out() {
            return Cause::Shortage.fault(
                "the machine ran out of memory and killed a bot; lower --threads or --memory",
            );
        }
        Cause::Misdeed.fault(match status.code() {
            Some(0) => {
                "it exited with code 0 before it replied; it must go on until its input ends".into()
            }
            Some(code @ 129..=159) => format!("it exited with code {code}, which means a crash"),
            Some(code) => format!("it exited with code {code}; its stderr may say why"),
            None => format!("it crashed, with {status}"),
        })
    }

    fn time_out(&self, awaited: Awaited, limit: TimeLimit, was_computing: bool) -> Fault {
        let (TimeLimit { time, flag }, begun) = (limit, self.begun_line());
        let late = format!("it timed out, with no reply in {time:?}");
        Cause::Delay.fault(if awaited == Awaited::Exit {
            format!("it timed out after {time:?}; raise {flag}")
        } else if awaited != Awaited::Reply {
            format!("it timed out over the last hunt's `end`, after {time:?}; raise {flag}")
        } else if !self.traffic.unsent.is_empty() {
            "it does not read its input; it must read one line for each reply".to_owned()
        } else if !begun.is_empty() {
            format!("it sent `{begun}` with no line end; end each reply with a newline")
        } else if was_computing {
            format!("{late} of computing; look for an endless loop, or raise {flag}")
        } else if self.replies > 1 {
            // Its earlier moves came through, so it knows to flush.
            format!("{late}; look for a wait, a loop or a path that sends none, or raise {flag}")
        } else {
            format!("{late}; flush stdout after each reply, wait for no input but messages, or raise {flag}")
        })
    }

    fn begun_line(&self) -> String {
        excerpt(&String::from_utf8_lossy(&self.traffic.stdout))
    }

    /// `reason` with a compiler's first error, or else with the end of what the bot has written to
    /// stderr during this task.
    pub fn with_stderr(&mut self, mut reason: String) -> String {
        // Stderr that was written before the failure may still be in its pipe.
        self.pump(Duration::ZERO);
        self.log_stderr(true);
        let is_error = |line: &String| line.contains("error:") || line.starts_with("error[");
        let mut lines = printable_lines(self.printed.as_deref().unwrap_or_default());
        let first_error = lines.iter().position(is_error);
        if first_error.is_none() {
            lines = printable_lines(&self.tail);
            if self.tail.len() == TAIL_BYTES && lines.len() > 1 {
                lines.remove(0);
            }
        }
        // A linker gives its reasons before its error.
        let last_lines = lines.len().saturating_sub(TAIL_LINES);
        let start = first_error.map_or(last_lines, |at| at.min(last_lines));
        for line in lines.iter().skip(start).take(TAIL_LINES) {
            reason += "\n  stderr: ";
            reason.extend(line.trim_end().chars().take(TAIL_BYTES));
        }
        reason
    }

    /// Forgets the stderr of earlier tasks, which has no part in this one's failure.
    pub fn begin_task(&mut self) {
        self.tail.clear();
    }

    /// Leaves the CPU time of the bot's start out of the count.
    pub fn start_counting_cpu(&mut self) {
        self.usage.1 = self.usage.0.cpu;
    }

    /// Puts what the bot has been seen to use since the last count on this thread's clock.
    pub fn count_usage(&mut self) {
        let (usage, counted) = &mut self.usage;
        clock::charge(usage.cpu - *counted, usage.peak_memory);
        *counted = usage.cpu;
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
        self.log_stderr(true);
    }
}

/// The lines of `output` that are not blank.
fn printable_lines(output: &[u8]) -> Vec<String> {
    let lines = output.split(|&byte| byte == b'\n');
    let lines = lines.filter(|line| !line.trim_ascii().is_empty());
    Vec::from_iter(lines.map(|line| printable(line).replace('\u{fffd}', "?")))
}
