//! Whole runs that only the component decides: any host gets the command line's verdicts, gaps and exit code.

use std::collections::BTreeSet;

use podfate_api::{RunAnswer, RunRequest};
use podfate_host::Policy;
use serde_json::{Value, json};

use crate::common::Folder;

/// A request of `run` as a host would write it by hand, and what the command line makes of the same input.
pub struct Run {
    pub name: &'static str,
    pub request: Value,
    pub expected: Value,
}

fn pod(name: &str, spec: Value) -> Value {
    let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec});
    pod["spec"]["containers"] = json!([{"name": "app", "image": "app"}]);
    pod
}

fn node(name: &str, unsafe_sysctls: &[&str]) -> Value {
    let spec = json!({"count": 2, "kubelet": {"allowedUnsafeSysctls": unsafe_sysctls, "clusterDNS": ["10.0.0.10"]}});
    json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "NodePool", "metadata": {"name": name}, "spec": spec})
}

/// Writes each release as a folder and each cluster as a file, and runs the command on them.
fn run(
    name: &'static str,
    command: &[&str],
    releases: &[(&str, &[Value])],
    clusters: &[(&str, Value)],
    options: Value,
) -> Run {
    let (folder, mut args) = (Folder::new(), [command, &["-o", "json", "apps"]].concat());
    for (release, objects) in releases {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        folder.write(&format!("apps/{release}/all.json"), list.to_string());
    }
    for (cluster, pool) in clusters {
        folder.write(&format!("clusters/{cluster}.json"), pool.to_string());
    }
    args.extend(["--clusters", "clusters"].into_iter().filter(|_| !clusters.is_empty()));
    let config =
        json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "CheckConfiguration", "waivers": options["waivers"]});
    folder.write(".podfate.yaml", config.to_string());
    let ran = folder.run(&args);
    let (exit_code, report) = (ran.code, ran.json());

    let line = |it: &Value| format!("{} {}", text(&it["name"]), text(it.get("verdict").unwrap_or(&it["after"])));
    let workloads = Vec::from_iter(report["workloads"].as_array().unwrap().iter().map(line));
    let release = |(name, objects): &(&str, &[Value])| json!({"name": format!("apps/{name}"), "manifests": Vec::from_iter(objects.iter().map(|it| json!({"object": it})))});
    let request = json!({
        "releases": Vec::from_iter(releases.iter().map(release)),
        "clusters": Vec::from_iter(clusters.iter().map(|(name, pool)| json!({"name": name, "objects": [pool]}))),
        "options": options,
    });
    Run {
        name,
        request,
        expected: json!({"workloads": workloads, "gaps": report["summary"]["notChecked"], "exitCode": exit_code}),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn runs() -> Vec<Run> {
    let quota = json!({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "a"}, "spec": {"hard": {"pods": "1"}}});
    let kafka = json!({"apiVersion": "kafka.strimzi.io/v1beta2", "kind": "Kafka", "metadata": {"name": "events"}});
    let (web, db) = (pod("web", json!({})), pod("db", json!({})));
    let other_web = pod("web", json!({"hostname": "shop"}));
    let tuned = pod("tuned", json!({"securityContext": {"sysctls": [{"name": "kernel.msgmax", "value": "1"}]}}));
    let unreadable = pod("odd", json!({"hostUsers": "no"}));
    let [quota, web, db, other_web, tuned] = [quota, web, db, other_web, tuned].map(|object| [object]);
    let clusters = [("east", node("a", &["kernel.msgmax"])), ("west", node("a", &[]))];
    let waivers = json!({"waivers": [{"rule": "sysctl-forbidden", "reason": "soon"}]});
    let (check, none) = (&["check"], || json!({}));
    vec![
        run("releases share a quota", check, &[("a", &quota), ("b", &web), ("c", &db)], &[], none()),
        run("rivals do not", check, &[("a", &quota), ("b", &web), ("c", &other_web)], &[], none()),
        run("two clusters", check, &[("a", &tuned), ("b", &web)], &clusters, none()),
        run("a higher line", &["check", "--fail-on=fails"], &[("a", &tuned)], &clusters, json!({"failOn": "fails"})),
        run("a waiver", check, &[("a", &tuned)], &clusters, waivers),
        run("an unreadable object", check, &[("a", &[unreadable]), ("b", &web)], &[], none()),
        run("no workload", check, &[("a", &[kafka])], &[], none()),
        run(
            "a change",
            &["what-if", "--pod-security=restricted"],
            &[("a", &web)],
            &[],
            json!({"whatIf": {"podSecurity": "restricted"}}),
        ),
    ]
}

/// An answer of `run`, in the form of [`Run::expected`].
pub fn results(RunAnswer { results, conclusion, .. }: &RunAnswer) -> Value {
    let name = |row| &results.iter().find(|it| it.position.row == row).unwrap().workload.as_ref().unwrap().name;
    let workloads = conclusion.workloads.iter().map(|it| format!("{} {}", name(it.row), it.standing.verdict));
    json!({"workloads": Vec::from_iter(workloads), "gaps": conclusion.summary.not_checked, "exitCode": conclusion.exit_code})
}

#[test]
fn one_call_and_the_library_give_what_the_command_line_does() {
    let (policy, runs) = (Policy::embedded().unwrap(), runs());
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run.expected["exitCode"])), [1, 0, 1, 0, 0, 2, 2, 1]);
    let gaps = runs.iter().flat_map(|run| run.expected["gaps"].as_array().unwrap()).map(|gap| text(&gap["id"]));
    assert_eq!(BTreeSet::from_iter(gaps), ["images", "namespace-policy", "operator-pods"].into());
    for Run { name, request, expected } in runs {
        let request: RunRequest = serde_json::from_str(&request.to_string()).unwrap();
        let answer = policy.ask(&request).unwrap();
        assert_eq!(results(&answer), expected, "{name}");
        assert_eq!(podfate_run::run(&policy, &request).unwrap(), answer, "{name}");
    }
}

#[test]
#[ignore = "writes the input of the Go module's tests: run .ci/steps/go"]
fn runs_for_go() {
    let runs =
        runs().into_iter().map(|run| json!({"name": run.name, "request": run.request, "expected": run.expected}));
    std::fs::write(std::env::var_os("PODFATE_RUNS").unwrap(), Value::from_iter(runs).to_string()).unwrap();
}
