//! Starts the webhook and talks to it.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus};

use rustls::pki_types::CertificateDer;
use serde_json::{Value, json};

use crate::api_server::ApiServer;
use crate::client::{Connection, Reply};
use crate::common::{Folder, eventually};

/// Writes a new tls.crt and tls.key.
pub fn issue_certificate(folder: &Folder) -> CertificateDer<'static> {
    let issued = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    folder.write("tls.crt", issued.cert.pem());
    folder.write("tls.key", issued.signing_key.serialize_pem());
    issued.cert.der().clone()
}

pub const SERVE: [&str; 7] = ["webhook", "--listen", "127.0.0.1:0", "--tls-cert", "tls.crt", "--tls-key", "tls.key"];

pub struct Webhook {
    pub folder: Folder,
    pub address: SocketAddr,
    pub certificate: CertificateDer<'static>,
    child: Child,
}

impl Webhook {
    pub fn with_cluster(objects: &[Value], args: &[&str]) -> Self {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        Self::start(
            Folder::with(&[("cluster.json", &list.to_string())]),
            &[args, &["--cluster", "cluster.json"]].concat(),
        )
    }

    /// Returns before it is ready.
    pub fn watching(api: &ApiServer, args: &[&str]) -> Self {
        Self::start(Folder::with(&[("kubeconfig", &api.kubeconfig())]), args)
    }

    fn start(folder: Folder, args: &[&str]) -> Self {
        let certificate = issue_certificate(&folder);
        let mut command = folder.command(&SERVE);
        // A busy machine must not turn a verdict into a timeout.
        if !args.contains(&"--timeout") {
            command.args(["--timeout", "2m"]);
        }
        for name in ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "KUBERNETES_SERVICE_HOST"] {
            command.env_remove(name);
        }
        command.args(args).env("KUBECONFIG", folder.path().join("kubeconfig"));
        let child = command.stderr(File::create(folder.path().join("log")).unwrap()).spawn().unwrap();
        let mut webhook = Self { folder, address: ([127, 0, 0, 1], 0).into(), certificate, child };
        eventually("the webhook listens", || {
            assert!(webhook.child.try_wait().unwrap().is_none(), "the webhook stopped");
            webhook.listener("reviews").map(|address| webhook.address = address).is_some()
        });
        webhook
    }

    pub fn listener(&self, purpose: &str) -> Option<SocketAddr> {
        let log = self.log();
        let mut events = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.find(|event| event["purpose"] == purpose)?["address"].as_str()?.parse().ok()
    }

    pub fn when_ready(self) -> Self {
        eventually("the webhook is ready", || self.get("/readyz").status == 200);
        self
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.address, &self.certificate).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.connect().request("GET", path, b"")
    }

    /// The response to an AdmissionRequest.
    pub fn review(&self, path: &str, request: &Value) -> Value {
        let reply = self.connect().request("POST", path, &envelope(request));
        assert_eq!(reply.status, 200);
        let response = reply.response();
        assert_eq!(response["uid"], request["uid"]);
        response
    }

    /// The value of `podfate_webhook_SERIES`, or 0 if it is absent.
    pub fn metric(&self, series: &str) -> f64 {
        let (metrics, prefix) = (self.get("/metrics").body, format!("podfate_webhook_{series} "));
        metrics.lines().find_map(|line| line.strip_prefix(&prefix)).map_or(0.0, |value| value.parse().unwrap())
    }

    pub fn errors(&self, cause: &str) -> f64 {
        self.metric(&format!("errors_total{{cause=\"{cause}\"}}"))
    }

    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually("the webhook exits", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }
}

impl Drop for Webhook {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("the webhook's log:\n{}", self.log());
        }
    }
}

/// In the API server's order of keys, which puts the uid before the objects.
pub fn envelope(request: &Value) -> Vec<u8> {
    let mut rest = request.as_object().unwrap().clone();
    let uid = rest.remove("uid").unwrap();
    let rest = Value::Object(rest).to_string();
    format!(r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{{"uid":{uid},{}}}"#, &rest[1..])
        .into_bytes()
}

/// Asserts that the response allows, with a warning that contains `text`.
#[track_caller]
pub fn assert_warns(response: &Value, text: &str) {
    assert_eq!(response["allowed"], true, "{response}");
    let mut warnings = response["warnings"].as_array().into_iter().flatten();
    assert!(warnings.any(|warning| warning.as_str().unwrap().contains(text)), "no warning has {text:?}: {response}");
}
