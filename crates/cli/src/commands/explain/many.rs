//! `podfate explain deploy/web`, `-l` and `-A`: many live pods, grouped by cause.

use std::collections::BTreeMap;

use anyhow::{Context, bail};
use podfate_host::Policy;
use podfate_live::{Client, Resource};
use podfate_report::diagnostic;
use podfate_report::explain::groups::{self, Group};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Args;
use super::live::{Target, diagnose, refuse_file_flags};
use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::{Gaps, PodInCluster, spinner, workloads};
use crate::output::{self, TextOrJson};

/// A closer look costs about ten requests. Further groups are told as the cluster tells them.
const MOST_LOOKS: usize = 100;

pub fn run(target: Option<Target>, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    refuse_file_flags(args)?;
    let (config, policy) = (args.config.load()?, globals.policy_with("triage", "explain for several pods")?);
    let mut gaps = Gaps::default();
    let groups = args.connection.run(async |api| {
        let mut groups = triage(api, &policy, target.as_ref(), args, &mut gaps).await?;
        groups.sort_by_key(|group| !group.stuck);
        let progress = spinner();
        for group in groups.iter_mut().filter(|group| group.worth_a_look).take(MOST_LOOKS) {
            let Some(name) = group.pods.first() else { continue };
            progress.set_message(format!("Looking at {name}"));
            // The pod may have gone since it was listed.
            let Ok(live) = PodInCluster::fetch(api, &policy, Some(&group.namespace), name).await else { continue };
            group.refine(&diagnose(&live, args, &config, globals)?.1["diagnosis"])?;
            gaps.add(live.gaps);
        }
        Ok(groups)
    })?;
    gaps.warn();
    let (problems, mut lines) = (gaps.problems(), gaps.lines());
    output::diagnostics(|out| diagnostic::problems(out, &problems));
    lines.extend(problems.iter().map(|problem| problem.message.clone()));
    match args.output {
        TextOrJson::Text => output::styled(|out| groups::write_text(out, &groups, args.verbose))?,
        TextOrJson::Json => {
            output::json(&json!({"policy": {"sha256": policy.sha256()}, "groups": groups, "gaps": lines}))?
        }
    }
    // One workload that was named and found needs no other kind.
    if target.is_none() && !problems.is_empty() {
        return Ok(Exit::CouldNotRun);
    }
    Ok(Exit::failed_if(groups.iter().any(|group| group.stuck)))
}

async fn triage(
    api: &Client,
    policy: &Policy,
    target: Option<&Target<'_>>,
    args: &Args,
    gaps: &mut Gaps,
) -> anyhow::Result<Vec<Group>> {
    let namespace =
        (!args.all_namespaces).then(|| args.cluster.namespace.as_deref().unwrap_or(api.default_namespace()));
    let objects = workloads::list(api, policy, namespace, args.selector.as_deref(), gaps).await?;
    if let Some(cause) = gaps.unlisted("pods") {
        bail!("cannot list the pods of {}: {cause}", api.server());
    }
    if let Some(Target { kind, name }) = target
        && !objects.iter().any(|object| object["kind"] == *kind && object["metadata"]["name"] == *name)
    {
        if let Some(cause) =
            workloads::kinds(policy)?.iter().find(|it| it.kind == *kind).and_then(|it| gaps.unlisted(&it.resource))
        {
            bail!("cannot read {kind} {name}: {cause}");
        }
        bail!("there is no {kind} {name} in the namespace {}", namespace.unwrap_or_default());
    }
    let events = api.list(Resource { namespace, ..Resource::EVENTS }, "type=Warning").await;
    let mut events = by_namespace(gaps.note("the events", events).unwrap_or_default());
    let mut groups = Vec::new();
    for (namespace, objects) in by_namespace(objects) {
        let request =
            json!({"objects": objects, "events": events.remove(&namespace).unwrap_or_default(), "target": target});
        let answer = policy.call("triage", &request).with_context(|| format!("cannot read the pods of {namespace}"))?;
        groups.extend(Vec::<Group>::deserialize(&answer["groups"])?.into_iter().map(|group| group.within(&namespace)));
    }
    Ok(groups)
}

fn by_namespace(objects: Vec<Value>) -> BTreeMap<String, Vec<Value>> {
    let mut sorted: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for object in objects {
        sorted.entry(object["metadata"]["namespace"].as_str().unwrap_or_default().into()).or_default().push(object);
    }
    sorted
}
