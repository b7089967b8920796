//! Runs a bot under bubblewrap, with no network and no view of other processes or of most files.

mod mounts;
mod toolchains;

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use fogbench_games::{Result, bail, excerpt};

use super::log::printable;
use super::sandbox::mounts::Mounts;

pub(crate) use self::toolchains::{installation, on_path};

const WITHOUT: &str = "If you trust the bots with all your files, --no-sandbox runs them without";
/// The size of /tmp, and of /dev/shm.
const SCRATCH_BYTES: u64 = 256 << 20;
/// What a bot inherits of our environment, beside the `LC_` variables.
const INHERITED: [&str; 7] = [
    "PATH",
    "LANG",
    "TZ",
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "RUSTUP_TOOLCHAIN",
];
const ISOLATION: [&str; 7] = [
    "--unshare-all",
    "--unshare-user",
    "--disable-userns",
    "--new-session",
    "--die-with-parent",
    "--cap-drop",
    "ALL",
];

/// The files that one bot is to see, beside the system's and its toolchain's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Access {
    pub readable: Vec<PathBuf>,
    /// Left out of any readable folder that holds them.
    pub hidden: Vec<PathBuf>,
    /// Where a build puts what it makes.
    pub writable: Option<PathBuf>,
}

/// The way to start one bot's processes.
pub(crate) struct Sandbox {
    /// `bwrap` and its options.
    words: Vec<OsString>,
}

impl Sandbox {
    /// A shell of ours, `bwrap`, and the init process that it starts.
    pub(super) const WRAPPERS: usize = 3;

    /// A sandbox whose program starts in `cwd`.
    pub fn new(access: &Access, cwd: &Path) -> Result<Self> {
        let Some(bwrap) = on_path("bwrap").filter(|_| cfg!(target_os = "linux")) else {
            bail!(
                "the sandbox needs Linux with bubblewrap 0.8 or later, and `bwrap` is not on the \
                 PATH; install it, as with `sudo apt-get install bubblewrap`. {WITHOUT}"
            );
        };
        let mut mounts = Mounts::without(&access.hidden);
        let shared = toolchains::shared();
        for path in shared.iter().chain(&access.readable) {
            mounts.show(path);
        }
        let mut sandbox = Self {
            words: vec![bwrap.into()],
        };
        sandbox.add(ISOLATION);
        sandbox.add(["--proc", "/proc", "--dev", "/dev"]);
        for scratch in ["/tmp", "/dev/shm"] {
            sandbox.add(["--size", &SCRATCH_BYTES.to_string(), "--tmpfs", scratch]);
        }
        sandbox.words.extend(mounts.options());
        if let Some(folder) = &access.writable {
            sandbox.add([Path::new("--bind"), folder, folder]);
        }
        let cwd = mounts::real(cwd);
        sandbox.add([Path::new("--dir"), &cwd, Path::new("--chdir"), &cwd]);
        sandbox.add(["--remount-ro", "/dev", "--remount-ro", "/"]);
        sandbox.add(["--setenv", "HOME", "/tmp"]);
        let is_inherited = |name: &str| INHERITED.contains(&name) || name.starts_with("LC_");
        let inherited = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_inherited));
        let rustup = toolchains::rustup_home().map(|home| ("RUSTUP_HOME".into(), home.into()));
        for (name, value) in inherited.chain(rustup) {
            sandbox.add(["--setenv".into(), name, value]);
        }
        Ok(sandbox)
    }

    fn add<T: Into<OsString>>(&mut self, words: impl IntoIterator<Item = T>) {
        self.words.extend(words.into_iter().map(Into::into));
    }

    /// The command to which a program and its arguments are to be added. Only that program gets
    /// `env`, which could otherwise load the bot's code into `bwrap`.
    pub(super) fn command(&self, env: &BTreeMap<String, String>) -> Command {
        let mut command = Command::new("/bin/sh");
        // `bwrap` would end with the thread that started it, so a shell stands between.
        command.args(["-c", r#""$@"; exit $?"#, "fogbench-sandbox"]);
        command.env_clear().args(&self.words);
        for (name, value) in env {
            command.args(["--setenv", name, value]);
        }
        command.arg("--");
        command
    }

    /// Why nothing at all can run in a sandbox, if that is so. No bot's folder has a part in this.
    pub(super) fn trouble() -> Option<String> {
        let bare = Self::new(&Access::default(), Path::new("/")).ok()?;
        let mut trial = bare.command(&BTreeMap::new());
        trial.args(["/bin/sh", "-c", ":"]);
        let cause = match trial.output() {
            Ok(output) if output.status.success() => return None,
            Ok(output) => printable(output.stderr.trim_ascii()),
            Err(error) => error.to_string(),
        };
        Some(format!(
            "the sandbox cannot start: {}; it needs bubblewrap 0.8 or later, and a system that \
             lets users make namespaces. On Ubuntu, allow that with `sudo sysctl \
             kernel.apparmor_restrict_unprivileged_userns=0`; a container must allow it too. {WITHOUT}",
            excerpt(&cause)
        ))
    }
}
