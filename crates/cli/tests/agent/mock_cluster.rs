//! An API server and a kubelet on one loopback port, and a CRI server on a socket.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::{StreamExt, stream};
use http::{HeaderMap, Request, Response};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper_util::rt::{TokioExecutor, TokioIo};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, UnixListener};

use crate::protobuf::Proto;

pub const NODE: &str = "/api/v1/nodes/n1";
pub const NODE_FACTS: &str = "/apis/podfate.dev/v1alpha1/nodefacts/n1";

type Body = UnsyncBoxBody<Bytes, Infallible>;

#[derive(Default)]
pub struct State {
    /// What a GET of each path gives. Writes land here too.
    pub documents: BTreeMap<String, String>,
    /// What each CRI method gives, by its path.
    pub cri: BTreeMap<String, Proto>,
    /// Each request's method and path.
    pub requests: Vec<String>,
    pub api_is_down: bool,
    pod_changes: Vec<Value>,
    watches: Vec<UnboundedSender<Value>>,
}

pub struct Cluster {
    pub url: String,
    state: Arc<Mutex<State>>,
    _runtime: tokio::runtime::Runtime,
}

impl Cluster {
    pub fn start(cri_socket: &Path) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let (tcp, unix) = runtime.block_on(async {
            (TcpListener::bind("127.0.0.1:0").await.unwrap(), UnixListener::bind(cri_socket).unwrap())
        });
        let url = format!("http://{}", tcp.local_addr().unwrap());
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        runtime.spawn(async move {
            loop {
                tokio::select! {
                    Ok((stream, _)) = tcp.accept() => serve(stream, shared.clone()),
                    Ok((stream, _)) = unix.accept() => serve(stream, shared.clone()),
                }
            }
        });
        Self { url, state, _runtime: runtime }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// `change` is `ADDED`, `MODIFIED` or `DELETED`.
    pub fn change_pod(&self, change: &str, mut pod: Value) {
        let mut state = self.state();
        pod["metadata"]["resourceVersion"] = (state.pod_changes.len() + 1).to_string().into();
        let event = json!({"type": change, "object": pod});
        state.watches.retain(|watch| watch.unbounded_send(event.clone()).is_ok());
        state.pod_changes.push(event);
    }

    /// The stored objects whose paths contain `part`.
    pub fn objects(&self, part: &str) -> Vec<Value> {
        let state = self.state();
        let matching = state.documents.iter().filter(|(path, _)| path.contains(part));
        matching.map(|(_, text)| serde_json::from_str(text).unwrap()).collect()
    }

    /// How many requests contained `part`.
    pub fn count(&self, part: &str) -> usize {
        self.state().requests.iter().filter(|request| request.contains(part)).count()
    }
}

fn serve(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, state: Arc<Mutex<State>>) {
    let service = hyper::service::service_fn(move |request: Request<Incoming>| {
        let state = state.clone();
        async move {
            let (head, body) = request.into_parts();
            let body = body.collect().await?.to_bytes();
            Ok::<_, hyper::Error>(state.lock().unwrap().answer(&Request::from_parts(head, body)))
        }
    });
    let server = hyper_util::server::conn::auto::Builder::new(TokioExecutor::new());
    tokio::spawn(async move { server.serve_connection(TokioIo::new(stream), service).await });
}

impl State {
    pub fn set_cri(&mut self, version: &str, method: &str, reply: Proto) {
        self.cri.insert(format!("/runtime.{version}.{method}"), reply);
    }

    fn answer(&mut self, request: &Request<Bytes>) -> Response<Body> {
        let (method, path) = (request.method().as_str(), request.uri().path());
        self.requests.push(format!("{method} {path}"));
        match (method, path) {
            _ if path.starts_with("/runtime.") => grpc(self.cri.get(path)),
            _ if self.api_is_down => failure(500),
            ("GET", "/api/v1/pods") => self.pods(request.uri().query().unwrap()),
            ("GET", _) => self.documents.get(path).map_or_else(|| failure(404), |text| reply(200, text.clone())),
            _ => {
                let object: Value = serde_json::from_slice(request.body()).unwrap();
                let name = object["metadata"]["name"].as_str().unwrap();
                let path = if method == "POST" { format!("{path}/{name}") } else { path.to_owned() };
                if method == "POST" && self.documents.contains_key(&path) {
                    return failure(409);
                }
                self.documents.insert(path, object.to_string());
                reply(200, object.to_string())
            }
        }
    }

    fn pods(&mut self, query: &str) -> Response<Body> {
        assert!(query.contains("fieldSelector=spec.nodeName%3Dn1"), "{query}");
        if !query.contains("watch=true") {
            let items: Vec<_> = self.pod_changes.iter().map(|change| &change["object"]).collect();
            return reply(
                200,
                json!({"metadata": {"resourceVersion": items.len().to_string()}, "items": items}).to_string(),
            );
        }
        let seen: usize =
            query.split('&').find_map(|pair| pair.strip_prefix("resourceVersion=")).unwrap().parse().unwrap();
        let (watch, later) = unbounded();
        self.watches.push(watch);
        let events = stream::iter(self.pod_changes[seen..].to_vec()).chain(later);
        Response::new(StreamBody::new(events.map(|event| Ok(Frame::data(format!("{event}\n").into())))).boxed_unsync())
    }
}

fn reply(code: u16, text: String) -> Response<Body> {
    Response::builder().status(code).body(text.boxed_unsync()).unwrap()
}

fn failure(code: u16) -> Response<Body> {
    reply(
        code,
        json!({"kind": "Status", "status": "Failure", "code": code, "message": format!("error {code}")}).to_string(),
    )
}

fn grpc(message: Option<&Proto>) -> Response<Body> {
    let Some(Proto(message)) = message else {
        return Response::builder().header("grpc-status", "12").body(Body::default()).unwrap();
    };
    let data = [&[0][..], &(message.len() as u32).to_be_bytes(), message].concat();
    let trailers = HeaderMap::from_iter([("grpc-status".parse().unwrap(), 0.into())]);
    Response::new(
        StreamBody::new(stream::iter([Frame::data(data.into()), Frame::trailers(trailers)].map(Ok))).boxed_unsync(),
    )
}
