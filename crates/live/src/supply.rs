//! Meets the policy's needs from a cluster. Every request is a GET.

use std::future::ready;
use std::pin::Pin;

use futures::stream::{self, Peekable};
use futures::{Stream, StreamExt, TryStreamExt};
use podfate_api::{FailureKind, Json, Need, ObjectsNeed, Program, Supplied, Wanted};

use crate::{Client, Failure, Metrics, Resource};

impl Client {
    /// What this cluster has for a need. `None` if the need is not for a cluster.
    pub async fn supply(&self, Wanted { need, tag }: &Wanted) -> Option<Supplied> {
        let (mut objects, mut program) = (Vec::new(), None);
        let result = match need {
            Need::Objects(need) => {
                let resource = Resource::from(need);
                let found = match &need.name {
                    Some(name) => self.get(resource, name).await.map(|object| vec![Json::from(&object)]),
                    None => self.list_texts(resource, &need.field_selector, &need.label_selector).await,
                };
                self.absent_if_unserved(resource, found).await.map(|found| objects = found)
            }
            Need::ApiServer(_) => match self.version().await {
                Ok(version) => {
                    program = Some(Program { version: Some(version), ..with_metrics(self.metrics().await) });
                    Ok(())
                }
                Err(failure) => Err(failure),
            },
            Need::Kubelet(need) => {
                let kubelet = self.kubelet(&need.node);
                let (configuration, metrics) = futures::join!(kubelet.configuration(), kubelet.metrics());
                let program = program.insert(with_metrics(metrics));
                configuration.map(|configuration| program.configuration = Some(Json::from(&configuration)))
            }
            Need::Image(_) | Need::Path(_) => return None,
        };
        Some(Supplied {
            tag: tag.clone(),
            objects,
            more: false,
            program,
            failure: result.err().as_ref().map(Into::into),
        })
    }

    /// As [`supply`](Self::supply), but a list comes a page at a time, and each but the last has `more` set.
    pub fn supply_in_pages<'a>(&'a self, wanted: &'a Wanted) -> impl Stream<Item = Supplied> {
        let Need::Objects(need @ ObjectsNeed { name: None, .. }) = &wanted.need else {
            return stream::once(self.supply(wanted)).filter_map(ready).left_stream();
        };
        let resource = Resource::from(need);
        // The last that is given must be empty only if the whole list is.
        let pages =
            self.pages(resource, &need.field_selector, &need.label_selector).try_filter(|page| ready(!page.is_empty()));
        let next = move |state: Option<Pin<Box<Peekable<_>>>>| async move {
            let mut pages = state?;
            let page = self.absent_if_unserved(resource, pages.next().await.unwrap_or(Ok(Vec::new()))).await;
            let more = page.is_ok() && pages.as_mut().peek().await.is_some();
            let (failure, objects) = (page.as_ref().err().map(Into::into), page.unwrap_or_default());
            Some((Supplied { tag: wanted.tag.clone(), objects, more, program: None, failure }, more.then_some(pages)))
        };
        stream::unfold(Some(Box::pin(pages.peekable())), next).right_stream()
    }

    /// Authorisation comes first, so a resource that is not installed may look forbidden.
    async fn absent_if_unserved(
        &self,
        resource: Resource<'_>,
        found: Result<Vec<Json>, Failure>,
    ) -> Result<Vec<Json>, Failure> {
        match found {
            Err(failure) if failure.lacks_permission() && resource.is_in_a_group() && self.lacks(resource).await => {
                Err(Failure::Refused { code: 404, message: String::new(), permission: None })
            }
            found => found,
        }
    }
}

fn with_metrics(metrics: Result<Metrics, Failure>) -> Program {
    match metrics {
        Ok(Metrics { feature_gates, cgroup_version }) => {
            Program { feature_gates, cgroup_version, ..Program::default() }
        }
        Err(failure) => Program { metrics_failure: Some((&failure).into()), ..Program::default() },
    }
}

impl<'a> From<&'a ObjectsNeed> for Resource<'a> {
    fn from(ObjectsNeed { of, namespace, .. }: &'a ObjectsNeed) -> Self {
        Self { api_version: &of.api_version, kind: &of.kind, plural: &of.resource, namespace: namespace.as_deref() }
    }
}

impl From<&Failure> for podfate_api::Failure {
    fn from(failure: &Failure) -> Self {
        let kind = match failure.code() {
            Some(404) => FailureKind::NotFound,
            Some(403) => FailureKind::Forbidden,
            _ => FailureKind::Other,
        };
        Self { kind, message: failure.to_string() }
    }
}
