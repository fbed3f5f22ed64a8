//! ServiceAccount: a pod's account must exist, and gives it a token and pull secrets.

use crate::base::go::quote;
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::cluster::objects::namespace_policy::Account;
use crate::cluster::{Cluster, ContextKind, Presence};
use crate::model::pod::{Pod, TOKEN_VOLUME_PREFIX};
use crate::model::submission::RANDOM;
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static REFUSED: Rule = Rule {
    id: "service-account-refused",
    source: Source::ApiServer,
    summary: "The pod's ServiceAccount does not exist, or does not list a Secret that the pod uses.",
    help: "
        The API server refuses a pod whose ServiceAccount is missing. A workload is applied all the same, even in a
        server-side dry run, and only a FailedCreate event tells. podfate knows that an account is missing from a
        snapshot of its namespace, or from `--complete` with the Namespace given.

        An account with the annotation `kubernetes.io/enforce-mountable-secrets` also limits its pods to the Secrets
        that it lists.
    ",
    example: Example::pod("
        serviceAccountName: scanner  # wrong
        serviceAccountName: release-scanner  # right
        containers: [{name: app, image: app}]
        ").on("
        {apiVersion: v1, kind: ServiceAccount, metadata: {name: release-scanner}}
        ---
        {apiVersion: podfate.dev/v1alpha1, kind: Inventory, metadata: {name: cluster}, spec: {complete: [{kind: ServiceAccount}]}}
        "),
    upstream: Some("kubernetes/plugin/pkg/admission/serviceaccount/admission.go: Plugin.Admit"),
    denial: Denial::Never,
    warning: Warning::IfObjectsAreCurrent,
};

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

/// Returns a refusal, or else the note that the account is assumed to exist.
pub(crate) fn admit(pod: &mut Pod, cluster: &Cluster) -> Option<Finding> {
    if pod.is_static() {
        return None;
    }
    let name = pod.spec.service_account_name.given().unwrap_or("default").to_owned();
    let (account, field) =
        (cluster.objects.service_accounts.get(pod.namespace(), &name), || path!(spec.serviceAccountName));
    let finding = match cluster.presence(ContextKind::ServiceAccount, pod.namespace(), &name) {
        Presence::Missing => Some(missing(pod.namespace(), &name, cluster)),
        Presence::Assumed => cluster.assumptions.note("ServiceAccount", &name, field),
        _ => account.filter(|account| account.limits_secrets).and_then(|account| unlisted_secret(pod, &name, account)),
    };
    pod.spec.service_account_name = Some(name);
    if pod.spec.automount_service_account_token.or(account.and_then(|it| it.automounts_token)) != Some(false) {
        mount_token(pod);
    }
    if let Some(account) = account
        && pod.spec.image_pull_secrets.items().is_empty()
        && !account.image_pull_secrets.is_empty()
    {
        pod.spec.image_pull_secrets = Some(account.image_pull_secrets.clone());
    }
    finding
}

fn missing(namespace: &str, name: &str, cluster: &Cluster) -> Finding {
    let message =
        format!("error looking up service account {namespace}/{name}: serviceaccount {} not found", quote(name));
    let near = cluster.objects.service_accounts.names_near(namespace, name);
    let others = || near.iter().copied();
    let fix = match near_miss::nearest(name, others()).or_else(|| others().find(|other| other.ends_with(name))) {
        Some(meant) => format!("Did you mean {meant}? Otherwise create the ServiceAccount."),
        None => "Create the ServiceAccount, or name one that exists.".into(),
    };
    refusal(path!(spec.serviceAccountName), message).of_failed_lookup().fix(fix)
}

fn refusal(field: FieldPath, message: String) -> Finding {
    REFUSED.error(field, message).api_error(ApiError::PodForbidden).depending_on([path!(serviceAccount)])
}

fn unlisted_secret(pod: &Pod, name: &str, account: &Account) -> Option<Finding> {
    let lists = |list: &[v1::LocalObjectReference], secret: &str| list.iter().any(|listed| listed.name == secret);
    let refuse = |field, object: String, what: &str| {
        let message = format!("{object} is not allowed because service account {name} does not reference that {what}");
        Some(refusal(field, message).fix("List the Secret in the ServiceAccount."))
    };
    for (index, volume) in pod.spec.volumes.items().iter().enumerate() {
        if let Some(secret) = volume.secret.as_ref().map(|source| source.secret_name.text())
            && !lists(&account.secrets, secret)
        {
            return refuse(
                path!(spec.volumes[index].secret),
                format!("volume with secret.secretName={}", quote(secret)),
                "secret",
            );
        }
    }
    for container in pod.containers() {
        let named = format!("{}container {}", if container.is_init { "init " } else { "" }, container.name);
        let variables = container.env.items().iter().enumerate().filter_map(|(index, variable)| {
            let source = variable.value_from.as_ref()?.secret_key_ref.as_ref()?;
            Some((path!(container.path(), env[index]), format!("envVar {}", variable.name), &source.name))
        });
        let whole = container.env_from.items().iter().enumerate().filter_map(|(index, from)| {
            Some((path!(container.path(), envFrom[index]), "envFrom".into(), &from.secret_ref.as_ref()?.name))
        });
        if let Some((field, how, secret)) = variables.chain(whole).find(|(.., secret)| !lists(&account.secrets, secret))
        {
            return refuse(
                field,
                format!("{named} with {how} referencing secret.secretName={}", quote(secret)),
                "secret",
            );
        }
    }
    let mut pulled = pod.spec.image_pull_secrets.items().iter().enumerate();
    let (index, secret) = pulled.find(|(_, secret)| !lists(&account.image_pull_secrets, &secret.name))?;
    let object = format!("imagePullSecrets[{index}].name={}", quote(&secret.name));
    refuse(path!(spec.imagePullSecrets[index]), object, "imagePullSecret")
}

fn mount_token(pod: &mut Pod) {
    let existing = pod.spec.volumes.items().iter().find(|volume| volume.name.starts_with(TOKEN_VOLUME_PREFIX));
    let (has_volume, mut volume_is_needed) = (existing.is_some(), false);
    let name = existing.map_or_else(|| new_volume_name(pod), |volume| volume.name.clone());
    for container in pod.containers_mut() {
        if container.volume_mounts.items().iter().all(|mount| mount.mount_path != TOKEN_PATH) {
            volume_is_needed = !has_volume;
            container.volume_mounts.get_or_insert_default().push(v1::VolumeMount {
                name: name.clone(),
                mount_path: TOKEN_PATH.into(),
                read_only: Some(true),
                ..v1::VolumeMount::default()
            });
        }
    }
    if volume_is_needed {
        // The projection's sources always exist, so they cannot change a pod's fate.
        let projected = Some(v1::ProjectedVolumeSource::default());
        pod.spec.volumes.get_or_insert_default().push(v1::Volume { name, projected, ..v1::Volume::default() });
    }
}

/// Each round draws a name of its own, so a volume that a policy has removed does not come back for its mounts.
fn new_volume_name(pod: &Pod) -> String {
    let first = format!("{TOKEN_VOLUME_PREFIX}{RANDOM}");
    let is_drawn = pod.containers().any(|it| it.volume_mounts.items().iter().any(|mount| mount.name == first));
    if is_drawn { format!("{TOKEN_VOLUME_PREFIX}yyyyy") } else { first }
}
