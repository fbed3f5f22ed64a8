//! What `std` would bring, and short ways through k8s-openapi's many optional fields.

pub(crate) use alloc::borrow::ToOwned;
pub(crate) use alloc::boxed::Box;
pub(crate) use alloc::collections::{BTreeMap, BTreeSet};
pub(crate) use alloc::string::{String, ToString};
pub(crate) use alloc::vec::Vec;
pub(crate) use alloc::{format, vec};

pub(crate) use k8s_openapi::api::core::v1;

pub(crate) use super::field_path::{FieldPath, LazyPath, path};

pub(crate) type Labels = BTreeMap<String, String>;

pub(crate) trait OptionalList<T> {
    fn items(&self) -> &[T];
}

impl<T> OptionalList<T> for Option<Vec<T>> {
    fn items(&self) -> &[T] {
        self.as_deref().unwrap_or_default()
    }
}

pub(crate) trait OptionalText {
    fn text(&self) -> &str;

    /// The text, unless it is empty. Go does not tell an empty string from an absent one.
    fn given(&self) -> Option<&str> {
        Some(self.text()).filter(|text| !text.is_empty())
    }
}

impl OptionalText for Option<String> {
    fn text(&self) -> &str {
        self.as_deref().unwrap_or_default()
    }
}

pub(crate) trait OptionalFlag {
    fn on(&self) -> bool;
}

impl OptionalFlag for Option<bool> {
    fn on(&self) -> bool {
        *self == Some(true)
    }
}

pub(crate) trait OptionalMap<V> {
    fn entry_of(&self, key: &str) -> Option<&V>;
    fn entries(&self) -> alloc::collections::btree_map::Iter<'_, String, V>;
}

impl<V> OptionalMap<V> for Option<BTreeMap<String, V>> {
    fn entry_of(&self, key: &str) -> Option<&V> {
        self.as_ref()?.get(key)
    }

    fn entries(&self) -> alloc::collections::btree_map::Iter<'_, String, V> {
        self.as_ref().map(BTreeMap::iter).unwrap_or_default()
    }
}
