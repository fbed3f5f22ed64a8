//! What is shown in a value's place.

use crate::common::Folder;

const SECRET: &str = "{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: aHVudGVyMg==}}";
const POD: &str = "\
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app
      command: [COMMAND]
      env:
        - {name: TOKEN, value: next-line}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
";

fn folder(command: &str) -> Folder {
    Folder::with(&[("all.yaml", &format!("{SECRET}\n---\n{}", POD.replace("COMMAND", command)))])
}

#[test]
fn explain_names_the_secret_unless_it_is_asked_for_the_value() {
    let folder = folder("mysql, -p$(PASSWORD)");
    let hidden = folder.run(&["explain", "all.yaml"]).exits(0).prints("-p<secret db/password>");
    assert!(!hidden.stdout.contains("hunter2"));
    folder.run(&["explain", "all.yaml", "--show-secrets"]).exits(0).prints("-phunter2");
}

#[test]
fn a_report_has_the_word_as_written_and_only_the_line_at_fault() {
    for format in ["text", "html"] {
        let ran = folder("mysql -p$(PASSWORD)").run(&["check", "all.yaml", "-o", format]).exits(1);
        let ran = ran.prints("command: [mysql -p$(PASSWORD)]");
        assert!(["hunter2", "next-line", "image: app"].iter().all(|text| !ran.stdout.contains(text)), "{}", ran.stdout);
    }
}

#[test]
fn an_error_in_a_secret_has_its_place_and_no_line() {
    for (value, cause) in [
        ("hunter2!", "data.password: the value is not base64"),
        ("2222", "data.password: expected a string, found a number; put the value in quotes"),
        ("hunter2: x", "invalid YAML"),
    ] {
        let secret = format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\ndata:\n  password: {value}\n");
        let ran = Folder::with(&[("db.yaml", &secret)]).run(&["check", "db.yaml"]).exits(2);
        let ran = ran.complains(cause).complains("db.yaml:5:");
        assert!(!ran.stderr.contains(value) && !ran.stderr.contains(" | "), "{}", ran.stderr);
    }
}

#[test]
fn a_secret_on_the_line_of_a_finding_is_left_out() {
    let pod =
        "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, command: [a b]}]}}";
    let folder = Folder::with(&[("all.yaml", &format!("{{apiVersion: v1, kind: List, items: [{pod}, {SECRET}]}}"))]);
    folder.run(&["check", "all.yaml"]).exits(1).prints(&format!("1 | ...{pod}\n"));
}

#[test]
fn a_broken_kubeconfig_has_its_place_and_no_line() {
    let folder = Folder::with(&[("config", "users:\n- name: me\n  user:\n    token: hunter2\n   username: me\n")]);
    let ran = folder.run(&["snapshot", "--kubeconfig", "config"]).exits(2);
    assert!(!ran.complains("config: it is not a valid kubeconfig at line 5").stderr.contains("hunter2"));
}
