//! The words in which answers are given.

use crate::prelude::*;

words! {
    /// How much a finding matters, gravest first.
    Severity {
        /// The pod fails.
        Error = "error",
        /// The pod runs, but not as asked, or it waits for a node.
        Warning = "warning",
        /// The answer hangs on a fact that nobody gave.
        Unknown = "unknown",
        /// Advice, or an assumption. It never changes a verdict.
        Note = "note",
    }
}

words! {
    /// What the API server and the kubelet do with one pod on one node, earliest refusal first.
    Outcome {
        /// The API server refuses it.
        Invalid = "invalid",
        /// The kubelet refuses it at admission.
        Rejected = "rejected",
        /// It stays Pending without a sandbox.
        SandboxError = "sandbox-error",
        /// It stays Pending because a container cannot be created.
        ContainerError = "container-error",
        /// Nothing in the kubelet stops it.
        Runs = "runs",
        /// No failure is certain, and a named fact would decide.
        Unknown = "unknown",
    }
}

words! {
    /// The five parties that can stop a pod, in the order in which it meets them.
    Stage {
        /// `kubectl apply` fails.
        ApiServer = "api-server",
        /// The API server refuses the pod that the controller makes.
        Controller = "controller",
        /// The pod gets no node.
        Scheduler = "scheduler",
        /// The kubelet rejects the pod, or cannot set it up.
        Kubelet = "kubelet",
        /// The container runtime or the kernel refuses.
        Runtime = "runtime",
    }
}

words! {
    /// What becomes of a workload over the pools that it can reach, worst first. A waived finding does not count.
    Verdict {
        /// It fails on every pool.
        Fails = "fails",
        /// It fails on some pools.
        FailsSomewhere = "fails-somewhere",
        /// It reaches no pool.
        Unschedulable = "unschedulable",
        /// No failure is certain, and some pool's outcome is unknown.
        Unknown = "unknown",
        /// It runs, but not as asked.
        Degraded = "degraded",
        /// It runs as asked.
        Runs = "runs",
    }
}

words! {
    /// Whether a change can go ahead, worst first.
    Readiness {
        /// The change makes the pod fail.
        Blocked = "blocked",
        /// A fact that nobody gave would decide.
        Unknown = "unknown",
        /// The pod fails without the change too.
        AlreadyFailing = "already-failing",
        /// The change does the pod no harm.
        Ready = "ready",
    }
}

words! {
    /// The one word to show for a workload, or for its pod on one pool. Unlike a verdict or an outcome, it is `runs`
    /// only if the pod starts.
    State {
        /// On a pool: the API server refuses the pod.
        Invalid = "invalid",
        /// On a pool: the kubelet refuses the pod at admission.
        Rejected = "rejected",
        /// On a pool: the pod gets no sandbox.
        SandboxError = "sandbox-error",
        /// On a pool: a container cannot be created.
        ContainerError = "container-error",
        /// On a pool: the scheduler holds the pod back.
        Pending = "pending",
        /// A workload fails on every pool. On a pool: the runtime or the kernel refuses.
        Fails = "fails",
        /// A workload fails on some pools.
        FailsSomewhere = "fails-somewhere",
        /// A workload reaches no pool.
        Unschedulable = "unschedulable",
        /// The change makes the pod fail.
        Blocked = "blocked",
        /// A fact that nobody gave would decide.
        Unknown = "unknown",
        /// The pod fails without the change too.
        AlreadyFailing = "already-failing",
        /// The pod starts, but not as asked.
        Degraded = "degraded",
        /// The change does the pod no harm.
        Ready = "ready",
        /// The pod starts as asked.
        Runs = "runs",
        /// The pod may not start, and the baseline knows why.
        Known = "known",
        /// The pod may not start, and a waiver covers that.
        Waived = "waived",
    }
}

words! {
    /// The mildest verdict or readiness that fails a run. Each includes those before it.
    FailOn {
        /// For `check`.
        Fails = "fails",
        /// For `check`.
        FailsSomewhere = "fails-somewhere",
        /// The default of `check`.
        Unschedulable = "unschedulable",
        /// The default of `what-if`.
        Blocked = "blocked",
        /// For both.
        Unknown = "unknown",
        /// For `check`.
        Degraded = "degraded",
        /// Nothing fails the run.
        Never = "never",
    }
}

words! {
    /// How an object stands to what runs now.
    Novelty {
        /// Nothing of its name runs.
        New = "new",
        /// It replaces another version of itself.
        Updated = "updated",
        /// It runs already, just as it is.
        Unchanged = "unchanged",
    }
}
