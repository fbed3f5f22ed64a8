//! `podfate explain pod/NAME`: a pod of the live cluster, predicted beside observed.

use std::path::Path;

use anyhow::{Context, bail};
use podfate_manifests::Object;
use podfate_report::explain::Diagnosed;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Args, fails};
use crate::cluster::blame;
use crate::config::Config;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::{PodInCluster, workloads};
use crate::output::{self, TextOrJson};

/// kubectl's short names, and a pod's others for a policy that lists no kinds.
const SHORT_NAMES: [(&str, &str); 10] = [
    ("cj", "CronJob"),
    ("dc", "DeploymentConfig"),
    ("deploy", "Deployment"),
    ("ds", "DaemonSet"),
    ("po", "Pod"),
    ("pod", "Pod"),
    ("pods", "Pod"),
    ("rc", "ReplicationController"),
    ("rs", "ReplicaSet"),
    ("sts", "StatefulSet"),
];

/// An object of the live cluster.
#[derive(Serialize)]
pub struct Target<'a> {
    pub kind: String,
    pub name: &'a str,
}

/// Reads `KIND/NAME`. A file of that name comes first, and a mistyped `pods/web.yaml` is no pod either.
pub fn target<'a>(argument: &'a Path, globals: &Globals) -> anyhow::Result<Option<Target<'a>>> {
    let Some((kind, name)) = argument.to_str().and_then(|text| text.split_once('/')) else { return Ok(None) };
    let is_file_name = name.contains('/') || [".yaml", ".yml", ".json"].iter().any(|end| name.ends_with(end));
    if name.is_empty() || is_file_name || argument.exists() {
        return Ok(None);
    }
    // `kubectl get -o name` adds the group.
    let spelt = kind.split('.').next().unwrap_or_default().to_ascii_lowercase();
    if let Some((_, kind)) = SHORT_NAMES.iter().find(|(short, _)| *short == spelt) {
        return Ok(Some(Target { kind: (*kind).into(), name }));
    }
    let mut kinds = workloads::kinds(&globals.policy()?)?.into_iter();
    let found = kinds.find(|it| it.resource == spelt || it.kind.eq_ignore_ascii_case(&spelt));
    Ok(found.map(|it| Target { kind: it.kind, name }))
}

pub fn run(name: &str, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    refuse_file_flags(args)?;
    let (config, policy) = (args.config.load()?, globals.policy()?);
    let namespace = args.cluster.namespace.as_deref();
    let live = args.connection.run(async |api| PodInCluster::fetch(api, &policy, namespace, name).await)?;
    live.gaps.warn();

    let (pod, answer) = diagnose(&live, args, &config, globals)?;
    let diagnosed = Diagnosed::new(&pod, answer, &live.gaps.lines(), policy.sha256())?;
    match args.output {
        TextOrJson::Text => output::styled(|out| diagnosed.write_text(out, args.verbose))?,
        TextOrJson::Json => output::plain(|out| diagnosed.prediction.write_json(out))?,
    }
    Ok(Exit::failed_if(diagnosed.is_stuck() || fails(&diagnosed.prediction)))
}

/// The pod as it is shown, and the policy's answer.
pub fn diagnose(
    live: &PodInCluster,
    args: &Args,
    config: &Config,
    globals: &Globals,
) -> anyhow::Result<(Object, Value)> {
    let mut options = config.options();
    options["now"] = json!(globals.now());
    options["verbose"] = json!(args.verbose);
    options["missing"] = json!(live.missing);
    let fleet = globals.policy()?.load_fleet(live.cluster.clone(), Vec::new(), &options);
    let fleet = fleet.context("cannot read the cluster's objects").map_err(|error| config.blame(error))?;
    let pod = workloads::shown(&live.pod).objects.pop().context("the API server's answer is no pod")?;
    let request = json!({"object": live.pod, "node": live.node, "events": live.events});
    let answer = fleet.call("diagnose", &request).map_err(|error| blame(Some(&pod), error))?;
    Ok((pod, answer))
}

pub fn refuse_file_flags(args: &Args) -> anyhow::Result<()> {
    let flags = [
        ("--cluster", !args.cluster.cluster.is_empty()),
        ("--complete", args.cluster.complete),
        ("--kubelet-version", args.cluster.kubelet_version.is_some()),
        ("--node", args.node.is_some()),
        ("--show-secrets", args.show_secrets),
        ("--workload", args.workload.is_some()),
    ];
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => bail!("{flag} is for files; use `kubectl get pod NAME -o yaml | podfate explain - {flag}`"),
        None => Ok(()),
    }
}
