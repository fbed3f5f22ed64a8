//! `podfate explain deploy/web`, `-l` and `-A`: many live pods, grouped by cause.

use std::collections::BTreeMap;

use anyhow::Context;
use podfate_api::{Diagnosis, Goal, Group, Named, NodesGoal, PodGoal, PodsGoal, SnapshotGoal, TriageRequest};
use podfate_host::{Fleet, Policy};
use podfate_report::diagnostic;
use podfate_report::escape::visible;
use podfate_report::explain::groups;
use podfate_run::triage_requests;

use super::args::Args;
use super::live::{diagnose, load_fleet, refuse_file_flags};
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
    let requests = triage_requests(&cluster.gather(&policy, &goal, &mut gaps)?, target.as_ref());
    let mut groups = triage(requests, &policy, |namespaces, skip_kubelets| {
        let mut found = cluster.gather(&policy, &Goal::Nodes(NodesGoal { skip_kubelets }), &mut gaps)?.found;
        let goal = Goal::Snapshot(SnapshotGoal { namespaces, ..SnapshotGoal::default() });
        found.append(cluster.gather(&policy, &goal, &mut gaps)?.found);
        load_fleet(&mut found, args, &config, globals)
    })?;
    groups.sort_by_key(|group| !group.stuck);
    for group in groups.iter_mut().filter(|group| group.worth_a_look && !group.pods.is_empty()).take(MOST_LOOKS) {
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

/// Groups each namespace's pods. Where a workload has none, its template is judged on the cluster's nodes and objects.
fn triage(
    requests: BTreeMap<String, TriageRequest>,
    policy: &Policy,
    mut load: impl FnMut(Vec<String>, bool) -> anyhow::Result<Fleet>,
) -> anyhow::Result<Vec<Group>> {
    let mut groups = BTreeMap::new();
    for (namespace, request) in &requests {
        groups.insert(
            namespace,
            policy.ask(request).with_context(|| format!("cannot read the pods of {namespace}"))?.groups,
        );
    }
    let is_open = |groups: &[Group]| groups.iter().any(|group| group.worth_a_look && group.pods.is_empty());
    // Asking every kubelet takes minutes on a large cluster, so that waits until an answer hangs on them.
    for skip_kubelets in [true, false] {
        let open = Vec::from_iter(groups.iter().filter(|(_, groups)| is_open(groups)).map(|(namespace, _)| *namespace));
        if open.is_empty() {
            break;
        }
        let fleet = match load(open.iter().copied().cloned().collect(), skip_kubelets) {
            Ok(fleet) => fleet,
            Err(error) => {
                let warning = format!("the workloads without pods were not judged: {error:#}");
                output::diagnostics(|out| diagnostic::warning(out, &visible(&warning)));
                break;
            }
        };
        for namespace in open {
            groups.insert(namespace, fleet.ask(&requests[namespace])?.groups);
        }
    }
    Ok(groups.into_values().flatten().collect())
}
