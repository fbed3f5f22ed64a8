//! Which untouched releases a change bears on, and which bear on it.

use podfate_api::{Cluster, Release, Search};
use serde_json::Value;

use super::outline::{Identity, Object, Outline, has_nodes, kinds_of};
use crate::base::json::{self, at, text_at};
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, *};
use crate::cluster::context_kinds;
use crate::cluster::policies::given;
use crate::engine::expected_pod::TemplatePod;
use crate::engine::options::Options;
use crate::engine::peers::may_exclude_others;
use crate::model::fields;
use crate::model::pod::{claims, references};

/// One environment's objects.
type Objects<'a> = BTreeMap<Identity<'a>, &'a Object<'a>>;

struct Scope<'a> {
    environment: &'a str,
    now: &'a Objects<'a>,
    options: &'a Options,
    has_nodes: bool,
    has_quotas: bool,
    /// The kinds of the admission policies' params, as far as the policies are known yet.
    param_kinds: &'a BTreeSet<String>,
    searches: &'a mut BTreeSet<Search>,
}

/// The searches for the releases that are needed beside these.
pub(crate) fn widen(
    clusters: &[Cluster],
    releases: &[Release],
    earlier: &[Release],
    options: &Options,
) -> BTreeSet<Search> {
    let (kinds, mut searches) = (BTreeSet::from_iter(clusters.iter().flat_map(kinds_of)), BTreeSet::new());
    let (releases, earlier) = (Outline::all(releases), Outline::all(earlier));
    let (context_kinds, workload_kinds) = (context_kinds(), options.workload_kinds());
    for environment in BTreeSet::from_iter(releases.iter().chain(&earlier).map(|release| release.environment)) {
        let [now, before] = [&releases, &earlier].map(|all| all.iter().filter(move |it| it.environment == environment));
        let (all_now, all_before) = (by_identity(now.clone()), by_identity(before.clone()));
        let has_quotas = kinds.contains(ResourceQuota.name()) || all_now.keys().any(|it| it.1 == ResourceQuota.name());
        let (has_nodes, searches) = (has_nodes(&kinds), &mut searches);
        let param_kinds = &param_kinds(&all_now, &kinds);
        let is_of_a_policy =
            |&(group, kind, ..): &Identity| given::is_evaluated(group, kind) || param_kinds.contains(kind);
        let mut scope = Scope { environment, now: &all_now, options, has_nodes, has_quotas, param_kinds, searches };
        // Rivals have objects of one name, so each release is compared with its own predecessor.
        let predecessors =
            BTreeMap::from_iter(before.map(|release| (&release.given.name, by_identity([release].into_iter()))));
        for release in now {
            for object in &release.objects {
                let old = predecessors.get(&release.given.name).and_then(|it| it.get(&object.identity()));
                let kind = object.head.kind.as_str();
                match old.and_then(|old| old.text) {
                    old if old == object.text => {}
                    _ if is_of_a_policy(&object.identity()) => scope.add(None, None),
                    old if workload_kinds.contains(kind) => scope.of_workload(object, &parse(old)),
                    old if context_kinds.contains(kind) && bears_on_others(&parse(old), &parse(object.text)) => {
                        scope.add(None, None)
                    }
                    _ => scope.of_possible_param(),
                }
            }
        }
        for removed in all_before.keys().filter(|it| !all_now.contains_key(it)) {
            if is_of_a_policy(removed) || (context_kinds.contains(removed.1) && !is_regenerated(removed, &all_now)) {
                scope.add(None, None);
            }
            scope.of_possible_param();
        }
    }
    searches
}

fn by_identity<'a>(releases: impl Iterator<Item = &'a Outline<'a>>) -> Objects<'a> {
    releases.flat_map(|release| &release.objects).map(|object| (object.identity(), object)).collect()
}

/// Of a cluster only the kinds are known, so its policies are taken to read ConfigMaps.
fn param_kinds(now: &Objects, of_clusters: &BTreeSet<String>) -> BTreeSet<String> {
    let policies = now.iter().filter(|(identity, _)| given::TAKE_PARAMS.contains(&identity.1));
    let named = policies.map(|(_, policy)| text_at(&parse(policy.text), "spec.paramKind.kind").to_owned());
    let assumed = given::TAKE_PARAMS.iter().any(|kind| of_clusters.contains(*kind)).then(|| ConfigMap.name().into());
    named.filter(|kind| !kind.is_empty()).chain(assumed).collect()
}

fn parse(text: Option<&str>) -> Value {
    text.and_then(|text| json::parse(text).ok()).unwrap_or_default()
}

/// Whether a new or changed object may stop a pod that it did not before. `old` is null for a new one.
fn bears_on_others(old: &Value, new: &Value) -> bool {
    let keys = |object| {
        ["binaryData", "data", "stringData"]
            .into_iter()
            .filter_map(move |part| at(object, part).as_object())
            .flat_map(|it| it.keys())
    };
    match ContextKind::of(new) {
        Some(ConfigMap | Secret) => !BTreeSet::from_iter(keys(old)).is_subset(&keys(new).collect()),
        Some(Namespace) => at(old, "metadata.labels") != at(new, "metadata.labels"),
        Some(PersistentVolumeClaim | Service | ServiceAccount) => false,
        Some(_) => old.is_null() || !fields::differences(old, new).is_empty(),
        // It promises another object, perhaps under another name now.
        None => {
            !old.is_null()
                && fields::differences(old, new)
                    .iter()
                    .any(|it| it.field.name().to_lowercase().ends_with("name") || it.field.name() == "target")
        }
    }
}

/// Whether kustomize has given an object a new hash. Only its own kustomization can refer to it.
fn is_regenerated(&(group, kind, namespace, name): &Identity, now: &Objects) -> bool {
    let stem = |name| str::rsplit_once(name, '-').filter(|(_, hash)| hash.len() == 10).map(|(stem, _)| stem);
    let Some(own) = name.and_then(stem) else { return false };
    let mut alike = now
        .range((group, kind, namespace, Some(own))..)
        .map_while(|(it, _)| it.3.filter(|name| it.1 == kind && name.starts_with(own)));
    alike.any(|name| stem(name) == Some(own))
}

impl Scope<'_> {
    fn add(&mut self, kind: Option<&str>, word: Option<&str>) {
        let (environment, [kind, word]) = (self.environment.into(), [kind, word].map(|it| it.map(String::from)));
        self.searches.insert(Search { environment, kind, word });
    }

    /// Asks for the policies that could tell whether a changed object is one of their params.
    fn of_possible_param(&mut self) {
        given::TAKE_PARAMS.into_iter().for_each(|kind| self.add(Some(kind), None));
    }

    /// Asks for the admission policies, with their bindings and params.
    fn of_policies(&mut self) {
        for word in ["AdmissionPolicy", given::KYVERNO, "gatekeeper.sh/"] {
            self.add(None, Some(word));
        }
        self.param_kinds.iter().for_each(|kind| self.add(Some(kind), None));
    }

    /// Asks for what a new or changed workload is judged beside, and for those that it may crowd out.
    fn of_workload(&mut self, object: &Object, old: &Value) {
        let (new, now, options) = (parse(object.text), self.now, self.options);
        let is_rendered =
            |(kind, namespace, name): (&str, Option<&str>, &str)| now.contains_key(&("", kind, namespace, Some(name)));
        let moves_no_pod = |name: String| name == "image" || name == "env" || name == "args";
        let is_of_room =
            old.is_null() || !fields::differences(old, &new).iter().all(|it| moves_no_pod(it.field.name()));
        self.of_policies();
        let is_exclusive = may_exclude_others(&object.head.kind, object.text.unwrap_or_default());
        for TemplatePod { workload, pod, .. } in
            TemplatePod::all(&new, self.options, &Default::default()).unwrap_or_default()
        {
            // No file need name the namespace that is the default.
            let namespace = Some(pod.namespace()).filter(|it| *it != options.namespace());
            for kind in [Namespace, LimitRange, ResourceQuota] {
                self.add(Some(kind.name()), namespace);
            }
            for kind in ContextKind::ALL.iter().filter(|it| !it.is_namespaced() && **it != Namespace) {
                self.add(Some(kind.name()), None);
            }
            let claims = claims::used(&workload, &pod);
            let named = references::config_maps(&pod).into_iter().map(|(name, _)| (ConfigMap, name));
            let named = named.chain(references::secrets(&pod).into_iter().map(|(name, _)| (Secret, name)));
            let named = named.chain(claims.iter().map(|used| (PersistentVolumeClaim, used.name.as_str())));
            for (kind, name) in named.chain(pod.spec.service_account_name.given().map(|name| (ServiceAccount, name))) {
                if !is_rendered((kind.name(), object.head.namespace.as_deref(), name)) {
                    self.add(Some(kind.name()), Some(name));
                }
            }
            if self.has_nodes || is_exclusive {
                self.add(Some("DaemonSet"), None);
            }
            if self.has_quotas {
                self.add(None, namespace);
            }
            if is_of_room && self.has_nodes && workload.kind == "DaemonSet" {
                self.add(None, None);
            }
            if is_exclusive && self.has_nodes {
                ["hostNetwork", "hostPort", "podAntiAffinity"].into_iter().for_each(|word| self.add(None, Some(word)));
            }
        }
    }
}
