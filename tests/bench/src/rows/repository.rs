//! `podfate check .` on a Flux repository: its own time beside the renderers', a second run beside the first, and `--since`.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::common::{Folder, peer, repository};
use crate::table::{Target, compare};
use crate::usage::measure;

const APPS: usize = 100;

pub fn run() -> Result<()> {
    let folder = Folder::with(&[("clusters/prod/apps.yaml", &kustomization("apps", "apps"))]);
    let example = |name: &str| std::fs::read_to_string(repository().join("examples/flux").join(name));
    for name in ["Chart.yaml", "values.yaml", "templates/deployment.yaml"] {
        folder.write(&format!("charts/web/{name}"), example(&format!("charts/web/{name}"))?);
    }
    for name in (0..APPS).map(|index| format!("app-{index}")) {
        folder.write(&format!("apps/{name}.yaml"), kustomization(&name, &format!("releases/{name}")));
        let release = example("apps/base/web.yaml")?.replace("name: web", &format!("name: {name}"));
        folder.write(&format!("releases/{name}/release.yaml"), release);
    }
    for arguments in ["init --quiet", "add .", "-c user.name=a -c user.email=a@example.com commit --quiet --message a"]
    {
        ensure!(
            folder.program("git", &Vec::from_iter(arguments.split(' '))).status()?.success(),
            "git {arguments} failed"
        );
    }
    let tools = [peer("kubernetes-helm", "4.2.0")?, peer("kustomize", "5.8.1")?];
    let path = std::env::join_paths(tools.iter().filter_map(|tool| tool.parent()).chain([Path::new("/bin")]))?;
    let mut check = folder.program("/usr/bin/env", &[&format!("PATH={}", path.display())]);
    check.arg(crate::common::PODFATE.wait()).args(["check", "."]);

    let [first, second] = [measure(&folder, &check, None)?, measure(&folder, &check, None)?];
    ensure!(folder.read("stdout").contains(&format!("{APPS} run.")), "podfate failed: {}", folder.read("stderr"));
    let (work, renderers) = ("`check .`, 202 releases of Flux", first.seconds - first.own_seconds);
    compare(work, "its own CPU, s", first.own_seconds, ("the renderers", renderers), Target::AtMost(0.2));
    compare(work, "CPU of a second run, s", second.seconds, ("the first", first.seconds), Target::AtMost(0.1));

    let file = "releases/app-7/release.yaml";
    folder.write(file, folder.read(file).replace("spec:\n", "spec:\n  releaseName: other\n"));
    // An empty cache, as the first run had.
    check.env("XDG_CACHE_HOME", folder.path().join(".cold")).args(["--since", "HEAD"]);
    let change = measure(&folder, &check, None)?;
    ensure!(folder.read("stdout").contains("1 runs."), "podfate failed: {}", folder.read("stderr"));
    compare(
        work,
        "CPU of --since, one file changed, s",
        change.seconds,
        ("the first run", first.seconds),
        Target::AtMost(0.1),
    );
    Ok(())
}

fn kustomization(name: &str, path: &str) -> String {
    let spec = format!("{{path: ./{path}, sourceRef: {{kind: GitRepository, name: flux-system}}}}");
    format!(
        "{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: {name}}}, spec: {spec}}}"
    )
}
