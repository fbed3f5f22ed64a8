//! The objects that policies read beside the request: their params, and namespaces.

use podfate_cel::{self as cel, Unknowns};
use serde_json::{Value, json};

use super::crd;
use super::spec::ParamKind;
use crate::base::Step;
use crate::base::json::{self, at, text_at};
use crate::base::prelude::*;
use crate::cluster::objects::context_kinds::ContextKind;
use crate::cluster::objects::data::KEYS_ONLY;
use crate::model::kinds::{group_and_kind, group_of};

/// An object, and the parts of it that are not known.
#[derive(Clone, Debug)]
pub(crate) struct PartlyKnown {
    pub object: Value,
    pub unknowns: Unknowns,
}

#[derive(Debug)]
pub(crate) struct Param {
    /// Empty if it has none, or if it names none and its kind's scope is not known.
    pub namespace: String,
    pub name: String,
    /// `None` if a snapshot has left them out.
    pub labels: Option<Labels>,
    pub value: PartlyKnown,
}

/// What was given of one kind of params.
#[derive(Debug, Default)]
pub(crate) struct Params {
    /// The kind's row, if it is one that pods refer to.
    pub context_kind: Option<ContextKind>,
    /// `None` for a kind whose definition was not given.
    pub is_namespaced: Option<bool>,
    pub objects: Vec<Param>,
}

/// Picks the objects that policies read out of all that were given.
#[derive(Default)]
pub(super) struct Collector {
    /// By group and kind: the CustomResourceDefinition or null, and the objects in the order given.
    kinds: BTreeMap<(String, String), (Value, Vec<Value>)>,
    annotations: BTreeMap<String, Option<Labels>>,
}

impl Collector {
    pub fn new<'a>(kinds: impl Iterator<Item = &'a ParamKind>) -> Self {
        Self { kinds: kinds.map(|kind| (key_of(kind), Default::default())).collect(), ..Self::default() }
    }

    pub fn add(&mut self, object: &Value) {
        let (group, kind) = group_and_kind(object);
        if let Some((_, objects)) = self.kinds.get_mut(&(group.into(), kind.into())) {
            objects.push(object.clone());
        }
        if kind == "CustomResourceDefinition" {
            let defined = (text_at(object, "spec.group").into(), text_at(object, "spec.names.kind").into());
            self.kinds.get_mut(&defined).into_iter().for_each(|(definition, _)| definition.clone_from(object));
        }
        if (group, kind) == ("", "Namespace") {
            // A snapshot keeps a namespace's labels, the one that the server adds among them, and nothing else.
            let metadata = at(object, "metadata");
            let is_trimmed = at(metadata, "labels").get("kubernetes.io/metadata.name").is_some()
                && ["annotations", "uid"].iter().all(|key| metadata.get(key).is_none());
            let known = self.annotations.entry(text_at(metadata, "name").into()).or_insert(Some(Labels::new()));
            match known {
                Some(all) if !is_trimmed => {
                    all.extend(json::read_field::<Labels>(metadata, path!(annotations)).unwrap_or_default())
                }
                _ => *known = None,
            }
        }
    }

    /// The namespace as a policy sees it. `labels` is `None` for one that was not given.
    pub fn namespace(&self, name: &str, labels: Option<&Labels>) -> PartlyKnown {
        let annotations = self.annotations.get(name).and_then(Option::as_ref);
        let mut object = json!({
            "metadata": {"name": name, "labels": labels, "uid": "", "resourceVersion": "", "creationTimestamp": ""},
            "spec": {"finalizers": ["kubernetes"]},
            "status": {"phase": "Active"},
        });
        let mut unknowns = Unknowns::default();
        for key in ["uid", "resourceVersion", "creationTimestamp"] {
            unknowns.value(&["metadata", key], "what the server writes into the namespace");
        }
        if labels.is_none() {
            unknowns.value(&["metadata", "labels"], &format!("the labels of the namespace {name}"));
        }
        match annotations {
            Some(all) if all.is_empty() => {}
            Some(all) => path!(metadata.annotations).set_in(&mut object, json::to_value(all)),
            None => unknowns.field(&["metadata", "annotations"], &format!("the annotations of the namespace {name}")),
        }
        PartlyKnown { object, unknowns }
    }

    pub fn into_params(self, default_namespace: &str) -> BTreeMap<(String, String), Params> {
        let read = |((group, kind), (definition, objects)): ((String, String), (Value, Vec<Value>))| {
            let context_kind = ContextKind::named(&kind).filter(|it| group_of(&it.served().api_version) == group);
            let defined = at(&definition, "spec.scope").as_str().map(|scope| scope == "Namespaced");
            let is_namespaced = context_kind.map(ContextKind::is_namespaced).or(defined);
            let mut params: BTreeMap<_, Param> = BTreeMap::new();
            for mut object in objects {
                let schema = crd::schema_for(&object, &definition);
                crd::apply_defaults(&mut object, schema);
                let param = Param::new(&object, is_namespaced, default_namespace);
                let key = (param.namespace.clone(), param.name.clone());
                // A snapshot has a ConfigMap twice if it is a param: whole, and with only its keys.
                if param.labels.is_some() || !params.contains_key(&key) {
                    params.insert(key, param);
                }
            }
            ((group, kind), Params { context_kind, is_namespaced, objects: params.into_values().collect() })
        };
        self.kinds.into_iter().map(read).collect()
    }
}

/// A kind's group and name. Any version of it serves.
pub(super) fn key_of(kind: &ParamKind) -> (String, String) {
    (group_of(&kind.api_version).into(), kind.kind.clone())
}

impl Param {
    fn new(given: &Value, is_namespaced: Option<bool>, default_namespace: &str) -> Self {
        let namespace = match (text_at(given, "metadata.namespace"), is_namespaced) {
            (_, Some(false)) => "",
            ("", Some(true)) => default_namespace,
            (named, _) => named,
        };
        let (name, is_secret) = (text_at(given, "metadata.name"), group_and_kind(given) == ("", "Secret"));
        let is_trimmed = at(given, "metadata.annotations").get(KEYS_ONLY).is_some();
        let mut value = PartlyKnown { object: given.clone(), unknowns: Unknowns::default() };
        if !namespace.is_empty() {
            path!(metadata.namespace).set_in(&mut value.object, namespace.into());
        }
        // A policy can put whatever it reads into its message, so it reads nothing of a Secret.
        if is_secret || is_trimmed || given.get("sops").is_some() {
            let why = format!("the values of {} {name}", text_at(given, "kind"));
            for field in [path!(data), path!(binaryData), path!(stringData), path!(metadata.annotations)] {
                field.clear_in(&mut value.object);
                value.unknowns.field(&Vec::from_iter(field.keys()), &why);
            }
        }
        if is_trimmed {
            value.unknowns.field(&["metadata", "labels"], &format!("the labels of {name}"));
        }
        value.mark_placeholders();
        let labels = json::read_field(given, path!(metadata.labels)).ok().filter(|_| !is_trimmed);
        Self { namespace: namespace.into(), name: name.into(), labels, value }
    }
}

impl PartlyKnown {
    pub(super) fn with_placeholders(object: Value) -> Self {
        let mut marked = Self { object, unknowns: Unknowns::default() };
        marked.mark_placeholders();
        marked
    }

    pub fn value(&self) -> cel::Value<'_> {
        cel::Value::partly_known(&self.object, &self.unknowns)
    }

    /// Marks each text as unknown that holds a variable such as `${REGISTRY}`, or that SOPS has encrypted.
    fn mark_placeholders(&mut self) {
        let mut waiting = vec![(FieldPath::ROOT, &self.object)];
        while let Some((field, value)) = waiting.pop() {
            if value.as_str().is_some_and(|text| text.contains("${") || text.starts_with("ENC[")) {
                let steps = Vec::from_iter(field.steps().iter().map(|step| match step {
                    Step::Key(key) => key.to_string(),
                    Step::Index(index) => index.to_string(),
                }));
                let steps = Vec::from_iter(steps.iter().map(String::as_str));
                self.unknowns.value(&steps, "a value of the policy's params that is filled in when they are applied");
            }
            waiting.extend(field.children_in(value));
        }
    }
}
