//! What a webhook keeps up to date. Each object is cut down to what the rules read, so that a heartbeat changes nothing.

use podfate_api::{ApiServerNeed, Failure, FailureKind, Json, Need, Resource, Supplied, Unread};

use super::step::{Step, list, resource};
use super::tag::{Purpose, Tag, Watched};
use super::{nodes, policies, referents};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::cluster::nodes::karpenter;
use crate::cluster::objects::inventory::{Entry, Spec};
use crate::cluster::snapshot::write::{Detail, reduce};
use crate::cluster::{ContextKind, Watch};

pub(super) fn ask(step: &mut Step) {
    let mut follow = |of: Resource, watch: Watch, is_of_a_node| {
        let (is_optional, is_inventoried) = (watch != Watch::Required, watch == Watch::Inventoried);
        let watched = Watched { kind: of.kind.clone(), is_optional, is_inventoried, is_of_a_node };
        step.ask(list(of, None), Tag::Watched(watched));
    };
    follow(nodes::nodes(), Watch::Required, true);
    follow(nodes::node_facts(), Watch::Optional, true);
    for (api_version, kind, plural) in karpenter::RESOURCES {
        follow(resource(api_version, kind, plural), Watch::Optional, false);
    }
    for kind in ContextKind::ALL.iter().filter(|kind| kind.watch() != Watch::No) {
        follow(kind.served(), kind.watch(), false);
    }
    policies::ask(Purpose::Watch, Vec::new(), step);
    step.needs.push((Need::ApiServer(ApiServerNeed {}), Tag::WatchedApiServer));
}

/// Whatever ends up in `unread` puts the fleet in doubt.
pub(super) fn take(supplied: Supplied, watched: &Watched, step: &mut Step) -> Result<(), InputError> {
    if let Some(failure) = supplied.failure {
        let can_do_without = watched.is_optional && failure.kind != FailureKind::Other;
        step.lack(&watched.kind, (!can_do_without).then_some(failure));
        return Ok(());
    }
    for object in supplied.objects {
        let object = json::parse(object.as_str())?;
        match reduce(&object, Detail::default(), Some(&mut step.found.node_images)) {
            Ok(reduced) => step.found.objects.push(Json::from(&reduced)),
            Err(error) => {
                let subject = format!("{} {}", watched.kind, text_at(&object, "metadata.name"));
                let failure =
                    Failure { kind: FailureKind::Other, message: format!("{}: {}", error.field, error.message) };
                // One odd node, such as a simulated one, must not put the others in doubt.
                step.lack(&subject, (!watched.is_of_a_node).then(|| failure.clone()));
                step.found.left_out.push(Unread { subject, node: None, failure });
            }
        }
    }
    if watched.is_inventoried && !supplied.more {
        let complete = vec![Entry { kind: watched.kind.clone(), namespace: String::new() }];
        step.found.objects.push(referents::inventory(&Spec { complete, unread: Vec::new() }));
    }
    Ok(())
}

/// Knowing nothing is safe, since a review denies nothing on an assumption. A ControlPlane without its gates is not:
/// it would pass their defaults off as facts.
pub(super) fn take_api_server(supplied: Supplied, step: &mut Step) -> Result<(), InputError> {
    let known = supplied.program.filter(|program| program.metrics_failure.is_none());
    step.found.nodes.extend(known.as_ref().map(nodes::control_plane));
    Ok(())
}
