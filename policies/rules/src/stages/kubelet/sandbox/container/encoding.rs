//! Text that is not UTF-8 when it leaves the kubelet. Early patches of 1.34 to 1.36 cannot send it to the runtime.

use super::expand::splits_a_character;
use crate::base::prelude::*;
use crate::model::pod::Slot;
use crate::model::versions::Change;
use crate::model::{Denial, Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static NOT_UTF8: Rule = Rule {
    id: "env-not-utf8",
    source: Source::Kubelet,
    summary: "A variable comes from a Secret's key that is not UTF-8, which early patches of 1.34 to 1.36 cannot send.",
    ..Rule::UNDESCRIBED
};

pub(crate) static SPLIT_CHARACTER: Rule = Rule {
    id: "dollar-splits-character",
    source: Source::Kubelet,
    summary: "A variable or argument has `$` before a non-ASCII character, which kubelets before 1.34.4 and 1.35.1 garble.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(super) const CREATE_ERROR: &str = "CreateContainerError";
const UNSENDABLE: &str = "grpc: error while marshaling: string field contains invalid UTF-8";

pub(super) fn check(trial: &mut Trial, slot: Slot, errors: &mut Vec<Finding>) {
    let kubelet = &trial.node.machine.kubelet;
    let must_be_text = kubelet.has(Change::EnvironmentMustBeText);
    if must_be_text && !kubelet.has(Change::EnvironmentIsBytes) {
        check_secrets(trial, slot, errors);
    }
    if kubelet.has(Change::ExpansionKeepsCharacters) {
        return;
    }
    for field in split_fields(slot) {
        let fix = "Write `$$` for this `$`, or use kubelet 1.34.4, 1.35.1 or later.";
        if must_be_text {
            errors.push(SPLIT_CHARACTER.error(field, UNSENDABLE).reason(CREATE_ERROR).fix(fix));
        } else {
            let finding = SPLIT_CHARACTER.warning(field, "the kubelet garbles the non-ASCII character after `$`");
            trial.add(finding.consequence("The container gets other text, which is not UTF-8.").fix(fix));
        }
    }
}

/// Of several variables with one name, only the last is sent.
fn is_defined(name: &str, variables: &[v1::EnvVar]) -> bool {
    variables.iter().any(|variable| variable.name == name)
}

fn split_fields(slot: Slot) -> Vec<String> {
    let (variables, mut fields) = (slot.container.env.items(), Vec::new());
    for (index, variable) in variables.iter().enumerate() {
        if splits_a_character(variable.value.text()) && !is_defined(&variable.name, &variables[index + 1..]) {
            fields.push(slot.field(format_args!("env[{index}].value")));
        }
    }
    for (list, words) in [("command", &slot.command), ("args", &slot.args)] {
        let split = words.items().iter().enumerate().filter(|(_, word)| splits_a_character(word));
        fields.extend(split.map(|(index, _)| slot.field(format_args!("{list}[{index}]"))));
    }
    fields
}

fn check_secrets(trial: &Trial, slot: Slot, errors: &mut Vec<Finding>) {
    let (secrets, namespace) = (&trial.cluster.objects.secrets, trial.pod.namespace());
    let binary_keys = |secret: &str| secrets.get(namespace, secret).into_iter().flat_map(|data| &data.binary_keys);
    let mut refuse = |field, secret: &str, key: &str| {
        let fix = format!(
            "Key {key} of Secret {secret} is not text. Encode it, mount it as a file, or use the kubelet's latest patch."
        );
        errors.push(NOT_UTF8.error(field, UNSENDABLE).reason(CREATE_ERROR).fix(fix));
    };
    let variables = slot.container.env.items();
    for (index, from) in slot.container.env_from.items().iter().enumerate() {
        let Some(secret) = &from.secret_ref else { continue };
        for key in binary_keys(&secret.name) {
            if !is_defined(&format!("{}{key}", from.prefix.text()), variables) {
                refuse(slot.field(format_args!("envFrom[{index}]")), &secret.name, key);
            }
        }
    }
    for (index, variable) in variables.iter().enumerate() {
        let Some(source) = variable.value_from.as_ref().and_then(|from| from.secret_key_ref.as_ref()) else { continue };
        if binary_keys(&source.name).any(|key| *key == source.key)
            && !is_defined(&variable.name, &variables[index + 1..])
        {
            refuse(slot.field(format_args!("env[{index}].valueFrom")), &source.name, &source.key);
        }
    }
}
