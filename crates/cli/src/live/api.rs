//! Requests to the API server, and the ways in which they fail.

use std::error::Error;
use std::fmt;
use std::time::Duration;

use kube::Client;
use podfate_report::escape::uri_path;
use serde_json::Value;

const PAGE_SIZE: usize = 500;

pub struct Api {
    client: Client,
    server: String,
    timeout: Duration,
}

/// A collection of objects.
#[derive(Clone, Copy)]
pub struct Resource<'a> {
    pub api_version: &'a str,
    pub plural: &'a str,
    pub namespace: Option<&'a str>,
}

impl<'a> Resource<'a> {
    pub const NODES: Resource<'static> = Resource::new("v1", "nodes");
    pub const PODS: Resource<'static> = Resource::new("v1", "pods");
    pub const NODE_FACTS: Resource<'static> = Resource::new("podfate.dev/v1alpha1", "nodefacts");

    pub const fn new(api_version: &'a str, plural: &'a str) -> Self {
        Resource { api_version, plural, namespace: None }
    }

    pub fn within(self, namespace: &'a str) -> Self {
        Resource { namespace: Some(namespace), ..self }
    }

    fn path(&self) -> String {
        let root = if self.api_version.contains('/') { "apis" } else { "api" };
        let scope = self.namespace.map(|name| format!("/namespaces/{}", encode(name))).unwrap_or_default();
        format!("/{root}/{}{scope}/{}", self.api_version, self.plural)
    }

    /// Spelled as `kubectl auth can-i` takes it.
    fn permission(&self, verb: &str) -> String {
        let group = self.api_version.split_once('/').map(|(group, _)| format!(".{group}")).unwrap_or_default();
        let scope = self.namespace.map(|name| format!(" -n {name}")).unwrap_or_default();
        format!("{verb} {}{group}{scope}", self.plural)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// With the permission that is missing.
    Forbidden(String),
    NotFound,
    /// The list changed too much while its pages were read.
    Expired,
    Other(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Forbidden(permission) => write!(f, "you lack the permission `{permission}`"),
            Failure::NotFound => f.write_str("not found"),
            Failure::Expired => f.write_str("the list expired while it was read"),
            Failure::Other(cause) => f.write_str(cause),
        }
    }
}

impl Error for Failure {}

impl Api {
    pub(super) fn new(client: Client, server: String, timeout: Duration) -> Self {
        Api { client, server, timeout }
    }

    pub fn server(&self) -> &str {
        &self.server
    }

    /// The namespace of the kubeconfig's context.
    pub fn default_namespace(&self) -> &str {
        self.client.default_namespace()
    }

    pub async fn get(&self, resource: Resource<'_>, name: &str) -> Result<Value, Failure> {
        let path = format!("{}/{}", resource.path(), encode(name));
        json(&self.text(&path, &resource.permission("get")).await?)
    }

    /// Every object that matches, each with its kind. `fields` is a field selector and may be empty.
    pub async fn list(&self, resource: Resource<'_>, fields: &str) -> Result<Vec<Value>, Failure> {
        match self.list_pages(resource, fields).await {
            Err(Failure::Expired) => self.list_pages(resource, fields).await,
            result => result,
        }
    }

    async fn list_pages(&self, resource: Resource<'_>, fields: &str) -> Result<Vec<Value>, Failure> {
        let first_page = format!("{}?limit={PAGE_SIZE}&fieldSelector={}", resource.path(), encode(fields));
        let mut path = first_page.clone();
        let mut objects = Vec::new();
        loop {
            let mut page = json(&self.text(&path, &resource.permission("list")).await?)?;
            let kind = page["kind"].as_str().unwrap_or_default().trim_end_matches("List").to_owned();
            let items = page["items"].as_array_mut().map(std::mem::take).unwrap_or_default();
            for mut item in items.into_iter().filter(Value::is_object) {
                item["apiVersion"] = resource.api_version.into();
                item["kind"] = kind.as_str().into();
                objects.push(item);
            }
            match page["metadata"]["continue"].as_str() {
                None | Some("") => return Ok(objects),
                Some(token) => path = format!("{first_page}&continue={}", encode(token)),
            }
        }
    }

    /// A page of the API server's own, such as `/metrics`.
    pub async fn own_page(&self, path: &str) -> Result<String, Failure> {
        self.text(path, &format!("get {path}")).await
    }

    /// A page of a node's kubelet, such as `configz`, through the API server.
    pub async fn kubelet_page(&self, node: &str, page: &str) -> Result<String, Failure> {
        self.text(&format!("/api/v1/nodes/{}/proxy/{page}", encode(node)), "get nodes/proxy").await
    }

    async fn text(&self, path: &str, permission: &str) -> Result<String, Failure> {
        let request = http::Request::get(path).body(Vec::new()).map_err(|error| Failure::Other(error.to_string()))?;
        let Ok(answer) = tokio::time::timeout(self.timeout, self.client.request_text(request)).await else {
            return Err(Failure::Other(format!("no answer within {:?} (see --request-timeout)", self.timeout)));
        };
        answer.map_err(|error| match error {
            kube::Error::Api(status) => match status.code {
                401 => Failure::Other("the credentials were refused; log in again".into()),
                // A kubelet that refuses the API server itself answers 403 too, but in plain text.
                403 if status.reason == "Forbidden" => Failure::Forbidden(permission.to_owned()),
                404 => Failure::NotFound,
                410 => Failure::Expired,
                code => Failure::Other(format!("HTTP {code}: {:.300}", status.message)),
            },
            other => Failure::Other(anyhow::Error::from(other).root_cause().to_string()),
        })
    }
}

pub fn json(text: &str) -> Result<Value, Failure> {
    let object = serde_json::from_str(text).ok().filter(Value::is_object);
    object.ok_or_else(|| Failure::Other(format!("the answer is not a JSON object: {text:.60}")))
}

pub fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap_or_default()
}

/// One segment of a path, or one value of a query.
fn encode(text: &str) -> String {
    uri_path(text).replace('/', "%2F")
}
