//! `helm upgrade` on the test cluster, predicted by `--since` and by `--live`.

use crate::common::{Folder, Ran, command};
use crate::real_cluster::{kubectl, podfate};

const DEPLOYMENT: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  strategy: {rollingUpdate: {maxUnavailable: {{ .Values.unavailable }} }}
  selector: {matchLabels: {app: {{ .Values.app }} }}
  template:
    metadata: {labels: {app: {{ .Values.app }} }}
    spec:
      terminationGracePeriodSeconds: 0
      containers:
        - name: app
          image: IMAGE
          env: [{name: RELEASE, value: {{ .Values.release }} }]
          ports: [{containerPort: 80, hostPort: 8099}]
";

#[test]
#[ignore = "needs the test cluster and Helm; .ci/steps/live-cluster runs it"]
fn an_upgrade_that_is_refused_and_one_that_hangs_are_predicted() {
    kubectl(&["create", "namespace", "upgrades"]);
    kubectl(&["-n", "upgrades", "wait", "--for=create", "serviceaccount/default"]);
    let folder = Folder::with(&[
        ("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}"),
        ("web/templates/web.yaml", &DEPLOYMENT.replace("IMAGE", &std::env::var("TEST_IMAGE").unwrap())),
    ]);
    let (chart, own) = (folder.path().join("web"), Folder::new());
    let chart = chart.to_str().unwrap();
    let helm = |words: &str| Ran::of(command("helm").args(["-n", "upgrades"]).args(words.split(' ')));
    let upgrade = |timeout: &str| helm(&format!("upgrade --install web {chart} --wait --timeout {timeout}"));
    let values = |text| folder.write("web/values.yaml", text);

    values("{app: web, release: a, unavailable: 0}");
    folder.commit();
    let fleet = own.write("fleet.yaml", podfate(&["snapshot"]).exits(0).stdout);
    upgrade("3m").exits(0);
    // With --complete, no autoscaler adds a node.
    let predictions = |code| {
        [&["--since", "HEAD", "--cluster", fleet.to_str().unwrap()][..], &["--live"]].map(|source| {
            podfate(&[&["check", chart, "-n", "upgrades", "--complete"], source].concat()).exits(code).stdout
        })
    };
    let predicts = |words: &str| {
        for text in predictions(1) {
            assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words), "{words} in\n{text}");
        }
    };
    predictions(0);

    values("{app: shop, release: a, unavailable: 0}");
    let refusal = r#"spec.selector: Invalid value: {"matchLabels":{"app":"shop"}}: field is immutable"#;
    predicts(refusal);
    upgrade("20s").exits(1).complains(refusal);

    values("{app: web, release: b, unavailable: 0}");
    let complaint = "didn't have free ports for the requested pod ports";
    predicts("error[rollout-hangs]: the first new pod of a rolling update finds no place: the old pod holds host port");
    upgrade("20s").exits(1);
    assert!(kubectl(&["-n", "upgrades", "get", "events"]).contains(complaint));

    values("{app: web, release: c, unavailable: 1}");
    predictions(0);
    upgrade("3m").exits(0);
    helm("uninstall web").exits(0);
}
