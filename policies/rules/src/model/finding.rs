//! One thing that a rule has to say.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize};

use super::Rule;
use crate::base::prelude::*;

/// Gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// The pod does not start.
    Error,
    /// It starts, but not as asked.
    Warning,
    /// The answer hangs on a fact that nobody gave.
    Unknown,
    Note,
}

/// Something about a cluster that nobody may have given, and how to give it.
pub(crate) struct Fact {
    pub id: &'static str,
    pub how_to_supply: &'static str,
}

/// Mirrors the WIT's `finding`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub reason: String,
    pub message: String,
    pub field: FieldPath,
    pub consequence: String,
    pub fix: String,
    pub fact: Option<&'static str>,
    pub waiver: Option<String>,
    /// Whether it stops only later replicas. The WIT has no such field.
    pub(crate) spares_first_pod: bool,
}

impl Rule {
    pub(crate) fn error(&'static self, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Severity::Error, field, message.into())
    }

    pub(crate) fn warning(&'static self, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Severity::Warning, field, message.into())
    }

    pub(crate) fn note(&'static self, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Severity::Note, field, message.into())
    }

    pub(crate) fn unknown(&'static self, fact: &Fact, field: FieldPath, message: impl Into<String>) -> Finding {
        self.finding(Severity::Unknown, field, message.into()).wanting(fact)
    }

    fn finding(&'static self, severity: Severity, field: FieldPath, message: String) -> Finding {
        let (reason, consequence, fix) = Default::default();
        Finding {
            rule: self,
            severity,
            reason,
            message,
            field,
            consequence,
            fix,
            fact: None,
            waiver: None,
            spares_first_pod: false,
        }
    }
}

impl Finding {
    pub(crate) fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    pub(crate) fn consequence(self, consequence: impl Into<String>) -> Self {
        Self { consequence: consequence.into(), ..self }
    }

    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub(crate) fn sparing_first_pod(self, spares_first_pod: bool) -> Self {
        Self { spares_first_pod, ..self }
    }

    pub(crate) fn wanting(self, fact: &Fact) -> Self {
        Self { fact: Some(fact.id), ..self }.fix(fact.how_to_supply)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Serialize for Finding {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Finding", 10)?;
        record.serialize_field("rule", self.rule.id)?;
        record.serialize_field("severity", &self.severity)?;
        record.serialize_field("source", self.rule.source())?;
        record.serialize_field("reason", &self.reason)?;
        record.serialize_field("message", &self.message)?;
        record.serialize_field("field", &self.field)?;
        record.serialize_field("consequence", &self.consequence)?;
        record.serialize_field("fix", &self.fix)?;
        if let Some(fact) = self.fact {
            record.serialize_field("fact", fact)?;
        }
        if let Some(waiver) = &self.waiver {
            record.serialize_field("waiver", waiver)?;
        }
        record.end()
    }
}
