//! One object as compact JSON, with the few fields that are asked for without parsing it.

use std::ops::Range;
use std::sync::Arc;

use podfate_api::Json;

use crate::outline::Outline;

/// An object that no longer needs its tree.
#[derive(Clone)]
pub(crate) struct Packed {
    pub json: Json,
    pub range: Range<usize>,
    pub api_version: Option<String>,
    pub kind: Option<String>,
    pub namespace: Option<String>,
    pub name: Option<String>,
    /// Where its fields stand. It is made at once only if the object's own text is not enough to make it later.
    pub outline: Option<Arc<Outline>>,
    /// The parts of its text that no report may show.
    pub confidential: Vec<Range<usize>>,
}

impl Packed {
    /// Gives an item the type of its list, since the API server leaves the kind out of a PodList's items.
    pub fn inherit_type(&mut self, (api_version, kind): (Option<&str>, Option<&str>)) {
        let (None, None, Some(api_version), Some(kind)) = (&self.kind, &self.api_version, api_version, kind) else {
            return;
        };
        let mut head = serde_json::json!({"apiVersion": api_version, "kind": kind}).to_string();
        if self.json.as_str() != "{}" {
            head.pop();
            head.push(',');
            head.push_str(&self.json.as_str()[1..]);
        }
        self.json = Json::new(head).expect("two objects are joined as JSON");
        self.api_version = Some(api_version.to_owned());
        self.kind = Some(kind.to_owned());
    }
}
