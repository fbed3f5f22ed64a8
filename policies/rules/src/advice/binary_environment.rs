//! Early patches of 1.34 to 1.36 cannot send the runtime a variable that is not UTF-8. Only a Secret can hold one.

use crate::pod::Slot;
use crate::prelude::*;
use crate::report::{Outcome, Rule, source};
use crate::trial::Trial;
use crate::versions::Change;

pub(crate) const NOT_UTF8: Rule = Rule {
    id: "env-not-utf8",
    source: source::KUBELET,
    summary: "A variable comes from a Secret's key that is not UTF-8, which early patches of 1.34 to 1.36 cannot send.",
};

/// Where a container takes a variable from a key that is not text.
struct Use<'a> {
    field: String,
    secret: &'a str,
    key: &'a str,
}

pub(super) fn check(trial: &mut Trial) {
    let kubelet = &trial.node.kubelet;
    if !kubelet.has(Change::EnvironmentMustBeText) || kubelet.has(Change::EnvironmentIsBytes) {
        return;
    }
    for slot in trial.pod.containers() {
        for Use { field, secret, key } in uses(trial, slot) {
            let finding = NOT_UTF8.error(field, "grpc: error while marshaling: string field contains invalid UTF-8");
            let fix = format!(
                "Key {key} of Secret {secret} is not text. Encode it, mount it as a file, or use the kubelet's latest patch."
            );
            trial.record(Outcome::ContainerError, finding.reason("CreateContainerError").fix(fix));
        }
    }
}

fn uses<'a>(trial: &Trial<'a>, slot: Slot<'a>) -> Vec<Use<'a>> {
    let (secrets, namespace) = (&trial.cluster.objects.secrets, trial.pod.namespace());
    let binary_keys = |secret: &str| secrets.get(namespace, secret).into_iter().flat_map(|data| &data.binary_keys);
    let (variables, mut uses) = (slot.container.env.items(), Vec::new());
    for (index, from) in slot.container.env_from.items().iter().enumerate() {
        let Some(secret) = from.secret_ref.as_ref().map(|it| it.name.as_str()) else { continue };
        let is_replaced = |key: &str| variables.iter().any(|it| it.name.strip_prefix(from.prefix.text()) == Some(key));
        let kept = binary_keys(secret).filter(|key| !is_replaced(key));
        uses.extend(kept.map(|key| Use { field: slot.field(format_args!("envFrom[{index}]")), secret, key }));
    }
    for (index, variable) in variables.iter().enumerate() {
        let source = variable.value_from.as_ref().and_then(|from| from.secret_key_ref.as_ref());
        if let Some(source) = source.filter(|it| binary_keys(&it.name).any(|key| *key == it.key)) {
            let field = slot.field(format_args!("env[{index}].valueFrom"));
            uses.push(Use { field, secret: &source.name, key: &source.key });
        }
    }
    uses
}
