//! A rule describes itself. `podfate rules` and the manual's reference are made from this.

use core::cmp::Ordering;

use super::Example;
use crate::base::prelude::*;

/// Who objects. These names are public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    ApiServer,
    Scheduler,
    Kubelet,
    Runtime,
    /// Nobody in the cluster: this is podfate's own advice.
    Podfate,
}

/// Whether the webhook may deny a workload for a rule's error.
///
/// A verdict may rest on states that pass. A denial may not, so a rule that reads a node's load, conditions, labels
/// or taints, a host's files or another object never denies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    Never,
    /// The error follows from the pod, the node's software, its gates and the facts that were given.
    Lasting,
    /// The error lasts, but the rule reads a kubelet setting that has a default.
    IfKubeletIsKnown,
    /// The error lasts, but the rule reads the API server's version or gates.
    IfApiServerIsKnown,
}

/// Whether the webhook passes a rule's errors and warnings on to whoever applies a workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    Always,
    /// The API server says it itself, or has dealt with it before a webhook is called.
    Never,
    /// The webhook warns unless Pod Security's `warn` mode already does.
    UnlessPodSecurityWarns,
    /// The webhook warns unless its view lags, since a release brings the object a moment before its workload.
    IfObjectsAreCurrent,
    /// The webhook warns unless the API server's gates are a guess, which an object that it accepted disproves.
    IfApiServerIsKnown,
}

/// One thing that podfate looks for. Each stands in its stage's `RULES`.
#[derive(Debug)]
pub struct Rule {
    /// Public: it never changes, and its meaning stays.
    pub id: &'static str,
    pub(crate) source: Source,
    /// One sentence on what it finds.
    pub summary: &'static str,
    /// Why that happens, what the user sees, and what to do, in Markdown.
    pub(crate) help: &'static str,
    pub(crate) example: Example,
    /// The code that it mirrors, as `repository/path/file.go: Function`. `None` if there is none.
    pub(crate) upstream: Option<&'static str>,
    pub(crate) denial: Denial,
    pub(crate) warning: Warning,
}

impl Rule {
    /// Who objects, as answers spell it.
    pub fn source(&self) -> &'static str {
        match self.source {
            Source::ApiServer => "api-server",
            Source::Scheduler => "scheduler",
            Source::Kubelet => "kubelet",
            Source::Runtime => "runtime",
            Source::Podfate => "podfate",
        }
    }

    /// The help with its example, as Markdown.
    pub(crate) fn full_help(&self) -> String {
        let denial = match self.denial {
            Denial::Never => "",
            Denial::Lasting => "\n\nIn deny mode the webhook may refuse a workload for this.",
            Denial::IfKubeletIsKnown => {
                "\n\nIn deny mode the webhook may refuse a workload for this, if it knows the kubelet's configuration."
            }
            Denial::IfApiServerIsKnown => {
                "\n\nIn deny mode the webhook may refuse a workload for this, if it knows the API server's gates."
            }
        };
        format!("{}{denial}\n\n{}", super::example::dedent(self.help).trim_end(), self.example.markdown())
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Rule {}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(other.id)
    }
}
