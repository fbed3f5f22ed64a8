//! What the kubelet does with an admitted pod: volumes, the sandbox, then each container.
//!
//! Deciding and building are apart. `check` only looks for errors; `build` also writes the CRI requests.

mod cgroups;
pub(crate) mod container;
mod cri;
pub(crate) mod dns;
pub(crate) mod hostname;
mod paths;
mod request;
mod resources;
pub(crate) mod user_namespace;
pub(crate) mod volume_plugins;
pub(crate) mod volumes;

use serde::Serialize;
use serde_json::{Value, json};

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::{Finding, Outcome, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(super) const RULES: &[&Rule] = &[
    &container::encoding::NOT_UTF8,
    &container::encoding::SPLIT_CHARACTER,
    &container::environment::SOURCE,
    &container::hosts_file::ALIASES_IGNORED,
    &container::image::UNUSABLE,
    &container::image::PULL_SECRET,
    &container::mounts::SUB_PATH,
    &container::mounts::MISSING_KEY,
    &container::mounts::RECURSIVE_READ_ONLY,
    &container::mounts::DEVICE_PATH,
    &container::non_root::ROOT,
    &container::non_root::NO_EFFECT,
    &container::security::SECCOMP,
    &dns::TRIMMED,
    &dns::NO_CLUSTER_DNS,
    &dns::RESOLV_CONF,
    &hostname::TOO_LONG,
    &NO_RUNTIME_CLASS,
    &user_namespace::GATE_OFF,
    &user_namespace::UNSUPPORTED,
    &user_namespace::NO_FREE_IDS,
    &volume_plugins::REMOVED,
    &volumes::SET_UP,
];

pub(crate) static NO_RUNTIME_CLASS: Rule = Rule {
    id: "runtime-class-deleted",
    source: Source::Kubelet,
    summary: "The pod's RuntimeClass was deleted after the pod was created.",
    ..Rule::UNDESCRIBED
};

/// What reaches the runtime. A message that the kubelet never gets to send is absent.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Built {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Value>,
    #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub containers: Vec<(String, Value)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub container_errors: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub etc_hosts: Option<String>,
}

fn as_map<S: serde::Serializer>(entries: &[(String, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, config)| (name, config)))
}

/// What the sandbox and its containers share.
pub(crate) struct Sandbox {
    pub hostname: hostname::Hostname,
    pub user_namespace: user_namespace::UserNamespace,
}

pub(super) fn check(trial: &mut Trial) {
    sync(trial, None);
}

pub(super) fn build(trial: &mut Trial) -> Built {
    let mut built = Built::default();
    sync(trial, Some(&mut built));
    built
}

fn sync(trial: &mut Trial, mut built: Option<&mut Built>) {
    volumes::check(trial);
    container::image::check_pull_secrets(trial);
    let dns = dns::configure(trial, built.is_some());
    let hostname = hostname::choose(trial);
    check_runtime_class(trial);
    let sandbox = Sandbox { hostname, user_namespace: user_namespace::allocate(trial) };
    if let Some(built) = built.as_deref_mut().filter(|_| trial.is_reached) {
        built.sandbox = Some(request::build(trial, &sandbox, &dns));
    }

    for slot in trial.pod.containers() {
        let wants_config = built.is_some() && trial.is_reached;
        // Init containers start one to a sync. Without any, all containers start in the sandbox's own sync.
        let is_first_sync =
            if slot.is_init { slot.index == 0 } else { trial.pod.spec.init_containers.items().is_empty() };
        let result = container::create(trial, slot, &sandbox, wants_config, is_first_sync);
        match (result, built.as_deref_mut().filter(|_| wants_config)) {
            (Ok(Some(created)), Some(built)) => {
                built.etc_hosts = built.etc_hosts.take().or(created.hosts_file);
                built.containers.push((slot.name.clone(), created.config));
            }
            (Ok(_), _) => {}
            (Err(errors), built) => {
                if let Some((built, first)) = built.zip(errors.first()) {
                    container::write_events(trial, slot, first);
                    built
                        .container_errors
                        .insert(slot.name.clone(), json!({"reason": first.reason, "message": first.message}));
                }
                errors.into_iter().for_each(|error| trial.stop(Outcome::ContainerError, error));
                trial.is_reached &= !slot.is_init;
            }
        }
    }
}

fn fail(trial: &mut Trial, mut finding: Finding) {
    finding.message.insert_str(0, "Failed to create pod sandbox: ");
    trial.halt(Outcome::SandboxError, finding.reason("FailedCreatePodSandBox"));
}

fn check_runtime_class(trial: &mut Trial) {
    let name = trial.pod.spec.runtime_class_name.text();
    if trial.cluster.handler(trial.pod).is_none()
        && trial.cluster.assumptions.is_missing("RuntimeClass", name)
        && !trial.was_refused
    {
        let finding = NO_RUNTIME_CLASS
            .error("spec.runtimeClassName", format!("runtimeclass.node.k8s.io {} not found", quote(name)));
        fail(trial, finding.fix("Create the RuntimeClass again."));
    }
}
