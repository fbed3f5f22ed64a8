//! Every exit code.

use std::process::ExitCode;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Nothing fails.
    Passed = 0,
    /// A pod fails, or a verdict reaches the line that `--fail-on` draws.
    Failed = 1,
    /// The command could not run, or some input was unreadable. Usage errors, which clap reports, share this code.
    CouldNotRun = 2,
}

impl Exit {
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Passed }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
