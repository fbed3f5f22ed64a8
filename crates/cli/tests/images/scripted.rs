//! A registry on loopback that answers from a script, for what a real one cannot be made to do or to tell.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;
use sha2::{Digest, Sha256};

pub const CONFIG: &str = r#"{"os": "linux", "architecture": "arm64", "rootfs": {"type": "layers", "diff_ids": []},
    "config": {"User": "65532", "Cmd": ["/app"], "Env": ["PATH=/bin", "TOKEN=secret-variable"]}}"#;
/// A tar file without entries.
const LAYER: &str = match str::from_utf8(&[0; 1024]) {
    Ok(text) => text,
    Err(_) => unreachable!(),
};

/// The status, further header lines, and the body.
pub type Reply = (u16, String, String);

pub struct Registry {
    pub host: String,
    requests: Arc<Mutex<Vec<String>>>,
}

pub fn digest(content: &str) -> String {
    Sha256::digest(content).iter().fold("sha256:".into(), |text, byte| format!("{text}{byte:02x}"))
}

pub fn manifest() -> String {
    let part = |kind: &str, content: &str| json!({"mediaType": format!("application/vnd.oci.image.{kind}"), "digest": digest(content), "size": content.len()});
    json!({"schemaVersion": 2, "config": part("config.v1+json", CONFIG), "layers": [part("layer.v1.tar", LAYER)]})
        .to_string()
}

pub fn manifest_digest() -> String {
    digest(&manifest())
}

pub fn layer_digest() -> String {
    digest(LAYER)
}

/// Every repository has the same image under every tag.
fn usual(request: &str) -> Reply {
    let blob = [CONFIG, LAYER].into_iter().find(|blob| request.contains(&digest(blob)));
    (200, String::new(), if request.contains("/manifests/") { manifest() } else { blob.unwrap_or("{}").into() })
}

impl Registry {
    /// `script` gets each request's head, and the number of earlier requests with the same first line.
    pub fn start(script: impl Fn(&str, usize) -> Option<Reply> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let registry = Self { host: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = registry.requests.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().map_while(Result::ok) {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let Some(first) = head.first() else { continue };
                let earlier = requests.lock().unwrap().iter().filter(|line| *line == first).count();
                requests.lock().unwrap().push(first.clone());
                let (status, headers, body) = script(&head.join("\n"), earlier).unwrap_or_else(|| usual(first));
                let length = body.len();
                _ = write!(
                    stream,
                    "HTTP/1.1 {status} \r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n{body}"
                );
            }
        });
        registry
    }

    pub fn plain() -> Self {
        Self::start(|_, _| None)
    }

    pub fn image(&self, name: &str) -> String {
        format!("{}/{name}", self.host)
    }

    /// How many requests had this text in their first line.
    pub fn asked(&self, text: &str) -> usize {
        self.requests.lock().unwrap().iter().filter(|line| line.contains(text)).count()
    }
}
