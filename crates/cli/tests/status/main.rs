//! `podfate status`, and a sample of the corpus through the command line.

#[path = "../common/mod.rs"]
mod common;

use clap::ValueEnum;
use common::{Folder, PODFATE, repository};
use podfate_judge::compare::diff_status;
use podfate_judge::{Binary, Part, load, score};
use serde_json::Value;

const POD: &str = include_str!("../../../../examples/status/pod.yaml");
const EVICTED: &str = include_str!("../../../../examples/status/evicted.yaml");
// A pod on a real kubelet before and after its container exited, and containerd's answers in crictl's layout.
const RUNNING: &str = include_str!("containerd/running-pod.json");
const FAILED: &str = include_str!("containerd/failed-pod.json");
const SANDBOX: &str = include_str!("containerd/inspectp.json");
const CONTAINERS: &str = include_str!("containerd/inspect.json");

#[test]
fn a_sample_of_the_corpus_agrees_through_the_binary() {
    let corpus = repository().join("tests/corpus");
    let files = ["kubelet-1.34.3.jsonl.gz", "windows.jsonl"];
    let cases: Vec<_> = files.iter().flat_map(|name| load(&corpus.join(name)).unwrap()).step_by(23).collect();
    let score = score(&Binary(PODFATE.into()), &cases, Part::value_variants());
    assert!(score.reaches(1.0), "{}", score.report(20));
    assert!(score.counts().keys().eq(Part::value_variants()), "a part has no cases: {}", score.report(0));
}

#[test]
fn crictls_output_gives_the_status_that_the_kubelet_wrote() {
    let expected = FAILED.parse::<Value>().unwrap()["status"].take();
    let containers: Vec<Value> = serde_json::from_str(CONTAINERS).unwrap();
    let mut neighbour = containers[1].clone();
    neighbour["status"]["labels"]["io.kubernetes.pod.uid"] = "another pod".into();
    neighbour["status"]["createdAt"] = "2030-01-01T00:00:00+02:00".into();
    let stream = format!("{SANDBOX}{:#}\n{:#}\n{neighbour:#}\n", containers[0], containers[1]);
    let folder = Folder::with(&[("pod.json", RUNNING), ("p.json", SANDBOX), ("c.json", CONTAINERS)]);

    let from_files = folder.run(&["status", "pod.json", "--runtime", "p.json", "--runtime", "c.json", "-o", "json"]);
    let from_stream = folder.run_with_stdin(&["status", "pod.json", "--runtime", "-", "-o", "json"], &stream);
    for ran in [from_files, from_stream] {
        assert_eq!(diff_status(&expected, &ran.exits(0).json()), [""; 0]);
    }
}

#[test]
fn text_explains_the_phase_and_points_out_the_lost_reason() {
    Folder::with(&[("pod.yaml", POD), ("runtime.yaml", EVICTED)])
        .run(&["status", "pod.yaml", "--runtime", "runtime.yaml"])
        .exits(0)
        .prints("the phase is Succeeded: every regular container exited with code 0")
        .prints("the kubelet loses the reason Evicted")
        .prints("Pod report: Succeeded\n");
}

#[test]
fn a_deadline_follows_the_clock_and_is_shown_at_its_line() {
    let pod = POD.replace("  restartPolicy: Never\n", "  restartPolicy: Never\n  activeDeadlineSeconds: 600\n");
    let folder = Folder::with(&[("pod.yaml", &pod), ("runtime.yaml", &EVICTED.replace("2147483648", "0"))]);
    let at = |now| folder.run(&["status", "pod.yaml", "--runtime", "runtime.yaml", "--now", now]).exits(0);
    at("2026-01-31T12:09:59Z").prints("Pod report: Succeeded\n");
    at("2026-01-31T12:10:00Z").prints("Pod report: Failed (DeadlineExceeded)\n").prints("pod.yaml:10");
}

#[test]
fn a_reason_is_only_ever_text() {
    let pod = POD.replace("  phase: Running\n", "  phase: Running\n  reason: \"\\e[2JNoted\"\n");
    let folder = Folder::with(&[("pod.yaml", &pod), ("runtime.yaml", &EVICTED.replace("2147483648", "0"))]);
    let ran = folder.run(&["status", "pod.yaml", "--runtime", "runtime.yaml", "--color", "always"]).exits(0);
    assert!(!ran.prints("[2JNoted").stdout.contains("\u{1b}[2J"));
}

#[test]
fn unreadable_input_is_named_by_file_line_and_cause() {
    let deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n";
    let folder = Folder::with(&[
        ("pod.yaml", POD),
        ("deployment.yaml", deployment),
        ("good.yaml", EVICTED),
        ("state.yaml", &EVICTED.replace("CONTAINER_EXITED", "exited")),
        ("typo.yaml", &EVICTED.replace("diskUsage", "diskusage")),
        ("other.json", SANDBOX),
        ("empty.json", ""),
    ]);
    for (pod, runtime, place, cause) in [
        ("pod.yaml", "state.yaml", "state.yaml:9", "CONTAINER_EXITED"),
        ("pod.yaml", "typo.yaml", "typo.yaml:15", "unknown field `diskusage`"),
        ("pod.yaml", "other.json", "other.json:1", "belongs to another pod"),
        ("pod.yaml", "empty.json", "empty.json", "holds no document"),
        ("pod.yaml", "absent.json", "absent.json", "No such file"),
        ("deployment.yaml", "good.yaml", "deployment.yaml:2", "only a Pod has a status"),
    ] {
        let ran = folder.run(&["status", pod, "--runtime", runtime]).exits(2).complains(place).complains(cause);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    common::pages::run_page("docs/status.md");
}
