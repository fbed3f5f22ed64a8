//! What the kubelet does with a pod: it admits it, makes its sandbox and containers, and writes its status.

mod admission;
mod built;
mod cpu;
mod pod_sync;
mod sandbox;
pub(crate) mod status;

pub(crate) use self::admission::apparmor::asks_for_apparmor;
pub(crate) use self::built::Built;
use self::pod_sync::PodSync;
pub(crate) use self::pod_sync::{Event, IncomingPod, Record};
#[cfg(fuzzing)]
pub(crate) use self::sandbox::resolv_conf::parse_resolv_conf;
use crate::base::guarded::Secrets;
use crate::model::{Rule, Sink};

pub(crate) const RULES: &[&[&Rule]] = &[admission::RULES, sandbox::RULES, status::RULES];

/// How far to follow the pod.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Admission,
    /// Follows it to its last container, looking only for errors.
    Errors,
    /// Follows it to its last container, and writes the CRI requests.
    Requests(Secrets),
}

/// Takes a pod through the kubelet, and gives what that leaves besides findings.
pub(crate) fn follow(incoming: &IncomingPod, depth: Depth, sink: &mut Sink) -> Record {
    let mut sync = PodSync::new(incoming, sink);
    admission::admit(&mut sync);
    match depth {
        Depth::Admission => {}
        Depth::Errors => sandbox::check(&mut sync),
        Depth::Requests(secrets) => {
            sync.secrets = secrets;
            sync.record.built = sandbox::build(&mut sync);
        }
    }
    sync.record
}
