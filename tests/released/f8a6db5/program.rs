//! A program on the whole public API of `podfate-host` at this release. It never changes.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::PathBuf;
use std::time::Duration;

use podfate_host::{
    Decision, Description, Error, Finding, Fleet, InputError, Limits, Outcome, Policy, Pool, PoolDecision, Rule,
    Severity, Verdict, Workload,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn main() -> Result<(), Error> {
    traits();
    enums();
    let policy = loading()?;
    limits(&policy);
    description(&policy)?;
    fleet(&policy)?;
    errors(&policy);
    Ok(())
}

fn traits() {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn record<T: Clone + Debug + Eq + Serialize + DeserializeOwned + Send + Sync + 'static>() {}
    fn case<T: Copy + Debug + Display + Hash + Ord + Serialize + DeserializeOwned + Send + Sync>() {}
    fn settings<T: Copy + Debug + Default + Eq + Send + Sync>() {}
    fn error<T: std::error::Error + From<InputError> + Send + Sync + 'static>() {}
    fn hashed<T: Hash>() {}

    let _ = [shared::<Policy>, shared::<Fleet>, settings::<Limits>, error::<Error>, error::<InputError>];
    let _ = [record::<Decision>, record::<Description>, record::<Finding>, record::<InputError>, hashed::<Finding>];
    let _ = [record::<Pool>, record::<PoolDecision>, record::<Rule>, record::<Workload>];
    let _ = [case::<Outcome>, case::<Severity>, case::<Verdict>];
}

/// The enums may be matched in full, and their order is that of the WIT.
fn enums() {
    macro_rules! cases {
        ($name:ident: $($case:ident $text:literal),*) => {
            let all = [$($name::$case),*];
            assert!(all.is_sorted());
            for case in all {
                let text: &'static str = match case { $($name::$case => $text),* };
                assert_eq!((case.as_str(), case.to_string(), json!(case)), (text, text.to_owned(), json!(text)));
            }
        };
    }
    cases!(Severity: Error "error", Warning "warning", Unknown "unknown", Note "note");
    cases!(Outcome: Invalid "invalid", Rejected "rejected", SandboxError "sandbox-error",
        ContainerError "container-error", Runs "runs", Unknown "unknown");
    cases!(Verdict: Fails "fails", FailsSomewhere "fails-somewhere", Unschedulable "unschedulable",
        Unknown "unknown", Degraded "degraded", Runs "runs");
}

fn loading() -> Result<Policy, Error> {
    let policy = Policy::embedded()?;
    let (sha256, bytes): (&str, &[u8]) = (policy.sha256(), policy.bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    assert_eq!(Policy::from_file(&file, Some(sha256))?.sha256(), sha256);
    assert_eq!(Policy::from_bytes(bytes.to_vec(), None)?.sha256(), sha256);
    policy.clone().pinned(&format!("sha256:{sha256}"))
}

fn limits(policy: &Policy) {
    let minute = Duration::from_secs(60);
    let mut limits = Limits::default().with_time(minute).with_load_time(3 * minute).with_memory(1 << 30);
    let Limits { time, load_time, memory, .. } = limits;
    assert_eq!((time, load_time, memory), (minute, 3 * minute, 1_usize << 30));
    limits.memory /= 2;
    assert_eq!(policy.clone().with_limits(limits).limits(), limits);
}

fn description(policy: &Policy) -> Result<(), Error> {
    let Description { version, kubelet_versions, context_kinds, operations, rules, .. } = policy.describe()?;
    let lists: [Vec<String>; 3] = [kubelet_versions, context_kinds, operations];
    for (list, item) in lists.iter().zip(["1.34", "ConfigMap", "check"]) {
        assert!(list.contains(&item.to_owned()), "{list:?}");
    }
    let rules: Vec<Rule> = rules;
    let Rule { id, source, summary, .. } = rules.into_iter().find(|rule| rule.id == "sysctl-forbidden").unwrap();
    let [_, source, summary, version]: [String; 4] = [id, source, summary, version];
    assert!(source == "kubelet" && !summary.is_empty());

    let (answer, text): (Value, String) = (policy.call("about", &json!({}))?, policy.call_text("about", "{}")?);
    assert_eq!(answer["version"], version);
    assert_eq!(answer, text.parse::<Value>().unwrap());
    Ok(())
}

fn fleet(policy: &Policy) -> Result<(), Error> {
    let settings = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}).to_string();
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {
        "securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1024"}]},
        "containers": [{"name": "web", "image": "nginx"}],
    }});
    let fleet: Fleet = policy.load_fleet(Vec::new(), vec![settings.clone()], &json!({"namespace": "shop"}))?;
    fleet.warm(2_usize)?;
    let its_policy: &Policy = fleet.policy();
    assert_eq!(its_policy.sha256(), policy.sha256());

    let pools: Vec<Pool> = fleet.pools()?;
    let Pool { name: pool, count, os, kubelet_version, findings, .. } = pools[0].clone();
    let _: (u32, String, Vec<Finding>) = (count, kubelet_version, findings);
    assert_eq!(os, "linux".to_owned());

    assert_eq!(fleet.check(&settings)?, None);
    let workload: Workload = fleet.check(&pod.to_string())?.unwrap();
    let request = json!({"object": pod});
    let (answer, text): (Value, String) =
        (fleet.call("check", &request)?, fleet.call_text("check", &request.to_string())?);
    assert_eq!(answer, text.parse::<Value>().unwrap());
    assert_eq!(serde_json::from_value::<Workload>(answer["workload"].clone()).unwrap(), workload);

    let Workload { kind, namespace, name, verdict, findings, pools, .. } = workload;
    let (names, _, pools): ([String; 3], Vec<Finding>, Vec<PoolDecision>) = ([kind, namespace, name], findings, pools);
    assert_eq!((names.join(" ").as_str(), verdict), ("Pod shop web", Verdict::Fails));
    let PoolDecision { name, decision, .. } = pools[0].clone();
    let Decision { outcome, reason, message, findings, .. } = decision;
    let [name, pool, reason, _]: [String; 4] = [name, pool, reason, message];
    assert_eq!((name, outcome, reason.as_str()), (pool, Outcome::Rejected, "SysctlForbidden"));

    let findings: Vec<Finding> = findings;
    let Finding { rule, severity, source, reason, message, field, consequence, fix, fact, waiver, .. } =
        findings.into_iter().find(|finding| finding.rule == "sysctl-forbidden").unwrap();
    let [field, ..]: [String; 7] = [field, rule, source, reason, message, consequence, fix];
    assert_eq!((severity, field.as_str()), (Severity::Error, "spec.securityContext.sysctls[0].name"));
    assert_eq!([fact, waiver], [None::<String>, None]);
    Ok(())
}

fn errors(policy: &Policy) {
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "spec": {"taints": 1}});
    let errors = [
        (policy.load_fleet(vec![node.to_string()], Vec::new(), &json!({})).unwrap_err(), "input"),
        (Policy::from_file("no/such.wasm", None).unwrap_err(), "read"),
        (policy.clone().pinned("abc").unwrap_err(), "bad digest"),
        (policy.clone().pinned(&"0".repeat(64)).unwrap_err(), "mismatch"),
        (Policy::from_bytes(b"text".to_vec(), None).unwrap_err(), "not wasm"),
        (Policy::from_bytes(b"\0asm\x01\0\0\0".to_vec(), None).unwrap_err(), "core module"),
        (Policy::from_bytes(b"\0asm\x0d\0\x01\0\xff".to_vec(), None).unwrap_err(), "invalid"),
        (Policy::from_bytes(b"\0asm\x0d\0\x01\0".to_vec(), None).unwrap_err(), "wrong world"),
        (Error::Timeout(Duration::ZERO), "other"),
        (Error::OutOfMemory(0_usize), "other"),
        (Error::Trap(String::new()), "other"),
        (Error::Engine(String::new()), "other"),
        (Error::BadAnswer("[".parse::<Value>().unwrap_err()), "other"),
    ];
    for (error, expected) in errors {
        assert_eq!(kind_of(error), expected);
    }
}

fn kind_of(error: Error) -> &'static str {
    fn holding<T>(_: T, kind: &'static str) -> &'static str {
        kind
    }
    match error {
        Error::Input(InputError { input, index, field, message, .. }) => {
            assert_eq!((input.as_str(), index, field.as_str()), ("cluster", Some(0_u32), "spec.taints"));
            holding::<[String; 3]>([input, field, message], "input")
        }
        Error::Read { path, source } => holding::<(PathBuf, std::io::Error)>((path, source), "read"),
        Error::BadDigest(pin) => holding::<String>(pin, "bad digest"),
        Error::DigestMismatch { pinned, actual } => holding::<[String; 2]>([pinned, actual], "mismatch"),
        Error::NotWasm => "not wasm",
        Error::CoreModule => "core module",
        Error::Invalid(why) => holding::<String>(why, "invalid"),
        Error::WrongWorld(why) => holding::<String>(why, "wrong world"),
        _ => "other",
    }
}
