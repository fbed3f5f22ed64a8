//! How good or bad an answer looks.

use anstyle::{AnsiColor, Style};
use podfate_api::{Finding, Readiness, Severity, State};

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

    pub fn of_state(state: State) -> Self {
        match state {
            State::Invalid | State::Rejected | State::SandboxError | State::ContainerError => Self::Bad,
            State::Fails | State::FailsSomewhere | State::Blocked => Self::Bad,
            State::Unknown => Self::Unknown,
            State::Pending | State::Unschedulable | State::AlreadyFailing | State::Degraded => Self::Doubtful,
            State::Known | State::Waived => Self::Aside,
            State::Ready | State::Runs => Self::Good,
        }
    }

    /// The tone of a pod's state. One that is pending looks as bad as its worst finding.
    pub fn of_pod<'a>(state: State, findings: impl Iterator<Item = &'a Finding>) -> Self {
        let worst = findings.filter(|_| state == State::Pending).map(Self::of_finding).min();
        worst.unwrap_or(Self::of_state(state))
    }

    pub fn of_readiness(readiness: Readiness) -> Self {
        match readiness {
            Readiness::Blocked => Self::Bad,
            Readiness::Unknown => Self::Unknown,
            Readiness::AlreadyFailing => Self::Doubtful,
            Readiness::Ready => Self::Good,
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
