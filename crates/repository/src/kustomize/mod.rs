//! Renders a kustomization with the `kustomize` or `kubectl` on the path.
//!
//! kustomize never sees the repository. It gets copies of the files that the kustomizations name, so it can use any file
//! of the repository and no other, and the copies' digest is the key to the cache.

mod charts;
mod edits;
mod inputs;
mod references;
mod stage;

use std::sync::Arc;

use podfate_manifests::Input;

pub use self::edits::Edits;
pub use self::inputs::add_inputs;
use self::stage::Stage;
use crate::Context;
use crate::file::Hasher;
use crate::plan::Plan;
use crate::tools::error_line;
use crate::trace::kustomize::Layers;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};

/// How many kustomizations may lie one within another.
const DEEPEST: usize = 64;

/// One `kustomize build`.
#[derive(Clone)]
pub struct Build {
    pub folder: Location,
    /// What stands for its resources if the folder has no kustomization.
    pub resources: Vec<Location>,
    pub edits: Option<Edits>,
}

/// What kustomize printed, and where its values came from.
pub struct Built {
    pub yaml: Vec<u8>,
    folder: String,
    layers: Arc<Layers>,
}

impl Build {
    pub fn of(folder: Location) -> Self {
        Self { folder, resources: Vec::new(), edits: None }
    }

    pub fn run(&self, context: &Context, plan: &Plan) -> Result<Built> {
        self.run_on(Stage::new(context, plan))
    }

    fn run_on(&self, mut stage: Stage) -> Result<Built> {
        let top = stage.add_build(self)?;
        run(stage, &top, self.folder.shown())
    }
}

/// Applies a post-renderer's changes to what Helm rendered.
pub fn edit(context: &Context, plan: &Plan, mut input: Input, edits: &Edits) -> Result<Input> {
    let Some(folder) = input.objects.first().map(|it| it.rendered_from().unwrap_or_default().to_owned()) else {
        return Ok(input);
    };
    let mut stage = Stage::new(context, plan);
    // Helm shows a post-renderer no hook.
    let (hooks, others) = input.objects.drain(..).partition(|object| object.json().contains("\"helm.sh/hook\":"));
    input.objects = hooks;
    let top = stage.add_rendered(others, edits)?;
    input.append(run(stage, &top, folder)?.read());
    Ok(input)
}

fn run(stage: Stage, top: &str, folder: String) -> Result<Built> {
    let tools = stage.context.tools;
    let (program, verb) = match (tools.find("kustomize"), || tools.find("kubectl")) {
        (Ok(kustomize), _) => (kustomize, "build"),
        (Err(_), kubectl) => {
            (kubectl().map_err(|_| Cause::MissingTool("kustomize or kubectl").because(""))?, "kustomize")
        }
    };
    let output = tools.cached(&program, Hasher::new().add(top).add_files(&stage.files), |scratch| {
        stage.files.write_into(scratch)?;
        tools.run(program.offline(scratch).arg(verb).arg(scratch.join(top)))
    })?;
    if !output.succeeded {
        return Err(
            Cause::Broken.because(format_args!("kustomize: {}", stage.in_own_terms(&error_line(&output.stderr))))
        );
    }
    Ok(Built { yaml: output.stdout, folder, layers: Arc::new(stage.layers) })
}

impl Built {
    pub fn read(self) -> Input {
        let mut input = podfate_manifests::read_bytes(&format!("{} (rendered)", self.folder), self.yaml);
        input.objects.iter_mut().for_each(|object| object.set_origin(&self.folder, self.layers.clone()));
        input
    }

    /// Each document's text, with a way to read it.
    pub fn documents(&self) -> impl Iterator<Item = (&str, Input)> {
        let texts = str::from_utf8(&self.yaml).unwrap_or_default().split_inclusive("\n---\n");
        texts.map(|text| text.strip_suffix("---\n").unwrap_or(text)).map(|text| {
            (text, Self { yaml: text.into(), folder: self.folder.clone(), layers: self.layers.clone() }.read())
        })
    }
}
