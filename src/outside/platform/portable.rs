//! A bot as one process, with threads that serve its pipes.

use std::io::{self, Read, Write};
use std::process::{Child, Command};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use fogbench_games::lock;

use super::{CHUNK, Traffic};

/// The most chunks that wait in either direction.
const QUEUED: usize = 16;

pub fn spawn(command: &mut Command) -> io::Result<(Child, Warden)> {
    Ok((command.spawn()?, Warden))
}

pub fn is_shortage(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::OutOfMemory
}

pub fn open_file_limit() -> Option<u64> {
    None
}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}

/// Nothing here ends a bot that outlives us.
pub struct Warden;

impl Warden {
    pub fn id(&self) -> Option<u32> {
        None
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

    pub fn unread(&self) -> Option<usize> {
        None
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
