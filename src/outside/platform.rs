//! All that depends on the operating system: a bot's process, with pipes that never block us.
//!
//! Unix polls the pipes and ends whole process groups. Elsewhere threads serve the pipes, and only
//! the bot's own process can be ended. The tests run both on Unix.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

#[cfg(not(unix))]
use portable as native;
#[cfg(unix)]
use unix as native;

/// The most bytes taken from a pipe at once.
const CHUNK: usize = 1 << 16;

/// The bytes on their way to and from a process.
#[derive(Default)]
pub(super) struct Traffic {
    pub unsent: Vec<u8>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub is_stdout_closed: bool,
}

/// What a bot's processes are doing at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    /// Whether any thread is running, or is waiting for a CPU or the disk.
    pub is_busy: bool,
    /// The CPU time of the living threads.
    pub cpu: Duration,
}

/// A running bot. Dropping it ends the bot, with all that it has started.
pub(super) struct Process {
    child: Child,
    pub pipes: native::Pipes,
    pub group: native::Group,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let (mut child, group) = native::spawn(with_pipes(command))?;
        let pipes = native::Pipes::of(&mut child).inspect_err(|_| native::kill(&mut child))?;
        Ok(Self {
            child,
            pipes,
            group,
        })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        native::kill(&mut self.child);
    }
}

fn with_pipes(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped())
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
    use std::os::fd::AsFd;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
    use std::sync::{LazyLock, Once};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::process::{self, Pid, Resource, Signal};

    use super::{Activity, CHUNK, Traffic};

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        static FILE_LIMIT: Once = Once::new();
        FILE_LIMIT.call_once(raise_file_limit);
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        let group = Group {
            leader,
            members: vec![leader],
            warden: warden(leader),
        };
        Ok((child, group))
    }

    pub fn kill(child: &mut Child) {
        // Each step fails only if there is nothing left to end.
        let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
        let _ = child.wait();
    }

    /// Three pipes for each bot and worker soon pass the usual limit of 256 or 1,024 open files.
    fn raise_file_limit() {
        const WANTED: u64 = 10_000;
        let mut limit = process::getrlimit(Resource::Nofile);
        let wanted = limit.maximum.map_or(WANTED, |most| most.min(WANTED));
        limit.current = limit.current.map(|current| current.max(wanted));
        let _ = process::setrlimit(Resource::Nofile, limit);
    }

    /// Starts an idle shell in the bot's group that kills the group when this process is gone.
    /// It waits on a pipe that only we hold open, so it works even if we are killed outright.
    fn warden(leader: Pid) -> Option<Child> {
        static LIFELINE: LazyLock<Option<(PipeReader, PipeWriter)>> =
            LazyLock::new(|| io::pipe().ok());
        Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .arg("fogbench-warden")
            .env_clear()
            .process_group(leader.as_raw_nonzero().get())
            .stdin(LIFELINE.as_ref()?.0.try_clone().ok()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
    }

    /// A bot's process group, as Linux shows it in /proc. Without that, nothing is known of it.
    pub struct Group {
        leader: Pid,
        members: Vec<Pid>,
        warden: Option<Child>,
    }

    impl Group {
        /// Looks for the processes that the bot has started.
        pub fn find_members(&mut self) {
            let Ok(entries) = fs::read_dir("/proc") else {
                return;
            };
            let warden = self.warden.as_ref().map(Pid::from_child);
            let pid =
                |entry: fs::DirEntry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?);
            let is_member = |pid: &Pid| {
                let group = stat(&proc_folder(*pid)).map(|stat| stat.group);
                Some(*pid) != warden && group == Some(self.leader.as_raw_nonzero().get())
            };
            let pids = entries.flatten().filter_map(pid);
            self.members = pids.filter(is_member).collect();
        }

        /// The CPU time of the members and their finished children.
        pub fn cpu(&self) -> Duration {
            let folders = self.members.iter().map(|&pid| proc_folder(pid));
            let stats = folders.filter_map(|folder| stat(&folder));
            stats.map(|stat| stat.cpu + stat.children_cpu).sum()
        }

        pub fn activity(&self) -> Activity {
            let threads = |&pid: &Pid| fs::read_dir(proc_folder(pid).join("task")).ok();
            let mut activity = Activity::default();
            for thread in self.members.iter().filter_map(threads).flatten().flatten() {
                if let Some(stat) = stat(&thread.path()) {
                    activity.is_busy |= stat.is_busy;
                    activity.cpu += exact_cpu(&thread.path()).unwrap_or(stat.cpu);
                }
            }
            activity
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            if let Some(warden) = &mut self.warden {
                let _ = warden.kill();
                let _ = warden.wait();
            }
        }
    }

    struct Stat {
        is_busy: bool,
        group: i32,
        cpu: Duration,
        children_cpu: Duration,
    }

    fn proc_folder(pid: Pid) -> std::path::PathBuf {
        format!("/proc/{}", pid.as_raw_nonzero()).into()
    }

    fn stat(folder: &Path) -> Option<Stat> {
        const TICK: Duration = Duration::from_millis(10);
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The fields of proc(5) from the third on, after a name that may hold anything.
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let time = |at: usize| Some(TICK * fields.get(at)?.parse::<u32>().ok()?);
        Some(Stat {
            is_busy: matches!(*fields.first()?, "R" | "D"),
            group: fields.get(2)?.parse().ok()?,
            cpu: time(11)? + time(12)?,
            children_cpu: time(13)? + time(14)?,
        })
    }

    /// A thread's CPU time in nanoseconds rather than ticks, if the kernel keeps it.
    fn exact_cpu(folder: &Path) -> Option<Duration> {
        let text = fs::read_to_string(folder.join("schedstat")).ok()?;
        let nanos = text.split(' ').next()?.parse().ok();
        nanos.filter(|&nanos| nanos > 0).map(Duration::from_nanos)
    }

    /// Each pipe is `None` once it is closed.
    pub struct Pipes {
        stdin: Option<ChildStdin>,
        stdout: Option<ChildStdout>,
        stderr: Option<ChildStderr>,
        chunk: Box<[u8]>,
    }

    impl Pipes {
        pub fn of(child: &mut Child) -> io::Result<Self> {
            if let Some(stdin) = &child.stdin {
                rustix::io::ioctl_fionbio(stdin, true)?;
            }
            Ok(Self {
                stdin: child.stdin.take(),
                stdout: child.stdout.take(),
                stderr: child.stderr.take(),
                chunk: vec![0; CHUNK].into(),
            })
        }

        /// Writes as much as the bot has room for. What a bot can no longer read is dropped.
        pub fn send(&mut self, unsent: &mut Vec<u8>) {
            match self.stdin.as_mut().map(|stdin| stdin.write(unsent)) {
                Some(Ok(count)) => drop(unsent.drain(..count)),
                Some(Err(error)) if is_passing(&error) => {}
                _ => unsent.clear(),
            }
        }

        pub fn close_stdin(&mut self) {
            self.stdin = None;
        }

        /// Waits up to `timeout` for a pipe to be ready, and moves what it can.
        pub fn pump(&mut self, traffic: &mut Traffic, timeout: Duration) {
            let stdin = self.stdin.as_ref().filter(|_| !traffic.unsent.is_empty());
            let (read, write) = (PollFlags::IN, PollFlags::OUT);
            let wanted = [
                self.stdout.as_ref().map(|pipe| (pipe.as_fd(), read)),
                self.stderr.as_ref().map(|pipe| (pipe.as_fd(), read)),
                stdin.map(|pipe| (pipe.as_fd(), write)),
            ];
            let Some(&(any, _)) = wanted.iter().flatten().next() else {
                return std::thread::sleep(timeout);
            };
            // A closed pipe's place goes to an open one, from which nothing is wanted.
            let mut fds = wanted.map(|pipe| {
                let (fd, events) = pipe.unwrap_or((any, PollFlags::empty()));
                PollFd::from_borrowed_fd(fd, events)
            });
            let last = wanted.iter().rposition(Option::is_some).unwrap_or(0);
            let timeout = Timespec::try_from(timeout).unwrap_or_default();
            // A signal ends the wait early with nothing ready, and the caller comes back.
            let _ = poll(&mut fds[..=last], Some(&timeout));
            let ready = [0, 1, 2].map(|at| wanted[at].is_some() && !fds[at].revents().is_empty());
            if ready[0] {
                take(&mut self.stdout, &mut self.chunk, &mut traffic.stdout);
                traffic.is_stdout_closed = self.stdout.is_none();
            }
            if ready[1] {
                take(&mut self.stderr, &mut self.chunk, &mut traffic.stderr);
            }
            if ready[2] {
                self.send(&mut traffic.unsent);
            }
        }
    }

    fn take(pipe: &mut Option<impl Read>, chunk: &mut [u8], taken: &mut Vec<u8>) {
        match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
            Some(Ok(count @ 1..)) => taken.extend_from_slice(&chunk[..count]),
            Some(Err(error)) if is_passing(&error) => {}
            _ => *pipe = None,
        }
    }

    fn is_passing(error: &io::Error) -> bool {
        matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
    }
}

#[cfg(any(test, not(unix)))]
#[cfg_attr(unix, allow(dead_code))]
mod portable {
    use std::io::{self, Read, Write};
    use std::process::{Child, Command};
    use std::sync::Mutex;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
    use std::thread;
    use std::time::Duration;

    use super::{Activity, CHUNK, Traffic};
    use crate::sync::lock;

    /// The most chunks that wait in either direction.
    const QUEUED: usize = 16;

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        Ok((command.spawn()?, Group))
    }

    pub fn kill(child: &mut Child) {
        let _ = child.kill();
        let _ = child.wait();
    }

    /// Nothing is known here of what a bot's processes do.
    pub struct Group;

    impl Group {
        pub fn find_members(&mut self) {}

        pub fn cpu(&self) -> Duration {
            Duration::ZERO
        }

        pub fn activity(&self) -> Activity {
            Activity::default()
        }
    }

    /// Bytes from the bot; none at the end of that pipe.
    enum Chunk {
        Stdout(Vec<u8>),
        Stderr(Vec<u8>),
    }

    pub struct Pipes {
        input: Option<SyncSender<Vec<u8>>>,
        /// Behind a lock only because a seeker must be `Sync`.
        output: Mutex<Receiver<Chunk>>,
    }

    impl Pipes {
        pub fn of(child: &mut Child) -> io::Result<Self> {
            let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
            let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
                return Err(io::ErrorKind::BrokenPipe.into());
            };
            let (input, messages) = mpsc::sync_channel::<Vec<u8>>(QUEUED);
            let (chunks, output) = mpsc::sync_channel(QUEUED);
            let mut messages = messages.into_iter();
            let write = move || messages.try_for_each(|bytes| stdin.write_all(&bytes));
            thread::Builder::new().spawn(write)?;
            forward(stdout, Chunk::Stdout, chunks.clone())?;
            forward(stderr, Chunk::Stderr, chunks)?;
            let (input, output) = (Some(input), Mutex::new(output));
            Ok(Self { input, output })
        }

        pub fn send(&mut self, unsent: &mut Vec<u8>) {
            let bytes = std::mem::take(unsent);
            let sent = self.input.as_ref().map(|input| input.try_send(bytes));
            if let Some(Err(TrySendError::Full(bytes))) = sent {
                *unsent = bytes;
            }
        }

        pub fn close_stdin(&mut self) {
            self.input = None;
        }

        pub fn pump(&mut self, traffic: &mut Traffic, timeout: Duration) {
            let chunk = lock(&self.output).recv_timeout(timeout);
            match chunk {
                Ok(Chunk::Stdout(bytes)) if bytes.is_empty() => traffic.is_stdout_closed = true,
                Ok(Chunk::Stdout(bytes)) => traffic.stdout.extend(bytes),
                Ok(Chunk::Stderr(bytes)) => traffic.stderr.extend(bytes),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(timeout),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if !traffic.unsent.is_empty() {
                self.send(&mut traffic.unsent);
            }
        }
    }

    fn forward(
        mut pipe: impl Read + Send + 'static,
        wrap: fn(Vec<u8>) -> Chunk,
        chunks: SyncSender<Chunk>,
    ) -> io::Result<()> {
        let read = move || {
            let mut chunk = vec![0; CHUNK];
            loop {
                let count = pipe.read(&mut chunk).unwrap_or(0);
                if chunks.send(wrap(chunk[..count].to_vec())).is_err() || count == 0 {
                    return;
                }
            }
        };
        thread::Builder::new().spawn(read).map(drop)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    macro_rules! echo_test {
        ($name:ident, $platform:ident) => {
            #[test]
            fn $name() {
                let mut command = Command::new("sh");
                let command = with_pipes(command.args(["-c", "echo log >&2; cat"]));
                let (mut child, _group) = $platform::spawn(command).unwrap();
                let mut pipes = $platform::Pipes::of(&mut child).unwrap();
                // Far more than a pipe holds, so a write that blocked would never end.
                let message: Vec<u8> = (0..1_000_000_u32).map(|n| n as u8).collect();
                let mut traffic = Traffic {
                    unsent: message.clone(),
                    ..Traffic::default()
                };
                pipes.send(&mut traffic.unsent);
                while !traffic.is_stdout_closed || traffic.stderr.is_empty() {
                    if traffic.unsent.is_empty() {
                        pipes.close_stdin();
                    }
                    pipes.pump(&mut traffic, Duration::from_millis(100));
                }
                $platform::kill(&mut child);
                assert!(traffic.stdout == message);
                assert_eq!(traffic.stderr, b"log\n");
            }
        };
    }

    echo_test!(polled_pipes_carry_every_byte, unix);
    echo_test!(threaded_pipes_carry_every_byte, portable);
}
