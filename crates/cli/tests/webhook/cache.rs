//! Following a cluster through its API server.

use serde_json::json;

use crate::api_server::ApiServer;
use crate::common::eventually;
use crate::objects::{create, deployment, doomed, facts, node, unsafe_sysctl};
use crate::server::{Webhook, assert_warns};

fn linux_cluster() -> ApiServer {
    ApiServer::with(&["a", "b", "c"].map(|name| node(name, "linux")))
}

fn denying(api: &ApiServer) -> Webhook {
    let webhook = Webhook::watching(api, &["--mode", "deny"]).when_ready();
    eventually("it denies", || denies(&webhook));
    webhook
}

fn denies(webhook: &Webhook) -> bool {
    webhook.review("/validate", &doomed())["allowed"] == false
}

#[test]
fn readiness_waits_for_the_first_sync_and_reviews_pass_meanwhile() {
    let api = linux_cluster();
    api.set_down(true);
    let webhook = Webhook::watching(&api, &["--mode", "deny"]);
    eventually("a list has failed", || webhook.errors("watch") > 0.0);
    assert_eq!((webhook.get("/healthz").status, webhook.get("/readyz").status), (200, 503));
    assert_warns(&webhook.review("/validate", &doomed()), "have not been read yet");
    assert_eq!(webhook.errors("not-synced"), 1.0);

    api.set_down(false);
    let webhook = webhook.when_ready();
    eventually("it denies", || denies(&webhook));
}

#[test]
fn keeps_answering_through_an_api_server_restart_but_denies_nothing_while_stale() {
    let api = linux_cluster();
    let webhook = denying(&api);

    api.set_down(true);
    eventually("the cache is stale", || webhook.metric("cache_stale") == 1.0);
    assert_warns(&webhook.review("/validate", &doomed()), "PodOSNotSupported");
    assert_eq!(webhook.get("/readyz").status, 200);
    assert!(webhook.metric("cache_age_seconds") > 0.0);

    // It comes last of what was missed. No moment may combine a live watch with the old fleet.
    let windows = node("w", "windows");
    (0..200).for_each(|number| api.apply(&node(&format!("n{number}"), "linux")));
    api.apply(&windows);
    api.set_down(false);
    eventually("the cache is fresh", || {
        assert!(!denies(&webhook));
        webhook.metric("cache_stale") == 0.0
    });
    assert!(!denies(&webhook));
    api.delete(&windows);
    eventually("it denies again", || denies(&webhook));
}

#[test]
fn changes_and_dropped_watches_cost_no_load_no_list_and_no_denial() {
    let api = linux_cluster();
    let webhook = denying(&api);
    let lists = || api.state().requests.iter().filter(|it| it.contains("/api/v1/") && it.contains("limit=")).count();
    let (loads, listed) = (webhook.metric("fleet_loads_total"), lists());
    for number in 0..3 {
        api.drop_watches();
        let name = format!("new-{number}");
        api.apply(
            &json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": "shop"}}),
        );
        api.apply(&node(&name, "linux"));
        let with_account = create(deployment(json!({"serviceAccountName": name})));
        eventually("it has caught up", || {
            assert!(denies(&webhook));
            webhook.metric("cache_events_total") == f64::from(2 * number + 2)
        });
        assert!(webhook.review("/validate", &with_account)["warnings"].is_null());
        // A watch that breaks again at once is resumed later each time.
        std::thread::sleep(std::time::Duration::from_millis(1500));
    }
    assert!(webhook.errors("watch") >= 3.0);
    assert_eq!((webhook.metric("fleet_loads_total"), lists()), (loads, listed));
}

#[test]
fn a_pod_that_karpenter_would_make_a_node_for_is_not_denied() {
    let pool = |os: &str| {
        let spec = json!({"requirements": [{"key": "kubernetes.io/os", "operator": "In", "values": [os]}]});
        json!({"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "more"}, "spec": {"template": {"spec": spec}}})
    };
    let api = ApiServer::with(&[node("a", "linux"), pool("linux")]);
    let webhook = denying(&api);
    api.apply(&pool("windows"));
    eventually("it knows the Windows pool", || !denies(&webhook));
}

#[test]
fn heartbeats_do_not_rebuild_the_fleet_and_a_new_label_does() {
    let api = linux_cluster();
    let webhook = denying(&api);
    let rebuilds = || webhook.metric("fleet_rebuilds_total");
    eventually("the first build is counted", || rebuilds() == 1.0);

    let mut beating = node("a", "linux");
    for second in 0..60 {
        beating["status"]["conditions"][0]["lastHeartbeatTime"] = format!("2026-01-01T00:01:{second:02}Z").into();
        beating["status"]["images"] = json!([{"names": [format!("app:{second}")], "sizeBytes": second}]);
        api.apply(&beating);
    }
    eventually("the heartbeats are in", || webhook.metric("cache_events_total") == 60.0);
    // Time for a rebuild to show, were one due.
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(rebuilds(), 1.0);

    beating["metadata"]["labels"]["tier"] = "gold".into();
    api.apply(&beating);
    eventually("the label has rebuilt it", || rebuilds() == 2.0);
}

#[test]
fn answers_without_calling_the_api_server() {
    let api = linux_cluster();
    let webhook = denying(&api);
    // The watches renew themselves, and absent custom kinds are looked for, on timers of their own.
    let is_timed = |request: &str| {
        ["watch=", "admissionregistration", "nodefacts", "nodepools", "nodeclasses"]
            .iter()
            .any(|it| request.contains(it))
    };
    let calls = || api.state().requests.iter().filter(|it| !is_timed(it)).count();
    let before = calls();
    assert!((0..20).all(|_| denies(&webhook)));
    assert_eq!(calls(), before);
}

#[test]
fn warns_of_namespace_policy_and_never_denies_for_it() {
    let api = linux_cluster();
    let webhook = denying(&api);
    let review = || webhook.review("/validate", &create(deployment(json!({"serviceAccountName": "web"}))));
    let object =
        |kind, name| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": "shop"}});
    let warns = |text| review()["warnings"].to_string().contains(text);
    eventually("the account is missed", || warns("serviceaccount \\\"web\\\" not found"));
    api.apply(&object("ServiceAccount", "web"));
    eventually("the account is seen", || review()["warnings"].is_null());

    let mut quota = object("ResourceQuota", "team");
    quota["spec"] = json!({"hard": {"limits.memory": "1Gi"}});
    api.apply(&quota);
    eventually("the quota is seen", || warns("failed quota"));
    assert_warns(&review(), "must specify limits.memory");
}

#[test]
fn takes_up_node_facts_that_are_installed_later() {
    let api = ApiServer::with(&[node("a", "linux")]);
    let webhook = denying(&api);
    let review = || webhook.review("/validate", &create(deployment(unsafe_sysctl())));
    assert_eq!(review(), json!({"uid": "705ab4f5", "allowed": true}));
    api.apply(&facts("a"));
    eventually("the kubelet's configuration decides", || review()["allowed"] == false);
}

#[test]
fn an_unreadable_object_stops_denials_until_it_is_mended() {
    let api = linux_cluster();
    let webhook = denying(&api);
    let mut broken = node("a", "linux");
    broken["spec"] = json!({"taints": "none"});
    api.apply(&broken);
    eventually("it is left out", || webhook.log().contains("left out an unreadable object"));
    eventually("it stops denying", || !denies(&webhook));
    assert_warns(&webhook.review("/validate", &doomed()), "PodOSNotSupported");
    api.apply(&node("a", "linux"));
    eventually("it denies again", || denies(&webhook));
}

#[test]
fn a_cluster_without_nodes_is_ready_and_denies_nothing() {
    let webhook = Webhook::watching(&ApiServer::with(&[]), &["--mode", "deny"]).when_ready();
    eventually("the cache is fresh", || webhook.metric("cache_stale") == 0.0);
    let as_root = json!({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}});
    assert_warns(&webhook.review("/validate", &create(deployment(as_root))), "runAsUser");
}

#[test]
fn learns_from_the_api_servers_gates_that_host_users_is_dropped() {
    let gate = |on: u8| format!("kubernetes_feature_enabled{{name=\"UserNamespacesSupport\",stage=\"BETA\"}} {on}\n");
    let api = linux_cluster();
    api.state().metrics = Some(gate(1));
    let webhook = denying(&api);
    let review = || webhook.review("/mutate", &create(deployment(json!({"hostUsers": false}))));
    assert_eq!(review(), json!({"uid": "705ab4f5", "allowed": true}));

    api.set_down(true);
    eventually("the cache is stale", || webhook.metric("cache_stale") == 1.0);
    api.state().metrics = Some(gate(0));
    api.set_down(false);
    eventually("it warns", || review()["warnings"].is_array());
    assert_warns(&review(), "drops hostUsers: false");
    assert_eq!(review().get("patch"), None);
}

#[test]
fn a_policy_leads_to_a_watch_of_its_params() {
    let object = |kind, spec| json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": "few"}, "spec": spec});
    let limits = |most| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "limits", "namespace": "ops"}, "data": {"most": most}});
    let pods = json!({"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]});
    let policy = json!({
        "matchConstraints": {"resourceRules": [pods]},
        "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"},
        "validations": [{"expression": "size(object.spec.containers) <= int(params.data.most)"}],
    });
    let binding =
        json!({"policyName": "few", "validationActions": ["Deny"], "paramRef": {"name": "limits", "namespace": "ops"}});
    let api = ApiServer::with(&[
        node("a", "linux"),
        object("ValidatingAdmissionPolicy", policy),
        object("ValidatingAdmissionPolicyBinding", binding),
        limits("0"),
    ]);
    let webhook = Webhook::watching(&api, &["--mode", "deny"]).when_ready();
    let review = || webhook.review("/validate", &create(deployment(json!({}))));
    eventually("it warns", || review().to_string().contains("admission-policy-denied"));
    assert_warns(&review(), "with binding 'few' denied request");
    api.apply(&limits("1"));
    eventually("it is silent", || !review().to_string().contains("admission-policy"));
}
