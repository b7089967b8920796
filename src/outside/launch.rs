//! Starts an outside bot's command, and explains why it would not start.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use fogbench_games::{Error, ErrorKind, Result, excerpt};
use tempfile::TempDir;

use super::bot_limits::Allowance;
use super::channel::Channel;
use super::fault::{Cause, Fault};
use super::log::Log;
use super::platform::{self, Process, is_executable};
use super::protocol::{self, Greeting};
use super::sandbox::{Sandbox, on_path};
use crate::cancel::CancelHandle;

/// Tells a bot's libraries that its stdout is the protocol's.
const MARK: (&str, &str) = ("FOGBENCH_BOT", "1");
/// Reaches Node however it is started, and no other program minds it.
const NODE_OPTIONS: &str = "NODE_OPTIONS";

/// All that it takes to start a bot.
pub(crate) struct Launch {
    /// The program and its arguments.
    pub words: Vec<String>,
    pub cwd: Option<PathBuf>,
    pub env: BTreeMap<String, String>,
    pub sandbox: Option<Sandbox>,
    /// What was unpacked and built for the bot, which lasts as long as it may be started.
    #[expect(dead_code, reason = "it is only kept alive")]
    pub temporary: Vec<Arc<TempDir>>,
    /// The file that was chosen to start it, if its command was not given.
    pub main_file: Option<String>,
    /// Its file that asks for packages, if it has one.
    pub package_list: Option<String>,
    pub allowance: Allowance,
    pub log: Arc<Log>,
    /// Whether its first process ends after the probe, whose repeat then shows no board twice.
    pub is_renewed: bool,
    /// Whether it may be costly, wait in many hunts at once, and pause the run.
    pub is_trusted: bool,
    /// Ends any wait for the bot.
    pub stops: [CancelHandle; 2],
}

impl Launch {
    /// Starts a process and shakes hands with it.
    pub(super) fn start(&self, hello: &str) -> Result<(Channel, Greeting), Fault> {
        let mut channel = self.open()?;
        let reply = channel.ask(hello, self.allowance.for_start);
        let mut fault = match reply.map(protocol::greeting) {
            Ok(Ok(mut greeting)) => {
                channel.start_counting_cpu();
                greeting.costly &= self.is_trusted;
                greeting.concurrency.take_if(|_| !self.is_trusted);
                greeting.main_file.clone_from(&self.main_file);
                return Ok((channel, greeting));
            }
            Ok(Err(refusal)) if refusal.kind() == ErrorKind::Unsupported => {
                return Err(Cause::Refusal.fault(refusal));
            }
            Ok(Err(error)) => self.fault_of(error),
            Err(fault) => fault,
        };
        fault.reason.insert_str(0, "at `hello` ");
        Err(self.diagnose(fault, channel))
    }

    /// What comes of a reply that is no move: a pause, or else a failure.
    pub(super) fn fault_of(&self, error: Error) -> Fault {
        match (error.kind(), self.is_trusted) {
            (ErrorKind::Shortage, true) => {
                Cause::Shortage.fault(format_args!("a bot has asked for a pause: {error}"))
            }
            (ErrorKind::Shortage, false) => Cause::Misdeed
                .fault(error.within("it asked for a pause, which this contest does not allow")),
            _ => Cause::Misdeed.fault(error),
        }
    }

    /// Runs a command that is no bot, such as a compiler, to its end.
    pub fn run(&self) -> Result<()> {
        let mut channel = self.open()?;
        let ended = channel.finish(self.allowance.for_start);
        Ok(ended.map_err(|fault| self.diagnose(fault, channel))?)
    }

    /// Looks for a cause of `fault` that lies before the bot's own code.
    fn diagnose(&self, fault: Fault, mut channel: Channel) -> Fault {
        let mut fault = fault.unless_machine_is_full();
        if fault.cause == Cause::Shortage {
            return fault;
        } else if let Some(trouble) = self.sandbox.as_ref().and_then(|_| Sandbox::trouble()) {
            return Cause::Shortage.fault(trouble);
        } else if self.sandbox.is_some() && !self.is_there() {
            return self.explain(&io::ErrorKind::NotFound.into());
        } else if let Some(flaw) = self.flaw_in_file() {
            fault.reason = format!("cannot start `{}`: {flaw}", excerpt(self.name()));
        }
        fault.reason = channel.with_stderr(fault.reason);
        if let Some(file) = &self.main_file {
            fault.reason += &format!("\n  Its main file is {file}.");
        }
        if let Some(file) = &self.package_list {
            fault.reason += &format!(
                "\n  fogbench does not install the packages in its {file}; if one is missing, put \
                 its code in the bot's folder, or have it installed on this machine."
            );
        }
        fault
    }

    fn open(&self) -> Result<Channel, Fault> {
        let wrappers = self.sandbox.as_ref().map_or(0, |_| Sandbox::WRAPPERS);
        let spawn = |mut command| Process::spawn(&mut command, wrappers);
        let process = self.command().and_then(spawn);
        let process = process.map_err(|error| self.explain(&error))?;
        let (log, stops) = (Arc::clone(&self.log), self.stops.clone());
        Ok(Channel::new(process, self.allowance, log, stops))
    }

    fn name(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    fn folder(&self) -> &Path {
        self.cwd.as_deref().unwrap_or(Path::new("."))
    }

    /// Whether the program is named by a path, and not left to the PATH.
    fn is_path(&self) -> bool {
        Path::new(self.name()).components().count() > 1
    }

    fn is_there(&self) -> bool {
        match self.is_path() {
            true => self.folder().join(self.name()).exists(),
            false => on_path(self.name()).is_some(),
        }
    }

    fn command(&self) -> io::Result<Command> {
        let mut env = self.env.clone();
        env.insert(MARK.0.to_owned(), MARK.1.to_owned());
        // Of two such options the later holds, so the user's own come last.
        let inherited = std::env::var(NODE_OPTIONS).ok();
        let inherited = inherited.filter(|_| self.sandbox.is_none());
        let own = env.remove(NODE_OPTIONS).or(inherited).unwrap_or_default();
        let heap = self.allowance.memory.for_heap();
        let options = format!("--max-old-space-size={heap} {own}");
        env.insert(NODE_OPTIONS.to_owned(), options);
        if let Some(sandbox) = &self.sandbox {
            let mut command = sandbox.command(&env);
            command.args(&self.words);
            return Ok(command);
        }
        let mut program = PathBuf::from(self.name());
        // Systems differ in whether a relative path starts from the old folder or the new.
        if let Some(cwd) = self.cwd.as_ref().filter(|_| self.is_path()) {
            program = std::path::absolute(cwd.join(program))?;
        }
        let mut command = Command::new(program);
        command.args(self.words.iter().skip(1)).envs(env);
        if let Some(cwd) = &self.cwd {
            command.current_dir(cwd);
        }
        Ok(command)
    }

    fn explain(&self, error: &io::Error) -> Fault {
        let (name, folder) = (excerpt(self.name()), self.folder());
        if platform::is_shortage(error) {
            return Cause::Shortage.fault(format_args!(
                "the machine has no room to start `{name}`: {error}; lower --threads, or raise \
                 the limit on open files (ulimit -n), processes (ulimit -u) or memory"
            ));
        }
        let why = if !folder.is_dir() {
            let folder = excerpt(&folder.to_string_lossy());
            format!("{error}; its `cwd`, {folder}, is no folder")
        } else if let Some(flaw) = self.flaw_in_file() {
            flaw
        } else if name.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
            "it holds a no-break or other unusual space, so type its spaces again".to_owned()
        } else if folder.join(self.name()).is_file() {
            format!(
                "{error}; give the path of a program for this machine, as in ./my_bot, or put its \
                 interpreter in front, as in python3 my_bot.py"
            )
        } else {
            format!(
                "{error}; check its name and the PATH, and quote a path with spaces or backslashes"
            )
        };
        Cause::Misdeed.fault(format_args!("cannot start `{name}`: {why}"))
    }

    /// What keeps the system from running the file that the command names, and the cure.
    fn flaw_in_file(&self) -> Option<String> {
        let path = self.folder().join(self.name());
        if !(cfg!(unix) && self.is_path() && path.is_file()) {
            return None;
        }
        let (file, mut head) = (File::open(&path).ok()?, Vec::new());
        file.take(256).read_to_end(&mut head).ok()?;
        let (name, text) = (excerpt(self.name()), String::from_utf8_lossy(&head));
        let line = text.split('\n').next()?;
        let interpreter = line
            .strip_prefix("#!")
            .map(|rest| rest.split_whitespace().next());
        Some(match interpreter {
            None if line.starts_with("\u{feff}#!") => {
                "a byte order mark stands before its #!; save it as UTF-8 without one".to_owned()
            }
            None if !head.contains(&0) => format!(
                "it has no #! line; begin it with one, such as #!/bin/sh, or put its interpreter \
                 in front, as in python3 {name}"
            ),
            Some(_) if line.ends_with('\r') => {
                "its #! line has a Windows line end (CRLF); save it with LF line ends".to_owned()
            }
            _ if !is_executable(&path) => {
                format!("it has no execute permission; give it that with `chmod +x {name}`")
            }
            Some(Some(program)) if !self.folder().join(program).exists() => format!(
                "its #! line names {}, which this machine lacks; mend that line",
                excerpt(program)
            ),
            _ => return None,
        })
    }
}
