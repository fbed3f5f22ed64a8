//! The keys and values of ConfigMaps and Secrets. No message holds a Secret's value, or a key that may be one.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Data;
use crate::stages::apiserver::validation::environment::config_key;
use crate::stages::apiserver::validation::errors::Errors;

const MOST_BYTES: usize = 1 << 20;
const REDACTED: &str = "<secret contents redacted>";

fn entries<'a>(object: &'a Value, part: &str) -> impl Iterator<Item = (&'a String, &'a str)> + use<'a> {
    json::at(object, part)
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| (key, value.as_str().unwrap_or_default()))
}

/// The fewest bytes that text in base64 stands for.
fn decoded_size(text: &str) -> usize {
    text.bytes().filter(|byte| !b"=\r\n".contains(byte)).count() * 3 / 4
}

/// A field of a map, as the server writes it.
fn entry(part: &str, key: &str) -> FieldPath {
    FieldPath::ROOT.then(&format!("{part}[{key}]"))
}

fn check_size(object: &Value, size: usize, errors: &mut Errors) {
    if size > MOST_BYTES && object.get("sops").is_none() {
        errors.too_long(path!(data), MOST_BYTES);
    }
}

pub(super) fn check_config_map(object: &Value, errors: &mut Errors) {
    for part in ["data", "binaryData"] {
        entries(object, part).for_each(|(key, _)| errors.format(key, config_key, || entry(part, key)));
    }
    for (key, _) in entries(object, "data").filter(|(key, _)| json::at(object, "binaryData").get(key).is_some()) {
        errors.invalid(entry("data", key), key, "duplicate of key present in binaryData");
    }
    let text = entries(object, "data").map(|(_, value)| value.len());
    check_size(object, text.chain(entries(object, "binaryData").map(|(_, value)| decoded_size(value))).sum(), errors);
}

pub(super) fn check_secret(object: &Value, errors: &mut Errors) {
    let encoded = entries(object, "data").map(|(key, value)| (key, decoded_size(value)));
    let sizes: BTreeMap<_, _> = encoded.chain(entries(object, "stringData").map(|(key, it)| (key, it.len()))).collect();
    if let Some(flaw) = sizes.keys().filter(|key| !key.contains("${")).find_map(|key| config_key(key)) {
        errors.invalid(path!(data), REDACTED, flaw);
    }
    check_size(object, sizes.values().sum(), errors);

    let size = |key: &str| sizes.iter().find(|(own, _)| **own == key).map(|(_, size)| *size);
    let mut require = |key: &str, is_there: bool| (!is_there).then(|| errors.required(entry("data", key), ""));
    match json::text_at(object, "type") {
        _ if sizes.keys().any(|key| key.contains("${")) => {}
        "kubernetes.io/tls" => _ = ["tls.crt", "tls.key"].map(|key| require(key, size(key).is_some())),
        "kubernetes.io/basic-auth" => _ = require("username", size("username").or(size("password")).is_some()),
        "kubernetes.io/ssh-auth" => _ = require("ssh-privatekey", size("ssh-privatekey") > Some(0)),
        kind @ ("kubernetes.io/dockercfg" | "kubernetes.io/dockerconfigjson") => {
            let key = kind.replace("kubernetes.io/", ".");
            if require(&key, size(&key).is_some()).is_none() && is_no_json_object(object, &key) {
                errors.invalid(entry("data", &key), REDACTED, "not a JSON object");
            }
        }
        "kubernetes.io/service-account-token" => {
            const ACCOUNT: &str = "kubernetes.io/service-account.name";
            if json::at(object, "metadata.annotations").get(ACCOUNT).is_none_or(|name| name == "") {
                errors.required(path!(metadata.annotations[ACCOUNT]), "");
            }
        }
        _ => {}
    }
}

/// Whether a Secret's value is known, final and no JSON object.
fn is_no_json_object(object: &Value, key: &str) -> bool {
    let data = Data::of_secret(object).ok().filter(|_| object.get("sops").is_none());
    data.as_ref().and_then(|data| data.text.get(key)).map(|value| value.reveal()).is_some_and(|text| {
        // Tools that fill in Secrets leave `${NAME}` or `<path>` in a value's place.
        let is_placeholder = text.contains("${") || text.starts_with('<');
        !is_placeholder && serde_json::from_str::<Option<BTreeMap<String, IgnoredAny>>>(text).is_err()
    })
}
