//! The manual says what the program does.

use std::{env, fs};

use podfate_host::Policy;
use serde_json::{Value, json};

use crate::common::pages::{lines_match, run_page};
use crate::common::{Folder, repository};

/// Who objects, in the order in which a pod meets them.
const SOURCES: [(&str, &str); 5] = [
    ("api-server", "The API server"),
    ("scheduler", "The scheduler"),
    ("kubelet", "The kubelet"),
    ("runtime", "The container runtime and the kernel"),
    ("podfate", "podfate's own advice"),
];

#[test]
#[ignore = "needs Helm: run .ci/steps/reports"]
fn the_ci_page_runs() {
    run_page("docs/ci.md");
}

#[test]
#[ignore = "needs Helm and kustomize: run .ci/steps/reports"]
fn the_page_on_repositories_runs() {
    run_page("docs/repositories.md");
}

#[test]
#[ignore = "needs Helm: run .ci/steps/reports"]
fn the_tutorial_runs() {
    run_page("docs/tutorial.md");
}

#[test]
#[cfg(unix)]
fn the_pages_that_need_only_podfate_run() {
    for page in ["cluster-files", "fleets", "images", "input", "namespace-policy", "readiness"] {
        run_page(&format!("docs/{page}.md"));
    }
}

#[test]
#[cfg(unix)]
fn the_readme_shows_real_output() {
    run_page("README.md");
}

#[test]
fn a_page_matches_only_what_it_shows() {
    let matches =
        |page: &[&str], output| lines_match(&page.iter().map(|line| line.to_string()).collect::<Vec<_>>(), output);
    assert!(matches(&["a", "...", "sha256:...", "..."], &["a", "b", "c", "sha256:12"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["...", "b", "...", "a"], &["a", "b"]));
    assert!(!matches(&["a...c"], &["abd"]));
}

#[test]
fn the_command_reference_has_every_command_and_the_flags_of_its_own() {
    let page = fs::read_to_string(repository().join("docs/commands.md")).unwrap();
    let help = |args: &[&str]| Folder::new().run(args).exits(0).stdout;
    let overview = help(&["-h"]);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help") {
        assert!(page.contains(&format!("| `{command}")), "docs/commands.md lacks `{command}`");
    }
    for text in ["check", "explain", "what-if"].map(|command| help(&[command, "-h"])) {
        for flag in text.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help") {
            let flag = flag.split(|it: char| it != '-' && !it.is_alphanumeric()).next().unwrap();
            assert!(page.contains(flag), "docs/commands.md lacks {flag}");
        }
    }
}

#[test]
fn the_rule_reference_is_what_the_component_says() {
    let (path, page) = (repository().join("docs/rules.md"), rule_reference());
    if env::var_os("PODFATE_UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|found| found.replace("\r\n", "\n") == page);
    assert!(is_current, "docs/rules.md is stale: run this test with PODFATE_UPDATE_DOCS=1");
}

fn rule_reference() -> String {
    let answer = Policy::embedded().unwrap().call("rules", &json!({})).unwrap();
    let mut rules = answer["rules"].as_array().unwrap().clone();
    let mut page = "# Rules

<!-- Generated from the component: PODFATE_UPDATE_DOCS=1 cargo test --workspace --test reports rule_reference -->

Every finding names one of these rules. `podfate rules ID` prints a rule's text with an example and its fix.
An id never changes, so it is safe in a [waiver](ci.md#waivers) or a script.

The rules are grouped by who objects, which is a finding's `source`. One rule may give findings of several severities:
an `error` on a node that is known to refuse the pod, say, and an `unknown` on one whose setting nobody gave.
"
    .to_owned();
    for (source, title) in SOURCES {
        page += &format!("\n## {title} (`{source}`)\n");
        page.extend(rules.extract_if(.., |rule| rule["source"] == source).map(|rule| section(&rule)));
    }
    assert!(rules.is_empty(), "these rules have a source that the reference lacks: {rules:?}");
    page
}

fn section(rule: &Value) -> String {
    let [id, summary, help] = ["id", "summary", "help"].map(|key| rule[key].as_str().unwrap());
    let (prose, _example) = help.rsplit_once("\n\nFor example, ").unwrap();
    let upstream = rule["upstream"].as_str().map(|code| format!("\nUpstream: `{code}`\n")).unwrap_or_default();
    format!("\n### `{id}`\n\n{summary}\n\n{prose}\n{upstream}")
}
