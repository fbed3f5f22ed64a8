//! Every rule, for the reference page and for checking waivers.

use crate::cluster::CONTEXT_KINDS;
use crate::operations::OPERATIONS;
use crate::prelude::*;
use crate::report::{Description, Rule};
use crate::versions::{NEWEST_MINOR, OLDEST_MINOR};
use crate::{admission, advice, apiserver, audit, fleet, sandbox, trial};

const RULES: &[Rule] = &[
    admission::affinity::AFFINITY,
    admission::affinity::NAME,
    admission::apparmor::UNENFORCEABLE,
    admission::features::POD_LEVEL,
    admission::features::SIDECAR,
    admission::features::UNDECLARED,
    admission::fit::NOT_ADVERTISED,
    admission::fit::OUT_OF,
    admission::groups_policy::UNSUPPORTED,
    admission::host_ports::TAKEN,
    admission::managers::UNDECIDED,
    admission::os::FIELD,
    admission::os::IGNORED,
    admission::os::LABEL,
    admission::preemption::FAILS,
    admission::preemption::PREEMPTS,
    admission::pressure::PRESSURE,
    admission::pressure::SHUTDOWN,
    admission::sysctls::FORBIDDEN,
    admission::taints::NOT_TOLERATED,
    advice::ignored::FIELD_IGNORED,
    advice::ignored::PRIVILEGED,
    advice::ignored::SIDECAR_HOST_PORT,
    advice::memory::TOO_LOW,
    advice::node::ID_RANGE,
    advice::node::STOCK,
    advice::node::VERSION,
    advice::node::WILL_NOT_START,
    advice::systems::HOST_NETWORK,
    advice::systems::HOST_PROCESS,
    advice::systems::LINUX_ONLY,
    advice::systems::UNSPECIFIED,
    advice::user_namespace::DISABLED,
    advice::user_namespace::IDMAP,
    advice::user_namespace::IGNORED,
    advice::user_namespace::UNMAPPED_ID,
    apiserver::gated::FIELD_DROPPED,
    apiserver::gated::HOST_USERS_DROPPED,
    apiserver::plugins::PRIORITY,
    apiserver::plugins::RUNTIME_CLASS,
    audit::cri_version::RULE,
    audit::dropped_host_users::RULE,
    audit::id_map::RULE,
    audit::namespaces::SHARED,
    audit::namespaces::USER_MISSING,
    audit::namespaces::WITHHELD,
    audit::streaming::RULE,
    fleet::candidate::MISSPELT,
    fleet::controllers::INVALID,
    fleet::scheduling::UNSCHEDULABLE,
    fleet::waivers::IGNORED,
    sandbox::container::encoding::NOT_UTF8,
    sandbox::container::encoding::SPLIT_CHARACTER,
    sandbox::container::environment::SOURCE,
    sandbox::container::hosts_file::ALIASES_IGNORED,
    sandbox::container::image::PULL_SECRET,
    sandbox::container::image::UNUSABLE,
    sandbox::container::mounts::DEVICE_PATH,
    sandbox::container::mounts::MISSING_KEY,
    sandbox::container::mounts::RECURSIVE_READ_ONLY,
    sandbox::container::mounts::SUB_PATH,
    sandbox::container::non_root::NO_EFFECT,
    sandbox::container::non_root::ROOT,
    sandbox::container::security::SECCOMP,
    sandbox::dns::NO_CLUSTER_DNS,
    sandbox::dns::RESOLV_CONF,
    sandbox::dns::TRIMMED,
    sandbox::hostname::TOO_LONG,
    sandbox::user_namespace::GATE_OFF,
    sandbox::user_namespace::NO_FREE_IDS,
    sandbox::user_namespace::UNSUPPORTED,
    sandbox::volume_plugins::REMOVED,
    sandbox::volumes::SET_UP,
    sandbox::NO_RUNTIME_CLASS,
    trial::ASSUMED,
];

/// Sorted by id.
pub(crate) fn rules() -> Vec<Rule> {
    let mut rules: Vec<Rule> =
        RULES.iter().chain(crate::status::RULES).copied().chain(apiserver::validation::rules()).collect();
    rules.sort_by_key(|rule| rule.id);
    rules
}

pub fn describe() -> Description {
    Description {
        version: env!("CARGO_PKG_VERSION").into(),
        kubelet_versions: (OLDEST_MINOR..=NEWEST_MINOR).map(|minor| format!("1.{minor}")).collect(),
        context_kinds: CONTEXT_KINDS.iter().map(|(_, kind)| (*kind).into()).collect(),
        operations: OPERATIONS.iter().map(|(name, _)| (*name).into()).collect(),
        rules: rules(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_are_unique_and_fit_an_annotation_key() {
        let rules = super::rules();
        for pair in rules.windows(2) {
            assert_ne!(pair[0].id, pair[1].id);
        }
        for rule in rules {
            assert_eq!(crate::apiserver::validation::names::label_value(rule.id), None, "{}", rule.id);
        }
    }
}
