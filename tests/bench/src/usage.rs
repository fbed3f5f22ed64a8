//! What a process costs: CPU time and peak memory.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, setrlimit, waitid};

use crate::common::Folder;
use crate::table::percentile;

/// The first argument that makes this program run [`supervise`].
pub const ROLE: &str = "--supervise";

/// No run may exhaust the machine. Reserved address space does not count as data.
const CAPS: [(Resource, u64); 2] = [(Resource::Cpu, 600), (Resource::Data, 6 << 30)];

#[derive(Clone, Copy)]
pub struct Usage {
    /// User and system time.
    pub seconds: f64,
    /// Of those, what its children did not take. It is counted in clock ticks.
    pub own_seconds: f64,
    pub mebibytes: f64,
    /// `None` if a signal ended it.
    pub code: Option<i32>,
}

/// Runs a command of `folder` to its end, with its output in the files `stdout` and `stderr` there.
pub fn measure(folder: &Folder, command: &Command, stdin: Option<File>) -> Result<Usage> {
    let mut supervisor = folder.program(std::env::current_exe()?, &[ROLE]);
    supervisor.arg(command.get_program()).args(command.get_args());
    let create = |name| File::create(folder.path().join(name));
    supervisor.stdout(create("stdout")?).stderr(create("stderr")?);
    if let Some(stdin) = stdin {
        supervisor.stdin(stdin);
    }
    ensure!(supervisor.status()?.success(), "cannot run {command:?}: {}", folder.read("stderr"));
    let (seconds, own_seconds, mebibytes, code) = serde_json::from_str(&folder.read("usage"))?;
    Ok(Usage { seconds, own_seconds, mebibytes, code })
}

/// The median of each command. They take turns, so that a change in the machine's load falls on all alike.
pub fn medians<const N: usize>(folder: &Folder, commands: [&Command; N], runs: usize) -> Result<[Usage; N]> {
    let mut samples = [const { Vec::new() }; N];
    for (index, command) in commands.iter().enumerate().cycle().take(runs * N) {
        let usage = measure(folder, command, None)?;
        // Both podfate and conftest exit 1 when they find a fault.
        let has_answered = matches!(usage.code, Some(0 | 1)) && !folder.read("stdout").is_empty();
        ensure!(has_answered, "{command:?} failed: {}", folder.read("stderr"));
        samples[index].push(usage);
    }
    Ok(samples.map(|runs| Usage {
        seconds: percentile(runs.iter().map(|run| run.seconds), 50),
        mebibytes: percentile(runs.iter().map(|run| run.mebibytes), 50),
        ..runs[0]
    }))
}

/// Linux counts a parent's peak memory as its child's too. So a fresh, small process starts each measured one.
pub fn supervise(words: &[String]) -> Result<()> {
    for (resource, cap) in CAPS {
        setrlimit(resource, Rlimit { current: Some(cap), maximum: Some(cap) })?;
    }
    let mut child = Command::new(&words[0]).args(&words[1..]).spawn()?;
    // Its own time can be read until it is waited for.
    waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    let (own_seconds, status) = (seconds_of(child.id())?, child.wait()?);
    #[allow(unsafe_code, reason = "neither the standard library nor rustix has getrusage")]
    // SAFETY: the struct holds only integers, and the call only fills it in.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        ensure!(libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0, "getrusage failed");
        usage
    };
    let seconds: f64 =
        [usage.ru_utime, usage.ru_stime].iter().map(|it| it.tv_sec as f64 + it.tv_usec as f64 / 1e6).sum();
    Ok(fs::write(
        "usage",
        serde_json::to_string(&(seconds, own_seconds, usage.ru_maxrss as f64 / 1024.0, status.code()))?,
    )?)
}

/// `VmRSS` or `VmHWM` of a running process.
pub fn mebibytes_of(process: u32, key: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().nth(1));
    Ok(kibibytes.context("the process has ended")?.parse::<f64>()? / 1024.0)
}

/// The CPU time of a running process so far.
pub fn seconds_of(process: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks: f64 = after_name.skip(11).take(2).map(str::parse::<f64>).sum::<Result<_, _>>()?;
    Ok(ticks / rustix::param::clock_ticks_per_second() as f64)
}
