//! What each route of the webhook and of the agent answers.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::common::eventually;
use crate::mock_node::Node;
use crate::objects::{doomed, for_windows, node, pod, update};
use crate::server::{Webhook, envelope};
use crate::surface::Surface;

const MONITORING: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

pub fn observe() -> Surface {
    let mut surface = Surface::default();
    add_webhook(&mut surface);
    let node = Node::with_pods(&[]);
    let agent = node.start_ready_agent(&[]);
    for path in MONITORING {
        surface.add(format!("agent GET {path}"), status_of(&agent.get(path)));
    }
    surface
}

fn add_webhook(surface: &mut Surface) {
    let args = ["--preserve-status", "--metrics-listen=127.0.0.1:0"];
    let webhook = Webhook::with_cluster(&[node("a", "linux")], &args).when_ready();
    eventually("the webhook serves metrics", || webhook.listener("metrics").is_some());
    for path in MONITORING {
        surface.add(format!("webhook GET {path}"), webhook.get(path).status);
        let (mut stream, mut response) =
            (TcpStream::connect(webhook.listener("metrics").unwrap()).unwrap(), String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        surface.add(format!("webhook GET {path} without TLS"), status_of(&response));
    }

    let (mut old, mut new) = (pod(for_windows()), pod(for_windows()));
    old["status"] = json!({"phase": "Failed", "reason": "Evicted"});
    new["status"] = json!({"phase": "Failed"});
    let mut cleared = update(old, new);
    cleared["subResource"] = "status".into();
    for (path, request) in
        [("/validate", doomed()), ("/validate/warn", doomed()), ("/validate/deny", doomed()), ("/mutate", cleared)]
    {
        let (route, reply) =
            (format!("webhook POST {path}"), webhook.connect().request("POST", path, &envelope(&request)));
        surface.add(&route, reply.status);
        if reply.status == 200 {
            let response = reply.response();
            surface.add(&route, format!("allowed {}", response["allowed"]));
            surface.add_keys(&route, &response);
        }
    }
}

fn status_of(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}
