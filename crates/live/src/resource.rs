//! The collections of the API, and their paths.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};

/// A collection of objects.
#[derive(Clone, Copy, Debug)]
pub struct Resource<'a> {
    /// The API version, such as `node.k8s.io/v1`.
    pub api_version: &'a str,
    /// The kind, such as `RuntimeClass`.
    pub kind: &'a str,
    /// The name in URLs, such as `runtimeclasses`.
    pub plural: &'a str,
    /// The namespace. `None` for every namespace, and for a kind that has none.
    pub namespace: Option<&'a str>,
}

#[allow(missing_docs, reason = "each is named after its kind")]
impl Resource<'static> {
    pub const EVENTS: Self = Self::new("v1", "Event", "events");
    pub const NODES: Self = Self::new("v1", "Node", "nodes");
    pub const NODE_FACTS: Self = Self::new("podfate.dev/v1alpha1", "NodeFacts", "nodefacts");
    pub const PODS: Self = Self::new("v1", "Pod", "pods");
}

impl<'a> Resource<'a> {
    const fn new(api_version: &'a str, kind: &'a str, plural: &'a str) -> Self {
        Self { api_version, kind, plural, namespace: None }
    }

    /// Narrows it to the objects of one namespace.
    pub fn within(self, namespace: &'a str) -> Self {
        Self { namespace: Some(namespace), ..self }
    }

    /// Whether it belongs to another API group than the core one, which every cluster has.
    pub(crate) fn is_in_a_group(&self) -> bool {
        self.api_version.contains('/')
    }

    /// Where discovery describes its group and version.
    pub(crate) fn group_path(&self) -> String {
        let root = if self.is_in_a_group() { "apis" } else { "api" };
        format!("/{root}/{}", self.api_version)
    }

    pub(crate) fn path(&self) -> String {
        let scope = self.namespace.map(|name| format!("/namespaces/{}", encode(name))).unwrap_or_default();
        format!("{}{scope}/{}", self.group_path(), self.plural)
    }

    pub(crate) fn path_of(&self, name: &str) -> String {
        format!("{}/{}", self.path(), encode(name))
    }

    /// The permission that `verb` needs, spelled as `kubectl auth can-i` takes it.
    pub(crate) fn permission(&self, verb: &str) -> String {
        let group = self.api_version.split_once('/').map(|(group, _)| format!(".{group}")).unwrap_or_default();
        let scope = self.namespace.map(|name| format!(" -n {name}")).unwrap_or_default();
        format!("{verb} {}{group}{scope}", self.plural)
    }
}

/// One segment of a path, or one value of a query.
pub(crate) fn encode(text: &str) -> PercentEncode<'_> {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_one_segment_of_its_path() {
        assert_eq!(Resource::PODS.within("a/b").path_of("c?d"), "/api/v1/namespaces/a%2Fb/pods/c%3Fd");
        assert_eq!(Resource::NODE_FACTS.path_of("n-1.é"), "/apis/podfate.dev/v1alpha1/nodefacts/n-1.%C3%A9");
    }
}
