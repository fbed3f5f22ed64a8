//! `podfate explain pod/NAME`: a pod of the live cluster, predicted beside observed.

use std::path::Path;

use anyhow::{Context, bail};
use podfate_report::explain::Diagnosed;
use serde_json::json;

use super::{Args, fails};
use crate::cluster::blame;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::PodInCluster;
use crate::output::{self, TextOrJson};

/// The name in `pod/NAME`. A file of that name comes first, and a mistyped `pods/web.yaml` is no pod either.
pub fn pod_name(argument: &Path) -> Option<&str> {
    let (kind, name) = argument.to_str()?.split_once('/')?;
    let is_file_name = name.contains('/') || [".yaml", ".yml", ".json"].iter().any(|end| name.ends_with(end));
    let is_pod = ["pod", "pods", "po"].iter().any(|spelling| kind.eq_ignore_ascii_case(spelling));
    (is_pod && !name.is_empty() && !is_file_name && !argument.exists()).then_some(name)
}

pub fn run(name: &str, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    refuse_file_flags(args)?;
    let config = args.config.load()?;
    let policy = globals.policy()?;
    let namespace = args.cluster.namespace.as_deref();
    let live = args.connection.run(async |api| PodInCluster::fetch(api, &policy, namespace, name).await)?;
    live.gaps.warn();

    let mut options = config.options();
    options["now"] = json!(globals.now());
    options["verbose"] = json!(args.verbose);
    options["missing"] = json!(live.missing);
    let fleet = policy.load_fleet(live.cluster, Vec::new(), &options).context("cannot read the cluster's objects");
    let fleet = fleet.map_err(|error| config.blame(error))?;
    // Findings point into the pod as `kubectl get -o yaml` would show it.
    let shown = podfate_manifests::read_bytes(&format!("pod/{name}"), podfate_manifests::to_yaml(&live.pod));
    let pod = shown.objects.first().context("the API server's answer is no pod")?;
    let request = json!({"object": live.pod, "node": live.node, "events": live.events});
    let answer = fleet.call("diagnose", &request).map_err(|error| blame(Some(pod), error))?;

    let diagnosed = Diagnosed::new(pod, answer, &live.gaps.lines(), policy.sha256())?;
    match args.output {
        TextOrJson::Text => output::styled(|out| diagnosed.write_text(out, args.verbose))?,
        TextOrJson::Json => output::plain(|out| diagnosed.prediction.write_json(out))?,
    }
    Ok(Exit::failed_if(diagnosed.is_stuck() || fails(&diagnosed.prediction)))
}

fn refuse_file_flags(args: &Args) -> anyhow::Result<()> {
    let flags = [
        ("--cluster", !args.cluster.cluster.is_empty()),
        ("--complete", args.cluster.complete),
        ("--kubelet-version", args.cluster.kubelet_version.is_some()),
        ("--node", args.node.is_some()),
        ("--workload", args.workload.is_some()),
    ];
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => bail!("{flag} is for files; use `kubectl get pod NAME -o yaml | podfate explain - {flag}`"),
        None => Ok(()),
    }
}
