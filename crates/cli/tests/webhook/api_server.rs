//! A stand-in API server on loopback that lists and watches, and can go down and come back.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};

use crate::client::read_head;

pub struct ApiServer {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    down: bool,
    /// By path and name. A path that is absent answers 404.
    objects: BTreeMap<&'static str, BTreeMap<String, Value>>,
    /// Each event's path and line. A resource version is a position here.
    history: Vec<(&'static str, String)>,
    watches: Vec<(String, TcpStream)>,
    /// The body of /metrics. None answers 403.
    pub metrics: Option<String>,
    pub requests: Vec<String>,
    pub bytes_sent: usize,
    /// Small at first, so that every list takes several pages.
    pub page_size: usize,
}

fn path_of(kind: &str) -> &'static str {
    match kind {
        "Node" => "/api/v1/nodes",
        "RuntimeClass" => "/apis/node.k8s.io/v1/runtimeclasses",
        "NodeFacts" => "/apis/podfate.dev/v1alpha1/nodefacts",
        "NodePool" => "/apis/karpenter.sh/v1/nodepools",
        "Namespace" => "/api/v1/namespaces",
        "LimitRange" => "/api/v1/limitranges",
        "ResourceQuota" => "/api/v1/resourcequotas",
        "ServiceAccount" => "/api/v1/serviceaccounts",
        "Deployment" => "/apis/apps/v1/deployments",
        "ConfigMap" => "/api/v1/configmaps",
        "ValidatingAdmissionPolicy" => "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies",
        "ValidatingAdmissionPolicyBinding" => "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings",
        other => panic!("no {other} here"),
    }
}

impl ApiServer {
    pub fn with(objects: &[Value]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let api = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        api.state().page_size = 2;
        let built_in = ["Node", "RuntimeClass", "Namespace", "LimitRange", "ResourceQuota", "ServiceAccount"];
        api.state().objects.extend(built_in.map(|kind| (path_of(kind), BTreeMap::new())));
        objects.iter().for_each(|object| api.apply(object));
        let state = api.state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = state.clone();
                thread::spawn(move || {
                    let head = read_head(&mut BufReader::new(&stream));
                    let target = head.first().and_then(|line| line.split(' ').nth(1));
                    target.map(|target| state.lock().unwrap().answer(target, stream))
                });
            }
        });
        api
    }

    pub fn kubeconfig(&self) -> String {
        json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "test",
            "clusters": [{"name": "test", "cluster": {"server": format!("http://{}", self.address)}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "users": [{"name": "test", "user": {}}],
        })
        .to_string()
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn apply(&self, object: &Value) {
        self.state().change("MODIFIED", object.clone());
    }

    pub fn delete(&self, object: &Value) {
        self.state().change("DELETED", object.clone());
    }

    /// Hangs up on every watch in the middle of an event, as a proxy may.
    pub fn drop_watches(&self) {
        self.state().watches.drain(..).for_each(|(_, mut stream)| _ = stream.write_all(b"ff\r\n{\"type\""));
    }

    /// While it is down, it hangs up on everyone.
    pub fn set_down(&self, down: bool) {
        let mut state = self.state();
        state.down = down;
        state.watches.clear();
    }
}

impl State {
    fn change(&mut self, change: &str, mut object: Value) {
        object["metadata"]["resourceVersion"] = (self.history.len() + 1).to_string().into();
        let (path, name) = (
            path_of(object["kind"].as_str().unwrap()),
            format!("{}/{}", object["metadata"]["namespace"], object["metadata"]["name"]),
        );
        let line = format!("{}\n", json!({"type": change, "object": object}));
        self.watches
            .retain_mut(|(watched, stream)| watched != path || stream.write_all(chunk(&line).as_bytes()).is_ok());
        self.history.push((path, line));
        let objects = self.objects.entry(path).or_default();
        match change {
            "DELETED" => objects.remove(&name),
            _ => objects.insert(name, object),
        };
    }

    fn answer(&mut self, target: &str, mut stream: TcpStream) -> io::Result<()> {
        if self.down {
            return Ok(());
        }
        self.requests.push(target.to_owned());
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let number = |key| query.split('&').find_map(|pair| pair.strip_prefix(key)?.parse().ok()).unwrap_or(0_usize);
        let watching = query.contains("watch=true");
        let refusal = |code: u16| (code, json!({"kind": "Status", "status": "Failure", "code": code}).to_string());
        let (code, body) = match (path, self.objects.get(path)) {
            ("/version", _) => (200, json!({"gitVersion": "v1.34.3"}).to_string()),
            ("/metrics", _) => self.metrics.clone().map_or(refusal(403), |metrics| (200, metrics)),
            (_, None) => refusal(404),
            _ if watching => {
                let missed = self.history[number("resourceVersion=")..].iter().filter(|(of, _)| *of == path);
                (200, missed.map(|(_, line)| chunk(line)).collect())
            }
            (_, Some(objects)) => {
                let size = if number("limit=") > 0 { self.page_size.min(number("limit=")) } else { self.page_size };
                (200, page(objects, number("continue="), size, self.history.len()).to_string())
            }
        };
        let framing = if watching && code == 200 { "Transfer-Encoding: chunked" } else { "Connection: close" };
        write!(stream, "HTTP/1.1 {code} -\r\n{framing}\r\n\r\n{body}")?;
        self.bytes_sent += body.len();
        if watching && code == 200 {
            self.watches.push((path.to_owned(), stream));
        }
        Ok(())
    }
}

fn chunk(line: &str) -> String {
    format!("{:x}\r\n{line}\r\n", line.len())
}

/// The items of a built-in kind have no `kind` or `apiVersion`.
fn page(objects: &BTreeMap<String, Value>, start: usize, size: usize, version: usize) -> Value {
    let mut items: Vec<_> = objects.values().skip(start).take(size).cloned().collect();
    for item in items.iter_mut().filter(|item| item["kind"] != "NodeFacts") {
        item.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
    }
    let next = if start + size < objects.len() { (start + size).to_string() } else { String::new() };
    json!({"metadata": {"resourceVersion": version.to_string(), "continue": next}, "items": items})
}
