//! The cases in which podfate is known to differ from its recording.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::parts::{Mark, Part};

const FILE: &str = "tests/judge/differences.yaml";

static LISTED: LazyLock<Vec<Listed>> =
    LazyLock::new(|| serde_saphyr::from_str(include_str!("../differences.yaml")).expect(FILE));

/// Cases that differ in one way, for one reason.
#[derive(Deserialize)]
struct Listed {
    part: Part,
    /// How each line of the difference begins.
    differences: Vec<String>,
    cases: Vec<String>,
}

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
    let names_it = |case: &String| *case == scenario || *case == mark.name;
    let listed = LISTED.iter().find(|listed| listed.part == mark.part && listed.cases.iter().any(names_it));
    let explains = |listed: &Listed, line: &str| listed.differences.iter().any(|start| line.starts_with(start));
    match (mark.differences.as_slice(), listed) {
        ([], None) => Grade::Agrees,
        ([], Some(_)) => Grade::Fails(vec![format!("it agrees now; remove it from {FILE}")]),
        (lines, Some(listed)) if lines.iter().all(|line| explains(listed, line)) => Grade::KnownDifference,
        (lines, _) => Grade::Fails(lines.to_vec()),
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
