//! What containerd, runc and the kernel refuse of a pod that the kubelet hands on.

mod container;
mod cpu;
mod handler;
mod idmap;
mod memory;
mod platform;
mod sandbox_user;
mod selinux;
mod signs;
mod sysctls;
mod user_namespace;
mod wording;

use self::container::Profile;
pub(crate) use self::container::paths_wanted;
pub(crate) use self::signs::signs_of;
use crate::base::Step;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::{Finding, Moment, Rule, Sink};

pub(crate) const RULES: &[&Rule] = &[
    &container::actions::CANNOT_RUN,
    &container::command::NONE,
    &container::environment::REFUSED,
    &container::identity::NO_SUCH_USER,
    &container::inline::FAILS,
    &container::mounts::REFUSED,
    &container::command_errors::NOT_EXECUTABLE,
    &container::command_errors::NOT_FOUND,
    &container::command_errors::ONE_STRING,
    &container::command_errors::UNRUNNABLE,
    &container::working_dir::REFUSED,
    &cpu::TOO_HIGH,
    &handler::NO_IMAGE_VOLUMES,
    &handler::NOT_CONFIGURED,
    &handler::NOT_JUDGED,
    &idmap::UNSUPPORTED,
    &memory::TOO_LOW,
    &platform::MISMATCH,
    &platform::NOT_READ,
    &sandbox_user::GROUP_WITHOUT_USER,
    &selinux::MALFORMED,
    &sysctls::VALUE_REFUSED,
    &user_namespace::DISABLED,
    &user_namespace::UNMAPPED_ID,
];

/// What was found in one pod's containers, for each sort of node so far. A fleet has many pools and few sorts.
#[derive(Default)]
pub(crate) struct Memo<'a>(Vec<(Profile<'a>, Vec<Finding>)>);

/// Reports what the runtime refuses, each error with the moment at which it comes to it.
pub(crate) fn check<'a>(context: &NodeContext<'a>, memo: &mut Memo<'a>, sink: &mut Sink) {
    let mut findings = Vec::new();
    run_rules(context, memo, &mut findings);
    sink.extend(findings.into_iter().map(|finding| {
        let moment = finding.moment().unwrap_or_else(|| moment_of(&finding.field));
        finding.at(moment)
    }));
}

fn run_rules<'a>(context: &NodeContext<'a>, memo: &mut Memo<'a>, findings: &mut Vec<Finding>) {
    handler::check(context, findings);
    user_namespace::check(context, findings);
    memory::check(context, findings);
    platform::check(context, findings);
    if context.node.is_windows() {
        return;
    }
    findings.extend(sandbox_user::check(context));
    selinux::check(context, findings);
    let is_plain = handler::starts_plain_processes(context);
    if is_plain {
        sysctls::check(context, findings);
        cpu::check(context, findings);
    } else {
        findings.push(handler::not_judged(context));
    }
    let profile = Profile::of(context);
    match memo.0.iter().find(|(known, _)| *known == profile) {
        Some((_, found)) => findings.extend_from_slice(found),
        None => {
            let found = container::check(context.pod, context.cluster, profile, is_plain);
            findings.extend_from_slice(&found);
            memo.0.push((profile, found));
        }
    }
}

/// When the runtime comes to a field. One of the pod as a whole is taken to come last.
fn moment_of(field: &FieldPath) -> Moment {
    match field.below(&path!(spec.initContainers)).as_ref().and_then(|rest| rest.steps().first()) {
        Some(Step::Index(index)) => Moment::InitContainer(*index),
        _ => Moment::Containers,
    }
}

/// Whether a finding says that a memory limit is too low to start with.
pub(crate) fn is_about_memory(finding: &Finding) -> bool {
    *finding.rule == memory::TOO_LOW
}
