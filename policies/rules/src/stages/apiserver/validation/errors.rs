//! Field errors in the API server's format.

use core::fmt::Display;

use crate::base::go::quote;
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::model::{Finding, Rule};

/// A group of checks that share a rule id and a fix.
pub(super) struct Area {
    pub rule: Rule,
    pub fix: &'static str,
}

pub(super) struct Errors<'a> {
    pub area: &'static Area,
    pub findings: &'a mut Vec<Finding>,
}

impl Errors<'_> {
    fn add(&mut self, field: FieldPath, complaint: core::fmt::Arguments) {
        let message = format!("{field}: {complaint}");
        self.findings.push(self.area.rule.error(field, message).reason("Invalid").fix(self.area.fix));
    }

    /// Replaces the area's general fix with one for the error just added.
    fn fix_last(&mut self, fix: impl FnOnce(&str) -> String) {
        if let Some(last) = self.findings.last_mut() {
            last.fix = fix(&last.field.name());
        }
    }

    /// For an error whose message names a field other than the one that the user must change.
    pub fn point_last_at(&mut self, field: FieldPath) {
        if let Some(last) = self.findings.last_mut() {
            last.field = field;
        }
    }

    pub fn invalid(&mut self, field: FieldPath, value: &str, detail: &str) {
        self.invalid_value(field, &quote(value), detail);
    }

    /// For a value that is not text.
    pub fn invalid_value(&mut self, field: FieldPath, value: &dyn Display, detail: &str) {
        self.add(field, format_args!("Invalid value: {value}: {detail}"));
    }

    pub fn required(&mut self, field: FieldPath, detail: &str) {
        let separator = if detail.is_empty() { "" } else { ": " };
        self.add(field, format_args!("Required value{separator}{detail}"));
        self.fix_last(|key| format!("Set {key}."));
    }

    pub fn forbidden(&mut self, field: FieldPath, detail: &str) {
        self.add(field, format_args!("Forbidden: {detail}"));
    }

    pub fn duplicate(&mut self, field: FieldPath, value: &str) {
        self.add(field, format_args!("Duplicate value: {}", quote(value)));
        self.fix_last(|key| format!("Give each entry its own {key}, or remove one of them."));
    }

    /// For a name that the pod's `list` lacks.
    pub fn not_found(&mut self, field: FieldPath, value: &str, list: &str) {
        self.add(field, format_args!("Not found: {}", quote(value)));
        self.fix_last(|_| format!("Add an entry named {value} to the pod's {list}, or correct the name."));
    }

    pub fn too_long(&mut self, field: FieldPath, most: usize) {
        self.add(field, format_args!("Too long: may not be more than {most} bytes"));
    }

    /// Refuses a value that is present and none of the `supported` ones.
    pub fn one_of(&mut self, value: Option<&str>, supported: &[&str], field: impl FnOnce() -> FieldPath) {
        if let Some(value) = value.filter(|value| !supported.contains(value)) {
            self.unsupported(field(), value, supported);
        }
    }

    pub fn unsupported(&mut self, field: FieldPath, value: &str, supported: &[&str]) {
        let meant = near_miss::nearest(value, supported.iter().copied());
        let supported = supported.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", ");
        self.add(field, format_args!("Unsupported value: {}: supported values: {supported}", quote(value)));
        self.fix_last(|_| meant.map_or("Use one of the supported values.".into(), |it| format!("Did you mean {it}?")));
    }

    /// Refuses `value` if `flaw` finds one.
    pub fn format(&mut self, value: &str, flaw: fn(&str) -> Option<&'static str>, field: impl FnOnce() -> FieldPath) {
        if let Some(detail) = flaw(value) {
            self.invalid(field(), value, detail);
        }
    }
}
