//! `--live`: the cluster of the current context, and its workloads.

use anyhow::Context;
use podfate_api::{Gap, Goal, Group, ManifestsGoal, NodesGoal, Options, WorkloadsGoal};
use podfate_host::Policy;
use podfate_manifests::Input;
use podfate_repository::{Deployed, Release};
use podfate_run::triage_requests;

use super::args::RunArgs;
use crate::clusters::Clusters;
use crate::live::{Gaps, shown};
use crate::releases::Rendering;

/// Adds the live cluster's objects to `clusters`, and its context's namespace to `options`.
///
/// `render` renders the paths. Without paths, the cluster's own workloads are the one release. The gaps say what could
/// not be read.
pub fn read(
    args: &RunArgs,
    policy: &Policy,
    clusters: &mut Clusters,
    options: &mut Options,
    render: impl FnOnce(&Clusters, &Options) -> anyhow::Result<Vec<Rendering>>,
) -> anyhow::Result<(Vec<Rendering>, Vec<Gap>)> {
    let (mut cluster, mut gaps) = (args.connection.connect()?, Gaps::default());
    let secret_keys = args.secret_keys;
    cluster.may_read_secrets = secret_keys;
    let namespace = options.namespace.get_or_insert_with(|| cluster.default_namespace().into()).clone();
    let nodes = cluster.gather(policy, &Goal::Nodes(NodesGoal { skip_kubelets: args.skip_kubelets }), &mut gaps)?;
    // What the configuration file says of its environments' clusters gives way to the real one.
    clusters.of_environments.clear();
    clusters.live = nodes.found.nodes;

    let (renderings, found) = if args.paths.is_empty() {
        let goal = Goal::Workloads(WorkloadsGoal {
            namespace: (!args.all_namespaces).then_some(namespace),
            selector: args.selector.clone().unwrap_or_default(),
            every_pod: options.what_if.as_ref().is_some_and(|change| change.restart),
            secret_keys,
            with_events: options.what_if.is_none(),
        });
        let (gathering, mut input) = (cluster.gather(policy, &goal, &mut gaps)?, Input::default());
        for index in &gathering.found.selected {
            let object =
                gathering.outlined.get(*index).context("the policy selects an object that it was not given")?;
            input.append(shown(object)?);
        }
        for request in triage_requests(&gathering, None).values().filter(|_| options.what_if.is_none()) {
            options.observed.extend(policy.ask(request)?.groups.into_iter().filter_map(Group::into_stuck));
        }
        input.problems.extend(gaps.problems());
        let deployed = Deployed::of(Release::of_objects("the cluster", input.objects), input.problems);
        (vec![Rendering { deployed: deployed.into(), before: None }], gathering.found)
    } else {
        // Charts need the control plane, and what they make tells which namespaces to read.
        let (renderings, mut goal) =
            (render(clusters, options)?, ManifestsGoal { namespace, secret_keys, ..Default::default() });
        let releases = renderings.iter().flat_map(|rendering| &rendering.deployed.releases);
        for object in releases.flat_map(|release| &release.objects).map(|applied| &applied.object) {
            let kinds = goal.kinds.entry(object.namespace().unwrap_or_default().into()).or_default();
            kinds.extend(object.kind().map(String::from));
        }
        (renderings, cluster.gather(policy, &Goal::Manifests(goal), &mut gaps)?.found)
    };
    clusters.live.extend(found.objects);
    gaps.warn();
    Ok((renderings, gaps.for_report()))
}
