//! A node `n1` in a temporary folder. Every socket, file and address that the agent gets leads to a mock.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixListener;
use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::common::{Folder, eventually};
use crate::mock_cluster::{Cluster, NODE};
use crate::protobuf::Proto;

const HOST_FILES: [(&str, &str); 9] = [
    ("host/proc/1/mountinfo", "30 22 0:26 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n"),
    ("host/proc/sys/kernel/osrelease", "6.8.0\n"),
    ("host/proc/sys/user/max_user_namespaces", "15000\n"),
    ("host/proc/40/status", "Name:\tkubelet\nUid:\t0\t0\t0\t0\nNSpid:\t40\n"),
    ("host/proc/40/cmdline", "kubelet\0--config=/etc/kubelet.yaml\0--node-ip=192.0.2.10\0"),
    ("host/sys/module/overlay/refcnt", "1\n"),
    ("host/etc/kubelet.yaml", "maxPods: 50\n"),
    ("host/etc/passwd", "root:x:0:0::/root:/bin/sh\n"),
    ("host/etc/resolv.conf", "nameserver 192.0.2.53\n"),
];

pub fn pod(name: &str, spec: Value) -> Value {
    let metadata = json!({"namespace": "shop", "name": name, "uid": format!("uid-{name}")});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
}

pub struct Node {
    pub folder: Folder,
    pub cluster: Cluster,
}

impl Node {
    pub fn with_pods(pods: &[Value]) -> Self {
        let folder = Folder::with(&HOST_FILES);
        let cluster = Cluster::start(&folder.path().join("cri.sock"));
        let kubeconfig = json!({
            "current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}],
            "clusters": [{"name": "c", "cluster": {"server": cluster.url}}],
        });
        folder.write("kubeconfig", kubeconfig.to_string());
        let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1", "uid": "uid-n1"}});
        cluster.state().documents.insert(NODE.into(), node.to_string());
        pods.iter().for_each(|pod| cluster.change_pod("ADDED", pod.clone()));
        Self { folder, cluster }
    }

    /// Makes the CRI server speak `version`, with no pods or images.
    pub fn serve_cri(&self, version: &str) {
        let mut state = self.cluster.state();
        state.set_cri(version, "RuntimeService/Version", Proto::new().with(2, "containerd").with(3, "v2.1.0"));
        for method in ["RuntimeService/Status", "RuntimeService/ListPodSandbox", "ImageService/ListImages"] {
            state.set_cri(version, method, Proto::new());
        }
    }

    /// Makes process 7 the pause process of the pod `name`.
    pub fn stage_pause_process(&self, name: &str, id_map: &str) {
        self.folder.write("host/proc/7/cgroup", format!("0::/kubepods/id-{name}\n"));
        self.folder.write("host/proc/7/uid_map", id_map);
        self.folder.write("host/proc/7/gid_map", id_map);
    }

    pub fn listen_for_nri(&self) -> UnixListener {
        UnixListener::bind(self.folder.path().join("nri.sock")).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.folder.command(args);
        command.args([
            "--node-name=n1",
            "--host-root=host",
            "--cri-socket=cri.sock",
            "--kubelet-url",
            &self.cluster.url,
        ]);
        for name in ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "KUBERNETES_SERVICE_HOST"] {
            command.env_remove(name);
        }
        command
    }

    pub fn start_agent(&self, args: &[&str]) -> Agent<'_> {
        let mut command = self.command(&["agent", "--kubeconfig=kubeconfig", "--nri-socket=nri.sock"]);
        command.args(["--metrics-listen=127.0.0.1:0", "--scan-interval=1", "--facts-interval=1"]);
        let log = File::create(self.folder.path().join("log")).unwrap();
        let mut agent =
            Agent { node: self, child: command.args(args).stderr(log).spawn().unwrap(), address: String::new() };
        eventually("the agent listens", || {
            assert!(agent.child.try_wait().unwrap().is_none(), "the agent stopped");
            let log = agent.log();
            let mut lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            lines.find_map(|line| line["address"].as_str().map(|address| agent.address = address.into())).is_some()
        });
        agent
    }

    pub fn start_ready_agent(&self, args: &[&str]) -> Agent<'_> {
        let agent = self.start_agent(args);
        eventually("the agent is ready", || agent.get("/readyz").starts_with("HTTP/1.0 200"));
        agent
    }

    /// Waits for an Event about the object `name`, and asserts that it is the only one.
    pub fn event_about(&self, name: &str) -> Value {
        let events = || self.cluster.objects(&format!("/events/{name}."));
        eventually(&format!("{name} has an Event"), || !events().is_empty());
        assert_eq!(events().len(), 1, "{:#?}", events());
        events().remove(0)
    }
}

pub struct Agent<'a> {
    node: &'a Node,
    pub child: Child,
    address: String,
}

impl Agent<'_> {
    pub fn log(&self) -> String {
        fs::read_to_string(self.node.folder.path().join("log")).unwrap()
    }

    /// The whole response, from its status line on.
    pub fn get(&self, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Waits until the metrics have the line `podfate_agent_SAMPLE`.
    #[track_caller]
    pub fn shows(&self, sample: &str) {
        eventually(&format!("the metrics show {sample}"), || {
            self.get("/metrics").contains(&format!("\npodfate_agent_{sample}\n"))
        });
    }
}

impl Drop for Agent<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("the agent's log:\n{}", self.log());
        }
    }
}
