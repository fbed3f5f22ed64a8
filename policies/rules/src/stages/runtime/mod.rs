//! What containerd, runc and the kernel refuse of a pod that the kubelet hands on.

mod idmap;
mod memory;
mod user_namespace;

use crate::base::prelude::*;
use crate::cluster::Site;
use crate::model::{Finding, Rule};

pub(crate) const RULES: &[&Rule] =
    &[&idmap::UNSUPPORTED, &memory::TOO_LOW, &user_namespace::DISABLED, &user_namespace::UNMAPPED_ID];

pub(crate) fn check(site: &Site, findings: &mut Vec<Finding>) {
    user_namespace::check(site, findings);
    memory::check(site, findings);
}
