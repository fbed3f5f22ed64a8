//! The answer of one step, while it is put together.

use podfate_api::{Failure, FailureKind, Gathered, Need, ObjectsNeed, Resource, Supplied, Unread, Wanted};

use super::tag::{Note, Tag};
use crate::base::prelude::*;
use crate::base::{InputError, json};

#[derive(Default)]
pub(super) struct Step {
    pub needs: Vec<(Need, Tag)>,
    pub notes: Vec<Note>,
    /// The rest of the answer.
    pub found: Gathered,
}

impl Step {
    pub fn ask(&mut self, need: ObjectsNeed, tag: Tag) {
        self.needs.push((Need::Objects(need), tag));
    }

    /// Says that `subject` stays unknown, if there is a `failure`.
    pub fn lack(&mut self, subject: &str, failure: Option<Failure>) {
        self.found.unread.extend(failure.map(|failure| Unread { subject: subject.into(), node: None, failure }));
    }

    pub fn finish(self) -> Result<Gathered, InputError> {
        let wanted = |(need, tag)| Ok(Wanted { need, tag: json::to_raw(&tag)? });
        Ok(Gathered {
            needs: self.needs.into_iter().map(wanted).collect::<Result<_, InputError>>()?,
            notes: self.notes.iter().map(json::to_raw).collect::<Result<_, _>>()?,
            ..self.found
        })
    }
}

pub(super) fn resource(api_version: &str, kind: &str, resource: &str) -> Resource {
    Resource { api_version: api_version.into(), kind: kind.into(), resource: resource.into() }
}

/// Every object of a kind, in one namespace or in all.
pub(super) fn list(of: Resource, namespace: Option<&str>) -> ObjectsNeed {
    ObjectsNeed { of, namespace: namespace.map(String::from), ..ObjectsNeed::default() }
}

pub(super) fn get(of: Resource, namespace: Option<&str>, name: &str) -> ObjectsNeed {
    ObjectsNeed { name: Some(name.into()), ..list(of, namespace) }
}

pub(super) fn events() -> Resource {
    resource("v1", "Event", "events")
}

/// Whether the object does not exist, or the cluster does not serve its kind.
pub(super) fn is_not_found(supplied: &Supplied) -> bool {
    supplied.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::NotFound)
}

/// The error that ends a gathering.
pub(super) fn fatal(message: String) -> InputError {
    InputError::new(FieldPath::ROOT, message)
}
