//! `check --since`: a change, judged against what the same paths deployed before it.

use std::fs;

use serde_json::Value;

use crate::common::{Folder, Ran, git};
use crate::flux::kustomization;
use crate::{TOO_LITTLE, deployment};

const SETTINGS: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: red, size: big}}";

/// A repository whose one commit has these files.
fn committed(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.commit();
    folder
}

fn with_another_selector(deployment: &str) -> String {
    deployment.replace("{app: web}", "{app: shop}")
}

fn reader_of_the_settings() -> String {
    let variable = "          env: [{name: C, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}]\n";
    deployment("reader", "1Gi") + variable
}

impl Ran {
    /// Asserts each workload's `name change verdict`, followed by the rules of its errors.
    #[track_caller]
    fn changes(self, expected: &[&str]) -> Self {
        let row = |it: &Value| {
            let parts = [it].into_iter().chain(it["pools"].as_array().unwrap());
            let findings = parts.flat_map(|part| part["findings"].as_array().unwrap());
            let rules = findings.filter(|it| it["severity"] == "error").map(|it| &it["rule"]);
            let words = [&it["name"], &it["change"], &it["verdict"]].into_iter().chain(rules);
            Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
        };
        assert_eq!(Vec::from_iter(self.list("workloads").iter().map(row)), expected, "{}", self.stderr);
        self
    }
}

#[test]
fn a_refused_update_fails_and_the_repository_stays_as_it_was() {
    let web = deployment("web", "1Gi");
    let folder = committed(&[("web.yaml", &web), ("gone.txt", "")]);
    folder.write("web.yaml", with_another_selector(&web));
    folder.write("staged.txt", "");
    git(&folder, "add staged.txt");
    fs::remove_file(folder.path().join("gone.txt")).unwrap();
    let state = || (fs::read(folder.path().join(".git/index")).unwrap(), git(&folder, "--no-optional-locks status -s"));
    let before = state();

    folder.check(".").exits(0);
    folder.check(". --since HEAD").exits(1).changes(&["web updated fails immutable-field"]);
    folder.run(&["check", "web.yaml", "--since", "HEAD"]).exits(1).prints("web.yaml:5").prints("field is immutable");
    assert_eq!(state(), before);

    folder.write("web.yaml", deployment("web", "2Gi"));
    folder.check(". --since HEAD").exits(0).changes(&["web updated runs"]);
    folder.write("web.yaml", deployment("web", "1024Mi") + "          imagePullPolicy: IfNotPresent\n");
    folder.check(". --since HEAD").exits(0).changes(&["web unchanged runs"]);
}

#[test]
fn only_what_the_change_brings_fails_the_run() {
    let folder = committed(&[("old.yaml", &deployment("old", TOO_LITTLE))]);
    folder.run(&["check", ".", "--since", "HEAD"]).exits(0);
    folder.write("new.yaml", deployment("new", "1Gi"));
    folder.run(&["check", ".", "--since", "HEAD"]).exits(0).prints("known from before the change");
    folder.write("new.yaml", deployment("new", TOO_LITTLE));
    folder.run(&["check", ".", "--since", "HEAD"]).exits(1).prints("new.yaml:13");
}

#[test]
fn what_is_removed_or_shortened_breaks_an_untouched_workload() {
    let folder = committed(&[("reader.yaml", &reader_of_the_settings()), ("settings.yaml", SETTINGS)]);
    folder.write("settings.yaml", SETTINGS.replace(", size: big", ""));
    folder.check(". --since HEAD").exits(0).changes(&["reader unchanged runs"]);
    folder.write("settings.yaml", SETTINGS.replace("colour: red, ", ""));
    folder.check(". --since HEAD").exits(1).changes(&["reader unchanged fails env-source-missing"]);
    fs::remove_file(folder.path().join("settings.yaml")).unwrap();
    folder.check(". --since HEAD").exits(1).changes(&["reader unchanged fails env-source-missing"]);
}

#[test]
fn a_hang_is_new_although_its_risk_was_known() {
    let web = deployment("web", "1Gi") + "          ports: [{containerPort: 80, hostPort: 80}]\n";
    let pool = "{apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: one}, spec: {count: 1}}";
    let folder = committed(&[("web.yaml", &web), ("fleet.yaml", pool)]);
    let check =
        |more: &[&str]| folder.run(&[&["check", "web.yaml", "--since=HEAD", "--cluster=fleet.yaml"], more].concat());
    check(&[]).exits(0).prints("known[rollout-hangs]");
    folder.write("web.yaml", web.replace("web:1", "web:2"));
    check(&[]).exits(0).prints("warning[rollout-hangs]").prints("This update hangs, unless a pool grows.");
    check(&["--complete"]).exits(1).prints("error[rollout-hangs]");
}

#[test]
fn a_revision_that_is_not_there_is_named() {
    let origin = committed(&[("web.yaml", &deployment("web", "1Gi"))]);
    origin.write("web.yaml", deployment("web", "2Gi"));
    origin.commit();
    origin.check(". --since absent").exits(2).complains("the repository has no revision absent");
    origin.check(". --since=--output=file").exits(2).complains("no revision --output=file");

    let clone = Folder::new();
    git(&clone, &format!("clone --depth=1 file://{} .", origin.path().display()));
    clone.check(". --since HEAD~1").exits(2).complains("this clone is shallow, and lacks the revision HEAD~1");
    Folder::with(&[("web.yaml", "")]).check(". --since HEAD").exits(2).complains("is in no git repository");
}

#[test]
fn an_earlier_secret_is_not_quoted() {
    let secret =
        "{apiVersion: v1, kind: Secret, metadata: {name: db}, immutable: true, stringData: {password: hunter2}}";
    let folder = committed(&[("db.yaml", secret), ("web.yaml", &deployment("web", "1Gi"))]);
    folder.write("db.yaml", secret.replace("hunter2", "swordfish"));
    let ran = folder.check(". --since HEAD").exits(1).prints("immutable-field");
    ran.never_shows("hunter2").never_shows("swordfish").never_shows("aHVudGVyMg");
}

#[test]
#[ignore = "needs Helm"]
fn only_the_releases_that_the_change_can_touch_are_rendered() {
    let folder = Folder::new().with_chart("a").with_chart("b").with_chart("c");
    folder.write("a/templates/settings.yaml", SETTINGS);
    folder.write("b/templates/web.yaml", reader_of_the_settings());
    // Were it rendered, the run would end with 2.
    folder.write("c/templates/broken.yaml", "{{ fail \"broken\" }}");
    folder.commit();
    folder.check(".").exits(2);
    folder.check(". --since HEAD").exits(0).changes(&[]);

    folder.write("a/values.yaml", "memory: 1Gi");
    folder.check(". --since HEAD").exits(0).changes(&["a updated runs"]);
    fs::remove_file(folder.path().join("a/templates/settings.yaml")).unwrap();
    folder
        .check(". --since HEAD --exclude c")
        .exits(1)
        .changes(&["a updated runs", "reader unchanged fails env-source-missing"]);
}

#[test]
#[ignore = "needs Helm"]
fn a_policy_its_param_and_a_workload_meet_whichever_of_them_changes() {
    let policy = "apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: small}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [''], apiVersions: [v1], resources: [pods]}]}
  validations: [{expression: 'object.spec.containers.all(c, c.resources.limits.memory != params.data.banned)'}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: small}
spec: {policyName: small, validationActions: [Deny], paramRef: {name: sizes, parameterNotFoundAction: Allow}}
";
    let param = "{apiVersion: v1, kind: ConfigMap, metadata: {name: sizes}, data: {banned: 1Gi}}";
    let files = [
        ("policy/templates/policy.yaml", String::new(), policy),
        ("param/templates/sizes.yaml", param.replace("1Gi", "2Gi"), param),
        ("web/values.yaml", "memory: 512Mi".into(), "memory: 1Gi"),
    ];
    for (changed, before, after) in &files {
        let folder = Folder::new().with_chart("policy").with_chart("param").with_chart("web");
        files.iter().for_each(|(name, _, text)| _ = folder.write(name, text));
        folder.write(changed, before);
        folder.commit();
        folder.check(".").exits(0);
        folder.write(changed, after);
        folder.check(". --since HEAD").exits(1).prints("admission-policy-denied");
    }
}

#[test]
#[ignore = "needs kustomize"]
fn flux_recreates_what_it_may_force() {
    let web = deployment("web", "1Gi");
    let folder =
        committed(&[("clusters/prod/apps.yaml", &kustomization("apps", "./apps", "")), ("apps/web.yaml", &web)]);
    folder.write("apps/web.yaml", with_another_selector(&web));
    folder.check(". --since HEAD").exits(1).changes(&["web updated fails immutable-field"]);
    folder.write("clusters/prod/apps.yaml", kustomization("apps", "./apps", "  force: true"));
    folder.check(". --since HEAD").exits(0).changes(&["web updated runs"]);
}
