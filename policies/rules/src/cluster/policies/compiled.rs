//! All policies of one cluster, compiled once.

use podfate_cel::Unknowns;
use serde_json::Value;

use super::params::{self, Collector, Params, PartlyKnown};
use super::policy::Policy;
use super::spec::{Match, ParamKind};
use super::{gatekeeper, kyverno, native};
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::cluster::objects::namespace_policy::Webhook;
use crate::cluster::objects::store::Objects;
use crate::model::kinds::{KINDS, group_and_kind, group_of};
use crate::model::schema::Schema;
use crate::model::submission;

#[derive(Debug, Default)]
pub(crate) struct Policies {
    /// The policies that are in force: the API server's before those of webhooks, and then by name.
    pub all: Vec<Policy>,
    /// Whatever else could stop or change a pod, each by its kind and name.
    pub unevaluated: BTreeSet<String>,
    /// Whether some policy is for other objects than pods.
    pub covers_workloads: bool,
    /// Empty if no policy is in force.
    pub schema: Schema,
    /// The parts of every request's object that podfate makes up.
    pub made_up: Unknowns,
    /// The places in `all` of those with a rule for a kind and an operation.
    by_request: BTreeMap<(&'static str, &'static str), Vec<usize>>,
    params: BTreeMap<(String, String), Params>,
    namespaces: BTreeMap<String, PartlyKnown>,
}

impl Policies {
    /// Compiles the policies among `objects`. If one is in force, `read_again` is asked to show all that was given.
    pub fn new(objects: &Objects, default_namespace: &str, read_again: impl FnOnce(&mut dyn FnMut(&Value))) -> Self {
        let given = &objects.policies;
        let mut unevaluated = given.unevaluated.clone();
        let configurations = objects.webhooks.iter().filter(|(_, webhooks)| webhooks.iter().any(may_stop_a_pod));
        unevaluated.extend(configurations.map(|((kind, name), _)| format!("{kind} {name}")));
        if given.is_empty() {
            return Self { unevaluated, ..Self::default() };
        }
        let mut all = native::compile(given, &mut unevaluated);
        all.extend(kyverno::compile(given, &reach(objects, "kyverno-resource-", &kyverno::SKIPPED_NAMESPACES)));
        let ignored = objects.namespaces.iter().filter(|(_, labels)| labels.contains_key(gatekeeper::IGNORE_LABEL));
        let skipped = Vec::from_iter(ignored.map(|(name, _)| name.as_str()).chain([gatekeeper::OWN_NAMESPACE]));
        all.extend(gatekeeper::compile(given, &reach(objects, "gatekeeper-validating-", &skipped), &mut unevaluated));
        // A policy without rules matches nothing, though a binding without them matches everything.
        all.retain(|policy| !policy.constraints.resource_rules.is_empty());
        if all.is_empty() {
            return Self { unevaluated, ..Self::default() };
        }
        let mut collector = Collector::new(all.iter().filter_map(|policy| policy.param_kind.as_ref()));
        read_again(&mut |object| collector.add(object));
        let seen = |(name, labels): (&String, _)| (name.clone(), collector.namespace(name, Some(labels)));
        let namespaces = objects.namespaces.iter().map(seen).collect();
        let mut by_request = BTreeMap::<_, Vec<_>>::new();
        let kinds = KINDS.iter().filter(|kind| kind.is_built_in());
        for (kind, operation) in kinds.flat_map(|kind| [(kind, "CREATE"), (kind, "UPDATE")]) {
            for (place, _) in all.iter().enumerate().filter(|(_, policy)| policy.may_match(operation, kind)) {
                by_request.entry((kind.name, operation)).or_default().push(place);
            }
        }
        let covers_workloads = by_request.keys().any(|(kind, _)| *kind != "Pod");
        Self {
            all,
            unevaluated,
            covers_workloads,
            by_request,
            schema: Schema::load(),
            made_up: submission::made_up(),
            namespaces,
            params: collector.into_params(default_namespace),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn mutate(&self) -> bool {
        self.all.iter().any(|policy| policy.mutates)
    }

    /// Whether some policy may be asked about a new object of this kind.
    pub fn cover(&self, kind: &str) -> bool {
        self.by_request.keys().any(|request| *request == (kind, "CREATE"))
    }

    /// The policies with a rule for this kind and operation, in their order.
    pub fn about(&self, kind: &'static str, operation: &'static str) -> impl Iterator<Item = &Policy> {
        self.by_request.get(&(kind, operation)).into_iter().flatten().filter_map(|place| self.all.get(*place))
    }

    pub fn params(&self, kind: &ParamKind) -> Option<&Params> {
        self.params.get(&params::key_of(kind))
    }

    /// Whether some policy's params are of this object's kind.
    pub fn have_as_param(&self, object: &Value) -> bool {
        self.params.keys().any(|(group, kind)| group_and_kind(object) == (group, kind))
    }

    /// Takes a namespace's `new` labels, or that it is gone. `None` if the policies must be compiled anew.
    pub fn update_namespace(&mut self, object: &Value, old: Option<&Labels>, new: Option<&Labels>) -> Option<()> {
        let is_ignored = |labels: Option<&Labels>| labels.is_some_and(|it| it.contains_key(gatekeeper::IGNORE_LABEL));
        let (name, mut collector) = (text_at(object, "metadata.name"), Collector::default());
        collector.add(object);
        self.namespaces.remove(name);
        self.namespaces
            .extend(new.filter(|_| !self.all.is_empty()).map(|_| (name.into(), collector.namespace(name, new))));
        (is_ignored(old) == is_ignored(new)).then_some(())
    }

    /// A namespace as policies see it, if it was given.
    pub fn namespace(&self, name: &str) -> Option<&PartlyKnown> {
        self.namespaces.get(name)
    }

    /// What policies can be told of a namespace that was not given.
    pub fn unseen_namespace(name: &str) -> PartlyKnown {
        Collector::default().namespace(name, None)
    }
}

/// Whether someone else's webhook is asked about new pods or workloads.
fn may_stop_a_pod(webhook: &Webhook) -> bool {
    let mut kinds = KINDS.iter().filter(|kind| kind.is_built_in());
    !webhook.name.ends_with("podfate.dev")
        && kinds
            .any(|kind| webhook.rules.iter().any(|it| it.covers("CREATE", group_of(kind.api_version), kind.resource)))
}

/// The requests that reach an engine: as its webhooks say if they were given, and otherwise all outside `skipped`.
fn reach(objects: &Objects, configuration: &str, skipped: &[&str]) -> Vec<Match> {
    let its = objects.webhooks.iter().filter(|((_, name), _)| name.starts_with(configuration));
    let selected = |webhook: &Webhook| Match {
        namespace_selector: webhook.namespace_selector.clone(),
        object_selector: webhook.object_selector.clone(),
        ..Match::default()
    };
    let given = Vec::from_iter(its.flat_map(|(_, webhooks)| webhooks).filter(|it| may_stop_a_pod(it)).map(selected));
    let excluded_namespaces = skipped.iter().map(|name| String::from(*name)).collect();
    if given.is_empty() { vec![Match { excluded_namespaces, ..Match::default() }] } else { given }
}
