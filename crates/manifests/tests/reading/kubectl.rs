//! The real kubectl as the reference.

use std::io::Write;
use std::process::Command;

use podfate_manifests::{read_bytes, to_yaml};
use serde_json::{Value, json};

use crate::awkward::{Case, cases};
use crate::writing::treacherous_values;
use crate::{problems, values};

/// The objects that kubectl finds, or its complaint.
fn kubectl(bytes: &[u8]) -> Result<Vec<Value>, String> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    // Removing an absent annotation changes nothing, and makes kubectl print what it read.
    let output = Command::new("kubectl")
        .args(["annotate", "--local", "absent-", "--output=json", "--filename"])
        .arg(file.path())
        .output()
        .expect("kubectl is on PATH");
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    let mut objects: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    for object in &mut objects {
        object["metadata"].as_object_mut().unwrap().retain(|key, value| key != "annotations" || *value != json!({}));
    }
    Ok(objects)
}

#[test]
#[ignore = "needs kubectl; .ci/steps/kubectl-reading runs it"]
fn every_awkward_file_means_what_it_means_to_kubectl() {
    let cases = cases();
    assert!(cases.len() >= 100);
    let mut differences = Vec::new();
    for Case { name, bytes, .. } in cases {
        let theirs = kubectl(&bytes);
        let input = read_bytes("f", bytes).require_kinds();
        let ours = if input.problems.is_empty() { Ok(values(&input)) } else { Err(problems(&input)) };
        // kubectl refuses the lines that Helm prints on pulling a chart; podfate reads past them.
        if name == "helm's preamble" {
            assert!(ours.is_ok() && theirs.is_err(), "{theirs:?}");
        } else if ours.as_ref().ok() != theirs.as_ref().ok() {
            differences.push(format!("{name:?}\n  kubectl: {theirs:?}\n  podfate: {ours:?}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs kubectl; .ci/steps/kubectl-reading runs it"]
fn kubectl_reads_written_yaml_back_unchanged() {
    let object = json!({"apiVersion": "a/v1", "kind": "T", "metadata": {"name": "a"}, "spec": treacherous_values()});
    assert_eq!(kubectl(to_yaml(&object).as_bytes()), Ok(vec![object]));
}
