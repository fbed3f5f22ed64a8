//! What the node agent asks: whether the runtime built what a pod asked for, and what is wrong with a node.

pub(crate) mod cri_version;
pub(crate) mod dropped_host_users;
pub(crate) mod id_map;
pub(crate) mod namespaces;
mod node;
mod sandbox;
pub(crate) mod streaming;

use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use self::node::{audit_node, runtime_findings};
use self::sandbox::Sandbox;
use crate::prelude::*;
use crate::report::{InputError, Severity};
use crate::{Fleet, json};

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Mode {
    #[default]
    Audit,
    Enforce,
}

/// The fields that decide a pod's namespaces. Reading no others keeps this quick, and keeps a field
/// that is newer than these rules from making the pod unreadable.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Asked {
    host_users: Option<bool>,
    host_network: Option<bool>,
    #[serde(rename = "hostPID")]
    host_pid: Option<bool>,
    #[serde(rename = "hostIPC")]
    host_ipc: Option<bool>,
}

/// The `audit` operation: `{object, sandbox, mode?, exemptNamespaces?}` gives `{findings, refusal?}`.
///
/// Waivers do not apply. A policy elsewhere may have admitted the pod because it asked for isolation,
/// and its author could then waive the only check that it got any.
pub(crate) fn audit(_: &Fleet, request: &Value) -> Result<Value, InputError> {
    let pod = json::argument(request, "object")?;
    if !pod["spec"].is_object() {
        return Err(InputError::new("spec", "expected a Pod with a spec"));
    }
    let asked: Asked = json::read(&pod["spec"], "spec")?;
    let sandbox: Sandbox = read_key(json::argument(request, "sandbox")?, "sandbox")?;
    let mode: Option<Mode> = read_key(&request["mode"], "mode")?;
    let exempt: Option<Vec<String>> = read_key(&request["exemptNamespaces"], "exemptNamespaces")?;

    let mut findings = namespaces::check(&asked, &sandbox);
    findings.extend(id_map::check(&asked, &sandbox));
    findings.extend(dropped_host_users::check(pod, &asked, &sandbox));

    let is_exempt = exempt.items().iter().any(|name| name == json::text_at(pod, "metadata.namespace"));
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
    let reasons: Vec<_> = errors.map(|error| format!("{}: {}. {}", error.rule, error.message, error.fix)).collect();
    let mut answer = json!({"findings": findings});
    if mode == Some(Mode::Enforce) && !is_exempt && !reasons.is_empty() {
        answer["refusal"] = format!("podfate refused this container. {}", reasons.join(" ")).into();
    }
    Ok(answer)
}

fn read_key<T: serde::de::DeserializeOwned>(value: &Value, key: &str) -> Result<T, InputError> {
    json::read(value, "").map_err(|error| error.within(key))
}

#[cfg(test)]
mod tests;
