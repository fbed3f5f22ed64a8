//! Tells a misspelt or misplaced field from one that is merely newer than podfate.

use crate::base::prelude::*;

/// An unknown field that was probably meant as a known one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Typo {
    pub field: FieldPath,
    pub key: String,
    pub advice: String,
}

/// Per struct: fields that belong elsewhere, and where.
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

/// What to do about `key`, which the struct `owner` with these `known` fields lacks.
pub(crate) fn advice(owner: &str, key: &str, known: &[&str]) -> Option<String> {
    if let Some((_, _, home)) = MISPLACED.iter().find(|(name, keys, _)| *name == owner && keys.contains(&key)) {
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
        .map(|name| (distance(word.as_bytes(), name.as_bytes()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// Edits between two words, ignoring case. Swapping neighbours is one edit.
fn distance(from: &[u8], to: &[u8]) -> usize {
    let same = |i: usize, j: usize| from[i].eq_ignore_ascii_case(&to[j]);
    let mut before = Vec::new();
    let mut above: Vec<usize> = (0..=to.len()).collect();
    for i in 0..from.len() {
        let mut row = vec![i + 1];
        for j in 0..to.len() {
            let mut best = (above[j] + usize::from(!same(i, j))).min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                best = best.min(before[j - 1] + 1);
            }
            row.push(best);
        }
        before = core::mem::replace(&mut above, row);
    }
    above[to.len()]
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
