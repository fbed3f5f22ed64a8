//! The objects that Flux and Argo CD look up while they render: sources, ConfigMaps and Secrets.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use podfate_api::is_same_environment;
use podfate_manifests::{Object, Step};

use crate::Context;
use crate::json::{Lenient, group_of, steps};

/// The objects that can be looked up, by environment and kind, each with the family of the release that applies it.
#[derive(Default)]
pub struct Store(HashMap<(String, String), ByName>);

type ByName = BTreeMap<String, Vec<(String, Object)>>;

/// The store as one object of one release sees it.
#[derive(Clone, Copy)]
pub struct StoreView<'a> {
    pub context: &'a Context<'a>,
    pub store: &'a Store,
    pub environment: &'a str,
    pub family: &'a str,
}

/// One key of a ConfigMap or Secret.
pub struct DataEntry {
    /// The value. `None` if it is encrypted, or was left out of a snapshot.
    pub value: Option<String>,
    pub field: Vec<Step>,
}

pub fn is_looked_up(object: &Object) -> bool {
    group_of(object).ends_with("fluxcd.io")
        || (group_of(object).is_empty() && matches!(object.kind(), Some("ConfigMap" | "Secret")))
}

impl Store {
    pub fn add(&mut self, environment: &str, family: &str, object: &Object) {
        if let (true, Some(kind), Some(name)) = (is_looked_up(object), object.kind(), object.name()) {
            let of_kind = self.0.entry((environment.into(), kind.into())).or_default();
            of_kind.entry(name.into()).or_default().push((family.into(), object.clone()));
        }
    }
}

impl<'a> StoreView<'a> {
    /// Finds an object. What the environment applies comes before what the cluster files hold, and the own family
    /// before others.
    pub fn find(&self, kind: &str, namespace: Option<&str>, name: &str) -> Option<&'a Object> {
        let is_there = |it: &&Object| namespace.zip(it.namespace()).is_none_or(|(wanted, own)| wanted == own);
        let applied =
            self.applied(kind).and_then(|all| all.get(name)).into_iter().flatten().filter(|(_, it)| is_there(&it));
        let applied = applied.max_by_key(|(family, it)| (family == self.family, it.namespace() == namespace));
        if let Some(focus) = self.context.focus.filter(|_| applied.is_none() && matches!(kind, "ConfigMap" | "Secret"))
        {
            focus.miss(self.environment, name);
        }
        applied.map(|(_, it)| it).or_else(|| self.in_cluster(kind).filter(is_there).find(|it| it.name() == Some(name)))
    }

    pub fn all(&self, kind: &'a str) -> impl Iterator<Item = &'a Object> + use<'a> {
        let applied = self.applied(kind).into_iter().flat_map(|all| all.values()).flatten();
        applied.map(|(_, it)| it).chain(self.in_cluster(kind))
    }

    /// Finds a Flux source. A source that nothing in the environment applies may have been applied by hand, from the
    /// nearest file that has it.
    pub fn find_source(&self, kind: &str, namespace: Option<&str>, name: &str, user: &Object) -> Option<&'a Object> {
        let in_common =
            |it: &&Object| Path::new(it.file()).iter().zip(Path::new(user.file())).take_while(|(a, b)| a == b).count();
        let written = || self.context.checkout.written(kind).filter(|it| it.name() == Some(name)).max_by_key(in_common);
        self.find(kind, namespace, name).or_else(written)
    }

    fn applied(&self, kind: &str) -> Option<&'a ByName> {
        self.store.0.get(&(self.environment.into(), kind.into()))
    }

    fn in_cluster<'k>(&self, kind: &'k str) -> impl Iterator<Item = &'a Object> + use<'a, 'k> {
        let environment = self.environment;
        let is_its = move |given: &str| given.is_empty() || is_same_environment(given, environment);
        self.context
            .settings
            .in_cluster
            .iter()
            .filter(move |(given, it)| is_its(given) && it.kind() == Some(kind))
            .map(|(_, it)| it)
    }
}

/// What a ConfigMap or Secret holds.
pub fn data(object: &Object) -> BTreeMap<String, DataEntry> {
    let value = object.value();
    let is_blanked = value["metadata"]["annotations"]["podfate.dev/keys-only"] == "true";
    let mut data = BTreeMap::new();
    for map in ["data", "stringData"] {
        for (key, written) in value[map].entries() {
            let known = written.scalar().filter(|text| !is_blanked && !text.starts_with("ENC["));
            let value = match (map, object.kind()) {
                ("data", Some("Secret")) => known
                    .and_then(|text| BASE64_STANDARD.decode(text.replace(['\n', '\r'], "")).ok())
                    .map(|it| String::from_utf8_lossy(&it).into()),
                _ => known,
            };
            data.insert(key.clone(), DataEntry { value, field: steps![map, key.as_str()] });
        }
    }
    data
}

/// Names an object, as in `Secret shop/web-values`.
pub fn title(kind: &str, namespace: Option<&str>, name: &str) -> String {
    namespace.map_or_else(|| format!("{kind} {name}"), |namespace| format!("{kind} {namespace}/{name}"))
}
