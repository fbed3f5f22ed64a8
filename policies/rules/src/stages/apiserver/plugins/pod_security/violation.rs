//! One failed check, and the server's ways of listing who is at fault.

use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, Pod};

pub(super) struct Violation {
    pub reason: &'static str,
    pub detail: String,
    /// The first place to change.
    pub field: FieldPath,
}

/// The parts of a pod that fail one check, and the values for which they do.
#[derive(Default)]
pub(super) struct Offenders<'a> {
    pub has_pod: bool,
    pub containers: Vec<&'a str>,
    pub values: BTreeSet<String>,
    first: Option<FieldPath>,
}

impl<'a> Offenders<'a> {
    /// The containers for which `bad_values` gives any. `field` leads from a container to the setting.
    pub fn among<I: IntoIterator<Item = String>>(
        pod: &'a Pod,
        field: FieldPath,
        bad_values: impl Fn(ContainerRef<'a>) -> I,
    ) -> Self {
        let mut offenders = Self::default();
        for container in pod.containers() {
            let mut values = bad_values(container).into_iter().peekable();
            if values.peek().is_some() {
                offenders.containers.push(&container.spec.name);
                offenders.values.extend(values);
                offenders.first.get_or_insert_with(|| container.path().join(field.clone()));
            }
        }
        offenders
    }

    /// The containers whose security context `is_bad`. `setting` leads from there to the field.
    pub fn by_context(pod: &'a Pod, setting: FieldPath, is_bad: impl Fn(&v1::SecurityContext) -> bool) -> Self {
        Self::with_values(pod, setting, |context| is_bad(context).then(String::new))
    }

    /// Finds the offenders of a check that lists the bad values.
    pub fn with_values<I: IntoIterator<Item = String>>(
        pod: &'a Pod,
        setting: FieldPath,
        bad_values: impl Fn(&v1::SecurityContext) -> I,
    ) -> Self {
        let unset = v1::SecurityContext::default();
        let of_container = |container: ContainerRef| {
            bad_values(container.security_context.as_ref().unwrap_or(&unset)).into_iter().collect::<Vec<_>>()
        };
        Self::among(pod, path!(securityContext).join(setting), of_container)
    }

    /// Adds the pod itself, if `bad_values` gives any for its security context.
    pub fn and_pod<I: IntoIterator<Item = String>>(
        mut self,
        pod: &Pod,
        setting: FieldPath,
        bad_values: impl Fn(&v1::PodSecurityContext) -> I,
    ) -> Self {
        for value in pod.spec.security_context.iter().flat_map(bad_values) {
            self.values.insert(value);
            (self.has_pod, self.first) = (true, Some(path!(spec.securityContext).join(setting.clone())));
        }
        self
    }

    /// Names the offenders, such as `pod and containers "a", "b"`.
    pub fn who(&self) -> String {
        let containers =
            format!("{} {}", plural(self.containers.len(), "container", "containers"), quoted(&self.containers));
        match (self.has_pod, self.containers.is_empty()) {
            (true, true) => "pod".into(),
            (true, false) => format!("pod and {containers}"),
            (false, _) => containers,
        }
    }

    pub fn uses(&self) -> &'static str {
        plural(self.containers.len(), "uses", "use")
    }

    /// Makes the violation. `None` if nobody is at fault.
    pub fn violate(&self, reason: &'static str, detail: impl FnOnce(&Self) -> String) -> Option<Violation> {
        Some(Violation { reason, field: self.first.clone()?, detail: detail(self) })
    }
}

pub(super) fn plural(count: usize, one: &'static str, several: &'static str) -> &'static str {
    if count == 1 { one } else { several }
}

/// Lists items in quotes, but not escaped.
pub(super) fn quoted(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(items.into_iter().map(|item| format!("\"{}\"", item.as_ref())), ", ")
}

pub(super) fn joined(items: impl IntoIterator<Item = impl AsRef<str>>, separator: &str) -> String {
    items.into_iter().map(|item| item.as_ref().to_owned()).collect::<Vec<_>>().join(separator)
}
