//! Bad input, changing certificates, a failing policy and shutdown.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::Connection;
use crate::common::{Folder, eventually};
use crate::guest;
use crate::objects::{create, doomed, for_windows, node, pod};
use crate::server::{SERVE, Webhook, assert_warns, envelope, issue_certificate};

fn denying(args: &[&str]) -> Webhook {
    Webhook::with_cluster(&[node("a", "linux")], &[&["--mode", "deny"], args].concat())
}

#[track_caller]
fn assert_denies(connection: &mut Connection) {
    assert_eq!(connection.request("POST", "/validate", &envelope(&doomed())).response()["allowed"], false);
}

#[test]
fn takes_up_a_new_certificate_and_keeps_the_old_through_a_broken_one() {
    let mut webhook = denying(&[]);
    let mut established = webhook.connect();

    webhook.folder.write("tls.crt", "half a file");
    eventually("the broken file is noticed", || webhook.errors("certificate") == 1.0);
    assert_denies(&mut webhook.connect());

    let new = issue_certificate(&webhook.folder);
    eventually("the new certificate is served", || {
        assert_denies(&mut established);
        Connection::open(webhook.address, &new).is_ok()
    });
    assert!(Connection::open(webhook.address, &webhook.certificate).is_err());
    webhook.certificate = new;
    assert_denies(&mut webhook.connect());
    assert_denies(&mut established);
}

#[test]
fn allows_malformed_bodies_with_a_warning_and_a_metric() {
    let webhook = denying(&[]);
    let mut connection = webhook.connect();
    let whole = envelope(&doomed());
    let cases: [(&[u8], u16, &str); 7] = [
        (b"", 400, ""),
        (b"\xff\xfe", 400, ""),
        (b"[1]", 400, ""),
        (br#"{"request":null}"#, 400, ""),
        (br#"{"request":{"uid":1}}"#, 400, ""),
        (&[b'['; 100_000], 400, ""),
        (&whole[..whole.len() - 9], 200, "705ab4f5"),
    ];
    for (body, status, uid) in cases {
        let reply = connection.request("POST", "/validate", body);
        assert_eq!((reply.status, &reply.response()["uid"]), (status, &json!(uid)));
        assert_warns(&reply.response(), "not an AdmissionReview");
    }
    assert_eq!(webhook.errors("malformed"), cases.len() as f64);

    let deep = format!(r#"{{"request":{{"uid":"u","object":{}{}}}}}"#, "[".repeat(50_000), "]".repeat(50_000));
    assert_warns(&connection.request("POST", "/validate", deep.as_bytes()).response(), "did not check");
    assert_warns(&webhook.review("/validate", &create(pod(json!({"containers": 7})))), "did not check");
    assert_eq!(webhook.errors("unreadable"), 1.0);
    assert_eq!(connection.request("GET", "/validate", b"").status, 405);
    assert_eq!(connection.request("POST", "/elsewhere", b"").status, 404);
    assert_denies(&mut connection);
}

#[test]
fn reviews_a_body_at_the_limit_and_allows_one_past_it() {
    let webhook = denying(&[]);
    let mut connection = webhook.connect();
    let mut body = envelope(&doomed());
    body.resize(8 << 20, b' ');
    assert_eq!(connection.request("POST", "/validate", &body).response()["allowed"], false);
    body.push(b' ');
    let response = connection.request("POST", "/validate", &body).response();
    assert_warns(&response, "larger than 8 MiB");
    assert_eq!(response["uid"], "705ab4f5");
    assert_eq!(webhook.errors("too-large"), 1.0);
    assert_denies(&mut connection);
}

#[test]
fn allows_a_body_that_stops_coming() {
    let webhook = denying(&["--timeout", "200ms"]);
    let mut connection = webhook.connect();
    connection.begin("POST", "/validate", 1000);
    assert_warns(&connection.reply().response(), "took too long");
    assert_eq!(webhook.errors("timeout"), 1.0);
}

#[test]
fn sigterm_finishes_the_review_in_flight() {
    let mut webhook = denying(&[]);
    let (mut connection, body) = (webhook.connect(), envelope(&doomed()));
    // The interim reply shows that the server has begun on this request.
    let head = format!("POST /validate HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n", body.len());
    connection.write(head.as_bytes());
    assert_eq!(connection.reply().status, 100);
    webhook.terminate();
    eventually("it stops listening", || TcpStream::connect(webhook.address).is_err());
    connection.write(&body);
    assert_eq!(connection.reply().response()["allowed"], false);
    assert!(webhook.wait().success());
}

#[test]
fn turns_unready_at_sigterm_but_serves_through_the_delay() {
    let webhook = denying(&["--shutdown-delay", "1h"]).when_ready();
    webhook.terminate();
    eventually("it is unready", || webhook.get("/readyz").status == 503);
    assert_denies(&mut webhook.connect());
}

#[test]
fn serves_metrics_without_tls_on_request() {
    let webhook = denying(&["--metrics-listen", "127.0.0.1:0"]);
    assert_denies(&mut webhook.connect());
    let (mut plain, mut metrics) = (TcpStream::connect(webhook.listener("metrics").unwrap()).unwrap(), String::new());
    plain.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
    plain.read_to_string(&mut metrics).unwrap();
    let digest = podfate_host::Policy::embedded().unwrap().sha256().to_owned();
    for line in [
        &format!("podfate_policy_info{{sha256=\"{digest}\""),
        "podfate_webhook_reviews_total{decision=\"denied\"} 1",
        "podfate_webhook_verdicts_total{verdict=\"fails\"} 1",
        "podfate_webhook_findings_total{rule=\"os-not-supported\",decision=\"denied\"} 1",
        "podfate_webhook_review_duration_seconds_count 1",
    ] {
        assert!(metrics.contains(line), "no {line} in:\n{metrics}");
    }
}

#[test]
fn logs_are_json_and_hold_no_environment() {
    let webhook = denying(&["--log-level", "debug"]);
    let mut object = pod(for_windows());
    for env in [json!([{"name": "TOKEN", "value": "hunter2"}]), json!("TOKEN=hunter2"), json!([{"name": "=hunter2"}])] {
        object["spec"]["containers"][0]["env"] = env;
        let body = envelope(&create(object.clone()));
        webhook.connect().request("POST", "/validate", &body);
        webhook.connect().request("POST", "/validate", &body[..body.len() - 1]);
    }
    let log = webhook.log();
    assert!(!log.contains("hunter2"));
    let events: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().any(|event| event["decision"] == "denied" && event["subject"] == "Pod shop/web"));
}

#[test]
fn refuses_to_start_on_bad_files_and_names_them() {
    let broken = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nspec:\n  taints: 7\n";
    let folder = Folder::with(&[("cluster.yaml", broken)]);
    let start = || folder.run(&[&SERVE[..], &["--cluster", "cluster.yaml"]].concat()).exits(2);
    start().complains("cannot read a PEM certificate from tls.crt");
    issue_certificate(&folder);
    start().complains("cluster.yaml:5");
    folder.write("tls.key", rcgen::KeyPair::generate().unwrap().serialize_pem());
    start().complains("tls.key is not a usable key for the certificate in tls.crt");
}

#[test]
fn keeps_allowing_while_the_policy_traps() {
    // Asked to review, this policy overflows its stack.
    let policy = Folder::new();
    let path = policy.write("unruly.wasm", guest::unruly());
    let webhook = denying(&["--policy", path.to_str().unwrap(), "--workers", "1"]);
    for _ in 0..3 {
        assert_warns(&webhook.review("/validate", &doomed()), "the policy failed");
    }
    assert_eq!(webhook.errors("policy"), 3.0);
    assert_eq!(webhook.get("/readyz").status, 200);
}

#[test]
fn a_worker_that_a_review_has_spent_is_replaced_without_another_review() {
    let webhook = denying(&["--timeout", "300ms"]);
    assert_eq!(webhook.metric("fleet_loads_total"), 2.0);
    let variables = Vec::from_iter((0..300).map(|it| json!({"name": format!("V{it}"), "value": "$(V0)"})));
    let container = |it| json!({"name": format!("c{it}"), "image": "app", "env": variables});
    let huge = create(pod(json!({"containers": Vec::from_iter((0..500).map(container))})));
    assert_warns(&webhook.review("/validate", &huge), "did not check");
    eventually("its fleet is loaded anew", || webhook.metric("fleet_loads_total") == 3.0);
    eventually("it denies", || webhook.review("/validate", &doomed())["allowed"] == false);
    assert_eq!(webhook.metric("fleet_loads_total"), 3.0);
}
