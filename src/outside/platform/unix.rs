//! A bot as a process group, with polled pipes.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Signal};

use super::{CHUNK, Traffic};

pub fn spawn(command: &mut Command) -> io::Result<(Child, Warden)> {
    open_file_limit();
    let mut child = command.process_group(0).spawn()?;
    match Warden::start(Pid::from_child(&child)) {
        Err(error) if is_shortage(&error) => {
            kill(&mut child);
            Err(error)
        }
        // The bot may have ended already, or the system may have no shell.
        warden => Ok((child, warden.unwrap_or(Warden(None)))),
    }
}

/// Whether `error` means that files, processes or memory have run out.
pub fn is_shortage(error: &io::Error) -> bool {
    let shortages = [Errno::MFILE, Errno::NFILE, Errno::AGAIN, Errno::NOMEM];
    Errno::from_io_error(error).is_some_and(|errno| shortages.contains(&errno))
}

pub fn kill(child: &mut Child) {
    // Each step fails only if there is nothing left to end.
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
}

/// The most files that may be open. The usual 256 or 1,024 are too few, so it is raised first.
pub fn open_file_limit() -> Option<u64> {
    const WANTED: u64 = 100_000;
    /// macOS refuses more, whatever its hard limit says.
    const SURELY_TAKEN: u64 = 10_000;
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        for wanted in [SURELY_TAKEN, WANTED] {
            let mut limit = process::getrlimit(Resource::Nofile);
            let wanted = limit.maximum.map_or(wanted, |most| most.min(wanted));
            limit.current = limit.current.map(|current| current.max(wanted));
            let _ = process::setrlimit(Resource::Nofile, limit);
        }
        process::getrlimit(Resource::Nofile).current
    });
    *LIMIT
}

/// An idle shell in a bot's group that kills the group when this process is gone. It waits on a
/// pipe that only we hold open, so it works even if we are killed outright.
pub struct Warden(Option<Child>);

impl Warden {
    fn start(leader: Pid) -> io::Result<Self> {
        static LIFELINE: OnceLock<(PipeReader, PipeWriter)> = OnceLock::new();
        let (lifeline, _) = match LIFELINE.get() {
            Some(pipe) => pipe,
            None => io::pipe().map(|pipe| LIFELINE.get_or_init(|| pipe))?,
        };
        Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .arg("fogbench-warden")
            .env_clear()
            .process_group(leader.as_raw_nonzero().get())
            .stdin(lifeline.try_clone()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(|shell| Self(Some(shell)))
    }

    pub fn id(&self) -> Option<u32> {
        self.0.as_ref().map(Child::id)
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            let _ = shell.kill();
            let _ = shell.wait();
        }
    }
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

    /// The bytes that the bot was sent and has not read. Only Linux tells the writer that.
    pub fn unread(&self) -> Option<usize> {
        let stdin = self.stdin.as_ref().filter(|_| cfg!(target_os = "linux"))?;
        rustix::io::ioctl_fionread(stdin).ok()?.try_into().ok()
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
