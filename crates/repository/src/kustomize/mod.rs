//! Renders a kustomization with the `kustomize` or `kubectl` on the path.
//!
//! kustomize never sees the repository. It gets copies of the files that the kustomizations name, so it can use any file
//! of the repository and no other, and the copies' digest is the key to the cache.

mod build;
mod built;
mod charts;
mod edits;
mod generated;
mod inputs;
mod program;
mod references;
mod workspace;

use podfate_manifests::Input;

pub use self::build::Build;
pub use self::built::Built;
pub use self::edits::Edits;
pub use self::inputs::add_inputs;
use self::workspace::Workspace;
use crate::Context;
use crate::plan::Plan;
use crate::unjudged::Result;

/// Runs one `kustomize build`.
pub fn build(context: &Context, plan: &Plan, build: &Build) -> Result<Built> {
    Workspace::new(context, plan).build(build)
}

/// Applies a post-renderer's changes to what Helm rendered.
pub fn edit(context: &Context, plan: &Plan, mut input: Input, edits: &Edits) -> Result<Input> {
    let Some(folder) = input.objects.first().map(|it| it.rendered_from().unwrap_or_default().to_owned()) else {
        return Ok(input);
    };
    let mut workspace = Workspace::new(context, plan);
    // Helm shows a post-renderer no hook.
    let (hooks, others) = input.objects.drain(..).partition(|object| object.json().contains("\"helm.sh/hook\":"));
    input.objects = hooks;
    let top = workspace.add_rendered(others, edits)?;
    input.append(workspace.run(&top, folder)?.read());
    Ok(input)
}
