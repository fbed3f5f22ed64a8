//! `--live`: the cluster of the current context, and its workloads.

use std::collections::BTreeSet;

use anyhow::Context;
use podfate_host::Policy;
use podfate_manifests::Object;
use podfate_report::Gap;
use podfate_repository::{Deployed, Release};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Question, SurveyArgs};
use crate::cluster::blame;
use crate::clusters::{Clusters, Named};
use crate::input::whole;
use crate::live::objects::{self, Scope};
use crate::live::{self, Gaps, workloads};
use crate::releases::Rendering;

/// `render` renders the paths for a cluster. Without paths, the cluster's own workloads are the one release.
///
/// The gaps say what could not be read. A kind of workload that could not be listed is a problem of that release.
pub fn read(
    args: &SurveyArgs,
    policy: &Policy,
    question: &impl Question,
    render: impl FnOnce(&Clusters) -> anyhow::Result<Vec<Rendering>>,
) -> anyhow::Result<(Clusters, Vec<Rendering>, Vec<Gap>)> {
    let mut gaps = Gaps::default();
    let (cluster, listed, mut renderings) = args.connection.run(async |api| {
        let namespace = args.cluster.namespace_or(api.default_namespace());
        let mut cluster = live::survey(api, !args.skip_kubelets, &mut gaps).await?;
        let mut scope = Scope { all_namespaces: args.all_namespaces, may_lack_namespaces: true, ..Scope::default() };
        let (mut listed, mut renderings) = (Vec::new(), Vec::new());
        if args.paths.is_empty() {
            let namespace = (!args.all_namespaces).then_some(namespace);
            listed = workloads::list(api, policy, namespace, args.selector.as_deref(), &mut gaps).await?;
            scope.namespaces.extend(namespace.map(String::from));
        } else {
            // Charts need the control plane, and what they make tells which namespaces to read.
            renderings = render(&as_clusters(&cluster)?)?;
            let named: BTreeSet<&str> = applied(&renderings).filter_map(Object::namespace).chain([namespace]).collect();
            scope.with_usage = true;
            scope.namespaces.extend(named.into_iter().filter(|name| !name.is_empty()).map(String::from));
        }
        let fetched = objects::fetch(api, policy, &scope, &mut gaps).await?;
        let places = applied(&renderings).filter_map(|it| Some((it.kind()?, it.namespace().unwrap_or(namespace))));
        let under_quota = BTreeSet::from_iter(places).into_iter().filter(|(_, it)| fetched.has_quota(it)).collect();
        cluster.extend(workloads::existing(api, policy, &under_quota, &mut gaps).await?);
        cluster.extend(fetched.into_cluster(policy)?);
        Ok((cluster, listed, renderings))
    })?;
    gaps.warn();

    if args.paths.is_empty() {
        let mut input = podfate_manifests::Input::default();
        if !listed.is_empty() {
            let options = json!({"whatIf": question.change()});
            let fleet = policy.load_fleet(cluster.clone(), Vec::new(), &options).map_err(|error| blame(None, error))?;
            let outlines: Vec<Value> = listed.iter().map(workloads::outline).collect();
            for index in Vec::<usize>::deserialize(&fleet.call("select", &json!({"objects": outlines}))?["selected"])? {
                input.append(workloads::shown(
                    listed.get(index).context("the policy selects an object that it was not given")?,
                ));
            }
        }
        input.problems.extend(gaps.problems());
        let releases = vec![Release::of_objects("the cluster", input.objects)];
        let deployed = Deployed { releases, problems: input.problems, ..Deployed::default() };
        renderings.push(Rendering { deployed: deployed.into(), before: None });
    }
    Ok((as_clusters(&cluster)?, renderings, gaps.for_report()))
}

fn applied(renderings: &[Rendering]) -> impl Iterator<Item = &Object> {
    let releases = renderings.iter().flat_map(|rendering| &rendering.deployed.releases);
    releases.flat_map(|release| &release.objects).map(|applied| &applied.object)
}

fn as_clusters(objects: &[String]) -> anyhow::Result<Clusters> {
    let objects = whole(podfate_manifests::read_bytes("the cluster", objects.join("\n")))?;
    Ok(Clusters { general: vec![Named { name: None, objects }], ..Clusters::default() })
}
