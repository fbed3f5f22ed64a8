//! Field errors in the API server's format.

use core::fmt::Display;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{Step, near_miss};
use crate::model::{ApiError, Finding, Rule};

/// Says what is wrong with a value, if anything.
pub(super) type ValueCheck = fn(&str) -> Option<&'static str>;

const MAPS: [&str; 4] = ["annotations", "labels", "limits", "requests"];

/// A group of checks that share a rule id and a fix.
pub(super) struct Area {
    pub rule: Rule,
    pub fix: &'static str,
}

/// A field, and the name that the server's messages give it.
struct Alias<'a> {
    written: LazyPath<'a>,
    reported: LazyPath<'a>,
    outer: Option<&'a Alias<'a>>,
}

pub(super) struct Errors<'a> {
    area: &'static Area,
    /// Where the pod stands in the object that the server was given.
    template: &'a FieldPath,
    alias: Option<Alias<'a>>,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Errors<'a> {
    pub fn new(area: &'static Area, template: &'a FieldPath, findings: &'a mut Vec<Finding>) -> Self {
        Self { area, template, alias: None, findings }
    }

    pub fn is_of_a_template(&self) -> bool {
        !self.template.is_root()
    }

    /// Makes messages say `reported` for `written`, where the server misnames a field or leaves out an index or a key.
    /// Findings still point at what the user wrote.
    pub fn renaming<'b>(&'b mut self, written: LazyPath<'b>, reported: LazyPath<'b>) -> Errors<'b> {
        let alias = Some(Alias { written, reported, outer: self.alias.as_ref() });
        Errors { area: self.area, template: self.template, alias, findings: self.findings }
    }

    fn add(&mut self, field: FieldPath, complaint: core::fmt::Arguments) {
        let message = format!("{}: {complaint}", self.as_reported(&field));
        self.findings.push(self.area.rule.error(field, message).api_error(ApiError::Invalid).fix(self.area.fix));
    }

    fn as_reported(&self, field: &FieldPath) -> String {
        let mut field = field.clone();
        for alias in core::iter::successors(self.alias.as_ref(), |alias| alias.outer) {
            if let Some(rest) = field.below(&(alias.written)()) {
                field = (alias.reported)().join(rest);
            }
        }
        if self.is_of_a_template() {
            field = field.below(&path!(metadata)).unwrap_or(field);
        }
        let (mut text, mut is_in_map) = (self.template.to_string(), false);
        for step in field.steps() {
            match step {
                Step::Index(index) => text += &format!("[{index}]"),
                Step::Key(key) if is_in_map || key == "storage" => text += &format!("[{key}]"),
                Step::Key(key) if text.is_empty() => text += key,
                Step::Key(key) => text += &format!(".{key}"),
            }
            is_in_map = matches!(step, Step::Key(key) if MAPS.contains(&key.as_ref()));
        }
        text
    }

    /// Replaces the area's general fix with one for the error just added.
    pub fn fix_last(&mut self, fix: impl FnOnce(&str) -> String) {
        if let Some(last) = self.findings.last_mut() {
            last.fix = fix(&last.field.name());
        }
    }

    /// Names the other fields whose values could undo the error just added.
    pub fn last_depends_on(&mut self, fields: impl IntoIterator<Item = FieldPath>) {
        if let Some(last) = self.findings.last_mut() {
            last.dependencies.extend(fields);
        }
    }

    /// Points the error just added at the field that the user must change, where its message names another.
    pub fn point_last_at(&mut self, field: FieldPath) {
        if let Some(last) = self.findings.last_mut() {
            last.field = field;
        }
    }

    pub fn invalid(&mut self, field: FieldPath, value: &str, detail: &str) {
        self.invalid_value(field, &quote(value), detail);
    }

    /// Refuses a value that is not text.
    pub fn invalid_value(&mut self, field: FieldPath, value: &dyn Display, detail: &str) {
        let separator = if detail.is_empty() { "" } else { ": " };
        self.add(field, format_args!("Invalid value: {value}{separator}{detail}"));
    }

    pub fn required(&mut self, field: FieldPath, detail: &str) {
        let separator = if detail.is_empty() { "" } else { ": " };
        self.add(field, format_args!("Required value{separator}{detail}"));
        self.fix_last(|key| format!("Set {key}."));
    }

    /// Refuses an empty `value`.
    pub fn require(&mut self, value: &str, field: impl FnOnce() -> FieldPath) {
        if value.is_empty() {
            self.required(field(), "");
        }
    }

    /// Refuses an empty `value`, or else one in which `flaw` finds something.
    pub fn require_format(&mut self, value: &str, flaw: ValueCheck, field: impl FnOnce() -> FieldPath) {
        if value.is_empty() { self.required(field(), "") } else { self.format(value, flaw, field) }
    }

    pub fn not_negative(&mut self, number: impl Into<i64>, field: impl FnOnce() -> FieldPath) {
        let number = number.into();
        if number < 0 {
            self.invalid_value(field(), &number, "must be greater than or equal to 0");
        }
    }

    pub fn forbidden(&mut self, field: FieldPath, detail: &str) {
        self.add(field, format_args!("Forbidden: {detail}"));
    }

    pub fn duplicate(&mut self, field: FieldPath, value: &str) {
        self.add(field, format_args!("Duplicate value: {}", quote(value)));
        self.fix_last(|key| format!("Give each entry its own {key}, or remove one of them."));
    }

    /// Refuses a name that the pod's `list` lacks.
    pub fn not_found(&mut self, field: FieldPath, value: &str, list: &str) {
        self.add(field, format_args!("Not found: {}", quote(value)));
        self.last_depends_on([path!(volumes.name), path!(resourceClaims.name), path!(volumeClaimTemplates)]);
        self.fix_last(|_| format!("Add an entry named {value} to the pod's {list}, or correct the name."));
    }

    pub fn at_most(&mut self, count: usize, most: usize, field: impl FnOnce() -> FieldPath) {
        if count > most {
            self.add(field(), format_args!("Too many: {count}: must have at most {most} items"));
        }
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
    pub fn format(&mut self, value: &str, flaw: ValueCheck, field: impl FnOnce() -> FieldPath) {
        if let Some(detail) = flaw(value) {
            self.invalid(field(), value, detail);
        }
    }
}
