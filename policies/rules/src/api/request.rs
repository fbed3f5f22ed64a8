//! Reads a request. An error names the key at fault as its `input`.

use core::cell::OnceCell;

use podfate_api::{Json, Operation};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::prelude::*;
use crate::base::{InputError, Step, json};
use crate::engine::{Fleet, Options};

/// A request that the component can answer.
pub(super) trait Answerable: Operation {
    /// Whether the request has `options` of its own, and so no envelope.
    const STANDS_ALONE: bool = false;

    fn answer(self, context: &Context) -> Result<Self::Answer, InputError>;
}

/// The keys with which a request brings its own fleet.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Envelope {
    pub cluster: Vec<Json>,
    pub manifests: Vec<Json>,
    pub options: Option<Json>,
}

/// Where an operation finds its fleet. One from an envelope is loaded only if the operation asks.
pub(super) enum Context<'a> {
    Loaded(&'a Fleet),
    Brought(Envelope, Box<OnceCell<Fleet>>),
}

impl Context<'_> {
    pub fn of(envelope: Envelope) -> Self {
        Self::Brought(envelope, Box::default())
    }

    pub fn fleet(&self) -> Result<&Fleet, InputError> {
        let (Envelope { cluster, manifests, options }, cell) = match self {
            Self::Loaded(fleet) => return Ok(fleet),
            Self::Brought(envelope, cell) => (envelope, cell),
        };
        if let Some(fleet) = cell.get() {
            return Ok(fleet);
        }
        let [cluster, manifests] = [cluster, manifests].map(|objects| Vec::from_iter(objects.iter().map(Json::as_str)));
        let fleet = load(&cluster, &manifests, options.as_ref().map_or("", Json::as_str))?;
        Ok(cell.get_or_init(|| fleet))
    }
}

/// Loads a fleet from JSON texts.
pub(super) fn load(cluster: &[&str], manifests: &[&str], options: &str) -> Result<Fleet, InputError> {
    Fleet::new(cluster.iter().copied().map(json::parse), manifests, self::options(options)?)
}

/// Reads a fleet's options. Empty ones are the defaults.
pub(super) fn options(text: &str) -> Result<Options, InputError> {
    let options = if text.trim().is_empty() { Ok(Default::default()) } else { json::read_text(text) };
    Options::new(options.map_err(|error| error.within("options"))?)
}

/// Parts a request into its envelope and the text of its other keys.
pub(super) fn split(request: &str) -> Result<(Envelope, String), InputError> {
    let mut keys: BTreeMap<String, Json> = read(request)?;
    let envelope =
        BTreeMap::from_iter(["cluster", "manifests", "options"].into_iter().filter_map(|key| keys.remove_entry(key)));
    Ok((read(json::to_raw(&envelope)?.as_str())?, json::to_raw(&keys)?.into()))
}

pub(super) fn read<T: DeserializeOwned>(request: &str) -> Result<T, InputError> {
    if !request.trim_start().starts_with('{') {
        return Err(InputError::in_argument("request", "the request must be a JSON object"));
    }
    json::read_text(request).map_err(|InputError { field, message, .. }| {
        let rest = |steps: &[Step]| steps.iter().cloned().fold(FieldPath::ROOT, FieldPath::then);
        match field.steps() {
            [Step::Key(key), Step::Index(index), steps @ ..] => {
                InputError::new(rest(steps), message).in_item(key, *index)
            }
            [Step::Key(key), steps @ ..] => InputError::new(rest(steps), message).within(key),
            _ => InputError::in_argument("request", message),
        }
    })
}

/// The tree of a key that must be given.
pub(super) fn required(text: &Json, key: &str) -> Result<Value, InputError> {
    match json::parse(text.as_str()).map_err(|error| error.within(key))? {
        Value::Null => Err(InputError::in_argument(key, format!("the request has no `{key}`"))),
        tree => Ok(tree),
    }
}

/// The tree of a key, or null if it is absent.
pub(super) fn optional(text: Option<&Json>, key: &str) -> Result<Value, InputError> {
    json::parse(text.map_or("null", Json::as_str)).map_err(|error| error.within(key))
}

/// The trees of a list's items.
pub(super) fn items(texts: &[Json], key: &str) -> Result<Vec<Value>, InputError> {
    let parse = |(index, text): (usize, &Json)| json::parse(text.as_str()).map_err(|error| error.in_item(key, index));
    texts.iter().enumerate().map(parse).collect()
}
