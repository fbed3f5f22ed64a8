//! The keys and values of a map of labels.

use super::errors::Errors;
use crate::base::names::{self, qualified_name};
use crate::base::prelude::*;

pub(super) fn check_labels(labels: &Option<Labels>, field: LazyPath, errors: &mut Errors) {
    for (key, value) in labels.entries() {
        let entry = || field().then(key);
        let mut errors = errors.renaming(&entry, field);
        errors.format(key, qualified_name, entry);
        errors.format(value, names::label_value, entry);
    }
}
