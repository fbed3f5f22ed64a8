//! Reaching a cluster as kubectl does.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::common::Ran;
use crate::scripted::{Cluster, Reply};

fn change_kubeconfig(cluster: &Cluster, change: impl FnOnce(&mut Value)) {
    let mut config = serde_json::from_slice(&fs::read(cluster.folder.path().join("kubeconfig")).unwrap()).unwrap();
    change(&mut config);
    cluster.folder.write("kubeconfig", config.to_string());
}

fn snapshot_with(cluster: &Cluster, variables: &[(&str, &str)]) -> Ran {
    Ran::of(cluster.folder.command(&["snapshot"]).env("KUBECONFIG", "kubeconfig").envs(variables.iter().copied()))
}

#[test]
fn a_missing_file_is_passed_over_and_a_broken_one_is_an_error() {
    let cluster = Cluster::start(|_| None);
    snapshot_with(&cluster, &[("KUBECONFIG", "absent:kubeconfig")]).exits(0);
    cluster.folder.write("broken", "clusters: [");
    let in_a_pod =
        [("KUBECONFIG", "broken"), ("KUBERNETES_SERVICE_HOST", "127.0.0.1"), ("KUBERNETES_SERVICE_PORT", "1")];
    snapshot_with(&cluster, &in_a_pod).exits(2).complains("broken: ");
}

/// Serves SOCKS 5 for loopback addresses, and counts its connections.
fn socks_proxy(count: &'static AtomicUsize) -> String {
    fn relay(mut client: TcpStream) -> io::Result<u64> {
        let (mut greeting, mut request) = ([0; 3], [0; 10]);
        client.read_exact(&mut greeting)?;
        client.write_all(&[5, 0])?;
        client.read_exact(&mut request)?;
        let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, u16::from_be_bytes([request[8], request[9]])))?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
        let (mut from, mut to) = (server.try_clone()?, client.try_clone()?);
        thread::spawn(move || io::copy(&mut from, &mut to));
        io::copy(&mut client, &mut server)
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("socks5://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for client in listener.incoming().map_while(Result::ok) {
            count.fetch_add(1, Ordering::Relaxed);
            thread::spawn(move || relay(client));
        }
    });
    url
}

#[test]
fn loopback_is_proxied_only_if_the_kubeconfig_says_so() {
    static CONNECTIONS: AtomicUsize = AtomicUsize::new(0);
    let (cluster, proxy) = (Cluster::start(|_| None), socks_proxy(&CONNECTIONS));
    snapshot_with(&cluster, &[("HTTPS_PROXY", &proxy), ("NO_PROXY", ""), ("no_proxy", "")]).exits(0);
    assert_eq!(CONNECTIONS.load(Ordering::Relaxed), 0);
    change_kubeconfig(&cluster, |config| config["clusters"][0]["cluster"]["proxy-url"] = json!(proxy));
    snapshot_with(&cluster, &[("NO_PROXY", ""), ("no_proxy", "")]).exits(0);
    assert_ne!(CONNECTIONS.load(Ordering::Relaxed), 0);
}

#[test]
fn an_exec_plugin_runs_once_and_again_when_its_token_is_refused() {
    for (refusals, runs) in [(0, "ran\n"), (1, "ran\nran\n")] {
        let asked = AtomicUsize::new(0);
        let cluster = Cluster::start(move |_| {
            (asked.fetch_add(1, Ordering::Relaxed) < refusals).then_some(Reply::Failure(401, "Unauthorized"))
        });
        let script = r#"echo ran >>runs; echo '{"status": {"token": "t"}}'"#;
        let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": ["-c", script]});
        change_kubeconfig(&cluster, |config| {
            config["users"] = json!([{"name": "u", "user": {"exec": exec}}]);
            config["contexts"][0]["context"]["user"] = json!("u");
        });
        snapshot_with(&cluster, &[]).exits(0);
        assert_eq!(fs::read_to_string(cluster.folder.path().join("runs")).unwrap(), runs);
    }
}

#[test]
fn an_unavailable_server_is_soon_given_up() {
    let cluster = Cluster::start(|_| Some(Reply::Text(503, "upstream is down")));
    snapshot_with(&cluster, &[]).exits(2).complains("HTTP 503");
    assert_eq!(cluster.count("/version"), 3);
}
