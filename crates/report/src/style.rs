//! How good or bad an answer looks.

use anstyle::{AnsiColor, Style};
use podfate_host::{Finding, Outcome, Severity, Verdict};

use crate::{Entry, Readiness, Standing};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GUTTER: Style = AnsiColor::Blue.on_default().bold();

/// Worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Bad,
    Unknown,
    Doubtful,
    Aside,
    Good,
}

impl Tone {
    pub fn of_finding(finding: &Finding) -> Self {
        match finding.severity {
            _ if finding.waiver.is_some() => Self::Aside,
            Severity::Error => Self::Bad,
            Severity::Unknown => Self::Unknown,
            Severity::Warning => Self::Doubtful,
            Severity::Note => Self::Aside,
        }
    }

    /// The worst of the findings that count. Without any, a pod that may not start was waived.
    pub fn of_outcome<'a>(outcome: Outcome, mut findings: impl Iterator<Item = &'a Finding> + Clone) -> Self {
        if let Some(worst) = findings.clone().map(Self::of_finding).filter(|tone| *tone != Self::Aside).min() {
            return worst;
        }
        let is_stopped = findings.any(|finding| finding.severity == Severity::Error);
        if outcome == Outcome::Runs && !is_stopped { Self::Good } else { Self::Aside }
    }

    pub fn of_readiness(readiness: Readiness) -> Self {
        match readiness {
            Readiness::Blocked => Self::Bad,
            Readiness::Unknown => Self::Unknown,
            Readiness::AlreadyFailing => Self::Doubtful,
            Readiness::Ready => Self::Good,
        }
    }

    pub fn of_entry(entry: &Entry) -> Self {
        match &entry.standing {
            Standing::Shifted(shift) => Self::of_readiness(shift.readiness),
            Standing::Judged { verdict: Verdict::Fails | Verdict::FailsSomewhere } => Self::Bad,
            Standing::Judged { verdict: Verdict::Unknown } => Self::Unknown,
            Standing::Judged { verdict: Verdict::Unschedulable | Verdict::Degraded } => Self::Doubtful,
            Standing::Judged { verdict: Verdict::Runs } if entry.is_waived() => Self::Aside,
            Standing::Judged { verdict: Verdict::Runs } => Self::Good,
        }
    }

    pub fn style(self) -> Style {
        let color = match self {
            Self::Bad => AnsiColor::Red,
            Self::Unknown => AnsiColor::Magenta,
            Self::Doubtful => AnsiColor::Yellow,
            Self::Aside => AnsiColor::Cyan,
            Self::Good => AnsiColor::Green,
        };
        color.on_default().bold()
    }

    /// Its one character in a crowded grid.
    pub fn mark(self) -> char {
        match self {
            Self::Bad => 'X',
            Self::Unknown => '?',
            Self::Doubtful => '!',
            Self::Aside => 'w',
            Self::Good => '+',
        }
    }
}
