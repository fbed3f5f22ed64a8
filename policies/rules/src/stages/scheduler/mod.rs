//! Where a pod can land. This follows the scheduler as far as an empty node decides it.

mod obstacle;
mod reach;

pub(crate) use reach::{Landing, nodes_covered, pools_for, reach};

use crate::model::Rule;

pub(crate) const RULES: &[&Rule] = &[&reach::UNSCHEDULABLE];
