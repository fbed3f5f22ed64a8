//! What an admission webhook answers: allow, warn, deny or patch.
//!
//! Every host that sits in front of an API server asks here, so that they all decide alike. A denial must never
//! be why a cluster cannot recover, so `object_write` and `certainty` each hold a veto.

mod certainty;
mod host_users;
mod object_write;
pub(crate) mod scanner;
mod status;
#[cfg(test)]
mod tests;
mod unsettled;
mod wording;

use podfate_api::{Mode, Phase, Review, ReviewRequest};
use serde_json::Value;

use self::object_write::ObjectWrite;
use self::wording::Remarks;
use super::expected_pod::TemplatePod;
use super::failing::Verdict;
use super::release::Release;
use super::running::attach;
use super::{Fleet, Workload};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::model::update::Update;
use crate::model::{Finding, Severity, Warning};
use crate::stages::apiserver::plugins::pod_security;

impl Fleet {
    /// `request` is an AdmissionRequest. One that cannot be read is allowed, with a warning.
    pub(crate) fn review(&self, request: &Value, settings: &ReviewRequest) -> Review {
        let review = self.try_review(request, settings).unwrap_or_else(|error| Review {
            warnings: vec![wording::unreadable(&error)],
            unreadable: true,
            ..Review::default()
        });
        Review { allowed: review.message.is_none(), subject: wording::subject(request), ..review }
    }

    fn try_review(&self, request: &Value, settings: &ReviewRequest) -> Result<Review, InputError> {
        let Some(write) = ObjectWrite::read(request)? else { return Ok(Review::default()) };
        if !write.subresource.is_empty() {
            let preserves = settings.phase == Phase::Mutating && settings.preserve_status;
            return if preserves { status::preserve(&write) } else { Ok(Review::default()) };
        }
        let mut templates = TemplatePod::all(&write.object, &self.options, &Release::submitted())?;
        if let Some(old) = write.old.filter(|_| settings.phase == Phase::Validating && !write.is_of_a_pod()) {
            attach(&mut templates, Update::as_admitted(old, &write.object), &self.options, &self.cluster);
        }
        let reviews = templates
            .iter()
            .filter(|template| !template.pod.is_static())
            .map(|template| self.review_workload(&write, template, settings));
        let rank = |review: &Review| (review.message.is_none(), review.warnings.is_empty());
        Ok(super::templates::worst(reviews.collect(), rank).unwrap_or_default())
    }

    fn review_workload(&self, write: &ObjectWrite, template: &TemplatePod, settings: &ReviewRequest) -> Review {
        let mut remarks = Remarks::default();
        remarks.extend(host_users::dropped(&self.cluster, write, template, settings.phase), None);
        if settings.phase == Phase::Mutating || !write.alters_the_pod(template) {
            return remarks.into_warnings();
        }

        let workload = self.judge_accepted(template);
        let is_warned_of = pod_security::is_warned_of(&template.pod, &self.cluster);
        let is_worth_a_warning = |finding: &&Finding| {
            let is_passed_on = match finding.rule.warning {
                Warning::Always => true,
                Warning::Never => false,
                Warning::UnlessPodSecurityWarns => !is_warned_of,
                Warning::IfObjectsAreCurrent => !settings.catching_up && !settings.stale,
                Warning::IfApiServerIsKnown => self.cluster.api_is_known,
            };
            is_passed_on && finding.counts() && finding.severity() <= Severity::Warning
        };
        remarks.extend(workload.findings.iter().filter(is_worth_a_warning).cloned(), None);
        for pool in &workload.pools {
            remarks.extend(pool.decision.findings.iter().filter(is_worth_a_warning).cloned(), Some(&pool.name));
        }
        remarks.pools = workload.pools.len();
        let review = if settings.mode == Mode::Warn || workload.verdict != Verdict::Fails {
            remarks.into_warnings()
        } else if let Some(why) = self.veto(write, template, &workload, settings) {
            remarks.allow_with_reason(why)
        } else {
            remarks.into_denial()
        };
        Review { verdict: Some(workload.verdict), state: Some(workload.state()), ..review }
    }

    /// Why a failing workload is not denied.
    fn veto(
        &self,
        write: &ObjectWrite,
        template: &TemplatePod,
        workload: &Workload,
        settings: &ReviewRequest,
    ) -> Option<&'static str> {
        if let Some(exemption) = write.exemption(template).or_else(|| unsettled::why(template, &self.cluster)) {
            return Some(exemption);
        }
        if settings.stale {
            return Some("its view of the cluster is stale");
        }
        certainty::doubt(self, template, workload)
    }

    /// Judges an object that the API server has accepted. A guess at that server's gates that drops a field is wrong.
    fn judge_accepted(&self, template: &TemplatePod) -> Workload {
        let expected = template.clone().store(&self.cluster);
        let rests_on_gates = |finding: &Finding| finding.rule.warning == Warning::IfApiServerIsKnown;
        if self.cluster.api_is_known || !expected.findings.iter().any(rests_on_gates) {
            return self.pipeline(&expected, &self.cluster).judge();
        }
        let lenient = certainty::with_lenient_api(self.cluster.clone());
        self.pipeline(&template.clone().store(&lenient), &lenient).judge()
    }
}
