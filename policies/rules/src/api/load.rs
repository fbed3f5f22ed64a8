//! A fleet from `cluster`, `manifests` and `options`.

use serde_json::Value;

use super::arguments::{Arguments, parse_argument};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::engine::Fleet;

pub(super) fn fleet(arguments: &Arguments) -> Result<Fleet, InputError> {
    let (cluster, manifests) = (arguments.objects("cluster")?, arguments.objects("manifests")?);
    Fleet::from_values(cluster.iter().map(Ok), manifests.iter().map(Ok), arguments.optional("options"))
}

impl Fleet {
    /// Every object, and the options, are JSON text.
    pub fn load(cluster: &[String], manifests: &[String], options: &str) -> Result<Self, InputError> {
        let options = if options.trim().is_empty() { Value::Null } else { parse_argument(options, "options")? };
        let parse = |text: &String| json::parse(text);
        Self::from_values(cluster.iter().map(parse), manifests.iter().map(parse), &options)
    }
}
