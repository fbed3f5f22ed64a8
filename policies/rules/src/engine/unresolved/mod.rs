//! Variables and Helm values that lie in the cluster and were not given. What depends on them is unknown.

mod open;
mod placeholder;
mod rule;

use serde_json::Value;

pub(super) use self::open::UnresolvedFields;
use self::placeholder::Placeholder;
pub(super) use self::placeholder::is_stand_in_image;
pub(super) use self::rule::NOT_GIVEN;
use self::rule::VALUES;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::base::words::some_of;
use crate::model::Finding;

/// The values that an object was rendered without.
#[derive(Clone, Default)]
pub(super) struct Unresolved(pub podfate_api::Unresolved);

/// The most unreadable fields to leave out. Each costs another reading of the object.
const MOST_FIELDS_LEFT_OUT: usize = 1000;

impl Unresolved {
    /// Reads `object` without the fields that are unreadable only for want of a value, such as `replicas: "${N}"`.
    pub fn read<T>(
        &self,
        object: &Value,
        read: impl Fn(&Value) -> Result<T, InputError>,
    ) -> Result<(T, UnresolvedFields), InputError> {
        if self.0.texts.is_empty() && self.0.values.is_empty() {
            return Ok((read(object)?, UnresolvedFields::default()));
        }
        let mut placeholders = Placeholder::all(object, &self.0.texts);
        let fixed = (!self.0.values.is_empty()).then(|| self.fixed_fields(object));
        let (mut rest, mut left_out) = (object.clone(), 0);
        loop {
            let error = match read(&rest) {
                Ok(read) => {
                    return Ok((read, UnresolvedFields::new(object, placeholders, fixed, self.values_finding())));
                }
                Err(error) => error,
            };
            let placeholder = placeholders.iter_mut().find(|placeholder| placeholder.field == error.field);
            let is_open = placeholder.is_some() || fixed.as_ref().is_some_and(|fixed| !fixed.contains(&error.field));
            if !is_open || left_out == MOST_FIELDS_LEFT_OUT || !error.field.clear_in(&mut rest) {
                return Err(error);
            }
            placeholder.into_iter().for_each(|placeholder| placeholder.is_left_out = true);
            left_out += 1;
        }
    }

    /// Whether a field's `value` may be another once everything is given.
    pub fn may_hide(&self, field: &FieldPath, value: &Value) -> bool {
        let is_fixed = || self.0.fixed.contains(&field.to_string());
        (!self.0.values.is_empty() && !is_fixed()) || self.0.texts.iter().any(|text| value.to_string().contains(text))
    }

    fn values_finding(&self) -> Option<Finding> {
        let message = || format!("the Helm values in {} were not given", some_of(&self.0.values));
        (!self.0.values.is_empty()).then(|| NOT_GIVEN.unknown(&VALUES, FieldPath::ROOT, message()))
    }

    /// The listed fields, what lies below them, and each field that has only such leaves.
    fn fixed_fields(&self, object: &Value) -> BTreeSet<FieldPath> {
        let mut fixed = BTreeSet::new();
        self.gather_fixed(object, FieldPath::ROOT, false, &mut fixed);
        fixed
    }

    fn gather_fixed(&self, value: &Value, field: FieldPath, is_below: bool, fixed: &mut BTreeSet<FieldPath>) -> bool {
        let is_listed = is_below || self.0.fixed.contains(&field.to_string());
        let children = field.children_in(value).into_iter();
        let leaves: Vec<bool> = children.map(|(at, child)| self.gather_fixed(child, at, is_listed, fixed)).collect();
        let is_fixed = is_listed || (!leaves.is_empty() && !leaves.contains(&false));
        if is_fixed {
            fixed.insert(field);
        }
        is_fixed
    }
}
