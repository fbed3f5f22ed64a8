//! Findings as Kubernetes Events, written in the background.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use podfate_host::Finding;
use podfate_live::{Client, Resource};
use tokio::sync::mpsc;

use crate::metrics::{Failure, Metrics};

pub const COMPONENT: &str = "podfate-agent";
const QUEUE_LENGTH: usize = 1024;
const ATTEMPTS: u32 = 7;

#[derive(Clone, Copy, Hash)]
pub enum Subject<'a> {
    Pod { namespace: &'a str, name: &'a str, uid: &'a str },
    Node { uid: &'a str },
}

#[derive(Clone)]
pub struct Events {
    node: String,
    queue: mpsc::Sender<Event>,
    metrics: Arc<Metrics>,
}

impl Events {
    /// Starts the task that writes them.
    pub fn start(client: Client, node: &str, metrics: Arc<Metrics>) -> Self {
        let (queue, mut queued) = mpsc::channel(QUEUE_LENGTH);
        let events = Self { node: node.to_owned(), queue, metrics: metrics.clone() };
        tokio::spawn(async move {
            while let Some(event) = queued.recv().await {
                if let Err(error) = write(&client, &event).await {
                    tracing::warn!(event = event.metadata.name, %error, "cannot write an Event");
                    metrics.fail(Failure::Event);
                }
            }
        });
        events
    }

    pub fn record(&self, subject: Subject<'_>, finding: &Finding) {
        let reason = if matches!(subject, Subject::Pod { .. }) { "NotAsAsked" } else { "NodeMisconfigured" };
        let message = format!("{}: {}. {}", finding.rule, finding.message, finding.fix);
        self.send(self.event(subject, (&finding.rule, &finding.message), reason, message));
    }

    /// One Event for each subject and reason.
    pub fn say(&self, subject: Subject<'_>, reason: &str, message: &str) {
        self.send(self.event(subject, (reason, ""), reason, message.into()));
    }

    fn send(&self, event: Event) {
        if self.queue.try_send(event).is_err() {
            self.metrics.fail(Failure::Event);
        }
    }

    fn event(&self, subject: Subject<'_>, identity: (&str, &str), reason: &str, message: String) -> Event {
        let (kind, namespace, name, uid) = match subject {
            Subject::Pod { namespace, name, uid } => ("Pod", Some(namespace), name, uid),
            Subject::Node { uid } => ("Node", None, self.node.as_str(), uid),
        };
        // The same finding gets the same name, so a restarted agent does not repeat itself.
        let mut hasher = DefaultHasher::new();
        (subject, identity).hash(&mut hasher);
        let stem = name[..name.floor_char_boundary(200)].trim_end_matches(['.', '-']);
        let now = Time(jiff::Timestamp::now());
        Event {
            metadata: ObjectMeta {
                name: Some(format!("{stem}.{:016x}", hasher.finish())),
                namespace: Some(namespace.unwrap_or("default").to_owned()),
                ..ObjectMeta::default()
            },
            involved_object: ObjectReference {
                api_version: Some("v1".into()),
                kind: Some(kind.into()),
                namespace: namespace.map(Into::into),
                name: Some(name.into()),
                uid: Some(uid.into()),
                ..ObjectReference::default()
            },
            type_: Some("Warning".into()),
            reason: Some(reason.into()),
            message: Some(message),
            source: Some(EventSource { component: Some(COMPONENT.into()), host: Some(self.node.clone()) }),
            reporting_component: Some(COMPONENT.into()),
            reporting_instance: Some(self.node.clone()),
            count: Some(1),
            first_timestamp: Some(now.clone()),
            last_timestamp: Some(now),
            ..Event::default()
        }
    }
}

async fn write(client: &Client, event: &Event) -> anyhow::Result<()> {
    let events = Resource::EVENTS.within(event.metadata.namespace.as_deref().unwrap_or_default());
    let mut attempt = 1;
    loop {
        let Err(failure) = client.create(events, event).await else { return Ok(()) };
        match failure.code() {
            Some(409) => return Ok(()),
            Some(..429) => anyhow::bail!("{}", failure.cause()),
            _ if attempt == ATTEMPTS => return Err(failure.into()),
            _ => {}
        }
        tokio::time::sleep(Duration::from_millis(500 << attempt)).await;
        attempt += 1;
    }
}
