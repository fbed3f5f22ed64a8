//! The cases in which podfate is known to differ from its recording.

use crate::parts::{Mark, Part};

/// Scenarios whose pod the recorder's scripted runtime started, each with the rule by which `check` says that a real
/// runtime refuses it. Each differs on every recorded kubelet.
const REFUSED_BY_A_REAL_RUNTIME: [(&str, &str); 5] = [
    ("cgroup2/memory-qos/limit-below-a-page", "memory-limit-too-low"),
    ("mistakes/resources-memory-milli", "memory-limit-too-low"),
    ("userns/config/run-as-beyond-the-range", "id-outside-user-namespace"),
    ("userns/gates/unset-unknown-handler@userns", "runtime-handler-missing"),
    ("userns/gates/unset-unknown-handler@userns-off", "runtime-handler-missing"),
];

/// How a mark stands against the list of known differences.
#[derive(Debug, PartialEq)]
pub(crate) enum Grade {
    Agrees,
    /// It differs in exactly the listed way.
    KnownDifference,
    /// It differs in another way, or it is listed and agrees. These lines say how.
    Fails(Vec<String>),
}

pub(crate) fn grade(scenario: &str, mark: &Mark) -> Grade {
    let listed = REFUSED_BY_A_REAL_RUNTIME.iter().find(|(name, _)| *name == scenario && mark.part == Part::Check);
    let known = listed.map(|(_, rule)| format!("verdict: expected runs or degraded, got fails by [{rule}]"));
    match (mark.differences.as_slice(), known) {
        ([], None) => Grade::Agrees,
        ([], Some(_)) => Grade::Fails(vec!["it agrees now; remove it from tests/judge/src/known.rs".into()]),
        ([only], Some(known)) if *only == known => Grade::KnownDifference,
        (differences, _) => Grade::Fails(differences.to_vec()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listed_case_passes_only_with_its_own_difference() {
        let graded = |scenario, rules: &[&str]| {
            let lines = rules.iter().map(|rule| format!("verdict: expected runs or degraded, got fails by [{rule}]"));
            grade(scenario, &Mark { part: Part::Check, name: String::new(), differences: lines.collect() })
        };
        let listed = "mistakes/resources-memory-milli";
        assert_eq!(graded(listed, &["memory-limit-too-low"]), Grade::KnownDifference);
        assert_eq!(graded("another", &[]), Grade::Agrees);
        assert!(matches!(graded(listed, &[]), Grade::Fails(_)));
        assert!(matches!(graded(listed, &["command-not-found"]), Grade::Fails(_)));
        assert!(matches!(graded("another", &["memory-limit-too-low"]), Grade::Fails(_)));
    }
}
