//! Workloads whose pods do not tell the whole story: they are gone, past, yet to come, or stuck against the prediction.

use serde_json::{Value, json};

use crate::scripted::{Cluster, Reply, list};

fn object(kind: &str, name: &str, owner_of: Option<(&str, &str)>, spec: Value, status: Value) -> Value {
    let owner =
        |(kind, name)| json!({"apiVersion": "batch/v1", "kind": kind, "name": name, "uid": name, "controller": true});
    let metadata = json!({"name": name, "namespace": "default", "uid": name, "creationTimestamp": "2026-01-01T00:00:00Z",
        "ownerReferences": Vec::from_iter(owner_of.map(owner))});
    json!({"apiVersion": "v1", "kind": kind, "metadata": metadata, "spec": spec, "status": status})
}

fn pod_spec(more: Value) -> Value {
    let mut spec = more;
    spec["containers"] = json!([{"name": "app", "image": "app", "envFrom": [{"secretRef": {"name": "db"}}]}]);
    spec
}

fn job_spec(mut more: Value) -> Value {
    more["restartPolicy"] = json!("Never");
    json!({"template": {"spec": pod_spec(more)}})
}

fn ended(condition: &str) -> Value {
    json!({"conditions": [{"type": condition, "status": "True", "reason": "BackoffLimitExceeded", "message": "too often"}]})
}

fn pod(name: &str, owner: (&str, &str), phase: &str, state: Value) -> Value {
    let status = json!({"phase": phase, "containerStatuses": [{"name": "app", "state": state}]});
    object("Pod", name, Some(owner), pod_spec(json!({"nodeName": "a"})), status)
}

fn cron_job(more: Value, status: Value) -> Value {
    object("CronJob", "nightly", None, json!({"schedule": "@daily", "jobTemplate": {"spec": job_spec(more)}}), status)
}

fn selecting(kind: &str, more: Value, status: Value) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod_spec(more)});
    object(kind, "web", None, json!({"selector": {"matchLabels": {"app": "web"}}, "template": template}), status)
}

fn cluster(objects: Vec<Value>) -> Cluster {
    Cluster::start(move |target| {
        let last = target.split('?').next()?.rsplit('/').next()?;
        if target == "/api/v1/namespaces/default" {
            return Some(Reply::Json(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": last}})));
        }
        let is_listed = |it: &&Value| format!("{}s", it["kind"].as_str().unwrap().to_lowercase()) == last;
        match objects.iter().find(is_listed) {
            Some(first) => Some(list(first["kind"].as_str()?, objects.iter().filter(is_listed).cloned().collect(), "")),
            None => objects.iter().find(|it| it["metadata"]["name"] == last).cloned().map(Reply::Json),
        }
    })
}

#[test]
fn a_failed_job_is_told_of_when_its_pods_are_gone() {
    let failed = cluster(vec![object("Job", "import", None, job_spec(json!({})), ended("Failed"))]);
    for args in [["explain", "job/import"], ["explain", "-A"]] {
        failed.run(&args).exits(1).prints("1 workload without a pod").prints("it has failed (BackoffLimitExceeded)");
    }
    let complete = cluster(vec![object("Job", "import", None, job_spec(json!({})), ended("Complete"))]);
    complete.run(&["explain", "job/import"]).exits(0).prints("it has finished");
}

#[test]
fn a_failed_attempt_counts_until_it_is_made_good() {
    let attempt = pod("run-1", ("Job", "run"), "Failed", json!({"terminated": {"exitCode": 3}}));
    let job = |owner, end| object("Job", "run", owner, job_spec(json!({})), ended(end));
    let explain = |objects| cluster(objects).run(&["explain", "-n", "default"]);
    explain(vec![attempt.clone(), job(None, "Failed")]).exits(1).prints("Stuck: 1 of 1 pod.");
    explain(vec![attempt.clone(), job(None, "Complete")]).exits(0).prints("since made good");
    for (succeeded, exit) in [("2026-01-02T00:00:00Z", 0), ("2025-12-31T00:00:00Z", 1)] {
        let nightly = cron_job(json!({}), json!({"lastSuccessfulTime": succeeded}));
        explain(vec![attempt.clone(), job(Some(("CronJob", "nightly")), "Failed"), nightly]).exits(exit);
    }
}

#[test]
fn a_cron_job_is_judged_before_its_first_run() {
    let explain = |objects| cluster(objects).run(&["explain", "cj/nightly"]);
    let sound = cluster(vec![cron_job(json!({}), json!({}))]);
    sound.run(&["explain", "-A"]).exits(0).prints("it waits for its schedule");
    assert_eq!(sound.count("/configz"), 0);
    let sysctl = json!({"securityContext": {"sysctls": [{"name": "kernel.msgmax", "value": "1"}]}});
    explain(vec![cron_job(sysctl, json!({}))]).exits(1).prints("its pods cannot start: forbidden sysctl");
    let event = json!({"kind": "Event", "metadata": {"namespace": "default"}, "reason": "FailedCreate", "message": "no Job",
        "lastTimestamp": "2026-01-02T00:00:00Z", "involvedObject": {"name": "nightly", "uid": "nightly"}});
    explain(vec![cron_job(json!({}), json!({})), event.clone()]).exits(1).prints("no Job");
    explain(vec![cron_job(json!({}), json!({"lastScheduleTime": "2026-01-03T00:00:00Z"})), event]).exits(0);
}

#[test]
fn a_daemon_set_says_that_it_matches_no_node() {
    let daemon = selecting("DaemonSet", json!({"nodeSelector": {"spot": "yes"}}), json!({"observedGeneration": 1}));
    cluster(vec![daemon]).run(&["explain", "ds/web"]).exits(0).prints("it matches no node").prints("spot=no");
}

fn waiting_for_a_secret() -> Cluster {
    let waiting = json!({"waiting": {"reason": "CreateContainerConfigError", "message": "secret \"db\" not found"}});
    let set = selecting("StatefulSet", json!({}), json!({"replicas": 1}));
    cluster(vec![set, pod("web-0", ("StatefulSet", "web"), "Pending", waiting)])
}

#[test]
fn a_bare_name_is_a_pod() {
    let cluster = waiting_for_a_secret();
    cluster.run(&["explain", "web-0"]).exits(1).prints("Pod default/web-0");
    cluster.run(&["explain", "web-9"]).exits(2).complains("web-9 is no file").complains("there is no pod web-9");
    cluster.run(&["explain", "web.yaml"]).exits(2);
    assert_eq!(cluster.count("web.yaml"), 0);
}

#[test]
fn check_says_when_the_cluster_disagrees_and_reads_secrets_only_if_asked() {
    let cluster = waiting_for_a_secret();
    cluster.run(&["check", "--live"]).exits(1).prints("[cluster-disagrees]").prints("error[env-source-missing]");
    assert_eq!(cluster.count("/secrets"), 0);
    cluster.folder.write("new.json", object("Pod", "new", None, pod_spec(json!({})), json!({})).to_string());
    cluster.run(&["check", "--live", "new.json"]).exits(0).prints("1 runs");
    cluster.run(&["check", "--live", "new.json", "--secret-keys"]).prints("[object-absent]");
}
