//! `subPath` and `subPathExpr`.

use super::refusal::Refusal;
use crate::base::go::quote;
use crate::base::guarded::{Guarded, Secrets};
use crate::base::prelude::*;
use crate::cluster::Os;
use crate::cluster::environment::Environment;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::paths;
use crate::stages::kubelet::sandbox::volumes::files::{self, Projection};
use crate::stages::kubelet::sandbox::volumes::host_path;

pub(crate) static REFUSED: Rule = Rule {
    id: "subpath-refused",
    source: Source::Kubelet,
    summary: "A subPath is absolute, climbs out of its volume or leads through a file, or it uses an empty variable.",
    help: "
        The kubelet expands `subPathExpr` with the container's variables, and then checks the path by its own system's
        rules. An unset or empty variable, an absolute path, a `..` and a path below a ConfigMap's or Secret's file are
        all refused, which the API server cannot foresee. The container waits with CreateContainerConfigError. Define
        each variable in the same container, and keep the path inside the volume.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            env: [{name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]  # right
            volumeMounts: [{name: logs, mountPath: /logs, subPathExpr: $(POD_NAME)}]
        volumes: [{name: logs, emptyDir: {}}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: makeMounts"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static MISSING_KEY: Rule = Rule {
    id: "subpath-key-missing",
    source: Source::Kubelet,
    summary: "A subPath names a key that its ConfigMap or Secret lacks, so an empty directory is mounted.",
    help: "
        When a `subPath` does not exist in its volume, the kubelet creates it as a directory. For a ConfigMap or
        Secret that means an empty directory where the program expects a file, and no event tells. If the image has a
        file at that place, the container fails to start. Name one of the object's keys, or add the key.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
            - name: app
              image: app
              volumeMounts:
                - {name: config, mountPath: /etc/app.yaml, subPath: app.yml}  # wrong
                - {name: config, mountPath: /etc/app.yaml, subPath: app.yaml}  # right
          volumes: [{name: config, configMap: {name: settings}}]
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {app.yaml: debug}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: makeMounts"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The path below the volume's root, which is empty for the whole volume.
pub(super) fn resolve(
    sync: &mut PodSync,
    container: &str,
    mount: &v1::VolumeMount,
    environment: &Environment,
    mount_field: LazyPath,
) -> Result<Guarded<'static>, Refusal> {
    let expression = mount.sub_path_expr.given();
    let field = || mount_field().key(if expression.is_some() { "subPathExpr" } else { "subPath" });
    let refuse = |message: String, fix: &str| Err(REFUSED.error(field(), message).fix(fix).into());
    let path = match expression.map(|expression| expanded(expression, environment)) {
        None => Guarded::plain(mount.sub_path.text().to_owned()),
        Some(Ok(path)) => path,
        Some(Err(names)) => {
            let fix = format!("Give {names} a value that is not empty in this container's env.");
            let error = REFUSED.error(field(), format!("missing value for {names}"));
            return Err(error.depending_on([path!(env)]).fix(fix).into());
        }
    };
    let real = path.reveal();
    if real.is_empty() {
        return Ok(path);
    }
    let quoted = expression.filter(|_| path.is_secret() && sync.secrets == Secrets::Hidden).unwrap_or(real);
    let stay_inside = "Use a relative path that stays inside the volume.";
    if paths::is_absolute(sync.node.os, real) {
        return refuse(format!("error SubPath `{quoted}` must not be an absolute path"), stay_inside);
    }
    if paths::has_backstep(sync.node.os, real) {
        return refuse(format!("unable to provision SubPath `{quoted}`: must not contain '..'"), stay_inside);
    }
    let Some(volume) = sync.pod.volume(&mount.name) else { return Ok(path) };
    if let Some(host) = &volume.host_path
        && is_absent(sync, host)
    {
        let fix = "Create the directory, or use type DirectoryOrCreate.";
        return refuse(format!("stat {}: no such file or directory", host.path), fix);
    }
    if !sync.node.is_windows() && leads_through_file(sync, volume, real) {
        let message = format!(
            "failed to prepare subPath for volumeMount {} of container {}",
            quote(&mount.name),
            quote(container)
        );
        return refuse(message, "The subPath lies below a file of the volume. Name the file itself.");
    }
    check_key(sync, volume, real, quoted, &field);
    Ok(path)
}

/// Expands a `subPathExpr`. The error lists the variables that are unset or empty.
fn expanded(expression: &str, environment: &Environment) -> Result<Guarded<'static>, String> {
    let mut missing = BTreeSet::new();
    let path = Guarded::expanded(expression, |name| {
        let value = environment.guess(name);
        if value.map_or(!environment.is_partial(), |value| value.reveal().is_empty()) {
            missing.insert(name.to_owned());
        }
        value
    });
    if missing.is_empty() { Ok(path) } else { Err(Vec::from_iter(missing).join(", ")) }
}

/// Whether the host lacks the path. One without a type is not checked when the volume is set up, but only here.
fn is_absent(sync: &PodSync, host: &v1::HostPathVolumeSource) -> bool {
    host.type_.given().is_none()
        && host_path::is_directory(&sync.node, &host.path).is_none()
        && sync.cluster.has_all_host_paths(&sync.node)
}

fn leads_through_file(sync: &PodSync, volume: &v1::Volume, sub_path: &str) -> bool {
    if !sub_path.contains('/') {
        return false;
    }
    let wanted = paths::join(Os::Linux, &[sub_path]);
    let leads_on =
        |file: &str| wanted.strip_prefix(&paths::join(Os::Linux, &[file])).is_some_and(|rest| rest.starts_with('/'));
    files::certain_paths(sync, volume).into_iter().any(leads_on)
}

fn check_key(sync: &mut PodSync, volume: &v1::Volume, sub_path: &str, quoted: &str, field: LazyPath) {
    let Some(projection) = Projection::of(volume) else { return };
    let Some(data) = projection.source.given(sync, projection.name) else { return };
    let wanted = paths::join(Os::Linux, &[sub_path]);
    if wanted.is_empty() || wanted.contains("$(") {
        return;
    }
    let lies_in_wanted = |item: &v1::KeyToPath| {
        let file = paths::join(Os::Linux, &[&item.path]);
        file.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let exists = match projection.items {
        [] => data.has_file(&wanted),
        items => items.iter().any(lies_in_wanted),
    };
    if exists {
        return;
    }
    let message =
        format!("{} {} gives this volume no file {}", projection.source.kind(), projection.name, quote(quoted));
    let finding = MISSING_KEY.warning(field(), message).fix("Name one of its keys, or add the key.");
    sync.add(finding.consequence("An empty directory is mounted in the file's place."));
}
