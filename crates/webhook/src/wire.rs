//! The AdmissionReview envelope. The request inside it goes to the policy as the text that arrived.

use std::borrow::Cow;
use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use podfate_api::{Json, Review as Answer};
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::failure::Failure;

/// The inner AdmissionRequest.
pub fn request(body: &[u8]) -> Result<Json, Failure> {
    #[derive(Deserialize)]
    struct Envelope {
        request: Json,
    }
    let envelope: Envelope = serde_json::from_slice(body).map_err(|_| Failure::Malformed)?;
    Ok(envelope.request)
}

/// `request.uid`, even from a body that is cut off or broken after it. The API server ignores an answer without it.
pub fn uid(body: &[u8]) -> Option<String> {
    let mut found = None;
    let search = Search { path: &["request", "uid"], found: &mut found };
    // The search leaves the rest unread, which the parser reports as an error.
    let _ = search.deserialize(&mut serde_json::Deserializer::from_slice(body));
    found
}

struct Search<'a> {
    path: &'a [&'a str],
    found: &'a mut Option<String>,
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if !self.path.is_empty() {
            return deserializer.deserialize_map(self);
        }
        *self.found = Some(String::deserialize(deserializer)?);
        Ok(())
    }
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<Cow<str>>()? {
            if key == self.path[0] {
                return map.next_value_seed(Search { path: &self.path[1..], found: self.found });
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

impl From<Failure> for Answer {
    fn from(failure: Failure) -> Self {
        Self { allowed: true, warnings: vec![failure.warning()], ..Self::default() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Review<'a> {
    api_version: &'static str,
    kind: &'static str,
    response: Response<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Response<'a> {
    uid: &'a str,
    allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    patch_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patch: Option<String>,
}

#[derive(Serialize)]
struct Status<'a> {
    code: u16,
    reason: &'static str,
    message: &'a str,
}

/// The AdmissionReview that carries `answer`.
pub fn response(uid: &str, answer: &Answer) -> Vec<u8> {
    let message = answer.message.as_deref().unwrap_or_default();
    let patch = (!answer.patch.is_empty()).then(|| BASE64_STANDARD.encode(json(&answer.patch)));
    let response = Response {
        uid,
        allowed: answer.allowed,
        status: (!answer.allowed).then_some(Status { code: 403, reason: "Forbidden", message }),
        warnings: &answer.warnings,
        patch_type: patch.is_some().then_some("JSONPatch"),
        patch,
    };
    json(&Review { api_version: "admission.k8s.io/v1", kind: "AdmissionReview", response })
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("strings and numbers always serialize")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_uid_of_the_request_and_no_other() {
        for (body, expected) in [
            (r#"{"kind":"AdmissionReview","request":{"uid":"a","object":{"#, Some("a")),
            (r#"{"uid":"x","request":{"object":{"metadata":{"uid":"y"}},"uid":"a"}}"#, Some("a")),
            (r#"{"request":{"uid":7}}"#, None),
            (r#"{"request":null}"#, None),
            ("[]", None),
        ] {
            assert_eq!(uid(body.as_bytes()).as_deref(), expected, "{body}");
        }
    }
}
