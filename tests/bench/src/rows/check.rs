//! `podfate check`, as a whole process with every rule on.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::admission_policies;
use crate::common::{Folder, peer};
use crate::fixtures::{self, deployment, yaml};
use crate::table::{Target, compare};
use crate::usage::medians;

const CONFTEST: &str = "0.68.0";
pub const MANY: usize = 5000;

pub fn one() -> Result<()> {
    beside_conftest("`check`, 1 Deployment, 20 pools", 1, &[], 31, [Target::AtMost(0.14), Target::Unset])
}

pub fn many() -> Result<()> {
    beside_conftest(
        "`check`, 5,000 Deployments, 20 pools",
        MANY,
        &[],
        3,
        [Target::AtMost(0.09), Target::AtMost(0.25)],
    )?;
    findings_and_pools()
}

/// What a finding in each workload costs, and what 24 times the pools do.
fn findings_and_pools() -> Result<()> {
    let sound = || (0..).filter(|index| index % 50 % 7 != 0).take(MANY);
    let as_root = |index| {
        let mut workload = deployment(index);
        workload["spec"]["template"]["spec"]["securityContext"]["runAsUser"] = 0.into();
        workload
    };
    let cluster = fixtures::cluster_for(sound().last().unwrap_or_default() + 1);
    let folder = Folder::with(&[
        ("apps.yaml", &yaml((0..MANY).map(deployment))),
        ("sound.yaml", &yaml(sound().map(deployment))),
        ("faulty.yaml", &yaml(sound().map(as_root))),
        ("20.yaml", &yaml(cluster.clone())),
        ("480.yaml", &yaml(fixtures::many_pools().into_iter().chain(cluster.into_iter().skip(fixtures::POOLS)))),
    ]);
    let commands =
        [("sound.yaml", "20.yaml"), ("faulty.yaml", "20.yaml"), ("apps.yaml", "20.yaml"), ("apps.yaml", "480.yaml")];
    let commands = commands.map(|(workloads, cluster)| check(&folder, workloads, cluster));
    let [sound, faulty, few, many] = medians(&folder, commands.each_ref(), 3)?.map(|usage| usage.seconds * 1e3);
    compare(
        "`check`, 5,000 Deployments with a finding each",
        "CPU, ms",
        faulty,
        ("sound ones", sound),
        Target::AtMost(1.2),
    );
    compare("`check`, 5,000 Deployments, 480 pools", "CPU, ms", many, ("20 pools", few), Target::AtMost(2.0));
    Ok(())
}

pub fn under_policies() -> Result<()> {
    let work = "`check`, 5,000 Deployments, 20 pools, 50 admission policies";
    beside_conftest(work, MANY, &admission_policies::fifty(), 3, [Target::AtMost(1.0 / 3.0), Target::Unset])
}

fn beside_conftest(
    work: &str,
    count: usize,
    policies: &[Value],
    runs: usize,
    [time, memory]: [Target; 2],
) -> Result<()> {
    let folder = Folder::with(&[("cluster.yaml", &yaml([&fixtures::cluster_for(count), policies].concat()))]);
    fixtures::rego().iter().for_each(|(name, content)| _ = folder.write(name, content));
    folder.write("apps.yaml", yaml((0..count).map(deployment)));
    let mut podfate = check(&folder, "apps.yaml", "cluster.yaml");
    let arguments = ["test", "apps.yaml", "--policy=rego", "--data=data", "--namespace=kubelet"];
    let mut conftest = folder.program(peer("conftest", CONFTEST)?, &arguments);
    let [ours, theirs] = medians(&folder, [&podfate, &conftest], runs)?;
    let found = report(&mut podfate)?;
    agree(&found, &report(&mut conftest)?)?;
    let text = found.to_string();
    let were_evaluated = text.contains("admission-policy-reported") && !text.contains("admission-policy-undecided");
    ensure!(policies.is_empty() || were_evaluated, "the policies were not evaluated");
    compare(work, "CPU, ms", ours.seconds * 1e3, ("conftest", theirs.seconds * 1e3), time);
    compare(work, "peak memory, MiB", ours.mebibytes, ("conftest", theirs.mebibytes), memory);
    Ok(())
}

pub fn check(folder: &Folder, workloads: &str, cluster: &str) -> Command {
    folder.command(&["check", workloads, "--cluster", cluster])
}

fn report(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_slice(&command.args(["-o", "json"]).output()?.stdout)?)
}

/// Both tools must find the same rule broken by the same workload on the same pool.
fn agree(podfate: &Value, conftest: &Value) -> Result<()> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut ours = BTreeSet::new();
    for workload in items(&podfate["workloads"]) {
        for pool in items(&workload["pools"]) {
            let errors = items(&pool["findings"]).filter(|finding| finding["severity"] == "error");
            ours.extend(errors.map(|error| [&workload["name"], &pool["name"], &error["rule"]].map(text).join(" ")));
        }
    }
    let theirs: BTreeSet<_> =
        items(conftest).flat_map(|it| items(&it["failures"])).map(|it| text(&it["msg"])).collect();
    let [only_ours, only_theirs] = [(&ours, &theirs), (&theirs, &ours)].map(|(a, b)| a.difference(b).next());
    ensure!(ours == theirs, "the tools disagree: only podfate finds {only_ours:?}, only conftest {only_theirs:?}");
    ensure!(!ours.is_empty(), "neither tool found a fault");
    Ok(())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
