//! What is still open in one object, and the findings that are therefore not certain.

use alloc::rc::Rc;

use serde_json::Value;

use super::placeholder::{self, Placeholder};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::{Finding, Severity};

/// What missing values leave open in one object. Empty for an object that is final.
#[derive(Clone, Default)]
pub(in crate::engine) struct UnresolvedFields(Option<Rc<Fields>>);

struct Fields {
    object: Value,
    placeholders: Vec<Placeholder>,
    /// The fields that missing Helm values cannot change. `None` if none are missing.
    fixed: Option<BTreeSet<FieldPath>>,
    of_values: Option<Finding>,
}

impl UnresolvedFields {
    pub(super) fn new(
        object: &Value,
        placeholders: Vec<Placeholder>,
        fixed: Option<BTreeSet<FieldPath>>,
        of_values: Option<Finding>,
    ) -> Self {
        Self(Some(Rc::new(Fields { object: object.clone(), placeholders, fixed, of_values })))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.0.iter().flat_map(|fields| &fields.placeholders)
    }

    /// The fields that hold a placeholder.
    pub fn fields(&self) -> impl Iterator<Item = &FieldPath> {
        self.placeholders().map(|placeholder| &placeholder.field)
    }

    /// Takes out of a pod that is yet to be applied what would mislead the stages. No field moves.
    pub fn loosen(&self, pod: &mut Pod, template: &FieldPath) {
        // ko builds the image, and writes its name here.
        placeholder::replace_images(pod, |image| image.starts_with("ko://"));
        self.placeholders().for_each(|placeholder| placeholder.loosen(pod, template));
    }

    /// The unknown findings: one for the values, and one for each variable that may stop the pod.
    pub fn findings(&self) -> Vec<Finding> {
        let mut seen = BTreeSet::new();
        let variables = self.placeholders().filter(|it| !it.is_harmless() && seen.insert(&it.text));
        let values = self.0.iter().flat_map(|fields| fields.of_values.clone());
        values.chain(variables.map(Placeholder::finding)).collect()
    }

    /// Whether the pod may reach fewer pools than it seems to.
    pub fn hides_placement(&self) -> bool {
        self.placeholders().any(Placeholder::is_about_placement)
    }

    /// Whether a finding about the object might not hold once everything is given.
    pub fn decides(&self, finding: &Finding) -> bool {
        let Some(fields) = self.0.as_ref().filter(|_| finding.severity() <= Severity::Warning) else { return false };
        let value = finding.field.find_in(&fields.object);
        let is_at_a_value = !(value.is_null() || value.is_object() || value.is_array());
        fields.fixed.as_ref().is_some_and(|fixed| !fixed.contains(&finding.field))
            || self.placeholders().any(|placeholder| placeholder.decides(finding, is_at_a_value))
    }

    /// What to say in place of an error that this decides, unless [`Self::findings`] says it.
    pub fn in_place_of(&self, error: &Finding) -> Option<Finding> {
        let is_its = |it: &&Placeholder| error.is_error() && it.is_harmless() && it.decides(error, false);
        self.placeholders().find(is_its).map(Placeholder::finding)
    }

    /// Leaves the findings that are certain. Tells whether an error has gone.
    pub fn sift(&self, findings: &mut Vec<Finding>) -> bool {
        let gone: Vec<Finding> = findings.extract_if(.., |finding| self.decides(finding)).collect();
        findings.extend(gone.iter().filter_map(|finding| self.in_place_of(finding)));
        gone.iter().any(Finding::is_error)
    }
}
