//! Text that is not UTF-8 when it leaves the kubelet. Early patches of 1.34 to 1.36 cannot send it to the runtime.

use crate::base::expand::splits_a_character;
use crate::base::prelude::*;
use crate::model::pod::ContainerRef;
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static NOT_UTF8: Rule = Rule {
    id: "env-not-utf8",
    source: Source::Kubelet,
    summary: "A variable comes from a Secret's key that is not UTF-8, which early patches of 1.34 to 1.36 cannot send.",
    help: "
        A Secret may hold any bytes, but kubelets from 1.34.0 until 1.34.9, 1.35.6 and 1.36.2 can send the runtime
        only UTF-8 as a variable's value. The container waits with CreateContainerError, and the message does not name
        the variable. Mount the key as a file, store it encoded as text, or use the kubelet's latest patch.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}]}]
        ---
        apiVersion: v1
        kind: Secret
        metadata: {name: keys}
        data: {SEED: //79}  # wrong
        stringData: {SEED: fffefd}  # right
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.34.3}}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/kuberuntime_container.go: generateContainerConfig"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static SPLIT_CHARACTER: Rule = Rule {
    id: "dollar-splits-character",
    source: Source::Kubelet,
    summary: "A variable or argument has `$` before a non-ASCII character, which kubelets before 1.34.4 and 1.35.1 garble.",
    help: "
        While it expands `$(NAME)` references, an older kubelet reads the character after a lone `$` as one byte,
        which breaks a character such as `€` apart. Before 1.34 the container starts with garbled text. From 1.34 the
        text cannot be sent, and the container waits with CreateContainerError. Write the dollar sign as `$$`, or use
        kubelet 1.34.4, 1.35.1 or later.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            env: [{name: CURRENCIES, value: $€}]  # wrong
            env: [{name: CURRENCIES, value: $$€}]  # right
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.34.3}}}
        ",
    ),
    upstream: Some("kubernetes/third_party/forked/golang/expansion/expand.go: tryReadVariableName"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const CREATE_ERROR: &str = "CreateContainerError";
const UNSENDABLE: &str = "grpc: error while marshaling: string field contains invalid UTF-8";

pub(super) fn is_about_encoding(error: &Finding) -> bool {
    [&NOT_UTF8, &SPLIT_CHARACTER].contains(&error.rule)
}

pub(super) fn check(sync: &mut PodSync, container: ContainerRef, errors: &mut Vec<Finding>) {
    let kubelet = &sync.node.machine.kubelet;
    let must_be_text = kubelet.has(VersionChange::EnvironmentMustBeText);
    if must_be_text && !kubelet.has(VersionChange::EnvironmentIsBytes) {
        check_secrets(sync, container, errors);
    }
    if kubelet.has(VersionChange::ExpansionKeepsCharacters) {
        return;
    }
    for field in split_fields(container) {
        let fix = "Write `$$` for this `$`, or use kubelet 1.34.4, 1.35.1 or later.";
        if must_be_text {
            errors.push(SPLIT_CHARACTER.error(field, UNSENDABLE).reason(CREATE_ERROR).fix(fix));
        } else {
            let finding = SPLIT_CHARACTER.warning(field, "the kubelet garbles the non-ASCII character after `$`");
            sync.add(finding.consequence("The container gets other text, which is not UTF-8.").fix(fix));
        }
    }
}

/// The container's variables with their indexes. Of several with one name, only the last is sent.
fn sent_variables(
    container: ContainerRef<'_>,
    is_of_interest: impl Fn(&v1::EnvVar) -> bool,
) -> Vec<(usize, &v1::EnvVar)> {
    let variables = container.spec.env.items();
    let mut chosen: Vec<_> = variables.iter().enumerate().filter(|(_, variable)| is_of_interest(variable)).collect();
    chosen.retain(|(index, variable)| variables.iter().skip(index + 1).all(|later| later.name != variable.name));
    chosen
}

fn split_fields(container: ContainerRef) -> Vec<FieldPath> {
    let split = sent_variables(container, |variable| splits_a_character(variable.value.text()));
    let mut fields: Vec<_> = split.into_iter().map(|(index, _)| path!(container.path(), env[index].value)).collect();
    for (list, words) in [("command", &container.command), ("args", &container.args)] {
        let split = words.items().iter().enumerate().filter(|(_, word)| splits_a_character(word));
        fields.extend(split.map(|(index, _)| container.path().key(list).then(index)));
    }
    fields
}

fn secret_key(variable: &v1::EnvVar) -> Option<&v1::SecretKeySelector> {
    variable.value_from.as_ref()?.secret_key_ref.as_ref()
}

fn check_secrets(sync: &PodSync, container: ContainerRef, errors: &mut Vec<Finding>) {
    let (secrets, namespace) = (&sync.cluster.objects.secrets, sync.pod.namespace());
    let binary_keys = |secret: &str| secrets.get(namespace, secret).into_iter().flat_map(|data| &data.binary_keys);
    let mut refuse = |field, secret: &str, key: &str| {
        let fix = format!(
            "Key {key} of Secret {secret} is not text. Encode it, mount it as a file, or use the kubelet's latest patch."
        );
        errors.push(NOT_UTF8.error(field, UNSENDABLE).reason(CREATE_ERROR).fix(fix));
    };
    for (index, from) in container.spec.env_from.items().iter().enumerate() {
        let Some(secret) = &from.secret_ref else { continue };
        for key in binary_keys(&secret.name) {
            let name = format!("{}{key}", from.prefix.text());
            let is_replaced = container.env.items().iter().any(|variable| variable.name == name);
            if !is_replaced {
                refuse(path!(container.path(), envFrom[index]), &secret.name, key);
            }
        }
    }
    let is_binary = |source: &v1::SecretKeySelector| binary_keys(&source.name).any(|key| *key == source.key);
    for (index, variable) in sent_variables(container, |variable| secret_key(variable).is_some_and(is_binary)) {
        let Some(source) = secret_key(variable) else { continue };
        refuse(path!(container.path(), env[index].valueFrom), &source.name, &source.key);
    }
}
