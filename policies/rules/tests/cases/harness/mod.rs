//! Finds the case files and runs them. The tests of the command line include this module too.

pub mod case;
mod compare;
pub mod input;
pub mod reply;

use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use serde_json::Value;

use case::{Case, Expected, Table};
use reply::Reply;

pub const ENDING: &str = ".cases.yaml";

/// A way to put cases to podfate.
pub struct Runner {
    /// The folder of the rules' crate.
    pub rules: &'static str,
    /// Reads the text of the named case file.
    pub read: fn(&str, &str) -> Vec<Table>,
    pub ask: fn(&Case) -> Reply,
    /// Only the binary gives exit codes, and the lines of findings.
    pub is_binary: bool,
}

impl Runner {
    fn cases(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        for path in case_files(Path::new(self.rules)) {
            let file = Path::new("rules").join(path.strip_prefix(self.rules).unwrap());
            cases.extend(self.parse(&file.to_string_lossy(), &fs::read_to_string(path).unwrap()));
        }
        cases
    }

    /// Runs every case, or those whose place or title has the text of the variable `CASES`.
    pub fn run_cases(&self) {
        let wanted = env::var("CASES").unwrap_or_default();
        let mut cases = self.cases();
        cases.retain(|case| case.title.contains(&wanted));
        assert!(!cases.is_empty(), "no case matches CASES={wanted}");

        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        let failures: Vec<String> = thread::scope(|scope| {
            let shares = cases.chunks(cases.len().div_ceil(threads));
            let workers: Vec<_> = shares.map(|share| scope.spawn(|| self.failures(share))).collect();
            workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
        });
        assert!(failures.is_empty(), "{} of {} cases fail:\n\n{}", failures.len(), cases.len(), failures.join("\n"));
        println!("{} cases hold", cases.len());
    }

    /// Each of these rules must have a case that gives its finding's field and fix.
    pub fn find_a_case_for<'a>(&self, rules: impl Iterator<Item = &'a Value>) {
        let rules: BTreeSet<&str> = rules.map(|rule| rule["id"].as_str().unwrap()).collect();
        let findings = self.cases().into_iter().flat_map(|case| case.findings);
        let complete: Vec<_> = findings.filter(|finding| finding.field.is_some() && finding.fix.is_some()).collect();
        let covered: BTreeSet<&str> = complete.iter().map(Expected::rule).collect();
        assert_eq!(
            Vec::from_iter(rules.symmetric_difference(&covered)),
            [&""; 0],
            "rules without a case, or the reverse"
        );
    }

    /// Shows that each kind of expectation can fail.
    pub fn try_wrong_expectations(&self) {
        const RIGHT: &str = "
case: sample
spec: |
  restartPolicy: Never
  securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]}  # <-
verdict: fails
outcome: rejected
starts: false
stage: kubelet
exits: 1
answer: {summary: {checked: 1, absent: null}}
findings: [{is: error sysctl-forbidden, field: 'spec.securityContext.sysctls[0].name', fix: Remove, says: forbidden}]
";
        let failures = |text: &str| self.failures(&self.parse("sample.yaml", text));
        assert_eq!(failures(RIGHT), [""; 0]);
        for (right, wrong) in [
            ("  # <-", ""),
            ("verdict: fails", "verdict: runs"),
            ("outcome: rejected", "outcome: runs"),
            ("starts: false", "starts: true"),
            ("starts: false", "starts: null"),
            ("stage: kubelet", "stage: runtime"),
            ("stage: kubelet", "stage: {stock-linux: null}"),
            ("exits: 1", "exits: 0"),
            ("checked: 1", "checked: 2"),
            ("absent: null", "skipped: null"),
            ("is: error", "is: warning"),
            ("sysctls[0]", "sysctls[1]"),
            ("fix: Remove", "fix: Keep"),
            ("fix: Remove", "fix: ''"),
            ("says: forbidden", "says: allowed"),
            ("says: forbidden", "pools: [other]"),
            ("findings:", "# findings:"),
            ("verdict: fails", "refused: anything"),
        ] {
            let failures = failures(&RIGHT.replace(right, wrong));
            assert!(failures.concat().starts_with("sample.yaml:2: sample\n"), "{wrong}: {failures:?}");
        }
        // Only the command knows lines.
        assert_eq!(failures(&RIGHT.replace("Never", "Never  # <-")).len(), usize::from(self.is_binary));
    }

    fn parse(&self, file: &str, text: &str) -> Vec<Case> {
        let cases = case::of_tables(file, (self.read)(file, text));
        assert!(!cases.is_empty(), "{file} holds no case");
        cases
    }

    fn failures(&self, cases: &[Case]) -> Vec<String> {
        let mut failures = Vec::new();
        for case in cases {
            let faults = match std::panic::catch_unwind(|| (self.ask)(case)) {
                Ok(reply) => compare::faults(case, &reply, self.is_binary),
                Err(_) => vec!["it panics, as printed above".into()],
            };
            if !faults.is_empty() {
                failures.push(format!("{}\n  {}\n", case.title, faults.join("\n  ")));
            }
        }
        failures
    }
}

pub fn case_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(case_files(&path));
        } else if path.to_string_lossy().ends_with(ENDING) {
            files.push(path);
        }
    }
    files.sort();
    files
}
