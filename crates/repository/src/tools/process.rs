//! Runs a program so that neither it nor its children outlive its time or podfate.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::unjudged::{Cause, Result};

const POLL: Duration = Duration::from_millis(4);
const MOST_OUTPUT: u64 = 512 << 20;

#[derive(Default)]
pub struct Output {
    pub succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// A process group that is killed when this is dropped, or when podfate ends in any way.
struct Group(Option<Child>);

impl Group {
    /// Starts a group whose leader waits for a pipe that only podfate holds open.
    #[cfg(unix)]
    fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read _; kill -s KILL 0"]).env_clear().process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(|it| Self(Some(it)))
    }

    #[cfg(not(unix))]
    fn new() -> io::Result<Self> {
        Ok(Self(None))
    }

    fn adopt(&self, command: &mut Command) {
        #[cfg(unix)]
        if let Some(leader) = &self.0 {
            std::os::unix::process::CommandExt::process_group(command, leader.id().cast_signed());
        }
        #[cfg(not(unix))]
        let _ = command;
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        self.0.as_mut().map(Child::wait);
    }
}

/// Runs a program within `timeout`. `prepare` is called on the thread that starts the program, after all else is set
/// up.
pub fn run(command: &mut Command, timeout: Duration, prepare: impl FnOnce() -> Result<()> + Send) -> Result<Output> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let cannot_run = |error: io::Error| Cause::Broken.because(format_args!("cannot run {program}: {error}"));
    let group = Group::new().map_err(cannot_run)?;
    group.adopt(command);
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(tempfile::tempfile()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // Confinement holds for a thread and what it starts, and is never lifted.
    let start = || prepare().and_then(|()| command.spawn().map_err(cannot_run));
    let mut child =
        thread::scope(|scope| scope.spawn(start).join()).unwrap_or_else(|it| std::panic::resume_unwind(it))?;

    let started = Instant::now();
    let refusal = loop {
        if let Some(status) = child.try_wait()? {
            let stderr = String::from_utf8_lossy(&read(stderr)?).into();
            return Ok(Output { succeeded: status.success(), stdout: read(stdout)?, stderr });
        } else if started.elapsed() > timeout {
            break Cause::TimedOut.because(format_args!("{program} was ended after {} s", timeout.as_secs()));
        } else if stdout.metadata()?.len() + stderr.metadata()?.len() > MOST_OUTPUT {
            break Cause::Broken.because(format_args!("{program} printed more than {} MiB", MOST_OUTPUT >> 20));
        }
        thread::sleep(POLL);
    };
    child.kill().and_then(|()| child.wait()).map_err(cannot_run)?;
    Err(refusal)
}

fn read(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
