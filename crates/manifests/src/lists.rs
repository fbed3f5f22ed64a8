//! A document's tree to its objects: itself, or a list's items.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::fault::Fault;
use crate::packed::Packed;
use crate::scalar::Scalar;
use crate::source::confidential;
use crate::tree::{Node, Value};

/// Writes an object's tree out as JSON.
fn pack(node: &Node) -> Packed {
    let mut json = Vec::with_capacity(node.range.len());
    node.write_json(&mut json);
    let metadata = |key| node.get("metadata")?.text(key).map(str::to_owned);
    Packed {
        json: serde_json::from_slice::<&RawValue>(&json).expect("a tree is written as JSON").into(),
        range: node.range.clone(),
        api_version: node.text("apiVersion").map(str::to_owned),
        kind: node.text("kind").map(str::to_owned),
        namespace: metadata("namespace"),
        name: metadata("name"),
        outline: node.has_alias.then(|| Arc::new(node.outline())),
        confidential: confidential::ranges(node),
    }
}

/// Packs a list's item, without a blank `kind` and `apiVersion`, which the list may fill in.
pub(crate) fn pack_item(node: &Node) -> Packed {
    let is_blank = |key: &str| matches!(key, "kind" | "apiVersion") && node.text(key).is_none();
    match &node.value {
        Value::Map(entries) if entries.iter().any(|entry| is_blank(&entry.key)) => {
            let kept = entries.iter().filter(|entry| !is_blank(&entry.key)).cloned().collect();
            pack(&Node { value: Value::Map(kept), ..node.clone() })
        }
        _ => pack(node),
    }
}

/// Whether kubectl takes it for a list: any object with `items`. Without a kind it is no object, but perhaps crictl's
/// output.
pub(crate) fn is_list(node: &Node) -> bool {
    node.text("kind").is_some() && node.get("items").is_some()
}

pub(crate) fn unwrap(root: Node, emit: &mut impl FnMut(Result<Packed, Fault>)) {
    match root.value {
        Value::Scalar(Scalar::Null) => {}
        Value::Scalar(_) => emit(Err(Fault::new(root.range.start, "this document is a bare value, not an object"))),
        _ if is_list(&root) => unwrap_list(root, emit),
        _ => emit(Ok(pack(&root))),
    }
}

fn unwrap_list(list: Node, emit: &mut impl FnMut(Result<Packed, Fault>)) {
    let Some(items) = list.get("items") else { return };
    let items = match &items.value {
        Value::List(items) => items.to_vec(),
        Value::Scalar(Scalar::Null) => return,
        _ => return emit(Err(Fault::new(items.range.start, "`items` must be a list"))),
    };
    let api_version = list.text("apiVersion").map(str::to_owned);
    let kind = list.text("kind").map(|kind| kind.strip_suffix("List").unwrap_or(kind).to_owned());
    // The items' text can now be moved out instead of copied.
    drop(list);
    for item in items {
        let mut packed = match item.value {
            Value::Map(_) if is_list(&item) => {
                unwrap_list(item, emit);
                continue;
            }
            Value::Map(_) => pack_item(&item),
            Value::Packed(packed) => Rc::unwrap_or_clone(packed),
            _ => {
                emit(Err(Fault::new(item.range.start, "this item of the list is not an object")));
                continue;
            }
        };
        packed.inherit_type((api_version.as_deref(), kind.as_deref().filter(|kind| !kind.is_empty())));
        emit(Ok(packed));
    }
}
