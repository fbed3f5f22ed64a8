//! One thing that a rule has to say.

use core::cmp::Ordering;

use super::effect::{Effect, Failure, KubeletRefusal, Replicas};
use super::{Moment, Outcome, Rule, Severity, Stage};
use crate::base::prelude::*;

/// Something about a cluster that nobody may have given, and how to give it.
pub(crate) struct Fact {
    pub id: &'static str,
    pub how_to_supply: &'static str,
}

/// Why a finding stays in the report and out of the verdict.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suppression {
    /// A waiver covers it, for this reason.
    Waived(String),
    /// An earlier run had it.
    Baseline,
    /// The workload had it before the change.
    Earlier,
}

impl Suppression {
    /// The `waiver` of a finding that the baseline has. Stored reports hold it, so it never changes.
    pub const BASELINE_TEXT: &str = "known from the baseline";
}

/// The sort of the API server's refusal, which decides how its reply is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ApiError {
    /// Validation refuses a field.
    Invalid,
    /// An admission plugin refuses the pod, or whatever else the request is for.
    PodForbidden,
    /// An admission plugin refuses another object, which the message names.
    OtherForbidden,
}

/// What one rule says of one field.
///
/// `reason`, `message` and `fix` are for people. Code asks the methods what a finding is.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    /// The cluster's word for it, such as `SysctlForbidden`. Empty if it has none.
    pub reason: String,
    /// The cluster's own words, where it has any.
    pub message: String,
    pub field: FieldPath,
    pub fix: String,
    /// The name of the admission policy that objects, if one does.
    pub(crate) policy: Option<String>,
    pub(crate) effect: Effect,
    pub(crate) suppression: Option<Suppression>,
    pub(crate) api_error: Option<ApiError>,
    /// The other fields whose values could undo it. Each is a run of keys, such as `volumes.name`, at any depth.
    pub(crate) dependencies: Vec<FieldPath>,
    /// What a user sees, if the effect's stock sentence does not say it.
    own_consequence: String,
}

impl Rule {
    pub(crate) fn error(&'static self, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Effect::Stops(Failure::default()), field, message.into())
    }

    pub(crate) fn warning(&'static self, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Effect::Degrades, field, message.into())
    }

    pub(crate) fn note(&'static self, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Effect::Note(None), field, message.into())
    }

    /// A note that `fact` was not given, and is taken at its default.
    pub(crate) fn assumption(&'static self, fact: &Fact, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Effect::Note(Some(fact.id)), field, message.into()).fix(fact.how_to_supply)
    }

    pub(crate) fn unknown(&'static self, fact: &Fact, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Effect::Needs(fact.id), field, message.into()).fix(fact.how_to_supply)
    }

    pub(crate) fn finding(&'static self, effect: Effect, field: FieldPath, message: String) -> Finding {
        Finding {
            rule: self,
            reason: String::new(),
            message,
            field,
            fix: String::new(),
            policy: None,
            effect,
            suppression: None,
            api_error: None,
            dependencies: Vec::new(),
            own_consequence: String::new(),
        }
    }
}

/// How a rule fills in a finding.
impl Finding {
    pub(crate) fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    /// Sets the sort of the API server's refusal, and the reason that goes with it.
    pub(crate) fn api_error(self, error: ApiError) -> Self {
        let reason = if error == ApiError::Invalid { "Invalid" } else { "Forbidden" };
        Self { api_error: Some(error), ..self.reason(reason) }
    }

    /// Replaces the effect's stock sentence.
    pub(crate) fn consequence(self, consequence: impl Into<String>) -> Self {
        Self { own_consequence: consequence.into(), ..self }
    }

    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub(crate) fn with_effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub(crate) fn with_field(self, field: FieldPath) -> Self {
        Self { field, ..self }
    }

    pub(crate) fn depending_on(mut self, fields: impl IntoIterator<Item = FieldPath>) -> Self {
        self.dependencies.extend(fields);
        self
    }

    /// Marks a name that leads to nothing. To be safe, another namespace is taken to mend any such lookup.
    pub(crate) fn of_failed_lookup(self) -> Self {
        self.depending_on([path!(namespace)])
    }

    pub(crate) fn sparing_first_pod(mut self, spares_first_pod: bool) -> Self {
        if let Effect::Stops(Failure { replicas, .. }) | Effect::Unschedulable(replicas) = &mut self.effect {
            *replicas = if spares_first_pod { Replicas::Later } else { Replicas::All };
        }
        self
    }

    /// Sets when an error stops the pod.
    pub(crate) fn at(self, moment: Moment) -> Self {
        self.with_failure(|failure| failure.moment = Some(moment))
    }

    /// Sets how the kubelet refuses the pod for an error.
    pub(crate) fn refused_as(self, refusal: KubeletRefusal) -> Self {
        self.with_failure(|failure| failure.refusal = Some(refusal))
    }

    pub(super) fn in_stage(self, stage: Stage) -> Self {
        self.with_failure(|failure| failure.stage = Some(stage))
    }

    fn with_failure(mut self, change: impl FnOnce(&mut Failure)) -> Self {
        if let Effect::Stops(failure) = &mut self.effect {
            change(failure);
        }
        self
    }
}

/// What a finding is.
impl Finding {
    pub fn severity(&self) -> Severity {
        self.effect.severity()
    }

    /// The id of the fact that it needs or assumes.
    pub fn fact(&self) -> Option<&'static str> {
        match self.effect {
            Effect::Needs(fact) => Some(fact),
            Effect::Note(fact) => fact,
            _ => None,
        }
    }

    /// Whether a waiver covers it.
    pub fn is_waived(&self) -> bool {
        matches!(self.suppression, Some(Suppression::Waived(_)))
    }

    /// Whether the baseline has it or it was there before the change, and no waiver covers it.
    pub fn is_known(&self) -> bool {
        matches!(self.suppression, Some(Suppression::Baseline | Suppression::Earlier))
    }

    /// Whether it counts towards the verdict: it is neither waived nor known.
    pub fn counts(&self) -> bool {
        self.suppression.is_none()
    }

    /// What a user sees because of it. May be empty.
    pub fn consequence_text(&self) -> &str {
        if self.own_consequence.is_empty() { self.effect.stock_consequence() } else { &self.own_consequence }
    }

    /// Why it does not count, as reports say it.
    pub fn waiver_text(&self) -> Option<&str> {
        self.suppression.as_ref().map(|suppression| match suppression {
            Suppression::Waived(reason) => reason,
            Suppression::Baseline => Suppression::BASELINE_TEXT,
            Suppression::Earlier => "known from before the change",
        })
    }

    pub(crate) fn is_error(&self) -> bool {
        self.failure().is_some()
    }

    /// Who stops the pod for it.
    pub(crate) fn stage(&self) -> Option<Stage> {
        match self.effect {
            Effect::Stops(failure) => failure.stage,
            Effect::Unschedulable(_) => Some(Stage::Scheduler),
            _ => None,
        }
    }

    /// When an error stops the pod on its node.
    pub(crate) fn moment(&self) -> Option<Moment> {
        self.failure()?.moment
    }

    /// The outcome that it causes, if the kubelet refuses the pod for it.
    pub(crate) fn kubelet_outcome(&self) -> Option<Outcome> {
        Some(self.failure()?.refusal?.outcome)
    }

    /// Whether it keeps the pod Pending, without a node.
    pub(crate) fn holds_pending(&self) -> bool {
        self.stage() == Some(Stage::Scheduler)
    }

    /// Whether it holds back only later replicas.
    pub(crate) fn spares_first_pod(&self) -> bool {
        use Replicas::Later;
        matches!(self.effect, Effect::Stops(Failure { replicas: Later, .. }) | Effect::Unschedulable(Later))
    }

    fn failure(&self) -> Option<&Failure> {
        if let Effect::Stops(failure) = &self.effect { Some(failure) } else { None }
    }

    /// What tells findings apart. The moment does not: one pod-level setting may stop several containers.
    fn identity(&self) -> impl Ord {
        let words = (&self.reason, &self.message, &self.field, self.consequence_text(), &self.fix);
        (self.rule, self.severity(), words, self.fact(), &self.suppression, self.spares_first_pod())
    }
}

impl PartialEq for Finding {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Finding {}

impl PartialOrd for Finding {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Finding {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

/// The one place where a finding becomes the fields of an answer.
impl From<&Finding> for podfate_api::Finding {
    fn from(finding: &Finding) -> Self {
        Self {
            rule: finding.rule.id.into(),
            severity: finding.severity(),
            source: finding.rule.source().into(),
            reason: finding.reason.clone(),
            message: finding.message.clone(),
            field: finding.field.to_string(),
            consequence: finding.consequence_text().into(),
            fix: finding.fix.clone(),
            fact: finding.fact().map(String::from),
            policy: finding.policy.clone(),
            waiver: finding.waiver_text().map(String::from),
            known: finding.is_known(),
        }
    }
}

/// Writes findings as an answer has them.
pub(crate) fn written_findings(findings: &[Finding]) -> Vec<podfate_api::Finding> {
    findings.iter().map(Into::into).collect()
}
