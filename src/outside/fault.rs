//! Why a bot's process gave no reply that will do.

use fogbench_games::{Error, ErrorKind};

use super::platform;

pub(super) struct Fault {
    pub reason: String,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// A wrong reply, or a crash.
    Misdeed,
    /// It passed a limit of time or memory, so every further try is slow.
    Excess,
    /// Likewise, by not replying in time.
    Delay,
    /// It does not play this game.
    Refusal,
    /// The machine or a service failed us, and the bot is not to blame.
    Shortage,
}

impl Cause {
    pub fn fault(self, reason: impl ToString) -> Fault {
        let reason = reason.to_string();
        Fault {
            reason,
            cause: self,
        }
    }
}

impl Fault {
    /// Takes the blame off a bot that may have been unable to start a thread or a child.
    pub fn unless_machine_is_full(self) -> Self {
        match self.cause != Cause::Shortage && platform::is_out_of_processes() {
            false => self,
            true => Cause::Shortage
                .fault("the machine has run out of processes; lower --threads, or raise ulimit -u"),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::new(fault.reason).with_kind(match fault.cause {
            Cause::Misdeed | Cause::Excess | Cause::Delay => ErrorKind::BotBroke,
            Cause::Refusal => ErrorKind::Unsupported,
            Cause::Shortage => ErrorKind::Shortage,
        })
    }
}
