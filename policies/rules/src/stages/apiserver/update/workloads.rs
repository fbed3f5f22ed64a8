//! What is immutable in each built-in workload.

use serde_json::Value;

use super::refusal::{is_immutable, refusal};
use crate::base::go::marshal;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::model::fields::Difference;
use crate::model::update::Update;
use crate::model::versions::{Gate, KubeComponent, VersionChange};
use crate::model::{Effect, Finding};

/// The `kubectl` command that deletes the object.
fn delete(update: &Update, flags: &str) -> String {
    let (kind, name) = (text_at(&update.new, "kind").to_lowercase(), text_at(&update.new, "metadata.name"));
    format!("`kubectl delete {kind} {name}{flags}`")
}

pub(super) fn selector(update: &Update) -> Option<Finding> {
    let difference = update.below(&path!(spec.selector)).next()?;
    let labels = at(&difference.new, "matchLabels").as_object().into_iter().flat_map(|labels| labels.keys());
    let mut order = vec!["matchLabels", "matchExpressions", "key", "operator", "values"];
    order.splice(..0, labels.map(String::as_str));
    let fix = match text_at(&update.new, "kind") {
        "Job" => format!("Keep the old selector, or run {} first.", delete(update, "")),
        _ => format!(
            "Keep the old selector; the template may have further labels. Or deploy it under a new name and then remove \
             the old one. {} also works, with an outage.",
            delete(update, "")
        ),
    };
    Some(refusal(difference, is_immutable("spec.selector", &marshal(&difference.new, &order)), fix))
}

pub(super) fn stateful_set(update: &Update, api: &KubeComponent) -> Vec<Finding> {
    let mut immutable = vec!["podManagementPolicy", "selector", "serviceName", "volumeClaimTemplates"];
    let history = if api.has(VersionChange::StatefulSetHistoryIsMutable) { "'revisionHistoryLimit', " } else { "" };
    immutable.extend(history.is_empty().then_some("revisionHistoryLimit"));
    let words = format!(
        "spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', \
         'updateStrategy', {history}'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden"
    );
    let finding = |key: &'static str| {
        let difference = update.below(&path!(spec).key(key)).next()?;
        let first = match key {
            _ if difference.field.name() == "storage" => "Or resize each claim by hand, and run",
            "selector" => "Or give the running pods the new labels, and run",
            _ => "Or run",
        };
        let delete = delete(update, " --cascade=orphan");
        let fix = format!("Keep the old value. {first} {delete} before the update; the pods and claims stay.");
        Some(refusal(difference, &words, fix))
    };
    immutable.into_iter().filter_map(finding).collect()
}

pub(super) fn job(update: &Update, api: &KubeComponent) -> Vec<Finding> {
    let fix = format!(
        "Run {} first, put the version into its name, or make it a hook of Helm or Argo CD.",
        delete(update, "")
    );
    let refuse =
        |difference: &Difference, field: &str, value: &str| refusal(difference, is_immutable(field, value), &fix);
    let mut findings =
        Vec::from_iter(completions(update).map(|it| refuse(&it, "spec.completions", &it.new.to_string())));
    findings.extend(selector(update));
    let of_template = update.below(&path!(spec.template)).find(|it| !may_change_while_suspended(update, it, api));
    findings.extend(of_template.map(|it| refuse(it, "spec.template", "{...}")));
    for key in ["completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy"] {
        let spell = |value: &Value| if value.is_object() { "{...}".into() } else { value.to_string() };
        let difference = update.below(&path!(spec).key(key)).next();
        findings.extend(difference.map(|it| refuse(it, &it.field.to_string(), &spell(&it.new))));
    }
    if update.is_of_a_stored_object() || at(&update.old, "spec.ttlSecondsAfterFinished").is_null() {
        return findings;
    }
    let unless_gone = |finding: Finding| {
        let effect = format!("{} That is, unless the old Job has been cleaned up by then.", finding.consequence_text());
        finding.with_effect(Effect::Degrades).consequence(effect)
    };
    findings.into_iter().map(unless_gone).collect()
}

/// The default hangs on `parallelism`. An indexed Job may change both together.
fn completions(update: &Update) -> Option<Difference> {
    let [old, new] = [&update.old, &update.new].map(|job| at(job, "spec"));
    let effective = |spec: &Value| match (at(spec, "completions"), at(spec, "parallelism")) {
        (Value::Null, Value::Null) => 1.into(),
        (completions, _) => completions.clone(),
    };
    let is_elastic = at(new, "completionMode") == "Indexed" && at(new, "completions") == at(new, "parallelism");
    let is_written = !at(new, "completions").is_null() || update.below(&path!(spec.completions)).next().is_some();
    let (old, new) = (effective(old), effective(new));
    (is_written && !is_elastic && old != new).then(|| Difference {
        field: path!(spec.completions),
        old: Some(old),
        new,
    })
}

/// A queue decides where a suspended Job runs, and from some version on with what.
fn may_change_while_suspended(update: &Update, difference: &Difference, api: &KubeComponent) -> bool {
    let has = |keys: &[&str]| difference.field.keys().any(|key| keys.contains(&key));
    at(&update.old, "spec.suspend") == true
        && (has(&["affinity", "annotations", "labels", "nodeSelector", "schedulingGates", "tolerations"])
            || (has(&["resources"]) && api.enables(Gate::MutablePodResourcesForSuspendedJobs)))
}

pub(super) fn pod(update: &Update) -> Option<Finding> {
    const MUTABLE: [&str; 5] =
        ["activeDeadlineSeconds", "image", "schedulingGates", "terminationGracePeriodSeconds", "tolerations"];
    // Admission adds to these lists, so a stored pod's differ from the manifest's.
    const EXTENDED: [&str; 4] = ["env", "imagePullSecrets", "volumeMounts", "volumes"];
    let is_gated = !at(&update.old, "spec.schedulingGates").is_null();
    let is_refused = |difference: &&Difference| {
        let name = difference.field.name();
        let is = |keys: &[&str]| keys.contains(&name.as_str());
        !(is(&MUTABLE)
            || (update.is_of_a_stored_object() && is(&EXTENDED))
            || (is_gated && is(&["affinity", "nodeSelector"])))
    };
    let words = "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,\
        `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing \
        tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
    let fix = format!("Run {} first, or let a Deployment make the pod.", delete(update, ""));
    Some(refusal(update.below(&path!(spec)).find(is_refused)?, words, fix))
}
