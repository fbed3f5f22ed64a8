//! The first half of the pipeline, which is the same for every pool: the workload, its controller, the API server, and
//! what the scheduler holds against it anywhere.

use serde_json::Value;

use super::Fleet;
use super::options::Options;
use super::release::Release;
use super::unresolved::Open;
use super::waivers::{Subject, Waivers};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::{Cluster, Objects, Origin};
use crate::model::kinds::Maker;
use crate::model::pod::{Pod, StoredPod};
use crate::model::workload::Owner;
use crate::model::{Finding, Outcome, Stage, Stop};
use crate::stages::apiserver::{self, Findings, Reply};
use crate::stages::{controller, lint, scheduler};

/// The pod that an object makes. `P` is its template before the API server has seen it, and a [`StoredPod`] after.
#[derive(Clone)]
pub(super) struct Candidate<P = StoredPod> {
    pub owner: Owner,
    pub pod: P,
    /// What holds on every pool, with fields as paths into the object.
    pub findings: Vec<Finding>,
    /// The API server's refusal, and whether `kubectl apply` or only the controller meets it.
    pub refusal: Option<(Stage, Stop)>,
    pub waivers: Waivers,
    pub open: Open,
}

/// A workload as it was written.
pub(super) type Draft = Candidate<Pod>;

impl Draft {
    /// One for each of the object's templates. Empty if it makes no pod.
    pub fn all(object: &Value, options: &Options, release: &Release) -> Result<Vec<Self>, InputError> {
        let (mut drafts, open) = release.unresolved.read(object, |object| Self::read_all(object, options))?;
        drafts.iter_mut().for_each(|draft| draft.waivers.keep_to(&release.place));
        for draft in drafts.iter_mut().filter(|draft| !release.is_submitted && !draft.owner.is_stored()) {
            draft.owner.written.applier = Some(release.applier_of(object));
            open.loosen(&mut draft.pod, &draft.owner.maker.template);
            draft.findings.extend(open.findings());
            draft.open = open.clone();
        }
        Ok(drafts)
    }

    fn read_all(object: &Value, options: &Options) -> Result<Vec<Self>, InputError> {
        let makers = Maker::all(object, &options.custom_kinds)?;
        if makers.is_empty() {
            // Loading passes over an unreadable manifest, so this is where it is reported.
            Objects::default().add(object, "", Origin::Manifest)?;
        }
        makers.into_iter().map(|maker| Self::read(object, maker, options)).collect()
    }

    fn read(object: &Value, maker: Maker, options: &Options) -> Result<Self, InputError> {
        let (mut pod, typos) = Pod::read(maker.template.find_in(object), &maker.template)?;
        let owner = Owner::read(object, maker, typos)?;
        let namespace = owner.metadata.namespace.given().unwrap_or(options.namespace());
        pod.metadata.namespace = Some(namespace.into());

        let mut waivers = Waivers::configured(options, &Subject { kind: &owner.kind, namespace, name: &owner.name });
        let mut findings = waivers.add_annotated(&owner.metadata, &FieldPath::ROOT);
        if !owner.is_a_pod() {
            findings.extend(waivers.add_annotated(&pod.metadata, &owner.maker.template));
            pod.metadata.uid = None;
        }
        Ok(Self { owner, pod, findings, refusal: None, waivers, open: Open::default() })
    }

    /// Takes the workload and then its pod through the API server, unless a uid shows that the pod has been there.
    pub fn store(mut self, cluster: &Cluster) -> Candidate {
        controller::complete_template(&self.owner, &mut self.pod);
        let applied = apiserver::apply(&self.owner, &mut self.pod, cluster);
        self.hear(applied, Stage::ApiServer);
        controller::make_pod(&self.owner, &mut self.pod);
        if self.pod.uid().is_empty() {
            let nodes = |pod: &Pod| scheduler::nodes_covered(&self.owner, pod, cluster);
            let created = apiserver::create_pod(&self.owner, &mut self.pod, cluster, &nodes);
            self.hear(created, if self.owner.is_a_pod() { Stage::ApiServer } else { Stage::Controller });
        } else {
            apiserver::apply_defaults(&mut self.pod, &cluster.api);
        }
        let Self { owner, pod, mut findings, mut refusal, waivers, open } = self;
        let pod = StoredPod::new(pod);
        let mut objections = scheduler::objections(scheduler::Request { owner: &owner, pod: &pod, cluster });
        if !(owner.is_a_pod() && owner.is_stored()) {
            objections.extend(lint::injected::check(&pod, cluster));
        }
        objections.iter_mut().for_each(|finding| controller::trace_to_workload(&owner.maker, finding));
        findings.extend(controller::check(&owner));
        findings.append(&mut objections);
        if open.sift(&mut findings) {
            refusal = refusal.and_then(|(stage, _)| refusal_among(&findings, stage));
        }
        waivers.apply(&mut findings);
        Candidate { owner, pod, findings, refusal, waivers, open }
    }

    /// The pod that [`store`](Self::store) would give, without the cost of judging it.
    pub fn unjudged(mut self, cluster: &Cluster) -> (Owner, Pod) {
        controller::complete_template(&self.owner, &mut self.pod);
        controller::make_pod(&self.owner, &mut self.pod);
        if self.pod.uid().is_empty() {
            apiserver::complete_pod(&mut self.pod, cluster);
        } else {
            apiserver::apply_defaults(&mut self.pod, &cluster.api);
        }
        (self.owner, self.pod)
    }

    fn hear(&mut self, (Findings { of_workload, mut of_pod }, reply): (Findings, Reply), stage: Stage) {
        of_pod.iter_mut().for_each(|finding| controller::trace_to_workload(&self.owner.maker, finding));
        let mut new = [of_workload, of_pod].concat();
        // The pod has the faults of its template.
        let known: BTreeSet<_> = self.findings.iter().map(|known| (&known.reason, &known.field)).collect();
        new.retain(|finding| finding.reason.is_empty() || !known.contains(&(&finding.reason, &finding.field)));
        for error in new.iter_mut().filter(|finding| finding.is_error() && finding.consequence.is_empty()) {
            error.consequence = after_refusal(stage).into();
        }
        self.findings.append(&mut new);
        self.refusal = self.refusal.take().or(reply.refusal.map(|stop| (stage, stop)));
    }
}

/// The refusal that is left when the one at `stage` may not happen.
fn refusal_among(findings: &[Finding], stage: Stage) -> Option<(Stage, Stop)> {
    let first = findings.iter().find(|finding| finding.is_error() && !scheduler::holds_back(finding))?;
    let stage = if first.consequence == after_refusal(Stage::Controller) { Stage::Controller } else { stage };
    Some((stage, Stop::at(Outcome::Invalid, first)))
}

fn after_refusal(stage: Stage) -> &'static str {
    if stage == Stage::Controller {
        "kubectl apply succeeds. The API server then refuses each pod, and only a FailedCreate event tells."
    } else {
        "The API server refuses it, so no pod is created."
    }
}

impl Candidate {
    /// A finding about the pod as a finding about the object: with the field that the user wrote, and its waiver.
    pub fn adopt(&self, mut finding: Finding) -> Finding {
        controller::trace_to_workload(&self.owner.maker, &mut finding);
        self.waivers.apply(core::slice::from_mut(&mut finding));
        finding
    }

    /// What is left of a finding about the pod, if a value that was not given could undo it.
    pub fn certain(&self, finding: Finding) -> Option<Finding> {
        if self.open.is_empty() {
            return Some(finding);
        }
        let adopted = self.adopt(finding.clone());
        if !self.open.decides(&adopted) {
            return Some(finding);
        }
        self.open.in_place_of(&adopted).map(|unknown| Finding { field: finding.field, ..unknown })
    }

    /// Who stops a pod before any node hears of it.
    pub fn stopped_by(&self) -> Option<Stage> {
        let held = || self.findings.iter().any(scheduler::holds_back).then_some(Stage::Scheduler);
        self.refusal.as_ref().map(|(stage, _)| *stage).or_else(held)
    }

    /// The same for the first replica, which may get further than the others.
    pub fn first_pod_stopped_by(&self) -> Option<Stage> {
        let obstacles = || self.findings.iter().filter(|finding| !finding.spares_first_pod);
        if obstacles().any(|finding| finding.is_error() && !scheduler::holds_back(finding)) {
            return self.stopped_by();
        }
        obstacles().any(scheduler::holds_back).then_some(Stage::Scheduler)
    }

    pub fn waits_for_good(&self) -> bool {
        self.findings.iter().any(|finding| finding.is_error() && scheduler::holds_back(finding))
    }

    /// A pod that ran to its end has no fate left to tell. One that was rejected still has.
    pub fn has_finished(&self) -> bool {
        let status = &self.pod.status;
        self.pod.is_terminal() && (status.phase.text() == "Succeeded" || !status.container_statuses.items().is_empty())
    }
}

impl Fleet {
    /// The pods that `object` makes, as the API server would store them.
    pub(super) fn candidates(&self, object: &Value) -> Result<Vec<Candidate>, InputError> {
        self.candidates_in(object, &Release::default())
    }

    pub(super) fn candidates_in(&self, object: &Value, release: &Release) -> Result<Vec<Candidate>, InputError> {
        Ok(Draft::all(object, &self.options, release)?.into_iter().map(|draft| draft.store(&self.cluster)).collect())
    }
}
