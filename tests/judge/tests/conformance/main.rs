//! The judge's own tests, and the released component held to the corpus and to seeded properties.

mod compare;
mod corpus;
mod dice;
mod lives;
mod properties;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use podfate_host::Policy;
use podfate_judge::{Case, load};

static POLICY: LazyLock<Policy> = LazyLock::new(|| Policy::embedded().unwrap());

/// The recordings of the newest kubelet.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| load(&corpus_folder().join("kubelet-1.34.3.jsonl.gz")).unwrap());

fn corpus_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus")
}

fn case(name: &str) -> &'static Case {
    CASES.iter().find(|case| case.name() == name).unwrap()
}
