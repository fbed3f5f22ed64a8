//! What a file is, by its content: manifests, a patch, a template, or none of podfate's business.

use std::path::Path;
use std::sync::LazyLock;

use podfate_manifests::{Input, KUSTOMIZATIONS, Object};
use regex::Regex;

use crate::file::File;
use crate::json::{Lenient, group_of};
use crate::tree::CHART;
use crate::wrappers::Wrapper;

static TOP_LEVEL_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^\u{FEFF}?\{? ?apiVersion *:|^ {0,4}\{? ?"apiVersion" *:"#).expect("it is valid")
});

/// Whether it has objects of Kubernetes, or is broken and was meant to.
pub fn holds_objects(file: &File) -> bool {
    let text = file.text();
    if text.is_empty() || text.contains('\0') {
        // In an encoding that is refused, the letters still stand between zeros.
        let letters: Vec<u8> = file.bytes.iter().copied().filter(|byte| *byte != 0).collect();
        return String::from_utf8_lossy(&letters).contains("apiVersion");
    }
    if !text.contains("kind") && !text.contains("apiVersion") {
        return false;
    }
    let is_meant = |it: &Object| match (it.api_version(), it.kind()) {
        // A configuration of podfate's or of kustomize's own is applied to no cluster.
        (Some("builtin"), _) | (_, Some("CheckConfiguration" | "Baseline")) => false,
        (Some(_), Some(_)) => group_of(it) != "kustomize.config.k8s.io",
        (None, None) => false,
        _ => ["metadata", "spec"].iter().all(|key| it.value()[key].is_object()),
    };
    file.objects().iter().any(is_meant)
        || (!file.input().problems.is_empty() && TOP_LEVEL_TYPE.is_match(&text) && text.contains("kind"))
}

/// Whether its faults are placeholders that some other tool fills in.
pub fn is_template(file: &File) -> bool {
    let has_placeholder = |text: &str| ["{{", "{%", "<%", "${", "#@"].iter().any(|start| text.contains(start));
    let at_fault = file.input().problems.iter().filter_map(|problem| problem.span.as_ref());
    !file.input().problems.is_empty()
        && (file.text().contains("{{-") || at_fault.into_iter().any(|span| has_placeholder(&span.text)))
}

/// How much an object lacks that every whole one of its kind has.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Lack {
    Nothing,
    /// A mistake could have done that.
    Something,
    /// It can only be a patch.
    Everything,
}

pub fn lack(object: &Object) -> Lack {
    let has = |key: &str| object.json().contains(&format!("\"{key}\":"));
    let needs: &[&str] = match object.kind().unwrap_or_default() {
        _ if has("$patch") => return Lack::Everything,
        "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet" => &["selector", "image"],
        "Job" | "CronJob" => &["restartPolicy", "image"],
        "Pod" => return if has("image") { Lack::Nothing } else { Lack::Something },
        "HelmRelease" if !has("chartRef") => &["sourceRef"],
        "Kustomization" if Wrapper::of(object).is_some() => &["sourceRef"],
        "Application" if Wrapper::of(object).is_some() => &["repoURL"],
        _ => return Lack::Nothing,
    };
    match needs.iter().filter(|key| has(key)).count() {
        0 => Lack::Everything,
        count if count < needs.len() => Lack::Something,
        _ => Lack::Nothing,
    }
}

/// Whether a named file may mean something else than `kubectl apply` would take it for. If not, nothing else is read.
pub fn needs_its_releases(real: &Path, input: &Input) -> bool {
    let folders = || real.ancestors().skip(1);
    let is_template =
        folders().any(|folder| real.starts_with(folder.join("templates")) && folder.join(CHART).is_file());
    let kustomizations =
        || folders().flat_map(|folder| KUSTOMIZATIONS.map(|name| folder.join(name))).filter(|it| it.is_file());
    let has = |holds: fn(&Object) -> bool| input.objects.iter().any(holds);
    // Values, a JSON patch and a helmfile are no objects, and as templates not even YAML.
    let is_no_manifest = !has(|it| it.kind().is_some())
        && (input.problems.is_empty() || real.extension().is_some_and(|it| it == "gotmpl"));
    let is_unfinished = has(|it| lack(it) != Lack::Nothing || it.json().contains("${"));
    is_template
        || is_no_manifest
        || has(|it| Wrapper::of(it).is_some() || group_of(it).ends_with("fluxcd.io"))
        || (is_unfinished && (folders().any(|it| it.join(".git").exists()) || kustomizations().next().is_some()))
        || kustomizations().any(|kustomization| lists_as_a_patch(&kustomization, real))
}

fn lists_as_a_patch(kustomization: &Path, real: &Path) -> bool {
    let value = podfate_manifests::read_paths([kustomization]).objects.pop().map(|it| it.value()).unwrap_or_default();
    let entries = ["patches", "patchesStrategicMerge"].iter().flat_map(|key| value[key].items());
    let mut paths = entries.filter_map(|it| it.as_str().or(it["path"].as_str()));
    paths.any(|path| kustomization.with_file_name(path).canonicalize().is_ok_and(|it| it == real))
}
