//! `check` on repositories: what is found, how it is rendered, where findings point, and what a repository cannot do.
//!
//! The tests that are ignored need the renderers: run `.ci/steps/repositories`.

#[path = "../common/mod.rs"]
mod common;

mod argo;
mod cache;
mod environments;
mod fetch;
mod find;
mod flux;
mod helm;
mod helmfile;
mod kustomize;
#[cfg(unix)]
mod safety;
mod since;

use serde_json::Value;

use crate::common::{Folder, Ran};

/// Its memory limit is on line 13.
const DEPLOYMENT: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: NAME}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: registry.example/web:1
          resources:
            limits: {memory: MEMORY }
";

/// No process starts in this much memory.
const TOO_LITTLE: &str = "100m";

fn deployment(name: &str, memory: &str) -> String {
    DEPLOYMENT.replace("NAME", name).replace("MEMORY", memory)
}

/// A git repository with these files, whose remote is `https://git.example/shop.git`.
fn repository(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write(".git/config", "[remote \"origin\"]\n\turl = git@git.example:shop.git\n");
    folder
}

impl Folder {
    /// Adds a chart `web` of one Deployment that is named after its release, with the value `memory`.
    fn with_chart(self, path: &str) -> Self {
        self.write(&format!("{path}/Chart.yaml"), "{apiVersion: v2, name: web, version: 1.0.0}");
        self.write(&format!("{path}/values.yaml"), "cpu: 100m\nmemory: 128Mi\n");
        self.write(&format!("{path}/templates/web.yaml"), deployment("{{ .Release.Name }} ", "{{ .Values.memory }}"));
        self
    }

    /// `check` with these arguments, in JSON.
    fn check(&self, arguments: &str) -> Ran {
        self.run(&[&["check", "-o", "json"], &Vec::from_iter(arguments.split(' '))[..]].concat())
    }
}

impl Ran {
    fn list(&self, key: &str) -> Vec<Value> {
        self.json()[key].as_array().unwrap().clone()
    }

    /// Asserts each workload's `environment: release: namespace/name verdict`.
    #[track_caller]
    fn judges(self, expected: &[&str]) -> Self {
        let row = |it: &Value| {
            let [environment, release, namespace, name, verdict] =
                ["environment", "release", "namespace", "name", "verdict"].map(|key| it[key].as_str().unwrap());
            format!("{environment}: {release}: {namespace}/{name} {verdict}")
        };
        assert_eq!(Vec::from_iter(self.list("workloads").iter().map(row)), expected, "{}", self.stderr);
        self
    }

    /// Asserts the `file:line` of each error.
    #[track_caller]
    fn points_at(self, expected: &[&str]) -> Self {
        let workloads = self.list("workloads");
        let findings = workloads
            .iter()
            .flat_map(|it| it["pools"].as_array().unwrap())
            .flat_map(|it| it["findings"].as_array().unwrap());
        let place = |it: &Value| format!("{}:{}", it["file"].as_str().unwrap().trim_start_matches("./"), it["line"]);
        assert_eq!(
            Vec::from_iter(findings.filter(|it| it["severity"] == "error").map(place)),
            expected,
            "{}",
            self.stderr
        );
        self
    }

    /// Asserts that exactly these releases were not judged, each for a reason with these words.
    #[track_caller]
    fn leaves(self, expected: &[(&str, &str)]) -> Self {
        let left: Vec<Value> = self.list("releases").into_iter().filter(|it| it["judged"] == false).collect();
        let fits = |(it, (name, words)): (&Value, &(&str, &str))| {
            it["name"] == *name && it["reason"].as_str().unwrap().contains(words)
        };
        assert!(left.len() == expected.len() && left.iter().zip(expected).all(fits), "{left:#?}");
        self
    }

    #[track_caller]
    fn never_shows(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text) && !self.stderr.contains(text), "{}\n{}", self.stdout, self.stderr);
        self
    }
}

/// A configuration file with these keys.
fn configuration(keys: &str) -> String {
    format!("apiVersion: podfate.dev/v1alpha1\nkind: CheckConfiguration\n{keys}\n")
}
