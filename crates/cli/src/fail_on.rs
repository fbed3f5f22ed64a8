//! The line that `--fail-on` draws.

use clap::ValueEnum;
use podfate_host::Verdict;

/// The mildest verdict that fails a run. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    Fails,
    FailsSomewhere,
    #[default]
    Unschedulable,
    Unknown,
    Degraded,
    Never,
}

impl FailOn {
    pub fn includes(self, verdict: Verdict) -> bool {
        verdict
            <= match self {
                Self::Fails => Verdict::Fails,
                Self::FailsSomewhere => Verdict::FailsSomewhere,
                Self::Unschedulable => Verdict::Unschedulable,
                Self::Unknown => Verdict::Unknown,
                Self::Degraded => Verdict::Degraded,
                Self::Never => return false,
            }
    }
}
