//! Findings on nodes themselves, whatever runs on them.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::cluster::nodes::kinds::{IdRange, SubIdsError};
use crate::cluster::nodes::subordinate_ids::{DEFAULT_LENGTH, ID_SPACE, default_range, ids_per_pod};
use crate::cluster::{Cluster, Machine};
use crate::model::sysctl::{Namespace, normalise};
use crate::model::versions::{NEWEST_MINOR, OLDEST_MINOR, VersionChange};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static STOCK: Rule = Rule {
    id: "stock-node",
    source: Source::Podfate,
    summary: "No nodes were described, so podfate assumes a stock node.",
    help: "
        Without a cluster file, podfate judges pods on a current Linux node with default settings, any labels and room
        to spare. A pod that asks for Windows gets a Windows one. Your nodes may differ: `podfate snapshot` writes a
        cluster file that describes them.
    ",
    example: Example::pod("containers: [{name: app, image: app}]").asking("pools", "").on("
        {apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: workers}}  # right
        "),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static VERSION: Rule = Rule {
    id: "kubelet-version-unknown",
    source: Source::Podfate,
    summary: "The kubelet is older or newer than the versions that podfate knows, and is judged as the nearest.",
    help: "
        podfate knows the feature gates and behaviour of a range of kubelet versions. It judges any other as the nearest
        one in that range, so its answer may miss what changed. Upgrade podfate for a newer kubelet, and the node for an
        older one.
    ",
    example: Example::nodes().on_pool(
        "
        node:
          status:
            nodeInfo: {kubeletVersion: v1.28.9}  # wrong
            nodeInfo: {kubeletVersion: v1.34.3}  # right
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static WILL_NOT_START: Rule = Rule {
    id: "kubelet-will-not-start",
    source: Source::Kubelet,
    summary: "The kubelet refuses to start with this configuration on this host.",
    help: "
        A kubelet checks its configuration and its host when it starts, and exits if they do not suit its version: a
        cgroup v1 host, say, or a feature gate that has been locked, removed or made to depend on another. The node
        goes NotReady, and its pods are evicted some minutes later. A running kubelet shows no sign of this, so it
        usually comes to light during an upgrade.
    ",
    example: Example::nodes().on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.35.0}}}
        facts: {cgroupVersion: 1}  # wrong
        facts: {cgroupVersion: 2}  # right
        ",
    ),
    upstream: Some("kubernetes/cmd/kubelet/app/server.go: NewKubeletCommand"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static ID_RANGE: Rule = Rule {
    id: "subordinate-id-range",
    source: Source::Kubelet,
    summary: "The kubelet user's subordinate ID range stops the kubelet, or holds a block that the kernel refuses.",
    help: "
        If the host has a user named `kubelet`, user namespaces take their IDs from its range in /etc/subuid and
        /etc/subgid. That must be one range, which starts at a multiple of 65,536 and holds a block for each of
        `maxPods`. Otherwise the kubelet exits when it starts. The range that `useradd` gives does not do.
    ",
    example: Example::nodes().on_pool(
        "
        facts:
          subIDs: {first: 100000, count: 65536}  # wrong
          subIDs: {first: 65536, count: 7208960}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/userns/userns_manager.go: MakeUserNsManager"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) const NO_START: &str = "The kubelet exits at its next start, and the node goes NotReady.";

pub(super) fn findings(machine: &Machine) -> Vec<Finding> {
    let all = [
        stock(machine),
        version(machine),
        cgroup_v1(machine),
        sysctl_patterns(machine),
        block_length(machine).or_else(|| check_id_range(machine)),
    ];
    all.into_iter().flatten().collect()
}

fn stock(machine: &Machine) -> Option<Finding> {
    let host = if machine.is_windows() {
        "Windows node"
    } else {
        "Linux node (cgroup v2, systemd, AppArmor, user namespaces)"
    };
    let message =
        || format!("assuming a stock {host} with kubelet {}, any labels and room to spare", machine.kubelet.version);
    machine.is_stock.then(|| STOCK.note(FieldPath::ROOT, message()).fix("Describe your nodes with --cluster."))
}

fn version(machine: &Machine) -> Option<Finding> {
    let version = machine.kubelet.version;
    let judged_as = match version.minor {
        ..OLDEST_MINOR => format!("1.{OLDEST_MINOR} with the known faults of its own release"),
        OLDEST_MINOR..=NEWEST_MINOR => return None,
        _ => format!("1.{NEWEST_MINOR}"),
    };
    let message = format!("kubelet {version} is judged as {judged_as}");
    Some(if version.minor < OLDEST_MINOR {
        VERSION.note(FieldPath::ROOT, message).fix("Upgrade the kubelet.")
    } else {
        VERSION.assumption(&facts::NEWER_VERSION, FieldPath::ROOT, message)
    })
}

/// Notes an API server that is newer than podfate knows, unless a kubelet has said as much.
pub(super) fn newer_api(cluster: &Cluster) -> Option<Finding> {
    let version = cluster.api.version;
    if version.minor <= NEWEST_MINOR
        || cluster.pools.iter().all(|pool| pool.machine.kubelet.version.minor > NEWEST_MINOR)
    {
        return None;
    }
    let message = format!("API server {version} is judged as 1.{NEWEST_MINOR}");
    Some(VERSION.assumption(&facts::NEWER_VERSION, FieldPath::ROOT, message))
}

fn cgroup_v1(machine: &Machine) -> Option<Finding> {
    let refuses = machine.config.fail_cgroup_v1.unwrap_or(machine.kubelet.has(VersionChange::CgroupV1FailsByDefault));
    (refuses && !machine.is_cgroup_v2() && !machine.is_windows()).then(|| {
        let message = format!("kubelet {} refuses a cgroup v1 host", machine.kubelet.version);
        let finding = if machine.may_allow_cgroup_v1 {
            let message = format!("{message}, unless the failCgroupV1: false that it reports is in its file");
            WILL_NOT_START.unknown(&facts::KUBELET_FILE, FieldPath::ROOT, message)
        } else {
            WILL_NOT_START
                .error(FieldPath::ROOT, message)
                .fix("Move the host to cgroup v2, or set failCgroupV1: false.")
        };
        finding.consequence(NO_START)
    })
}

fn sysctl_patterns(machine: &Machine) -> Option<Finding> {
    let pattern = machine.config.allowed_unsafe_sysctls.iter().find(|it| Namespace::of(&normalise(it)).is_none())?;
    let finding =
        WILL_NOT_START.error(FieldPath::ROOT, format!("the sysctls {} are not known to be namespaced", quote(pattern)));
    Some(finding.consequence(NO_START).fix("Remove that entry from allowedUnsafeSysctls."))
}

fn block_length(machine: &Machine) -> Option<Finding> {
    if !machine.kubelet.has(VersionChange::IdsPerPodIsValidated) {
        return None;
    }
    let length = machine.config.user_namespaces.ids_per_pod?;
    let finding = if machine.is_windows() {
        WILL_NOT_START
            .error(FieldPath::ROOT, "a Windows kubelet refuses the userNamespaces setting")
            .fix("Remove userNamespaces from its configuration.")
    } else if length % DEFAULT_LENGTH != 0 || !(DEFAULT_LENGTH..ID_SPACE).contains(&length) {
        WILL_NOT_START
            .error(FieldPath::ROOT, format!("the kubelet refuses {length} as userNamespaces.idsPerPod"))
            .fix(format!("Use a multiple of {DEFAULT_LENGTH} that is above 0 and below {ID_SPACE}."))
    } else {
        return None;
    };
    Some(finding.consequence(NO_START))
}

pub(super) fn check_id_range(machine: &Machine) -> Option<Finding> {
    if !machine.makes_user_namespaces() || !machine.kubelet.has(VersionChange::HostUsersIsEnforced) {
        return None;
    }
    let (length, max_pods) = (ids_per_pod(machine), u64::from(machine.max_pods()));
    let is_fixed = machine.kubelet.has(VersionChange::IdRangesFixed);
    let error = machine.facts.sub_ids_error.filter(|error| !(is_fixed && *error == SubIdsError::NoGetsubids));
    let given = machine.facts.sub_ids.clone();
    let is_default = given.is_none() && error.is_none();
    let fatal = |message: String| {
        let fix = if is_default {
            format!("Make userNamespaces.idsPerPod a power of two that leaves room for {max_pods} pods.")
        } else {
            format!(
                "Give the kubelet user one range in /etc/subuid and /etc/subgid, such as kubelet:{length}:{}, and install getsubids.",
                length * max_pods
            )
        };
        Some(ID_RANGE.error(FieldPath::ROOT, message).consequence(NO_START).fix(fix))
    };
    if let Some(error) = error {
        return fatal(String::from(match error {
            SubIdsError::NoGetsubids => r#"exec: "getsubids": executable file not found in $PATH"#,
            SubIdsError::NoEntry => r#"error retrieving additional uids for user "kubelet""#,
            SubIdsError::SeveralRanges => r#"the subordinate IDs of user "kubelet" must contain only one line"#,
            SubIdsError::Mismatched => r#"mismatched subuids and subgids for user "kubelet""#,
        }));
    }
    let IdRange { first, count } = given.unwrap_or_else(|| default_range(machine));
    if first % length != 0 {
        fatal(format!("kubelet user assigned ID {first} is not a multiple of {length}"))
    } else if first < length {
        fatal(format!("kubelet user assigned ID {first} must be greater or equal to {length}"))
    } else if count % length != 0 {
        fatal(format!("kubelet user assigned IDs length {count} is not a multiple of {length}"))
    } else if count / length < max_pods {
        fatal(format!("kubelet user assigned IDs are not enough to support {max_pods} pods"))
    } else if first + count < ID_SPACE || is_default {
        // Nobody can shorten the default range, and few pods ever draw its last block.
        None
    } else if is_fixed {
        fatal("the kubelet user's range reaches ID 4294967295".into())
    } else {
        let finding = ID_RANGE.warning(
            FieldPath::ROOT,
            "the kubelet user's range reaches ID 4294967295, which the kernel refuses to map",
        );
        Some(
            finding
                .consequence("A pod that draws the last block fails to start.")
                .fix(format!("Shorten the range by {length}.")),
        )
    }
}
