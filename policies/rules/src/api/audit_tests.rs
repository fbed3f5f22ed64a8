use serde_json::{Value, json};

use crate::base::prelude::*;

const ORDINARY: &[&str] = &["pid", "ipc", "uts", "mount", "network"];
const ISOLATED: &[&str] = &["pid", "ipc", "uts", "mount", "network", "user"];

fn call(operation: &str, request: &Value) -> Value {
    serde_json::from_str(&crate::call(operation, &request.to_string())).unwrap()
}

fn list(types: &[&str]) -> Value {
    types.iter().map(|name| json!({"type": name})).collect()
}

fn maps(host_id: u32, length: u32) -> Value {
    let ranges = json!([{"containerId": 0, "hostId": host_id, "length": length}]);
    json!({"uids": ranges, "gids": ranges})
}

fn enforce(pod: Value, sandbox: Value) -> Value {
    call("audit", &json!({"object": pod, "sandbox": sandbox, "mode": "enforce"}))
}

/// Each finding as `severity rule: message`.
fn said(answer: &Value) -> Vec<String> {
    let findings = answer["findings"].as_array().unwrap_or_else(|| panic!("{answer}"));
    let line = |finding: &Value| {
        let [severity, rule, message] = ["severity", "rule", "message"].map(|key| finding[key].as_str().unwrap());
        format!("{severity} {rule}: {message}")
    };
    findings.iter().map(line).collect()
}

#[test]
fn a_sandbox_as_asked_passes() {
    let assigned = maps(131072, 65536);
    for (spec, sandbox) in [
        (json!({}), json!({"namespaces": list(ORDINARY), "idMaps": maps(0, u32::MAX)})),
        (json!({"hostUsers": true}), json!({"namespaces": list(ORDINARY)})),
        (json!({}), json!({"namespaces": list(ISOLATED), "idMaps": maps(1000, 10)})),
        (
            json!({"hostUsers": false}),
            json!({"namespaces": list(ISOLATED), "idMaps": assigned, "requestedIdMaps": assigned}),
        ),
        (
            json!({"hostNetwork": true, "hostPID": true, "hostIPC": true}),
            json!({"namespaces": list(&["mount"]), "containerNamespaces": list(ORDINARY)}),
        ),
        // A sandbox that has stopped lists nothing.
        (json!({"hostUsers": false}), json!({"namespaces": []})),
    ] {
        assert_eq!(enforce(json!({"spec": spec}), sandbox), json!({"findings": []}), "{spec}");
    }
}

#[test]
fn any_sign_of_the_hosts_user_namespace_is_an_error() {
    for sandbox in [
        json!({"namespaces": list(ORDINARY), "idMaps": maps(0, u32::MAX)}),
        json!({"namespaces": list(ISOLATED), "containerNamespaces": list(ORDINARY)}),
        json!({"namespaces": list(ISOLATED), "idMaps": maps(0, u32::MAX)}),
        json!({"idMaps": maps(0, u32::MAX)}),
    ] {
        let expected = "error user-namespace-missing: the pod asks for hostUsers: false, but its sandbox is in the \
                        host's user namespace";
        assert_eq!(said(&enforce(json!({"spec": {"hostUsers": false}}), sandbox.clone())), [expected], "{sandbox}");
    }
}

#[test]
fn only_enforce_mode_refuses_and_neither_a_waiver_nor_another_namespace_exempts() {
    let annotations = json!({"waive.podfate.dev/user-namespace-missing": "please"});
    let pod = json!({"metadata": {"namespace": "shop", "annotations": annotations}, "spec": {"hostUsers": false}});
    for (mode, exempt, refused) in [
        (None, "other", false),
        (Some("audit"), "other", false),
        (Some("enforce"), "shop", false),
        (Some("enforce"), "other", true),
    ] {
        let sandbox = json!({"namespaces": list(ORDINARY)});
        let answer =
            call("audit", &json!({"object": pod, "sandbox": sandbox, "mode": mode, "exemptNamespaces": [exempt]}));
        assert_eq!(said(&answer).len(), 1);
        let refusal = answer["refusal"].as_str();
        let start = "podfate refused this container. user-namespace-missing: the pod asks for hostUsers: false";
        assert_eq!(refusal.map(|text| text.starts_with(start)), refused.then_some(true), "{mode:?} {exempt}");
    }
}

#[test]
fn host_namespaces_that_were_not_asked_for_are_refused() {
    let answer = enforce(json!({"spec": {"hostPID": true}}), json!({"namespaces": list(&["mount"])}));
    let expected = [
        "error host-namespace-shared: the pod does not set hostNetwork, but it was given the host's network namespace",
        "error host-namespace-shared: the pod does not set hostIPC, but it was given the host's IPC namespace",
    ];
    assert_eq!(said(&answer), expected);
    assert!(answer["refusal"].is_string());
}

#[test]
fn a_withheld_host_namespace_is_only_reported() {
    let pod = json!({"spec": {"hostNetwork": true}});
    let namespaces = json!([{"type": "pid"}, {"type": "ipc"}, {"type": "network", "path": "/run/netns/a"}]);
    let answer = enforce(pod.clone(), json!({"runtime": "containerd", "namespaces": namespaces}));
    let expected =
        "warning host-namespace-withheld: the pod sets hostNetwork, but its sandbox has its own network namespace";
    assert_eq!(said(&answer), [expected]);
    assert_eq!(answer.get("refusal"), None);
    assert_eq!(enforce(pod, json!({"runtime": "cri-o", "namespaces": namespaces})), json!({"findings": []}));
}

#[test]
fn id_maps_must_be_the_kubelets_and_spare_the_hosts_ids() {
    let mut root_group = maps(65536, 65536);
    root_group["gids"] = maps(0, 65536)["gids"].take();
    for (real, requested, message) in [
        (maps(65535, 65536), Value::Null, "uid_map is `0 65535 65536`, which includes host IDs below 65536"),
        (root_group, Value::Null, "gid_map is `0 0 65536`, which includes host IDs below 65536"),
        (
            maps(100000, 65536),
            maps(131072, 65536),
            "uid_map is `0 100000 65536`, but the kubelet asked for `0 131072 65536`",
        ),
    ] {
        let sandbox = json!({"namespaces": list(ISOLATED), "idMaps": real, "requestedIdMaps": requested});
        let answer = enforce(json!({"spec": {"hostUsers": false}}), sandbox);
        assert_eq!(said(&answer), [format!("error id-map-wrong: the sandbox's {message}")]);
    }
}

#[test]
fn a_dropped_field_is_refused_only_if_its_value_is_known() {
    let managed = json!([{"manager": "kubectl", "fieldsV1": {"f:spec": {"f:hostUsers": {}}}}]);
    for (applied, managed, expected) in [
        (r#"{"spec":{"hostUsers":false}}"#, &managed, Some("error")),
        (r#"{"spec":{"hostUsers":true}}"#, &managed, None),
        ("hostUsers, but not JSON", &managed, Some("warning")),
        (r#"{"spec":{"template":{"spec":{"hostUsers":false}}}}"#, &Value::Null, None),
    ] {
        let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": applied});
        let pod = json!({"metadata": {"annotations": annotations, "managedFields": managed}, "spec": {}});
        let answer = enforce(pod.clone(), json!({"namespaces": list(ORDINARY)}));
        assert_eq!(answer["findings"][0]["severity"].as_str(), expected, "{applied}");
        assert_eq!(answer["findings"][0]["rule"].as_str(), expected.map(|_| "host-users-lost"));
        assert_eq!(answer["refusal"].is_string(), expected == Some("error"));
        assert_eq!(enforce(pod, json!({"namespaces": list(ISOLATED)})), json!({"findings": []}));
    }
}

#[test]
fn an_unreadable_request_names_its_fault() {
    for (request, input, field) in [
        (json!({"object": {"spec": {}}}), "sandbox", ""),
        (json!({"object": {}, "sandbox": {}}), "object", "spec"),
        (json!({"object": {"spec": {"hostUsers": "no"}}, "sandbox": {}}), "object", "spec.hostUsers"),
        (json!({"object": {"spec": {}}, "sandbox": {"namespaces": [7]}}), "sandbox", "namespaces[0]"),
        (json!({"object": {"spec": {}}, "sandbox": {}, "mode": "deny"}), "mode", ""),
    ] {
        let error = &call("audit", &request)["error"];
        assert_eq!((error["input"].as_str(), error["field"].as_str()), (Some(input), Some(field)), "{request}");
    }
}

fn facts(name: &str, spec: Value) -> Value {
    json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "NodeFacts", "metadata": {"name": name}, "spec": spec})
}

fn audit_node(spec: Value) -> Vec<String> {
    said(&call("audit-node", &json!({"facts": facts("n1", spec)})))
}

#[test]
fn a_node_must_match_its_facts() {
    let node = |name, version| json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "status": {"nodeInfo": {"kubeletVersion": version}}});
    for (request, input) in [
        (json!({"facts": node("n1", "v1.34.3")}), "facts"),
        (json!({"facts": facts("n1", json!({"appArmor": 3}))}), "facts"),
        (json!({"facts": facts("n1", json!({})), "node": node("n2", "v1.34.3")}), "node"),
        (json!({"facts": facts("n1", json!({})), "node": node("n1", "new")}), "node"),
    ] {
        assert_eq!(call("audit-node", &request)["error"]["input"], input, "{request}");
    }
}

#[test]
fn only_cri_v1_passes() {
    assert_eq!(audit_node(json!({"runtime": {"criVersion": "v1"}})), [""; 0]);
    assert_eq!(
        audit_node(json!({"runtime": {"criVersion": "v1alpha2"}})),
        ["error cri-version-unsupported: the container runtime serves CRI runtime.v1alpha2, but not runtime.v1"]
    );
    assert_eq!(
        audit_node(json!({"runtime": {"criVersion": "none"}})),
        ["error cri-version-unsupported: the container runtime does not serve CRI runtime.v1"]
    );
}

#[test]
fn only_loopback_streaming_passes() {
    for host in ["127.0.0.1", "127.1.2.3", "::1", "[::1]", "::ffff:127.0.0.1", "localhost"] {
        assert_eq!(audit_node(json!({"runtime": {"streamingHost": host}})), [""; 0], "{host}");
    }
    for (host, place) in [("192.0.2.1", "192.0.2.1"), ("::", "every address"), ("", "the node's own address")] {
        let expected = format!(
            "warning streaming-server-exposed: the runtime's server for exec, attach and port-forward listens on \
             {place}, not on loopback"
        );
        assert_eq!(audit_node(json!({"runtime": {"streamingHost": host}})), [expected]);
    }
}

#[test]
fn a_range_that_the_kubelet_would_refuse_is_a_node_finding() {
    assert_eq!(audit_node(json!({"subIDs": {"first": 65536, "count": 65536 * 110}})), [""; 0]);
    let findings = audit_node(json!({"subIDs": {"first": 100000, "count": 65536}}));
    assert!(findings.len() == 1 && findings[0].ends_with("ID 100000 is not a multiple of 65536"), "{findings:?}");
}

#[test]
fn nodes_that_stream_on_their_own_addresses_are_one_pool_with_the_finding() {
    let node = |name, ip| facts(name, json!({"nodeIPs": [ip], "runtime": {"streamingHost": ip}}));
    let answer = call("pools", &json!({"cluster": [node("n1", "192.0.2.1"), node("n2", "192.0.2.2")]}));
    assert_eq!(answer["pools"][0]["count"], 2, "{answer}");
    assert!(said(&answer["pools"][0]).iter().any(|line| line.starts_with("warning streaming-server-exposed")));
}
