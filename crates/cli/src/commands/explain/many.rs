//! `podfate explain deploy/web`, `-l` and `-A`: many live pods, grouped by cause.

use std::collections::BTreeMap;

use anyhow::Context;
use podfate_api::{Diagnosis, Goal, Group, Json, Named, PodGoal, PodsGoal, TriageRequest};
use podfate_host::Policy;
use podfate_report::diagnostic;
use podfate_report::explain::groups;
use podfate_run::Gathering;
use serde::Deserialize;

use super::args::Args;
use super::live::{diagnose, refuse_file_flags};
use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::Gaps;
use crate::output::{self, TextOrJson};

/// A closer look costs about ten requests. Further groups are told as the cluster tells them.
const MOST_LOOKS: usize = 100;

pub fn run(target: Option<Named>, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    refuse_file_flags(args)?;
    let (config, policy) = (args.config.load()?, globals.policy()?);
    let (mut cluster, mut gaps) = (args.connection.connect()?, Gaps::default());
    let namespace = args.cluster.namespace.as_deref().unwrap_or(cluster.default_namespace());
    let goal = Goal::Pods(PodsGoal {
        namespace: (!args.all_namespaces).then(|| namespace.into()),
        selector: args.selector.clone().unwrap_or_default(),
        target: target.clone(),
    });
    let mut groups = triage(&policy, cluster.gather(&policy, &goal, &mut gaps)?, target.as_ref())?;
    groups.sort_by_key(|group| !group.stuck);
    for group in groups.iter_mut().filter(|group| group.worth_a_look).take(MOST_LOOKS) {
        let Some(name) = group.pods.first().cloned() else { continue };
        let goal = Goal::Pod(PodGoal { namespace: group.namespace.clone(), name });
        // The pod may have gone since it was listed.
        let Ok(gathering) = cluster.gather(&policy, &goal, &mut gaps) else { continue };
        Diagnosis { stuck: group.stuck, cause: group.cause, headline: group.headline, next: group.next, .. } =
            diagnose(gathering.found, args, &config, globals)?.1.diagnosis;
    }

    gaps.warn();
    let (problems, mut lines) = (gaps.problems(), gaps.lines());
    output::diagnostics(|out| diagnostic::problems(out, &problems));
    lines.extend(problems.iter().map(|problem| problem.message.clone()));
    match args.output {
        TextOrJson::Text => output::styled(|out| groups::write_text(out, &groups, args.verbose))?,
        TextOrJson::Json => output::plain(|out| groups::write_json(out, &groups, &lines, policy.sha256()))?,
    }
    if !problems.is_empty() {
        return Ok(Exit::CouldNotRun);
    }
    Ok(Exit::failed_if(groups.iter().any(|group| group.stuck)))
}

/// Asks about one namespace at a time, which keeps each call small.
fn triage(policy: &Policy, gathering: Gathering, target: Option<&Named>) -> anyhow::Result<Vec<Group>> {
    let (mut events, mut groups) = (by_namespace(gathering.found.events)?, Vec::new());
    for (namespace, objects) in by_namespace(gathering.outlined)? {
        let request =
            TriageRequest { objects, events: events.remove(&namespace).unwrap_or_default(), target: target.cloned() };
        groups.extend(policy.ask(&request).with_context(|| format!("cannot read the pods of {namespace}"))?.groups);
    }
    Ok(groups)
}

fn by_namespace(objects: Vec<Json>) -> anyhow::Result<BTreeMap<String, Vec<Json>>> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Object {
        metadata: Metadata,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Metadata {
        namespace: String,
    }
    let mut sorted: BTreeMap<String, Vec<Json>> = BTreeMap::new();
    for object in objects {
        sorted.entry(object.read::<Object>()?.metadata.namespace).or_default().push(object);
    }
    Ok(sorted)
}
