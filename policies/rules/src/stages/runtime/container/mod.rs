//! Starts each container on paper, in the runtime's order: its user, mounts and working folder, then its command.

pub(super) mod actions;
pub(super) mod command;
pub(super) mod command_errors;
mod context;
pub(super) mod environment;
mod exec;
mod files;
pub(super) mod identity;
pub(super) mod inline;
mod item;
pub(super) mod mounts;
mod process;
mod volumes;
pub(super) mod working_dir;

use core::cell::RefCell;

use self::context::ContainerContext;
pub(super) use self::context::Profile;
use self::identity::Identity;
use self::process::Process;
use super::handler;
use crate::base::prelude::*;
use crate::cluster::{Cluster, NodeContext};
use crate::model::Finding;
use crate::model::pod::StoredPod;

/// Starts each container. Unless the handler starts plain processes, only what no handler could mend is judged.
pub(super) fn check(pod: &StoredPod, cluster: &Cluster, profile: Profile, is_plain: bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    for container in pod.containers() {
        let pulled = cluster.image_facts(pod, container).and_then(|facts| facts.read_for(profile.target));
        let image = pulled.map(|(_, platform)| platform).filter(|platform| platform.is_for_system(profile.target));
        let context = ContainerContext { pod, container, cluster, profile, image, unread: None };
        if is_plain {
            start(context, &mut findings);
        } else {
            command::check_for_any_handler(&prepare(context, &mut Vec::new()), &mut findings);
        }
    }
    findings
}

/// The image, platform and path of each file that these rules would read next.
pub(crate) fn paths_wanted<'a>(contexts: impl Iterator<Item = NodeContext<'a>>) -> Vec<(&'a str, usize, String)> {
    let (mut wanted, mut tried) = (Vec::new(), Vec::new());
    for context in contexts.filter(handler::starts_plain_processes) {
        let (NodeContext { pod, cluster, .. }, mut profile) = (context, Profile::of(&context));
        for target in profile.target.usual() {
            profile.target = target;
            if tried.contains(&profile) {
                continue;
            }
            tried.push(profile);
            for container in pod.containers() {
                let pulled = cluster.image_facts(pod, container).and_then(|facts| facts.read_for(profile.target));
                let (Some((index, image)), Ok(name)) = (pulled, pod.canonical_image(container)) else { continue };
                let unread = RefCell::default();
                if image.is_for_system(profile.target) {
                    start(
                        ContainerContext {
                            pod,
                            container,
                            cluster,
                            profile,
                            image: Some(image),
                            unread: Some(&unread),
                        },
                        &mut Vec::new(),
                    );
                }
                wanted.extend(unread.into_inner().into_iter().map(|path| (name, index, path)));
            }
        }
    }
    wanted
}

fn start(context: ContainerContext, findings: &mut Vec<Finding>) {
    let earlier = findings.len();
    let mut process = prepare(context, findings);
    command::check(&process, findings);
    process.files.is_in_use = true;
    if !findings.iter().skip(earlier).any(Finding::is_error) {
        findings.extend(inline::check(&process));
    }
    actions::check(&process, findings);
}

fn prepare<'a>(context: ContainerContext<'a>, findings: &mut Vec<Finding>) -> Process<'a> {
    let identity = Identity::of(context);
    findings.extend(identity.check_name());
    let files = mounts::mount_all(context, findings);
    let working_dir = working_dir::enter(context, &files, findings);
    Process { context, identity, files, environment: environment::of(context), working_dir }
}
