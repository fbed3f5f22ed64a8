//! Reads every source of facts, and makes one NodeFacts object of those that answer.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Context;
use podfate_live::{Access, Client, Resource};
use serde_json::{Value, json};

use super::kubelet_api::{API_TIMEOUT, KubeletApi};
use super::kubelet_process::KubeletProcess;
use super::merge::merge;
use super::{machine, runtime, subordinate_ids};
use crate::args::NodeArgs;
use crate::cri::{Cri, NoCri};
use crate::host_files::HostFiles;

/// How long a source's last answer stands in for it, so that a restart of the kubelet or the
/// runtime does not make facts vanish and return.
const GRACE: Duration = Duration::from_secs(600);
const NO_CLUSTER: &str = "no kubeconfig or service account found";

/// A source of facts that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// Its name, such as `kubelet-configuration`.
    pub source: &'static str,
    /// Why it could not be read.
    pub cause: String,
}

pub struct Reading {
    pub facts: Value,
    pub node: Option<Value>,
    pub gaps: Vec<Gap>,
}

pub struct Probe {
    args: NodeArgs,
    host: HostFiles,
    cluster: Option<(Client, KubeletApi)>,
    sources: Sources,
}

#[derive(Default)]
struct Sources {
    last_answers: HashMap<&'static str, (Instant, Value)>,
    gaps: Vec<Gap>,
}

impl Sources {
    fn accept(&mut self, source: &'static str, answer: anyhow::Result<Value>) -> Option<Value> {
        let answer = answer.map_err(|error| self.gaps.push(Gap { source, cause: format!("{error:#}") }));
        self.latest(source, answer.ok())
    }

    /// The answer, or else a recent one. Its lack is no gap.
    fn latest(&mut self, source: &'static str, answer: Option<Value>) -> Option<Value> {
        if let Some(value) = answer {
            self.last_answers.insert(source, (Instant::now(), value));
        }
        self.last_answers.get(source).filter(|(time, _)| time.elapsed() < GRACE).map(|(_, value)| value.clone())
    }

    /// For a source that answers with a part of the spec.
    fn add(&mut self, spec: &mut Value, source: &'static str, answer: anyhow::Result<Value>) {
        if let Some(part) = self.accept(source, answer) {
            merge(spec, part);
        }
    }
}

impl Probe {
    pub fn new(args: &NodeArgs, access: Option<Access>) -> anyhow::Result<Self> {
        let cluster = access.map(|access| anyhow::Ok((access.connect(API_TIMEOUT)?, KubeletApi::new(args, access)?)));
        let (host, cluster) = (HostFiles::new(&args.host_root)?, cluster.transpose()?);
        Ok(Self { args: args.clone(), host, cluster, sources: Sources::default() })
    }

    pub async fn read(&mut self) -> Reading {
        let node = self.get_node().await;
        let node = self.sources.accept("node", node);
        let mut spec = json!({});
        self.read_kubelet(&mut spec, node.as_ref()).await;
        self.read_machine(&mut spec).await;
        self.read_runtime(&mut spec).await;
        let facts = podfate_live::node_facts(&self.args.node_name, spec);
        Reading { facts, node, gaps: std::mem::take(&mut self.sources.gaps) }
    }

    async fn get_node(&self) -> anyhow::Result<Value> {
        let (client, _) = self.cluster.as_ref().context(NO_CLUSTER)?;
        Ok(client.get_cached(Resource::NODES, &self.args.node_name).await?)
    }

    async fn read_kubelet(&mut self, spec: &mut Value, node: Option<&Value>) {
        let flags = self.on_host(|host| Ok(KubeletProcess::find(host)?.facts())).await;
        self.sources.add(spec, "kubelet-flags", flags);

        let api = self.cluster.as_ref().map(|(_, api)| api).context(NO_CLUSTER);
        let (served, gates) = match api.and_then(|api| api.connect(node)) {
            Ok(kubelet) => (kubelet.configuration().await, kubelet.feature_gates().await),
            Err(error) => (Err(copy(&error)), Err(error)),
        };
        let written = self.on_host(|host| KubeletProcess::find(host)?.configuration(host)).await;
        // What the kubelet serves has its defaults filled in. Only its files tell which settings were chosen.
        let keys = written.as_ref().ok().and_then(Value::as_object).map(|it| it.keys().map(String::as_str).collect());
        if let Some(keys) = self.sources.latest("kubelet-files", keys) {
            spec["kubeletFileKeys"] = keys;
        }
        let configuration = served
            .or_else(|refusal| written.map_err(|error| anyhow::anyhow!("{refusal:#}; and from its files: {error:#}")));
        self.sources.add(spec, "feature-gates", gates.map(|gates| json!({"featureGates": gates})));
        let Some(configuration) = self.sources.accept("kubelet-configuration", configuration) else { return };
        merge(&mut spec["kubelet"], configuration);
        // These two may hold credentials.
        merge(&mut spec["kubelet"], json!({"staticPodURL": null, "staticPodURLHeader": null}));
        let path = spec["kubelet"]["resolvConf"].as_str().unwrap_or("/etc/resolv.conf").to_owned();
        let resolv_conf = self.on_host(move |host| machine::resolv_conf(host, &path)).await;
        self.sources.add(spec, "resolv-conf", resolv_conf);
    }

    async fn read_machine(&mut self, spec: &mut Value) {
        type Reader = fn(&HostFiles) -> anyhow::Result<Value>;
        let readers: [(_, Reader); 3] =
            [("kernel", machine::kernel), ("apparmor", machine::apparmor), ("subordinate-ids", subordinate_ids::read)];
        for (source, reader) in readers {
            let answer = self.on_host(reader).await;
            self.sources.add(spec, source, answer);
        }
    }

    async fn read_runtime(&mut self, spec: &mut Value) {
        let answers = match Cri::connect(&self.args.cri_socket).await {
            Ok(cri) => [runtime::describe(&cri).await, runtime::streaming(&cri).await, runtime::images(&cri).await],
            Err(error) if error.is::<NoCri>() => {
                [Ok(json!({"runtime": {"criVersion": "none"}})), Err(copy(&error)), Err(error)]
            }
            Err(error) => [Err(copy(&error)), Err(copy(&error)), Err(error)],
        };
        for (source, answer) in ["runtime", "streaming", "images"].into_iter().zip(answers) {
            self.sources.add(spec, source, answer);
        }
    }

    /// Reading a file can block, and the thread that runs the probe also answers the runtime.
    async fn on_host(
        &self,
        read: impl FnOnce(&HostFiles) -> anyhow::Result<Value> + Send + 'static,
    ) -> anyhow::Result<Value> {
        let host = self.host.clone();
        tokio::task::spawn_blocking(move || read(&host)).await?
    }
}

fn copy(error: &anyhow::Error) -> anyhow::Error {
    anyhow::anyhow!("{error:#}")
}
