//! The typed interfaces that only other hosts call answer as the JSON operations do.

use crate::{Decision, Finding, InputError, Outcome, Policy, embedded};
use serde_json::{Value, json};
use wasmtime::Store;
use wasmtime::component::{ComponentNamedList, ComponentType, Lift, Linker, Lower};

#[derive(ComponentType, Lift)]
#[component(record)]
struct Requests {
    decision: Decision,
    sandbox: Option<String>,
    containers: Vec<(String, String)>,
    #[component(name = "hosts-file")]
    hosts_file: Option<String>,
}

#[derive(ComponentType, Lift)]
#[component(record)]
struct StatusReport {
    status: String,
    findings: Vec<Finding>,
}

const NO_CLUSTER: &[String] = &[];

fn typed<R: Lift>(interface: &str, name: &str, params: impl ComponentNamedList + Lower) -> Result<R, InputError> {
    let component = embedded::component().unwrap();
    let mut store = Store::new(component.engine(), ());
    // The other tests' calls advance the same engine's epoch.
    store.set_epoch_deadline(u32::MAX.into());
    let instance = Linker::new(component.engine()).instantiate(&mut store, &component).unwrap();
    let interface = component.get_export_index(None, format!("podfate:policy/{interface}@1.0.0"));
    let index = component.get_export_index(interface.as_ref(), name).unwrap();
    instance.get_typed_func::<_, (Result<R, InputError>,)>(&mut store, index).unwrap().call(store, params).unwrap().0
}

fn plain(operation: &str, request: Value) -> Value {
    Policy::embedded().unwrap().call(operation, &request).unwrap()
}

fn parsed(text: &str) -> Value {
    text.parse().unwrap()
}

fn pod(sysctl: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {
        "securityContext": {"sysctls": [{"name": sysctl, "value": "1"}]},
        "containers": [{"name": "web", "image": "nginx"}],
    }})
}

#[test]
fn admit() {
    let pod = pod("kernel.msgmax");
    let decision: Decision = typed("admission", "admit", (pod.to_string(), NO_CLUSTER, "{}")).unwrap();
    assert_eq!(decision.outcome, Outcome::Rejected);
    let mut answer = json!(decision);
    // A WIT record cannot gain a field, so only the JSON has these.
    (answer["starts"], answer["stage"]) = (json!(false), json!("kubelet"));
    assert_eq!(answer, plain("admit", json!({"object": pod})));
    assert_eq!(
        typed::<Decision>("admission", "admit", (pod.to_string(), NO_CLUSTER, "[")).unwrap_err().input,
        "options"
    );
}

#[test]
fn build_gives_a_secrets_real_value() {
    let secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"a": "hunter2"}});
    let mut pod = pod("kernel.shm_rmid_forced");
    pod["spec"]["containers"][0]["envFrom"] = json!([{"secretRef": {"name": "db"}}]);
    let requests: Requests = typed("sandbox", "build", (pod.to_string(), &[secret.to_string()][..], "{}")).unwrap();
    assert!(requests.containers[0].1.contains(r#""value":"hunter2""#), "{:?}", requests.containers);
}

#[test]
fn build() {
    let pod = pod("kernel.shm_rmid_forced");
    let requests: Requests = typed("sandbox", "build", (pod.to_string(), NO_CLUSTER, "{}")).unwrap();
    let explained = plain("explain", json!({"object": pod}));
    assert_eq!(requests.decision.outcome, Outcome::Runs);
    assert_eq!(parsed(&requests.sandbox.unwrap()), explained["sandbox"]);
    let [(name, config)] = &requests.containers[..] else { panic!("{:?}", requests.containers) };
    assert_eq!(parsed(config), explained["containers"][name]);
    assert_eq!(requests.hosts_file.unwrap(), explained["etcHosts"]);
}

#[test]
fn settle() {
    let (pod, runtime) = (pod("kernel.shm_rmid_forced"), json!({"sandboxes": [], "containers": []}));
    let options = json!({"now": "2026-01-01T00:00:00Z"});
    let arguments = (pod.to_string(), runtime.to_string(), NO_CLUSTER, options.to_string());
    let report: StatusReport = typed("status", "settle", arguments).unwrap();
    assert_eq!(parsed(&report.status)["phase"], "Pending");
    let answer = json!({"status": parsed(&report.status), "findings": report.findings});
    assert_eq!(answer, plain("status", json!({"object": pod, "runtime": runtime, "options": options})));
}

#[test]
fn preserve() {
    let (old, new) = (json!({"phase": "Failed", "reason": "Evicted"}), json!({"phase": "Failed"}));
    let report: StatusReport = typed("status", "preserve", (old.to_string(), new.to_string())).unwrap();
    assert_eq!(parsed(&report.status), old);
    let answer = json!({"status": old, "findings": report.findings});
    assert_eq!(answer, plain("preserve", json!({"oldStatus": old, "newStatus": new})));
}
