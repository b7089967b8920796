//! All that depends on the operating system: a bot's process, with pipes that never block us.
//!
//! Unix polls the pipes and ends whole process groups. Elsewhere threads serve the pipes, and only
//! the bot's own process can be ended. The tests run both on Unix. Only Linux shows what a bot
//! uses.

#[cfg(target_os = "linux")]
mod meter;
#[cfg(any(test, not(unix)))]
#[cfg_attr(unix, allow(dead_code))]
mod portable;
#[cfg(unix)]
mod unix;

use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{io, thread};

use fogbench_games::lock;

#[cfg(target_os = "linux")]
use meter::Meter;
pub(super) use native::is_shortage;

#[cfg(not(unix))]
use portable as native;
#[cfg(unix)]
use unix as native;

/// The most bytes taken from a pipe at once.
const CHUNK: usize = 1 << 16;

/// The processes that are running, each of which holds three of our files.
static RUNNING: AtomicU64 = AtomicU64::new(0);

/// The most workers that can each open the pipes to so many more `programs`.
pub(crate) fn room_for_workers(programs: usize) -> usize {
    /// For the run's own files, a start under way, and looks at /proc.
    const RESERVED: u64 = 24;
    let taken = RESERVED + 3 * RUNNING.load(Ordering::Relaxed);
    let free = native::open_file_limit().map(|limit| limit.saturating_sub(taken));
    let room = free.and_then(|free| free.checked_div(3 * programs as u64));
    room.map_or(usize::MAX, |room| room.max(1) as usize)
}

/// The bytes on their way to and from a process.
#[derive(Default)]
pub(super) struct Traffic {
    pub unsent: Vec<u8>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub is_stdout_closed: bool,
}

/// What all of a bot's processes are doing, and have used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// Whether any thread is running, or is waiting for a CPU.
    pub is_busy: bool,
    /// Whether any is waiting for the disk, or has been stopped.
    pub is_held: bool,
    /// With that of threads and children that have ended. It never falls.
    pub cpu: Duration,
    /// The part of it that is from ended children, which is known only to [`Usage::BLUR`].
    pub reaped_cpu: Duration,
    /// Whether it has told the system to keep no account of its children.
    pub hides_children: bool,
    /// The most resident bytes that it has been seen to hold.
    pub peak_memory: u64,
}

impl Usage {
    /// User and system time are each rounded down to a tick of 10 ms.
    pub const BLUR: Duration = Duration::from_millis(20);
}

/// Without /proc nothing is known of a bot, so it pays for all the time that passes.
#[cfg(not(target_os = "linux"))]
pub(super) struct Meter;

#[cfg(not(target_os = "linux"))]
impl Meter {
    fn new(_leader: u32, _warden: Option<u32>, _wrappers: usize) -> Self {
        Self
    }

    pub fn look(&mut self, _is_due: bool) -> Usage {
        Usage::default()
    }

    pub fn has_machine_run_out(&self) -> bool {
        false
    }
}

/// A running bot. Dropping it ends the bot, with all that it has started.
pub(super) struct Process {
    child: Child,
    pub pipes: native::Pipes,
    pub meter: Meter,
    _warden: native::Warden,
}

impl Process {
    /// Starts `command`, whose first `wrappers` generations of processes are ours, not the bot's.
    pub fn spawn(command: &mut Command, wrappers: usize) -> io::Result<Self> {
        // A start holds three times the files that it keeps, so thirty at once would run out.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = lock(&ONE_AT_A_TIME);
        let (mut child, warden) = native::spawn(with_pipes(command))?;
        let pipes = native::Pipes::of(&mut child).inspect_err(|_| native::kill(&mut child))?;
        RUNNING.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            meter: Meter::new(child.id(), warden.id(), wrappers),
            child,
            pipes,
            _warden: warden,
        })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        native::kill(&mut self.child);
        RUNNING.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Whether so few processes or threads are left that a bot may have failed for want of one.
pub(super) fn is_out_of_processes() -> bool {
    const HEADROOM: usize = 16;
    let door = Mutex::new(());
    thread::scope(|scope| {
        let _shut = lock(&door);
        let waiter = || thread::Builder::new().stack_size(1 << 16);
        (0..HEADROOM).any(|_| waiter().spawn_scoped(scope, || drop(lock(&door))).is_err())
    })
}

/// Whether a process ended as those do that the kernel kills for want of memory.
pub(super) fn was_killed(status: ExitStatus) -> bool {
    const SIGKILL: i32 = 9;
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGKILL) {
        return true;
    }
    // So a shell or a sandbox reports it of its child.
    status.code() == Some(128 + SIGKILL)
}

pub(super) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok() && path.is_file();
    #[cfg(not(unix))]
    path.is_file()
}

fn with_pipes(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped())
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
                let (mut child, _warden) = $platform::spawn(command).unwrap();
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
