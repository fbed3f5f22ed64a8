//! The runtime file: what the runtime reports of one pod, and what else the kubelet knows.

use core::cmp::Reverse;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::cri::{Instance, Sandbox, State};
use crate::base::InputError;
use crate::base::json;
use crate::base::prelude::*;

const POD_UID: &str = "io.kubernetes.pod.uid";
const KEYS: [&str; 8] =
    ["sandboxes", "containers", "cached", "probes", "terminationMessages", "backOff", "diskUsage", "volumeUsage"];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Runtime {
    /// Newest first, like the containers.
    pub sandboxes: Vec<Sandbox>,
    pub containers: Vec<Instance>,
    /// The kubelet's own last status, where it may differ from the API's.
    pub cached: Option<v1::PodStatus>,
    /// The probes' results, by container name.
    pub probes: BTreeMap<String, Probes>,
    /// The termination messages, by container ID.
    pub termination_messages: Labels,
    /// The containers that wait out a crash-loop back-off.
    pub back_off: Vec<String>,
    /// Bytes of writable layer and logs, by container name.
    pub disk_usage: BTreeMap<String, u64>,
    /// Bytes in use, by volume name.
    pub volume_usage: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Probes {
    pub startup: Option<bool>,
    pub readiness: Option<bool>,
    /// The liveness probe's result, which is not read: its effect is an exit, which the runtime shows.
    #[serde(rename = "liveness")]
    _liveness: IgnoredAny,
}

impl Runtime {
    /// Reads a runtime file, what crictl prints, or a list of those. Other pods' entries are left out.
    pub fn read(value: &Value, uid: &str) -> Result<Self, InputError> {
        let mut runtime = Self::default();
        match value {
            Value::Array(documents) => {
                for (index, document) in documents.iter().enumerate() {
                    runtime.add(document, &FieldPath::ROOT).map_err(|error| error.in_item("runtime", index))?;
                }
            }
            document => runtime.add(document, &FieldPath::ROOT).map_err(|error| error.within("runtime"))?,
        }
        let given = runtime.sandboxes.len() + runtime.containers.len();
        let own = |labels: &Labels| uid.is_empty() || labels.get(POD_UID).is_none_or(|label| label == uid);
        runtime.sandboxes.retain(|sandbox| own(&sandbox.labels));
        runtime.containers.retain(|instance| own(&instance.labels));
        if given > 0 && runtime.is_empty() {
            let message = format!("every sandbox and container belongs to another pod than UID {uid}");
            return Err(InputError::new(FieldPath::ROOT, message).within("runtime"));
        }
        runtime.sandboxes.sort_by_key(|sandbox| Reverse(sandbox.created_at));
        runtime.containers.sort_by_key(|instance| Reverse(instance.created_at));
        Ok(runtime)
    }

    fn add(&mut self, document: &Value, base: &FieldPath) -> Result<(), InputError> {
        let fields = match document {
            Value::Object(fields) => fields,
            // crictl prints a list when it is given several IDs.
            Value::Array(items) if base.is_root() => {
                return items
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, item)| self.add(item, &FieldPath::ROOT.then(index)));
            }
            _ => return Err(InputError::new(base.clone(), "expected a runtime file or the output of crictl")),
        };
        if let Some(status) = fields.get("status") {
            return self.add_inspected(status, &path!(base, status));
        }
        // `crictl pods` and `crictl ps` list too little: no addresses, times or exit codes.
        if fields.contains_key("items") || document.pointer("/containers/0/podSandboxId").is_some() {
            return Err(InputError::new(base.clone(), "this is a listing; use `crictl inspectp` and `crictl inspect`"));
        }
        if let Some(key) = fields.keys().find(|key| !KEYS.contains(&key.as_str())) {
            let message = format!("unknown field `{key}`; a runtime file has {}", KEYS.join(", "));
            return Err(InputError::new(base.clone().then(key), message));
        }
        let more: Self = json::read(document, base.clone())?;
        if let Some(index) = more.containers.iter().position(|instance| instance.name().is_empty()) {
            return Err(nameless(path!(base, containers[index])));
        }
        self.sandboxes.extend(more.sandboxes);
        self.containers.extend(more.containers);
        self.cached = more.cached.or(self.cached.take());
        self.probes.extend(more.probes);
        self.termination_messages.extend(more.termination_messages);
        self.back_off.extend(more.back_off);
        self.disk_usage.extend(more.disk_usage);
        self.volume_usage.extend(more.volume_usage);
        Ok(())
    }

    fn add_inspected(&mut self, status: &Value, base: &FieldPath) -> Result<(), InputError> {
        fn push<T: DeserializeOwned>(list: &mut Vec<T>, status: &Value, base: &FieldPath) -> Result<(), InputError> {
            json::read(status, base.clone()).map(|read| list.push(read))
        }
        match json::text_at(status, "state").split_once('_') {
            Some(("SANDBOX", _)) => push(&mut self.sandboxes, status, base),
            Some(("CONTAINER", _)) => {
                push(&mut self.containers, status, base)?;
                if self.containers.last().is_some_and(|last| last.name().is_empty()) {
                    Err(nameless(base.clone()))
                } else {
                    Ok(())
                }
            }
            _ => Err(InputError::new(base.clone(), "this is not the output of `crictl inspectp` or `crictl inspect`")),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sandboxes.is_empty() && self.containers.is_empty()
    }

    /// A container's instances, newest first.
    pub fn instances<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Instance> {
        self.containers.iter().filter(move |instance| instance.name() == name)
    }

    pub fn newest<'a>(&'a self, name: &'a str) -> Option<&'a Instance> {
        self.instances(name).next()
    }

    /// The newest sandbox, if it is ready.
    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandboxes.first().filter(|sandbox| sandbox.is_ready())
    }

    pub fn has(&self, state: State) -> bool {
        self.containers.iter().any(|instance| instance.state == state)
    }
}

fn nameless(field: FieldPath) -> InputError {
    InputError::new(field, "a container needs `metadata.name` or the label io.kubernetes.container.name")
}
