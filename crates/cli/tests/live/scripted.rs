//! An API server on loopback that answers from a script, for what a one-node cluster cannot show.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use crate::common::{Folder, Ran};

pub enum Reply {
    Json(Value),
    Text(u16, &'static str),
    /// A Status with this code and reason.
    Failure(u16, &'static str),
    Never,
}

pub struct Cluster {
    pub folder: Folder,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Cluster {
    /// `script` gets each request's path and query. Where it has no reply, a healthy cluster with one node answers.
    pub fn start(script: impl Fn(&str) -> Option<Reply> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let kubeconfig = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "c", "cluster": {"server": format!("http://{}", listener.local_addr().unwrap())}}],
            "contexts": [
                {"name": "plain", "context": {"cluster": "c"}},
                {"name": "shop", "context": {"cluster": "c", "namespace": "shop"}},
            ],
            "current-context": "plain",
        });
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        let reply = Arc::new(move |line: &str| {
            log.lock().unwrap().push(line.to_owned());
            let target = line.split(' ').nth(1).unwrap_or_default();
            script(target).unwrap_or_else(|| healthy(target))
        });
        thread::spawn(move || {
            for stream in listener.incoming().map_while(Result::ok) {
                let reply = reply.clone();
                thread::spawn(move || serve(&stream, &*reply));
            }
        });
        Self { folder: Folder::with(&[("kubeconfig", &kubeconfig.to_string())]), requests }
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(self.folder.command(args).env("KUBECONFIG", "kubeconfig"))
    }

    /// How many request lines contain `text`.
    pub fn count(&self, text: &str) -> usize {
        self.requests.lock().unwrap().iter().filter(|line| line.contains(text)).count()
    }
}

fn serve(mut stream: &TcpStream, reply: &dyn Fn(&str) -> Reply) {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    while let Some(request) = lines.next() {
        lines.find(String::is_empty);
        let (code, body) = match reply(&request) {
            Reply::Json(value) => (200, value.to_string()),
            Reply::Text(code, text) => (code, text.to_owned()),
            Reply::Failure(code, reason) => (code, json!({"code": code, "reason": reason}).to_string()),
            Reply::Never => continue,
        };
        let _ =
            stream.write_all(format!("HTTP/1.1 {code} -\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }
}

fn healthy(target: &str) -> Reply {
    const METRICS: &str = "kubelet_cgroup_version 2\n\
        kubernetes_feature_enabled{name=\"UserNamespacesSupport\",stage=\"BETA\"} 0\n\
        kubernetes_feature_enabled{name=\"SidecarContainers\",stage=\"\"} 1\n";
    match target.split_once('?') {
        Some(("/api/v1/nodes", _)) => list("Node", vec![node("a")], ""),
        Some(_) => list("", Vec::new(), ""),
        None if target == "/version" => Reply::Json(json!({"gitVersion": "v1.34.3-eks-1a2b3c"})),
        None if target == "/api/v1/nodes/a" => Reply::Json(node("a")),
        None if target.ends_with("/metrics") => Reply::Text(200, METRICS),
        None if target.ends_with("/configz") => {
            Reply::Json(json!({"kubeletconfig": {"maxPods": 58, "clusterDNS": ["10.0.0.10"], "tlsCertFile": target}}))
        }
        None => Reply::Failure(404, "NotFound"),
    }
}

pub fn list(kind: &str, mut items: Vec<Value>, next_page: &str) -> Reply {
    for item in &mut items {
        item.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
    }
    Reply::Json(json!({"kind": format!("{kind}List"), "metadata": {"continue": next_page}, "items": items}))
}

pub fn node(name: &str) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "spot": "no"}},
        "status": {
            "allocatable": {"cpu": "4", "memory": "16Gi", "pods": "58"},
            "addresses": [{"type": "InternalIP", "address": "192.0.2.1"}],
            "nodeInfo": {"kubeletVersion": "v1.34.3", "operatingSystem": "linux"},
        },
    })
}
