//! Starts each container on paper, in the runtime's order: its user, mounts and working folder, then its command.

pub(super) mod actions;
pub(super) mod command;
pub(super) mod command_errors;
pub(super) mod environment;
mod exec;
mod files;
pub(super) mod identity;
pub(super) mod mounts;
mod volumes;
pub(super) mod working_dir;

use core::cell::RefCell;

use self::environment::Environment;
use self::files::Filesystem;
use self::identity::Identity;
use super::handler;
use crate::base::prelude::*;
use crate::cluster::objects::images::{Platform, Target};
use crate::cluster::{Cluster, NodeContext};
use crate::model::Finding;
use crate::model::pod::{ContainerRef, StoredPod};
use crate::model::versions::Gate;

const START_ERROR: &str = "StartError";
const CREATE_ERROR: &str = "CreateContainerError";
/// runc has handed over to the kernel. The container exits at once, and only its log has the message.
const EXITED: &str = "Error";

/// All that these rules know of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Profile<'a> {
    target: Target<'a>,
    /// For another runtime, only what the kernel decides is judged.
    has_containerd: bool,
    /// The kernel's limit on one variable is 32 pages.
    has_small_pages: bool,
    /// Whether a volume's files may belong to someone other than root.
    sets_file_owners: bool,
}

impl<'a> Profile<'a> {
    pub fn of(context: &NodeContext<'a>) -> Self {
        let (node, target) = (context.node, context.target());
        let has_large_pages = match target.architecture {
            Some("arm64") => node.kernel().contains("64k") || node.kernel().contains(".el8"),
            other => other == Some("ppc64le"),
        };
        Self {
            target,
            has_containerd: node.has_containerd(),
            has_small_pages: !has_large_pages,
            sets_file_owners: node.kubelet.enables(Gate::AtomicWriteVolumeUserFields),
        }
    }
}

/// One container on one sort of node.
#[derive(Clone, Copy)]
struct ContainerContext<'a> {
    pod: &'a StoredPod,
    container: ContainerRef<'a>,
    cluster: &'a Cluster,
    profile: Profile<'a>,
    image: Option<&'a Platform>,
    /// Gathers the paths in the image that a rule came to and the facts lack.
    unread: Option<&'a RefCell<BTreeSet<String>>>,
}

/// The container just before its command runs.
struct Process<'a> {
    context: ContainerContext<'a>,
    identity: Identity<'a>,
    files: Filesystem<'a>,
    environment: Environment<'a>,
    /// `None` if only the image knows it.
    working_dir: Option<&'a str>,
}

pub(super) fn check(pod: &StoredPod, cluster: &Cluster, profile: Profile) -> Vec<Finding> {
    let mut findings = Vec::new();
    for container in pod.containers() {
        let pulled = cluster.image_facts(pod, container).and_then(|facts| facts.pulled_by(profile.target));
        let image = pulled.map(|(_, platform)| platform).filter(|platform| platform.is_for_system(profile.target));
        start(ContainerContext { pod, container, cluster, profile, image, unread: None }, &mut findings);
    }
    findings
}

/// Whether a finding says that the words name no program at all, which no handler's own files or kernel could mend.
pub(super) fn holds_for_any_handler(finding: &Finding) -> bool {
    let is_no_name = ["exec: \"-", "exec: \"\""].iter().any(|start| finding.message.starts_with(start));
    [&command::NONE, &command_errors::ONE_STRING].contains(&finding.rule)
        || (*finding.rule == command_errors::NOT_FOUND && is_no_name)
}

/// The image, platform and path of each file that these rules would read next.
pub(crate) fn paths_wanted<'a>(contexts: impl Iterator<Item = NodeContext<'a>>) -> Vec<(&'a str, usize, String)> {
    let (mut wanted, mut tried) = (Vec::new(), Vec::new());
    for context in contexts.filter(handler::starts_plain_processes) {
        let (NodeContext { pod, cluster, .. }, mut profile) = (context, Profile::of(&context));
        // Facts that were read without nodes should serve the usual ones.
        for architecture in profile.target.architecture.map_or(vec![None, Some("arm64")], |known| vec![Some(known)]) {
            profile.target.architecture = architecture;
            if tried.contains(&profile) {
                continue;
            }
            tried.push(profile);
            for container in pod.containers() {
                let pulled = cluster.image_facts(pod, container).and_then(|facts| facts.pulled_by(profile.target));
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
    let identity = Identity::of(context);
    findings.extend(identity.check_name());
    let files = mounts::mount_all(context, findings);
    let working_dir = working_dir::enter(context, &files, findings);
    let process = Process { context, identity, files, environment: Environment::of(context), working_dir };
    command::check(&process, findings);
    actions::check(process, findings);
}
