//! Other people's validators and renderers read the reports. `.ci/steps/reports` installs them.

use std::env;

use crate::common::{Folder, Ran, command};
use crate::formats::mixed_release;
use crate::hostile;
use crate::samples::*;

/// Reports of a usual, a hostile, an empty and a piped input, and of a what-if.
fn reports(format: &str) -> Vec<String> {
    let piped = |input: &str| Folder::new().run_with_stdin(&["check", "-", "-o", format], input);
    let runs = [
        mixed_release().run(&check(&["-o", format])),
        hostile::run(&["check"], format),
        hostile::run(&["what-if", "--host-users=false"], format),
        piped(""),
        piped(&deployment("web", UNSAFE_SYSCTL)),
    ];
    runs.map(|ran| ran.stdout).into()
}

/// Runs a tool with the files' names as its last arguments.
fn run_on(tool: &[&str], extension: &str, contents: &[String]) -> Ran {
    let folder = Folder::new();
    let write = |(number, text)| folder.write(&format!("{number}.{extension}"), text);
    let files: Vec<_> = contents.iter().enumerate().map(write).collect();
    Ran::of(command(tool[0]).args(&tool[1..]).args(files).current_dir(folder.path()))
}

#[test]
#[ignore = "needs check-jsonschema and the SARIF Multitool: run .ci/steps/reports"]
fn sarif_is_valid() {
    let logs = reports("sarif");
    let spoilt = [logs[0].replace(r#""level": "error""#, r#""level": "fatal""#)];
    let by_schema =
        ["check-jsonschema", "--schemafile", &env::var("SARIF_SCHEMA").unwrap(), "--force-filetype", "json"];
    run_on(&by_schema, "sarif", &logs).exits(0);
    run_on(&by_schema, "sarif", &spoilt).exits(1).prints("fatal");

    // It has rules beyond the schema, exits 0 whatever it finds, and would try the links in a log.
    let multitool = ["unshare", "--net", "Sarif.Multitool", "validate"];
    let verdict = run_on(&multitool, "sarif", &logs).exits(0).prints("5 files scanned").stdout;
    assert!(!verdict.contains(": error "), "{verdict}");
    run_on(&multitool, "sarif", &[logs[0].replace(r#""endColumn": 60"#, r#""endColumn": 1"#)]).prints(": error ");
}

#[test]
#[ignore = "needs xmlschema: run .ci/steps/reports"]
fn junit_is_valid_and_gives_names_back_as_text() {
    let suites = reports("junit");
    let validate = ["xmlschema-validate", "--schema", &env::var("JUNIT_SCHEMA").unwrap()];
    run_on(&validate, "xml", &suites).exits(0);
    assert_ne!(run_on(&validate, "xml", &[suites[0].replace("<skipped ", "<passed ")]).code, 0);

    let first_name =
        "import sys, xml.etree.ElementTree as tree; print(tree.parse(sys.argv[1]).find('*/testcase').get('name'))";
    let start = hostile::NAME.lines().next().unwrap();
    run_on(&["python", "-c", first_name], "xml", &suites[1..2])
        .prints(&format!("Pod default/{start}{}\n", hostile::SPELLED_END));
}

#[test]
#[ignore = "needs GitHub's Markdown renderer: run .ci/steps/reports"]
fn markdown_renders_names_as_code_in_their_own_cells() {
    let render = "import sys, cmarkgfm; text = open(sys.argv[1], encoding='utf-8').read(); \
                  print(cmarkgfm.github_flavored_markdown_to_html(text, cmarkgfm.Options.CMARK_OPT_UNSAFE))";
    let html = run_on(&["python", "-c", render], "md", &[hostile::run(&["check"], "markdown").stdout]).exits(0).stdout;
    let ours = ["h2", "h3", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td", "strong", "code"];
    for piece in html.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        assert!(ours.contains(&tag.trim_start_matches('/')), "<{tag}> in:\n{html}");
        assert!(tag == "code" || !(text.contains("img") || text.contains("@a")), "{text:?} outside code in:\n{html}");
    }
    assert_eq!((html.matches("<th>").count(), html.matches("<td>").count()), (3 + 4, 12 + 12), "{html}");
}
