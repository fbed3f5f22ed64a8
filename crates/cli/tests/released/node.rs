//! `podfate facts` on a node of mocks, where every source answers.

use serde_json::json;

use crate::common::Ran;
use crate::mock_node::Node;
use crate::protobuf::Proto;

pub fn facts(args: &[&str]) -> Ran {
    let node = Node::with_pods(&[]);
    node.serve_cri("v1");
    node.folder.write("host/etc/passwd", "kubelet:x:998:998::/:/bin/false\n");
    for file in ["host/etc/subuid", "host/etc/subgid"] {
        node.folder.write(file, "kubelet:65536:7208960\n");
    }

    let mut state = node.cluster.state();
    let config = json!({"maxPods": 50, "clusterDNS": ["192.0.2.10"], "allowedUnsafeSysctls": ["kernel.msgmax"]});
    let gate = "kubernetes_feature_enabled{name=\"UserNamespacesSupport\",stage=\"BETA\"} 1\n";
    state.documents.insert("/configz".into(), json!({"kubeletconfig": config}).to_string());
    state.documents.insert("/metrics".into(), gate.into());
    let runc = Proto::new().with(1, "runc").with(2, Proto::new().number(2, 1));
    let images = Proto::new()
        .with(1, Proto::new().with(1, "a").with(2, "root:1").with(5, Proto::new()))
        .with(1, Proto::new().with(1, "b").with(2, "web:1").with(6, "web"));
    for (method, reply) in [
        ("RuntimeService/Status", Proto::new().with(3, runc).with(4, Proto::new().number(1, 1))),
        ("RuntimeService/RuntimeConfig", Proto::new().with(1, Proto::new())),
        ("RuntimeService/ListPodSandbox", Proto::new().with(1, Proto::new().with(1, "id"))),
        ("RuntimeService/PortForward", Proto::new().with(1, "http://127.0.0.1:4242/portforward/token")),
        ("ImageService/ListImages", images),
    ] {
        state.set_cri("v1", method, reply);
    }
    drop(state);
    Ran::of(node.command(&["facts", "--kubeconfig=kubeconfig"]).args(args))
}
