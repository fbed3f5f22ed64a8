//! Why the exit code is what it is.

use podfate_api::{Exit, State};

use crate::Report;
use crate::style::Tone;
use crate::words::counted;

impl Report<'_> {
    /// The last line of a report. `quote` wraps a flag.
    pub(crate) fn ending(&self, quote: impl Fn(&str) -> String) -> String {
        let (exit, code) = self.exit;
        let reason = match exit {
            Exit::Passed => self.why_it_passes(quote),
            Exit::Failed => self.failures(),
            Exit::Incomplete if self.summary.failed == 0 => self.omissions(),
            Exit::Incomplete => format!("{}. Also, {}", self.omissions(), self.failures()),
            Exit::NoWorkload => "the input holds no workload".into(),
            Exit::NothingTried => "no workload reaches a pool, so the change was tried on nothing".into(),
        };
        format!("Exit code {code}: {reason}.")
    }

    fn why_it_passes(&self, quote: impl Fn(&str) -> String) -> String {
        let count = |is_it: fn(State) -> bool| {
            self.summary.states.iter().filter(|(state, _)| is_it(**state)).map(|(_, count)| count).sum::<usize>()
        };
        let stopped = count(|state| Tone::of_state(state) == Tone::Bad || state == State::Unschedulable);
        let uncounted =
            |count, what| format!("{} does not count {} {what}", quote("--fail-on"), counted(count, "workload"));
        match (stopped, count(|state| state == State::Unknown)) {
            _ if self.summary.failed > 0 => "the findings go into the baseline".into(),
            (0, 0) if self.fleet.pools.iter().any(|pool| pool.is_down()) => {
                "no workload fails, and the faults of nodes do not count".into()
            }
            (0, 0) if self.summary.known + self.summary.waived > 0 => {
                "nothing fails that is not known or waived".into()
            }
            (0, 0) => "nothing fails".into(),
            (0, unknown) => uncounted(unknown, "with an unknown answer"),
            (stopped, _) => uncounted(stopped, "that will not start"),
        }
    }

    fn failures(&self) -> String {
        let pools = self.fleet.pools.iter().filter(|pool| pool.fails_the_run).count();
        let verb = if self.summary.failed + pools == 1 { "fails" } else { "fail" };
        format!("{} {verb} the run", nonzero([(self.summary.failed, "workload"), (pools, "pool")]).join(" and "))
    }

    fn omissions(&self) -> String {
        let releases = self.releases.unjudged.iter().map(|group| group.members.len()).sum();
        let unread = (!self.problems.is_empty())
            .then(|| format!("{} of the input could not be read", counted(self.problems.len(), "part")));
        let unjudged = (releases > 0).then(|| format!("{} could not be judged", counted(releases, "release")));
        let both = unread.into_iter().chain(unjudged).reduce(|unread, unjudged| format!("{unread}, and {unjudged}"));
        both.unwrap_or_else(|| "some of the input could not be read".into())
    }
}

fn nonzero(counts: [(usize, &str); 2]) -> Vec<String> {
    counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)).collect()
}
