//! The requests that admission policies are asked about, from the manifest to the pod.

use alloc::rc::Rc;

use serde_json::Value;

use super::options::Options;
use super::release::Release;
use super::unresolved::{UnresolvedFields, is_stand_in_image};
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::controller::Controller;
use crate::model::fields;
use crate::model::pod::Pod;
use crate::model::submission::{Previous, Submission};
use crate::model::workload::WorkloadObject;
use crate::model::written::Applier;
use crate::stages::controller::submissions;

/// What policies need to know of how a workload came in.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// A built-in workload as it was given. `None` unless some policy is for such objects.
    object: Option<Rc<Value>>,
    is_under_review: bool,
}

impl Origin {
    pub fn new(object: &Value, workload: &WorkloadObject, options: &Options, release: &Release) -> Self {
        Self {
            object: (options.keeps_objects && workload.is_validated()).then(|| object.clone().into()),
            is_under_review: release.is_submitted,
        }
    }

    /// The request that applies the workload. There is none for one that was read from a cluster.
    pub fn of_workload(
        &mut self,
        workload: &WorkloadObject,
        template: &Pod,
        open: &UnresolvedFields,
        cluster: &Cluster,
    ) -> Option<Submission> {
        if workload.is_stored() && !self.is_under_review {
            return None;
        }
        let mut object = self.take_object(template)?;
        if workload.written.applier == Some(Applier::Helm) {
            path!(metadata.labels["app.kubernetes.io/managed-by"]).set_in(&mut object, "Helm".into());
        }
        if let Some(replicas) = workload.spec.replicas {
            // An update keeps the number that runs, if the manifest leaves it out.
            path!(spec.replicas).set_in(&mut object, replicas.into());
        }
        let at = &workload.source.template;
        let open_fields = open.fields().cloned().chain(unnamed_images(template).map(|field| at.join(field))).collect();
        let previous = previous(workload, template, cluster);
        Some(Submission {
            object,
            previous,
            is_under_review: self.is_under_review,
            open_fields,
            ..Submission::default()
        })
    }

    /// The request for the workload's ReplicaSet or Job. `applied` is what the server has made of the workload.
    pub fn of_child(
        &mut self,
        workload: &WorkloadObject,
        applied: Option<Submission>,
        template: &Pod,
        open: &UnresolvedFields,
        cluster: &Cluster,
    ) -> Option<Submission> {
        submissions::child(workload).filter(|(kind, _)| cluster.policies.cover(kind))?;
        // A Deployment that runs has its ReplicaSet, while a CronJob goes on making Jobs.
        let running = || self.take_object(template).filter(|_| workload.controller() == Controller::CronJob);
        let child = submissions::between(workload, &applied.map(|it| it.object).or_else(running)?)?;
        let open_fields = open_in_pod(workload, template, open).map(|field| path!(spec.template).join(field)).collect();
        Some(Submission { open_fields, ..child })
    }

    pub fn of_pod(
        &self,
        workload: &WorkloadObject,
        pod: &Pod,
        open: &UnresolvedFields,
        cluster: &Cluster,
    ) -> Option<Submission> {
        if cluster.policies.is_empty() {
            return None;
        }
        let submission = if workload.is_a_pod() {
            Submission { previous: previous(workload, pod, cluster), ..Submission::default() }
        } else {
            submissions::of_pod(workload, pod)
        };
        Some(Submission { open_fields: open_in_pod(workload, pod, open).collect(), ..submission })
    }

    /// The workload, with the namespace that it goes to.
    fn take_object(&mut self, template: &Pod) -> Option<Value> {
        let mut object = Rc::unwrap_or_clone(self.object.take()?);
        path!(metadata.namespace).set_in(&mut object, template.namespace().into());
        Some(object)
    }
}

/// What the manifest updates, which decides between a policy's CREATE and UPDATE.
fn previous(workload: &WorkloadObject, pod: &Pod, cluster: &Cluster) -> Previous {
    let key = (pod.namespace().into(), workload.kind.clone(), workload.name.clone());
    match &workload.update {
        // A snapshot has only a part of a workload, and a Pod as it was written lacks what admission has added.
        Some(update) if fields::is_digested(&update.old) || workload.is_a_pod() => Previous::Unseen,
        Some(update) => Previous::Seen(update.clone()),
        None if cluster.peers.existing.contains(&key) => Previous::Unseen,
        None => Previous::None,
    }
}

/// The pod's fields whose values a tool has yet to fill in.
fn open_in_pod<'a>(
    workload: &'a WorkloadObject,
    pod: &'a Pod,
    open: &'a UnresolvedFields,
) -> impl Iterator<Item = FieldPath> + 'a {
    open.fields().filter_map(|field| field.below(&workload.source.template)).chain(unnamed_images(pod))
}

fn unnamed_images(pod: &Pod) -> impl Iterator<Item = FieldPath> {
    pod.containers().filter(|it| is_stand_in_image(it.image.text())).map(|it| path!(it.path(), image))
}
