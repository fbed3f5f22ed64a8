//! A node as rules see it: what its pool shares, and what is its own.

use core::ops::Deref;

use super::choices::Choices;
use super::kinds::{Facts, HandlerFeatures, KubeletConfig, NodeObject, Os, RuntimeFeatures, Taint, UsedIds};
use crate::base::prelude::*;
use crate::base::quantity::{Amounts, Milli};
use crate::model::versions::{Gate, KubeComponent, VersionChange, leading_numbers};

/// What like nodes have in common.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub os: Os,
    pub kubelet: KubeComponent,
    /// The Node without its [`Member`]'s parts.
    pub object: NodeObject,
    /// The given configuration, or else the defaults and a cluster DNS.
    pub config: KubeletConfig,
    pub config_is_known: bool,
    /// Whether an earlier kubelet reported `failCgroupV1: false`, which may or may not have been its default.
    pub may_allow_cgroup_v1: bool,
    /// The facts without the configuration and the [`Member`]'s parts.
    pub facts: Facts,
    /// Whether the node has whatever labels a pod asks for, the OS aside, since nobody described it.
    pub has_any_labels: bool,
    pub is_stock: bool,
    /// What is still open, for a node that is yet to be made.
    pub choices: Option<Choices>,
}

/// What tells one node from the others of its pool.
#[derive(Clone, Debug, Default)]
pub(crate) struct Member {
    pub name: String,
    /// Labels that differ on every node.
    pub labels: Labels,
    /// Taints that come and go.
    pub taints: Vec<Taint>,
    /// The pressure conditions that hold.
    pub pressure: Vec<&'static str>,
    pub is_shutting_down: bool,
    pub addresses: Vec<v1::NodeAddress>,
    pub capacity: Amounts,
    /// What pods may use. Empty if nobody gave a size, which means room to spare.
    pub allocatable: Amounts,
    /// The kubelet's `--node-ip`.
    pub node_ips: Vec<String>,
    pub sandbox_ips: Option<Vec<String>>,
    pub hosts_file: Option<String>,
    pub used_user_namespaces: Vec<UsedIds>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub machine: &'a Machine,
    pub member: &'a Member,
}

impl Deref for Node<'_> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        self.machine
    }
}

/// What a runtime handler says of one feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    Yes,
    No,
    /// The runtime reports no handlers at all.
    NoHandlers,
    /// The runtime reports handlers, but not this one.
    NoSuchHandler,
    Unknown,
}

impl<'a> Node<'a> {
    pub fn label(&self, key: &str) -> Option<&'a str> {
        self.machine.object.metadata.labels.get(key).or_else(|| self.member.labels.get(key)).map(String::as_str)
    }

    /// How much of a resource pods may use. `None` if there is no telling, which means room to spare.
    pub fn allocatable(&self, resource: &str) -> Option<Milli> {
        let sizes = &self.member.allocatable;
        let most = || self.choices.as_ref()?.most_of(resource);
        sizes.get(resource).copied().or_else(most).or_else(|| match resource {
            "pods" if !self.is_stock => Some(Milli::from(self.max_pods()) * 1000),
            "pods" | "cpu" | "memory" | "ephemeral-storage" => None,
            _ => (!sizes.is_empty()).then_some(0),
        })
    }

    /// The machine's size, or a plausible one: values derived from it never decide an outcome.
    pub fn capacity(&self, resource: &str) -> Milli {
        let plausible = match resource {
            "cpu" => 8,
            "memory" => 32 << 30,
            _ => 100 << 30,
        };
        let given = self.member.capacity.get(resource).or_else(|| self.member.allocatable.get(resource));
        given.copied().filter(|amount| *amount > 0).unwrap_or(plausible * 1000)
    }
}

impl Machine {
    pub fn is_windows(&self) -> bool {
        self.os == Os::Windows
    }

    pub fn max_pods(&self) -> u32 {
        self.config.max_pods.filter(|most| *most > 0).unwrap_or(110)
    }

    pub fn root_dir(&self) -> &str {
        self.facts.root_dir.given().unwrap_or("/var/lib/kubelet")
    }

    pub fn is_cgroup_v2(&self) -> bool {
        self.facts.cgroup_version != Some(1)
    }

    /// The kernel's version. Empty if nobody gave one.
    pub fn kernel(&self) -> &str {
        let fact = &self.facts.kernel_version;
        if fact.is_empty() { &self.object.status.node_info.kernel_version } else { fact }
    }

    /// The container runtime's name and its version's numbers. Either is empty if nobody gave it.
    pub fn runtime(&self) -> (&str, Vec<u32>) {
        let reported = &self.object.status.node_info.container_runtime_version;
        match reported.split_once("://") {
            Some((name, version)) => (name, leading_numbers(version.trim_start_matches('v'))),
            None => (self.facts.runtime.as_ref().map_or("", |runtime| &runtime.name), Vec::new()),
        }
    }

    /// A runtime that nobody named is taken to be the usual one.
    pub fn has_containerd(&self) -> bool {
        matches!(self.runtime().0, "containerd" | "")
    }

    /// A kernel that nobody named is a current one. An unreadable version is older than any.
    pub fn kernel_is_at_least(&self, major: u32, minor: u32) -> bool {
        self.kernel().is_empty() || leading_numbers(self.kernel().trim_start_matches('v'))[..] >= [major, minor][..]
    }

    /// Whether a runtime handler has a feature.
    ///
    /// `handler` is `None` for a RuntimeClass that nobody gave, and empty for the default handler.
    pub fn handler_support(&self, handler: Option<&str>, feature: fn(&HandlerFeatures) -> Option<bool>) -> Support {
        // The runtime leaves false out, but a Node leaves out what its kubelet is too old to publish.
        let reported = self.facts.runtime.as_ref().and_then(|runtime| runtime.handlers.as_ref());
        let (handlers, unsaid) = match (reported, &self.object.status.runtime_handlers) {
            (Some(handlers), _) => (handlers, Support::No),
            (None, Some(handlers)) => (handlers, Support::Unknown),
            (None, None) => return Support::Unknown,
        };
        if handlers.is_empty() {
            return Support::NoHandlers;
        }
        let Some(handler) = handler else { return Support::Unknown };
        match handlers.iter().find(|known| known.name == handler).map(|known| feature(&known.features)) {
            Some(Some(true)) => Support::Yes,
            Some(Some(false)) => Support::No,
            Some(None) => unsaid,
            None if self.is_stock => Support::Unknown,
            None => Support::NoSuchHandler,
        }
    }

    /// A feature of the runtime as a whole. `None` if nobody said.
    pub fn runtime_feature(&self, feature: fn(&RuntimeFeatures) -> Option<bool>) -> Option<bool> {
        let asked =
            self.facts.runtime.as_ref().filter(|runtime| runtime.features.is_some() || runtime.handlers.is_some());
        let reported = asked.map(|runtime| runtime.features.as_ref().and_then(feature).on());
        self.object.status.features.as_ref().and_then(feature).or(reported)
    }

    /// Whether a `hostUsers: false` pod runs here with the host's users, and without an error.
    pub fn ignores_host_users(&self) -> bool {
        if self.kubelet.has(VersionChange::HostUsersIsEnforced) {
            return self.is_windows();
        }
        let has_old_runtime = self.object.status.node_info.container_runtime_version.starts_with("containerd://1.6");
        !self.makes_user_namespaces() || has_old_runtime
    }

    /// Whether this kubelet gives a `hostUsers: false` pod to the runtime as one.
    pub fn makes_user_namespaces(&self) -> bool {
        !self.is_windows() && self.kubelet.enables(Gate::UserNamespacesSupport)
    }
}
