//! The pod's OS label and `spec.os` are compared with the kubelet's own OS. The scheduler reads neither.

use crate::base::json;
use crate::base::prelude::*;
use crate::model::pod::OS_LABEL;
use crate::model::versions::Change;
use crate::model::{Denial, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static LABEL: Rule = Rule {
    id: "os-label-mismatch",
    source: Source::Kubelet,
    summary: "The pod's own kubernetes.io/os label differs from the node's operating system.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static FIELD: Rule = Rule {
    id: "os-not-supported",
    source: Source::Kubelet,
    summary: "`spec.os` differs from the node's operating system. The scheduler does not read that field.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static IGNORED: Rule = Rule {
    id: "os-ignored",
    source: Source::Kubelet,
    summary: "A kubelet older than 1.23 starts the pod on the wrong operating system.",
    ..Rule::UNDESCRIBED
};

pub(super) fn check(trial: &mut Trial) {
    let (pod, os) = (trial.pod, trial.node.os.name());
    let is_checked = trial.node.kubelet.has(Change::OsIsChecked);
    if let Some(label) = pod.metadata.labels.entry_of(OS_LABEL).filter(|label| *label != os && is_checked) {
        let message = "Failed to admit pod as the `kubernetes.io/os` label doesn't match node label";
        let fix = format!("Remove the label, or add the nodeSelector {OS_LABEL}: {label}.");
        let finding = LABEL.error(json::child("metadata.labels", OS_LABEL), message);
        trial.reject(finding.reason("PodOSSelectorNodeLabelDoesNotMatch").fix(fix));
    }
    let Some(wanted) = pod.os_name().filter(|wanted| *wanted != os) else { return };
    let fix = if pod.spec.node_selector.entry_of(OS_LABEL).is_some() || pod.spec.node_name.given().is_some() {
        format!("Make spec.os agree with the {os} node that the pod selects.")
    } else {
        format!("Add the nodeSelector {OS_LABEL}: {wanted}; the scheduler does not read spec.os.")
    };
    if is_checked {
        let finding = FIELD.error("spec.os.name", "Failed to admit pod as the OS field doesn't match node OS");
        trial.reject(finding.reason("PodOSNotSupported").fix(fix));
    } else {
        let message =
            format!("kubelet {} ignores spec.os and starts this {wanted} pod on {os}", trial.node.kubelet.version);
        trial.add(IGNORED.warning("spec.os.name", message).fix(fix));
    }
}
