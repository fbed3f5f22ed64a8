//! Which certificates of a kubelet are trusted.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::mock_node::Node;

/// Serves a configuration under a certificate that it signed itself. Gives its URL and that certificate.
fn kubelet_named(name: &str) -> (String, String) {
    let issued = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
    #[allow(deprecated, reason = "it picks the one provider that is linked")]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![issued.cert.der().clone()], issued.signing_key.into()).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let mut stream = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket);
            BufReader::new(&mut stream).lines().map_while(Result::ok).find(String::is_empty);
            let body = r#"{"kubeletconfig": {"maxPods": 7}}"#;
            _ = write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        }
    });
    (url, issued.cert.pem())
}

#[test]
fn the_certificate_may_name_the_nodes_host_or_its_address_and_nothing_else() {
    for (name, is_trusted) in [("n1", true), ("127.0.0.1", true), ("n2", false)] {
        let (node, (url, certificate)) = (Node::with_pods(&[]), kubelet_named(name));
        node.serve_cri("v1");
        node.folder.write("kubelet.crt", certificate);
        let args = ["facts", "-o=json", "--kubeconfig=kubeconfig", "--kubelet-ca=kubelet.crt", "--kubelet-url", &url];
        let ran =
            node.folder.run(&[&args[..], &["--node-name=n1", "--host-root=host", "--cri-socket=cri.sock"]].concat());
        assert_eq!(ran.json()["spec"]["kubelet"]["maxPods"] == 7, is_trusted, "{name}: {}", ran.stderr);
    }
}
