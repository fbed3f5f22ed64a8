//! Why the kubelet cannot make a mount.

use crate::base::prelude::*;
use crate::model::Finding;

pub(super) type Refusal = Box<Finding>;
