//! What a bot's processes use, as Linux shows it in /proc.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, io};

use nix::time::clock_getcpuclockid;
use nix::unistd::{Pid, getpgid};

use super::{Usage, is_shortage};

/// How often all of /proc is searched for processes of the bot whose parents have ended.
const SEARCH_GAP: Duration = Duration::from_secs(1);
/// The unit of the times in a `stat` file.
const TICK: Duration = Duration::from_millis(10);

/// Some kernels are built without the files that list each thread's children.
static LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| fs::read("/proc/thread-self/children").is_ok());

/// Follows one bot: its process, all that descend from it, and the rest of its process group.
pub(in crate::outside) struct Meter {
    leader: Pid,
    warden: Option<Pid>,
    /// The first generations are the sandbox, whose memory is not the bot's.
    wrappers: usize,
    /// Members of the group whose parents are not.
    orphans: Vec<Pid>,
    searched: Option<Instant>,
    /// The CPU time of processes that ended with no member to inherit it.
    lost_cpu: Duration,
    latest: Usage,
    /// The members at the latest look, and the looks in a row after which one had gone unreaped.
    family: (Family, u32),
    /// The parent of every process, if the kernel lists no children.
    parents: BTreeMap<Pid, Pid>,
    /// The kernel's count of kills for want of memory, at the last search but one and at the last.
    oom_kills: [Option<u64>; 2],
}

/// Who was there at one look.
#[derive(Default)]
struct Family {
    members: Vec<Pid>,
    /// The page faults of the children that they have reaped. Every child adds some.
    reaped_faults: u64,
}

impl Meter {
    pub(super) fn new(leader: u32, warden: Option<u32>, wrappers: usize) -> Self {
        let pid = |id: u32| Pid::from_raw(id.cast_signed());
        Self {
            leader: pid(leader),
            warden: warden.map(pid),
            wrappers,
            orphans: Vec::new(),
            searched: None,
            lost_cpu: Duration::ZERO,
            latest: Usage::default(),
            family: Default::default(),
            parents: BTreeMap::new(),
            oom_kills: [oom_kills(); 2],
        }
    }

    /// `is_due` says whether the bot owes a reply, so that it would pay for being seen idle.
    pub fn look(&mut self, is_due: bool) -> Usage {
        if self.searched.is_none_or(|at| at.elapsed() >= SEARCH_GAP) {
            self.search();
        }
        let mut sample = self.sample();
        // Processes are read one by one, so work that passes between two can slip through once.
        let is_doubtful = |(usage, _): &(Usage, _)| {
            is_due && !usage.is_busy || self.shortfall(usage) > Usage::BLUR
        };
        if sample.as_ref().is_ok_and(is_doubtful) {
            sample = self.sample();
        }
        let Ok((mut usage, family)) = sample else {
            // That we are out of files is not for the bot to pay.
            self.latest.is_busy = true;
            return self.latest;
        };
        if self.shortfall(&usage) > Usage::BLUR {
            self.lost_cpu += self.shortfall(&usage);
        }
        usage.cpu = self.latest.cpu.max(usage.cpu + self.lost_cpu);
        usage.hides_children |= self.loses_children(family);
        self.latest = usage;
        usage
    }

    /// Whether the kernel has killed any process for want of memory since about the time when the
    /// bot was last seen at work. It does not tell which.
    pub fn has_machine_run_out(&self) -> bool {
        oom_kills() > self.oom_kills[0]
    }

    /// Whether children keep ending with no account of them, as under `SA_NOCLDWAIT`.
    fn loses_children(&mut self, now: Family) -> bool {
        let (before, losses) = &mut self.family;
        let has_gone = |pid| !now.members.contains(pid);
        *losses = match now.reaped_faults > before.reaped_faults {
            true => 0,
            false => *losses + u32::from(before.members.iter().any(has_gone)),
        };
        *before = now;
        *losses >= 3
    }

    fn shortfall(&self, sample: &Usage) -> Duration {
        self.latest.cpu.saturating_sub(sample.cpu + self.lost_cpu)
    }

    fn search(&mut self) {
        self.searched = Some(Instant::now());
        self.oom_kills = [self.oom_kills[1], oom_kills()];
        // An orphan has a new parent.
        self.parents.clear();
        let is_ours = |pid: Pid| pid == self.leader || Some(pid) == self.warden;
        let is_member = |&pid: &Pid| !is_ours(pid) && getpgid(Some(pid)) == Ok(self.leader);
        self.orphans = all_processes().filter(is_member).collect();
    }

    /// Reads the parents of the processes that are new, and forgets those that have ended.
    fn update_parents(&mut self) -> io::Result<()> {
        let known = std::mem::take(&mut self.parents);
        for pid in all_processes() {
            let parent = match known.get(&pid) {
                Some(&parent) => Some(parent),
                None => Stat::of(pid)?.map(|stat| Pid::from_raw(stat.number(4) as i32)),
            };
            self.parents.extend(parent.map(|parent| (pid, parent)));
        }
        Ok(())
    }

    /// Parents are read before their children, so that no time is counted twice.
    fn sample(&mut self) -> io::Result<(Usage, Family)> {
        if !*LISTS_CHILDREN {
            self.update_parents()?;
        }
        let (mut usage, mut family) = (Usage::default(), Family::default());
        let mut members = vec![(self.leader, 0)];
        let (mut orphans, mut at) = (self.orphans.iter(), 0);
        while let Some(&(pid, generation)) = members.get(at) {
            let mut children = add_process(pid, &mut usage, &mut family)?;
            let unlisted = self.parents.iter().filter(|&(_, &parent)| parent == pid);
            children.extend(unlisted.map(|(&child, _)| child));
            members.extend(children.into_iter().map(|child| (child, generation + 1)));
            at += 1;
            if at == members.len() {
                let is_new = |pid: &&Pid| members.iter().all(|(member, _)| member != *pid);
                let orphan = orphans.find(is_new);
                members.extend(orphan.map(|&pid| (pid, self.wrappers)));
            }
        }
        members.retain(|&(_, generation)| generation >= self.wrappers);
        usage.peak_memory = self.peak_memory(members.iter().map(|&(pid, _)| pid));
        Ok((usage, family))
    }

    fn peak_memory(&self, members: impl Iterator<Item = Pid> + Clone) -> u64 {
        let text = |pid: Pid, file: &str| fs::read_to_string(format!("/proc/{pid}/{file}")).ok();
        let bytes = |text: &str, key| number_after(text, key).map(|kilobytes| kilobytes << 10);
        let (mut peak, mut resident) = (self.latest.peak_memory, 0);
        for status in members.clone().filter_map(|pid| text(pid, "status")) {
            peak = peak.max(bytes(&status, "VmHWM:").unwrap_or(0));
            resident += bytes(&status, "VmRSS:").unwrap_or(0);
        }
        if resident <= peak {
            return peak;
        }
        // That sum counts a page once for each process that shares it. This one is exact, but slow.
        let share = |pid| {
            let share = text(pid, "smaps_rollup").and_then(|text| bytes(&text, "Pss:"));
            share.or_else(|| bytes(&text(pid, "status")?, "VmRSS:"))
        };
        peak.max(members.filter_map(share).sum())
    }
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers.map(Pid::from_raw)
}

/// Adds the state and the CPU time of one process to `usage`, and returns its children.
fn add_process(pid: Pid, usage: &mut Usage, family: &mut Family) -> io::Result<Vec<Pid>> {
    let mut children = Vec::new();
    let Some(stat) = Stat::of(pid)? else {
        return Ok(children);
    };
    let exact = clock_getcpuclockid(pid).and_then(|clock| clock.now());
    let reaped = stat.time(16) + stat.time(17);
    usage.cpu += reaped + exact.map_or(stat.time(14) + stat.time(15), Duration::from);
    usage.reaped_cpu += reaped;
    family.members.push(pid);
    family.reaped_faults += stat.number(11);
    let ignored_signals = stat.number(33);
    usage.hides_children |= ignored_signals >> (nix::libc::SIGCHLD - 1) & 1 == 1;
    let threads = unless_gone(fs::read_dir(format!("/proc/{pid}/task")))?;
    for thread in threads.into_iter().flatten().flatten() {
        let read = |file| unless_gone(fs::read(thread.path().join(file)));
        if !usage.is_busy
            && let Some(stat) = read("stat")?.map(Stat::new)
        {
            usage.is_busy = stat.field(3) == "R";
            usage.is_held |= matches!(stat.field(3), "D" | "T");
        }
        let listed = if *LISTS_CHILDREN {
            read("children")?
        } else {
            None
        };
        let listed = listed.unwrap_or_default();
        let listed = String::from_utf8_lossy(&listed);
        children.extend(listed.split(' ').flat_map(str::parse).map(Pid::from_raw));
    }
    Ok(children)
}

/// A process or a thread may end at any moment, and its files with it.
fn unless_gone<T>(read: io::Result<T>) -> io::Result<Option<T>> {
    match read {
        Err(error) if is_shortage(&error) => Err(error),
        read => Ok(read.ok()),
    }
}

/// A `stat` file, whose fields go by their numbers in proc_pid_stat(5).
struct Stat(String);

impl Stat {
    fn of(pid: Pid) -> io::Result<Option<Self>> {
        Ok(unless_gone(fs::read(format!("/proc/{pid}/stat")))?.map(Self::new))
    }

    fn new(bytes: Vec<u8>) -> Self {
        // The second field is a name, which may hold anything.
        let rest = bytes.rsplit(|&byte| byte == b')').next();
        Self(String::from_utf8_lossy(rest.unwrap_or_default()).into_owned())
    }

    fn field(&self, number: usize) -> &str {
        self.0.split_whitespace().nth(number - 3).unwrap_or("")
    }

    fn number(&self, field: usize) -> u64 {
        self.field(field).parse().unwrap_or(0)
    }

    fn time(&self, field: usize) -> Duration {
        TICK * u32::try_from(self.number(field)).unwrap_or(u32::MAX)
    }
}

fn oom_kills() -> Option<u64> {
    number_after(&fs::read_to_string("/proc/vmstat").ok()?, "oom_kill ")
}

/// The number on the line of `text` that starts with `key`.
fn number_after(text: &str, key: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}
