//! The configuration file.

use crate::samples::*;

const HEAD: &str = "apiVersion: podfate.dev/v1alpha1\nkind: CheckConfiguration\n";

#[test]
fn a_waiver_lifts_only_what_it_names_and_stays_visible() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    folder
        .write(".podfate.yaml", format!("{HEAD}waivers: [{{rule: sysctl-forbidden, name: web, reason: on its way}}]"));
    let ran = folder.run(&check(&[])).exits(0).prints("waived[sysctl-forbidden]").prints("= waiver: on its way");
    ran.prints("waived  runs  waived").prints("Waived 1 finding.").prints("Configured by .podfate.yaml.");
    folder.run(&["explain", "app.yaml"]).exits(0);
    let sarif = folder.run(&check(&["-o", "sarif"])).json();
    assert_eq!(sarif["runs"][0]["properties"]["waived"][0]["suppressions"][0]["justification"], "on its way");
    assert!(!folder.run(&check(&["-o", "github"])).stdout.contains("::error"));

    folder.write("app.yaml", deployment("other", UNSAFE_SYSCTL));
    folder.run(&check(&[])).exits(1);
}

#[test]
fn the_flag_outranks_the_file_and_a_named_file_the_default_one() {
    let folder = release(&deployment("web", NON_ROOT));
    folder.write(".podfate.yaml", format!("{HEAD}failOn: unknown"));
    folder.write("lax.yaml", HEAD);
    folder.run(&check(&[])).exits(1);
    folder.run(&check(&["--fail-on", "fails"])).exits(0);
    folder.run(&check(&["--config", "lax.yaml"])).exits(0);
    folder.run(&check(&["--config", "absent.yaml"])).exits(2).complains("absent.yaml");
}

#[test]
fn a_custom_kind_is_judged_at_its_configured_path() {
    let runner = format!(
        "apiVersion: ci.example/v1\nkind: Runner\nmetadata: {{name: r}}\nspec:\n  pod:\n    spec:\n      \
         {UNSAFE_SYSCTL}\n      containers: [{{name: a, image: a}}]\n"
    );
    let folder = release(&runner);
    folder.run(&check(&[])).exits(2).prints("1 Runner");
    folder.write(
        ".podfate.yaml",
        format!("{HEAD}customKinds: [{{group: ci.example, kind: Runner, template: spec.pod}}]"),
    );
    folder.run(&check(&[])).exits(1).prints("--> app.yaml:7:").prints("Runner default/r");
}

#[test]
fn a_list_or_map_may_be_left_without_a_value_and_a_variable_may_be_a_number() {
    let folder = release(&deployment("web", PLAIN));
    for body in [
        "failOn:\nwaivers:\ncustomKinds:\nexclude:\nreleases:\nenvironments:",
        "customKinds: [{group: '', kind: Runner, template: spec.pod}]",
        "releases: [{path: app.yaml, values: }]",
        "environments: {a: , b: {cluster: , variables: }, c: {variables: {A: 1, B: true, C: }}}",
    ] {
        folder.write(".podfate.yaml", format!("{HEAD}{body}\n"));
        folder.run(&check(&[])).exits(0).prints("Configured by .podfate.yaml.");
    }
}

#[test]
fn each_fault_is_refused_at_its_line() {
    let faults = [
        ("failon: unknown", 3, "failon: unknown field `failon`, expected one of `apiVersion`, `kind`, `failOn`"),
        (
            "failOn: warning",
            3,
            "failOn: expected one of fails, fails-somewhere, unschedulable, unknown, degraded, never",
        ),
        ("waivers: {}", 3, "waivers: invalid type: map, expected a sequence"),
        ("waivers:\n- sysctl-forbidden", 4, "expected a map with rule and reason"),
        ("waivers:\n- rule: sysctl-forbidden", 4, "waivers[0]: missing field `reason`"),
        ("waivers:\n- rule: sysctl-forbidden\n  reason: ' '", 5, "waivers[0].reason: this key must not be empty"),
        ("waivers:\n- {rule: a, reason: b,\n  name: }", 5, "waivers[0].name: this key must not be empty"),
        (
            "waivers:\n- {rule: a, reason: b,\n  name: 7}",
            5,
            "waivers[0].name: invalid type: integer `7`, expected a string",
        ),
        (
            "waivers:\n- {rule: a, reason: b,\n  label: x}",
            5,
            "waivers[0].label: unknown field `label`, expected one of `rule`, `reason`",
        ),
        ("waivers:\n- reason: b\n  rule: sysctl-forbiden", 5, "did you mean sysctl-forbidden?"),
        ("customKinds:\n- kind: Runner", 4, "customKinds[0]: missing field `template`"),
        ("environments:\n  eu.prod:\n    variables:\n      A: [1]", 6, "variables.A: expected a string"),
        ("---\nfailOn: never", 4, "a second document"),
    ];
    let folder = release(&deployment("web", PLAIN));
    for (body, line, message) in faults {
        folder.write(".podfate.yaml", format!("{HEAD}{body}\n"));
        let ran = folder.run(&check(&[])).exits(2).complains(message).complains(&format!("--> .podfate.yaml:{line}:"));
        assert_eq!(ran.stdout, "");
    }
    folder.write(".podfate.yaml", "apiVersion: podfate.dev/v2\nkind: CheckConfiguration\n");
    folder.run(&check(&[])).exits(2).complains("`apiVersion: podfate.dev/v1alpha1`").complains(".podfate.yaml:1:");
}
