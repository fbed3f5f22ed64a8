//! Runs `kustomize build`, or else `kubectl kustomize`.

use crate::file::{Files, Hasher};
use crate::tools::{Output, Tools};
use crate::unjudged::{Cause, Result};

/// Builds the folder `top` among `files`, unless the cache has the result.
pub fn run(tools: &Tools, files: &Files, top: &str) -> Result<Output> {
    let (program, verb) = match (tools.find("kustomize"), || tools.find("kubectl")) {
        (Ok(kustomize), _) => (kustomize, "build"),
        (Err(_), kubectl) => {
            (kubectl().map_err(|_| Cause::MissingTool("kustomize or kubectl").because(""))?, "kustomize")
        }
    };
    tools.cached(&program, Hasher::new().add(top).add_files(files), |scratch| {
        files.write_into(scratch)?;
        tools.run(program.offline(scratch).arg(verb).arg(scratch.join(top)))
    })
}
