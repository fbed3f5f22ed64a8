//! Names full of markup, line breaks and terminal escapes stay text. The validators check the same reports.

use serde_json::json;

use crate::common::{Folder, Ran};
use crate::samples::pool;

pub const NAME: &str =
    "<img src=x>&amp;\"]]>``[l](http://x.example) \\| *b* @a {0}%0A,\n::error::x\r\u{1b}[2J\u{9b}\u{202e}\u{fffe}";
/// How `NAME` ends wherever it is shown.
pub const SPELLED_END: &str = r"\n::error::x\r\u{1b}[2J\u{9b}\u{202e}\u{fffe}";

/// Runs `command` with the name in every place where a user's text gets into a report.
pub fn run(command: &[&str], format: &str) -> Ran {
    let pod = |name: &str| {
        json!({
            "apiVersion": "v1", "kind": "Pod", "metadata": {"name": name},
            "spec": {
                "securityContext": {"runAsNonRoot": true, "sysctls": [{"name": "net.core.somaxconn", "value": "1"}]},
                "containers": [{"name": "app", "image": NAME.trim_end()}],
            },
        })
    };
    let other_kind = json!({"apiVersion": "v1", "kind": NAME});
    let unreadable = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"nodeSelector": {NAME: []}}});
    let config = json!({
        "apiVersion": "podfate.dev/v1alpha1", "kind": "CheckConfiguration",
        "waivers": [{"rule": "sysctl-forbidden", "name": "waived", "reason": NAME}],
    });
    let file = if cfg!(unix) { NAME.replace('/', "") } else { "app.json".to_owned() };
    let helm = format!("# Source: <img src=x>|`\u{202e}\n{}", ascii(&pod("helm").to_string()));
    let folder = Folder::with(&[
        (&file, &format!("{}\n{}\n{other_kind}\n", pod(NAME), pod("waived"))),
        ("unreadable.json", &unreadable.to_string()),
        ("helm.yaml", &helm),
        ("fleet.yaml", &ascii(&(pool(NAME, "linux", &[]) + &pool("plain", "linux", &[])))),
        (".podfate.yaml", &config.to_string()),
    ]);
    let files: &[&str] = if command[0] == "explain" { &[&file] } else { &[&file, "unreadable.json", "helm.yaml"] };
    folder.run(&[command, files, &["--cluster", "fleet.yaml", "-o", format]].concat())
}

/// JSON that YAML reads too, which allows fewer characters as they are.
fn ascii(json: &str) -> String {
    json.chars().map(|it| if it.is_ascii() { it.to_string() } else { format!("\\u{:04x}", u32::from(it)) }).collect()
}

#[track_caller]
fn assert_inert(text: &str) {
    let active = |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{202e}' | '\u{fffe}');
    assert!(!text.contains(active), "{text:?}");
    assert!(!text.lines().any(|line| line.starts_with("::error::x")), "{text}");
}

#[test]
fn no_format_lets_a_control_character_or_a_forged_line_through() {
    for command in [&["check"][..], &["what-if", "--host-users=false"]] {
        for format in ["text", "junit", "github", "markdown"] {
            let ran = run(command, format).exits(2).prints(SPELLED_END).complains("nodeSelector");
            assert_inert(&ran.stdout);
            assert_inert(&ran.stderr);
        }
    }
    assert_inert(&run(&["check"], "json").stdout);
    assert_inert(&run(&["check"], "sarif").stdout);
    for format in ["text", "json"] {
        assert_inert(&run(&["explain", "--workload", "waived", "--node", NAME], format).exits(1).stdout);
    }
}

#[test]
fn colour_adds_the_only_escapes() {
    let text = run(&["check", "--color", "always"], "text").prints("\u{1b}[0m").prints(SPELLED_END).stdout;
    assert!(!text.contains("\u{1b}[2J"));
}

#[test]
fn json_gives_the_name_back_as_it_was() {
    let report = run(&["check"], "json").json();
    assert_eq!(report["workloads"][0]["name"], NAME);
    assert_eq!(report["summary"]["checked"], 3);
    assert_eq!(report["summary"]["skippedKinds"][NAME], 1);
}

#[test]
fn sarif_makes_no_link_and_no_placeholder() {
    let result = &run(&["check"], "sarif").json()["runs"][0]["results"][0];
    let message = result["message"]["text"].as_str().unwrap();
    assert!(message.contains(r"\[l\](http://x.example)") && message.contains("{{0}}"), "{message}");
    assert!(!message.contains("[l]("), "{message}");
}

#[test]
fn github_gets_one_command_for_each_line() {
    let annotations = run(&["check"], "github").prints("{0}%250A,").stdout;
    for line in annotations.lines() {
        let (properties, _) = line.strip_prefix("::").and_then(|line| line.split_once("::")).expect(line);
        let properties = properties.split_once(' ').unwrap().1;
        let keys: Vec<_> = properties.split(',').map(|property| property.split('=').next().unwrap()).collect();
        assert!(keys == ["file", "line", "col", "endColumn", "title"] || keys == ["title"], "{line}");
    }
}
