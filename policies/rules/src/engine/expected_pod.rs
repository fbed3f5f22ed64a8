//! The first half of the pipeline, which is the same for every pool: the workload, its controller, the API server, and
//! what the scheduler holds against it anywhere.

use serde_json::Value;

use super::options::Options;
use super::release::Release;
use super::submissions::Origin;
use super::unresolved::UnresolvedFields;
use super::waivers::Waivers;
use super::workload_id::WorkloadId;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::{self, Cluster, Objects};
use crate::model::kinds::TemplateSource;
use crate::model::pod::{Pod, StoredPod};
use crate::model::submission::Submission;
use crate::model::workload::WorkloadObject;
use crate::model::{Finding, Outcome, Sink, Stage, Stop};
use crate::stages::apiserver::{self, Checks, Helpers, Request, Subject};
use crate::stages::{controller, lint, scheduler};

/// The pod that an object makes. `P` is its template before the API server has seen it, and a [`StoredPod`] after.
#[derive(Clone)]
pub(super) struct ExpectedPod<P = StoredPod> {
    pub workload: WorkloadObject,
    pub pod: P,
    /// What holds on every pool, with fields as paths into the object.
    pub findings: Vec<Finding>,
    /// The API server's refusal, and whether `kubectl apply` or only the controller meets it.
    pub refusal: Option<(Stage, Stop)>,
    pub waivers: Waivers,
    pub open: UnresolvedFields,
    origin: Origin,
}

/// A workload as it was written.
pub(super) type TemplatePod = ExpectedPod<Pod>;

impl TemplatePod {
    /// Reads each of the object's templates. Empty if it makes no pod.
    pub fn all(object: &Value, options: &Options, release: &Release) -> Result<Vec<Self>, InputError> {
        let (mut templates, open) = release.unresolved.read(object, |object| Self::read_all(object, options))?;
        for template in &mut templates {
            template.waivers.keep_to(release);
            template.origin = Origin::new(object, &template.workload, options, release);
        }
        for template in templates.iter_mut().filter(|template| !release.is_submitted && !template.workload.is_stored())
        {
            template.workload.written.applier = Some(release.applier_of(object));
            open.loosen(&mut template.pod, &template.workload.source.template);
            template.findings.extend(open.findings());
            template.open = open.clone();
        }
        Ok(templates)
    }

    fn read_all(object: &Value, options: &Options) -> Result<Vec<Self>, InputError> {
        let sources = TemplateSource::all(object, &options.custom_kinds)?;
        if sources.is_empty() {
            // Loading passes over an unreadable manifest, so this is where it is reported.
            Objects::default().add(object, "", cluster::Origin::Manifest)?;
        }
        sources.into_iter().map(|source| Self::read(object, source, options)).collect()
    }

    fn read(object: &Value, source: TemplateSource, options: &Options) -> Result<Self, InputError> {
        let (mut pod, typos) = Pod::read(source.template.find_in(object), &source.template)?;
        let mut workload = WorkloadObject::read(object, source, typos)?;
        controller::operators::complete(object, &mut workload, &mut pod)?;
        let namespace = workload.metadata.namespace.given().unwrap_or(options.namespace());
        pod.metadata.namespace = Some(namespace.into());

        let mut waivers =
            Waivers::configured(options, &WorkloadId { kind: &workload.kind, namespace, name: &workload.name });
        let mut findings = waivers.add_annotated(&workload.metadata, &FieldPath::ROOT);
        if !workload.is_a_pod() {
            findings.extend(waivers.add_annotated(&pod.metadata, &workload.source.template));
            pod.metadata.uid = None;
        }
        Ok(Self {
            workload,
            pod,
            findings,
            refusal: None,
            waivers,
            open: UnresolvedFields::default(),
            origin: Origin::default(),
        })
    }

    /// Makes the pod as the API server would store it, with the findings that hold on every pool.
    pub fn store(mut self, cluster: &Cluster) -> ExpectedPod {
        self.submit(cluster, Checks::Run);
        let Self { workload, pod, mut findings, mut refusal, waivers, open, origin } = self;
        let pod = StoredPod::new(pod);
        let (mut of_controller, mut of_scheduler) = (Sink::new(Stage::Controller), Sink::new(Stage::Scheduler));
        controller::check(&workload, &mut of_controller);
        scheduler::check(scheduler::Request { workload: &workload, pod: &pod, cluster }, &mut of_scheduler);
        let mut of_lints = Sink::new(Stage::ApiServer);
        if !(workload.is_a_pod() && workload.is_stored()) {
            lint::injected::check(&pod, cluster, &mut of_lints);
            lint::refused::check(&pod, cluster, &mut of_lints);
        }
        findings.extend([of_controller, of_scheduler, of_lints].into_iter().flat_map(|sink| traced(sink, &workload)));
        let mut has_lost_an_error = open.sift(&mut findings);
        for finding in &mut findings {
            if let Some(unknown) = apiserver::in_doubt(finding, &workload) {
                (*finding, has_lost_an_error) = (unknown, true);
            }
        }
        if has_lost_an_error {
            refusal = refusal.and_then(|_| refusal_among(&findings));
        }
        waivers.apply(&mut findings);
        ExpectedPod { workload, pod, findings, refusal, waivers, open, origin }
    }

    /// The pod that [`store`](Self::store) would give, without the cost of judging it.
    pub fn unjudged(mut self, cluster: &Cluster) -> (WorkloadObject, Pod) {
        self.submit(cluster, Checks::Skip);
        (self.workload, self.pod)
    }

    /// Takes each object from the workload to its pod through the API server, unless a uid shows that the pod has been
    /// there.
    fn submit(&mut self, cluster: &Cluster, checks: Checks) {
        controller::complete_template(&self.workload, &mut self.pod);
        let asks_policies = checks == Checks::Run || cluster.policies.mutate();
        if !asks_policies {
            self.origin = Origin::default();
        }
        let submission = self.origin.of_workload(&self.workload, &self.pod, &self.open, cluster);
        let stored = self.request(Subject::Workload, submission, cluster, checks);
        if let Some(submission) = self.origin.of_child(&self.workload, stored, &self.pod, &self.open, cluster) {
            self.request(Subject::Between, Some(submission), cluster, checks);
        }
        controller::make_pod(&self.workload, &mut self.pod);
        if self.pod.uid().is_empty() {
            let submission =
                asks_policies.then(|| self.origin.of_pod(&self.workload, &self.pod, &self.open, cluster)).flatten();
            self.request(Subject::Pod, submission, cluster, checks);
        } else {
            apiserver::apply_defaults(&mut self.pod, &cluster.api);
        }
    }

    /// Sends one object to the API server, and gives back what that has made of the submission.
    fn request(
        &mut self,
        subject: Subject,
        submission: Option<Submission>,
        cluster: &Cluster,
        checks: Checks,
    ) -> Option<Submission> {
        let Self { workload, pod, open, .. } = self;
        let is_applied = subject == Subject::Workload || workload.is_a_pod();
        let helpers = Helpers {
            complete_template: &|workload, template| {
                open.loosen(template, &workload.source.template);
                controller::complete_template(workload, template);
            },
            nodes_covered: &|workload, pod| scheduler::nodes_covered(workload, pod, cluster),
        };
        let sink = Sink::new(if is_applied { Stage::ApiServer } else { Stage::Controller });
        let mut request =
            Request { subject, workload, pod, submission, cluster, helpers, sink, limited: Default::default() };
        apiserver::admit(&mut request, checks);
        let Request { sink, submission, .. } = request;
        if checks == Checks::Run {
            self.record_response(sink);
        }
        submission
    }

    /// Takes in what the API server says to one request.
    fn record_response(&mut self, mut sink: Sink) {
        let refusal = sink.refusal.take().map(|stop| (sink.stage(), stop));
        self.refusal = self.refusal.take().or(refusal);
        let mut new = traced(sink, &self.workload);
        // The pod has the faults of its template.
        let known: BTreeSet<_> =
            self.findings.iter().map(|known| (&known.reason, &known.field, &known.policy)).collect();
        new.retain(|finding| {
            finding.reason.is_empty() || !known.contains(&(&finding.reason, &finding.field, &finding.policy))
        });
        self.findings.append(&mut new);
    }
}

/// A stage's findings, each with the field that the user wrote.
fn traced(sink: Sink, workload: &WorkloadObject) -> Vec<Finding> {
    sink.into_traced(|finding| trace(workload, finding))
}

fn trace(workload: &WorkloadObject, finding: &mut Finding) {
    workload.mutations.trace(finding);
    controller::trace_to_workload(&workload.source, finding);
}

/// The API server's first refusal among `findings`.
fn refusal_among(findings: &[Finding]) -> Option<(Stage, Stop)> {
    let first = findings.iter().find(|finding| finding.is_error() && !finding.holds_pending())?;
    Some((first.stage()?, Stop::at(Outcome::Invalid, first)))
}

impl ExpectedPod {
    /// A finding about the pod as a finding about the object: with the field that the user wrote, and its waiver.
    pub fn trace_and_waive(&self, mut finding: Finding) -> Finding {
        trace(&self.workload, &mut finding);
        self.waivers.apply(core::slice::from_mut(&mut finding));
        finding
    }

    /// Whether neither a missing value nor an undecided policy can change the pod.
    pub fn is_final(&self) -> bool {
        self.open.is_empty() && self.workload.mutations.open_parts.is_empty()
    }

    /// What is left of a finding about the pod, if a missing value or an undecided policy could undo it.
    pub fn certain(&self, finding: Finding) -> Option<Finding> {
        let finding = apiserver::in_doubt(&finding, &self.workload).unwrap_or(finding);
        if self.open.is_empty() {
            return Some(finding);
        }
        let traced = self.trace_and_waive(finding.clone());
        if !self.open.decides(&traced) {
            return Some(finding);
        }
        let unknown = self.open.in_place_of(&traced)?;
        let stock = if finding.kubelet_outcome().is_some() { finding.effect.stock_consequence() } else { "" };
        Some(unknown.with_field(finding.field).consequence(stock))
    }

    /// Who stops a pod before any node hears of it.
    pub fn stopped_by(&self) -> Option<Stage> {
        let held = || self.findings.iter().any(Finding::holds_pending).then_some(Stage::Scheduler);
        self.refusal.as_ref().map(|(stage, _)| *stage).or_else(held)
    }

    /// Who stops the first replica before any node hears of it. It may get further than the others.
    pub fn first_pod_stopped_by(&self) -> Option<Stage> {
        let obstacles = || self.findings.iter().filter(|finding| !finding.spares_first_pod());
        if obstacles().any(|finding| finding.is_error() && !finding.holds_pending()) {
            return self.stopped_by();
        }
        obstacles().any(Finding::holds_pending).then_some(Stage::Scheduler)
    }

    /// Whether the API server refuses the first replica already.
    pub fn is_refused_at_once(&self) -> bool {
        self.refusal.is_some() && self.first_pod_stopped_by().is_some_and(|stage| stage < Stage::Scheduler)
    }

    pub fn waits_for_good(&self) -> bool {
        self.findings.iter().any(|finding| finding.is_error() && finding.holds_pending())
    }

    /// A pod that ran to its end has no fate left to tell. One that was rejected still has.
    pub fn has_finished(&self) -> bool {
        let status = &self.pod.status;
        self.pod.is_terminal() && (status.phase.text() == "Succeeded" || !status.container_statuses.items().is_empty())
    }
}
