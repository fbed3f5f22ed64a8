//! Whether an object exists: the one question that every stage asks about what a pod refers to.

use crate::cluster::ContextKind::{self, ConfigMap, Namespace, PriorityClass, Secret, ServiceAccount};
use crate::cluster::{Cluster, Machine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// The object is in the input, so rules may read it.
    Given,
    /// Kubernetes itself or something in the input makes it. What it will hold is not known.
    WillBeMade,
    /// The object does not exist, and nothing will make it: an error.
    Missing,
    /// The object does not exist, but a hook or an operator may make it: `unknown`, for want of `facts::LATER_OBJECTS`.
    MayComeLater,
    /// The object was neither given nor said to be absent. `Assumptions::note` tells of that.
    Assumed,
}

impl Cluster {
    /// Whether an object exists.
    ///
    /// `namespace` is that of the pod or claim that refers to the object, whether or not its kind has namespaces.
    pub fn presence(&self, kind: ContextKind, namespace: &str, name: &str) -> Presence {
        let objects = &self.objects;
        let is_promised = objects.promises.includes(kind, namespace, name);
        // `helm --create-namespace` and the like may take a namespace over.
        if kind != Namespace && !is_promised && !is_built_in(kind, name) && objects.is_removed(kind, namespace, name) {
            return Presence::Missing;
        }
        // Its maker rewrites a ConfigMap or Secret, so the keys that it has today prove nothing.
        let will_be_rewritten = is_promised && matches!(kind, ConfigMap | Secret);
        if objects.has(kind, namespace, name) && !will_be_rewritten {
            return Presence::Given;
        }
        if is_promised || is_built_in(kind, name) {
            return Presence::WillBeMade;
        }
        let is_refused = objects.is_never_made(kind, namespace, name);
        if is_refused || self.assumptions.was_not_found(kind, name) || self.nothing_will_add(kind, namespace) {
            return Presence::Missing;
        }
        match kind {
            _ if !objects.inventory.covers(kind, namespace) => Presence::Assumed,
            // `helm --create-namespace` and the like make a namespace that no manifest shows.
            ConfigMap | Secret | Namespace => Presence::MayComeLater,
            _ => Presence::Missing,
        }
    }

    /// Whether the given objects of a kind are all that there are, so that a rule may rest on there being no default
    /// class, or no volume to bind.
    pub fn has_all(&self, kind: ContextKind, namespace: &str) -> bool {
        self.objects.inventory.covers(kind, namespace) || self.nothing_will_add(kind, namespace)
    }

    /// Whether an Inventory says that the given workloads of a kind are all that run.
    pub fn has_all_workloads(&self, kind: &str, namespace: &str) -> bool {
        self.objects.inventory.covers_workloads(kind, namespace)
    }

    /// Whether a host path that the node's facts do not list is missing. Every node has some, so no list is no answer.
    pub fn has_all_host_paths(&self, machine: &Machine) -> bool {
        let facts = &machine.facts;
        self.assumptions.complete && !(facts.host_directories.is_empty() && facts.host_files.is_empty())
    }

    /// What `--complete` says of a kind.
    fn nothing_will_add(&self, kind: ContextKind, namespace: &str) -> bool {
        let applies = match kind {
            Namespace => false,
            // Accounts often come with their namespace and not with a release.
            ServiceAccount => self.objects.has(Namespace, "", namespace),
            _ => true,
        };
        self.assumptions.complete && applies
    }
}

/// Whether the control plane makes this object in every cluster or namespace.
fn is_built_in(kind: ContextKind, name: &str) -> bool {
    matches!(
        (kind, name),
        (ServiceAccount, "default")
            | (ConfigMap, "kube-root-ca.crt")
            | (PriorityClass, "system-node-critical" | "system-cluster-critical")
            | (Namespace, "default" | "kube-system" | "kube-public" | "kube-node-lease")
    )
}
