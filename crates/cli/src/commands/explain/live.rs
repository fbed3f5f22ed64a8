//! `podfate explain pod/NAME`: a pod of the live cluster, predicted beside observed.

use std::path::Path;

use anyhow::{Context, bail};
use podfate_api::{DiagnoseAnswer, Gathered, Goal, Named, Options, PodGoal};
use podfate_host::Fleet;
use podfate_manifests::Object;
use podfate_report::explain::live::Diagnosed;

use super::args::Args;
use crate::blame::blame;
use crate::config::Config;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::{Gaps, shown};
use crate::output::{self, TextOrJson};

/// kubectl's short names.
const SHORT_NAMES: [(&str, &str); 8] = [
    ("cj", "CronJob"),
    ("dc", "DeploymentConfig"),
    ("deploy", "Deployment"),
    ("ds", "DaemonSet"),
    ("po", "Pod"),
    ("rc", "ReplicationController"),
    ("rs", "ReplicaSet"),
    ("sts", "StatefulSet"),
];

/// Reads `KIND/NAME`. A file of that name comes first, and a mistyped `pods/web.yaml` is no pod either.
pub fn target(argument: &Path, globals: &Globals) -> anyhow::Result<Option<Named>> {
    let Some((kind, name)) = argument.to_str().and_then(|text| text.split_once('/')) else { return Ok(None) };
    if name.is_empty() || is_file_name(name) || argument.exists() {
        return Ok(None);
    }
    // `kubectl get -o name` adds the group.
    let spelt = kind.split('.').next().unwrap_or_default().to_ascii_lowercase();
    if let Some((_, kind)) = SHORT_NAMES.iter().find(|(short, _)| *short == spelt) {
        return Ok(Some(Named { kind: (*kind).into(), name: name.into() }));
    }
    let mut kinds = globals.policy()?.describe()?.workload_kinds.into_iter();
    let found = kinds.find(|it| it.resource == spelt || it.kind.eq_ignore_ascii_case(&spelt));
    Ok(found.map(|it| Named { kind: it.kind, name: name.into() }))
}

/// Reads an argument as a pod's bare name, as kubectl does, if it could be one and no file has it.
pub fn bare_name(argument: &Path) -> Option<&str> {
    let name = argument.to_str().filter(|name| name.starts_with(|c: char| c.is_ascii_alphanumeric()))?;
    let is_name = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'));
    (is_name && !is_file_name(name) && !argument.exists()).then_some(name)
}

fn is_file_name(name: &str) -> bool {
    name.contains('/') || [".yaml", ".yml", ".json"].iter().any(|end| name.ends_with(end))
}

pub fn run(name: &str, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    refuse_file_flags(args)?;
    let (config, policy) = (args.config.load()?, globals.policy()?);
    let (mut cluster, mut gaps) = (args.connection.connect()?, Gaps::default());
    let namespace = args.cluster.namespace.as_deref().unwrap_or(cluster.default_namespace()).into();
    let found = cluster.gather(&policy, &Goal::Pod(PodGoal { namespace, name: name.into() }), &mut gaps)?.found;
    gaps.warn();

    let (pod, answer) = diagnose(found, args, &config, globals)?;
    let diagnosed = Diagnosed { pod: &pod, answer: &answer, policy_sha256: policy.sha256() };
    match args.output {
        TextOrJson::Text => output::styled(|out| diagnosed.write_text(out, args.verbose))?,
        TextOrJson::Json => output::plain(|out| diagnosed.write_json(out, &gaps.lines()))?,
    }
    Ok(Exit::failed_if(answer.predicted.fails_the_run))
}

/// Gives the pod as it is shown, and the policy's answer on what was `found` for it.
pub fn diagnose(
    mut found: Gathered,
    args: &Args,
    config: &Config,
    globals: &Globals,
) -> anyhow::Result<(Object, DiagnoseAnswer)> {
    let fleet = load_fleet(&mut found, args, config, globals)?;
    let request = found.diagnose.context("the policy has gathered no pod")?;
    let pod = shown(&request.object)?.objects.pop().context("the API server's answer is no pod")?;
    let answer = fleet.ask(&request).map_err(|error| blame(Some(&pod), error))?;
    Ok((pod, answer))
}

/// Loads the nodes and objects that were `found`, and takes them out of it.
pub fn load_fleet(found: &mut Gathered, args: &Args, config: &Config, globals: &Globals) -> anyhow::Result<Fleet> {
    let missing = std::mem::take(&mut found.missing);
    let options = Options { now: Some(globals.now()), verbose: args.verbose, missing, ..config.options() };
    let cluster = found.nodes.drain(..).chain(found.objects.drain(..)).collect();
    let fleet = globals.policy()?.load_fleet_from_json(cluster, Vec::new(), &options);
    fleet.context("cannot read the cluster's objects").map_err(|error| config.blame(error))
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
