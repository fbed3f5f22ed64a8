//! The reports for CI systems.

use serde_json::json;

use crate::common::Folder;
use crate::samples::*;

/// One failure, one unknown, one pass, one object that is skipped and one that cannot be read.
pub fn mixed_release() -> Folder {
    let workloads = [deployment("web", UNSAFE_SYSCTL), deployment("job", NON_ROOT), deployment("api", PLAIN)];
    release(&[&workloads.concat(), SERVICE, "just: text\n"].concat())
}

#[test]
fn every_format_names_the_policy_and_counts_what_was_checked_and_skipped() {
    let (folder, policy) = (mixed_release(), podfate_host::Policy::embedded().unwrap());
    for format in ["text", "junit", "github", "markdown"] {
        let ran = folder.run(&check(&["-o", format])).exits(2).prints(policy.sha256());
        ran.prints("Checked 3 workloads").prints("Skipped 1 other object").prints("Could not read 1 part");
    }
    for format in ["json", "sarif"] {
        let ran = folder.run(&check(&["-o", format])).exits(2).prints(policy.sha256());
        ran.prints(r#""checked": 3"#).prints(r#""skipped": 1"#).prints(r#""unreadable": 1"#);
    }
}

#[test]
fn sarif_places_results_by_a_path_from_the_working_folder() {
    let folder = mixed_release();
    let absolute = folder.path().canonicalize().unwrap().join("app.yaml");
    for path in ["./app.yaml", absolute.to_str().unwrap()] {
        let run = &folder.run(&["check", path, "--cluster", "fleet.yaml", "-o", "sarif"]).json()["runs"][0];
        let result = &run["results"][0];
        assert_eq!([&result["ruleId"], &result["level"]], ["sysctl-forbidden", "error"]);
        assert_eq!(
            result["locations"][0]["physicalLocation"],
            json!({"artifactLocation": {"uri": "app.yaml"}, "region": {"startLine": 10, "startColumn": 36, "endColumn": 60}})
        );
        assert_eq!(run["tool"]["driver"]["rules"].as_array().unwrap().len(), 2);
        assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    }
}

#[test]
fn junit_has_a_case_for_each_workload_and_follows_fail_on() {
    let folder = mixed_release();
    let ran = folder.run(&check(&["-o", "junit"])).prints(r#"tests="4" skipped="1" errors="1" failures="1">"#);
    let case = |name: &str, rest: &str| format!("name=\"Deployment default/{name}\" classname=\"app.yaml\"{rest}");
    ran.prints(&case("web", ">\n            <failure message=\"kubelet: Sysctl"))
        .prints(r#" type="fails-somewhere">error[sysctl-forbidden]"#)
        .prints(&case("job", ">\n            <skipped "))
        .prints(&case("api", "/>"))
        .prints(r#"<error message="app.yaml:42:1: "#)
        .prints(r#" type="unreadable"/>"#);
    folder.run(&check(&["-o", "junit", "--fail-on", "unknown"])).prints(r#"skipped="0" errors="1" failures="2">"#);
}

#[test]
fn github_annotates_the_line_or_else_the_helm_template() {
    let ran = mixed_release().run(&check(&["-o", "github"]));
    ran.prints("::error file=app.yaml,line=10,col=36,endColumn=59,title=podfate sysctl-forbidden::kubelet: Sysctl")
        .prints("%0Apools: batch, general%0A")
        .prints("::error file=app.yaml,line=42,");

    let web = deployment("web", UNSAFE_SYSCTL);
    let piped = |input: &str| Folder::new().run_with_stdin(&["check", "-", "-o", "github"], input).exits(1);
    piped(&format!("# Source: shop/templates/web.yaml\n{web}")).prints("::error file=shop/templates/web.yaml,title=");
    piped(&web).prints("::error title=podfate sysctl-forbidden::");
}

#[test]
fn markdown_has_the_grid_and_fits_into_a_comment() {
    let ran = mixed_release().run(&check(&["-o", "markdown"]));
    ran.prints("| workload | verdict | `batch` | `edge` | `general` |\n| --- | --- | --- | --- | --- |\n")
        .prints("| `Deployment default/web` | **fails-somewhere** | **rejected** | runs | **rejected** |\n")
        .prints("- **error** `sysctl-forbidden` at `app.yaml:10`\n");

    let folder =
        release(&(0..300).map(|number| deployment(&format!("web-{number}"), UNSAFE_SYSCTL)).collect::<String>());
    let comment = folder.run(&check(&["-o", "markdown"])).prints("Not shown: ").prints("Checked 300 workloads").stdout;
    assert!(comment.len() < 65_536, "{} bytes", comment.len());
    let whole = folder.run(&check(&["-o", "markdown", "-v"])).stdout;
    assert_eq!(whole.matches("- **error**").count(), 300);
}
