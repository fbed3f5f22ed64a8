//! Tells a misspelt or misplaced field from one that is merely unknown.

use crate::base::prelude::*;

/// An unknown field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Typo {
    pub field: FieldPath,
    /// What to do, if it was probably meant as a known one.
    pub advice: Option<String>,
}

impl Typo {
    pub fn key(&self) -> &str {
        self.field.keys().last().unwrap_or_default()
    }
}

/// Fields that belong elsewhere, and where, for each struct.
const MISPLACED: &[(&str, &[&str], &str)] = &[
    (
        "PodSecurityContext",
        &["allowPrivilegeEscalation", "capabilities", "privileged", "procMount", "readOnlyRootFilesystem"],
        "each container's securityContext",
    ),
    (
        "SecurityContext",
        &["fsGroup", "fsGroupChangePolicy", "supplementalGroups", "supplementalGroupsPolicy", "sysctls"],
        "the pod's securityContext",
    ),
    ("PodSecurityContext", HOST_NAMESPACES, "the pod's spec"),
    ("SecurityContext", HOST_NAMESPACES, "the pod's spec"),
    ("Container", HOST_NAMESPACES, "the pod's spec"),
    ("Container", &["affinity", "nodeSelector", "tolerations", "volumes"], "the pod's spec"),
    ("Container", &["capabilities", "privileged", "runAsNonRoot", "runAsUser"], "the container's securityContext"),
    ("Container", &["limits", "requests"], "the container's resources"),
    ("PodSpec", &["fsGroup", "runAsNonRoot", "runAsUser", "sysctls"], "the pod's securityContext"),
];
const HOST_NAMESPACES: &[&str] = &["hostIPC", "hostNetwork", "hostPID", "hostUsers"];

/// What to do about `key`, which the struct `workload` with these `known` fields lacks.
pub(crate) fn advice(workload: &str, key: &str, known: &[&str]) -> Option<String> {
    if let Some((_, _, home)) = MISPLACED.iter().find(|(name, keys, _)| *name == workload && keys.contains(&key)) {
        return Some(format!("Move `{key}` to {home}."));
    }
    nearest(key, known.iter().copied()).map(|meant| format!("Did you mean `{meant}`?"))
}

/// The known name that `word` is a slip of, if any. Longer words may be further off.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match word.len() {
        0..5 => 0,
        5..10 => 1,
        _ => 2,
    };
    known
        .filter(|name| name.len().abs_diff(word.len()) <= allowed)
        .filter_map(|name| Some((distance(word.as_bytes(), name.as_bytes(), allowed)?, name)))
        .min()
        .map(|(_, name)| name)
}

/// Edits between two words, ignoring case, or `None` if they are more than `allowed`. Swapping neighbours is one edit.
fn distance(from: &[u8], to: &[u8], allowed: usize) -> Option<usize> {
    let shared = from.iter().zip(to).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let (from, to) = (from.get(shared..)?, to.get(shared..)?);
    if from.is_empty() && to.is_empty() {
        return Some(0);
    }
    let still_allowed = allowed.checked_sub(1)?;
    let is_swap = matches!((from, to), ([a, b, ..], [c, d, ..]) if [*a, *b].eq_ignore_ascii_case(&[*d, *c]));
    // How many letters of each word an edit uses up: a change, a removal, an insertion, a swap.
    let edits = [(1, 1), (1, 0), (0, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    edits.filter_map(|(a, b)| Some(1 + distance(from.get(a..)?, to.get(b..)?, still_allowed)?)).min()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn slips_are_near_and_new_fields_are_not() {
        let known = ["hostUsers", "hostPID", "securityContext", "os"];
        for (word, meant) in [
            ("hostuser", Some("hostUsers")),
            ("hostUsres", Some("hostUsers")),
            ("hostPid", Some("hostPID")),
            ("security_contxt", Some("securityContext")),
            ("OS", Some("os")),
            ("on", None),
            ("hostCgroups", None),
        ] {
            assert_eq!(nearest(word, known.into_iter()), meant, "{word}");
        }
    }
}
