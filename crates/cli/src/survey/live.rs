//! `--live`: the cluster of the current context, and its workloads.

use std::collections::BTreeSet;

use anyhow::Context;
use podfate_host::Policy;
use podfate_manifests::{Input, Object};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Question, SurveyArgs};
use crate::cluster::blame;
use crate::clusters::Named;
use crate::input::whole;
use crate::live::objects::{self, Scope};
use crate::live::{self, Gaps, workloads};

/// Without paths, the cluster's workloads go into `input`.
pub fn read(args: &SurveyArgs, policy: &Policy, question: &impl Question, input: &mut Input) -> anyhow::Result<Named> {
    let mut gaps = Gaps::default();
    let (cluster, listed) = args.connection.run(async |api| {
        let mut cluster = live::survey(api, !args.skip_kubelets, &mut gaps).await?;
        let mut scope = Scope { all_namespaces: args.all_namespaces, may_lack_namespaces: true, ..Scope::default() };
        let mut listed = Vec::new();
        if args.paths.is_empty() {
            let namespace =
                (!args.all_namespaces).then(|| args.cluster.namespace.as_deref().unwrap_or(api.default_namespace()));
            listed = workloads::list(api, policy, namespace, args.selector.as_deref(), &mut gaps).await?;
            scope.namespaces.extend(namespace.map(String::from));
        } else {
            let default = args.cluster.namespace.as_deref().unwrap_or("default");
            let named: BTreeSet<&str> = input.objects.iter().filter_map(Object::namespace).chain([default]).collect();
            scope.namespaces.extend(named.into_iter().filter(|name| !name.is_empty()).map(String::from));
        }
        cluster.extend(objects::fetch(api, policy, &scope, &mut gaps).await?.into_cluster(policy)?);
        Ok((cluster, listed))
    })?;
    gaps.warn();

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
    let objects = whole(podfate_manifests::read_bytes("the cluster", cluster.join("\n")))?;
    Ok(Named { name: None, objects })
}
